"""Saving games and going on with them: the tables `hands` and `seats`.

A seat's `person` is set only for the people at this screen. One who has no name among several
people could be anybody, and is "player 2" in place of an id.
"""

from collections.abc import Callable
from typing import TypeVar

from crapette.play.club.evening import deal_of
from crapette.play.game import Game
from crapette.play.setup import Setup
from crapette.storage import scores
from crapette.storage.database import Database
from crapette.storage.hands import (
    COLUMNS,
    UNREADABLE,
    SavedGame,
    StoredHand,
    checksum,
    read_setup,
    setup_text,
)
from crapette.storage.notices import Notice, Noticeboard, Trouble
from crapette.storage.people import People, tidy

T = TypeVar("T")


class Games:
    def __init__(self, db: Database, people: People, notices: Noticeboard) -> None:
        self._db, self._people, self._notices = db, people, notices
        self._unreadable: set[str] = set()

    def save(self, game: Game, person: str | None = None) -> None:
        """`person` is whose online game it is, if it is not that of whoever is playing."""
        db, hand = self._db, StoredHand.of(game)
        with db.transaction():
            ended = "SELECT log FROM hands WHERE game_id = ? AND number = ? AND result != ''"
            if db.value(ended, hand.game_id, hand.number) == hand.log:
                return
            if not self.people_in(game.id):
                self._seat(game, person)
            latest = db.value("SELECT max(sequence) FROM hands") or 0
            put_hand(db, hand._replace(sequence=max(hand.sequence, latest + 1)))

    def unfinished(self) -> list[SavedGame]:
        """The games that can be continued, newest first."""
        found = self.read(StoredHand.saved_game, "offered ORDER BY sequence DESC")
        readable = (saved for saved in found if saved.id not in self._unreadable)
        # The picture of somebody else's deal of a club evening would give its cards away.
        return [saved for saved in readable if not deal_of(saved.id) or self.is_mine(saved)]

    def is_mine(self, saved: SavedGame) -> bool:
        """A game is the current player's, unless all who play it are others of the household."""
        me, seated = self._people.playing, set(filter(None, self.people_in(saved.id)))
        others = {profile.id for profile in self._people.present() if profile.name} - {me.id}
        return not (me.name and seated and seated <= others)

    def load(self, game_id: str) -> Game | None:
        found = self.read(StoredHand.replay, "game_id = ? ORDER BY number DESC LIMIT 1", game_id)
        return found[0] if found else None

    def discard(self, game_id: str) -> None:
        """Stop offering a game. Its finished hands stay in the history."""
        _withdraw(self._db, game_id)

    def people_in(self, game_id: str) -> list[str | None]:
        """The id of the person in each seat, or None for a computer or somebody elsewhere."""
        seats = self._db.rows("SELECT person FROM seats WHERE game_id = ? ORDER BY seat", game_id)
        return [person for (person,) in seats]

    def read(self, decode: Callable[[StoredHand], T], condition: str, *values: object) -> list[T]:
        """Read hands, with today's names. The player is told once of a game that is unreadable."""
        found, query = [], f"SELECT {COLUMNS} FROM hands WHERE {condition}"
        for hand in map(StoredHand._make, self._db.rows(query, *values)):
            try:
                found.append(decode(self._with_names(hand)))
            except UNREADABLE:
                if hand.game_id not in self._unreadable:
                    self._unreadable.add(hand.game_id)
                    self._notices.post(Notice(Trouble.GAME_UNREADABLE, detail=hand.game_id))
        return found

    def _with_names(self, hand: StoredHand) -> StoredHand:
        stored = read_setup(hand.setup)
        setup = self._people.with_names(stored, self.people_in(hand.game_id))
        return hand if setup == stored else hand._replace(setup=setup_text(setup))

    def _seat(self, game: Game, person: str | None) -> None:
        setup = game.setup
        for seat, player in enumerate(setup.players):
            seated = (person or self._person_at(setup, seat)) if seat in setup.here else None
            row = {"game_id": game.id, "seat": seat, "person": seated}
            self._db.put("seats", row | {"name": player.name, "level": player.level})

    def _person_at(self, setup: Setup, seat: int) -> str:
        people, name = self._people, tidy(setup.players[seat].name)
        if setup.online:
            return (people.named(name) or people.playing).id
        if not name:
            return people.playing.id if len(setup.people) == 1 else f"player {seat + 1}"
        # A guest is kept out of sight, and finds their hands if they are ever added.
        return (people.owner(name) or people.create(name, removed=True)).id


def put_hand(db: Database, hand: StoredHand) -> None:
    """Store a hand, whose game has its seats, in place of what there was of it."""
    with db.transaction():
        query = "SELECT sequence FROM hands WHERE game_id = ? AND number = ? AND result != ''"
        if (ended := db.value(query, hand.game_id, hand.number)) is not None:
            scores.forget(db, hand.game_id, ended)
        _withdraw(db, hand.game_id)
        row = hand._asdict()
        db.put("hands", row | {"checksum": checksum(row)})
        scores.count(db, hand)


def _withdraw(db: Database, game_id: str) -> None:
    db.write("UPDATE hands SET offered = 0 WHERE game_id = ? AND +offered", game_id)
