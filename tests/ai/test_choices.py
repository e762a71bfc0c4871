"""Worked examples of how each level plays."""

import pytest

from crapette.ai import Level, choose
from crapette.ai.best_first.later_turns import searched
from crapette.ai.best_first.plan import plan, planned_plays, plays_from
from crapette.ai.network.evaluator import WON, _valued
from crapette.ai.player import HARD, MASTER
from crapette.engine import END, TURN, Hand, RuleSet
from tests.positions import build

KINGS = {f"H{n}": f"K{suit}" for n, suit in enumerate("CDHS" * 2, start=1)}


def ours(**fields):
    return RuleSet(name="ours", **fields)


def table(rules="home", **piles):
    """Nothing plays but what is named: the other houses are Kings, the reserves show 3s."""
    return build(rules, **KINGS | {"R1": "3C 3C", "R2": "3S 3S"} | piles)


def moves(position, level):
    """The card moves made before the first `turn` or `end`."""
    hand, made = Hand(position), []
    while not hand.result and (action := choose(hand.view(), level)) not in (TURN, END):
        hand.push(action)
        made.append(str(action))
    return made


@pytest.mark.parametrize("level", Level)
def test_the_reserve_goes_to_a_foundation_first(level):
    assert moves(table(R1="3C AH", H1="AD"), level)[:2] == ["R1-F", "H1-F"]


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM])
def test_a_house_is_freed_when_one_move_does_it(level):
    assert moves(table(H1="8H", H2="9S"), level)[:2] == ["H1-H2", "R1-H1"]


@pytest.mark.parametrize(("level", "plays"), [("easy", False), ("medium", True)])
def test_only_a_planner_moves_two_cards_to_free_its_reserve_card(level, plays):
    made = moves(table(H1="9S 8H", H2="TC 9C", H3="JS TD"), Level(level))
    assert made[:3] == (["H1-H2", "H1-H3", "R1-H1"] if plays else [])


def test_medium_digs_a_card_out_for_a_foundation():
    position = table(F="5H", H1="7S 6H 5C", H2="7C 6D")
    assert moves(position, Level.MEDIUM)[:2] == ["H1-H2", "H1-F"]


@pytest.mark.parametrize("level", Level)
def test_a_move_that_gains_nothing_is_not_made(level):
    assert moves(table(H1="9S 8H", H2="TD 9C"), level) == []


@pytest.mark.parametrize("level", Level)
def test_an_empty_house_is_filled_before_turning(level):
    assert moves(table(H3=""), level) == ["R1-H3"]


@pytest.mark.parametrize("level", Level)
def test_the_last_card_is_played_to_win(level):
    assert moves(table(R1="8H", hand1="", H1="9S"), level) == ["R1-H1"]


def test_medium_loads_the_reserve_rather_than_the_waste():
    position = table(H1="JS 8H", R2="3S 9H", W2="7H")
    assert moves(position, Level.MEDIUM) == ["H1-R2"]


@pytest.mark.parametrize(("level", "made"), [("easy", []), ("medium", ["H1-H2"])])
def test_medium_does_not_leave_a_card_to_be_loaded_on_its_waste(level, made):
    position = table(H1="TH 9S 8H", H2="TD 9C", W1="TC", turned=True)
    assert moves(position, Level(level)) == made


def early_table(**piles):
    """Hard has learnt from real hands, so its tables have reserves and houses as those do."""
    houses = dict(zip(KINGS, ["KC", "KH", "KD", "KS", "6D", "3D", "6H", "3H"], strict=True))
    reserves = {"R1": "AC AC 2C 2C 4C 4C 6C JH 3C", "R2": "AS AS 2S 2S 4S 4S 6S JH 3S"}
    return build(**houses | reserves | piles)


# Hard often turns a card before it moves, since the moves can wait. These tables have one turned.
STUCK = {"W1": "5D", "turned": True}


def test_hard_moves_two_cards_to_free_a_house():
    made = moves(early_table(H1="9S 8H", H2="TC 9C", H3="JS TD", **STUCK), Level.HARD)
    assert made[:2] == ["H1-H2", "H1-H3"]
    assert made[2] in ("R1-H1", "W1-H1")


def test_hard_loads_a_card_that_frees_a_house():
    assert moves(early_table(R2="4S 6S 3S 7H", **STUCK), Level.HARD)[0] == "H7-R2"


