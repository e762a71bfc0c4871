"""The club's own screen: the evening that comes next, and the way to everything else."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Event, Rect, Surface

from crapette.ai import Level
from crapette.coach.trophies.names import Trophy
from crapette.play.club.evening import DEALS, SEASON
from crapette.storage.evenings import entrant_of
from crapette.ui.app import routes
from crapette.ui.art import portraits, theme
from crapette.ui.art.cup import cup
from crapette.ui.art.theme import Type
from crapette.ui.art.trophies import trophy
from crapette.ui.club import entrants, season
from crapette.ui.club.all_evenings import AllEveningsScreen
from crapette.ui.club.evening import EveningScreen, play_button
from crapette.ui.club.paragraphs import write_spaced
from crapette.ui.club.receiving import receive
from crapette.ui.forms.dialog import draw_panel
from crapette.ui.forms.page import Page
from crapette.ui.text import characters, naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets import clipboard, emblems
from crapette.ui.widgets.copying import asks_paste
from crapette.ui.widgets.pen import Paragraph, Pen, split, trimmed
from crapette.ui.widgets.tile import Tile
from crapette.ui.widgets.widgets import Button, Widget

_TILES, _GAP = 372, 12
_HOST, _FACE = 168, 56


class ClubScreen(Page):
    def title(self) -> str:
        return _("The club")

    def spoken(self) -> str:
        said = (self.title(), self._heading, *(words for words, _style, _ink in self._welcome()))
        return "\n".join(said)

    def arrange(self, pen: Pen) -> None:
        app, evenings = self.app, self.app.store.evenings
        self.evening = evening = evenings.upcoming()
        self._scores, self._me = evenings.scores(evening), entrant_of(app.profile)
        self._seasons = seasons = evenings.seasons(app.profile)
        heading = _("Season {season}, evening {number} of {evenings}")
        number = len(seasons[-1].evenings) + 1
        self._heading = heading.format(season=seasons[-1].number, number=number, evenings=SEASON)
        footer, tiles = self._footer_buttons(), self._tiles()
        slots = self._deal_slots(footer)
        self.widgets = [*tiles, *footer, self.back, *slots]
        label = self.focus.label if self.focus else None
        self.focus = next((one for one in self.widgets if one.label == label), footer[-1])
        body, gap = self.frame(pen, footer), pen.px(_GAP)
        body = body.move_to(h=min(body.h, pen.px(520))).move_to(centery=body.centery)
        side = body.move_to(w=pen.px(_TILES)).move_to(right=body.right)
        self._panel = body.move_to(w=side.left - gap - body.left)
        inside = pen.inset(self._panel, 20, 18)
        tall = pen.line_height(Type.CAPTION) + pen.line_height(Type.TITLE) + pen.px(12)
        self._deals = inside.move_to(h=tall).move_to(bottom=inside.bottom)
        for slot, cell in zip(slots, split(self._deals, len(slots), gap), strict=True):
            slot.area = cell
        cells = [cell for row in split(side, 2, gap, down=True) for cell in split(row, 2, gap)]
        for tile, cell in zip(tiles, cells, strict=False):
            tile.place(pen, cell)
        for tile in tiles:
            tile.words_height = max(sum(one.text_heights(pen, tile.area.w)) for one in tiles)

    def handle(self, event: Event) -> None:
        if asks_paste(event):
            self._paste()
        else:
            super().handle(event)

    def draw_body(self, pen: Pen) -> None:
        draw_panel(pen, self._panel)
        inside, gap = pen.inset(self._panel, 20, 14), pen.px(_GAP)
        heading = inside.move_to(h=pen.line_height(Type.LABEL))
        pen.write(self._heading, heading, Type.LABEL, theme.MUTED)
        faces = inside.move_to(h=pen.px(_FACE)).move_to(bottom=self._deals.top - gap - pen.px(4))
        middle = inside.move_to(top=heading.bottom, h=faces.top - heading.bottom)
        side = pen.px(_HOST / pen.text_scale)
        pen.centred(portraits.character(self.evening.host, side), middle.move_to(w=side).center)
        write_spaced(pen, self._welcome(), trimmed(middle, left=side + gap + pen.px(8)), "left")
        self._draw_entrants(pen, faces)

    def _welcome(self) -> list[Paragraph]:
        host = characters.name(self.evening.host)
        how = _(
            "The other regulars play the same cards from your seat. Who makes the most of them?"
        )
        return [
            (_("Three deals against {name}").format(name=host), Type.TITLE, theme.GOLD_LIT),
            (how, Type.BODY, theme.IVORY),
            (naming.rules_name(self.evening.setup.rules), Type.CAPTION, theme.MUTED),
        ]

    def _draw_entrants(self, pen: Pen, row: Rect) -> None:
        entered = [*dict.fromkeys([self._me, *self._scores.scores])]
        entered.sort(key=lambda one: one.level is not None)
        step = min(row.h + pen.px(10), (row.w - row.h) // (len(entered) - 1))
        left = row.centerx - step * (len(entered) - 1) // 2
        for number, entrant in enumerate(entered):
            pen.centred(entrants.face(entrant, row.h), (left + number * step, row.centery))

    def _deal_slots(self, footer: Sequence[Button]) -> list[Widget]:
        """A click on the next deal plays it, and one on a finished deal shows the table."""
        played = self._scores.played_by(self._me.key)
        mine = (one.points for one in self._scores.table(played) if one.entrant == self._me)
        presses = [footer[-2].press] * played + [footer[-1].press] + [None] * len(DEALS)
        return [*map(_DealSlot, DEALS, next(mine, (None,) * len(DEALS)), presses)]

    def _footer_buttons(self) -> list[Button]:
        app, evening = self.app, self.evening
        played = self._scores.played_by(self._me.key)
        hint = _("Play the deals that a friend has sent, or add their score.")
        buttons = [Button(_("Paste an evening"), self._paste, hint=hint)]
        if played:
            so_far = Button(_("The evening so far"), lambda: app.open(EveningScreen(app, evening)))
            buttons.append(so_far)
        return [*buttons, play_button(app, evening, played)]

    def _tiles(self) -> list[Tile]:
        app, shown = self.app, season.latest(self._seasons)
        held = len(app.store.evenings.all())
        evenings = Tile(
            _("All evenings"),
            lambda: app.open(AllEveningsScreen(app)),
            partial(emblems.fan, look=app.deck.look),
            "" if held else _("None yet"),
        )
        evenings.enabled = bool(held)
        rating = app.store.ratings.of(app.profile.id)
        earned = app.store.trophies.of(app.profile.id)
        place = entrants.place_of(self._me, shown.table())
        return [
            Tile(_("The season"), lambda: app.open(season.SeasonScreen(app)), cup, place),
            evenings,
            Tile(
                _("The regulars"),
                partial(app.go, routes.Place.REGULARS),
                _regulars,
                _("Rating {rating}").format(rating=rating.points) if rating.is_known else "",
            ),
            Tile(
                _("Trophies"),
                partial(app.go, routes.Place.SHELF),
                partial(trophy, next(reversed(earned), Trophy.FIRST_WIN)),
                _("{number} of {total}").format(number=len(earned), total=len(Trophy)),
            ),
        ]

    def _paste(self) -> None:
        receive(self.app, clipboard.read())


def _regulars(height: int) -> Surface:
    side = height * 3 // 4
    faces = tuple(portraits.character(level, side) for level in list(Level)[1::3])
    return emblems.group(faces, side * 3 // 5)


class _DealSlot(Widget):
    """One of the three deals, with its score once it has one. Keys use the buttons below."""

    def __init__(self, deal: int, points: int | None, press: Callable[[], object] | None) -> None:
        super().__init__(_("Deal {number}").format(number=deal))
        self._points, self._press = points, press
        self.enabled, self.focusable = bool(press), False

    def click(self, at: tuple[int, int]) -> None:
        if self._press:
            self._press()

    def draw(self, pen: Pen, lit: bool) -> None:
        comes_next = self.enabled and self._points is None
        fill = theme.CONTROL if lit else theme.NIGHT
        pen.plate(self.area, fill, theme.GOLD if comes_next else None, radius=10)
        inside = pen.inset(self.area, 6, 6)
        if self._points is None:
            ink = theme.GOLD_LIT if comes_next else theme.FADED
            pen.write(self.label, inside, Type.HEADING, ink)
        else:
            line = inside.move_to(h=pen.line_height(Type.CAPTION))
            pen.write(self.label, line, Type.CAPTION, theme.MUTED)
            pen.write(entrants.signed(self._points), trimmed(inside, top=line.h), Type.TITLE)
