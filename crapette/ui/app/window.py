"""The system's window: opening it where it was, and following where it goes."""

import os
import sys
from collections.abc import Sequence

import pygame
from pygame import Rect

from crapette.storage.placement import Placement
from crapette.ui import art
from crapette.ui.app import desktop
from crapette.ui.art import theme
from crapette.ui.widgets import timing

TITLE = "Crapette"
_NO_SCREEN = ("offscreen", "dummy")
_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_IME_SHOW_UI": "1",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
}


class Window(pygame.Window):
    def __init__(self, last: Placement | None, size: tuple[int, int] | None = None) -> None:
        """Open as it was last time, or else in the middle of the screen. `size` overrides both."""
        _start_display()
        screens = desktop.screens()
        if size:
            area, last = Rect((0, 0), size).move_to(center=screens[0].center), None
        else:
            area = fitted(Rect(last.area) if last else _first_area(screens[0]), screens)
        super().__init__(TITLE, area.size, area.topleft, resizable=True, allow_high_dpi=True)
        self.minimum_size = theme.MIN_SIZE
        if not size:
            # X11 has put the frame's corner there, not ours, and only now tells the frame's size.
            area = fitted(area, screens, desktop.title_bar(self))
            self.size, self.position = area.size, area.topleft
        self._placement = Placement((area.x, area.y, area.w, area.h), bool(last and last.maximised))
        if self._placement.maximised:
            self.maximize()
        self._seen, self._still_for = area, 0.0
        self.get_surface()
        # On macOS this is the Dock's icon, which pygame has just replaced with its own.
        self.set_icon(art.icon(1024 if sys.platform == "darwin" else 128))
        pygame.key.stop_text_input()

    def fill_screen(self) -> None:
        if desktop.state(self) == "maximised":
            self._placement = self.placement()
        self.set_fullscreen(desktop=True)

    def leave_full_screen(self) -> None:
        """SDL forgets that the window was maximised, and where it was before that."""
        self.set_windowed()
        pygame.event.pump()
        area = Rect(self._placement.area)
        self.restore()
        # SDL places the window by its frame's size, which X11 may tell only after the first move.
        for _ in range(2):
            pygame.event.pump()
            self.size, self.position = area.size, area.topleft
        self._still_for = 0.0
        if self._placement.maximised:
            self.maximize()

    def come_forward(self) -> None:
        if desktop.is_minimised(self):
            self.restore()
        self.focus()

    def follow(self, seconds: float) -> None:
        """Remember the window's place once it has settled, and not on its way to maximised."""
        area = Rect(self.position, self.size)
        self._still_for = self._still_for + seconds if area == self._seen else 0.0
        self._seen = area
        if self._still_for >= timing.PLACE_SETTLES:
            self._placement = self.placement()

    def placement(self) -> Placement:
        match desktop.state(self):
            case "normal":
                return Placement((*self.position, *self.size), maximised=False)
            case "maximised":
                return Placement(self._placement.area, maximised=True)
            case _:
                return self._placement


def fitted(area: Rect, screens: Sequence[Rect], title_bar: int = 0) -> Rect:
    """The nearest area that lies on these screens with its title bar. It may span several."""
    whole = Rect(area.x, area.y - title_bar, area.w, area.h + title_bar)
    # Mirrored screens are listed once each.
    shown = [whole.clip(screen) for screen in {tuple(screen) for screen in screens}]
    if sum(part.w * part.h for part in shown) < whole.w * whole.h:
        screen = max(screens, key=lambda screen: whole.clip(screen).w * whole.clip(screen).h)
        whole.size = min(whole.w, screen.w), min(whole.h, screen.h)
        whole.clamp_ip(screen)
    width, height = theme.MIN_SIZE
    return Rect(whole.x, whole.y + title_bar, max(width, whole.w), max(height, whole.h - title_bar))


def _first_area(screen: Rect) -> Rect:
    height = max(theme.MIN_SIZE[1], round(min(screen.h * 0.85, screen.w * 0.9 * 9 / 16)))
    return Rect(0, 0, height * 16 // 9, height).move_to(center=screen.center)


def _start_display() -> None:
    for hint, value in _HINTS.items():
        os.environ.setdefault(hint, value)
    # pygame has set this to the script's name, by which no desktop finds our entry and icon.
    os.environ["SDL_VIDEO_X11_WMCLASS"] = "crapette"
    pygame.display.init()
    pygame.font.init()
    if pygame.display.get_driver() in _NO_SCREEN and not os.environ.get("SDL_VIDEODRIVER"):
        # SDL falls back to these without a word, and the game would run on unseen for ever.
        raise pygame.error("there is no screen to open a window on")
    if pygame.display.get_driver() == "x11":
        # X11 takes our pixels as they are; going through OpenGL only adds a copy and its drivers.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
