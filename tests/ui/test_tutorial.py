"""The first lesson, from the welcome to the score."""

import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crapette.engine import (
    END,
    RULE_SETS,
    TURN,
    Hand,
    Kind,
    Move,
    Pile,
    Touch,
    WasteTop,
    parse_action,
)
from crapette.engine.duties import owed, skipped_by
from crapette.engine.fits import BUILDS_ON
from crapette.engine.moves import card_moves
from crapette.play.setup import Setup
from crapette.ui.home.menu import Menu
from crapette.ui.text import i18n
from crapette.ui.tutorial.contents import lessons
from crapette.ui.tutorial.opening import start_tutorial
from tests.strategies import RULES, quick
from tests.ui.driver import QUICK, Driver
from tests.ui.test_keyboard import enter, make
from tests.ui.tour import EVERY_OPTION

pytestmark = pytest.mark.usefixtures("unpainted")


def steps_of(setup):
    return [step for lesson in lessons(setup) for step in lesson.steps]


def begin(window, lesson=0):
    start_tutorial(window.app, lesson)
    window.step()


def obey(window, by_keys=False):
    """Do what the step on screen asks."""
    table, place = window.table, window.table.source.place
    action = table.source.step.action and parse_action(table.source.step.action)
    if not action:
        window.until(lambda: window.widget("Next").enabled, limit=20, frame=0.25)
        window.key("return") if by_keys else window.push("Next")
    elif by_keys:
        window.key("q") if isinstance(action, Touch) else make(window, action)
    elif isinstance(action, Touch):
        window.push("Touch!")
    elif isinstance(action, Move) and action.target.kind is Kind.FOUNDATION:
        position = window.hand.position
        fits = position.foundation_for(position.cards(action.source)[-1])
        window.drag(action.source, Pile(Kind.FOUNDATION, fits))
    else:
        window.perform(action)
    window.until(lambda: window.scene is not table or table.source.place != place, limit=20)
    window.settle()


def reach(window, words):
    begin(window)
    while words not in window.text:
        obey(window)


def learn(window, setup, by_keys):
    """From Home to the score, and on to a first game."""
    window.app.store.setups.remember_usual(setup)
    for label in ("Learn to play", "Start the lesson"):
        enter(window, label) if by_keys else window.push(label)
    for step in steps_of(setup):
        assert window.hand.position.rules == setup.rules
        assert step.says in window.text
        if by_keys:
            assert not {"click", "drag"} & set(window.text.lower().split())
        else:
            assert step.task in window.text
        assert dict(window.app.pen.written)[step.says].size == 24, "large text must stay large"
        obey(window, by_keys)
    window.read("You score")
    assert step.says not in window.text, "the result would cover part of it"
    said = window.scene.spoken()
    assert window.store.lessons.finished() == {"rules"}
    assert window.store.history.latest(9) == window.store.games.unfinished() == []
    window.push("Quick Play")
    assert window.game.setup == setup
    assert not window.hand.result
    return said


