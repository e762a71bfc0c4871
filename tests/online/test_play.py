"""Whole games through the client library and a real server."""

import subprocess
import sys

import pytest

from crapette.ai import Level
from crapette.engine import (
    ASSIST,
    END,
    RULE_SETS,
    UNDO,
    Agree,
    Ending,
    Move,
    Reason,
    Resign,
    Touch,
)
from crapette.engine.events import TouchFailed
from crapette.online.client import Status
from crapette.online.client.updates import Acted, Dealt, Declined, Refused, Unseated
from crapette.online.errors import Code
from crapette.online.messages import Forfeit, Parting, Stage, TableKind
from crapette.play.seeds import keeps
from crapette.storage.store import Store
from tests.online.rig import PATIENCE, ROOT, finish, sit, until

HOME, MODERN = RULE_SETS["home"], RULE_SETS["modern"]


@pytest.fixture
def pair(server, player):
    """The mover and the other, at a hand under the home rules."""
    players = player(server, "Ada"), player(server, "Bo")
    sit(*players, rules=HOME)
    return sorted(players, key=lambda one: not one.game.my_move)


def test_two_client_processes_play_a_hand_by_link(server, tmp_path):
    def bot(name, place):
        command = [sys.executable, "-m", "tests.online.bot", tmp_path / name, name, place]
        return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)

    with bot("Ada", str(server.address)) as host:
        with bot("Bo", f"Join me at <{host.stdout.readline().strip()}>.") as friend:
            said = friend.communicate(timeout=PATIENCE)[0]
        assert host.communicate(timeout=PATIENCE)[0] == said
    flaw, seed, actions, pygame = said.split()
    assert (flaw, pygame, seed.count(":")) == ("None", "False", 2)
    assert server.rows("SELECT count(*) FROM actions") == [(int(actions),)]


def test_a_verified_hand_goes_into_the_history(server, player, tmp_path):
    ada, bo = player(server, "Ada"), player(server, "Bo")
    sit(ada, bo, rules=MODERN)
    until(lambda: len(ada.game.steps) >= 20, ada, bo, playing=True)
    bo.act(Resign(1))
    game = finish(ada, bo, playing=False)[0].verdict.game
    assert game.hand.log == ada.game.hand.log
    assert game.hand.result == ada.game.hand.result
    assert [one.name for one in game.setup.players] == ["Ada", "Bo"]
    store = Store(tmp_path / "Ada")
    store.games.save(game)
    store.flush()
    (kept,) = store.history.latest(10)
    store.close()
    assert (kept.seed, list(kept.actions)) == (game.hand.seed, game.hand.log)
    assert keeps(kept.seed, ada.game.known.commitment)


def test_three_seats_with_a_computer(server, player):
    ada, bo = player(server, "Ada"), player(server, "Bo")
    ada.create(HOME, 3, target=0)
    ada.add_computer(Level.EASY, seat=1)
    until(lambda: ada.table and ada.table.seats[1], ada)
    bo.join(ada.table.code)
    ends = finish(ada, bo)
    assert [end.verdict.flaw for end in ends] == [None, None]
    assert (bo.game.seat, bo.game.known.setup.computers) == (2, [1])
    assert {update.step.seat for update in bo.got(Acted)} == {0, 1, 2}
    assert not ada.got(Refused)


def test_a_match_and_its_rematch_have_fresh_secrets_and_contributions(server, player):
    ada, bo = player(server, "Ada"), player(server, "Bo")
    sit(ada, bo, rules=HOME, target=150)
    for hand in (1, 2, 3):
        until(lambda n=hand: len(ada.got(Dealt)) == n, ada, bo)
        ada.act(Resign(0))
        finish(ada, bo, hands=hand, playing=False)
        ada.ready()
        bo.ready()
    games = [finish(ada, hands=hand)[0].verdict.game for hand in (1, 2, 3)]
    assert [game.match.totals for game in games] == [[0, 91], [0, 182], [0, 91]]
    assert games[0].id == games[1].id != games[2].id
    assert len({part for game in games for part in game.hand.seed.split(":")}) == 9


def test_the_client_refuses_at_once_what_the_server_would(pair):
    mover, other = pair
    assert other.act(END).code is Code.NOT_YOUR_TURN
    assert other.act(Resign(mover.game.seat)).code is Code.NOT_ALLOWED
    assert mover.act(ASSIST).code is Code.NOT_ALLOWED
    assert mover.act(UNDO).reason is Reason.NOTHING_TO_UNDO
    mover.move()
    assert mover.act(END).code is Code.PENDING


