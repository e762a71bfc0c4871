"""Runs the search for trophies on the thinker, in slices so short that no move waits for one."""

import time
from collections.abc import Iterator
from concurrent.futures import Future
from typing import TYPE_CHECKING

from crapette.storage.store import Store
from crapette.ui.app.thinker import Thinker

if TYPE_CHECKING:
    from crapette.coach.trophies.career import Career

_SLICE, _AFTER_LAUNCH = 0.02, 4.0
_MANY_SLICES = 50


class TrophyFinder:
    """It searches a little after the launch, and again whenever a screen asks it to `look`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._due_in: float | None = _AFTER_LAUNCH
        """The seconds until a new search is wanted, if one is."""
        self._slices: Iterator[bool] | None = None
        self._slice: Future[bool | None] | None = None
        self._taken = 0
        self.careers: dict[str, Career] = {}
        """Each person's, as the last whole search left it."""
        self.news = 0
        """This grows whenever a trophy is found or a search ends, so that screens can follow."""

    @property
    def searching(self) -> bool:
        return self._due_in is not None or self._slices is not None

    @property
    def is_behind(self) -> bool:
        """Whether the search has gone on for long enough to be worth a word."""
        return self._slices is not None and self._taken >= _MANY_SLICES

    def look(self) -> None:
        """Call this when there may be new hands."""
        self._due_in = 0.0

    def poll(self, thinker: Thinker, seconds: float) -> bool:
        """Start the next slice if the last is done. True if there is news."""
        if self._due_in is not None:
            self._due_in -= seconds
        if self._slice and not self._slice.done():
            return False
        done, self._slice = self._slice, None
        found = done.result() if done else False
        if found is None:
            self._slices = None
        if not self._slices and self._due_in is not None and self._due_in <= 0:
            self._due_in, self._slices, self._taken = None, self._search(), 0
        if slices := self._slices:
            self._slice = thinker.think(lambda: next(slices, None))
            self._taken += 1
        self.news += found is not False
        return found is not False

    def _search(self) -> Iterator[bool]:
        """Say after each slice whether it found a trophy."""
        # The menu would wait for this import, so it is made on the thinker.
        from crapette.storage.trophy_search import TrophySearch

        search, given = TrophySearch(self._store), 0
        until = time.perf_counter() + _SLICE
        for _pause in search.steps():
            if time.perf_counter() >= until:
                yield search.given > given
                given, until = search.given, time.perf_counter() + _SLICE
        self.careers = search.careers
