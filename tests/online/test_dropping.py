"""Lost connections, killed servers and restarted apps."""

import random
from contextlib import closing

import pytest

from crapette.ai import Level
from crapette.engine import RULE_SETS, Resign
from crapette.online.client import Status
from crapette.online.client.updates import (
    Acted,
    Connected,
    Dealt,
    Disconnected,
    Reconnecting,
    Refused,
    Unseated,
)
from crapette.online.errors import Code
from crapette.online.messages import Parting, TableKind
from tests.online.relay import Relay
from tests.online.rig import finish, sit, until

HOME = RULE_SETS["home"]


@pytest.fixture
def relay(server):
    with closing(Relay(server)) as relay:
        yield relay


def test_nothing_is_opened_or_written_until_asked(relay, player, tmp_path):
    ada, bo = player(relay, "Ada"), player(relay, "Bo")
    bo.connect()
    until(lambda: bo.me, ada, bo)
    assert (relay.connections, ada.updates, (tmp_path / "Ada").exists()) == (1, [], False)


def test_an_action_whose_answer_is_lost_applies_once(relay, server, player):
    ada, bo = player(relay, "Ada"), player(server, "Bo")
    sit(ada, bo, rules=HOME)
    until(lambda: ada.game.my_move, ada, bo, playing=True)
    seen, relay.deaf = len(ada.game.steps), True
    ada.move()
    until(lambda: len(bo.game.steps) > seen, bo)
    relay.cut()
    until(lambda: ada.game.pending is None, ada)
    assert ada.got(Reconnecting)
    assert [end.verdict.flaw for end in finish(ada, bo)] == [None, None]
    assert ([u.step for u in ada.got(Acted)], ada.got(Refused)) == (bo.game.steps, [])
    assert len(ada.got(Dealt)) == 1


def test_a_table_whose_answer_is_lost_is_created_once(relay, server, player):
    ada = player(relay, "Ada")
    ada.connect()
    until(lambda: ada.me, ada)
    relay.deaf = True
    ada.create(HOME)
    ada.add_computer(Level.EASY)
    until(lambda: server.rows("SELECT * FROM tables"))
    relay.cut()
    until(lambda: ada.game, ada)
    assert (server.rows("SELECT count(*) FROM tables"), ada.got(Refused)) == ([(1,)], [])


def test_a_search_goes_on_after_a_drop(relay, server, player):
    ada, bo = player(relay, "Ada"), player(server, "Bo")
    ada.seek(TableKind.QUICK)
    until(lambda: ada.queue, ada)
    relay.cut()
    until(lambda: len(ada.got(Connected)) == 2, ada)
    bo.seek(TableKind.QUICK)
    until(lambda: ada.game and bo.game, ada, bo)
    assert ada.game.known.commitment == bo.game.known.commitment


def test_a_server_killed_in_mid_hand_loses_no_acknowledged_action(server, player):
    ada, bo = player(server, "Ada"), player(server, "Bo")
    ada.create(HOME, 3, target=0)
    ada.add_computer(Level.EASY, seat=2)
    until(lambda: ada.table and ada.table.seats[2], ada)
    bo.join(ada.table.code)
    for at in sorted(random.Random(1).sample(range(5, 60), 3)):
        until(lambda n=at: ada.game and len(ada.game.steps) >= n, ada, bo, playing=True)
        ada.move()
        server.kill()
        stored = [row[0] for row in server.rows("SELECT action FROM actions ORDER BY number")]
        assert stored[: len(ada.game.steps)] == list(map(str, ada.game.hand.log))
        server.start()
    assert [end.verdict.flaw for end in finish(ada, bo)] == [None, None]
    assert ada.got(Refused) + bo.got(Refused) == []


def test_a_restarted_app_gets_its_seat_back_and_still_verifies_the_deal(server, player):
    ada, bo = player(server, "Ada"), player(server, "Bo")
    sit(ada, bo, rules=HOME)
    until(lambda: len(bo.game.steps) >= 12, ada, bo, playing=True)
    ada.close(5)
    until(lambda: not bo.table.seats[0].connected, bo)
    ada = player(server, "Ada")
    ada.connect()
    until(lambda: ada.game and bo.table.seats[0].connected, ada, bo)
    assert ada.game.steps[:12] == bo.game.steps[:12]
    ada.act(Resign(0))
    assert finish(ada, playing=False)[0].verdict.flaw is None


def test_a_second_window_takes_the_seat_and_the_first_does_not_fight_back(server, player):
    first = player(server, "Ada")
    first.create(HOME)
    until(lambda: first.table, first)
    second = player(server, "Ada")
    second.connect()
    until(lambda: first.status is Status.OFFLINE and second.table, first, second)
    assert first.got(Disconnected)[0].error.code is Code.REPLACED
    assert second.table.code == first.table.code


def test_a_server_that_is_not_there_fails_at_once_and_can_be_tried_again(server, player):
    server.kill()
    ada = player(server, "Ada")
    ada.create(HOME)
    until(lambda: ada.got(Disconnected), ada)
    assert (ada.updates[0].error.code, ada.status) == (Code.UNREACHABLE, Status.OFFLINE)
    server.start()
    ada.connect()
    until(lambda: ada.me, ada)
    assert ada.table is None


def test_retries_back_off_and_a_table_that_has_gone_is_reported(server, player):
    ada = player(server, "Ada")
    ada.create(HOME)
    until(lambda: ada.table, ada)
    server.kill()
    until(lambda: len(ada.got(Reconnecting)) >= 3, ada)
    waits = [update.seconds for update in ada.got(Reconnecting)[:3]]
    assert waits == sorted(waits)
    assert waits[0] <= 0.25 < waits[2]
    server.rows("DELETE FROM tables")
    server.start()
    until(lambda: ada.got(Unseated), ada)
    assert (ada.got(Unseated), ada.table) == ([Unseated(Parting.EXPIRED)], None)


def test_a_table_that_nobody_attends_is_cleared_away(serve, wire):
    server = serve(idle_seconds=0.3)
    here, away = wire(server), wire(server)
    assert here.ask("create") == away.ask("create") == "ok"
    away.socket.close()
    until(lambda: len(server.rows("SELECT code FROM tables")) < 2)
    assert server.rows("SELECT code FROM tables") == [(here.last("table")["table"],)]
