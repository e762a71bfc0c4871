"""Lays out a page's illustrations on the cloth, with cards as large as they will go."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from pygame import Rect

from crapette.engine import RuleSet
from crapette.ui import art
from crapette.ui.art import theme
from crapette.ui.art.deck import Size
from crapette.ui.art.theme import Type
from crapette.ui.rulebook.page import Heap, Illustration, Lay, Mark
from crapette.ui.rulebook.pictures import MARK_BOX, Pictures
from crapette.ui.widgets.pen import Pen

_WIDEST_CARD = 140

# Lengths are in card widths.
_AIR = 0.8
_MARK = 0.56
_ROW_STEP = 0.42
_THICKNESS = 0.018
_FAN_RADIUS = 3.2
_FAN_DEGREES = 7.5
_LAYERS = 5


class _Spot(NamedTuple):
    """Where a card's middle lies, from the middle of its heap."""

    x: float
    y: float
    angle: float = 0


def draw_figure(
    pen: Pen, pictures: Pictures, rules: RuleSet, panels: Sequence[Illustration], area: Rect
) -> None:
    moves = any(isinstance(item, Mark) for panel in panels for item in panel.items)
    wells = _columns(pen, panels, pen.inset(area, 8, 8), equal=moves)
    rooms = [pen.inset(well, 10, 8) for well in wells]
    captions = [
        pen.measure(panel.caption, Type.LABEL, room.w)[1] if panel.caption else 0
        for panel, room in zip(panels, rooms, strict=True)
    ]
    below = max(captions) + pen.px(10) if any(captions) else 0
    tallest = max(_height(item) for panel in panels for item in panel.items)
    across = min(room.w / _span(panel) for panel, room in zip(panels, rooms, strict=True))
    width = int(min(across, (rooms[0].h - below) / tallest, pen.px(_WIDEST_CARD)))
    stage = Rect(0, 0, 0, round(tallest * width)).move_to(centery=area.centery - below // 2)
    for panel, well, room, caption in zip(panels, wells, rooms, captions, strict=True):
        if moves and len(panels) > 1:
            pen.plate(well, theme.DEEP_WELL)
        _draw_items(pen, pictures, rules, panel, (room.centerx, stage.centery), width)
        if caption:
            line = room.move_to(top=stage.bottom + pen.px(10), h=caption)
            pen.write(panel.caption, line, Type.LABEL)


def _columns(pen: Pen, panels: Sequence[Illustration], area: Rect, *, equal: bool) -> list[Rect]:
    shares = [1 if equal else _span(panel) + _AIR for panel in panels]
    gap = pen.px(8)
    step = (area.w + gap) / sum(shares)
    edges = [round(area.x + step * share) for share in accumulate(shares, initial=0.0)]
    return [area.move_to(x=left, w=right - left - gap) for left, right in pairwise(edges)]


def _draw_items(
    pen: Pen,
    pictures: Pictures,
    rules: RuleSet,
    panel: Illustration,
    at: tuple[int, int],
    width: int,
) -> None:
    x = at[0] - width * _span(panel) / 2
    for item in panel.items:
        middle = (x + width * _width(item) / 2, at[1])
        if isinstance(item, Mark):
            across = round(width * _MARK)
            pen.centred(pictures.mark(item, (across, across * MARK_BOX[1] // MARK_BOX[0])), middle)
        else:
            _draw_heap(pen, pictures, rules, item, middle, (width, round(width / art.ASPECT)))
        x += width * _width(item)


def _draw_heap(
    pen: Pen, pictures: Pictures, rules: RuleSet, heap: Heap, at: tuple[float, float], size: Size
) -> None:
    place = Rect((0, 0), size).move_to(center=at)
    if not heap.cards:
        radius = art.CORNER * size[0] / pen.unit
        pen.plate(place, theme.DEEP_WELL, (*theme.IVORY, 170), radius=radius, line=2)
    spots = _spots(heap)
    for number, spot in enumerate(spots, len(heap.cards) - len(spots)):
        picture = pictures.card(heap.cards[number], rules, size, number < heap.hidden, spot.angle)
        pen.centred(picture, (at[0] + spot.x * size[0], at[1] + spot.y * size[0]))
    if heap.tag:
        across, down = pen.measure(heap.tag, Type.HEADING)
        tag = Rect(0, 0, max(across + pen.px(20), down + pen.px(6)), down + pen.px(6))
        tag.midbottom = place.centerx, place.bottom + pen.px(4)
        pen.plate(tag, theme.NIGHT, theme.GOLD, radius=tag.h / 2 / pen.unit, line=1.5)
        pen.write(heap.tag, tag, Type.HEADING, theme.GOLD)


def _spots(heap: Heap) -> list[_Spot]:
    shown = min(len(heap.cards), _LAYERS) if heap.lay is Lay.PILE else len(heap.cards)
    steps = [number - (shown - 1) / 2 for number in range(shown)]
    if heap.lay is Lay.PILE:
        return [_Spot(-step * _THICKNESS, -step * _THICKNESS) for step in steps]
    if heap.lay is Lay.ROW:
        return [_Spot(step * _ROW_STEP, 0) for step in steps]
    turns = [math.radians(step * _FAN_DEGREES) for step in steps]
    sag = _FAN_RADIUS * (1 - math.cos(turns[0])) + math.sin(turns[-1]) / 2
    return [
        _Spot(
            _FAN_RADIUS * math.sin(turn),
            _FAN_RADIUS * (1 - math.cos(turn)) - sag / 2,
            -math.degrees(turn),
        )
        for turn in turns
    ]


def _span(panel: Illustration) -> float:
    return sum(map(_width, panel.items))


def _width(item: Heap | Mark) -> float:
    if isinstance(item, Mark):
        return _MARK
    reaches = (2 * abs(s.x) + 1 + abs(_sine(s)) / art.ASPECT for s in _spots(item))
    return max(reaches, default=1)


def _height(item: Heap | Mark) -> float:
    spots = [] if isinstance(item, Mark) else _spots(item)
    reaches = (2 * s.y + abs(_sine(s)) for s in spots)
    return 1 / art.ASPECT + max((*reaches, _LAYERS * _THICKNESS))


def _sine(spot: _Spot) -> float:
    return math.sin(math.radians(spot.angle))
