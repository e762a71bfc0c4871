"""The ways to arrange a table, and the choice of the one with the largest cards.

It is all a pure function of the window's size, the size of text, the rule set and the seats.
Lengths are in units.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from pygame import Rect

from crapette.engine import Kind, Pile, RuleSet, Suit
from crapette.engine.cards import KING
from crapette.ui.art import ASPECT, INDEX_STRIP
from crapette.ui.table.layout import WIDEST_STEP, Layout, Spot
from crapette.ui.widgets.pen import unit_of

_LEFT, _RIGHT = -1, 1
_SUITS = len(Suit)

_FULL_HOUSE = 1 + (KING - 1) * INDEX_STRIP
_TOP_BAR, _NAME_PLATE, _RESERVE_ROW = 36, 256, 25
_LARGEST_PORTRAIT = 76
_MARGIN, _GAP, _TRAY_RIM, _MAT_RIM, _AISLE = 6, 5, 8, 3, 11
_ROUND_A_PILE, _ROUND_THREE_PILES = 14, 48
_LONGEST_RESERVE_ROW = 640
_WORTH_A_CHANGE = 1.05
"""How much larger the cards must get for the table to leave the arrangement that players know."""


class _TextRoom(NamedTuple):
    """The lengths that grow with the size of text."""

    bottom_bar: float
    caption: float
    narrowest_panel: float
    top_panel: float
    message_row: float

    @staticmethod
    def at(scale: float, message_row: float) -> "_TextRoom":
        return _TextRoom(
            18 + 30 * scale, 6 + 15 * scale, 51 + 45 * scale, 106 + 200 * scale, message_row
        )


class _Plan(NamedTuple):
    """One arrangement of the table. Houses always fan outward, the first seat's to the left."""

    columns: int
    """How many columns the foundations lie in."""
    foundations_above: bool = False
    """Whether the foundations lie above the houses, and not between them."""
    piles_below: bool = False
    """Whether each seat's piles lie below its houses, and not at the side."""


class _Band(NamedTuple):
    """Rows of cards across the window, and the pixels needed above and below them."""

    rows: int
    above: int = 0
    below: int = 0


class _Limit(NamedTuple):
    """So many cards must fit across the window, with so many pixels beside them."""

    cards: float
    pixels: int


def lay_out(
    size: tuple[int, int],
    rules: RuleSet,
    players: int,
    strip_height: int = 0,
    left_seat: int = 0,
    text_scale: float = 1,
) -> Layout:
    seats = [(left_seat + place) % players for place in range(players)]

    def arranged(plan: _Plan | None, message_row: float) -> Layout:
        table = _Table(size, strip_height, rules, seats, _TextRoom.at(text_scale, message_row))
        return table.in_two_columns(plan) if plan else table.in_four_columns()

    one_line, two_lines = 10 + 22 * text_scale, 14 + 42 * text_scale
    # Three seats have six rows of cards, and no height to spare round the words.
    lowest = one_line if players == 2 else 3 + 21 * text_scale
    plans = [*[None] * (rules.houses > _SUITS), *_plans(rules.houses, players)]
    heights = {plan: arranged(plan, lowest).card[1] for plan in plans}
    usual, largest = plans[0], max(plans, key=heights.__getitem__)
    plan = largest if heights[largest] > _WORTH_A_CHANGE * heights[usual] else usual
    # The message row takes more height where that costs the cards nothing.
    layouts = (arranged(plan, row) for row in (two_lines, one_line, lowest))
    return next(layout for layout in layouts if layout.card[1] == heights[plan])


