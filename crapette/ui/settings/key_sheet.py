"""What each key does."""

from pygame import Rect

from crapette.play.setup import Setup
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.form import Form, Line
from crapette.ui.table import keys
from crapette.ui.text import naming
from crapette.ui.text.i18n import _, pgettext
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Note, Widget

_LARGE_TEXT = 1.2


class _Key(Widget):
    """A key and what it does. It takes the focus so that it can be read aloud."""

    def __init__(self, cap: str, does: str) -> None:
        super().__init__(does)
        self.cap = cap
        self._cap = self._text_area = Rect()

    def describe(self) -> str:
        return f"{self.cap}: {self.label}"

    def height(self, pen: Pen, width: int) -> int:
        self.place(pen, Rect(0, 0, width, 0))
        tall = pen.measure(self.label, Type.BODY, self._text_area.w)[1]
        return max(self._cap.h + pen.px(10), tall + pen.px(4))

    def place(self, pen: Pen, area: Rect) -> None:
        self.area, inside = area, pen.inset(area, 6)
        across, down = pen.measure(self.cap, Type.LABEL, inside.w // 2)
        cap = Rect(0, 0, max(across + pen.px(16), down + pen.px(20)), down + pen.px(6))
        self._cap = cap.move_to(midleft=inside.midleft)
        left = self._cap.right + pen.px(10)
        self._text_area = inside.move_to(left=left, w=inside.right - left)

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.plate(self.area, theme.PANEL, radius=10)
        pen.plate(self._cap, theme.NIGHT, theme.EDGE, radius=6)
        pen.write(self.cap, self._cap, Type.LABEL, theme.GOLD_LIT)
        pen.write(self.label, self._text_area, align="left")


class KeySheet(Form):
    def __init__(self, app: App, setup: Setup) -> None:
        super().__init__(app)
        self.setup = setup

    def title(self) -> str:
        return _("Keys")

    def help(self) -> str:
        return _("In menus, Tab and the arrow keys move, Enter chooses and Escape goes back.")

    def first_focus(self) -> Widget:
        return self.back

    def rows(self) -> list[Line]:
        across = 2 if self.app.pen.text_scale > _LARGE_TEXT else 3
        lines: list[Line] = []
        for name, group in _groups(self.setup).items():
            cells = [*group, *(Note("") for _cell in range(-len(group) % across))]
            lines += [Note(name), *(cells[n : n + across] for n in range(0, len(cells), across))]
        return lines


def _groups(setup: Setup) -> dict[str, list[_Key]]:
    letter = keys.letter
    touch = " / ".join(letter(keys.touch_key(setup, seat)) for seat in setup.here)
    callers = " / ".join(naming.player_name(setup, seat) for seat in setup.here)
    calls = _("Touch: {names}").format(names=callers) if setup.here[1:] else _("Call Touch")
    return {
        _("Moving cards"): [
            _Key(pgettext("key", "Arrows"), _("Move from pile to pile")),
            _Key(pgettext("key", "Enter"), _("Pick up, put down")),
            _Key(pgettext("key", "Tab"), _("Next legal place, or next button")),
            _Key(pgettext("key", "PgUp / PgDn"), _("More or less of a run")),
            _Key(letter(keys.TO_FOUNDATION), _("Play to a foundation")),
            _Key(pgettext("key", "Space"), _("Turn a card")),
            _Key(pgettext("key", "Esc"), _("Put the card back, or pause")),
        ],
        _("The game"): [
            _Key(letter(keys.END_TURN), _("End turn")),
            *([] if setup.strict else [_Key(touch, calls)]),
            _Key(f"{letter(keys.UNDO)} / {letter(keys.REDO)}", f"{_('Undo')} / {_('Redo')}"),
            _Key(letter(keys.CHAT), _("Chat"))
            if setup.online
            else _Key(letter(keys.HINT), _("Hint")),
            _Key(letter(keys.STYLE), _("Classic or Brisk")),
            *([] if setup.online else [_Key(f"{letter(keys.SPEED)} / − / +", _("Speed"))]),
            _Key(letter(keys.COUNT), _("Count the cards")),
        ],
        _("Seeing and hearing"): [
            _Key(letter(keys.MOVES), _("List the moves")),
            _Key(letter(keys.AGAIN), _("Show the last turn again")),
            _Key(letter(keys.LOOK), _("Look through a pile")),
            _Key(letter(keys.SAY_TABLE), _("Speak the whole table")),
            _Key(letter(keys.MUTE), _("Sound on or off")),
            _Key("F11", _("Full screen")),
            _Key("F1", _("This page")),
        ],
    }
