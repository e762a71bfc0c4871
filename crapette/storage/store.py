"""Everything the app keeps between runs: the settings, and one object for each kind of data."""

import threading
from pathlib import Path
from typing import Any

from crapette.storage.challenges import Challenges
from crapette.storage.evenings import Evenings
from crapette.storage.family_rules import FamilyRules
from crapette.storage.friends import Friends
from crapette.storage.games import Games
from crapette.storage.history import History
from crapette.storage.lessons import Lessons
from crapette.storage.notices import Notice, Noticeboard
from crapette.storage.online_memory import OnlineMemory
from crapette.storage.online_tables import OnlineTables
from crapette.storage.people import People, Profile, name_key, picture_for
from crapette.storage.puzzles import Puzzles
from crapette.storage.ratings import Ratings
from crapette.storage.reviews import Reviews
from crapette.storage.rivalries import Rivalries
from crapette.storage.saver import RETRY_SECONDS, WAIT_SECONDS, Saver
from crapette.storage.settings import Settings
from crapette.storage.settings_file import SettingsFile
from crapette.storage.setups import Setups
from crapette.storage.statistics import Statistics
from crapette.storage.trophies import Trophies
from crapette.storage.worker import Worker


class Store:
    """Only opening, `flush` and `close` wait for the disk. A bad disk or file gives a notice."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self._notices = Noticeboard()
        self._settings = SettingsFile(home, self._notices)
        self._settings_writer = Worker("crapette-settings", self._settings.write, RETRY_SECONDS)
        self._saver = Saver(home, self._notices, self.settings)
        self.database = db = self._saver.database
        self.people = People(db)
        self.games = Games(db, self.people, self._notices)
        self.history = History(db, self.games)
        self.statistics = Statistics(db)
        self.ratings = Ratings(db)
        self.rivalries = Rivalries(db)
        self.challenges = Challenges(db, self.games, self.people)
        self.reviews = Reviews(db, self.history)
        self.family_rules = FamilyRules(db)
        self.setups = Setups(db, self.people, self.family_rules)
        self.evenings = Evenings(db, self.games, self.people, self.setups)
        self.puzzles = Puzzles(db, self.people)
        self.trophies = Trophies(db, self.games)
        self.lessons = Lessons(db, self.people)
        self.friends = Friends(db)
        self.online = OnlineMemory(db)
        self.online_tables = OnlineTables(db)

    @property
    def settings(self) -> Settings:
        return self._settings.settings

    def change_settings(self, **changes: Any) -> None:
        """Raises for a setting or a value that does not exist, which is the caller's mistake."""
        self._settings.change(changes)
        self._settings_writer.wake()

    @property
    def profile(self) -> Profile:
        """Who is playing."""
        return self.people.playing

    def switch_profile(self, profile: Profile) -> None:
        """Change who is playing. Somebody nameless takes that name, and brings their hands."""
        leaving, coming = self.profile, self.people.get(profile.id)
        if not coming or coming.id == leaving.id:
            return
        with self.database.transaction():
            self.people.choose(coming)
            if leaving.name:
                self.people.keep_settings(leaving, self.settings)
                self.change_settings(**coming.own_settings())
            else:
                self.people.join(leaving, coming)

    def picture_of(self, name: str) -> int:
        """The picture for a name: a person's, a friend's, or one that follows from the name."""
        if person := self.people.named(name):
            return person.picture
        friends = (one for one in self.friends.of(self.profile.id) if name_key(name) in one.names)
        owner = next(friends, None) or self.people.owner(name)
        return owner.picture if owner else picture_for(name)

    def take_notices(self) -> list[Notice]:
        return self._notices.take()

    def when_saved(self) -> threading.Event:
        """Return an event that is set once every change made so far is on the disk."""
        return self._saver.when_saved()

    def flush(self) -> None:
        """Wait until every change has been offered to the disk."""
        self._settings_writer.wake()
        self._saver.flush()
        self._settings_writer.wait(WAIT_SECONDS)

    def close(self) -> None:
        self._settings_writer.stop(WAIT_SECONDS)
        self._saver.close()
