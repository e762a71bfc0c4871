"""A question over whatever was on screen."""

from collections.abc import Callable

from pygame import Rect

from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.text.i18n import _
from crapette.ui.widgets.pen import Pen, split
from crapette.ui.widgets.scene import Scene
from crapette.ui.widgets.widgets import Button

SCRIM = 130


def draw_panel(pen: Pen, area: Rect) -> None:
    pen.plate(area, theme.PANEL, (*theme.GOLD, 150), radius=16, line=1.2)


class Dialog(Scene):
    """A question. Unless `eager`, "no" has the focus, so that a stray key agrees to nothing."""

    overlay = True

    def __init__(
        self,
        app: App,
        title: str,
        body: str,
        yes: tuple[str, Callable[[], object]],
        no: str = "",
        *,
        eager: bool = False,
    ) -> None:
        super().__init__()
        self.app, self.title, self.body = app, title, body
        self._answer = yes[1]
        buttons = [Button(no, app.close)] if no else []
        buttons.append(Button(yes[0], self._yes))
        self.focus = usual = buttons[-1 if eager else 0]
        usual.tone, self.widgets = "primary", [*buttons]

    def arrange(self, pen: Pen) -> None:
        wanted = 2 * max(button.width(pen) for button in self.widgets) + pen.px(14)
        room = min(max(pen.px(470 * pen.text_scale), wanted), pen.window.w - pen.px(96))
        # However long the words, the buttons stay in the window.
        title = min(pen.measure(self.title, Type.TITLE, room)[1], pen.px(120))
        body = min(pen.measure(self.body, Type.BODY, room)[1], pen.window.h - title - pen.px(130))
        inside = Rect(0, 0, room, title + body + pen.px(76)).move_to(center=pen.window.center)
        self._panel = pen.inset(inside, -28, -20)
        self._title = inside.move_to(h=title)
        self._body = inside.move_to(top=self._title.bottom + pen.px(8), h=body)
        row = inside.move_to(h=pen.px(48)).move_to(bottom=inside.bottom)
        left, right = split(row, 2, pen.px(14))
        self.widgets[0].area = left
        self.widgets[-1].area = right if self.widgets[1:] else right.move_to(centerx=row.centerx)

    def draw(self, pen: Pen) -> None:
        pen.canvas.shade(pen.window, SCRIM)
        draw_panel(pen, self._panel)
        pen.write(self.title, self._title, Type.TITLE, theme.GOLD)
        pen.write(self.body, self._body)
        super().draw(pen)

    def spoken(self) -> str:
        return f"{self.title} {self.body}"

    def escape(self) -> None:
        self.app.close()

    def _yes(self) -> None:
        self.app.close()
        self._answer()


def tell(app: App, title: str, body: str) -> None:
    app.open(Dialog(app, title, body, (_("Back"), lambda: None)))
