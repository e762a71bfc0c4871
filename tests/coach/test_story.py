"""The story of a hand and its checked mistakes agree with what the engine says happened."""

import random
from functools import cache, reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crapette.ai import Level, choose
from crapette.coach.reasons import Aim, Fault, reason
from crapette.coach.review.checking import CLEAR_COST, checking
from crapette.coach.review.decisions import Decision, Mistake
from crapette.coach.review.moments import Happening
from crapette.coach.review.report import review
from crapette.coach.review.rollouts import Work, guessed, step_of
from crapette.coach.review.story import MOST_MOMENTS, story
from crapette.coach.review.tidying import tidying
from crapette.coach.review.timeline import at_once, timeline
from crapette.engine import (
    RULE_SETS,
    Agree,
    Hand,
    Kind,
    Move,
    Options,
    Position,
    Resign,
    Touch,
    View,
)
from crapette.engine.events import CardMoved
from crapette.play.setup import Player, Setup
from crapette.ui.review import story_words
from crapette.ui.text import advice
from tests.ai.test_choices import STUCK, early_table
from tests.benchmarks.coach_hands import Sample
from tests.benchmarks.review import LARGE_SWING, biggest_swings
from tests.coach.test_reasons import line, played, random_line, under
from tests.coach.test_review import LOADS
from tests.records.hands import wander
from tests.strategies import RULES, quick

EASY = Level.EASY
OWN = (Kind.RESERVE, Kind.WASTE)


@cache
def sample(rules, number):
    return Sample(rules, f"coach-fit-{number}", (EASY, EASY)).played()


@cache
def traced(rules, number):
    return timeline(sample(rules, number).deal(), sample(rules, number).log)


HANDS = [("modern", 0), ("home", 1), ("modern", 6), ("home", 7), ("streit", 1), ("boussac", 2)]


def moves_in(hand, log, turn):
    """The cards moved in one turn, as the referee reports them."""
    moved = []
    for action in log:
        number, events = hand.state.turn.number, hand.push(action)
        moved += [one for one in events if isinstance(one, CardMoved) and number == turn]
    return moved


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(("rules", "number"), HANDS)
def test_the_biggest_swing_is_marked_and_each_count_is_the_referees(rules, number, seat):
    hand, told = sample(rules, number), story(traced(rules, number), [seat])
    size, start, end = biggest_swings(hand, told.timeline.points)[0]
    assert size < LARGE_SWING or any(one.start < end and start < one.end for one in told.moments)
    assert sum(one.praised and one.seat == seat for one in told.moments) <= 1
    for moment in told.moments:
        for turn in moment.turns:
            moved = moves_in(hand.deal(), hand.log, turn.number)
            assert {one.seat for one in moved} <= {turn.seat}
            assert turn.tally == (
                sum(one.source.kind in OWN for one in moved),
                sum(one.source.kind is Kind.RESERVE for one in moved),
                sum(one.loads is not None for one in moved),
            )
        if moment.happening is Happening.CAME_ROUND:
            assert moment.card in moment.turns[0].steps[0].before.seen
        if moment.happening in (Happening.LUCKY_CARD, Happening.UNLUCKY_CARD):
            assert moment.card not in moment.turns[0].steps[0].before.seen


def told(hand, setup=None):
    setup = setup or Setup(rules=hand.start.rules)
    found = story(timeline(Hand(hand.start), hand.log), setup.coached)
    return found, " ".join(story_words.sentences(setup, found, None))


def test_a_run_that_stops_short_is_named_and_the_best_turn_is_praised():
    found = story(traced("modern", 0), [0])
    assert story_words.sentences(Setup(), found, None)[1] == (
        "Turn 69 was the key: you got rid of 12 cards, but stopped 1 card short of going out."
    )
    assert "Your best turn" in [story_words.title(Setup(), one) for one in found.moments]


def lost(rules, seed, *levels):
    hand = Sample(rules, seed, levels).played()
    return story_words.sentences(Setup(), story(timeline(hand.deal(), hand.log), [0]), None)


def test_a_lead_that_was_lost_is_not_called_close():
    assert lost("modern", "read 102", EASY, Level.MEDIUM)[0] == (
        "You had the better chances at first."
    )


def test_a_small_swing_is_not_called_the_key():
    assert lost("home", "read 107", Level.MEDIUM, Level.HARD)[1].startswith(
        "The largest of many small steps was turn 4"
    )


