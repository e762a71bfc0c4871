"""Drawn tables at a real server: on the wire, with real clients, and with a server that lies."""

import hashlib

import pytest

from crapette.ai import Level
from crapette.engine import END, RULE_SETS, TURN, UNSEEN, Resign
from crapette.engine.drawing import card_drawn
from crapette.online.client.memory import ShortMemory
from crapette.online.client.saved import SavedTable
from crapette.online.client.tracker import TableTracker
from crapette.online.client.updates import Dealt, Unrecorded
from crapette.online.links import Address
from crapette.online.messages import Forfeit, TableKind, decode, encode
from crapette.online.server.draws import draw_message
from crapette.online.server.guests import Guest
from crapette.online.server.table import ServerSeat, ServerTable
from crapette.records import Record, RecordedHand, read_record, write_record
from tests.drawn import chain
from tests.engine.test_drawing import by_the_page
from tests.online.rig import finish, sit, until
from tests.online.test_mirror import KEY

HOME = RULE_SETS["home"]


class Pair:
    """Two programs written from the protocol's page."""

    def __init__(self, server, wire, **terms):
        self.wires = [wire(server, name, features=["drawn", "touch"]) for name in ("Ada", "Bo")]
        self.chains = [chain(name) for name in ("Ada", "Bo")]
        ada, bo = self.wires
        assert ada.ask("create", rules="home", drawn=True, strict=False, **terms) == "ok"
        assert bo.ask("join", table=ada.last("table")["table"]) == "ok"
        pledge = bo.last("table")["pledge"]
        for one, links in zip(self.wires, self.chains, strict=True):
            assert one.ask("contribute", pledge=pledge, contribution=links[0]) == "ok"
        assert ada.next("draw")["number"] == bo.last("draw")["number"] == 10
        assert [self.give(seat, 10) for seat in (0, 1)] == ["ok", "ok"]
        self.hand = ada.next("hand")
        self.seat = self.hand["opening"]["to_move"] - 1
        self.mover, self.other = self.wires[self.seat], self.wires[1 - self.seat]

    def give(self, seat, number):
        return self.wires[seat].ask("link", number=number, link=self.chains[seat][number])

    def log(self):
        self.mover.sync()
        return [one["action"] for one in self.mover.heard if one["type"] == "action"]


def test_a_card_follows_the_last_link_and_is_the_one_that_the_page_gives(server, wire):
    pair = Pair(server, wire)
    cards = by_the_page(HOME, 2, pair.chains, [0] * 5 + [1] * 5 + [pair.seat])
    assert pair.hand["opening"]["reserves"] == [cards[0], cards[5]]
    assert pair.hand["opening"]["houses"] == cards[1:5] + cards[6:10]
    assert pair.hand["links"] == [links[10] for links in pair.chains]
    assert pair.give(0, 11) == "stale", "nobody has asked for it"
    assert pair.mover.act("turn") == pair.mover.act("turn") == "ok"
    draw = pair.other.next("draw")
    assert (draw["number"], draw["action"]) == (11, "turn")
    assert pair.other.ask("link", number=11, link=chain("forged")[11]) == "not_allowed"
    assert pair.give(1 - pair.seat, 11) == "ok" and pair.log() == []
    assert pair.give(pair.seat, 11) == pair.give(pair.seat, 11) == "ok"
    step = pair.mover.last("action")
    assert (step["card"], step["links"]) == (cards[10], [links[11] for links in pair.chains])
    stored = str(server.rows("SELECT * FROM tables") + server.rows("SELECT * FROM actions"))
    assert not any(links[12] in stored for links in pair.chains)


def test_a_call_during_a_draw_comes_after_it(server, wire):
    pair = Pair(server, wire)
    call = f"touch {2 - pair.seat}"
    assert pair.mover.act("turn") == pair.other.act(call) == "ok"
    assert pair.mover.act("end") != "ok" and pair.log() == []
    assert [pair.give(seat, 11) for seat in (0, 1)] == ["ok", "ok"]
    assert pair.log() == ["turn", call]


