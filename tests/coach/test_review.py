"""What a review finds."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from crapette.ai import Level, choose
from crapette.coach.reasons import Aim
from crapette.coach.review.checking import CLEAR_COST
from crapette.coach.review.decisions import Decision, look_back
from crapette.coach.review.judging import judge
from crapette.coach.review.kept import KeptReview
from crapette.coach.review.report import MOST_MISTAKES, has_room_for, review
from crapette.coach.review.retry import Retry, TryResult
from crapette.engine import RULE_SETS, UNSEEN, Hand, parse_action
from crapette.play.setup import Player, Setup
from tests.ai.test_choices import STUCK, early_table
from tests.coach.test_reasons import FAMILY, check_truth, line
from tests.engine.helpers import faces, start
from tests.records.hands import FRIENDS, wander

# The 8 of hearts makes room for the reserve's 7 of spades, and leaves a house empty.
WASTEFUL = {"R1": "KD QD JD 7S", "H1": "8H", "H2": "9S"}
# Three cards can be loaded on the opponent's reserve before the turn ends.
LOADS = {"H1": "KC 8H", "H2": "KH 7H", "H3": "KD 6H", "R2": "AS AS 2S 2S 4S 4S 6S JH 9H"} | STUCK
KEPT = Path(__file__).parent / "fixtures" / "review-1.json"


@pytest.fixture
def little_checking(monkeypatch):
    monkeypatch.setattr("crapette.coach.review.report._CHECKING", 4000)


def actions(text):
    return list(map(parse_action, text.split(",")))


def lines(course):
    decisions = (stretch.decision for stretch in course.stretches)
    return [(decision.done, " ".join(map(str, decision.played))) for decision in decisions]


def missed(skips):
    return [(one.decision.done, one.decision.turn, faces([one.reason.card])) for one in skips]


def missed_loads():
    (mistake,) = review(Hand(early_table(**LOADS)), actions("end")).mistakes
    return mistake


def test_a_card_is_listed_once_a_turn():
    hand = start("modern", H1="AH", H2="KC 8H", H3="9S")
    skips = look_back(hand, actions("H2-H3, turn, end, turn, end, turn")).skips
    assert missed(skips) == [(0, 0, "AH"), (5, 2, "AH")]
    assert (skips[0].decision.played, skips[0].better) == (line("H2-H3"), line("H1-F"))


def test_a_skip_stays_listed_and_costs_only_if_it_is_proved():
    undone, proved = (
        review(Hand(early_table(**LOADS | {"H4": "AH", "H5": "9S"})), actions(text))
        for text in ("H1-H5, undo, H4-F", "H1-H5, touch 2, H4-F")
    )
    assert missed(undone.mistakes) == missed(proved.mistakes) == [(0, 0, "AH")]
    assert undone.mistakes[0].cost == 0 < proved.mistakes[0].cost
    assert undone.scores == proved.scores == ([0], [])


def test_a_foundation_play_ahead_of_the_reserves_is_a_skip():
    assert missed(look_back(start(R1="5D AS", H1="AH"), actions("H1-F")).skips) == [(0, 0, "AS")]
    assert look_back(start("modern", R1="5D AS", H1="AH"), actions("H1-F")).skips == []


def test_a_decision_runs_to_the_next_card_revealed():
    course = look_back(start(**WASTEFUL), actions("H1-H2, undo, assist, H1-H2, R1-H2, R1-H1, turn"))
    assert lines(course)[:2] == [(3, "H1-H2 R1-H2"), (5, "R1-H1")]
    assert course.stretches[0].decision.view.position.reserves[0][:3] == (UNSEEN,) * 3


@pytest.mark.parametrize(
    ("piles", "text", "chosen"),
    [
        (WASTEFUL, "H1-H2, R1-H2", True),
        (WASTEFUL, "turn", False),
        (STUCK, "end", False),
        ({"R1": "5D AH"}, "R1-F", False),
        ({"H1": "AH", "H2": "8H", "H3": "9S"}, "H2-H3, H1-F, R1-H1", False),
    ],
)
def test_only_real_choices_are_judged(piles, text, chosen):
    (stretch,) = look_back(Hand(early_table(**piles)), actions(text)).stretches
    assert stretch.decision.was_a_choice == chosen


def test_the_coach_finds_the_loads_that_were_missed():
    mistake = missed_loads()
    assert mistake.cost >= CLEAR_COST
    assert (mistake.reason.aim, faces([mistake.reason.card])) == (Aim.LOAD_RESERVE, "8H")
    assert judge(mistake.decision._replace(played=mistake.better))[1:] == (0, 1)


def test_a_try_is_told_how_it_compares():
    mistake = missed_loads()
    tries = {
        mistake.better: TryResult.FOUND,
        line("end"): TryResult.SAME,
    }
    for plays, verdict in tries.items():
        assert not Retry(mistake, plays[:-1]).finished
        assert Retry(mistake, plays).finished
        assert Retry(mistake, plays).verdict() is verdict
    assert Retry(mistake, line("H1-R2 end")).verdict() is TryResult.BETTER
    nearly = mistake._replace(decision=mistake.decision._replace(played=line("H1-R2 end")))
    assert Retry(nearly, line("end")).verdict() is TryResult.WORSE


def test_a_skip_is_put_right_by_the_play_that_was_owed():
    (skip,) = look_back(start(H1="AH", H2="8H", H3="9S"), actions("H2-H3")).skips
    for text, verdict in (("H1-F", TryResult.FOUND), ("H2-H3", TryResult.SKIPPED)):
        assert Retry(skip, line(text)).finished
        assert Retry(skip, line(text)).verdict() is verdict


def test_few_are_kept_one_to_a_turn_and_each_chance_once():
    one = missed_loads()

    def at(turn, card):
        decision = one.decision._replace(turn=turn)
        return one._replace(decision=decision, reason=one.reason._replace(card=card))

    assert has_room_for([at(0, 1)], at(1, 2))
    assert not has_room_for([at(0, 1)], at(0, 2))
    assert not has_room_for([at(0, 1)], at(1, 1))
    assert not has_room_for([at(n, n + 1) for n in range(MOST_MISTAKES)], at(20, 20))


@pytest.mark.parametrize(
    ("rules", "players"),
    [*((rules, rules.max_players) for rules in RULE_SETS.values()), (FAMILY, 2)],
    ids=lambda value: getattr(value, "name", value),
)
@pytest.mark.usefixtures("little_checking")
def test_any_hand_is_reviewed_and_each_mistake_can_be_set_up_again(rules, players):
    setup = Setup(rules=rules, players=(Player(), *[Player(level=Level.EASY)] * (players - 1)))
    recorded = wander(setup, "review", 70, luck=3, finish=True)
    whole = review(recorded.deal(setup), recorded.log, range(players))
    assert [sum(point.chances) for point in whole.timeline.points] == pytest.approx(
        [1] * len(whole.timeline.points)
    )
    assert whole.timeline.points[-1].chances[whole.result.winner or 0] == (
        1 / players if whole.result.winner is None else 1
    )
    assert (sum(whole.luck), sum(whole.play())) == pytest.approx((0, 0))
    kept = KeptReview.from_text(KeptReview.of(whole, range(players)).to_text())
    assert whole.mistakes
    for mistake in whole.mistakes:
        decision = mistake.decision
        check_truth(mistake.reason, decision.position, mistake.better, decision.played)
    for one in kept.mistakes:
        again = one.restored(recorded.deal(setup), recorded.log)
        assert again[:3] in [mistake[:3] for mistake in whole.mistakes]


def with_other_hidden_cards(state, dice):
    """Every face-down card changes places, even those that were face up earlier."""
    position = state.position
    parts = [
        cards[:down] for cards, down in zip(position.reserves, position.face_down, strict=True)
    ]
    pool = [card for cards in (*parts, *position.hands) for card in cards]
    dice.shuffle(pool)
    hands = tuple(tuple(pool.pop() for _ in cards) for cards in position.hands)
    reserves = tuple(
        (*(pool.pop() for _ in part), *cards[len(part) :])
        for part, cards in zip(parts, position.reserves, strict=True)
    )
    return state._replace(position=position._replace(hands=hands, reserves=reserves))


@pytest.mark.parametrize("rules", ["modern", "home"])
def test_no_judgement_uses_a_card_that_lay_face_down(rules):
    hand, dice, remembered = Hand.deal(rules, "hidden"), random.Random(0), 0
    while not hand.result and len(hand.log) < 330:
        hand.push(choose(hand.view(), Level.EASY))
    stretches = look_back(Hand(hand.start), hand.log).stretches
    for stretch in [one for one in stretches if one.decision.was_a_choice][::5]:
        state, real = stretch.steps[0].before, stretch.decision
        other = Decision.at(with_other_hidden_cards(state, dice), real.done, real.played)
        assert other.position != real.position
        assert other.was_a_choice
        assert judge(other) == judge(real)
        remembered += not state.seen.isdisjoint(state.position.hands[real.seat])
    assert remembered


@pytest.mark.usefixtures("little_checking")
def test_the_better_player_is_the_more_accurate_and_gains_from_the_play():
    hand = Hand.deal("home", "accuracy")
    while len(hand.log) < 160:
        careless = hand.position.mover == 0
        hand.push(
            (hand.required or hand.legal)[-1] if careless else choose(hand.view(), Level.MEDIUM)
        )
    whole = review(Hand(hand.start), hand.log)
    assert whole.accuracy[0] < whole.accuracy[1] - 0.1
    assert whole.play()[1] > 0.1


def test_a_kept_review_of_version_1_still_opens():
    kept = KeptReview.from_text(KEPT.read_text())
    assert kept.to_text() == KEPT.read_text().strip()
    recorded = wander(FRIENDS, "kept", 70, luck=3)
    assert {one.aim for one in kept.mistakes} > {Aim.SKIPPED}
    for one in kept.mistakes:
        assert one.restored(recorded.deal(FRIENDS), recorded.log).decision.seat == one.seat
    with pytest.raises(ValueError, match=r"."):
        kept.mistakes[0].restored(replace(recorded, seed="other").deal(FRIENDS), recorded.log)
    with pytest.raises(ValueError, match="version 2"):
        KeptReview.from_text('{"version": 2}')
