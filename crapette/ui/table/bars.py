"""The bars above and below the cards: names, scores, the prompt and the buttons."""

import math
from collections.abc import Callable
from functools import partial

from pygame import Rect

from crapette.engine import END, TIMEOUT, UNDO, Touch
from crapette.play.setup import Setup
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.table import keys
from crapette.ui.table.layout import Layout
from crapette.ui.table.name_plates import draw_name, name_pill, name_width
from crapette.ui.table.source import Command, Offer, Request, TableView, Urgency
from crapette.ui.table.speed_control import SpeedControl
from crapette.ui.text import naming, prompts
from crapette.ui.text.i18n import _, pgettext
from crapette.ui.widgets import timing
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button, IconButton, Widget

_AT_THE_TOP: tuple[Request, ...] = (
    Command.STYLE,
    Command.SPEED,
    Command.MOVES,
    TIMEOUT,
    Command.COUNT,
    Command.RUN_ON,
)
_FOR_END_TURN = (Command.START, Command.GO_ON)
"""While the computer waits, one of these stands in the place of End turn."""
_DISPENSABLE = _AT_THE_TOP[:3]
_SIGNS: dict[Request, str] = {UNDO: "undo", Command.REDO: "redo"}
"""These buttons show a sign in place of their label where the prompt needs the room."""
_GAP, _SHORTEST_COUNTDOWN = 6, 220
_NARROW_NAME = 190
"""Rather than squeeze a name into less, the style's button goes."""
_ROUND_AN_ALARM = 30


