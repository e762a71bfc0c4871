"""The system's clipboard. Every copy and paste goes through here."""

import pygame


def read() -> str:
    """The text on the clipboard, which is empty if there is none."""
    try:
        return pygame.scrap.get_text()
    except UnicodeDecodeError as error:
        # X11 hands over whatever bytes the other program likes.
        return error.object.decode(errors="replace")
    except pygame.error:
        return ""


def write(text: str) -> bool:
    """Return False if the system refuses, or the text holds a NUL or half a surrogate pair."""
    try:
        pygame.scrap.put_text(text)
    except (pygame.error, ValueError):
        return False
    return True
