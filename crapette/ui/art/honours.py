"""The seal on a deal, and the laurels of a match's winner."""

from functools import lru_cache

from pygame import Surface

from crapette.ui.art import theme
from crapette.ui.art.vector import css, place, render, star, stroke

_SQUARE = (-50, -50, 100, 100)
_LEAF = "M0 0C-5-4-4-11 0-16C4-11 5-4 0 0Z"
_CROWN_POINTS = ((-19, -44), (0, -47), (19, -44))


@lru_cache(maxsize=4)
def seal(side: int, *, whole: bool) -> Surface:
    """A rosette with a tick, or a warning triangle: the shape tells them apart."""
    if whole:
        body = (
            f'<path d="{star(16, 49, 42)}" fill="{css(theme.BRASS)}"/>'
            f'<circle r="35" fill="{css(theme.GILT)}"/>'
            + stroke("M-17 1L-5 14L18-13", theme.NIGHT, 9)
        )
    else:
        body = (
            f'<path d="M-5-42Q0-50 5-42L48 34Q51 42 43 42H-43Q-51 42-48 34Z"'
            f' fill="{css(theme.IVORY)}"/>' + stroke("M0-18V10M0 27V27.5", theme.CRIMSON, 9)
        )
    return render(body, _SQUARE, (side, side))


@lru_cache(maxsize=2)
def laurels(side: int) -> Surface:
    """A wreath and a crown, around room for a face of two thirds of the side."""
    pair = "".join(
        f'<path d="{_LEAF}" transform="rotate({turn})" fill="{css(colour)}"/>'
        for turn, colour in ((-95, theme.BRASS), (-48, theme.GOLD))
    )
    bough = "".join(
        f'<g transform="rotate({turn})">{place(pair, 0, 37, 0.9, -40)}</g>'
        for turn in range(4, 130, 17)
    )
    jewels = "".join(f'<circle cx="{x}" cy="{y}" r="2.4"/>' for x, y in _CROWN_POINTS)
    crown = (
        f'<g fill="{css(theme.GOLD_LIT)}" stroke="{css(theme.TRAY)}" stroke-width="0.8">'
        f'<path d="M-14-29L-19-44L-8-37L0-47L8-37L19-44L14-29Q0-33-14-29Z"/>{jewels}</g>'
    )
    return render(f'{bough}<g transform="scale(-1 1)">{bough}</g>{crown}', _SQUARE, (side, side))
