"""Work that is usually instant but may not be, done without stalling the window."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from crapette.ui.app import App
from crapette.ui.art.theme import Type
from crapette.ui.forms.dialog import SCRIM, draw_panel
from crapette.ui.text.i18n import _
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.scene import Scene

T = TypeVar("T")

_UNNOTICED = 0.3


def wait_for(app: App, work: Callable[[], T], then: Callable[[T], object]) -> None:
    future = app.thinker.think(work)
    if future.done():
        then(future.result())
    else:
        app.open(WaitingDialog(app, future, then))


class WaitingDialog(Scene, Generic[T]):
    overlay = True

    def __init__(self, app: App, future: Future[T], then: Callable[[T], object]) -> None:
        super().__init__()
        self.app, self._future, self._then = app, future, then
        self._waited = 0.0

    @property
    def busy(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        if self._waited < _UNNOTICED <= self._waited + seconds:
            self.app.speak(_("One moment…"))
        self._waited += seconds
        if self._future.done():
            self.app.close()
            self._then(self._future.result())

    def draw(self, pen: Pen) -> None:
        if self._waited >= _UNNOTICED:
            panel = pen.box(320 * pen.text_scale, 90)
            pen.canvas.shade(pen.window, SCRIM)
            draw_panel(pen, panel)
            pen.write(_("One moment…"), pen.inset(panel, 16), Type.HEADING)

    def escape(self) -> None:
        self._future.cancel()
        self.app.close()
