"""Club evenings: the tables `evenings`, `evening_hands` and `evening_guests`.

`evening_hands` holds the regulars' hands. A person's are ordinary games, known by their ids.
"""

import json
import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from crapette.ai import Level
from crapette.engine import Action, parse_action
from crapette.play.club.evening import DEALS, SEASON, Evening, deal_of
from crapette.play.club.ranking import DealScore, Entrant, EveningScores, Season, sender_key
from crapette.play.daily import margin
from crapette.play.game import Game
from crapette.play.seeds import Origin, commitment
from crapette.play.setup import Player
from crapette.storage.database import Database
from crapette.storage.games import Games
from crapette.storage.hands import UNREADABLE, read_results, read_setup, setup_text, time_of
from crapette.storage.people import People, Profile
from crapette.storage.setups import Setups


class OwedHand(NamedTuple):
    """A hand that a regular has still to play."""

    evening: Evening
    deal: int
    level: Level


class _PlayedDeal(NamedTuple):
    code: str
    number: int
    person: str
    game_id: str
    score: DealScore | None
    """None while the hand is being played."""


class Evenings:
    """A method that names no person is about whoever is playing."""

    def __init__(self, db: Database, games: Games, people: People, setups: Setups) -> None:
        self._db, self._games, self._people, self._setups = db, games, people, setups

    def all(self, code: str = "*") -> list[Evening]:
        """The household's evenings, oldest first."""
        found, source = [], "evenings WHERE code GLOB ? ORDER BY opened_at"
        for one, setup in self._db.many("code, setup", source, code):
            with suppress(*UNREADABLE):
                found.append(Evening(one, read_setup(setup)))
        return found

    def get(self, code: str) -> Evening | None:
        return next(iter(self.all(code)), None)

    def opened_at(self, evening: Evening) -> datetime:
        return time_of(
            self._db.value("SELECT opened_at FROM evenings WHERE code = ?", evening.code)
        )

    def keep(self, evening: Evening) -> None:
        """Add an evening as the newest, even if the clock has been set back."""
        latest = self._db.value("SELECT max(opened_at) FROM evenings") or 0
        row = {"code": evening.code, "opened_at": max(time.time_ns() // 1000, latest + 1)}
        self._db.put("evenings", row | {"setup": setup_text(evening.setup)}, replace=False)

    def keep_guest(self, evening: Evening, guest: Entrant, scores: Sequence[DealScore]) -> None:
        row = {"code": evening.code, "sender": guest.key, "name": guest.name}
        self._db.put(
            "evening_guests", row | {"picture": guest.picture, "scores": json.dumps(scores)}
        )

    def upcoming(self) -> Evening:
        """The evening to go on with, or the newest left to enter under their rules, or a new one.

        A new one is not stored until its first deal is asked for.
        """
        me, usual = self._people.playing.id, self._setups.usual()
        evenings = {evening.code: evening for evening in self.all()}
        begun = [deal.code for deal in self._deals() if deal.person == me and deal.code in evenings]
        finished = [code for code in self._finished_by(me) if code in evenings]
        if unfinished := [code for code in begun if code not in finished]:
            return evenings[unfinished[-1]]
        for evening in reversed(evenings.values()):
            if evening.code not in finished and evening.setup.rules == usual.rules:
                return evening
        this_season = finished[len(finished) - len(finished) % SEASON :]
        return Evening.new(usual, {evenings[code].host for code in this_season})

    def game(self, evening: Evening) -> Game | None:
        """The next deal, new or as it was left, or None once all three are over."""
        self.keep(evening)
        me = self._people.playing
        mine = {deal.number: deal for deal in self._deals(evening.code) if deal.person == me.id}
        number = next((n for n in DEALS if not (n in mine and mine[n].score)), None)
        if number is None:
            return None
        if number in mine and (game := self._games.load(mine[number].game_id)):
            return game
        seed = evening.seed(number)
        query = "SELECT 1 FROM hands JOIN seats USING (game_id) WHERE commitment = ? AND person = ?"
        origin = Origin.KNOWN if self._db.value(query, commitment(seed), me.id) else Origin.FRESH
        # The time that somebody needs for a proof is their own, whoever opened the evening.
        seconds = self._setups.usual().proof_seconds
        setup = replace(evening.setup_for(Player(me.name)), proof_seconds=seconds)
        return Game(setup, seed, game_id=evening.game_id(number, me.id), origin=origin)

    def spoiled_by(self, seeds: Collection[str | None]) -> Evening | None:
        """An evening of which one of these seeds would show a deal that they have yet to play."""
        played = """SELECT 1 FROM hands JOIN seats USING (game_id)
            WHERE commitment = ? AND person = ? AND result != '' """
        me = self._people.playing.id
        for evening in self.all():
            for seed in map(evening.seed, DEALS):
                if seed in seeds and not self._db.value(played, commitment(seed), me):
                    return evening
        return None

    def scores(self, evening: Evening) -> EveningScores:
        return self._scores([evening], evening.code)[evening.code]

    def all_scores(self) -> dict[str, EveningScores]:
        """The scores of every evening by its code, oldest first."""
        return self._scores(self.all(), "*")

    def seasons(self, person: Profile) -> list[Season]:
        """A person's seasons in order. The last is the one that their next evening will be in."""
        scores = self.all_scores()
        played = [scores[code] for code in self._finished_by(person.id) if code in scores]
        firsts = enumerate(range(0, len(played) + 1, SEASON), 1)
        return [Season(n, entrant_of(person), played[at : at + SEASON]) for n, at in firsts]

    def next_owed(self, urgent: str = "") -> OwedHand | None:
        """The next hand for a regular: of the evening with the code `urgent`, or the newest."""
        query = """SELECT code FROM evenings
            WHERE (SELECT count(*) FROM evening_hands WHERE code = evenings.code) < ?
            ORDER BY code = ? DESC, opened_at DESC"""
        for (code,) in self._db.rows(query, len(DEALS) * (len(Level) - 1), urgent):
            if evening := self.get(code):
                done = self._db.rows("SELECT deal, level FROM evening_hands WHERE code = ?", code)
                wanted = ((deal, level) for deal in DEALS for level in evening.regulars)
                return OwedHand(evening, *next(one for one in wanted if one not in done))
        return None

    def keep_hand(self, hand: OwedHand, score: int, log: str) -> None:
        row = {"code": hand.evening.code, "deal": hand.deal, "level": hand.level.value}
        self._db.put("evening_hands", row | {"score": score, "log": log}, replace=False)

    def actions(self, evening: Evening, deal: int, entrant: Entrant) -> tuple[Action, ...]:
        """How a regular or a person here played a deal. Raises one of `UNREADABLE` if lost."""
        if entrant.level:
            query = "SELECT log FROM evening_hands WHERE code = ? AND deal = ? AND level = ?"
            log = self._db.value(query, evening.code, deal, entrant.key)
        else:
            theirs = (one for one in self._deals(evening.code) if one.person == entrant.key)
            game_id = next((one.game_id for one in theirs if one.number == deal), None)
            query = "SELECT log FROM hands WHERE game_id = ?"
            log = self._db.value(query, game_id)
        if not log:
            raise KeyError(f"{entrant.key} has no log of deal {deal}")
        return tuple(map(parse_action, log.splitlines()))

    def _deals(self, code: str = "*") -> list[_PlayedDeal]:
        """People's deals, in the order of their last play.

        A copy, or joining two people, can give somebody a deal twice. The first to end counts.
        """
        columns = "game_id, person, result, assisted, origin"
        source = """hands JOIN seats USING (game_id)
            WHERE game_id GLOB ? AND seat = 0 ORDER BY +sequence"""
        found: dict[tuple[str, int, str], _PlayedDeal] = {}
        for game_id, person, result, assisted, origin in self._db.many(
            columns, source, f"evening-{code}-*"
        ):
            if not (deal := deal_of(game_id)):
                continue
            key = (*deal, person)
            if key in found and found[key].score:
                continue
            with suppress(*UNREADABLE):
                helped = bool(assisted) or origin == Origin.KNOWN
                score = DealScore(margin(read_results(result)[0]), helped) if result else None
                found.pop(key, None)
                found[key] = _PlayedDeal(*key, game_id, score)
        return [*found.values()]

    def _finished_by(self, person: str) -> list[str]:
        """The codes of the evenings that a person has finished, in that order."""
        left: dict[str, int] = defaultdict(lambda: len(DEALS))
        finished = []
        for deal in self._deals():
            if deal.person == person and deal.score:
                left[deal.code] -= 1
                finished += [deal.code] * (not left[deal.code])
        return finished

    def _scores(self, evenings: Sequence[Evening], code: str) -> dict[str, EveningScores]:
        """The scores of these evenings, whose codes match the pattern `code`."""
        regulars = {level.value: Entrant.regular(level) for level in Level}
        scores: dict[str, dict[Entrant, dict[int, DealScore]]] = defaultdict(dict)
        for evening in evenings:
            scores[evening.code] = {regulars[level]: {} for level in evening.regulars}
        source = "evening_hands WHERE code GLOB ?"
        for one, deal, level, score in self._db.many("code, deal, level, score", source, code):
            with suppress(KeyError):
                scores[one][regulars[level]][deal] = DealScore(score)
        people = {profile.id: entrant_of(profile) for profile in self._people.present()}
        for played in self._deals(code):
            if entrant := people.get(played.person):
                deals = scores[played.code].setdefault(entrant, {})
                deals |= {played.number: played.score} if played.score else {}
        query = "SELECT code, sender, name, picture, scores FROM evening_guests WHERE code GLOB ?"
        for one, sender, name, picture, text in self._db.rows(query, code):
            with suppress(*UNREADABLE):
                guest = Entrant(sender, name=name, picture=picture, is_guest=True)
                sent = dict(zip(DEALS, map(DealScore._make, json.loads(text)), strict=True))
                if not any(_is_same(guest, sent, *other) for other in scores[one].items()):
                    scores[one][guest] = sent
        return {one.code: EveningScores(one, scores[one.code]) for one in evenings}


def entrant_of(person: Profile) -> Entrant:
    return Entrant(person.id, name=person.name, picture=person.picture)


def _is_same(
    guest: Entrant, sent: dict[int, DealScore], other: Entrant, scores: dict[int, DealScore]
) -> bool:
    """Whether a guest is somebody in the table, whose text has come back or whose copy came too."""
    return guest.key == sender_key(other.key) or (guest.name, sent) == (other.name, scores)
