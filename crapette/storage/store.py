"""Everything the app keeps between runs, behind one object."""

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cached_property, partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from crapette.engine import Result, RuleSet
from crapette.play import daily
from crapette.play.game import Game
from crapette.play.seeds import Origin, commitment
from crapette.play.setup import Player, Setup, table_has_room
from crapette.play.variants import advised_rules, built_in
from crapette.storage import tables
from crapette.storage.db_writer import RETRY_SECONDS, WAIT_SECONDS, Change, DbWriter
from crapette.storage.friends import Friends
from crapette.storage.hands import (
    UNREADABLE,
    DailyAttempt,
    FinishedHand,
    Forks,
    SavedGame,
    StoredHand,
    lineage,
    read_results,
    read_setup,
    result_line,
    setup_text,
)
from crapette.storage.notices import Notice, Noticeboard, Trouble
from crapette.storage.profiles import NAMELESS, Household, Profile, name_key, nameless, personal
from crapette.storage.puzzle_progress import PuzzleProgress, is_newer
from crapette.storage.reviews import Reviews
from crapette.storage.rivals import Rivals
from crapette.storage.settings import Settings
from crapette.storage.settings_file import SettingsFile
from crapette.storage.statistics import Group, Statistics
from crapette.storage.worker import Worker

__all__ = ["DailyAttempt", "FinishedHand", "SavedGame", "Store"]

T = TypeVar("T")


