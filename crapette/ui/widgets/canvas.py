"""A frame as a list of pictures. Only what differs from the last frame is painted again."""

from collections import Counter
from difflib import SequenceMatcher

import pygame
from pygame import Rect, Surface

from crapette.ui.art import deadline

_Layer = tuple[Surface | None, tuple[int, int, int, int], int]
"""A picture, its area and its alpha. None darkens what lies below. A frame makes some hundreds,
and a NamedTuple takes several times as long to make."""


class Canvas:
    """Pictures are compared by identity, so one that has been shown must never be changed."""

    def __init__(self) -> None:
        self._layers: list[_Layer] = []
        self._shown: list[_Layer] = []

    @property
    def blank(self) -> bool:
        return not self._shown

    def add(self, picture: Surface, at: tuple[float, float], alpha: int = 255) -> None:
        deadline.check()
        if alpha > 0:
            area = (round(at[0]), round(at[1]), picture.width, picture.height)
            self._layers.append((picture, area, alpha))

    def shade(self, area: Rect, alpha: int) -> None:
        self._layers.append((None, (area.x, area.y, area.w, area.h), alpha))

    def forget(self) -> None:
        """Start afresh, as the window's pixels are gone or a frame was left half drawn."""
        self._layers, self._shown = [], []

    def paint(self, target: Surface) -> list[Rect]:
        """Bring the target up to date, and return the areas that changed."""
        patches = _merged(_changes(self._shown, self._layers), target.get_rect())
        self.end_frame()
        self.repaint(target, *patches)
        return patches

    def end_frame(self) -> None:
        """Take the frame that has been built as shown, and begin an empty one."""
        self._shown, self._layers = self._layers, []

    def repaint(self, target: Surface, *patches: Rect) -> None:
        areas = [area for _picture, area, _alpha in self._shown]
        for patch in patches:
            target.set_clip(patch)
            for index in patch.collidelistall(areas):
                _paint(target, self._shown[index])
        target.set_clip(None)


def _paint(target: Surface, layer: _Layer) -> None:
    picture, area, alpha = layer
    if picture is None:
        target.fill((255 - alpha,) * 3, target.get_clip().clip(area), pygame.BLEND_RGB_MULT)
    elif alpha == 255:
        target.blit(picture, area[:2])
    else:
        picture.set_alpha(alpha)
        target.blit(picture, area[:2])
        picture.set_alpha(255)


def _changes(old: list[_Layer], new: list[_Layer]) -> set[tuple[int, int, int, int]]:
    if old == new:
        return set()
    was, now = Counter(old), Counter(new)
    kept = {layer for layer, times in was.items() if now.get(layer) == times}
    changed = {layer[1] for layer in (*old, *new) if layer not in kept}
    before, after = ([layer for layer in side if layer in kept] for side in (old, new))
    if before != after:
        # A card that lands sinks through the order, and only it needs painting, not all it passes.
        matcher = SequenceMatcher(None, before, after, autojunk=False)
        for change, _, _, first, last in matcher.get_opcodes():
            changed |= {layer[1] for layer in after[first:last] if change != "equal"}
    return changed


def _merged(areas: set[tuple[int, int, int, int]], bounds: Rect) -> list[Rect]:
    """Patches may overlap, as each is painted from the ground up."""
    patches: list[Rect] = []
    for patch in sorted(filter(None, map(bounds.clip, areas)), key=_pixels, reverse=True):
        for other in patch.collideobjectsall(patches):
            if _pixels(patch.union(other)) <= _pixels(patch) + _pixels(other):
                other.union_ip(patch)
                break
        else:
            patches.append(patch)
    whole = patches[0].unionall(patches) if patches else bounds
    return [whole] if sum(map(_pixels, patches)) > _pixels(whole) else patches


def _pixels(area: Rect) -> int:
    return area.w * area.h
