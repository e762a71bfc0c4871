"""What the desktop knows and pygame does not pass on."""

import configparser
import contextlib
import ctypes
import functools
import os
import subprocess
import sys
import webbrowser
from pathlib import Path
from typing import Literal

import platformdirs
import pygame
import pygame.base
from pygame import Rect

_ANSWER_WITHIN = 0.5
# pygame's own copy of SDL. Windows finds a loaded library by name; elsewhere a search for a
# function in pygame's extension goes on into the libraries that it needs.
_SDL = ctypes.CDLL("SDL2" if sys.platform == "win32" else pygame.base.__file__)
_SDL.SDL_GetWindowFromID.restype = ctypes.c_void_p
_FULL_SCREEN, _HIDDEN, _MINIMISED, _MAXIMISED = 0x1, 0x8, 0x40, 0x80


def screens() -> list[Rect]:
    """The part of each screen that is free of panels and docks, the main screen first."""
    bounds = [(ctypes.c_int * 4)() for _ in range(pygame.display.get_num_displays())]
    for number, area in enumerate(bounds):
        _SDL.SDL_GetDisplayUsableBounds(number, area)
    return [Rect(*area) for area in bounds]


def title_bar(window: pygame.Window) -> int:
    """The height of the window's title bar, or 0 where the system does not tell."""
    top = ctypes.c_int()
    _SDL.SDL_GetWindowBordersSize(_handle(window), ctypes.byref(top), None, None, None)
    return top.value


def state(window: pygame.Window) -> Literal["normal", "maximised", "other"]:
    """Ask SDL, since its event "restored" also comes for a window that is maximised again."""
    flags = _SDL.SDL_GetWindowFlags(_handle(window))
    if flags & (_FULL_SCREEN | _HIDDEN | _MINIMISED):
        return "other"
    return "maximised" if flags & _MAXIMISED else "normal"


def is_minimised(window: pygame.Window) -> bool:
    return bool(_SDL.SDL_GetWindowFlags(_handle(window)) & _MINIMISED)


def layout_has(key: int) -> bool:
    return bool(_SDL.SDL_GetScancodeFromKey(key))


@functools.cache
def double_click_time() -> float:
    """The system's double-click time in seconds, or 0 if it cannot be read."""
    with contextlib.suppress(OSError, ValueError, subprocess.SubprocessError, configparser.Error):
        if sys.platform == "win32":
            return float(ctypes.windll.user32.GetDoubleClickTime()) / 1000
        if sys.platform == "darwin":
            return _number_from("defaults read -g com.apple.mouse.doubleClickThreshold")
        desktops = os.environ.get("XDG_CURRENT_DESKTOP", "").split(":")
        if "KDE" in desktops:
            kde = configparser.ConfigParser(strict=False, interpolation=None)
            kde.read(platformdirs.user_config_path() / "kdeglobals", encoding="utf-8")
            return kde.getint("KDE", "DoubleClickInterval") / 1000
        if "XFCE" in desktops:
            return _number_from("xfconf-query -c xsettings -p /Net/DoubleClickTime") / 1000
        if any(desktops):
            gnome = "gsettings get org.gnome.desktop.peripherals.mouse double-click"
            return _number_from(gnome) / 1000
    return 0.0


def open_file(path: Path) -> bool:
    """Open a file in the player's own browser. Return False if there is no way to."""
    if sys.platform != "linux":
        return webbrowser.open(path.absolute().as_uri())
    try:
        subprocess.Popen(["xdg-open", path.absolute()], env=_outside(), start_new_session=True)
    except OSError:
        return False
    return True


def _handle(window: pygame.Window) -> ctypes.c_void_p:
    return ctypes.c_void_p(_SDL.SDL_GetWindowFromID(window.id))


def _number_from(command: str) -> float:
    answer = subprocess.run(
        command.split(), env=_outside(), capture_output=True, timeout=_ANSWER_WITHIN
    )
    return float(answer.stdout)


def _outside() -> dict[str, str]:
    # PyInstaller points this at the app's own libraries, which may not suit the system's programs.
    return {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
