"""The coach's lines, chances and luck."""

import pytest

from crapette.ai import Level, choose
from crapette.ai.best_first.guessing import showing, unseen_cards
from crapette.ai.best_first.ordering import opening
from crapette.ai.network.evaluator import Evaluator, _valued
from crapette.ai.network.stage import stage_of
from crapette.coach.chances import chance_of, chances_after, luck
from crapette.coach.hints import hint
from crapette.coach.lines import best_line, worth_after
from crapette.engine import END, RULE_SETS, TURN, Card, Hand, parse_action
from tests.ai.test_choices import early_table
from tests.positions import build


def line(text):
    return tuple(map(parse_action, text.split()))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_line_runs_to_the_next_card_and_skips_nothing(rules):
    hand = Hand.deal(rules, "coach", RULE_SETS[rules].max_players)
    for _ in range(25):
        plays = best_line(hand.view())
        for play in plays:
            assert play in (hand.required or hand.legal)
            hand.push(play)
        assert hand.played[-1].revealed or play is END
        assert not any(step.revealed for step in hand.played[-len(plays) : -1])


def test_a_hint_is_hards_line_while_hard_remembers_nothing():
    hand = Hand.deal("home", "coach")
    for _ in range(15):
        for play in hint(hand.view()).plays:
            assert choose(hand.view(), Level.HARD) == play
            hand.push(play)


def test_passing_up_the_winning_card_lowers_the_chance():
    view = Hand(early_table(R1="", hand1="", W1="QS", turned=True)).view()
    assert worth_after(view, line("end")) < worth_after(view, line("W1-H2"))
    assert chance_of(worth_after(view, line("W1-H2")), view.position.rules) > 0.99


def test_a_play_that_can_still_be_made_after_the_card_turns_up_is_not_lost():
    view = Hand(early_table(H1="8H", H2="4D", R2="9H")).view()
    assert worth_after(view, line("turn")) == worth_after(view, best_line(view))
    assert worth_after(view, line("R1-H2")) >= worth_after(view, line("H1-R2 R1-H2"))


@pytest.mark.parametrize("rules", ["modern", "home"])
def test_nor_is_a_house_that_can_still_be_freed(rules):
    view = Hand(build(rules, R1="", H1="8H", H2="9S")).view()
    assert worth_after(view, line("turn")) == worth_after(view, line("H1-H2 turn"))


def test_in_a_short_race_the_plays_that_wait_count_in_the_chance_to_win():
    view = Hand(build("boussac", H1="9H 8H", W2="7H")).view()
    loaded = view._replace(position=view.position.after(*line("H1-W2")).after(*line("H1-W2")))
    assert chances_after(view, TURN) == pytest.approx(chances_after(loaded, TURN), abs=0.002)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_winning_card_leaves_no_doubt(rules):
    view = Hand(build(rules, R1="", hand1="", W1="AH", turned=True)).view()
    assert chances_after(view, *line("W1-F"))[0] > 0.999


@pytest.mark.parametrize(("rules", "players"), [("modern", 2), ("home", 3)])
def test_luck_averages_zero_over_the_cards_that_could_turn_up(rules, players):
    view = Hand.deal(rules, "luck", players).view()
    seat = view.position.mover
    each = {card: luck(view, TURN, card) for card in unseen_cards(view.position, seat)}
    assert [sum(column) for column in zip(*each.values(), strict=True)] == pytest.approx(
        [0] * players
    )
    assert max(one[seat] for one in each.values()) > 0.005
    assert sum(chances_after(view, TURN)) == pytest.approx(1)


def test_a_card_that_can_be_played_is_luckier_than_one_that_cannot():
    view = Hand(early_table(H1="QD", R2="9H")).view()
    loads, stuck = (luck(view, TURN, Card.parse(name))[0] for name in ("8Ha", "5Da"))
    assert loads > 0 > stuck


@pytest.mark.parametrize(
    ("long", "short"),
    [
        ("H1-H3 H3-H2 turn", "H1-H2 turn"),
        ("H1-H3 H3-H1 turn", "turn"),
        ("H1-H3 H1-H4 H4-H1 H3-H1 H1-H2 turn", "H1-H2 turn"),
        ("H1-H3 R1-H4 turn", "H1-H3 R1-H4"),
    ],
)
def test_a_line_is_played_without_detours_and_up_to_its_first_gain(long, short):
    assert opening(early_table(H1="TH 9S 8H", H2="9C", H3="", H4=""), line(long)) == line(short)


def test_a_required_play_interrupts_a_line():
    position = early_table(F="AD", H1="2D 4H", H2="5C")
    assert opening(position, line("H1-H2 turn")) == line("H1-H2 H1-F")


def test_weighing_the_luck_of_a_card_changes_no_later_valuation():
    hand = Hand.deal("home", "luck first")
    while (action := choose(hand.view(), Level.EASY)) is not TURN:
        hand.push(action)
    view = hand.view()
    cards = unseen_cards(view.position, view.position.mover)
    tables = [showing(view.position.after(TURN), card) for card in cards]

    def valued():
        return [Evaluator(each).standings(each, view.progress, stage_of(each)) for each in tables]

    _valued.cache_clear()
    before = valued()
    _valued.cache_clear()
    luck(view, TURN, cards[0])
    assert valued() == before
