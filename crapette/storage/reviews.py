"""The kept reviews of the latest hands, and what they say about a player."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from sqlite3 import Connection
from statistics import fmean
from typing import NamedTuple

from crapette.ai import Level
from crapette.coach.reasons import Fault
from crapette.coach.review.decisions import Mistake
from crapette.coach.review.kept import KeptMistake, KeptReview
from crapette.play.verdict import Verdict
from crapette.storage import tables
from crapette.storage.db_writer import Change, DbWriter
from crapette.storage.hands import UNREADABLE, FinishedHand
from crapette.storage.statistics import PEOPLE, Scope

_KIND = "review"
MOST_KEPT = 500
"""Every backup copies them all, and any of them can be made again from its hand."""
FEWEST_HANDS, _LATEST_HANDS = 3, 10
_MOSTLY, _SELDOM, _FAR_BEHIND = 0.7, 0.3, 0.05


class Sitting(NamedTuple):
    """One person's part in one finished hand."""

    player: str
    rules: str
    level: str
    standing: str
    game_id: str
    number: int
    seat: int
    outcome: int
    saved_at: int

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(max(0, self.saved_at) / 1e6, UTC)


class Reviewed(NamedTuple):
    sitting: Sitting
    accuracy: float
    against: float
    """The accuracy of the best of the others."""
    mistakes: list[KeptMistake]


class OwnMistake(NamedTuple):
    hand: FinishedHand
    kept: KeptMistake

    @property
    def id(self) -> str:
        return f"{_name(self.hand.game_id, self.hand.hand_number)} {self.kept.done}"

    def restored(self) -> Mistake:
        """It plays the hand again up to there. Raises `ValueError` if that cannot be done."""
        return self.kept.restored(self.hand.setup.deal(self.hand.seed), self.hand.actions)


class Reviews:
    """A review that this release cannot read counts as not yet made."""

    def __init__(self, db: DbWriter) -> None:
        self._db = db
        self._made: dict[str, KeptReview] = {}

    def keep(self, hand: FinishedHand, review: KeptReview) -> None:
        name, text = _name(hand.game_id, hand.hand_number), review.to_text()

        def save(db: Connection) -> None:
            tables.save_choice(db, _KIND, name, text)
            tables.trim_choices(db, _KIND, MOST_KEPT)

        self._made[name] = review
        self._db.submit(Change((_KIND, name), save))

    def of(self, sitting: Sitting) -> KeptReview | None:
        name = _name(sitting.game_id, sitting.number)
        return self._made.get(name) or self._stored.get(name)

    def hand(self, sitting: Sitting) -> FinishedHand | None:
        for row in self._db.read(lambda db: tables.one_hand(db, sitting.game_id, sitting.number)):
            with suppress(*UNREADABLE):
                return row.finished_hand()
        return None

    def sittings(self) -> list[Sitting]:
        """The latest first."""
        return list(
            map(Sitting._make, self._db.read(lambda db: tables.latest_seats(db, MOST_KEPT)))
        )

    def reviewed(self, sittings: Sequence[Sitting]) -> list[Reviewed]:
        """Those that have an accuracy."""
        found = []
        for sitting in sittings:
            review = self.of(sitting) or KeptReview((), ())
            others = dict(enumerate(review.accuracy))
            if (own := others.pop(sitting.seat, None)) is not None:
                mistakes = [one for one in review.mistakes if one.seat == sitting.seat]
                against = max((one for one in others.values() if one is not None), default=own)
                found.append(Reviewed(sitting, own, against, mistakes))
        return found

    def mistakes_of(self, players: Collection[str], most: int) -> list[OwnMistake]:
        """The latest first. `players` are the `names` of a profile."""
        found: list[OwnMistake] = []
        for one in self.reviewed([each for each in self.sittings() if each.player in players]):
            if len(found) < most and one.mistakes and (hand := self.hand(one.sitting)):
                found += (OwnMistake(hand, mistake) for mistake in one.mistakes)
        return found[:most]

    @cached_property
    def _stored(self) -> dict[str, KeptReview]:
        stored = {}
        for name, text in self._db.read(lambda db: tables.choices(db, _KIND)).items():
            with suppress(*UNREADABLE):
                stored[name] = KeptReview.from_text(text)
        return stored


def within(scope: Scope, sittings: Sequence[Sitting]) -> list[Sitting]:
    return [one for one in sittings if scope.holds(*one[:4])]


def faults(hands: Sequence[Reviewed]) -> list[tuple[Fault, int]]:
    """The commonest first."""
    return Counter(Fault.of(one.aim) for hand in hands for one in hand.mistakes).most_common()


def next_opponent(hands: Sequence[Reviewed]) -> tuple[Level, int] | None:
    """From the latest hands against the level last played: a level, and 1 if it is a step up."""
    played = [hand for hand in hands if hand.sitting.level != PEOPLE]
    latest = [hand for hand in played if hand.sitting.level == played[0].sitting.level]
    if len(latest := latest[:_LATEST_HANDS]) < FEWEST_HANDS:
        return None
    lead = fmean(hand.accuracy - hand.against for hand in latest)
    decided = [hand.sitting.outcome for hand in latest if hand.sitting.outcome != Verdict.DRAWN]
    won = fmean(decided) if len(decided) >= FEWEST_HANDS else 0.5
    step = 1 if lead >= 0 or won >= _MOSTLY else -1 if lead < -_FAR_BEHIND and won <= _SELDOM else 0
    levels = list(Level)
    now = levels.index(Level(latest[0].sitting.level))
    place = max(0, min(len(levels) - 1, now + step))
    return levels[place], place - now


def _name(game_id: str, number: int) -> str:
    return f"{game_id} {number}"
