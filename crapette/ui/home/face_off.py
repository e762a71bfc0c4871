"""Who plays whom, with their faces and the score."""

from collections.abc import Sequence

from pygame import Rect

from crapette.play.setup import Setup
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.table.faces import face_of
from crapette.ui.table.seating import place_on_screen
from crapette.ui.text import naming
from crapette.ui.text.i18n import pgettext
from crapette.ui.widgets.pen import Pen, split, trimmed


def draw_face_off(pen: Pen, app: App, area: Rect, setup: Setup, totals: Sequence[int] = ()) -> None:
    """Two players face each other, and three stand in a list. Only a match has `totals`."""
    seats = sorted(range(len(setup.players)), key=lambda seat: place_on_screen(setup, seat))
    if len(seats) > 2:
        for seat, row in zip(seats, split(area, len(seats), pen.px(3), down=True), strict=True):
            pen.canvas.add(face_of(app, setup, seat, row.h), row.topleft)
            line = trimmed(row, left=row.h + pen.px(12))
            room = line.move_to(w=line.w - pen.px(80))
            pen.write(naming.player_title(setup, seat), room, Type.LABEL, align="left")
            if totals:
                pen.write(str(totals[seat]), line, Type.HEADING, theme.GOLD_LIT, "right")
        return
    halves = split(area, 2, pen.px(8))
    names = [naming.player_title(setup, seat) for seat in seats]
    named = max(pen.measure(name, Type.LABEL, halves[0].w)[1] for name in names)
    score = " – ".join(str(totals[seat]) for seat in seats) if totals else ""
    between = score or pgettext("between two players", "against")
    style, ink = (Type.TITLE, theme.GOLD_LIT) if score else (Type.BODY, theme.MUTED)
    wide = pen.measure(between, style)[0] + pen.px(24)
    side = min(area.h - named - pen.px(2), (area.w - wide) // 2, pen.px(104))
    top = area.centery - (side + named) // 2
    pen.write(between, Rect(area.centerx - wide // 2, top, wide, side), style, ink)
    away = max(area.w // 4, (wide + side) // 2)
    for seat, name, half, way in zip(seats, names, halves, (-1, 1), strict=True):
        pen.centred(face_of(app, setup, seat, side), (area.centerx + way * away, top + side // 2))
        pen.write(name, half.move_to(top=top + side + pen.px(2), h=named), Type.LABEL)