def test_a_block_is_told_with_the_counts():
    hand = sample("modern", 6)
    found = story(traced("modern", 6), [0])
    low, high = sorted(one.points for one in found.timeline.result.holdings)
    assert (found.moments[-1].happening, found.moments[-1].end) == (
        Happening.BLOCKED,
        len(hand.log),
    )
    assert f"with {low} left against {high}." in story_words.sentences(Setup(), found, None)[-1]


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ([Resign(0)], "You resigned while your chance to win was still"),
        ([Resign(1)], "Clara resigned while the chance to win was still"),
        ([Agree(0), Agree(1)], "It was agreed to count the cards, and the counts were level."),
        ([], "The record stops before the end of the hand."),
    ],
)
def test_how_a_hand_without_a_play_ended(ending, words):
    hand = Hand.deal("home", "short")
    for action in ending:
        hand.push(action)
    assert told(hand)[1].startswith(words)


@quick(8)
@given(RULES, st.integers(0, 99), st.booleans(), st.booleans())
def test_any_hand_has_a_story_of_whole_sentences(rules, luck, finish, three):
    players = rules.max_players if three else 2
    setup = Setup(rules=rules, players=(Player(), Player("bob"), Player(level=EASY))[:players])
    recorded = wander(setup, "story", 40, luck, finish)
    course = timeline(recorded.deal(setup), recorded.log)
    found = story(course, setup.coached, course.course.skips)
    assert len(found.moments) <= MOST_MOMENTS
    assert all(0 <= one.start <= one.end <= len(recorded.log) for one in found.moments)
    said = story_words.sentences(setup, found, None)
    assert 1 <= len(said) <= 2
    for one in (*said, *(story_words.sentence(setup, one, course) for one in found.moments)):
        assert one.endswith(".")
        assert one[0].isupper() or one.startswith("bob")
        assert "{" not in one
        assert "  " not in one


def test_a_proved_touch_is_a_mistake_with_a_cost():
    hand = Hand(early_table(**LOADS | {"H4": "AH", "H5": "9S"}))
    for action in (*line("H1-H5"), Touch(1), *line("H4-F")):
        hand.push(action)
    whole = review(Hand(hand.start), hand.log)
    assert story_words.sentences(Setup(), whole.story, whole)[-1].endswith(
        "mistake came in turn 1."
    )


def suspect(position, played, better, cost=0.2):
    return Mistake.of(Decision.at(Hand(position).state, 0, line(played)), line(better), cost)


def checked(mistake):
    return at_once(checking(mistake, Work(), 10_000))


def test_playing_on_clears_a_line_that_is_as_good_and_confirms_one_that_is_not():
    table = early_table(**LOADS)
    assert checked(suspect(table, "H1-R2 H2-R2 H3-R2 end", "end")) is None
    found = checked(suspect(table, "end", "H1-R2 H2-R2 H3-R2 end", cost=0.9))
    assert CLEAR_COST <= found.cost < 0.9
    assert checked(suspect(table, "end", "H1-R2 H2-R2 H3-R2 end", cost=0.06)).cost <= 0.06


@pytest.mark.parametrize("rules", ["modern", "home"])
def test_a_guess_keeps_what_was_seen_and_owes_nothing_to_the_hidden_order(rules):
    hand = Hand.deal(rules, "guess")
    while len(hand.log) < 60:
        hand.push(choose(hand.view(), EASY))
    one, other = guessed(hand.state, 1), guessed(hand.state, 2)
    assert View.of(one) == View.of(other) == View.of(hand.state)
    assert one.position != other.position
    assert guessed(other, 1) == one
    cards = [card for pile in one.position.piles() for card in one.position.cards(pile)]
    assert len(set(cards)) == 104


@pytest.mark.parametrize(("rules", "number"), HANDS[:2])
def test_a_consequence_is_legal_begins_with_its_line_and_counts_truly(rules, number):
    hand = sample(rules, number)
    mistakes = review(hand.deal(), hand.log).mistakes
    assert mistakes
    for mistake in mistakes:
        found, seat, counts = mistake.consequence, mistake.decision.seat, []
        for own, steps in ((mistake.decision.played, found.played), (mistake.better, found.better)):
            assert tuple(step.play for step in steps[: len(own)]) == own
            assert View.of(steps[0].before) == View.of(mistake.decision.state)
            assert found.guessed or steps[0].before.position == mistake.decision.position
            referee = Hand(steps[0].before.position, Options(strict=True))
            events = [event for step in steps for event in referee.push(step.play)]
            moved = [one for one in events if isinstance(one, CardMoved)]
            moved = [one for one in moved if (one.seat == seat) == found.measure.own]
            kinds = [(one.target if found.measure.loads else one.source).kind for one in moved]
            counts.append(sum(kind in OWN for kind in kinds))
            assert counts[-1] == found.measure.count(steps)
        assert counts[1] > counts[0] if found.measure.own else counts[1] < counts[0]


