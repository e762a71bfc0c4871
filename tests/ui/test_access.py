"""What a player with poor eyesight needs, measured on the pixels of the window."""

import colorsys
import math
import sys
from itertools import combinations

import pygame
import pytest

from crapette.engine import Kind, Pile
from crapette.ui import art
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.widgets.pen import Pen
from tests.positions import build
from tests.ui.driver import QUICK, TWO_PEOPLE, pile
from tests.ui.test_art import contrast

ACE_WAITING = build(H1="KC AH", H2="8S", H3="8C", H4="8H", R1="KD 7H")


def shot(window):
    window.move(window.pointer)
    return window.app.window.get_surface().copy()


def colours(picture, where=None):
    if where:
        picture = where.to_surface(setsurface=picture.convert_alpha(), unsetcolor=(0, 0, 0, 0))
    data = memoryview(pygame.image.tobytes(picture, "RGBA")).cast("I")
    found = (number.to_bytes(4, sys.byteorder) for number in set(data))
    return {tuple(colour[:3]) for colour in found if colour[3]}


def near(picture, colour, within=30):
    return pygame.mask.from_threshold(picture, colour, (within, within, within, 255))


def assert_readable(window, *wanted):
    """Each text's ink against the worst pixel behind its strokes, for the scene on top."""
    written, write, draw = [], Pen.write, window.scene.draw

    def invisibly(pen, words, area, style=Type.BODY, ink=theme.IVORY, align="centre", alpha=255):
        placed = write(pen, words, area, style, ink, align, 0)
        # The title's shadow is no text to read.
        if words and not (style is Type.DISPLAY and ink == theme.NIGHT):
            written.append((words.replace("\xa0", " "), ink, placed.clip(pen.window)))
        return placed

    inked = shot(window)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Pen, "write", invisibly)
        patch.setattr(window.scene, "draw", lambda pen: (written.clear(), draw(pen)))
        bare = shot(window)
    measured = set()
    for words, ink, area in written:
        strokes = near(inked.subsurface(area), ink)
        if behind := colours(bare.subsurface(area), strokes):
            extremes = min(behind, key=sum), max(behind, key=sum)
            assert min(contrast(ink, colour) for colour in extremes) >= 4.5, words
            measured.add(words)
    assert measured >= {*wanted}
    assert measured == {words for words, _ink, _area in written}


def changed(before, after, area):
    """How many pixels on and just around a card differ."""
    area = area.inflate(6, 6)
    one, other = (picture.subsurface(area) for picture in (before, after))
    same = pygame.mask.from_threshold(one, (0, 0, 0), (12, 12, 12, 255), other)
    return area.w * area.h - same.count()


def gold_ring(window, name):
    area = window.table.board.card_area(pile(name) if isinstance(name, str) else name)
    beside = pygame.Rect(area.left - 4, area.centery - 8, 3, 16)
    screen = window.app.window.get_surface().subsurface(beside)
    return any(near(screen, gold, 8).count() >= 16 for gold in (theme.GOLD, theme.GOLD_LIT))


@pytest.mark.parametrize("felt", theme.FELTS)
def test_text_stands_out_on_every_felt(open_window, felt):
    window = open_window(table=felt, **QUICK)
    assert_readable(window, "Crapette", "Russian Bank, the patience for two")
    window.push("Rules")
    assert_readable(window, "Reserve", "Previous")
    window.push("Houses")
    assert_readable(window)
    window.sit(ACE_WAITING, players=TWO_PEOPLE, target=300)
    window.wait(2, frame=0.5)
    window.play("R1-H2", "turn")
    assert_readable(window, "Waste 1", "Hand 46", "Ann", "Bob", "Redo")
    window.key("p")
    window.wait(2, frame=0.5)
    assert_readable(window, "Give up", "Reserve 2")


def test_text_stands_out_in_every_state_of_a_widget(open_window):
    window = open_window(**QUICK)
    window.push("Play with a friend")
    window.pick("Missed plays", "Are refused")
    assert not window.reach("Lose Next Turn").enabled
    assert_readable(window, "Lose Next Turn")
    for label in ("Back", "Deal", "Rules", "Name of player 1"):
        window.move(window.reach(label).control.center)
        assert window.scene.hovered.label == label
        assert_readable(window, label)
    window.push("Name of player 1")
    window.type("Ann")
    window.key("a", pygame.KMOD_CTRL)
    assert_readable(window, "Ann")
    window.sit(ACE_WAITING, players=TWO_PEOPLE)
    window.wait(2, frame=0.5)
    window.play("R1-H2")
    window.move(window.widget("Touch! (P)").area.center)
    assert_readable(window, "Touch! (P)", "Touch! (Q)")
    window.key("escape")
    window.push("Ann resigns")
    assert_readable(window, "Resign this hand?", "Play on")
    window.push("Resign")
    window.read("Play Again")
    assert_readable(window, "Play Again", "Fair deal", "Win")


@pytest.mark.parametrize("felt", theme.FELTS)
def test_empty_places_stand_out_on_every_felt(open_window, felt):
    window = open_window(table=felt)
    window.sit(build(H2=""))
    screen, board = shot(window), window.table.board
    for place in (pile("H2"), pile("W1"), Pile(Kind.FOUNDATION, 1)):
        area = board.card_area(place)
        cloth = screen.get_at((area.left + 8, area.centery))
        assert contrast(screen.get_at(area.midleft), cloth) >= 3, place
    assert contrast(screen.get_at(area.center), cloth) >= 3, "the foundation's suit"


