"""Every kind of sentence is true of its line, by what the engine does when the line is played."""

import random
import re
from collections import Counter
from dataclasses import replace
from functools import reduce

import pytest

from crapette.ai import Level, choose
from crapette.ai.forgetting import face_up
from crapette.coach.reasons import Aim, Explanation, Fault, reason
from crapette.engine import (
    END,
    RULE_SETS,
    TURN,
    Card,
    Hand,
    Kind,
    Move,
    Options,
    Pile,
    Position,
    parse_action,
)
from crapette.engine.events import CardMoved
from crapette.engine.moves import card_moves
from crapette.ui.text import advice
from tests.ai.test_choices import STUCK, early_table, ours
from tests.positions import build

RESERVE, WASTE, HOUSE, FOUNDATION = Kind.RESERVE, Kind.WASTE, Kind.HOUSE, Kind.FOUNDATION
FAMILY = replace(RULE_SETS["home"], name="ours", must_load=True, open_reserve=True, reserve_size=4)
OTHER_FAMILY = replace(RULE_SETS["french"], name="theirs", must_play_reserve=True, reserve_points=1)
TABLES = [(rules, 2) for rules in (*RULE_SETS.values(), FAMILY, OTHER_FAMILY)]
TABLES.append((RULE_SETS["modern"], 3))


def line(text):
    return tuple(map(parse_action, text.split()))


def played(position, plays):
    """The table after the line's moves, with no card turned up; and each move with its table."""
    hand, moves = Hand(position), []
    for play in plays:
        if isinstance(play, Move):
            (moved,) = (event for event in hand.push(play) if isinstance(event, CardMoved))
            moves.append((moved, position))
            position = position.after(play, reveal=False)
    return position, moves


def within_reach(position, moving):
    """Every move on every table that cards from these piles lead to, and if one has a space."""
    tables, seen, moves, space = [position], {position}, set(), False
    for table in tables:
        space |= any(not table.houses[place] for place in table.open_houses())
        for move in card_moves(table):
            if len(table.cards(move.source)) > table.hidden(move.source):
                moves.add((table.top(move.source), move.source.kind, move.target))
                after = table.after(move, reveal=False)
                if move.source.kind in moving and after not in seen:
                    seen.add(after)
                    tables.append(after)
        if len(tables) > 300:
            return moves, space, False
    return moves, space, True


def places(start, table, seat):
    """Turn each card that could be next, and see whether the engine lets it be played."""
    seats = range(start.players) if start.rules.packs_shuffled_together else [seat]
    down = [start.hands[s] + start.reserves[s][: start.face_down[s]] for s in range(start.players)]
    count = 0
    for card in (card for cards in down for card in cards if card.pack in seats):
        hands = tuple((card,) if s == seat else cards for s, cards in enumerate(table.hands))
        hand = Hand(table._replace(hands=hands).at_turn_of(seat).after(TURN))
        count += any(getattr(play, "source", None) == Pile(WASTE, seat) for play in hand.legal)
    return count


def under(position, card):
    pile = next(pile for pile in position.piles() if card in position.cards(pile))
    cards = position.cards(pile)
    return pile.kind, cards[: cards.index(card)][-1:], pile


def check_gain(aim, card, start, moves, others):
    """A card can gain twice in one line: by being built from the reserve, and then loaded."""
    gains = [each for each in moves if each[0].card == card and is_gain(each[0])]
    meant = [moved for moved, before in gains if achieves(aim, start, moved, before)]
    assert meant
    assert (card, meant[-1].target.kind) not in [(one.card, one.target.kind) for one, _ in others]


def achieves(aim, start, moved, before):
    card = moved.card
    source, target = moved.source.kind, moved.target.kind
    space = target is HOUSE and not before.cards(moved.target)
    freed, on_top = space and bool(start.cards(moved.target)), card in map(start.top, start.piles())
    return {
        Aim.FREE_FOR_RESERVE: source is RESERVE and freed,
        Aim.RESERVE_TO_SPACE: source is RESERVE and space,
        Aim.RESERVE_TO_HOUSE: source is RESERVE and target is HOUSE and not space,
        Aim.FREE_FOR_WASTE: source is WASTE and freed,
        Aim.WASTE_TO_SPACE: source is WASTE and space,
        Aim.WASTE_TO_HOUSE: source is WASTE and target is HOUSE and not space,
        Aim.LOAD_RESERVE: target is RESERVE and moved.loads != start.mover,
        Aim.LOAD_WASTE: target is WASTE and moved.loads != start.mover,
        Aim.UNCOVER: target is FOUNDATION and not on_top,
        Aim.FOUNDATION: target is FOUNDATION,
    }[aim]


