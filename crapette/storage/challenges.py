"""The daily challenges: each person's first attempts, and the table `pars`."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from crapette.engine import Ending, Result, RuleSet
from crapette.play import daily
from crapette.play.game import Game
from crapette.play.seeds import Origin, commitment
from crapette.storage.database import Database
from crapette.storage.games import Games
from crapette.storage.hands import (
    UNREADABLE,
    FinishedHand,
    StoredHand,
    read_results,
    read_setup,
    result_line,
)
from crapette.storage.people import People

_SAT_AT = "EXISTS (SELECT 1 FROM seats WHERE seats.game_id = hands.game_id AND person GLOB ?)"


@dataclass(frozen=True, slots=True)
class DailyAttempt:
    """The attempt that counts at one daily challenge."""

    day: date
    origin: Origin
    assisted: bool
    hand: FinishedHand | None
    """The finished hand, or None while it is unfinished."""
    aided: bool = False
    """Whether an aid made or pointed out a required play."""
    rules: RuleSet = daily.STANDARD

    @property
    def breaks_streak(self) -> bool:
        resigned = self.hand is not None and self.hand.result.ending is Ending.RESIGNED
        return resigned or self.origin is not Origin.DAILY


class Challenges:
    """Every method but `attempt_of` and those for pars is about whoever is playing."""

    def __init__(self, db: Database, games: Games, people: People) -> None:
        self._db, self._games, self._people = db, games, people

    def attempts(self, month: date) -> dict[date, DailyAttempt]:
        """The first attempts at the challenges of this day's month."""
        return self._attempts(daily.seed_for(month)[:-2])

    def attempt_of(self, hand: FinishedHand) -> DailyAttempt | None:
        if not (day := daily.day_of(hand.game_id)):
            return None
        aided = bool(self._db.value("SELECT aided FROM hands WHERE game_id = ?", hand.game_id))
        return DailyAttempt(day, hand.origin, hand.assisted, hand, aided, hand.setup.rules)

    def streak(self, today: date) -> daily.Streak:
        source = f"""hands WHERE game_id GLOB '{daily.IDS}' AND origin = ? AND result != ''
            AND result NOT LIKE '%"resigned"%' AND {_SAT_AT}"""
        played = self._db.many("game_id, saved_at", source, Origin.DAILY, self._people.playing.id)
        kept = {
            day: daily.local_date(saved_at / 1e6)
            for game_id, saved_at in played
            if (day := daily.day_of(game_id))
        }
        attempt = self._attempts(daily.seed_for(today)).get(today)
        return daily.streak(kept, today, forfeited=bool(attempt and attempt.breaks_streak))

    def game(self, day: date, today: date, rules: RuleSet = daily.STANDARD) -> Game:
        """The day's first attempt, new or as it was left; once that is over, a repeat."""
        seed, me = daily.seed_for(day), self._people.playing
        setup = self._people.with_names(daily.setup_for(rules), [me.id])
        if firsts := self._firsts(seed):
            game = self._games.load(firsts[day].game_id)
            return game if game and not game.over else Game(setup, seed)
        # Somebody nameless among several people may have been anybody.
        query = f"SELECT 1 FROM hands WHERE commitment = ? AND ({_SAT_AT} OR {_SAT_AT})"
        seen = bool(self._db.value(query, commitment(seed), me.id, "player *"))
        return daily.first_attempt(day, today, setup, me.id, seen=seen)

    def par(self, day: date, rules: RuleSet = daily.STANDARD) -> Result | None:
        """The stored par, or None if it has yet to be worked out or cannot be read."""
        query = "SELECT result FROM pars WHERE day = ? AND rules = ?"
        with suppress(*UNREADABLE):
            (result,) = read_results(self._db.value(query, str(day), _text(rules)) or "")
            return result
        return None

    def keep_par(self, day: date, result: Result, rules: RuleSet = daily.STANDARD) -> None:
        row = {"day": str(day), "rules": _text(rules), "result": result_line(result)}
        self._db.put("pars", row)

    def _attempts(self, prefix: str) -> dict[date, DailyAttempt]:
        return {day: _attempt(day, hand) for day, hand in self._firsts(prefix).items()}

    def _firsts(self, prefix: str) -> dict[date, StoredHand]:
        """Each day's first attempt. Of two made on different computers, the earlier counts."""
        mine = f"game_id GLOB '{prefix}*' AND {_SAT_AT} ORDER BY +sequence DESC"
        hands = self._games.read(lambda hand: hand, mine, self._people.playing.id)
        return {day: hand for hand in hands if (day := daily.day_of(hand.game_id))}


def _attempt(day: date, stored: StoredHand) -> DailyAttempt:
    hand = stored.finished_hand() if stored.result else None
    aided, rules = bool(stored.aided), read_setup(stored.setup).rules
    return DailyAttempt(day, Origin(stored.origin), bool(stored.assisted), hand, aided, rules)


def _text(rules: RuleSet) -> str:
    return json.dumps(rules.to_json())
