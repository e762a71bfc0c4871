"""The tables that database 3 adds: those of the club, its trophies and its lessons."""

from pathlib import Path
from sqlite3 import Connection

from crapette.storage.settings import Settings

# Each table's module explains its columns. A copy adds the rows whose key is not taken.
_TABLES = """
CREATE TABLE evenings (code TEXT PRIMARY KEY, opened_at INTEGER NOT NULL, setup TEXT NOT NULL);
CREATE TABLE evening_hands (
    code TEXT NOT NULL, deal INTEGER NOT NULL, level TEXT NOT NULL, score INTEGER NOT NULL,
    log TEXT NOT NULL,
    PRIMARY KEY (code, deal, level)
);
CREATE TABLE evening_guests (
    code TEXT NOT NULL, sender TEXT NOT NULL, name TEXT NOT NULL, picture INTEGER NOT NULL,
    scores TEXT NOT NULL,
    PRIMARY KEY (code, sender), CHECK (json_valid(scores))
);
CREATE TABLE luck (
    game_id TEXT NOT NULL, number INTEGER NOT NULL, seat INTEGER NOT NULL,
    checksum INTEGER NOT NULL, luck REAL,
    PRIMARY KEY (game_id, number, seat)
) WITHOUT ROWID;
CREATE TABLE trophies (
    person TEXT NOT NULL, trophy TEXT NOT NULL, earned_at INTEGER NOT NULL,
    commitment TEXT NOT NULL, done INTEGER NOT NULL, against TEXT NOT NULL,
    PRIMARY KEY (person, trophy, earned_at), CHECK (json_valid(against))
);
CREATE TABLE trophy_searches (
    game_id TEXT NOT NULL, number INTEGER NOT NULL, saved_at INTEGER NOT NULL,
    PRIMARY KEY (game_id, number, saved_at)
) WITHOUT ROWID;
CREATE TABLE puzzle_stars (
    person TEXT NOT NULL, puzzle TEXT NOT NULL, day TEXT NOT NULL, stars INTEGER NOT NULL,
    PRIMARY KEY (person, puzzle, day, stars), CHECK (stars IN (1, 2, 3))
) WITHOUT ROWID;
CREATE TABLE puzzle_hints (
    person TEXT NOT NULL, puzzle TEXT NOT NULL, day TEXT NOT NULL, PRIMARY KEY (person, puzzle, day)
) WITHOUT ROWID;
CREATE TABLE lessons_finished (
    person TEXT NOT NULL, lesson TEXT NOT NULL, PRIMARY KEY (person, lesson)
);
"""


def migrate(memory: Connection, _folder: Path, _settings: Settings) -> None:
    """Make database 3 from database 2, whose tables stay as they are."""
    memory.executescript(_TABLES)
