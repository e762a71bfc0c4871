"""Works out the luck of rated hands on the thinker, in slices so short that no move waits."""

import time
from collections.abc import Iterator
from concurrent.futures import Future

from crapette.storage.hands import UNREADABLE
from crapette.storage.ratings import RatedHand
from crapette.storage.store import Store
from crapette.ui.app.thinker import Thinker

_SLICE, _AFTER_LAUNCH = 0.03, 2.0


class Rater:
    """It looks at the hands of whoever is playing: after the launch, and when asked to `look`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._due_in = _AFTER_LAUNCH
        self._people = [store.profile.id]
        """Those whose hands are still to be looked at."""
        self._steps: Iterator[bool] | None = None
        self._slice: Future[bool | None] | None = None
        self.news = 0
        """This grows whenever a rating has changed, so that screens can follow."""

    def look(self, person: str) -> None:
        """Start again from this person's latest hand."""
        self._people = [person, *(other for other in self._people if other != person)]
        self._due_in, self._steps = 0.0, None

    def poll(self, thinker: Thinker, seconds: float) -> bool:
        """Start the next slice if the last is done. True if there is news."""
        self._due_in -= seconds
        if self._slice and not self._slice.done():
            return False
        done, self._slice = self._slice, None
        changed = bool(done and done.result())
        if done and done.result() is None and self._steps:
            self._steps = None
            del self._people[0]
        if self._people and self._due_in <= 0:
            steps = self._steps = self._steps or self._work(self._people[0])
            self._slice = thinker.think(lambda: next(steps, None))
        self.news += changed
        return changed

    def _work(self, person: str) -> Iterator[bool]:
        """Say after each slice whether it finished a hand that is worth showing."""
        hands = self._store.ratings.awaiting_luck(person)
        for hand in reversed(hands):
            yield from self._find_luck(hand)
            # A long history would otherwise make the rating flicker while it is caught up with.
            yield hand in (hands[0], hands[-1])

    def _find_luck(self, rated: RatedHand) -> Iterator[bool]:
        # The menu would wait for this import, so it is made on the thinker.
        from crapette.coach.review.timeline import tracing

        luck, until = None, time.perf_counter() + _SLICE
        try:
            if hand := self._store.history.hand(rated.game_id, rated.number):
                work = tracing(hand.setup.deal(hand.seed), hand.actions)
                while True:
                    next(work)
                    if time.perf_counter() >= until:
                        yield False
                        until = time.perf_counter() + _SLICE
        except StopIteration as finished:
            luck = finished.value.luck[rated.seat]
        except UNREADABLE:
            pass
        self._store.ratings.keep_luck(rated, luck)