def test_a_free_undo_is_allowed_once_the_move_is_answered(pair):
    def house_move():
        for one in pair:
            legal = one.game.hand.legal if one.game.my_move else []
            for play in legal:
                if isinstance(play, Move) and str(play).startswith("H"):
                    return one, play
        return None

    until(house_move, *pair, playing=True)
    mover, move = house_move()
    before = mover.game.hand.position
    assert mover.act(move) is None
    assert (mover.game.pending, mover.game.hand.position) == (move, before)
    until(lambda: mover.game.my_move, *pair)
    assert mover.act(UNDO) is None
    until(lambda: all(one.game.hand.log[-1:] == [UNDO] for one in pair), *pair)
    assert [one.game.hand.position for one in pair] == [before, before]
    assert mover.game.known.redo_plays() == [move]


def test_a_touch_fails_at_once_for_free_and_does_not_void_a_crossing_move(pair):
    mover, other = pair
    other.act(Touch(other.game.seat))
    until(lambda: other.got(Acted), other)
    assert other.got(Acted)[0].events == [TouchFailed(other.game.seat, mover.game.seat, False)]
    mover.move()
    until(lambda: len(mover.got(Acted)) == 2, mover)
    assert not mover.game.hand.state.penalised
    other.act(Touch(other.game.seat))
    until(lambda: other.got(Refused) and other.game.pending is None, other)


def test_people_agree_to_a_stalemate(pair):
    for one in pair:
        one.act(Agree(one.game.seat))
    ends = finish(*pair, playing=False)
    assert [end.verdict.game.hand.result.ending for end in ends] == [Ending.AGREED] * 2


def test_a_computer_declines_a_stalemate_in_a_fresh_hand(serve, player):
    ada = player(serve(computer_seconds=0.05), "Ada")
    ada.create(MODERN)
    ada.add_computer(Level.EASY)
    until(lambda: ada.game and ada.game.my_move, ada)
    ada.act(Agree(0))
    until(lambda: ada.got(Declined), ada)
    assert ada.got(Declined) == [Declined(1)]


def test_the_clock_resigns_for_a_mover_who_stalls(serve, player):
    server = serve(turn_seconds=1000)
    ada, bo = player(server, "Ada"), player(server, "Bo")
    sit(ada, bo, rules=MODERN)
    assert 900 < ada.seconds_left <= 1000
    server.skip(1000)
    end = finish(ada, bo, playing=False)[0]
    assert (end.forfeit, end.verdict.flaw) == (Forfeit.CLOCK, None)
    assert ada.game.hand.log == [Resign(ada.game.hand.start.mover)]
    assert ada.seconds_left is None


def test_leaving_resigns_and_the_last_to_leave_clears_the_table(pair, server):
    mover, other = pair
    mover.leave()
    mover.close(5)
    assert finish(other, playing=False)[0].forfeit is Forfeit.LEFT
    other.ready()
    other.leave()
    until(lambda: other.got(Unseated), other)
    assert other.got(Refused)[0].error.code is Code.NOT_ALLOWED
    assert server.rows("SELECT code FROM tables UNION SELECT code FROM actions") == []


def test_a_table_closes_if_its_host_leaves_before_the_deal(server, player):
    ada, bo = player(server, "Ada"), player(server, "Bo")
    ada.create(HOME, 3)
    until(lambda: ada.table, ada)
    bo.join(code := ada.table.code)
    until(lambda: bo.table, bo)
    assert bo.table.stage is Stage.WAITING
    ada.leave()
    until(lambda: bo.got(Unseated), bo)
    assert bo.got(Unseated) == [Unseated(Parting.ABANDONED)]
    bo.join(code)
    until(lambda: bo.got(Refused), bo)
    assert bo.got(Refused)[0].error.code is Code.NO_SUCH_TABLE


def test_quick_match_offers_a_computer_when_nobody_comes(serve, player):
    ada = player(serve(offer_seconds=0.2), "Ada")
    assert ada.status is Status.OFFLINE
    ada.seek(TableKind.QUICK)
    until(lambda: ada.queue and ada.queue.computer_offered, ada)
    ada.add_computer(Level.EASY)
    (end,) = finish(ada)
    assert (end.verdict.flaw, end.ratings, ada.me.rating) == (None, (), 1200)


def test_a_client_that_is_too_quick_slows_down_by_itself(serve, player):
    server = serve(messages_per_second=3)
    ada, bo = player(server, "Ada"), player(server, "Bo")
    sit(ada, bo, rules=HOME)
    until(lambda: len(ada.game.steps) >= 16, ada, bo, playing=True)
    assert not ada.got(Refused) + bo.got(Refused)
