"""The computer takes any position that the engine loads, however unlike a deal."""

from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crapette.ai import Level, choose
from crapette.ai.best_first import search
from crapette.ai.best_first.steps import SearchStep
from crapette.ai.network.evaluator import Evaluator
from crapette.ai.player import HARD
from crapette.ai.stalemate import agrees
from crapette.coach.hints import hint
from crapette.coach.lines import best_line
from crapette.engine import FOUNDATIONS, RULE_SETS, UNSEEN, Hand, position_from_json
from crapette.engine.cards import ALL_CARDS, KING, PACK_SIZE
from crapette.engine.duties import owed
from crapette.engine.scoring import holdings
from tests.ai.test_proof import call_and_prove
from tests.strategies import RULES, quick

OWN_PILES = ("reserve", "hand", "waste")


def loaded(rules, players, piles, foundations=(), to_move=1, turned=False):
    """`piles` holds each seat's reserve, hand, waste and houses."""
    names, each = [list(map(str, pile)) for pile in piles], len(OWN_PILES) + rules.houses
    seats = [
        dict(zip(OWN_PILES, names[first:], strict=False), houses=names[first + 3 : first + each])
        for first in range(0, players * each, each)
    ]
    built = [list(map(str, cards)) for cards in foundations]
    table = {"rules": rules.to_json(), "seats": seats, "foundations": built, "to_move": to_move}
    return position_from_json(table | {"turned": turned and bool(seats[to_move - 1]["waste"])})


@st.composite
def positions(draw):
    """The cards are heaped on a few piles, in order or shuffled, and most seats keep one."""
    rules = draw(RULES)
    players, dice = draw(st.integers(2, rules.max_players)), draw(st.randoms(use_true_random=True))
    suits = [ALL_CARDS[ace : ace + KING] for ace in range(0, players * PACK_SIZE, KING)]
    highest = draw(st.sampled_from([0, 3, KING]))
    heights = [dice.randint(0, highest) for _ in suits]
    cards = [card for suit, n in zip(suits, heights, strict=True) for card in suit[n:]]
    if draw(st.booleans()):
        dice.shuffle(cards)
    each = len(OWN_PILES) + rules.houses
    piles = [[] for _ in range(players * each)]
    for seat in range(players):
        if cards and dice.random() < 0.95:
            piles[seat * each + dice.randrange(len(OWN_PILES))].append(cards.pop())
    heaps = dice.sample(piles, draw(st.integers(1, len(piles))))
    for card in reversed(cards):
        dice.choice(heaps).append(card)
    built = [suit[:n] for suit, n in zip(suits, heights, strict=True)]
    return loaded(rules, players, piles, built, dice.randint(1, players), draw(st.booleans()))


def check_agreement(view):
    """Nobody agrees to an early stalemate. Later the leader does, and nobody with cards unseen."""
    position, stalled = view.position, view._replace(progress=view.progress._replace(idle_turns=9))
    counts = [holding.points for holding in holdings(position)]
    for seat, points in enumerate(counts):
        assert not agrees(view, seat)
        agreed = agrees(stalled, seat)
        if points == min(counts) or UNSEEN in position.hands[seat]:
            assert agreed == (points == min(counts))


def check(position):
    """Returns each level's choice."""
    hand = Hand(position)
    view = hand.view()
    choices = [choose(view, level) for level in Level]
    if hand.result:
        return choices
    assert {*choices, best_line(view)[0], hint(view).plays[0]} <= set(hand.required or hand.legal)
    check_agreement(view)
    skips = [play for play in hand.legal if hand.required and play not in hand.required]
    if skips and hand.push(skips[-1]) and not hand.result:
        proved = call_and_prove(hand, position.opponents(position.mover)[0])
        assert proved.duty in owed(position).duties
    return choices


@quick(40)
@given(positions())
def test_every_level_the_coach_and_the_proof_take_any_position(position):
    check(position)


@pytest.mark.parametrize("rules", ["home", "modern"])
@pytest.mark.parametrize("to_move", [1, 2, 3])
def test_154_cards_in_one_reserve(rules, to_move):
    piles = [[] for _ in range(21)]
    piles[0], piles[7], piles[14] = ALL_CARDS[:154], ALL_CARDS[154:155], ALL_CARDS[155:]
    check(loaded(RULE_SETS[rules], 3, piles, to_move=to_move))


def test_twins_in_every_house_do_not_multiply_hards_search(monkeypatch):
    suits = [ALL_CARDS[ace : ace + KING][::-1] for ace in range(0, len(ALL_CARDS), KING)]
    piles = []
    for seat in range(3):
        first, *others = suits[4 * seat : 4 * seat + 4]
        piles += [first[:1], [], [], first[1:], *others]
    position = loaded(RULE_SETS["home"], 3, piles)
    assert all(play.target == FOUNDATIONS for play in check(position))

    def tables_tried():
        table, progress, *_ = Hand(position).view()
        with patch.object(SearchStep, "after", autospec=True, side_effect=SearchStep.after) as step:
            found = search.Search(Evaluator(table), table, progress, HARD.effort)
        assert {stop.goes_out() for stop in found.stops} == {True}
        return step.call_count

    in_every_order = tables_tried()
    assert in_every_order < 10 * len(ALL_CARDS)
    monkeypatch.setattr(search, "_MOST_TABLES", 20)
    assert tables_tried() < in_every_order / 2