@pytest.mark.parametrize(
    ("rules", "by_keys", "score"),
    [
        (RULE_SETS["modern"], False, "30 + 8 + 3 + 10 = 51"),
        (RULE_SETS["home"], True, "= 51"),
        (RULE_SETS["zank"], False, "= 51"),
        (RULE_SETS["boussac"], True, "= 51"),
        (RULE_SETS["french"], False, "= 51"),
        (RULE_SETS["streit"], True, "= 41"),
        (EVERY_OPTION, False, "10 + 8 + 3 + 15 = 36"),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_the_lesson_teaches_the_usual_rules_and_leads_to_a_game(open_window, rules, by_keys, score):
    assert score in learn(open_window(text_size=140, **QUICK), Setup(rules=rules), by_keys)


@quick(8)
@given(RULES, st.booleans(), st.booleans())
def test_it_can_be_finished_under_any_mixture(rules, strict, by_keys):
    with tempfile.TemporaryDirectory() as home:
        window = Driver(Path(home), text_size=140, **QUICK)
        try:
            learn(window, Setup(rules=replace(rules, name="Ours"), strict=strict), by_keys)
        finally:
            window.close()


@quick(100)
@given(RULES, st.booleans())
def test_the_engine_bears_out_every_step_under_any_mixture(rules, strict):
    setup = Setup(rules=rules, strict=strict)
    for position, steps, _wrong in lessons(setup):
        cards = [card for pile in position.piles() for card in position.cards(pile)]
        assert len(cards) == len(set(cards))
        assert len(position.houses) == 2 * rules.houses
        for under, over in (house for house in position.houses if len(house) > 1):
            assert over in BUILDS_ON[rules.building][under]
        hand = Hand(position._replace(rules=rules), setup.options)
        for step in steps:
            if step.computer:
                hand.push(step.computer)
            if not step.action:
                continue
            action, table = parse_action(step.action), hand.position
            if not isinstance(action, Touch):
                assert bool(skipped_by(table, action)) == ("on purpose" in step.task), step
            if "fits nowhere" in step.says:
                assert Kind.WASTE not in [move.source.kind for move in card_moves(table)]
            if "may neither" in step.says:
                assert action in [way[0] for way in owed(table).ways], step
            if "the empty house" in step.task:
                assert table.houses.count(()) == 1
            hand.push(action)
    assert hand.result.winner == 0
    said = " ".join(step.spoken for step in steps_of(setup))
    assert ("reserve" in said.lower()) == bool(rules.reserve_size)
    assert ("Calling Touch" in said) != strict
    assert len(steps_of(setup)) <= 30


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"dig": 2}, "one or two moves"),
        ({"must_load": True}, "While you can load"),
        ({"must_play_reserve": True}, "While your reserve’s card can be played"),
        ({"reserve_first": True}, "it must go first"),
        ({"open_reserve": True}, "face up for everyone"),
        ({"take_from_every_house": True}, "any house on the table"),
        ({"empty_house_needs_reserve": True}, "only its card"),
        ({"reserve_becomes_hand": True}, "becomes your hand"),
        ({"waste_top": WasteTop.ANYWHERE}, "wherever it fits"),
        ({"waste_top": WasteTop.AFTER_RESERVE}, "Once your reserve is empty"),
    ],
)
def test_an_option_has_a_step_to_play_only_when_it_is_chosen(change, words):
    def taught(rules):
        return any(words in step.says for step in steps_of(Setup(rules=rules)) if step.action)

    assert taught(replace(RULE_SETS["modern"], **change))
    assert not taught(RULE_SETS["modern"])


def test_it_teaches_that_only_your_own_houses_give_cards(window):
    reach(window, "Drag your 8")
    assert "your own houses only" in window.text


@pytest.mark.parametrize(
    ("attempt", "answer"),
    [
        (lambda w: w.drag("H3", "H5"), "Drag the Ace of hearts"),
        (lambda w: w.drag("H2", "H5"), "red 8"),
        (lambda w: w.perform(TURN), "Drag the Ace of hearts"),
        (lambda w: w.perform(END), "Drag the Ace of hearts"),
        (lambda w: w.key("q"), "Choose the Ace of hearts with the arrow keys"),
    ],
    ids=["another move", "an illegal move", "the hand", "End turn", "Touch"],
)
def test_a_wrong_move_is_answered_and_does_not_advance(window, attempt, answer):
    reach(window, "Drag the Ace of hearts")
    attempt(window)
    assert answer in window.table.reporter.messages.reason.words
    assert window.log == []
    assert "Each starts with an Ace" in window.text
    obey(window)
    assert "Drag the 2 of hearts" in window.text


def test_end_turn_is_lit_only_when_the_lesson_wants_it(open_window):
    window = open_window(**QUICK)
    reach(window, "Drag the Queen")
    assert window.widget("End turn").tone == "plain"
    while "Click End turn" not in window.text:
        obey(window)
    assert window.widget("End turn").tone == "primary"


def test_a_proof_given_up_starts_the_lesson_again(window):
    begin(window, 2)
    obey(window)
    obey(window)
    window.push("Give up")
    assert "You can catch your opponent too" in window.text
    assert window.log == []


@pytest.mark.parametrize("steps", [0, 1], ids=["reading", "playing"])
def test_escape_offers_to_leave(window, steps):
    begin(window)
    for _ in range(steps):
        obey(window)
    window.key("escape")
    assert "You can start it again from the main menu." in window.text
    window.push("Leave")
    assert isinstance(window.scene, Menu)


def test_impatient_enter_presses_wait_for_next(window):
    begin(window, 1)
    obey(window)
    assert not window.widget("Next").enabled
    for _ in range(3):
        window.key("return")
    window.until(lambda: window.widget("Next").enabled, limit=20, frame=0.25)
    window.key("return")
    window.read("You can catch your opponent too", limit=5)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_no_step_shrinks_at_the_largest_text(open_window, language):
    window = open_window(language=language, text_size=140, **QUICK)
    begin(window)
    setups = [Setup(rules=rules) for rules in (*RULE_SETS.values(), EVERY_OPTION)]
    setups += [Setup(strict=True), Setup(lose_next_turn=True)]
    shown = window.table.source.lessons[0].steps
    for step in {step for setup in setups for step in steps_of(setup)}:
        shown[0] = step._replace(action=step.action and "end")
        window.table.draw(window.app.pen)
        assert dict(window.app.pen.written)[step.says].size == 24, step.says
    i18n.use("en")