@pytest.mark.usefixtures("unpainted")
def test_the_largest_text_size_shrinks_and_cuts_nothing_and_grows_most(open_window):
    def on_screen(window, name):
        assert all(fitted.whole for _words, fitted in window.app.pen.written)
        return {(name, words): fitted.size for words, fitted in window.app.pen.written}

    def sizes(text_size):
        window, found = open_window(text_size=text_size), {}
        paths = (
            ["Settings"],
            ["Keys"],
            ["Rules"],
            ["Play the computer", "All rule sets", "Our Family’s Rules"],
        )
        for path in paths:
            for label in path:
                window.push(label)
                found |= on_screen(window, label)
            for _ in path:
                window.key("escape")
        window.sit(ACE_WAITING)
        return found | on_screen(window, "table")

    normal, large = sizes(100), sizes(140)
    growth = {text: large[text] / normal[text] for text in normal.keys() & large.keys()}
    assert [text for text, factor in growth.items() if factor < 1] == []
    assert sum(factor >= 1.3 for factor in growth.values()) > 0.75 * len(growth)


@pytest.mark.parametrize("reduced", [False, True])
def test_reduced_motion_stills_the_deal_the_cards_and_the_win(open_window, reduced):
    window = open_window(reduced_motion=reduced)
    window.push("Quick Play")
    assert bool(window.table.board.moving) != reduced
    window.sit(build(R1="AH", hand1=""))
    window.key("left")
    window.key("f")
    assert bool(window.table.board.moving) != reduced
    window.until(lambda: "You win" in window.text, frame=0.5)
    before = window.pixels()
    window.wait(0.7)
    still = window.pixels() == before
    assert still == reduced


@pytest.mark.parametrize("shown", [True, False])
def test_legal_places_are_marked_unless_turned_off(open_window, shown):
    window = open_window(**({} if shown else {"show_targets": False}))
    window.sit(ACE_WAITING)
    assert not gold_ring(window, "H2")
    window.click("R1")
    assert [gold_ring(window, house) for house in ("H2", "H3", "H4")] == [shown, shown, False]


def test_a_legal_empty_place_lights_up_as_a_whole(window):
    window.sit(build("modern", R1="KD AHa"))
    before = shot(window)
    window.click("R1")
    after = shot(window)
    own, twin = (window.table.board.card_area(Pile(Kind.FOUNDATION, n)) for n in (2, 6))
    assert changed(before, after, own) > own.w * own.h / 2
    assert changed(before, after, twin) < own.w * own.h / 20


def test_required_plays_are_marked_only_on_request(window):
    window.sit(ACE_WAITING)
    assert not gold_ring(window, "H1")
    window.key("escape")
    window.push("Style of play")
    window.pick("Show compulsory plays", "On")
    window.key("escape")
    window.key("escape")
    assert gold_ring(window, "H1")
    assert not gold_ring(window, "H2")


def test_the_tutorial_marks_where_a_card_comes_from_and_goes(window):
    window.push("Learn to play")
    window.push("Start the lesson")
    window.push("Next")
    own, twin = (Pile(Kind.FOUNDATION, n) for n in (2, 1))
    assert [gold_ring(window, place) for place in ("H2", own, twin, "H3")] == [1, 1, 0, 0]


@pytest.mark.parametrize("large_index", [False, True])
def test_four_colours_keep_red_suits_warm_and_black_suits_dark(open_window, large_index):
    window = open_window(four_colour=True, large_index=large_index)
    window.sit(build(H1="9C", H2="9D", H3="9H", H4="9S"))
    screen, inks = shot(window), []
    for house in ("H1", "H2", "H3", "H4"):
        card = screen.subsurface(window.table.board.card_area(pile(house)).inflate(-20, -20))
        inks.append(min(colours(card), key=sum))
    clubs, diamonds, hearts, spades = inks
    assert all(math.dist(*pair) > 50 for pair in combinations(inks, 2))
    for warm in (diamonds, hearts):
        hue = colorsys.rgb_to_hsv(*warm)[0]
        assert min(hue, 1 - hue) < 0.08
        # Darker as well as cooler, for eyes that see no hue.
        assert all(contrast(warm, dark) > 1.5 for dark in (clubs, spades))
    assert all(blue > red for red, _green, blue in (clubs, spades))


def test_a_large_index_card_does_not_read_as_777():
    size, style = (140, 200), art.DeckStyle(large_index=True)
    strip = int(size[0] * art.INDEX_STRIP) + 1
    seven, ten = (art.face(rank, 0, None, size, style) for rank in (7, 10))
    differs = pygame.mask.from_threshold(seven, (0, 0, 0), (12, 12, 12, 255), ten)
    differs.invert()
    ranks = differs.to_surface(unsetcolor=(0, 0, 0, 0))
    corner = ranks.subsurface(0, 0, strip, size[1]).get_bounding_rect()
    middle = ranks.subsurface(strip, 0, size[0] - 2 * strip, size[1]).get_bounding_rect()
    assert middle.top > corner.bottom
    assert middle.h > 1.5 * corner.h


def test_the_settings_show_the_back_that_quick_play_deals(window):
    window.sit(build("modern"))
    hand = window.table.board.card_area(pile("hand1")).inflate(-16, -16)
    back = pygame.transform.average_color(shot(window), hand)
    window.key("escape")
    window.push("Settings")
    chosen = window.reach("Card back").cells[0]
    backs = shot(window).subsurface(chosen)
    assert near(backs, back, 40).count() > 500


def test_the_rules_show_your_piles_in_the_order_of_the_table(window):
    def order():
        firsts = (line.split(" ")[0] for line in window.text.splitlines())
        return [word for word in firsts if word in ("Reserve", "Waste", "Hand")][:3]

    window.push("Rules")
    in_the_book = order()
    window.sit(build())
    assert in_the_book == order() == ["Reserve", "Waste", "Hand"]