def cards_of(table):
    """It is the same table whichever empty house took a card."""
    return table._replace(houses=sorted(table.houses), foundations=sorted(table.foundations))


def is_gain(moved):
    return (moved.source.kind, moved.target.kind) != (HOUSE, HOUSE)


def check_reach(aim, card, has, lacks, seat):
    def found(table, moving):
        moves, space, whole = within_reach(table, moving)
        mine = [(source, target) for each, source, target in moves if each == card]
        loads = [target.place for _, target in mine if target.kind in (RESERVE, WASTE)]
        return whole, {
            Aim.BLOCK_RESERVE: any(source is RESERVE for source, _ in mine),
            Aim.BLOCK_LOAD: seat in loads,
            Aim.KEEP_LOAD: bool(loads),
        }.get(aim, space)

    assert found(has, [HOUSE])[1]
    assert found(lacks, [HOUSE, RESERVE, WASTE]) == (True, False)
    assert aim is not Aim.BLOCK_RESERVE or card == lacks.reserves[lacks.mover][-1]


def check_truth(why, start, better, other):
    aim, card, number, duty = why
    seat, following = start.mover, start.opponents(start.mover)[0]
    (mine, moves), (theirs, others) = played(start, better), played(start, other)
    if cards_of(mine) == cards_of(theirs) and why == reason(start, better):
        theirs, others = start, []  # With no difference to name, it says what the line does.
    assert card is None or any(card in start.cards(p)[start.hidden(p) :] for p in start.piles())
    spaces = [sum(not t.houses[n] for n in t.open_houses()) for t in (mine, theirs)]
    sources = {play.source.kind for play in Hand(start).legal if isinstance(play, Move)}
    match aim:
        case Aim.SKIPPED:
            hand = Hand(start)
            for play in other:
                hand.push(play)
            assert card in (hand.state.ended_turn or hand.state.turn).missed
        case Aim.LAST_CARD:
            assert (mine.cards_left(seat), bool(theirs.cards_left(seat))) == (0, True)
        case Aim.BLOCK_RESERVE | Aim.BLOCK_LOAD | Aim.BLOCK_SPACE:
            check_reach(aim, card, theirs.at_turn_of(following), mine.at_turn_of(following), seat)
        case Aim.KEEP_LOAD | Aim.KEEP_SPACE:
            assert better[-1] is not END
            check_reach(aim, card, mine, theirs, seat)
        case Aim.MORE_SPACE:
            assert spaces[0] - spaces[1] == number > 0
        case Aim.MORE_PLACES:
            assert places(start, mine, seat) - places(start, theirs, seat) == number > 0
        case Aim.FEWER_PLACES:
            assert places(start, theirs, following) - places(start, mine, following) == number > 0
        case Aim.LEAVE:
            assert under(start, card)[:2] == under(mine, card)[:2]
            assert under(mine, card) != under(theirs, card)
        case Aim.OTHER_PLACE:
            assert under(start, card) != under(mine, card) != under(theirs, card)
        case Aim.TURN | Aim.TURN_FIRST:
            waits = RESERVE in sources and bool(start.after(TURN).reserves[seat])
            assert (better[-1], waits) == (TURN, aim is Aim.TURN_FIRST)
        case Aim.END | Aim.HOLD:
            assert (better[-1], WASTE in sources) == (END, aim is Aim.HOLD)
        case _:
            # Lines that differ only in their order have nothing to be told apart by.
            alike = mine._replace(foundations=()) == theirs._replace(foundations=())
            check_gain(aim, card, start, moves, [] if alike else others)
            assert not duty or Hand(start).required


def random_line(position, dice, strict):
    hand = Hand(position, Options(strict=strict))
    while not (hand.log and (hand.played[-1].revealed or hand.log[-1] is END or hand.result)):
        hand.push(dice.choice(hand.legal) if len(hand.log) < 6 else choose(hand.view(), Level.EASY))
    return tuple(hand.log)