def test_a_draw_outlasts_a_restart(server, wire):
    pair = Pair(server, wire)
    assert pair.mover.act("turn") == "ok"
    server.kill()
    server.start()
    pair.wires = [
        wire(server, one.name, one.token, features=["drawn", "touch"]) for one in pair.wires
    ]
    assert [one.next("draw")["action"] for one in pair.wires] == ["turn", "turn"]
    assert [pair.give(seat, 11) for seat in (0, 1)] == ["ok", "ok"]
    assert pair.wires[1].last("action")["number"] == 1


def test_whoever_withholds_a_link_runs_out_of_time_and_not_the_mover(server, wire):
    pair = Pair(server, wire)
    deal, link = pair.hand["deal"], pair.chains[pair.seat][11]
    assert pair.mover.ask("act", deal=deal, seen=0, action="turn", link=link) == "ok"
    assert pair.mover.last("draw")["awaited"] == [2 - pair.seat]
    server.skip(120)
    over = pair.mover.next("over")
    assert (over["forfeit"], over["result"]["winner"]) == (Forfeit.CLOCK, pair.seat + 1)


def test_two_people_and_a_computer_play_a_hand_that_their_records_replay(server, player):
    ada, bo = player(server, "Ada"), player(server, "Bo")
    ada.create(HOME, 3, target=0, strict=False, drawn=True)
    ada.add_computer(Level.EASY)
    until(lambda: ada.table and ada.table.seats[1], ada)
    bo.join(ada.table.code)
    ours, theirs = (end.verdict for end in finish(ada, bo))
    hand = ours.game.hand
    assert (ours.flaw, hand.seed, hand.log) == (None, theirs.game.hand.seed, theirs.game.hand.log)
    assert ada.got(Unrecorded) == bo.got(Unrecorded) == []
    assert hand.view().position == ada.game.hand.position
    record = Record(ours.game.setup, (RecordedHand(hand.seed, tuple(hand.log)),))
    assert read_record(write_record(record)).hands == record.hands


def test_each_hand_of_a_match_has_new_chains_and_the_next_starter(server, player):
    ada, bo = player(server, "Ada"), player(server, "Bo")
    sit(ada, bo, rules=RULE_SETS["streit"], hands=2, alternate=True, drawn=True)
    assert UNSEEN in ada.game.hand.position.hands[0]
    ada.act(Resign(0))
    finish(ada, bo, playing=False)
    for one in (ada, bo):
        one.ready()
    until(lambda: len(bo.got(Dealt)) == 2, ada, bo)
    first, second = (dealt.game for dealt in bo.got(Dealt))
    assert not {*first.draws.links_of(0)} & {*second.draws.links_of(0)}
    assert second.hand.start.mover == 1 - first.hand.start.mover