class Bars:
    def __init__(
        self, app: App, setup: Setup, press: Callable[[Request], None], tell: Callable[[str], None]
    ) -> None:
        self.app, self.setup = app, setup
        self._calls = [Touch(seat) for seat in setup.callers]
        company = Command.CHAT if setup.online else Command.HINT
        self._at_the_right: list[Request] = [UNDO, Command.REDO, company, Command.MENU]
        requests: list[Request] = [
            END,
            *_FOR_END_TURN,
            *self._calls,
            *self._at_the_right,
            *_AT_THE_TOP,
        ]
        small = [*_AT_THE_TOP, *(self._calls if len(self._calls) > 1 else ())]
        self._buttons: dict[Request, Button] = {
            request: IconButton(
                "", partial(press, request), style=Type.CAPTION if request in small else Type.LABEL
            )
            for request in requests
        }
        self._buttons[Command.SPEED] = SpeedControl(app, tell)
        self._whole_plates: dict[int, Rect] = {}
        self._plates: dict[int, Rect] = {}
        """The room for each name, less the Touch button where people share the screen."""
        self._pills: dict[int, Rect] = {}
        self._prompt = self._bar = self._room = self.between_names = Rect()
        self._placed_for: object = None
        self._has_style = True

    def area_of(self, request: Request) -> Rect:
        return self._buttons.get(request, self._buttons[END]).area

    def arrange(self, pen: Pen, layout: Layout) -> None:
        self._bar, self._placed_for = layout.top_bar, None
        for request, button in self._buttons.items():
            button.label, button.sign = self._label(request), ""
        self._line_up(pen, layout.bottom_bar)
        advice, room = prompts.opening_advice(self.setup.rules), self._prompt
        usual = (prompts.addressed(self.setup, seat, advice) for seat in self.setup.here)
        if any(pen.measure(prompt, Type.LABEL, room.w)[1] > room.h for prompt in usual):
            for request, sign in _SIGNS.items():
                self._buttons[request].sign = sign
            self._line_up(pen, layout.bottom_bar)
        self._whole_plates, self._plates = layout.name_plates, dict(layout.name_plates)
        for call in self._calls if len(self._calls) > 1 else ():
            # At the outer end, where it stays put whatever becomes of the name.
            button, plate = self._buttons[call], self._plates[call.seat]
            button.area = _sized(pen, button, pen.inset(plate, 0, 4), 84)
            taken = button.area.w + pen.px(_GAP)
            self._plates[call.seat] = plate.move_to(w=plate.w - taken)
            if plate.right < layout.area.centerx:
                self._plates[call.seat].right = plate.right
            else:
                button.area.right = plate.right
        # Far from End turn: one player's late click must not become the other's Give up.
        for button in map(self._buttons.__getitem__, _AT_THE_TOP):
            button.area = _sized(pen, button, pen.inset(self._bar, 0, 4), 60)
        speed = self._buttons[Command.SPEED]
        speed.area.w = speed.width(pen)

    def buttons(self, view: TableView) -> list[Widget]:
        """The buttons on offer now. Those at the top close up to the right."""
        shown = {request: b for request, b in self._buttons.items() if request in view.offers}
        if view.urgency is not Urgency.NONE or Command.COUNT in shown:
            # The warning needs the room.
            shown = {request: b for request, b in shown.items() if request not in _DISPENSABLE}
        if view.proof_left is not None and len(self._calls) > 1:
            # Nobody can call during a proof, and its timer needs the room.
            shown = {request: b for request, b in shown.items() if request not in self._calls}
        if any(request in shown for request in _FOR_END_TURN):
            del shown[END]
        for request, button in shown.items():
            offer = view.offers[request]
            button.enabled = offer is not Offer.DISABLED
            button.tone = "primary" if offer is Offer.LIT else "plain"
            if isinstance(request, Touch) and offer is Offer.LIT:
                button.tone = "alarm"
        self._buttons[Command.STYLE].label = view.style
        self._buttons[Command.RUN_ON].label = (
            pgettext("Run on", "Stop") if view.running_on else _("Run on")
        )
        top = [shown[request] for request in reversed(_AT_THE_TOP) if request in shown]
        timer = _SHORTEST_COUNTDOWN * (view.proof_left is not None)
        if self._plates and (now := (view.names, view.totals, top, timer)) != self._placed_for:
            self._placed_for = now
            self._has_style = self._share_top(self.app.pen, view, top, timer)
            if not self._has_style:
                others = [button for button in top if button is not self._buttons[Command.STYLE]]
                self._share_top(self.app.pen, view, others, timer)
        if not self._has_style:
            shown.pop(Command.STYLE, None)
        return list(shown.values())

    def warning_without_room(self, pen: Pen, view: TableView) -> str:
        """An urgent heading that the top bar could show only in small type."""
        if view.urgency is Urgency.NONE or view.proof_left is not None:
            return ""
        needed = pen.measure(view.heading, Type.CAPTION)[0]
        if view.urgency is Urgency.ALARM:
            needed = pen.measure(view.heading, Type.LABEL)[0] + 2 * pen.px(_ROUND_AN_ALARM)
        return view.heading if needed > self._room.w else ""

    def draw(self, pen: Pen, view: TableView, prompt: str) -> None:
        room = self._prompt if view.clock is None else self._draw_clock(pen, view.clock)
        if prompt:
            pen.write(prompt, room, Type.LABEL)
        for seat, name in enumerate(view.names):
            active = seat == view.actor
            draw_name(pen, self._pills[seat], name, _total(view, seat), active=active)
        if view.proof_left is not None:
            self._draw_countdown(pen, view.proof_left)
        elif view.heading and not self.warning_without_room(pen, view):
            self._draw_heading(pen, view)
        if view.pointed in self._buttons:
            pen.ring(self._buttons[view.pointed].area, theme.GOLD_LIT)

    def draw_end_label(self, pen: Pen, hand: Rect) -> None:
        """Label the hand pile, since a click on it now ends the turn."""
        plate = pen.inset(hand, 3).move_to(h=min(hand.h, pen.px(46))).move_to(center=hand.center)
        pen.plate(plate, theme.GOLD, theme.NIGHT)
        pen.write(_("End turn"), pen.inset(plate, 2, 1), Type.CAPTION, theme.NIGHT)

    def _line_up(self, pen: Pen, bar: Rect) -> None:
        row, gap = pen.inset(bar, 8, 6), pen.px(_GAP)
        left, right = row.left, row.right
        for button in map(self._buttons.__getitem__, reversed(self._at_the_right)):
            button.area = _sized(pen, button, row, 56).move_to(right=right)
            right = button.area.left - gap
        for request in (END, *(self._calls if len(self._calls) == 1 else ())):
            button = self._buttons[request]
            button.area = _sized(pen, button, row, 100).move_to(left=left)
            left = button.area.right + gap
        for request in _FOR_END_TURN:
            self._buttons[request].area = self._buttons[END].area
        self._prompt = bar.move_to(left=left + gap, w=right - left - 2 * gap)

    def _share_top(self, pen: Pen, view: TableView, buttons: list[Button], timer: int) -> bool:
        """The buttons and the timer take what they need, then the names, then the heading.

        Returns whether that leaves the names enough.
        """
        gap, plates = pen.px(_GAP), self._whole_plates if timer else self._plates
        wanted = [name_width(pen, name, _total(view, seat)) for seat, name in enumerate(view.names)]
        self._pills = {seat: name_pill(pen, plates[seat], w) for seat, w in enumerate(wanted)}
        self._room = self._bar.copy()
        if wanted:
            on_bar = (seat for seat in plates if plates[seat].colliderect(self._bar))
            left, right = sorted(on_bar, key=lambda seat: plates[seat].x)
            needed = sum(button.area.w + gap for button in buttons) + pen.px(timer) + 3 * gap
            room = plates[right].right - plates[left].left - needed
            for seat, other in ((left, right), (right, left)):
                most = max(room // 2, room - wanted[other])
                self._pills[seat].w = min(wanted[seat], most)
            self._pills[left].left = plates[left].left
            self._pills[right].right = plates[right].right
            self._room.left = self._pills[left].right + gap
            self._room.w = self._pills[right].left - 2 * gap - self._room.left
        self.between_names = self._room.copy()
        for button in buttons:
            button.area.right = self._room.right
            self._room.w -= button.area.w + gap
        narrow = pen.px(_NARROW_NAME)
        on_top = (seat for seat, pill in self._pills.items() if pill.colliderect(self._bar))
        return all(self._pills[seat].w >= min(wanted[seat], narrow) for seat in on_top)

    def _label(self, request: Request) -> str:
        if isinstance(request, Touch):
            key = keys.letter(keys.touch_key(self.setup, request.seat))
            return _("Touch!") + (f" ({key})" if len(self._calls) > 1 else "")
        labels: dict[Request, str] = {
            END: _("End turn"),
            TIMEOUT: _("Give up"),
            UNDO: _("Undo"),
            Command.REDO: _("Redo"),
            Command.HINT: _("Hint"),
            Command.CHAT: _("Chat"),
            Command.MENU: _("Menu"),
            # As wide as the longest of the names that it will show.
            Command.STYLE: _("Classic"),
            Command.SPEED: _("Speed"),
            Command.MOVES: _("Moves"),
            Command.COUNT: _("Count the cards"),
            Command.RUN_ON: _("Run on"),
            Command.START: _("Start"),
            Command.GO_ON: _("Next"),
        }
        return labels[request]

    def _draw_heading(self, pen: Pen, view: TableView) -> None:
        if view.urgency is Urgency.ALARM:
            plate = pen.inset(self._room, 0, 4)
            pen.plate(plate, theme.CRIMSON, radius=14)
            pen.sign("alert", (plate.left + pen.px(16), plate.centery), theme.IVORY)
            pen.write(view.heading, pen.inset(plate, _ROUND_AN_ALARM), Type.LABEL)
        elif view.urgency is Urgency.NOTICE:
            pen.write(view.heading, self._room, Type.CAPTION, theme.GOLD_LIT)
        else:
            # Its last parts matter most, and are better shown alone than all of it small.
            parts = view.heading.split(naming.DOT)
            tails = (naming.DOT.join(parts[first:]) for first in range(len(parts)))
            for tail in tails:
                if pen.measure(tail, Type.CAPTION)[0] <= self._room.w:
                    pen.write(tail, self._room, Type.CAPTION, theme.MUTED)
                    break

    def _draw_countdown(self, pen: Pen, left: float) -> None:
        longest = _("Proof: {seconds} s").format(seconds=self.setup.proof_seconds)
        label = self._room.move_to(w=pen.measure(longest, Type.HEADING)[0] + pen.px(10))
        label.move_ip(pen.px(_GAP), 0)
        seconds = _("Proof: {seconds} s").format(seconds=math.ceil(left))
        pen.write(seconds, label, Type.HEADING, theme.ICE, "left")
        track = pen.inset(self._room, 0, 13).move_to(left=label.right)
        track.w = self._room.right - pen.px(4) - track.left
        if track.w > 2 * track.h:
            pen.progress(track, left / self.setup.proof_seconds, theme.ICE)

    def _draw_clock(self, pen: Pen, left: float) -> Rect:
        """Draw the turn clock at the end of the prompt's room, and return the room left."""
        wide = pen.measure("00:00", Type.HEADING)[0] + pen.px(12)
        short = left <= timing.SHORT_OF_TIME
        area = self.area_of(END).move_to(w=wide).move_to(right=self._prompt.right + pen.px(_GAP))
        pen.plate(area, theme.CRIMSON if short else theme.NIGHT, theme.EDGE, radius=14)
        pen.write(naming.clock(left) + "!" * short, pen.inset(area, 4), Type.HEADING)
        return self._prompt.move_to(w=self._prompt.w - wide)


def _total(view: TableView, seat: int) -> str:
    return str(view.totals[seat]) if view.totals else ""


def _sized(pen: Pen, button: Button, row: Rect, least: int) -> Rect:
    width = 0 if button.sign else pen.measure(button.label, button.style)[0] + pen.px(20)
    return row.move_to(w=max(pen.px(least), width))
