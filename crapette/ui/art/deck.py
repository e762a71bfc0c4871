"""Card pictures at the sizes in use, drawn a few per frame so that no frame stalls."""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Surface

from crapette.engine import Card, RuleSet
from crapette.ui import art

Size = tuple[int, int]

_FRAME_BUDGET = 0.004
SHARED_BACK = 3
_SIZES_KEPT = 2


class Look(NamedTuple):
    style: art.DeckStyle
    back: str


class Deck:
    def __init__(self, look: Look) -> None:
        self.look = look
        self.unfinished = False
        """Whether a scaled picture stood in for a card in this frame, so that another is due."""
        self._pictures: dict[object, dict[Size, Surface]] = {}
        self._stand_ins: dict[tuple[object, Size], Surface] = {}
        self._budget = _FRAME_BUDGET

    def restyle(self, look: Look) -> None:
        if look != self.look:
            self.look = look
            self._pictures.clear()
            self._stand_ins.clear()

    def begin_frame(self) -> None:
        if not self.unfinished:
            self._stand_ins.clear()
        self.unfinished = False
        self._budget = _FRAME_BUDGET

    def face(self, card: Card, rules: RuleSet, size: Size) -> Surface:
        mark = card.pack if rules.foundation_own_pack else None
        draw = partial(art.face, card.rank, card.suit, mark, size, self.look.style)
        return self._picture((card.rank, card.suit, mark), size, draw)

    def back(self, card: Card, rules: RuleSet, size: Size) -> Surface:
        pack = SHARED_BACK if rules.packs_shuffled_together else card.pack
        return self._picture(pack, size, partial(art.back, self.look.back, pack, size))

    def _picture(self, key: object, size: Size, draw: Callable[[], Surface]) -> Surface:
        sizes = self._pictures.setdefault(key, {})
        if size in sizes:
            return sizes[size]
        if sizes and self._budget <= 0:
            self.unfinished = True
            if (key, size) not in self._stand_ins:
                self._stand_ins[key, size] = pygame.transform.smoothscale(sizes[max(sizes)], size)
            return self._stand_ins[key, size]
        started = time.perf_counter()
        sizes[size] = draw()
        self._budget -= time.perf_counter() - started
        if len(sizes) > _SIZES_KEPT:
            del sizes[next(iter(sizes))]
        return sizes[size]
