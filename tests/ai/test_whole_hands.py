"""What holds at every step of a hand between computers."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crapette.ai import Level, choose
from crapette.ai.breadth_first.planner import next_play
from crapette.ai.breadth_first.search import SearchLimits
from crapette.ai.player import EASY, MEDIUM, SKILLS, choose_with
from crapette.engine import END, RULE_SETS, TURN, Hand, Move, Options, RuleSet, View
from crapette.engine.actions import rearranges
from crapette.engine.cards import ALL_CARDS
from crapette.engine.rules import HOUSE_COUNTS, RESERVE_SIZES
from tests.strategies import RULES, quick

MOST_ACTIONS = 20_000


def lesser(strength):
    foresight = strength.foresight._replace(most=24, each=strength.foresight.each._replace(most=12))
    return strength._replace(effort=strength.effort._replace(most=24), foresight=foresight)


def hurried(view, level, seed):
    """A smaller search is quicker, and more often cut off in the middle of a plan."""
    if level in (Level.HARD, Level.MASTER):
        return choose_with(view, lesser(SKILLS[level]), seed)
    style = EASY if level is Level.EASY else MEDIUM
    effort = SearchLimits(min(style.effort.breadth, 8), style.effort.limit)
    return next_play(view.position, style._replace(effort=effort), seed)


def play_out(rules, seed, levels, player=choose):
    hand = Hand.deal(rules, seed, len(levels), Options(strict=True))
    this_turn, last_move = set(), None
    while not hand.result:
        assert len(hand.log) < MOST_ACTIONS
        assert hand.position not in this_turn
        this_turn.add(hand.position)
        # The choice's seed changes at every step, which must not unsettle a plan.
        action = player(hand.view(), levels[hand.position.mover], len(hand.log))
        assert action in (hand.required or hand.legal)
        assert not (isinstance(action, Move) and (action.target, action.source) == last_move)
        hand.push(action)
        if action is not TURN:
            last_move = action if rearranges(action) else None
        if action is END:
            this_turn.clear()


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD, Level.MASTER])
def test_a_hand_ends_without_a_skip_a_repeat_or_a_card_moved_straight_back(rules, level):
    play_out(rules, "two", [level, Level.EASY])


@pytest.mark.parametrize("rules", ["modern", "home", "french"])
def test_so_does_a_hand_for_three(rules):
    play_out(rules, "three", [Level.EASY, Level.MEDIUM, Level.HARD])


@quick(16)
@given(RULES, st.integers(0, 999), st.permutations(list(Level)))
def test_so_does_a_hand_under_any_family_rules(rules, seed, levels):
    play_out(rules, str(seed), levels[: rules.max_players], hurried)


@pytest.mark.parametrize("reserve_size", [RESERVE_SIZES[0], RESERVE_SIZES[-1]])
@pytest.mark.parametrize("houses", [HOUSE_COUNTS[0], HOUSE_COUNTS[-1]])
def test_so_does_a_hand_at_the_editors_limits(reserve_size, houses):
    rules = RuleSet(name="custom", reserve_size=reserve_size, houses=houses)
    play_out(rules, "edge", [Level.EASY, Level.MEDIUM, Level.MASTER], hurried)


def with_unseen_cards_shuffled(state, shuffler):
    position = state.position
    unseen = [c for pile in position.reserves + position.hands for c in pile if c not in state.seen]
    swap = dict(zip(unseen, shuffler.sample(unseen, len(unseen)), strict=True))
    reserves, hands = (
        tuple(tuple(swap.get(card, card) for card in pile) for pile in piles)
        for piles in (position.reserves, position.hands)
    )
    return state._replace(position=position._replace(reserves=reserves, hands=hands))


@quick(12)
@given(st.sampled_from(list(RULE_SETS)), st.integers(0, 999), st.sampled_from(Level))
def test_rearranging_the_unseen_cards_changes_no_choice(rules, seed, level):
    hand, shuffler = Hand.deal(rules, str(seed)), random.Random(seed)
    while not hand.result and len(hand.log) < 40:
        action = choose(hand.view(), level, seed)
        other = with_unseen_cards_shuffled(hand.state, shuffler)
        assert other.position != hand.position
        view = hand.view()._replace(position=View.of(other).position)
        assert choose(view, level, seed) == action
        hand.push(action)


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM])
def test_only_hard_remembers_a_card_that_lies_face_down(level):
    hand = Hand.deal("modern", "memory", options=Options(strict=True))
    while len(hand.log) < 120:
        action = choose(hand.view(), level)
        every_card_seen = hand.state._replace(seen=frozenset(ALL_CARDS))
        assert choose(View.of(every_card_seen), level) == action
        hand.push(action)