def _plans(houses: int, players: int) -> list[_Plan]:
    """The arrangements to try, from the widest to the tallest."""
    foundations = players * _SUITS
    middle = [players, 1] if houses > _SUITS else [players]
    above = [foundations, foundations // 2]
    return [
        *(_Plan(columns, piles_below=below) for below in (False, True) for columns in middle),
        *(_Plan(columns, foundations_above=True, piles_below=True) for columns in above),
    ]


class _Table:
    """Fills in one layout. `seats` run clockwise from the left."""

    def __init__(
        self,
        size: tuple[int, int],
        strip_height: int,
        rules: RuleSet,
        seats: Sequence[int],
        text: _TextRoom,
    ) -> None:
        unit = unit_of(size)
        top = Rect(0, 0, size[0], round(_TOP_BAR * unit))
        bottom = Rect(0, 0, size[0], round(text.bottom_bar * unit)).move_to(bottom=size[1])
        strip = bottom.move_to(h=round(strip_height * unit)).move_to(bottom=bottom.top)
        cloth = Rect(0, top.bottom, size[0], strip.top - top.bottom)
        row = round(text.message_row * unit)
        self.area = cloth.move_to(top=cloth.top + row, h=cloth.h - row)
        self.layout = Layout(unit, top, bottom, strip, cloth)
        self.px, self.rules, self.seats = self.layout.px, rules, seats
        self.text, self.under_piles = text, self.px(text.caption + 7)
        self.narrowest_top_panel = self.px(text.top_panel)
        self.kinds = [Kind.RESERVE] * bool(rules.reserve_size) + [Kind.WASTE, Kind.HAND]
        is_open = rules.open_reserve and rules.reserve_size
        self.reserve_row = self.px(_RESERVE_ROW + _GAP) if is_open else 0
        self.sides = ((seats[0], _LEFT), (seats[-1], _RIGHT))
        self.width = self.height = self.gap = 0
        self.least_gap = self.px(_GAP - 1) if len(seats) == 2 else int(2 * unit)
        self._head_of_table()

    def in_two_columns(self, plan: _Plan) -> Layout:
        """A column of houses at each side. A third player sits across the top."""
        px, above = self.px, plan.foundations_above
        foundation_rows = len(self.seats) * _SUITS // plan.columns
        bands, extra = {}, self.reserve_row
        if len(self.seats) == 3:
            if above:
                bands["top piles"] = _Band(
                    1, px(_GAP + 2) + extra, self.under_piles + px(_TOP_BAR + 4)
                )
            bands["top houses"] = _Band(
                2, px(_MAT_RIM) - self.least_gap, px(6) + extra * (not above)
            )
        if above:
            bands["foundations"] = _Band(foundation_rows, px(_TRAY_RIM), px(_TRAY_RIM + _AISLE))
        below = px(2) if len(self.seats) == 2 else px(_MAT_RIM) - self.least_gap
        house_rows = max(self.rules.houses, 0 if above else foundation_rows)
        bands["houses"] = _Band(house_rows, extra * (not bands and not plan.piles_below), below)
        if plan.piles_below:
            bands["piles"] = _Band(1, px(_TRAY_RIM + _GAP), self.under_piles + extra)
        self._size_cards(self._limits(plan), list(bands.values()))
        rows = dict(zip(bands, self._rows(list(bands.values())), strict=True))
        self._foundations(plan.columns, rows.get("foundations", rows["houses"]))
        self._side_seats(plan, rows["houses"], rows.get("piles"))
        if len(self.seats) == 3:
            self._top_seat(rows["top houses"], rows.get("top piles"))
        if extra:
            self._reserve_rows(plan, rows["houses"][0])
        return self._finished()

    def in_four_columns(self) -> Layout:
        """Piles and foundations in one row on top, which leaves the full width for many houses."""
        px, area = self.px, self.area
        bands = [_Band(1, px(_GAP) + self.reserve_row, self.under_piles), _Band(_SUITS)]
        self._size_cards([_Limit(4 * _FULL_HOUSE, px(60)), _Limit(14, px(150))], bands)
        (top,), rows = self._rows(bands)
        panel = self._panel_round(top, 0)
        self._foundations(2 * _SUITS, [panel.centery - self.height // 2], gap=3)
        tray = self.layout.tray = self.layout.tray.move_to(top=panel.top, h=panel.h)
        panel.w = min(tray.left - px(_MARGIN + _GAP), len(self.kinds) * (self.width + px(23)))
        reach = self._reach((area.w // 2 - px(26)) // 2)
        for seat, direction in self.sides:
            away = area.w // 2 - px(_MARGIN) - panel.w // 2
            self._piles_across(seat, panel.move_to(centerx=self._x(direction, away)), direction)
            for number in range(self.rules.houses):
                column, row = divmod(number, _SUITS)
                start = self._x(direction, px(_AISLE) + column * (reach + px(8)))
                self._house(seat, number, (start, rows[row]), direction, reach)
            if self.reserve_row:
                self._reserve_row(seat, direction, area.w // 2, panel.top - self.reserve_row)
        self._part_sides(rows)
        return self._finished()

    def _head_of_table(self) -> None:
        """A portrait in each corner, with its name in the bar and the message row below that."""
        px, layout = self.px, self.layout
        side = min(self.area.top - px(4), px(_LARGEST_PORTRAIT))
        edge = self.area.w // 2 - px(_MARGIN)
        for seat, direction in self.sides:
            middle = self._x(direction, edge - side // 2), px(2) + side // 2
            layout.portraits[seat] = Rect(0, 0, side, side).move_to(center=middle)
            plate = layout.top_bar.move_to(w=px(_NAME_PLATE))
            plate.centerx = self._x(direction, edge - side - px(3) - plate.w // 2)
            layout.name_plates[seat] = plate
        row = layout.area.move_to(h=self.area.top - layout.area.top)
        spare = px(2) if row.h > px(self.text.caption + 10) else 1
        layout.message_row = row.inflate(-2 * (px(_MARGIN + 8) + side), -2 * spare)

    def _limits(self, plan: _Plan) -> list[_Limit]:
        px = self.px
        tray = _Limit(plan.columns, (plan.columns - 1) * px(_GAP) + 2 * px(_TRAY_RIM))
        cards, pixels = 2 * _FULL_HOUSE, 2 * (px(_AISLE) + px(2 * _MARGIN) + 1)
        if plan.foundations_above:
            return [_Limit(cards, pixels), _Limit(tray.cards, tray.pixels + 2 * px(_MARGIN))]
        # What lies in one row with two full houses.
        besides = [tray]
        if not plan.piles_below:
            besides.append(_Limit(tray.cards + 2, tray.pixels + 2 * px(_ROUND_A_PILE)))
            besides.append(_Limit(tray.cards, tray.pixels + 2 * px(self.text.narrowest_panel)))
        if len(self.seats) == 3:
            besides += [_Limit(3, px(_ROUND_THREE_PILES)), _Limit(0, self.narrowest_top_panel)]
        return [_Limit(cards + beside.cards, pixels + beside.pixels) for beside in besides]

    def _size_cards(self, limits: Sequence[_Limit], bands: Sequence[_Band]) -> None:
        rows = sum(band.rows for band in bands)
        room = self.area.h - sum(band.above + band.below for band in bands)
        tallest = (room - (rows + 1) * self.least_gap) / rows
        widest = min((self.area.w - limit.pixels) / limit.cards for limit in limits)
        self.height = max(12, int(min(tallest, widest / ASPECT)))
        self.width = int(self.height * ASPECT)
        self.layout.card = self.width, self.height
        spread = (room - rows * self.height) // (rows + 1)
        self.gap = min(spread, max(self.px(16), self.height // 8))

    def _rows(self, bands: Sequence[_Band]) -> list[list[int]]:
        """For each band, the top of each of its rows."""
        step = self.height + self.gap
        heights = [band.above + band.rows * step + band.below for band in bands]
        top = self.area.centery - (sum(heights) - self.gap) // 2
        return [
            [top + sum(heights[:index]) + band.above + row * step for row in range(band.rows)]
            for index, band in enumerate(bands)
        ]

    def _centred(self, count: int, rows: Sequence[int]) -> list[int]:
        """The tops of `count` rows that lie in the middle of these rows."""
        lower = (rows[-1] - rows[count - 1]) // 2
        return [y + lower for y in rows[:count]]

    def _foundations(self, columns: int, rows: Sequence[int], gap: int = _GAP) -> None:
        """Place the foundations in reading order, with those of each suit together."""
        packs, step = len(self.seats), self.width + self.px(gap)
        rows = self._centred(packs * _SUITS // columns, rows)
        block = Rect(0, rows[0], columns * step - self.px(gap), rows[-1] + self.height - rows[0])
        block.centerx = self.area.centerx
        for place in range(packs * _SUITS):
            pack, suit = divmod(place, _SUITS)
            row, column = divmod(suit * packs + pack, columns)
            self._squared(Pile(Kind.FOUNDATION, place), block.left + column * step, rows[row])
        rim = self.px(_TRAY_RIM)
        self.layout.tray = block.inflate(2 * rim, 2 * min(rim, max(self.gap, self.px(_MAT_RIM))))

    def _side_seats(self, plan: _Plan, rows: list[int], pile_row: list[int] | None) -> None:
        px, half = self.px, self.area.w // 2
        inner = px(_AISLE) + (0 if plan.foundations_above else self.layout.tray.w // 2)
        beside = (
            0 if pile_row else max(self.width + px(_ROUND_A_PILE), px(self.text.narrowest_panel))
        )
        reach = self._reach(half - inner - beside - px(2 * _MARGIN))
        for seat, direction in self.sides:
            for number, y in enumerate(self._centred(self.rules.houses, rows)):
                self._house(seat, number, (self._x(direction, inner), y), direction, reach)
            if pile_row:
                panel = self._panel_round(pile_row[0], reach * len(self.kinds) // 3)
                panel.centerx = self._lanes(seat).centerx
                self._piles_across(seat, panel, direction)
            else:
                # On a very wide screen the piles stay within reach instead of at the far edge.
                away = min(half - px(_MARGIN), inner + reach + px(40) + beside) - beside // 2
                top, *_, last = self._centred(_SUITS, rows)
                panel = Rect(0, top, beside, last + self.height - top)
                panel.inflate_ip(0, -panel.h * (3 - len(self.kinds)) // 3)
                self._piles_down(seat, panel.move_to(centerx=self._x(direction, away)))
        if plan.foundations_above:
            self._part_sides(rows)

    def _top_seat(self, rows: list[int], pile_row: list[int] | None) -> None:
        """Place the third player, with two rows of houses beside or under their piles."""
        px, area, seat = self.px, self.area, self.seats[1]
        bottom = rows[-1] + self.height
        width = max(self.narrowest_top_panel, 3 * self.width + px(_ROUND_THREE_PILES))
        if pile_row:
            panel = self._panel_round(pile_row[0], width)
            panel.h += px(_TOP_BAR + 4)
        else:
            panel = Rect(0, rows[0], width, bottom - rows[0])
        panel.centerx = area.centerx
        self._piles_across(seat, panel, _RIGHT)
        below = self.layout.captions[Pile(Kind.HAND, seat)].bottom
        side = min(panel.bottom - below - px(4), px(_LARGEST_PORTRAIT))
        both = Rect(0, 0, self.narrowest_top_panel - px(12), side)
        both.center = panel.centerx, (below + panel.bottom) // 2
        self.layout.portraits[seat] = both.move_to(w=side)
        plate = Rect(0, 0, both.w - side - px(6), px(_TOP_BAR))
        self.layout.name_plates[seat] = plate.move_to(midright=both.midright)
        inner = px(_AISLE) if pile_row else panel.w // 2 + px(8)
        reach = self._reach(area.w // 2 - inner - px(2 * _MARGIN))
        left = ceil(self.rules.houses / 2)
        places = [(_LEFT, y) for y in self._centred(left, rows)]
        places += [(_RIGHT, y) for y in self._centred(self.rules.houses - left, rows)]
        for number, (direction, y) in enumerate(places):
            self._house(seat, number, (self._x(direction, inner), y), direction, reach)
        if not pile_row:
            border = Rect(0, 0, area.w - px(2 * _MARGIN), px(1.5))
            middle = (area.centerx, (bottom + self.layout.tray.top - self.reserve_row) // 2)
            self.layout.borders.append(border.move_to(center=middle))

    def _reserve_rows(self, plan: _Plan, houses_top: int) -> None:
        """Place each open reserve along the edge of its seat's piles."""
        px, panels, extra = self.px, self.layout.panels, self.reserve_row
        between = houses_top - extra - px(3)
        share = self.area.w // (2 if plan.piles_below else len(self.seats))
        for seat, direction in self.sides:
            top = panels[seat].bottom + px(_GAP) if plan.piles_below else between
            self._reserve_row(seat, direction, share, top)
        for seat in self.seats[1:-1]:
            top = panels[seat].top - extra if plan.foundations_above else between
            self._reserve_row(seat, 0, share, top)

    def _reserve_row(self, seat: int, side: int, share: int, top: int) -> None:
        """Place one open reserve within a share of the window's width, near its pile."""
        room = Rect(0, top, share - 2 * self.px(_MARGIN), self.px(_RESERVE_ROW))
        room.centerx = self._x(side, (self.area.w - share) // 2)
        row = room.move_to(w=min(room.w, self.px(_LONGEST_RESERVE_ROW)))
        reserve = self.layout.spots[Pile(Kind.RESERVE, seat)].first
        if reserve.centerx > room.centerx:
            row.right = reserve.right
        else:
            row.left = reserve.left
        self.layout.reserve_rows[seat] = row.clamp(room)

    def _part_sides(self, rows: Sequence[int]) -> None:
        border = Rect(0, rows[0], self.px(1.5), rows[-1] + self.height - rows[0])
        self.layout.borders.append(border.move_to(centerx=self.area.centerx))

    def _finished(self) -> Layout:
        layout, rim = self.layout, 2 * self.px(_MAT_RIM)
        if not self.rules.take_from_every_house:
            layout.borders.clear()
            for seat in self.seats:
                houses = self._lanes(seat).inflate(rim, rim)
                with_piles = houses.union(layout.panels[seat].inflate(rim, rim))
                layout.mats[seat] = houses if with_piles.colliderect(layout.tray) else with_piles
        return layout

    def _panel_round(self, row: int, width: int) -> Rect:
        """The panel that holds piles side by side in this row."""
        rim = self.px(_GAP)
        return Rect(0, row - rim, width, rim + self.height + self.px(self.text.caption + 3))

    def _piles_down(self, seat: int, panel: Rect) -> None:
        px, height = self.px, self.height
        cell = (panel.h - px(8)) // len(self.kinds)
        caption = min(px(self.text.caption + 8), cell - height)
        for number, kind in enumerate(self.kinds):
            y = panel.top + px(7) + number * cell + (cell - height - caption) // 2
            self._squared(Pile(kind, seat), panel.centerx - self.width // 2, y)
            under = Rect(panel.left, y + height + px(2), panel.w, caption - px(2))
            self.layout.captions[Pile(kind, seat)] = under.inflate(-px(6), 0)
        self.layout.panels[seat] = panel

    def _piles_across(self, seat: int, panel: Rect, direction: int) -> None:
        px, y = self.px, panel.top + self.px(_GAP)
        cell = (panel.w - px(6)) // len(self.kinds)
        for number, kind in enumerate(self.kinds):
            centre = panel.centerx + direction * (2 * number + 1 - len(self.kinds)) * cell // 2
            self._squared(Pile(kind, seat), centre - self.width // 2, y)
            under = Rect(0, y + self.height + px(2), cell - px(2), px(self.text.caption - 2))
            self.layout.captions[Pile(kind, seat)] = under.move_to(centerx=centre)
        self.layout.panels[seat] = panel

    def _squared(self, pile: Pile, x: int, y: int) -> None:
        first = Rect((x, y), self.layout.card)
        self.layout.spots[pile] = Spot(first, first)

    def _house(
        self, seat: int, number: int, start: tuple[int, int], direction: int, reach: int
    ) -> None:
        first, lane = Rect(start, self.layout.card), Rect(start, (reach, self.height))
        if direction == _LEFT:
            first.right = lane.right = start[0]
        pile = Pile(Kind.HOUSE, seat * self.rules.houses + number)
        self.layout.spots[pile] = Spot(first, lane, direction)

    def _lanes(self, seat: int) -> Rect:
        places = range(seat * self.rules.houses, (seat + 1) * self.rules.houses)
        first, *others = (self.layout.spots[Pile(Kind.HOUSE, place)].lane for place in places)
        return first.unionall(others)

    def _reach(self, room: int) -> int:
        return min(room, round(self.width * (1 + (KING - 1) * WIDEST_STEP)))

    def _x(self, direction: int, away: int) -> int:
        return self.area.centerx + direction * away
