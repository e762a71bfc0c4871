"""What a lesson or a replay adds around the cards."""

from collections.abc import Sequence

from pygame import Event

from crapette.ui.table.layout import Layout
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Widget


class Panel:
    """This base class adds nothing, as in a real game."""

    height = 0
    """Units of room kept free below the cards, as `Layout.strip`."""

    @property
    def busy(self) -> bool:
        return False

    def widgets(self) -> Sequence[Widget]:
        return ()

    def first_focus(self) -> Widget | None:
        """Where the focus rests when nothing else has it."""
        return None

    def spoken(self) -> str:
        return ""

    def arrange(self, pen: Pen, layout: Layout) -> None:
        pass

    def update(self, seconds: float) -> None:
        pass

    def draw(self, pen: Pen, about: Widget | None) -> None:
        """Draw what lies under the widgets. `about` is the one with the pointer or the focus."""

    def handle(self, event: Event) -> bool:
        """Return True to keep the event from the table."""
        return False

    def leave(self) -> None:
        pass