def test_every_kind_of_sentence_is_true_over_self_play():
    seen, dice = Counter(), random.Random(1)
    for number, (rules, players) in enumerate(TABLES * 2):
        hand = Hand.deal(rules, f"reasons {number}", players)
        while not hand.result and len(hand.log) < 400:
            start = hand.position
            if len(hand.legal) > 1 and (dice.random() < 0.5 or start.cards_left(start.mover) < 3):
                better = random_line(start, dice, strict=True)
                other = random_line(start, dice, dice.random() < 0.9)
                # No line is better than one that wins, so the coach is never asked why it is.
                won = reduce(Position.after, other, start).cards_left(start.mover) == 0
                if better != other and not won:
                    why = reason(start, better, other)
                    assert why == reason(face_up(start), better, other)
                    check_truth(why, start, better, other)
                    seen[why.aim] += 1
            hand.push(choose(hand.view(), Level.EASY))
    # Two lines that differ in nothing else are for the examples below.
    assert set(Aim) - set(seen) <= {Aim.TURN, Aim.TURN_FIRST, Aim.END, Aim.HOLD, Aim.KEEP_SPACE}
    assert seen.total() > 1000


@pytest.mark.parametrize(
    ("piles", "plays", "sentence"),
    [
        ({"H1": "AD 8H", "H2": "9S"}, "H1-H2 H1-F", "uncovers the Ace of diamonds"),
        ({"H1": "8H", "H2": "9S"}, "H1-H2 R1-H1", "frees a house for the 3 of"),
        ({"H1": ""}, "R1-H1", "from your reserve in an empty house"),
        ({"H1": "4D"}, "R1-H1", "builds with the 3 of"),
        ({"H1": "4D"}, "turn", "Your reserve card can wait"),
        ({"H1": "8H", "R2": "9H"}, "H1-R2", "loads the 8 of hearts on your opponent’s reserve"),
        ({"H1": "8H", "W2": "9H"}, "H1-W2", "loads the 8 of hearts on your opponent’s waste"),
        ({"H1": ""} | STUCK, "W1-H1", "from your waste in an empty house"),
        ({"W1": "QS", "turned": True}, "W1-H2", "builds with the Queen of spades from your waste"),
        ({"W1": "QS", "turned": True}, "end", "Keep this card"),
        ({}, "turn", "No move is worth making first"),
        (STUCK, "end", "No move would help you"),
    ],
)
def test_a_line_on_its_own(piles, plays, sentence):
    start = early_table(**piles)
    why = reason(start, line(plays))
    assert sentence in advice.sentence(why)
    check_truth(why, start, line(plays), ())


def test_only_a_compulsory_play_is_called_so():
    table = {"H1": "8H", "W2": "9H", "H2": "4D"}
    assert reason(early_table(**table), line("H1-W2")).duty == ""
    owing = early_table(**table, rules=ours(must_load=True))
    assert [reason(owing, line(plays)).duty for plays in ("H1-W2", "R1-H2")] == ["load", ""]


def test_what_both_lines_do_is_no_reason():
    start = early_table(H1="8H", H2="4D", W2="9H")
    why = reason(start, line("H1-W2 R1-H2"), line("R1-H2"))
    assert (why.aim, Fault.of(why.aim)) == (Aim.LOAD_WASTE, Fault.LOAD)


def test_a_card_that_is_built_can_keep_a_way_to_an_empty_house():
    start, lines = (
        early_table(R1="JH 3C", H1="KC 4D", H5="2D", W2="4C"),
        (line("R1-H1"), line("R1-W2")),
    )
    why = reason(start, *lines)
    assert why.aim is Aim.KEEP_SPACE
    check_truth(why, start, *lines)


def test_a_reserve_that_becomes_the_hand_is_not_said_to_wait():
    start = build(rules=RULE_SETS["boussac"], R1="5D 7S", hand1="", H1="8S")
    assert Move(Pile(RESERVE, 0), Pile(HOUSE, 0)) in Hand(start).legal
    assert reason(start, line("turn")).aim is Aim.TURN


def test_no_sentence_depends_on_the_scoring():
    """The coach goes by the chance to win, so a family's points cannot make a sentence false."""
    for aim in Aim:
        said = advice.sentence(Explanation(aim, Card.parse("8Ha"), 2)) + advice.nudge(
            Explanation(aim)
        )
        assert not re.search(r"count|point|double|score|\{", said)
