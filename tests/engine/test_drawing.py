"""Hands whose cards are drawn as they turn up, and their replay from a deal code."""

import hashlib
import itertools
import random

import pytest

from crapette.engine import RULE_SETS, TIMEOUT, TURN, UNSEEN, Card, InvalidInputError, Touch
from crapette.engine.cards import ALL_CARDS
from crapette.engine.drawing import Draws
from crapette.engine.events import TouchProved
from crapette.engine.stalemate import nobody_can_move
from crapette.engine.unseen import masked, nobody_could_move, unseen_cards
from crapette.play.setup import Player, Setup
from tests.drawn import DrawnHand, chain
from tests.positions import build


def by_the_page(rules, players, chains, seats):
    """The cards for these seats, worked out from docs/formats.md with no help from the engine."""
    names = [rank + suit + pack for pack in "abc" for suit in "CDHS" for rank in "A23456789TJQK"]
    left, cards = names[: 52 * players], []
    for number, seat in enumerate(seats, start=1):
        text = ":".join(one[number] for one in chains)
        draw = int.from_bytes(hashlib.sha256(text.encode()).digest())
        pack = [one for one in left if rules.packs_shuffled_together or one[2] == "abc"[seat]]
        cards.append(pack[draw % len(pack)])
        left.remove(cards[-1])
    return cards


@pytest.mark.parametrize("name", ["modern", "home"])
def test_the_opening_and_the_next_card_are_as_the_page_says(name):
    drawn = DrawnHand(Setup(rules=RULE_SETS[name]), "page")
    start = drawn.hand.start
    drawn.push(TURN)
    expected = by_the_page(start.rules, 2, drawn.chains, [0] * 5 + [1] * 5 + [start.mover])
    shown = [start.reserves[0][-1:], *start.houses[:4], start.reserves[1][-1:], *start.houses[4:]]
    shown.append(drawn.hand.position.wastes[start.mover])
    assert [str(card) for (card,) in shown] == expected


def test_a_cut_takes_the_draw_after_the_houses():
    for seed in range(6):
        drawn = DrawnHand(Setup(rules=RULE_SETS["streit"]), seed)
        cut = hashlib.sha256(":".join(one[9] for one in drawn.chains).encode()).digest()
        assert (drawn.draws.number, drawn.hand.start.mover) == (9, int.from_bytes(cut) % 2)


@pytest.mark.parametrize(
    ("name", "players"), [*((name, 2) for name in RULE_SETS), ("modern", 3), ("home", 3)]
)
def test_the_deal_code_replays_a_careless_hand_table_for_table(name, players):
    setup = Setup(rules=RULE_SETS[name], players=(Player(),) * players, drawn=True)
    drawn, dice, tables, proved = DrawnHand(setup, name), random.Random(name), [], 0
    hand = drawn.hand
    while not hand.result and len(hand.log) < 700:
        if hand.state.proof:
            action = dice.choice(hand.required or [TIMEOUT])
        elif hand.state.turn.skips and dice.random() < 0.3:
            action = Touch((hand.position.mover + 1) % players)
        else:
            action = dice.choice([*hand.legal, *hand.required * 5, hand.legal[-1]])
        proved += TouchProved in map(type, drawn.push(action))
        tables.append(hand.position)
    again = setup.deal(str(drawn.draws))
    cards = [card for pile in again.start.piles() for card in again.start.cards(pile)]
    assert sorted(cards) == list(ALL_CARDS[: 52 * players])
    for action, table in zip(hand.log, tables, strict=True):
        again.push(action)
        assert again.view().position == table
    assert proved and again.result == hand.result


def test_a_link_that_is_not_the_next_of_its_chain_is_refused():
    drawn = DrawnHand(Setup(), "links")
    pile, number = drawn.hand.needs_card(TURN), drawn.draws.number
    for wrong in (chain("other")[number + 1], drawn.chains[1][number + 2]):
        with pytest.raises(InvalidInputError):
            drawn.draws.then(pile, [drawn.chains[0][number + 1], wrong])


def test_a_card_that_cannot_turn_up_changes_nothing():
    hand = DrawnHand(Setup(rules=RULE_SETS["home"]), "twice").hand
    other_pack = unseen_cards(hand.start.rules, 2, 1 - hand.start.mover, hand.state.seen)[0]
    for card in (hand.start.houses[0][0], other_pack, Card.parse("ASc")):
        with pytest.raises(InvalidInputError):
            hand.push(TURN, card)
    assert (hand.log, hand.position) == ([], hand.start)


@pytest.mark.parametrize("piles", ["1" * 13, "2" * 60, "5", ""])
def test_a_code_with_draws_that_the_table_has_no_place_for_is_refused(piles):
    draws = Draws.parse(f"drawn:{10 + (len(piles) or 1)}:{piles}:{'a' * 64}")
    with pytest.raises(InvalidInputError):
        draws.deal(RULE_SETS["home"], 2)


@pytest.mark.parametrize("players", [2, 3])
def test_nobody_could_move_only_if_no_order_of_the_unseen_cards_would_help(players):
    verdicts, dice = [], random.Random(players)
    for _ in range(60):
        # The houses show Kings and Jacks, so only these low cards can meet.
        cards = dice.sample([rank + suit for rank in "3579" for suit in "CDHS"], 4 * players - 1)
        cards.insert(dice.randrange(len(cards)), dice.choice(["4C", "6D", "8H"]))
        piles = {f"R{seat + 1}": f"{cards.pop()} {cards.pop()}" for seat in range(players)}
        piles |= {f"hand{seat + 1}": f"{cards.pop()} {cards.pop()}" for seat in range(players)}
        table = build("modern", players=players, **piles)
        hidden = [card for pile in table.hands for card in pile]
        unseen = dice.sample(hidden + [reserve[0] for reserve in table.reserves], 3)
        seen = {*ALL_CARDS} - {*unseen}
        orders = (dealt(masked(table, seen), order) for order in itertools.permutations(unseen))
        verdicts.append(nobody_could_move(table, seen, frozenset()))
        assert verdicts[-1] == all(map(nobody_can_move, orders)), piles
    assert 5 < sum(verdicts) < 55


def dealt(position, cards):
    cards = iter(cards)

    def fill(piles):
        return tuple(tuple(next(cards) if c == UNSEEN else c for c in pile) for pile in piles)

    return position._replace(reserves=fill(position.reserves), hands=fill(position.hands))