def tidied(position, text, fixed=0):
    state, steps = Hand(position).state, []
    for play in line(text):
        step, state = step_of(state, play)
        steps.append(step)
    return " ".join(str(step.play) for step in at_once(tidying(steps, fixed)))


@pytest.mark.parametrize(
    ("found", "fixed", "shown"),
    [
        ("H1-H2 H2-H3 H3-H1 H4-R2 end", 0, "H4-R2 end"),
        ("H1-H2 H4-R2 H2-H1 end", 0, "H4-R2 end"),
        ("H1-H2 H4-R2 H2-H3 end", 0, "H4-R2 H1-H3 end"),
        ("H1-H2 H4-R2 H2-H1 end", 1, "H1-H2 H4-R2 H2-H1 end"),
        ("H1-H2 H1-R2 end", 0, "H1-H2 H1-R2 end"),
    ],
)
def test_an_example_loses_its_idle_moves_and_keeps_the_table_that_a_turn_leaves(
    found, fixed, shown
):
    houses = {"H1": "KC 9D 8C", "H2": "KH 9D", "H3": "KD 9H", "H4": "KS JD"}
    table = early_table(**houses, R2="AS AS 2S 2S 4S 4S 6S JH TD", **STUCK)
    assert tidied(table, found, fixed) == shown


def gains(position, plays):
    """Each card that a line takes from the mover's piles, loads, or sends to a foundation."""
    moves = (moved for moved, _ in played(position, plays)[1])
    return {(one.card, one.source.kind, one.target.kind) for one in moves}


def check_agreement(start, better, other):
    """The title and the nudge come from the fault, and the answer from the reason."""
    why = reason(start, better, other)
    fault, mine, theirs = Fault.of(why.aim), gains(start, better), gains(start, other)
    named = [(source, target) for card, source, target in mine - theirs if card == why.card]
    moves_none = not any(isinstance(play, Move) for play in better)
    if moves_none and played(start, other)[0] != start:
        assert fault is Fault.TOO_SOON
    match fault:
        case Fault.TOO_SOON:
            assert under(start, why.card)[:2] == under(played(start, better)[0], why.card)[:2]
            assert why.card in [card for card, *_ in theirs]
        case Fault.RESERVE | Fault.WASTE:
            assert (Kind[fault.name], Kind.HOUSE) in named
        case Fault.LOAD if why.aim is not Aim.KEEP_LOAD:
            assert any(target in OWN for _, target in named)
        case Fault.FOUNDATION:
            assert any(target is Kind.FOUNDATION for _, target in named)
        case Fault.SPACE:
            # Nobody who used a house for a card that should have stayed is told to find a house.
            unplayed = {card for card, source, _ in theirs if source in OWN}
            assert unplayed <= {card for card, *_ in mine}


@quick(25)
@given(st.sampled_from(list(RULE_SETS)), st.integers(0, 10_000))
def test_title_nudge_and_answer_agree_with_the_table_and_each_other(rules, seed):
    hand, dice = Hand.deal(rules, f"agree {seed}"), random.Random(seed)
    while not hand.result and len(hand.log) < 120:
        start = hand.position
        if len(hand.legal) > 1 and dice.random() < 0.3:
            lines = [random_line(start, dice, strict=True) for _ in range(2)]
            tables = [reduce(Position.after, one, start) for one in lines]
            if len({str(sorted(table.houses)) for table in tables}) == 2:
                check_agreement(start, *lines)
        hand.push(choose(hand.view(), EASY))


def test_a_house_freed_for_the_reserves_card_is_not_called_a_house_missed():
    why = reason(early_table(H1="8H", H2="9S"), line("turn"), line("H1-H2 R1-H1"))
    assert (advice.fault_name(Fault.of(why.aim)), advice.nudge(why), advice.sentence(why)) == (
        "A card was moved too soon",
        "Not every move that fits is worth making.",
        "Leave the 3 of clubs where it is for now.",
    )