class Liar:
    """The test is the server and seat 2, and seat 1 is a real client's tracker."""

    def __init__(self, **terms):
        self.guest, self.asked, self.theirs = Guest("key", "Ada"), [], chain("liar")
        self.told, self.memory = [], ShortMemory()
        self.restart(SavedTable())
        seats = [ServerSeat("Ada", guest=self.guest), ServerSeat("Bo", guest=Guest("bo", "Bo"))]
        terms = {"rules": HOME, "target": 0, "clock": 0, "strict": False, "drawn": True} | terms
        self.table = ServerTable(kind=TableKind.PRIVATE, seats=seats, **terms)
        self.pledge()

    def restart(self, saved=None):
        """The player's app starts again, by default with the table as it saved it."""
        saved = saved or self.tracker.saved
        self.tracker = TableTracker(
            Address("here"), KEY, self.told.append, self.asked.append, self.memory
        )
        self.tracker.resume(SavedTable.parse(str(saved)))

    def pledge(self):
        self.table.pledge()
        self.announce()
        ours, other = self.table.seats
        ours.contribution, ours.salt = self.asked[-1]["contribution"], self.asked[-1]["salt"]
        other.contribution = self.theirs[0]
        self.announce()

    def say(self, message):
        self.tracker.follow(decode(encode(message)))

    def announce(self):
        self.say(self.table.table_message(self.guest))

    def show_hand(self, **lies):
        self.announce()
        self.say(self.table.hand_message() | lies)

    def ask_for_link(self, **lies):
        self.say(draw_message(self.table) | lies)
        return self.asked[-1]["link"], self.theirs[self.asked[-1]["number"]]

    def deal(self, **lies):
        self.table.seats[0].link, self.table.seats[1].link = self.ask_for_link()
        self.referee = self.table.deal()
        self.show_hand(**lies)

    def choose(self, action):
        """If it is the player's turn, they choose this action. Returns what goes with it."""
        request = {"type": "act", "deal": self.table.seal, "seen": len(self.referee.steps)}
        if self.referee.hand.position.mover == 0:
            return self.tracker.link_for(request | {"action": str(action)})
        return {}

    def confirm(self, action, links=(), **lies):
        self.referee.push(action, links)
        step, number = self.referee.steps[-1].to_json(), len(self.referee.steps)
        self.say({"type": "action", "number": number, "clock": None} | step | lies)

    def begin_turn(self):
        self.choose(TURN)
        self.table.drawing = "turn"
        return self.ask_for_link()

    def turn(self, **lies):
        links = self.begin_turn()
        self.table.drawing = ""
        self.confirm(TURN, links, **lies)

    def end(self):
        self.choose(END)
        self.confirm(END)

    def come_to(self, seat):
        """Play until this seat is at the start of its turn."""
        while self.referee.hand.position.mover != seat:
            self.turn()
            self.end()

    def go_back(self, steps):
        """Take back all but the first steps, on the server's side alone."""
        kept, self.referee = self.referee.steps[:steps], self.table.deal()
        for step in kept:
            self.referee.push(step.action, step.links)

    def warnings(self):
        return [one for one in self.told if isinstance(one, Unrecorded)]

    def links_given(self):
        return max(one["number"] for one in self.asked if one["type"] == "link")


def test_an_honest_server_is_followed():
    liar = Liar()
    liar.deal()
    liar.turn()
    assert hashlib.sha256(liar.asked[-1]["link"].encode()).hexdigest() == liar.asked[-2]["link"]


@pytest.mark.parametrize(
    "lies", [{"number": 11}, {"contributions": [chain("x")[0]] * 2}, {"contributions": []}], ids=str
)
def test_no_first_link_is_given_for_another_opening(lies):
    liar = Liar()
    with pytest.raises(ValueError):
        liar.ask_for_link(**lies)
    assert liar.asked[-1]["type"] == "contribute"


def test_a_server_cannot_change_its_chain_once_it_has_our_first_link():
    liar = Liar()
    liar.ask_for_link()
    liar.theirs = chain("better")
    liar.table.seats[1].contribution = liar.theirs[0]
    with pytest.raises(ValueError, match="changed"):
        liar.deal()


@pytest.mark.parametrize("lies", [{"action": "end"}, {"action": "undo"}, {"number": 12}], ids=str)
def test_no_link_is_given_for_an_action_that_is_illegal_or_draws_nothing(lies):
    liar = Liar()
    liar.deal()
    liar.table.drawing = "turn"
    with pytest.raises(ValueError):
        liar.ask_for_link(**lies)
    assert liar.asked[-1]["number"] == 10


def test_a_server_is_held_to_the_action_and_its_card_even_after_our_restart():
    def wrong_card(liar):
        links, possible = liar.begin_turn(), liar.referee.hand.possible_cards()
        other = next(card for card in possible if card != card_drawn(links, possible))
        liar.confirm(TURN, links, card=str(other))

    def another_action(liar):
        liar.begin_turn()
        liar.restart()
        seat = 2 - liar.referee.hand.position.mover
        liar.say(
            {"type": "action", "number": 1, "clock": None, "seat": seat, "action": f"touch {seat}"}
        )

    for cheat, why in [(wrong_card, "cannot show"), (another_action, "was drawn for turn")]:
        liar = Liar()
        liar.deal()
        with pytest.raises(ValueError, match=why):
            cheat(liar)


def test_a_hand_is_not_dealt_again_from_links_that_are_known():
    liar = Liar()
    liar.deal()
    liar.table.referee = None
    with pytest.raises(ValueError, match="dealt already"):
        liar.announce()
