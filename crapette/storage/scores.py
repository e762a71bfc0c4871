"""A row for each person in each finished hand and match, which the statistics add up.

The tables `scores` and `match_scores` hold nothing that cannot be worked out again from the hands.
"""

import json
from contextlib import suppress
from enum import StrEnum

from crapette.ai import Level
from crapette.engine import Match, RuleSet
from crapette.play.seeds import Origin
from crapette.play.setup import Setup
from crapette.play.variants import built_in
from crapette.play.verdict import Verdict
from crapette.storage.database import Database
from crapette.storage.hands import COLUMNS, UNREADABLE, StoredHand

PEOPLE = "people"
"""The level of a hand without a computer."""
_TABLES = ("scores", "match_scores")


class Standing(StrEnum):
    """Whether a hand was played with help, or with cards that could be known."""

    FAIR = "fair"
    ASSISTED = "assisted"
    PRACTICE = "practice"

    @staticmethod
    def of(origin: Origin, assisted: bool) -> "Standing":
        if assisted:
            return Standing.ASSISTED
        return Standing.PRACTICE if origin is Origin.KNOWN else Standing.FAIR


def count(db: Database, stored: StoredHand) -> None:
    """A hand that cannot be read is left out. The history reports it."""
    if not (stored.result and stored.counts):
        return
    with suppress(*UNREADABLE):
        hand, game_id = stored.finished_hand(), stored.game_id
        setup, match = hand.setup, hand.match
        game = {"sequence": stored.sequence, "game_id": game_id, "level": _level(setup)}
        game["rules"] = _rules_key(setup.rules)
        here = "SELECT seat, person FROM seats WHERE game_id = ? AND person NOT NULL"
        for seat, person in db.rows(here, game_id):
            row = game | {"seat": seat, "person": person}
            standing = Standing.of(hand.origin, hand.assisted)
            db.put("scores", row | _in_hand(stored, match, seat) | {"standing": standing})
            if setup.is_match and match.over:
                standing = _match_standing(db, game_id)
                db.put("match_scores", row | _in_match(match, seat) | {"standing": standing})


def forget(db: Database, game_id: str, sequence: int) -> None:
    for table in _TABLES:
        db.write(f"DELETE FROM {table} WHERE sequence = ? AND game_id = ?", sequence, game_id)


def count_again(db: Database) -> None:
    with db.transaction():
        for table in _TABLES:
            db.write(f"DELETE FROM {table}")
        for row in db.rows(f"SELECT {COLUMNS} FROM hands ORDER BY sequence"):
            count(db, StoredHand(*row))


def _in_hand(stored: StoredHand, match: Match, seat: int) -> dict[str, object]:
    result, calls = match.results[-1], stored.touch_calls
    made = [call.proved for call in calls if call.caller == seat]
    met = [call.proved for call in calls if call.offender == seat]
    points = result.points if result.winner == seat else 0
    return {
        "number": stored.number,
        "saved_at": stored.saved_at,
        "verdict": Verdict.of(result.winner, seat),
        "points": points,
        "conceded": result.points - points,
        "calls": len(made),
        "proved": sum(made),
        "suffered": len(met),
        "caught": sum(met),
    }


def _in_match(match: Match, seat: int) -> dict[str, object]:
    totals = match.totals
    rival = max((one for one in range(len(totals)) if one != seat), key=totals.__getitem__)
    return {
        "hands": len(match.results),
        "verdict": Verdict.of(match.winner, seat),
        "rival": rival,
        "total": totals[seat],
        "rival_total": totals[rival],
    }


def _match_standing(db: Database, game_id: str) -> Standing:
    """One assisted or practice hand sets the whole match apart."""
    query = "SELECT max(origin = ?), max(assisted) FROM hands WHERE game_id = ?"
    ((known, assisted),) = db.rows(query, Origin.KNOWN, game_id)
    return Standing.of(Origin.KNOWN if known else Origin.FRESH, assisted)


def _rules_key(rules: RuleSet) -> str:
    """A family's rules go by their name, in quotes, as it may be a built-in set's too."""
    return rules.name if built_in(rules) else json.dumps(rules.name)


def _level(setup: Setup) -> str:
    """The level of the strongest computer at the table."""
    levels = {player.level for player in setup.players}
    return next((level.value for level in reversed(Level) if level in levels), PEOPLE)
