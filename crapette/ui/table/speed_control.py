"""The one control for the computer's pace: a tortoise, the speed's name and a hare."""

from collections.abc import Callable
from functools import lru_cache

from pygame import Surface

from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.style import Colour
from crapette.ui.art.theme import Type
from crapette.ui.art.vector import css, render
from crapette.ui.text.i18n import _
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button

_END = 36
_TORTOISE = (
    '<path d="M5 16C5 6 22 6 23 16Z"/><ellipse cx="27" cy="13" rx="3.6" ry="2.6"/>'
    '<path d="M21 14L26 12L27 15L23 18H4L1 17L5 16Z"/>'
    '<rect x="6.5" y="17" width="3.6" height="4.5" rx="1.5"/>'
    '<rect x="17.5" y="17" width="3.6" height="4.5" rx="1.5"/>'
)
_HARE = (
    '<ellipse cx="14" cy="14" rx="9" ry="4.8"/><ellipse cx="25.5" cy="10.5" rx="4.4" ry="3.1"/>'
    '<path d="M25 9C23 4 20 1 17 1C17 4 20 8 23 10ZM24 9C20 6 17 5 14 5C16 8 19 10 23 11Z"/>'
    '<circle cx="4.5" cy="11" r="2.3"/>'
    '<path d="M8 15L1 20L2 22L13 18ZM20 14L30 19L29 21L18 18Z"/>'
)


def speed_names() -> dict[str, str]:
    """The name of each value of the speed setting, slowest first."""
    return {
        "step": _("In steps"),
        "slow": _("Slow"),
        "normal": _("Normal"),
        "fast": _("Fast"),
        "fastest": _("Fastest"),
    }


def change_speed(app: App, steps: int = 0) -> str:
    """Go so many steps faster, or by default round to the next speed. Returns what to say."""
    names = speed_names()
    speeds, now = list(names), list(names).index(app.settings.speed)
    place = max(0, min(now + steps, len(speeds) - 1)) if steps else (now + 1) % len(speeds)
    app.change_settings(speed=speeds[place])
    if speeds[place] == "step":
        return _("Step by step: the computer waits for you after each thing that it does.")
    return _("Speed: {speed}").format(speed=names[speeds[place]])


class SpeedControl(Button):
    def __init__(self, app: App, tell: Callable[[str], None]) -> None:
        super().__init__(_("Speed"), lambda: tell(change_speed(app)), style=Type.CAPTION)
        self._app, self._tell = app, tell

    def describe(self) -> str:
        return _("Speed: {speed}").format(speed=speed_names()[self._app.settings.speed])

    def width(self, pen: Pen, least: float = 0) -> int:
        longest = max(pen.measure(name, self.style)[0] for name in speed_names().values())
        return longest + 2 * pen.px(_END + 5)

    def draw(self, pen: Pen, lit: bool) -> None:
        names, speed = speed_names(), self._app.settings.speed
        pen.plate(self.area, theme.PANEL, theme.BUTTON_EDGE)
        pen.write(names[speed], pen.inset(self.area, _END, 1), self.style)
        end = self.area.move_to(w=pen.px(_END))
        ends = (end, _TORTOISE, 0), (end.move_to(right=self.area.right), _HARE, -1)
        for area, animal, last in ends:
            pointed = lit and (self.pointer[0] < self.area.centerx) == (animal is _TORTOISE)
            pen.plate(area, theme.CONTROL_LIT if pointed else theme.CONTROL)
            ink = theme.FADED if speed == list(names)[last] else theme.IVORY
            pen.centred(_picture(animal, pen.px(28), ink), area.center)

    def click(self, at: tuple[int, int]) -> None:
        self._tell(change_speed(self._app, -1 if at[0] < self.area.centerx else 1))


@lru_cache(maxsize=8)
def _picture(animal: str, width: int, colour: Colour) -> Surface:
    return render(f'<g fill="{css(colour)}">{animal}</g>', (0, 0, 32, 24), (width, width * 3 // 4))
