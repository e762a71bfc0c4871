"""The online table on a slow line, where the test decides when each answer arrives."""

import subprocess
import sys
import time
from dataclasses import replace
from itertools import permutations

import pytest

from crapette.ai import Level, choose
from crapette.engine import END, TURN, Hand, Kind, Move, Options, Pile, Refusal, Resign
from crapette.engine.runs import plan_run
from crapette.online.client.fairness import DealVerdict, Flaw
from crapette.online.client.updates import (
    Answered,
    Clock,
    Connected,
    Finished,
    Reconnecting,
    Refused,
)
from crapette.online.errors import Code, OnlineError
from crapette.online.messages import Forfeit, Parting
from crapette.ui.online import online_words
from tests.online.rig import ROOT
from tests.ui.puppet import Puppet, person

pytestmark = pytest.mark.usefixtures("unpainted")


def sit_where(window, wanted):
    """At the first point of a seeded hand where `wanted` finds something, which is returned."""
    hand = Hand.deal("home", "seed", 2, Options(strict=True))
    while not (found := wanted(hand)):
        hand.push(choose(hand.view(), Level.EASY))
    puppet = Puppet(window)
    puppet.deal(person("Ann"), person("Bob"), seat=hand.position.mover, log=hand.log)
    return puppet, found


def two_moves(hand):
    """One from the reserve, which turns a card up, and one from a house that stays legal."""
    for first in hand.legal:
        if isinstance(first, Move) and first.source.kind is Kind.RESERVE:
            after = Hand(hand.position.after(first), hand.options)
            for second in after.legal:
                if isinstance(second, Move) and second.source.kind is Kind.HOUSE:
                    return first, second
    return None


def a_run(hand):
    houses = [Pile(Kind.HOUSE, n) for n in range(len(hand.position.houses))]
    for source, target in permutations(houses, 2) if not hand.required else ():
        plan = plan_run(hand.position, Move(source, target), 2)
        if not isinstance(plan, Refusal):
            ahead = Hand(hand.position, hand.options)
            if all(not ahead.refusal(move) and ahead.push(move) for move in plan):
                return Move(source, target), plan
    return None


def test_a_dropped_card_stays_and_its_answer_leaves_the_next_drag_alone(window):
    puppet, (first, second) = sit_where(window, two_moves)
    board, card = window.table.board, window.hand.position.top(first.source)
    window.perform(first)
    assert card not in board.position.cards(first.source)
    window.press(second.source)
    window.move(second.target)
    held = board.held
    assert puppet.confirm() == first
    assert board.held == held != ()
    window.release()
    assert puppet.confirm() == second
    window.settle()
    window.assert_settled()
    assert board.position.top(first.source) == puppet.referee.hand.position.top(first.source)


def test_a_move_made_before_the_answer_waits_its_turn(window):
    puppet, (first, second) = sit_where(window, two_moves)
    window.perform(first)
    window.perform(second)
    assert [puppet.confirm(), puppet.confirm(), puppet.game.pending] == [first, second, None]


def test_a_refused_move_glides_back_with_what_was_to_follow(window):
    puppet, (first, second) = sit_where(window, two_moves)
    window.perform(first)
    window.perform(second)
    client = puppet.session.client
    client._notices.extend([Answered(client._acting), Refused(OnlineError(Code.STALE, ""), "act")])
    window.read("The table changed before your move arrived")
    window.settle()
    window.assert_settled()
    assert puppet.game.pending is None


def test_a_turn_cannot_be_ended_before_its_card_is_seen(window):
    puppet, _ = sit_where(window, lambda hand: TURN in hand.legal)
    window.key("space")
    window.key("e")
    assert "has not answered" in window.text
    assert [puppet.confirm(), puppet.game.pending] == [TURN, None]


def test_a_run_goes_one_move_for_each_answer(window):
    puppet, (move, plan) = sit_where(window, a_run)
    window.drag(window.at(move.source, 2), move.target)
    for step in plan:
        window.wait(1)
        assert puppet.confirm() == step
    window.settle()
    window.assert_settled()


