"""The mirror and the verdict, against the server's own referee and without a network."""

import random

import pytest

from crapette.ai import Level, choose
from crapette.engine import END, TIMEOUT, TURN, UNDO, Card, Ending, Move, Resign, RuleSet, Touch
from crapette.engine.events import TouchProved, TurnLost
from crapette.online.client.fairness import Flaw
from crapette.online.client.guest_key import GuestKey
from crapette.online.client.tracker import TableTracker
from crapette.online.client.updates import Dealt, Finished
from crapette.online.links import Address
from crapette.online.messages import Step, TableKind, decode, encode
from crapette.online.server.guests import Guest
from crapette.online.server.referee import OnlineReferee
from crapette.online.server.table import ServerSeat, ServerTable
from tests.online.rig import REAL_GAME, a_skip

KEY = GuestKey(b"key")


class Sitting:
    """Seat 1 follows a table whose server the test plays, honestly or not."""

    def __init__(self, rules="modern", players=2, secret="5e" * 32, **terms):
        self.guest, self.told, self.asked = Guest("key", "Ada"), [], []
        self.tracker = TableTracker(Address("here"), KEY, self.told.append, self.asked.append)
        seats = [ServerSeat("Ada", guest=self.guest)]
        seats += [ServerSeat(level=Level.EASY, contribution="0") for _ in range(players - 1)]
        self.table = ServerTable(
            kind=TableKind.PRIVATE,
            rules=RuleSet.from_json(rules),
            target=0,
            clock=60,
            seats=seats,
            **terms,
        )
        self.pledge(secret)

    def say(self, message):
        self.tracker.follow(decode(encode(message)))

    def pledge(self, secret):
        self.table.secret, self.table.referee = secret, None
        self.table.seats[0].contribution = ""
        self.say(self.table.table_message(self.guest))
        self.table.seats[0].contribution = self.asked[-1]["contribution"]

    def deal(self, **lies):
        self.referee = self.table.referee or self.table.deal()
        self.say(self.table.hand_message() | lies)
        self.game = self.last(Dealt).game

    def push(self, action, **lies):
        self.referee.push(action)
        step = self.referee.steps[-1]._replace(**lies)
        self.say({"type": "action", "number": len(self.referee.steps), "clock": 1} | step.to_json())
        return self.game.apply(step)

    def verdict(self, **lies):
        if not self.referee.hand.result:
            self.push(Resign(0))
        self.say(self.table.over_message() | lies)
        return self.last(Finished).verdict

    def last(self, kind):
        return [notice for notice in self.told if isinstance(notice, kind)][-1]


EVERY_TABLE = pytest.mark.parametrize(
    ("rules", "players"),
    [
        ("modern", 2),
        ("modern", 3),
        ("home", 2),
        ("home", 3),
        ("zank", 2),
        ("boussac", 2),
        ("french", 3),
        ("streit", 2),
        ({"open_reserve": True, "waste_top": "after_reserve", "must_load": True, "bonus": 5}, 3),
        ({"must_play_reserve": True, "must_load": True, "dig": 2}, 2),
        ({"reserve_size": 0, "packs_shuffled_together": True, "reserve_points": 4}, 3),
    ],
    ids=str,
)


@EVERY_TABLE
def test_the_mirror_keeps_step_with_the_real_hand(rules, players):
    sitting, chance = Sitting(rules, players), random.Random(str(rules))
    sitting.table.seats[0].contribution = "ab" * 16
    sitting.deal()
    real, mirror = sitting.referee.hand, sitting.game.hand
    twin = OnlineReferee(sitting.table.rules, players, real.seed).hand
    while not real.result:
        assert (mirror.view(), mirror.legal) == (real.view(), real.legal)
        piles = list(real.position.piles())
        for action in (TURN, END, UNDO, Move(chance.choice(piles), chance.choice(piles))):
            assert mirror.refusal(action) == real.refusal(action) == twin.refusal(action)
        action = choose(real.view(), Level.EASY)
        if chance.random() < 0.1:
            action = UNDO if real.undo_is_free() else chance.choice(real.legal)
        events = sitting.push(action)
        assert events == twin.push(action)
        assert mirror.position == real.view().position
    assert mirror.result == real.result
    assert sitting.verdict().game.hand.state == real.state


def careless(hand, chance):
    """The next action at a table where people skip, play on, and call rightly and wrongly."""
    if hand.state.proof:
        stray = [TIMEOUT, *hand.legal[:2], *[UNDO] * hand.undo_is_free()]
        return chance.choice(stray) if chance.random() < 0.3 else choose(hand.view(), Level.EASY)
    caller = chance.randrange(hand.position.players)
    if (turn := hand.state.callable_turn(caller)) and chance.random() < 0.03 + 0.3 * bool(
        turn.skips
    ):
        return Touch(caller)
    if hand.undo_is_free() and chance.random() < 0.05:
        return UNDO
    return (chance.random() < 0.4 and a_skip(hand)) or choose(hand.view(), Level.EASY)


