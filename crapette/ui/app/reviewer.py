"""Reviews hands on the thinker, in slices so short that no computer's move waits for one."""

import time
from collections.abc import Generator
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from crapette.play.setup import Setup
from crapette.storage.hands import UNREADABLE, FinishedHand
from crapette.storage.reviews import Reviews
from crapette.ui.app.thinker import Thinker

# These are imported where they are used, because the menu would wait for them.
if TYPE_CHECKING:
    from crapette.coach.review.report import Progress, Review
    from crapette.coach.review.story import Story
    from crapette.records import RecordedHand

_SLICE, _SLICE_WHILE_WATCHED = 0.03, 0.15
_MOST_JOBS = 3
"""So many reviews that nobody waits for are kept, so that going back to one resumes it."""


class Job:
    def __init__(self, setup: Setup, hand: "RecordedHand") -> None:
        self.progress = 0.0
        self.story: Story | None = None
        """It is there before the review is, and gains the mistakes with it."""
        self.review: Review | None = None
        self.over = False
        """Whether the work has ended. Without a review, the hand could not be replayed."""
        self.watched = False
        self.awaited = False
        """Whether its screen is open under another, and will be come back to."""
        self.to_keep: FinishedHand | None = None
        self._work = _work(setup, hand)

    def advance(self, seconds: float) -> None:
        until = time.perf_counter() + seconds
        try:
            while time.perf_counter() < until:
                self.progress, self.story = next(self._work)
        except StopIteration as finished:
            self.review, self.story = finished.value, finished.value.story
            self.over = True
        except UNREADABLE:
            self.over = True


class Reviewer:
    def __init__(self, reviews: Reviews) -> None:
        self._reviews = reviews
        self._jobs: dict[object, Job] = {}
        self._slice: Future[None] | None = None

    @property
    def waiting(self) -> int:
        """How many finished hands have still to have their review kept."""
        return sum(job.to_keep is not None for job in self._jobs.values())

    def job(self, setup: Setup, hand: "RecordedHand") -> Job:
        """The job for a hand. It advances only while it is `watched`, `awaited` or to be kept."""
        key = setup.rules, len(setup.players), setup.options, (*setup.coached,), hand
        job = self._jobs.pop(key, None) or Job(setup, hand)
        idle = [key for key, one in self._jobs.items() if not (one.watched or one.to_keep)]
        for old in idle[: 1 - _MOST_JOBS]:
            del self._jobs[old]
        self._jobs[key] = job
        return job

    def keep(self, hand: FinishedHand) -> None:
        from crapette.records import RecordedHand

        with suppress(*UNREADABLE):
            recorded = RecordedHand(hand.seed, hand.actions, hand.setup.starter)
            self.job(hand.setup, recorded).to_keep = hand

    def poll(self, thinker: Thinker) -> None:
        if self._slice and not self._slice.done():
            return
        if done := self._slice:
            self._slice = None
            done.result()
        for job in self._jobs.values():
            if job.over and (hand := job.to_keep):
                job.to_keep = None
                if job.review:
                    from crapette.coach.review.kept import KeptReview

                    self._reviews.keep(hand, KeptReview.of(job.review, hand.setup.here))
        unfinished = (job for job in self._jobs.values() if not job.over)
        if wanted := [job for job in unfinished if job.watched or job.awaited or job.to_keep]:
            job = max(wanted, key=lambda job: job.watched)
            seconds = _SLICE_WHILE_WATCHED if job.watched else _SLICE
            self._slice = thinker.think(partial(job.advance, seconds))


def _work(setup: Setup, hand: "RecordedHand") -> Generator["Progress", None, "Review"]:
    from crapette.coach.review.report import reviewing

    return (yield from reviewing(hand.deal(setup), hand.log, setup.coached))