def test_a_skip_is_refused_without_naming_or_marking_the_card(open_window):
    window = open_window()
    puppet, _ = sit_where(window, lambda hand: hand.required and not hand.position.turned)
    window.key("space")
    assert "Can you find it?" in window.text
    window.key("h")
    assert "no hints" in window.text
    assert (puppet.game.pending, window.table.view.flagged) == (None, ())
    assert "Hint" not in [widget.label for widget in window.scene.widgets]


def test_under_another_screen_the_player_is_called_back(window):
    hand = Hand.deal("home", "seed", 2, Options(strict=True))
    puppet = Puppet(window)
    puppet.deal(person("Ann"), person("Bob"), seat=1 - hand.position.mover)
    window.key("f1")
    while hand.log[-1:] != [END]:
        hand.push(choose(hand.view(), Level.EASY))
        puppet.act(hand.log[-1])
    assert "It is your turn in the online game." in window.text
    puppet.say(Clock(time.monotonic() + 100), Clock(time.monotonic() + 14.99))
    assert "Your time is running out in the online game." in window.app.notices.waiting
    window.key("escape")
    window.assert_settled()


def test_an_opponent_with_nothing_visible_in_their_name_gets_one(window):
    puppet = Puppet(window)
    puppet.seat(person("Ann"), person("\u200b"))
    assert "Ann (you)\nPlayer 2" in window.text
    puppet.deal(person("Ann"), person("\u200b"))
    assert "Player 2" in window.text.splitlines()


def test_a_deal_that_fails_its_check_says_so_and_is_not_kept(window):
    puppet, _ = sit_where(window, lambda hand: True)
    puppet.act(Resign(0))
    puppet.say(Finished(DealVerdict(Flaw.CARDS), Forfeit.CLOCK))
    window.read("This deal failed its check.")
    assert "The turn clock ran out" in window.text
    window.push("Check failed")
    assert "gives other cards than you saw" in window.text
    assert window.store.history.count() == 0


def test_a_seat_at_a_server_that_stays_away_can_be_given_up(window):
    puppet, _ = sit_where(window, lambda hand: True)
    puppet.say(Reconnecting(OnlineError(Code.UNREACHABLE, ""), 1))
    window.key("escape")
    window.push("Leave the table")
    window.push("Leave")
    assert window.scene.focus.label == "Quick Play"


@pytest.mark.parametrize("paused", [False, True])
def test_after_a_welcome_play_waits_for_word_of_the_table(window, paused):
    puppet, _ = sit_where(window, lambda hand: True)
    session = puppet.session
    puppet.say(Reconnecting(OnlineError(Code.UNREACHABLE, ""), 1))
    puppet.say(Connected(session.client.me, seated=True))
    assert not session.can_play and "Reconnecting" in window.text
    puppet.say(replace(session.seat, paused=paused))
    assert session.can_play is not paused


@pytest.mark.parametrize(
    ("sentence", "causes"),
    [
        (online_words.trouble, Code),
        (online_words.parting, Parting),
        (online_words.forfeit, Forfeit),
        (online_words.fairness, Flaw),
    ],
)
def test_every_cause_has_a_sentence_of_its_own(sentence, causes):
    assert len({sentence(cause) for cause in causes}) == len(causes)


def test_a_launch_imports_no_network_code():
    listing = "import sys, crapette.cli, crapette.ui.launch; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", listing], cwd=ROOT, text=True).split()
    heavy = ("crapette.online", "crapette.ui.online.", "websockets", "asyncio", "ssl", "truststore")
    assert "crapette.ui.home.menu" in loaded
    assert [name for name in loaded if name.startswith(heavy)] == []


def test_the_menu_keeps_its_focus_on_the_button_that_opened_a_form(window):
    for label in ("Play online", "Settings", "Play the computer"):
        window.push(label)
        window.key("escape")
        assert window.scene.focus.label == label
    window.push("Quick Play")
    window.key("escape")
    window.push("Main menu")
    assert window.scene.focus.label == "Continue"
