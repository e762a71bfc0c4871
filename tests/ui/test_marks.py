"""What the table shows beside the cards: the trail, a hint's order, and whose houses are whose."""

import pygame
import pytest
from pygame import Rect

from crapette.ai import Level, choose
from crapette.engine import RULE_SETS, Hand, Kind, Move, parse_action
from crapette.engine.turns import moved_event
from crapette.play.setup import Player
from crapette.ui.art import INDEX_STRIP, theme
from crapette.ui.table import symbols
from crapette.ui.table.badge_places import badge_places
from crapette.ui.table.board import Board
from crapette.ui.table.marks import Marks
from crapette.ui.table.trail import arrivals, in_order
from crapette.ui.text import i18n
from crapette.ui.widgets.pen import Pen
from tests.positions import build
from tests.ui.driver import EASY, QUICK, TWO_PEOPLE, pile


def played(position, *plays):
    moves = []
    for play in map(parse_action, plays):
        if isinstance(play, Move):
            moves.append(moved_event(position, play))
        position = position.after(play)
    return moves, position


def net_effect(position, *plays):
    return [
        (" ".join(str(card)[:2] for card in cards), source, target)
        for cards, source, target in arrivals(*played(position, *plays))
    ]


def test_a_run_through_free_houses_is_one_arrival():
    position = build(H1="9S 8H 7S", H2="", H3="", H5="TD")
    steps = ("H1-H2", "H1-H3", "H1-H5", "H3-H5", "H2-H5")
    assert net_effect(position, *steps) == [("9S 8H 7S", pile("H1"), pile("H5"))]


def test_a_card_that_came_back_leaves_no_trail():
    assert net_effect(build(H1="9S 8H", H2=""), "H1-H2", "H2-H1") == []


def test_the_card_that_moved_last_comes_last():
    position = build(H1="8H", H2="", H3="9S", R1="4C", H5="5D")
    assert net_effect(position, "H1-H2", "R1-H5", "H2-H3") == [
        ("4C", pile("R1"), pile("H5")),
        ("8H", pile("H1"), pile("H3")),
    ]


def test_a_buried_card_leaves_no_trail():
    moves, position = played(build(H1="6H", H2="7H", W2="5H"), "H1-W2", "H2-W2")
    (arrival,) = arrivals(moves, position)
    assert (arrival.source, arrival.loaded_on) == (pile("H2"), 1)


def numbered(position, *plays, most=20):
    found = in_order(arrivals(*played(position, *plays)), most)
    return [(number, " ".join(str(card)[:2] for card in each.cards)) for number, each in found]


def test_cards_built_on_one_house_in_a_row_share_a_number():
    position = build(H1="9S", H2="8H", H3="7S", H4="AD", H5="6H")
    plays = ("H2-H1", "H3-H1", "H4-F", "H5-H1")
    assert numbered(position, *plays) == [(1, "8H 7S"), (2, "AD"), (3, "6H")]
    assert numbered(position, *plays, most=2) == [(1, "8H 7S"), (1, "AD"), (2, "6H")]


@pytest.mark.parametrize(
    ("language", "ordinals"),
    [("en", "1ˢᵗ 2ⁿᵈ 3ʳᵈ 11ᵗʰ 20ᵗʰ"), ("fr", "1ᵉʳ 2ᵉ 3ᵉ 11ᵉ 20ᵉ"), ("de", "1. 2. 3. 11. 20.")],
)
def test_the_order_is_written_so_as_not_to_read_as_a_rank(language, ordinals):
    i18n.use(language)
    written = [symbols.ordinal(number) for number in (1, 2, 3, 11, 20)]
    i18n.use("en")
    assert written == ordinals.split()


def test_after_the_computers_turn_its_cards_show_their_order(open_window, monkeypatch):
    tags, order_tag = {}, symbols.order_tag

    def noted(side, words, **colours):
        tags[words] = order_tag(side, words, **colours)
        return tags[words]

    monkeypatch.setattr(symbols, "order_tag", noted)
    window = open_window(**QUICK)
    window.sit(build(to_move=2, H5="AH AS", H6="KD AC"), players=(Player(), EASY))
    window.until(lambda: len(window.table.view.trail) == 2, frame=0.02)
    assert not tags
    window.await_person()
    window.settle()
    for words, move in zip(("1ˢᵗ", "2ⁿᵈ", "3ʳᵈ"), window.table.view.trail, strict=False):
        place = badge_places(window.table.board, move.target)[0]
        layers = window.app.pen.canvas._shown
        assert any(layer[0] is tags[words] and place == layer[1] for layer in layers)


