"""What scenes draw with: a canvas, and the scale of the window and of its text."""

from collections.abc import Sequence

from pygame import Rect, Surface

from crapette.ui.art import theme
from crapette.ui.art.theme import Colour, Tint, Type
from crapette.ui.text.legible import LONGEST
from crapette.ui.widgets import shapes, text
from crapette.ui.widgets.canvas import Canvas

_UNBOUNDED = 100_000
# In units. Any more would push a dialog's buttons out of the window.
_TALLEST_TEXT = 400
# Enough to see that a text is too long. The rest would only fill the cache.
_KEPT = slice(LONGEST + 1)

Paragraph = tuple[str, Type, Colour]


def unit_of(size: tuple[int, int]) -> float:
    return min(size[0] / theme.MIN_SIZE[0], size[1] / theme.MIN_SIZE[1])


class Pen:
    def __init__(
        self, size: tuple[int, int], text_scale: float = 1.0, density: float = 1.0
    ) -> None:
        self.canvas = Canvas()
        self.window = Rect((0, 0), size)
        self.unit = unit_of(size)
        self.text_scale = text_scale
        self.density = density
        """The number of pixels to one of the system's points: 2 on a Retina screen."""
        self.written: list[tuple[str, text.Fitted]] = []
        """Each text written in this frame, with its size and line breaks."""
        # Pictures for the old size would only hold on to memory.
        shapes.plate.cache_clear()
        text.render.cache_clear()

    def px(self, units: float) -> int:
        return max(1, round(units * self.unit))

    def box(self, width: float, height: float) -> Rect:
        """A rectangle of this many units in the middle of the window."""
        return Rect(0, 0, self.px(width), self.px(height)).move_to(center=self.window.center)

    def inset(self, area: Rect, across: float, down: float = 0) -> Rect:
        return area.inflate(-2 * round(across * self.unit), -2 * round(down * self.unit))

    def in_points(self, area: Rect) -> Rect:
        return Rect([round(pixels / self.density) for pixels in area])

    def type_size(self, style: Type) -> int:
        # The largest type is readable as it is, and has no room to grow.
        return self.px(style.size * (1 if style is Type.DISPLAY else self.text_scale))

    def line_height(self, style: Type) -> int:
        return text.line_height(self.type_size(style))

    def measure(self, words: str, style: Type, width: int = _UNBOUNDED) -> tuple[int, int]:
        """The box that these words need at full size, wrapped to `width`."""
        size, lines, _ = text.fit(
            words[_KEPT], style.weight, self.type_size(style), (width, _UNBOUNDED)
        )
        widest = max(text.width(line, style.weight, size) for line in lines)
        return widest, min(len(lines) * text.line_height(size), self.px(_TALLEST_TEXT))

    def write(
        self,
        words: str,
        area: Rect,
        style: Type = Type.BODY,
        colour: Colour = theme.IVORY,
        align: text.Align = "centre",
        alpha: int = 255,
    ) -> Rect:
        """Fit the words into the area, centred from top to bottom, and say where they went."""
        fitted = text.fit(
            words[_KEPT], style.weight, self.type_size(style), area.size, self.text_scale
        )
        self.written.append((words, fitted))
        picture = text.render(fitted, style.weight, colour, align)
        placed = picture.get_rect(center=area.center)
        if align == "left":
            placed.left = area.left
        elif align == "right":
            placed.right = area.right
        self.canvas.add(picture, placed.topleft, alpha)
        return placed

    def stack_height(self, paragraphs: Sequence[Paragraph], width: int) -> int:
        return sum(self.measure(words, style, width)[1] for words, style, _ in paragraphs if words)

    def write_stack(
        self, paragraphs: Sequence[Paragraph], area: Rect, align: text.Align = "left"
    ) -> None:
        """Write the paragraphs that are not empty one below another, in the area's middle."""
        line = area.move_to(top=area.centery - self.stack_height(paragraphs, area.w) // 2, h=0)
        for words, style, ink in paragraphs:
            if words:
                line = line.move_to(top=line.bottom, h=self.measure(words, style, area.w)[1])
                self.write(words, line, style, ink, align)

    def plate(
        self,
        area: Rect,
        fill: Colour | Tint,
        edge: Colour | Tint | None = None,
        *,
        radius: float = 8,
        line: float = 1,
        alpha: int = 255,
    ) -> None:
        picture = shapes.plate(area.size, self.px(radius), fill, edge, self.px(line))
        self.canvas.add(picture, area.topleft, alpha)

    def ring(self, area: Rect, colour: Colour, *, radius: float = 8, line: float = 2.5) -> None:
        """An outline just outside the area."""
        gap = line + 1
        self.plate(
            self.inset(area, -gap, -gap), theme.CLEAR, colour, radius=radius + gap, line=line
        )

    def progress(self, track: Rect, part: float, colour: Colour) -> None:
        radius = track.h / 2 / self.unit
        self.plate(track, theme.CONTROL, radius=radius)
        self.plate(track.move_to(w=max(track.h, round(track.w * part))), colour, radius=radius)

    def centred(self, picture: Surface, at: tuple[float, float], alpha: int = 255) -> None:
        self.canvas.add(picture, (at[0] - picture.width // 2, at[1] - picture.height // 2), alpha)

    def tick_badge(self, area: Rect) -> None:
        """Mark the top right corner of the area as chosen."""
        badge = self.box(24, 24).move_to(topright=area.topright)
        self.plate(badge, theme.GOLD, radius=12)
        self.sign("tick", badge.center, theme.NIGHT, 16)

    def sign(
        self, name: str, at: tuple[int, int], colour: Colour, side: float = 18, alpha: int = 255
    ) -> None:
        self.centred(shapes.sign(name, self.px(side), colour), at, alpha)


def split(area: Rect, parts: int, gap: int, *, down: bool = False) -> list[Rect]:
    """Equal columns of the area, or rows if `down`."""
    length = ((area.h if down else area.w) - gap * (parts - 1)) // parts
    steps = [part * (length + gap) for part in range(parts)]
    if down:
        return [Rect(area.x, area.y + step, area.w, length) for step in steps]
    return [Rect(area.x + step, area.y, length, area.h) for step in steps]


def trimmed(area: Rect, *, left: int = 0, top: int = 0) -> Rect:
    """What remains of the area when so many pixels are cut off its left and its top."""
    return Rect(area.x + left, area.y + top, area.w - left, area.h - top)
