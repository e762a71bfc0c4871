"""The layout is a pure function, so every table can be checked at every size."""

from dataclasses import replace
from itertools import combinations

import pytest
from pygame import Rect

from crapette.engine import RULE_SETS, Kind, Pile, RuleSet
from crapette.engine.rules import HOUSE_COUNTS
from crapette.play.setup import table_has_room
from crapette.ui.art import ASPECT, INDEX_STRIP
from crapette.ui.table.arrangements import lay_out
from crapette.ui.widgets.focus import ARROWS, neighbour

USUAL = [(1024, 600), (1024, 768), (1280, 720), (1280, 800), (1366, 768), (1440, 900)]
USUAL += [(1600, 1200), (1920, 1080), (1920, 1200), (2560, 1440), (3440, 1440), (3840, 2160)]
ODD = [(1024, 2160), (3840, 600), (1025, 601), (1703, 2077), (1280, 1024), (5120, 1440)]
ODD += [(1024 + n * 97 % 2816, 600 + n * 211 % 1560) for n in range(60)]
TALL = [(1024, 1080), (1024, 1366), (1200, 1600), (1080, 1920)]
ODD += TALL
FAMILY = [RuleSet(name=f"{houses} houses", houses=houses) for houses in HOUSE_COUNTS]
FAMILY += [
    RuleSet(name="no reserve", reserve_size=0),
    RuleSet(name="open reserve", open_reserve=True),
    replace(RULE_SETS["boussac"], name="open, 8 houses", open_reserve=True),
    replace(RULE_SETS["streit"], name="no reserve, 8 houses", houses=8),
    replace(RULE_SETS["home"], name="open, 3 shared houses", open_reserve=True, houses=3),
]
every_table = pytest.mark.parametrize(
    ("rules", "players"),
    [
        pytest.param(rules, players, id=f"{rules.name} for {players}")
        for rules in (*RULE_SETS.values(), *FAMILY)
        for players in range(2, rules.max_players + 1)
        if table_has_room(rules, players)
    ],
)


@every_table
def test_nothing_overlaps_or_leaves_the_window(rules, players):
    for size, scale in zip(USUAL * 2 + ODD, [1] * len(USUAL) + [1.4, 1.4, 1] * 99, strict=False):
        layout = lay_out(size, rules, players, text_scale=scale)
        assert len(layout.spots) == players * (2 + bool(rules.reserve_size) + 4 + rules.houses)
        assert len(layout.reserve_rows) == players * rules.open_reserve
        things = {pile: spot.lane for pile, spot in layout.spots.items()}
        things |= {("caption", pile): area for pile, area in layout.captions.items()}
        things |= {("open", seat): area for seat, area in layout.reserve_rows.items()}
        things["messages"] = layout.message_row
        assert layout.message_row.h >= round(20 * scale * layout.unit), size
        assert all(map(layout.area.contains, [*things.values(), *layout.panels.values()])), size
        things |= {("name", seat): area for seat, area in layout.name_plates.items()}
        things |= {("portrait", seat): area for seat, area in layout.portraits.items()}
        assert len(layout.portraits) == players
        assert all(map(Rect((0, 0), size).contains, things.values())), size
        for one, other in combinations(things, 2):
            assert not things[one].colliderect(things[other]), (size, one, other)
        for pile, spot in layout.spots.items():
            if pile.kind in (Kind.HOUSE, Kind.FOUNDATION):
                others = [*layout.panels.values(), *layout.borders]
                assert spot.lane.collidelist(others) < 0, (size, pile)


@every_table
def test_the_tray_holds_the_foundations_and_nothing_else(rules, players):
    for size in USUAL + ODD:
        layout = lay_out(size, rules, players)
        assert layout.area.contains(layout.tray), size
        assert layout.tray.collidelist([*layout.panels.values(), *layout.mats.values()]) < 0, size
        for pile, spot in layout.spots.items():
            if pile.kind is Kind.FOUNDATION:
                assert layout.tray.contains(spot.lane.inflate(6, 6)), (size, pile)
            else:
                assert not layout.tray.colliderect(spot.lane.inflate(6, 6)), (size, pile)