def marks_on(position, size=(1024, 600)):
    board = Board(position, size)
    return Marks(Pen(size), board, list(board.layout.captions.values()))


@pytest.mark.parametrize(("here", "red"), [([1], True), ([0], False)])
def test_only_a_card_loaded_on_me_is_marked_in_red(window, here, red):
    moves, position = played(build(H1="6H", W2="5H"), "H1-W2")
    marks = marks_on(position)
    marks.trail(moves, here)
    ((picture, area),) = marks.badges
    assert marks.board.card_area(pile("W2")).colliderect(area)
    assert (picture.get_at((area.w // 2, 3))[:3] == theme.CRIMSON) is red


def test_a_hint_counts_its_cards_in_chevrons(window):
    marks = marks_on(build(H1="AS", H2="2S", H3="3S", H4="4S"))
    marks.hint([parse_action(f"H{n}-F") for n in range(1, 5)])
    for house, count in (("H2", 2), ("H3", 3), ("H4", 0)):
        card = marks.board.card_area(pile(house))
        (picture,) = (picture for picture, area in marks.badges if card.colliderect(area))
        assert picture is symbols.chevrons(picture.width, count=count)


def indexes(board):
    """Where the ranks, suits and pack marks of the cards in sight are."""
    for place in filter(board.position.top, board.position.piles()):
        depth = len(board.position.cards(place)) if place.kind is Kind.HOUSE else 1
        for from_top in range(1, depth + 1):
            card = board.card_area(place, from_top)
            left = Rect(card.topleft, (card.w * INDEX_STRIP, card.h * 0.6))
            if from_top == 1 or board.spot(place).direction > 0:
                yield left
            if from_top == 1 or board.spot(place).direction < 0:
                yield left.move_to(right=card.right)


@pytest.mark.parametrize("size", [(1024, 600), (1080, 1920)])
@pytest.mark.parametrize(("rules", "players"), [("home", 2), ("modern", 3), ("boussac", 2)])
def test_no_mark_covers_an_index_or_a_caption(window, rules, players, size):
    hand = Hand.deal(RULE_SETS[rules], "marks", players)
    start, plays = hand.position, []
    while len(plays) < 120 and not hand.result:
        plays.append(choose(hand.view(), Level.EASY))
        hand.push(plays[-1])
    seen = 0
    for done in range(0, len(plays) - 5, 3):
        moves, position = played(start, *map(str, plays[:done]))
        marks = marks_on(position, size)
        marks.trail(moves[-12:], [0], over=done % 2 == 0)
        marks.pointer(plays[done], ())
        marks.hint(plays[done : done + 5])
        marks.cursor(marks.board.card_area(pile("H5")))
        del marks.badges[-2]  # The cursor's ring is hollow.
        to_read = [*indexes(marks.board), *marks.board.layout.captions.values()]
        for picture, area in marks.badges:
            seen += 1
            inked = picture.get_bounding_rect(128).move(area.topleft).inflate(-2, -2)
            assert inked.collidelist(to_read) < 0, (done, area)
    assert seen > 100


def test_the_table_writes_no_bare_number(open_window):
    window = open_window(**QUICK)
    window.sit(build(to_move=2, H5="AS", H6="2S"), players=(Player(), EASY))
    window.await_person()
    window.settle()
    assert window.table.view.trail
    assert not any(line.isdigit() for line in window.text.splitlines())


def test_a_card_on_a_foundation_is_darker_than_in_a_house(window):
    window.sit(build(F="5H", H1="5H"))
    grey = pygame.transform.grayscale(window.app.window.get_surface())
    home, in_play = (
        pygame.transform.average_color(grey, window.table.board.card_area(pile(name)))[0]
        for name in ("F3", "H1")
    )
    assert home < 0.9 * in_play


@pytest.mark.parametrize(
    ("rules", "players", "owners"),
    [
        ("modern", (Player(), EASY), ["Your houses", "Nico’s houses"]),
        ("modern", (EASY, Player("Ann")), ["Your houses", "Nico’s houses"]),
        ("boussac", TWO_PEOPLE, ["Ann’s houses", "Bob’s houses"]),
        ("home", TWO_PEOPLE, []),
    ],
)
def test_houses_are_named_where_they_have_owners(window, rules, players, owners):
    window.sit(build(rules), players=players)
    assert [line for line in window.text.splitlines() if line.endswith(" houses")] == owners
