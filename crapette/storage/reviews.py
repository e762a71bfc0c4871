"""The kept reviews of the latest hands, and what they say about a player."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from crapette.storage.database import Database
from crapette.storage.hands import UNREADABLE, FinishedHand
from crapette.storage.history import History
from crapette.storage.statistics import IN_SCOPE, Scope

# The coach is imported where it is used, because the menu would wait for it and has no need of it.
if TYPE_CHECKING:
    from crapette.coach.reasons import Fault
    from crapette.coach.review.decisions import Mistake
    from crapette.coach.review.kept import KeptMistake, KeptReview

_MOST_SITTINGS = 500
"""How many of a person's latest hands the coach looks at."""


class Sitting(NamedTuple):
    """One person's part in one finished hand."""

    game_id: str
    number: int
    seat: int
    saved_at: int
    review: str | None


class Reviewed(NamedTuple):
    sitting: Sitting
    accuracy: float
    mistakes: list["KeptMistake"]


class OwnMistake(NamedTuple):
    hand: FinishedHand
    kept: "KeptMistake"

    @property
    def id(self) -> str:
        return f"{self.hand.game_id} {self.hand.hand_number} {self.kept.done}"

    def restored(self) -> "Mistake":
        """Rebuild the mistake by replaying its hand. Raises `ValueError` if that fails."""
        return self.kept.restored(self.hand.setup.deal(self.hand.seed), self.hand.actions)


class Reviews:
    """A review that this release cannot read counts as not yet made."""

    def __init__(self, db: Database, history: History) -> None:
        self._db, self._history = db, history

    def keep(self, hand: FinishedHand, review: "KeptReview") -> None:
        row = {"game_id": hand.game_id, "number": hand.hand_number, "review": review.to_text()}
        self._db.put("reviews", row)

    def sittings(self, scope: Scope) -> list[Sitting]:
        """The latest first."""
        source = f"""scores LEFT JOIN reviews USING (game_id, number) WHERE {IN_SCOPE}
            ORDER BY sequence DESC LIMIT {_MOST_SITTINGS}"""
        columns = "game_id, number, seat, saved_at, review"
        return list(map(Sitting._make, self._db.many(columns, source, *scope)))

    def hand(self, sitting: Sitting) -> FinishedHand | None:
        return self._history.hand(sitting.game_id, sitting.number)

    def mistakes_of(self, person: str, most: int) -> list[OwnMistake]:
        """The latest first."""
        found: list[OwnMistake] = []
        for one in reviewed(self.sittings(Scope(person))):
            if len(found) < most and one.mistakes and (hand := self.hand(one.sitting)):
                found += (OwnMistake(hand, mistake) for mistake in one.mistakes)
        return found[:most]


@lru_cache(maxsize=_MOST_SITTINGS)
def review_of(sitting: Sitting) -> "KeptReview | None":
    from crapette.coach.review.kept import KeptReview

    with suppress(*UNREADABLE):
        return KeptReview.from_text(sitting.review or "")
    return None


def reviewed(sittings: Sequence[Sitting]) -> list[Reviewed]:
    """The sittings whose review gives the person an accuracy."""
    found = []
    for sitting in sittings:
        if not (review := review_of(sitting)):
            continue
        if (own := dict(enumerate(review.accuracy)).get(sitting.seat)) is not None:
            mistakes = [one for one in review.mistakes if one.seat == sitting.seat]
            found.append(Reviewed(sitting, own, mistakes))
    return found


def faults(hands: Sequence[Reviewed]) -> list[tuple["Fault", int]]:
    """The kinds of mistake in these hands with their counts, the commonest first."""
    from crapette.coach.reasons import Fault

    return Counter(Fault.of(one.aim) for hand in hands for one in hand.mistakes).most_common()