class Store:
    """Use it from one thread. A bad disk or file gives a notice, never an exception."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self._notices = Noticeboard()
        self._settings = SettingsFile(home, self._notices)
        self._settings_writer = Worker("crapette-settings", self._settings.write, RETRY_SECONDS)
        self._db = DbWriter(home, self._notices)
        self.reviews = Reviews(self._db)
        self._forks: WeakKeyDictionary[Game, Forks] = WeakKeyDictionary()
        self._unreadable: set[str] = set()

    @property
    def settings(self) -> Settings:
        return self._settings.settings

    def change_settings(self, **changes: Any) -> None:
        """Raises for a setting or a value that does not exist, which is the caller's mistake."""
        self._settings.change(changes)
        self._settings_writer.wake()

    @property
    def profile(self) -> Profile:
        """Who is playing. There is always somebody, nameless until named."""
        return self._household.get(self._playing.id) or self._playing

    def profiles(self) -> list[Profile]:
        """In order of name, with whoever is playing."""
        present = self._household.present()
        return present if self.profile in present else [self.profile, *present]

    def profile_named(self, name: str) -> Profile | None:
        """Who has this name, or has played under it."""
        return next((p for p in self.profiles() if name_key(name) in p.names), None)

    def picture_of(self, name: str) -> int:
        friends = (one for one in self.friends.of(self.profile.id) if name_key(name) in one.names)
        owner = self.profile_named(name) or next(friends, None)
        return owner.picture if owner else self._household.picture_of(name)

    @cached_property
    def friends(self) -> Friends:
        return Friends(self._choices("friend").values(), partial(self._choose, "friend"))

    def free_picture(self) -> int:
        """One that nobody here has, if there is one."""
        return self._household.free_picture(self.profile.name)

    def is_mine(self, saved: SavedGame) -> bool:
        """Unless everybody who plays it is somebody else in the household."""
        names = [saved.setup.players[seat].name for seat in saved.setup.here]
        owners = [self.profile_named(name) if name_key(name) else None for name in names]
        return not (self.profile.name and owners and all(owners)) or self.profile in owners

    def add_profile(self, name: str) -> Profile:
        """Raises `NameTakenError` if it is somebody's name already."""
        return self._household.add(name)

    def rename_profile(self, profile: Profile, name: str) -> Profile:
        """Raises `NameTakenError` if it is somebody else's name."""
        self._choose("playing", "profile", self.profile.id)
        owner = self._household.owner(name)
        renamed = self._household.rename(profile, name, set(map(name_key, self._names_played())))
        self._carry_puzzles(owner or renamed, renamed)
        return renamed

    def change_picture(self, profile: Profile, picture: int) -> Profile:
        self._choose("playing", "profile", self.profile.id)
        return self._household.put(profile, picture=picture)

    def remove_profile(self, profile: Profile) -> None:
        """Their hands stay, and adding their name brings them back."""
        if profile.id == self.profile.id:
            raise ValueError("somebody else must be playing")
        self._household.put(profile, removed=True)

    def switch_profile(self, profile: Profile) -> None:
        """Somebody nameless who does this is taking a name, and brings their hands along."""
        leaving, household = self.profile, self._household
        if profile.id == leaving.id:
            return
        profile = household.get(profile.id) or profile
        if leaving.name:
            household.put(leaving, settings=personal(self.settings))
            self.change_settings(**profile.own_settings())
        else:
            profile = household.absorb(profile, leaving)
            self._carry_puzzles(leaving, profile)
            usual = self._choices("usual")
            self._choose("usual", profile.id, usual.get(leaving.id) or usual.get(profile.id, ""))
        self._playing = profile
        self._choose("playing", "profile", profile.id)

    def under_my_name(self, setup: Setup) -> Setup:
        """If one person plays and has no name, they get the name of whoever is playing."""
        if len(setup.people) != 1:
            return setup
        me = Player(self.profile.name)
        return replace(setup, players=tuple(me if p == Player() else p for p in setup.players))

    def usual_setup(self) -> Setup:
        """The way that whoever is playing last played the computer, with them in the first seat."""
        # The first look at the profile may carry an older set-up over, so it comes first.
        setup, me = Setup(), self.profile
        with suppress(*UNREADABLE):
            setup = read_setup(self._choices("usual")[me.id])
        rules = setup.rules
        if not built_in(rules):
            # The family's rules may have been edited since.
            own = next((own for own in self.family_rules() if own.name == rules.name), rules)
            rules = rules if rules == advised_rules(own, len(setup.players)) else own
        return self.under_my_name(_against_computers(setup, rules, setup))

    def remember_usual(self, setup: Setup) -> None:
        """A game among people leaves the last opponent as it was."""
        usual = setup if setup.computers else self.usual_setup()
        setup = _against_computers(replace(setup, slips=usual.slips), setup.rules, usual)
        self._choose("playing", "profile", self._household.put(self.profile).id)
        self._choose("usual", self.profile.id, setup_text(setup))

    def family_rules(self) -> list[RuleSet]:
        """In order of name."""
        found = []
        for text in self._choices("rules").values():
            with suppress(*UNREADABLE):
                found.append(RuleSet.from_json(json.loads(text)))
        return sorted(found, key=lambda rules: (rules.name.casefold(), rules.name))

    def save_rules(self, rules: RuleSet) -> None:
        self._choose("rules", rules.name, json.dumps(rules.to_json()))

    def delete_rules(self, name: str) -> None:
        self._choose("rules", name, "")

    def last_setup(self, screen: str) -> Setup | None:
        with suppress(*UNREADABLE):
            return read_setup(self._choices("setup")[screen])
        return None

    def remember_setup(self, screen: str, setup: Setup) -> None:
        self._choose("setup", screen, setup_text(setup))

    def online(self, what: str) -> str:
        """What online play has asked to be remembered, such as the name; empty if nothing."""
        return self._choices("online").get(what, "")

    def remember_online(self, what: str, text: str) -> None:
        if text != self.online(what):
            self._choose("online", what, text)

    def save_game(self, game: Game) -> None:
        """If another window has taken this game another way, `game.id` soon changes."""
        forks, taken = self._forks.setdefault(game, Forks(game)), StoredHand.of(game)
        # Only its server can go on with an online match.
        offered = not game.over and not game.setup.online

        def save(db: Connection) -> None:
            row = forks.placed(taken)
            if (stored := tables.save_hand(db, row, offered)).game_id != row.game_id:
                forks.add(stored)

        self._db.submit(Change((forks, taken.number), save, lineage(game.id)[0]))
        if game.aided and daily.day_of(game.id):
            self._choose("aided", game.id, "yes")

    def unfinished(self) -> list[SavedGame]:
        """Newest first."""
        rows = self._db.read(tables.offered_hands)
        readable = (row for row in rows if row.game_id not in self._unreadable)
        return self._decode(readable, StoredHand.saved_game)

    def load_game(self, game_id: str) -> Game | None:
        rows = self._db.read(lambda db: tables.latest_hand(db, game_id))
        if games := self._decode(rows, StoredHand.replay):
            return games[0]
        self._report_unreadable(game_id)
        return None

    def discard_game(self, game_id: str) -> None:
        """Stop offering a game. Its finished hands stay in the history."""
        self._db.submit(Change(game_id, lambda db: tables.withdraw(db, game_id), game_id))

    def history(self, limit: int, skip: int = 0) -> list[FinishedHand]:
        """Newest first."""
        rows = self._db.read(lambda db: tables.finished_hands(db, limit, skip))
        return self._decode(rows, StoredHand.finished_hand)

    def history_length(self) -> int:
        return self._db.read(tables.finished_count)

    def game_keys(self) -> list[int]:
        """One for each game that has a finished hand, newest first. They hold until a save."""
        return self._db.read(tables.game_ends)

    def last_hands(self, keys: Sequence[int]) -> list[FinishedHand]:
        """The last finished hand of each of these games."""
        rows = self._db.read(lambda db: tables.hands_at(db, keys))
        return self._decode(rows, StoredHand.finished_hand)

    def hands_kept(self, game_id: str) -> list[FinishedHand]:
        """The finished hands of a game, in order, even if some are missing."""
        return self._decode(self._match_rows(game_id), StoredHand.finished_hand)

    def match_hands(self, game_id: str) -> list[FinishedHand]:
        """Every finished hand of a game, in order; none if one of them is missing."""
        rows = self._match_rows(game_id)
        hands = self._decode(rows, StoredHand.finished_hand)
        whole = hands and hands[-1].match.results == tuple(hand.result for hand in hands)
        return hands if whole and len(hands) == rows[-1].number else []

    def statistics(self) -> Statistics:
        return self._db.read(lambda db: Statistics(map(Group.read, tables.seat_sums(db))))

    def rivals(self) -> Rivals:
        """It reads every hand when first asked, which `statistics` does not."""
        read = self._db.read
        return Rivals(partial(read, tables.meetings), partial(read, tables.match_ends))

    def attempts(self, month: date) -> dict[date, DailyAttempt]:
        """The first attempts of whoever is playing at the daily challenges of this day's month."""
        rows, aided = self._my_attempts(daily.seed_for(month)[:-2]), self._choices("aided")
        found = self._decode(rows, lambda row: replace(row.attempt(), aided=row.game_id in aided))
        return {attempt.day: attempt for attempt in found}

    def attempt_of(self, hand: FinishedHand) -> DailyAttempt | None:
        """Whoever played it."""
        day, aided = daily.day_of(hand.game_id), hand.game_id in self._choices("aided")
        rules = hand.setup.rules
        return DailyAttempt(day, hand.origin, hand.assisted, hand, aided, rules) if day else None

    def daily_streak(self, today: date) -> daily.Streak:
        played = self._db.read(lambda db: tables.played_out(db, daily.IDS, Origin.DAILY))
        kept = {
            day: daily.local_date(saved_at / 1e6)
            for setup, ends in played
            if self._sat_at(setup)
            for game_id, saved_at in ends.items()
            if (day := daily.day_of(game_id))
        }
        attempt = self.attempts(today).get(today)
        return daily.streak(kept, today, forfeited=bool(attempt and attempt.breaks_streak))

    def daily_game(self, day: date, today: date, rules: RuleSet = daily.STANDARD) -> Game:
        """The day's first attempt, new or as it was left; once that is over, a repeat."""
        seed, setup = daily.seed_for(day), self.under_my_name(daily.setup_for(rules))
        if rows := self._my_attempts(seed):
            game = self.load_game(rows[-1].game_id)
            return game if game and not game.over else Game(setup, seed)
        dealt = self._db.read(lambda db: tables.dealt(db, commitment(seed)))
        seen = any(self._sat_at(row.setup) for row in dealt)
        return daily.first_attempt(day, today, setup, self._daily_person, seen=seen)

    def par(self, day: date, rules: RuleSet = daily.STANDARD) -> Result | None:
        with suppress(*UNREADABLE):
            (result,) = read_results(self._choices("par")[_par_name(day, rules)])
            return result
        return None

    def keep_par(self, day: date, result: Result, rules: RuleSet = daily.STANDARD) -> None:
        self._choose("par", _par_name(day, rules), result_line(result))

    def puzzle_progress(self) -> PuzzleProgress:
        """Of whoever is playing."""
        return self._puzzles_of(self.profile)

    def keep_puzzle_progress(self, progress: PuzzleProgress) -> None:
        self._choose("playing", "profile", self._household.put(self.profile).id)
        self._keep_puzzles(self.profile, progress)

    def take_notices(self) -> list[Notice]:
        return self._notices.take()

    def flush(self) -> None:
        """Wait, for a few seconds at most, until every change has been offered to the disk."""
        self._settings_writer.wake()
        self._db.flush()
        self._settings_writer.wait(WAIT_SECONDS)

    def close(self) -> None:
        self._settings_writer.stop(WAIT_SECONDS)
        self._db.close()

    @cached_property
    def _household(self) -> Household:
        stored = self._choices("profile")
        household = Household(stored.values(), partial(self._choose, "profile"))
        if not stored:
            self._carry_over(household)
        return household

    @cached_property
    def _playing(self) -> Profile:
        present = self._household.present()
        chosen = self._choices("playing").get("profile")
        unnamed = self._household.owner(NAMELESS) or nameless()
        others = present[0] if unnamed.removed and present else unnamed
        return next((profile for profile in present if profile.id == chosen), others)

    def _carry_over(self, household: Household) -> None:
        """Before there were profiles, names were typed into each screen."""
        setups = [self.last_setup(screen) for screen in ("computer", "seed", "friend")]
        alone = [s.players[s.here[0]].name for s in setups[:2] if s and len(s.here) == 1]
        mine = next(filter(name_key, [*alone, self.online("name")]), "")
        typed = [player.name for setup in setups if setup for player in setup.players]
        played = self._names_played()
        for name in [*played, *typed, self.online("name")]:
            with suppress(ValueError):
                household.add(name, settings=personal(self.settings))
        if not (mine or played or setups[0] or household.present()):
            return
        me = household.owner(mine) or nameless()
        self._choose("playing", "profile", household.put(me, former=(NAMELESS,)).id)
        if setups[0] and setups[0].computers:
            self._choose("usual", me.id, setup_text(setups[0]))

    def _puzzles_of(self, profile: Profile) -> PuzzleProgress:
        return PuzzleProgress.read(self._choices("puzzles").get(profile.id, ""))

    def _keep_puzzles(self, profile: Profile, progress: PuzzleProgress) -> None:
        if not is_newer(self._choices("puzzles").get(profile.id, "")):
            self._choose("puzzles", profile.id, progress.text())

    def _carry_puzzles(self, old: Profile, new: Profile) -> None:
        """The two have turned out to be one person."""
        if old.id != new.id and (solved := self._puzzles_of(old).solved):
            self._keep_puzzles(new, self._puzzles_of(new).with_solved(*solved))

    def _match_rows(self, game_id: str) -> list[StoredHand]:
        ids = lineage(game_id)
        games = self._db.read(lambda db: [tables.finished_hands_of(db, one) for one in ids])
        last = max((row.number for row in games[-1]), default=0)
        numbered = {row.number: row for rows in games for row in rows if row.number <= last}
        return [numbered[number] for number in sorted(numbered)]

    @property
    def _daily_person(self) -> str:
        return self.profile.id if self.profile.name else ""

    def _my_attempts(self, prefix: str) -> list[StoredHand]:
        """The latest first. Two people who turn out to be one may have two at the same day."""
        return [
            row
            for row in self._db.read(lambda db: tables.hands_like(db, f"{prefix}*"))
            if (day := daily.day_of(row.game_id))
            and (row.game_id == daily.id_for(day, self._daily_person) or self._sat_at(row.setup))
        ]

    def _sat_at(self, text: str) -> bool:
        """Whether whoever is playing had a seat in this set-up, or may have had it unnamed."""
        with suppress(*UNREADABLE):
            setup = read_setup(text)
            keys = {name_key(setup.players[seat].name) for seat in setup.here}
            return bool(keys & {*self.profile.names}) or (NAMELESS in keys and len(setup.here) > 1)
        return False

    def _names_played(self) -> list[str]:
        games = [saved.setup for saved in self.unfinished()]
        seated = [setup.players[seat].name for setup in games for seat in setup.here]
        return [*self.statistics().players().values(), *seated]

    def _choices(self, kind: str) -> dict[str, str]:
        return self._db.read(lambda db: tables.choices(db, kind))

    def _choose(self, kind: str, name: str, value: str) -> None:
        """An empty value forgets it."""
        name, value = _storable(name), _storable(value)
        self._db.submit(Change((kind, name), lambda db: tables.save_choice(db, kind, name, value)))

    def _decode(self, rows: Iterable[StoredHand], decode: Callable[[StoredHand], T]) -> list[T]:
        found = []
        for row in rows:
            try:
                found.append(decode(row))
            except UNREADABLE:
                self._report_unreadable(row.game_id)
        return found

    def _report_unreadable(self, game_id: str) -> None:
        if game_id not in self._unreadable:
            self._unreadable.add(game_id)
            self._notices.post(Notice(Trouble.GAME_UNREADABLE, detail=game_id))


def _against_computers(setup: Setup, rules: RuleSet, opponents: Setup) -> Setup:
    players = (Player(), *(opponents.players[seat] for seat in opponents.computers))
    seats = rules.max_players if table_has_room(rules, len(players)) else 2
    return replace(setup, rules=rules, players=players[:seats], online_seat=None, starter=None)


def _par_name(day: date, rules: RuleSet) -> str:
    return day.isoformat() if rules == daily.STANDARD else f"{day} {json.dumps(rules.to_json())}"


def _storable(name: str) -> str:
    """Half a surrogate pair, which a clipboard can deliver, is not UTF-8."""
    return name.encode(errors="backslashreplace").decode()
