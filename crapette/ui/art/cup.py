"""The cup of a club season."""

from functools import lru_cache

from pygame import Surface

from crapette.ui.art import theme
from crapette.ui.art.signs import suit_shape
from crapette.ui.art.vector import css, place, render, stroke

_GOLD, _SHADE, _SHINE = css(theme.GOLD), css(theme.BRASS), "#fff0c4"
_HANDLE = "M26-35C47-43 50-12 19-3"


@lru_cache(maxsize=4)
def cup(height: int) -> Surface:
    handle = stroke(_HANDLE, theme.BRASS, 6) + stroke(_HANDLE, theme.GOLD, 2.6)
    body = (
        f'{handle}<g transform="scale(-1 1)">{handle}</g>'
        f'<path d="M-5 4H5Q3 22 17 29H-17Q-3 22-5 4Z" fill="{_GOLD}"/>'
        f'<path d="M1 4H5Q3 22 17 29H7Q0 22 1 4Z" fill="{_SHADE}"/>'
        f'<path d="M-29-43H29C29-12 20 9 0 9C-20 9-29-12-29-43Z" fill="{_GOLD}"/>'
        f'<path d="M20-43H29C29-12 20 9 0 9C14 4 20-14 20-43Z" fill="{_SHADE}"/>'
        f'<path d="M-24-38H-19Q-19-14-12-2Q-23-10-24-38Z" fill="{_SHINE}"/>'
        f'<rect x="-32" y="-48" width="64" height="7" rx="3.5" fill="{css(theme.GOLD_LIT)}"/>'
        f'<rect x="-9" y="10" width="18" height="4.5" rx="2.2" fill="{css(theme.GOLD_LIT)}"/>'
        + place(suit_shape(3, "#8a6424"), 0, -21, 0.24)
        + '<rect x="-22" y="29" width="44" height="16" rx="2" fill="#6e4226"/>'
        '<rect x="-27" y="44" width="54" height="5.5" rx="2" fill="#8a5530"/>'
        f'<rect x="-13" y="33" width="26" height="7.5" rx="1.5" fill="{css(theme.GILT)}"/>'
    )
    return render(body, (-50, -50, 100, 100), (height, height))