@EVERY_TABLE
def test_the_mirror_follows_skips_proofs_and_lost_turns(rules, players):
    sitting, chance = Sitting(rules, players, **REAL_GAME), random.Random(str(rules))
    sitting.table.seats[0].contribution = "ab" * 16
    sitting.deal()
    real, mirror, happened = sitting.referee.hand, sitting.game.hand, set()
    twin = OnlineReferee(sitting.table.rules, players, real.seed, None, real.options).hand
    while not real.result and len(real.log) < 300:
        seen, action = real.state.seen, careless(real, chance)
        shown = real.state.proof is None
        events = sitting.push(action)
        assert events == twin.push(action)
        assert (mirror.view(), mirror.legal) == (twin.view(), real.legal)
        assert mirror.refusal(UNDO) == real.refusal(UNDO) == twin.refusal(UNDO)
        card = sitting.referee.steps[-1].card
        assert real.state.seen - seen <= {card} and (shown or card is None)
        assert mirror.position == real.view().position
        happened |= set(map(type, events))
    assert {TouchProved, TurnLost} <= happened
    assert sitting.verdict().game.hand.state == real.state


def test_a_stalemate_that_rests_on_unseen_cards_is_the_dealers_call(monkeypatch):
    sitting = Sitting("home")
    sitting.deal()
    real = sitting.referee.hand
    while (action := choose(real.view(), Level.EASY)) is not END:
        sitting.push(action)
    monkeypatch.setattr("crapette.engine.state.nobody_can_move", lambda *_: True)
    assert sitting.push(END) == sitting.referee.events
    assert sitting.game.hand.result.ending is Ending.NOBODY_CAN_MOVE


def test_an_honest_deal_is_fair():
    sitting = Sitting()
    sitting.deal()
    verdict = sitting.verdict()
    assert (verdict.flaw, verdict.game.hand.seed) == (None, sitting.referee.hand.seed)


@pytest.mark.parametrize(
    ("flaw", "cheat"),
    [
        (Flaw.SECRET, lambda table: setattr(table, "secret", "00" * 32)),
        (Flaw.CONTRIBUTION, lambda table: setattr(table.seats[0], "contribution", "11" * 32)),
        (Flaw.COMPUTER, lambda table: setattr(table.seats[1], "contribution", "1")),
    ],
)
def test_a_server_that_picks_the_deal_is_found_out(flaw, cheat):
    sitting = Sitting()
    cheat(sitting.table)
    sitting.deal()
    assert sitting.verdict().flaw is flaw


def test_a_wrong_commitment_or_a_missing_seed_is_found_out():
    for flaw, at_deal, at_end in [
        (Flaw.COMMITMENT, {"deal": "0" * 64}, {}),
        (Flaw.NO_SEED, {}, {"seed": "mine"}),
        (Flaw.NO_SEED, {}, {"seed": None}),
    ]:
        sitting = Sitting()
        sitting.deal(**at_deal)
        assert sitting.verdict(**at_end).flaw is flaw


def test_a_secret_used_twice_is_found_out():
    sitting = Sitting()
    sitting.deal()
    assert sitting.verdict().flaw is None
    sitting.pledge("77" * 32)
    sitting.deal()
    assert sitting.verdict().flaw is None
    sitting.pledge("5e" * 32)
    sitting.deal()
    assert sitting.verdict().flaw is Flaw.REUSED


def test_another_opening_than_the_seeds_is_found_out():
    sitting = Sitting()
    opening = sitting.table.deal().opening()
    sitting.deal(opening=opening | {"houses": opening["houses"][::-1]})
    assert sitting.verdict() == (Flaw.CARDS, None, 0)


def played_up_to(wanted):
    sitting = Sitting()
    sitting.deal()
    while (action := choose(sitting.referee.hand.view(), Level.EASY)) is not wanted:
        sitting.push(action)
    return sitting, len(sitting.referee.steps) + 1


def test_a_card_dealt_from_the_bottom_is_found_out():
    sitting, number = played_up_to(TURN)
    position = sitting.referee.hand.position
    sitting.push(TURN, card=position.hands[position.mover][0])
    assert sitting.verdict() == (Flaw.CARDS, None, number)


def test_a_false_stalemate_is_found_out():
    sitting, number = played_up_to(END)
    sitting.push(END, ending=Ending.NOBODY_CAN_MOVE)
    sitting.referee.push(Resign(0))
    assert sitting.verdict() == (Flaw.ENDING, None, number)


def test_a_step_that_cannot_be_true_is_not_applied():
    sitting, _number = played_up_to(TURN)
    position = sitting.game.hand.position
    face_up, third_pack = position.reserves[0][-1], Card.parse("ACc")
    for card in (face_up, third_pack, None):
        with pytest.raises(ValueError, match=r"cannot (show|turn up)"):
            sitting.game.apply(Step(position.mover, TURN, card))
    with pytest.raises(ValueError, match="not your turn"):
        sitting.game.apply(Step(1 - position.mover, TURN))
    assert sitting.game.hand.position == position


def test_a_lie_about_a_buried_card_of_an_open_reserve_is_found():
    sitting = Sitting({"open_reserve": True})
    opening = sitting.table.deal().opening()
    reserve = opening["open_reserves"][0]
    reserve[0], reserve[1] = reserve[1], reserve[0]
    sitting.deal(opening=opening)
    assert sitting.verdict().flaw is Flaw.CARDS


def test_the_server_cannot_keep_the_first_turn_from_going_round():
    sitting = Sitting("home", hands=3, alternate=True)
    sitting.deal()
    sitting.verdict()
    sitting.table.add_result(sitting.table.result)
    sitting.pledge("6f" * 32)
    sitting.table.starter = sitting.game.hand.start.mover
    with pytest.raises(ValueError, match="next seat"):
        sitting.deal()
