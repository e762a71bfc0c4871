"""A screenful of widgets, with pointer and keyboard focus."""

from collections.abc import Callable

import pygame
from pygame import Event

from crapette.ui.art import theme
from crapette.ui.widgets.finger import Scrolling
from crapette.ui.widgets.focus import ARROWS, ENTER, neighbour
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.pointer import POINTER_EVENTS
from crapette.ui.widgets.widgets import Button, Widget

KEY_EVENTS = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING)


class Scene:
    overlay = False
    """Whether the scene below shows through. That scene stands still meanwhile."""

    def __init__(self) -> None:
        self.widgets: list[Widget] = []
        self.focus: Widget | None = None
        self.hovered: Widget | None = None
        self.scrolling: Scrolling | None = None
        self.on_button: Callable[[], object] = lambda: None
        self._pressed: Widget | None = None
        self._pressed_at = (0, 0)

    @property
    def busy(self) -> bool:
        """Whether something is moving or counting down, so that frames must go on."""
        return False

    def arrange(self, pen: Pen) -> None:
        """Place everything for this size of window."""

    def update(self, seconds: float) -> None:
        """Let time pass."""

    def draw(self, pen: Pen) -> None:
        for widget in self.widgets:
            if widget.area:
                widget.draw(pen, widget is self.hovered)
        if self.focus in self.widgets and self.focus.area:
            pen.ring(self.focus.control, theme.IVORY, line=2)

    def spoken(self) -> str:
        """What a listener hears when the scene comes up."""
        return ""

    def escape(self) -> None:
        """Escape was pressed."""

    def enter(self) -> None:
        """The scene has come to the top."""
        if self.focus:
            self.focus.set_focus(True)

    def leave(self) -> None:
        """The scene is being covered or closed."""
        self.forget_pointer()
        if self.focus:
            self.focus.set_focus(False)

    def forget_pointer(self) -> None:
        self.hovered = self._pressed = None

    def move_focus(self, widget: Widget | None) -> None:
        if widget is not self.focus:
            if self.focus:
                self.focus.set_focus(False)
            self.focus = widget
            if widget:
                widget.set_focus(True)

    def handle(self, event: Event) -> None:
        if event.type in KEY_EVENTS:
            self.hovered = None
            focus = self.focus
            if focus and focus.enabled and focus.key(event):
                self._used(focus)
            else:
                self._navigate(event)
        elif self.point(event) and self._pressed and self._pressed.focusable:
            self.move_focus(self._pressed)

    def point(self, event: Event) -> bool:
        """Give a pointer event to the widgets, and say whether one of them took it."""
        if event.type not in POINTER_EVENTS:
            return False
        under = [w for w in self.widgets if w.enabled and w.area.collidepoint(event.pos)]
        self.hovered = under[0] if under else None
        if self.hovered:
            self.hovered.pointer = event.pos
        if event.type == pygame.MOUSEMOTION or event.button != pygame.BUTTON_LEFT:
            return False
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._pressed, self._pressed_at = self.hovered, event.pos
            return self._pressed is not None
        pressed, self._pressed = self._pressed, None
        if pressed and pressed not in self.widgets:
            # News from the network may have rebuilt the screen between the press and the release.
            same = (w for w in self.widgets if (w.label, w.area) == (pressed.label, pressed.area))
            pressed = next(same, pressed)
        if pressed and self._clicked(pressed, event):
            pressed.click(self._pressed_at)
            self._used(pressed)
        return pressed is not None

    def _clicked(self, widget: Widget, release: Event) -> bool:
        """Whether a release completes a click. It only has to be near the widget pressed."""
        near = widget.control.inflate(2 * release.wobble, 2 * release.wobble)
        aimed = widget.control.collidepoint(self._pressed_at) and near.collidepoint(release.pos)
        return aimed and widget.enabled and widget in self.widgets

    def _used(self, widget: Widget) -> None:
        if isinstance(widget, Button):
            self.on_button()

    def _navigate(self, event: Event) -> None:
        if event.type != pygame.KEYDOWN:
            return
        usable = [widget for widget in self.widgets if widget.enabled and widget.focusable]
        if event.key == pygame.K_ESCAPE:
            self.escape()
        elif not usable or event.key not in (pygame.K_TAB, *ENTER, *ARROWS):
            return
        elif event.key in ENTER and self.focus in self.widgets and self.focus not in usable:
            # Moving on would let one Enter too many press the next button.
            return
        elif self.focus not in usable:
            self.move_focus(usable[0])
        elif event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            others = [(widget, widget.control) for widget in usable if widget.area]
            self.move_focus(neighbour(self.focus.control, others, event.key) or self.focus)
        else:
            # Up and down follow the reading order, as left and right are busy changing choices.
            back = event.key == pygame.K_UP or event.mod & pygame.KMOD_SHIFT
            self.move_focus(usable[(usable.index(self.focus) + (-1 if back else 1)) % len(usable)])
