"""Touch at the online table, where the test decides when each answer arrives."""

from dataclasses import replace
from types import SimpleNamespace

import pygame
import pytest

from crapette.ai import Level, choose
from crapette.engine import END, TIMEOUT, Hand, Move, Touch
from crapette.online.client.updates import Answered, Clock, Refused
from crapette.online.errors import Code, OnlineError
from crapette.ui.app.sound import Cue
from tests.online.rig import a_skip
from tests.ui.puppet import INVITED, Puppet, person

pytestmark = pytest.mark.usefixtures("unpainted")
BOB, COMPUTER = person("Bob"), replace(person(""), level=Level.HARD)


def best(hand):
    return choose(hand.view(), Level.EASY)


def after_a_skip(window, *, mine, other=BOB, to_the_end=False):
    hand = Hand.deal("home", "seed", 2)
    while a_skip(hand) in (None, END):
        hand.push(best(hand))
    offender = hand.position.mover
    hand.push(a_skip(hand))
    while to_the_end and hand.position.mover == offender:
        hand.push(best(hand))
    puppet, seat = Puppet(window, **INVITED), offender if mine else 1 - offender
    puppet.deal(*[person("Ann"), other][:: -1 if seat else 1], seat=seat, log=hand.log)
    return puppet, seat


def refuse_as_stale(puppet):
    stale = Refused(OnlineError(Code.STALE, ""), "act")
    puppet.say(Answered(puppet.session.client._acting), stale)


def test_a_call_is_proved_with_the_mouse_and_explained_as_offline(window, monkeypatch):
    monkeypatch.setattr("crapette.online.client.client.time", SimpleNamespace(monotonic=lambda: 0))
    puppet, seat = after_a_skip(window, mine=False, to_the_end=True)
    window.push("Touch!")
    window.push("Touch!")
    puppet.say(Clock(None, 41.9))
    assert puppet.confirm() == Touch(seat)
    window.settle()
    assert puppet.game.pending is None, "the second press made no second call"
    assert "Proof: 42" in window.text and "Prove it" in window.text and "Give up" in window.text
    window.assert_settled()
    window.perform(best(window.hand))
    puppet.say(Clock(None))
    puppet.confirm()
    assert window.showing_proof and window.table.view.flagged and not window.table.view.my_move
    assert "Well spotted! Bob missed" in window.text
    window.read("A proof only shows the card, so it goes back.")
    window.settle()
    window.assert_settled()
    assert window.table.view.my_move


def test_the_offender_watches_the_proof_and_an_overtaken_move_is_not_made(window):
    puppet, seat = after_a_skip(window, mine=True)
    hand = window.hand
    window.perform(next(play for play in hand.legal if isinstance(play, Move)))
    puppet.act(Touch(1 - seat))
    assert window.table.board.position == hand.position
    refuse_as_stale(puppet)
    window.read("The call came before your move")
    assert "Bob is looking for the missed play." in window.text and "Give up" not in window.text
    assert (window.table.view.my_move, window.table.view.flagged) == (False, ())
    puppet.act(TIMEOUT)
    window.settle()
    window.assert_settled()
    assert "was not proved" in window.text and window.table.view.my_move


def test_a_call_that_comes_too_late_says_so(window):
    puppet, _seat = after_a_skip(window, mine=False)
    assert "Bob is playing. Call Touch if" in window.text
    window.key("q")
    refuse_as_stale(puppet)
    window.read("Your call came too late.")


def test_a_computer_shows_the_missed_card_and_cannot_be_caught_itself(window):
    puppet, seat = after_a_skip(window, mine=True, other=COMPUTER)
    puppet.act(Touch(1 - seat))
    assert window.table.view.flagged == window.game.missed_cards != ()
    assert "shows the missed play" in window.text and "Proof:" not in window.text
    puppet.act(best(window.hand))
    puppet.act(best(window.hand))
    window.settle()
    window.assert_settled()
    window.key("q")
    assert "never slips" in window.text and puppet.game.pending is None


def test_brisk_leaves_the_chance_to_call(open_window):
    window = open_window(auto_required=True, auto_turn=True, auto_end=True, speed="fastest")
    hand = Hand.deal("home", "seed", 2)
    while not (a_skip(hand) is END and Hand(hand.position.after(END)).required):
        # Skipping whatever may be skipped soon leaves a card that both could play.
        hand.push(a_skip(hand) or best(hand))
    puppet = Puppet(window, **INVITED)
    puppet.deal(person("Ann"), BOB, seat=1 - hand.position.mover, log=hand.log)
    puppet.act(END)
    assert 1.7 < window.until(lambda: puppet.game.pending, limit=5) < 2.3
    puppet = Puppet(window, **INVITED)
    puppet.deal(person("Ann"), BOB, seat=1 - hand.position.mover, log=[*hand.log, END])
    window.wait(5)
    assert puppet.game.pending is None, "whoever comes back looks first"


def test_my_turn_sounds_and_flashes_a_minimised_window(window, monkeypatch):
    puppet, seat = after_a_skip(window, mine=False)
    signs = []
    monkeypatch.setattr(window.app, "sound", signs.append)
    monkeypatch.setattr(type(window.app.window), "focused", False)
    monkeypatch.setattr(type(window.app.window), "flash", lambda _self, how: signs.append(how))
    window.post(pygame.WINDOWMINIMIZED)
    while window.game.actor != seat:
        assert Cue.YOUR_TURN not in signs and pygame.FLASH_UNTIL_FOCUSED not in signs
        puppet.act(best(window.hand))
    assert Cue.YOUR_TURN in signs and pygame.FLASH_UNTIL_FOCUSED in signs
