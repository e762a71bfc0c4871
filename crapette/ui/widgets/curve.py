"""The gold line of a graph."""

from functools import lru_cache

from pygame import Surface

from crapette.ui.art import theme
from crapette.ui.art.vector import paint, stroke, svg


@lru_cache(maxsize=1)
def curve(rates: tuple[float, ...], size: tuple[int, int], margin: int) -> Surface:
    """Each rate is from 0 to 1. The picture has a `margin` all round its `size`."""
    width, height = size
    points = [
        (margin + width * n / (len(rates) - 1), margin + height * (1 - rate))
        for n, rate in enumerate(rates)
    ]
    line = "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)
    x, y = points[-1]
    return svg(
        f'<path d="{line}V{margin + height}H{margin}Z" {paint("fill", (*theme.GOLD, 36))}/>'
        + stroke(line, theme.GOLD, margin * 0.45)
        + f'<circle cx="{x}" cy="{y}" r="{margin * 0.9}" {paint("fill", theme.GOLD_LIT)}/>',
        (width + 2 * margin, height + 2 * margin),
    )