def remembered(position, *names):
    """The hand, as if these cards of it had been face up."""
    hand = Hand(position)
    cards = [card for card in position.hands[0] if str(card)[:2] in names]
    hand.state = hand.state._replace(seen=hand.state.seen | set(cards))
    return hand


def test_hard_plans_through_the_cards_it_remembers():
    position = table(H1="9S", H2="5C", R1="", hand1="4H 7S", W1="8H", turned=True)
    hand = remembered(position, "4H", "7S")
    assert plan(hand.view().position, hand.state.progress, HARD).worth == WON
    unseen = Hand(position).view()
    assert plan(unseen.position, unseen.progress, HARD).worth < WON


def test_what_was_valued_before_changes_no_plan():
    hand, plans = Hand.deal("home", "remembering"), []
    while len(plans) < 25:
        view = hand.view()
        plans.append((view, plan(view.position, view.progress, MASTER)))
        hand.push(choose(view, Level.MASTER))
    for view, made in plans:
        _valued.cache_clear()
        searched.cache_clear()
        assert plan(view.position, view.progress, MASTER) == made


def test_hard_follows_a_plan_without_keeping_it():
    hand = Hand(early_table(H1="9S 8H", H2="TC 9C", H3="JS TD", **STUCK))
    for expected in planned_plays(hand.view(), HARD):
        plays_from.cache_clear()
        assert choose(hand.view(), Level.HARD) == expected
        hand.push(expected)
    assert len(hand.log) == 3


def test_hard_plans_afresh_after_moves_that_were_not_its_own():
    hand = Hand(early_table(H1="9S 8H", H2="TC 9C", H3="JS TD", H4="JC TH 9C", H5="JD TS", **STUCK))
    hand.push("H1-H4")
    assert moves(hand.position, Level.HARD)[0] == str(choose(hand.view(), Level.HARD))


@pytest.mark.parametrize(("behind", "ends"), [("R2", True), ("R1", False)])
def test_hard_takes_a_stalemate_only_when_it_is_ahead(behind, ends):
    piles = {"R1": "3C", "R2": "3S", behind: "4C 4C 4D 4D 6C 6C 6D 6D 3D"}
    view = Hand(table(H1="9S", W1="8H", hand1="7C", hand2="7D", turned=True, **piles)).view()
    last_turn = view._replace(progress=view.progress._replace(idle_turns=99))
    assert (choose(last_turn, Level.HARD) is END) == ends


def test_a_card_is_not_moved_back_in_a_later_turn_for_nothing():
    position = table(H1="TH 9S", H2="TD 9C 8H", W1="TC", turned=True)
    hand = Hand(position)
    hand.push("H2-H1")
    view = hand.view()
    assert (
        str(view.taking_back)
        == str(choose(view._replace(taking_back=None), Level.MEDIUM))
        == "H1-H2"
    )
    assert choose(view, Level.MEDIUM) is END


def test_a_card_is_moved_back_to_prepare_a_play():
    hand = Hand(table(H1="9S", H2="TC 9C 8H", H3="JS TD", **STUCK))
    hand.push("H2-H1")
    assert choose(hand.view(), Level.MEDIUM) == hand.view().taking_back


@pytest.mark.parametrize("level", [Level.HARD, Level.MASTER])
def test_a_move_that_filled_a_house_is_not_taken_back_after_turning(level):
    hand = Hand(early_table(H1="QS JD TC", H3="", H4="TC", hand1="5D 5D"))
    for action in ("H1-H3", "turn"):
        hand.push(action)
    view = hand.view()
    assert view.moved_this_turn
    assert choose(view._replace(moved_this_turn=False), level) == view.taking_back
    for expected in planned_plays(view, MASTER if level is Level.MASTER else HARD):
        plays_from.cache_clear()
        assert choose(hand.view(), level) == expected != hand.view().taking_back
        hand.push(expected)


def test_the_view_remembers_the_movers_own_last_move_across_turns():
    hand = Hand(table(H1="TH 9S", H2="TD 9C 8H", W1="TC", hand2="QD", turned=True))
    for action in ("H2-H1", "end"):
        hand.push(action)
    assert hand.view().taking_back is None
    for action in ("turn", "end"):
        hand.push(action)
    assert str(hand.view().taking_back) == "H1-H2" and not hand.view().moved_this_turn