@every_table
def test_houses_that_have_an_owner_lie_on_that_seat_s_mat(rules, players):
    for size in USUAL + ODD:
        layout = lay_out(size, rules, players)
        assert len(layout.mats) == (0 if rules.take_from_every_house else players)
        for seat, mat in layout.mats.items():
            assert layout.area.contains(mat), size
            houses = [layout.spots[Pile(Kind.HOUSE, n)] for n in rules.open_houses(seat, players)]
            assert all(mat.contains(house.lane) for house in houses), size
            assert mat.collidelistall(list(layout.mats.values())) == [seat], size


@every_table
@pytest.mark.parametrize("size", [(1280, 720), *TALL])
def test_any_seat_can_take_the_first_seat_s_place(rules, players, size):
    usual = lay_out(size, rules, players)
    for left in range(1, players):
        turned = lay_out(size, rules, players, left_seat=left)
        assert (turned.title, turned.tray) == (usual.title, usual.tray)
        for place in range(players):
            seat = (left + place) % players
            assert turned.name_plates[seat] == usual.name_plates[place]
            for kind, each in ((Kind.WASTE, 1), (Kind.HAND, 1), (Kind.HOUSE, rules.houses)):
                for n in range(each):
                    spot = turned.spots[Pile(kind, seat * each + n)]
                    assert spot == usual.spots[Pile(kind, place * each + n)]


@every_table
def test_the_arrow_keys_reach_every_pile_from_every_other(rules, players):
    for size in [(1024, 600), (1280, 1024), *TALL]:
        places = {pile: spot.first for pile, spot in lay_out(size, rules, players).spots.items()}
        steps = {
            pile: {neighbour(area, places.items(), key) or pile for key in ARROWS}
            for pile, area in places.items()
        }
        for start in places:
            reached = {start}
            for _ in places:
                reached = reached.union(*(steps[pile] for pile in reached))
            assert reached == set(places), (size, start)


@pytest.mark.parametrize(
    ("rules", "players", "heights"),
    [
        ("modern", 2, [145, 170, 200, 200]),
        ("home", 3, [125, 130, 150, 160]),
        ("boussac", 2, [115, 130, 150, 175]),
    ],
)
def test_cards_grow_in_a_tall_window(rules, players, heights):
    for size, least in zip(TALL, heights, strict=True):
        assert lay_out(size, RULE_SETS[rules], players).card[1] >= least, size


@every_table
def test_every_card_of_a_full_house_shows_its_index(rules, players):
    for size in USUAL + ODD:
        layout = lay_out(size, rules, players)
        strip = int(layout.card[0] * INDEX_STRIP)
        assert layout.card[0] == pytest.approx(layout.card[1] * ASPECT, abs=1)
        for spot in (spot for spot in layout.spots.values() if spot.direction):
            cards = [spot.card(index, 13) for index in range(13)]
            assert all(map(spot.lane.contains, cards)), size
            assert min(abs(cards[n + 1].x - cards[n].x) for n in range(12)) >= strip, size


@every_table
@pytest.mark.parametrize("wide", [True, False], ids=["wide", "4:3"])
def test_cards_are_large_at_usual_shapes(rules, players, wide):
    # Four full houses side by side are wider than a 4:3 window has room for at 13%.
    least = 0.115 if rules.houses > 4 and not wide else 0.13
    least = min(least, 0.12) if rules.open_reserve else least
    for size in USUAL:
        if (size[0] / size[1] > 1.5) == wide:
            assert lay_out(size, rules, players).card[1] >= least * size[1], size


@pytest.mark.parametrize(("houses", "players"), [(4, 2), (8, 2), (3, 3)])
def test_a_seat_without_a_reserve_has_no_gap_for_one(houses, players):
    for size in USUAL + TALL:
        layout = lay_out(size, RuleSet(name="Ours", reserve_size=0, houses=houses), players)
        for seat, panel in layout.panels.items():
            waste, hand = (layout.spots[Pile(kind, seat)].first for kind in (Kind.WASTE, Kind.HAND))
            both = waste.union(hand)
            assert panel.contains(both), size
            if waste.x == hand.x:
                assert panel.h - 2 * hand.h < hand.h, size
            else:
                assert both.centerx == pytest.approx(panel.centerx, abs=2), size
