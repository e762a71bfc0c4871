"""The tables of database 2."""

from pathlib import Path
from sqlite3 import Connection

from crapette.storage.database import Database
from crapette.storage.migrations.from_1 import Version1
from crapette.storage.settings import Settings

# A column called `person` holds the id of one of `people`. By that name it follows two people who
# turn out to be one, and a person who comes from a copy. Each table's module explains the rest.
_TABLES = """
CREATE TABLE people (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, picture INTEGER NOT NULL, key TEXT NOT NULL,
    settings TEXT NOT NULL, removed INTEGER NOT NULL, playing INTEGER NOT NULL,
    CHECK (json_valid(settings))
);
CREATE TABLE hands (
    game_id TEXT NOT NULL, number INTEGER NOT NULL, sequence INTEGER NOT NULL,
    saved_at INTEGER NOT NULL, offered INTEGER NOT NULL, counts INTEGER NOT NULL,
    setup TEXT NOT NULL, earlier TEXT NOT NULL, result TEXT NOT NULL, assisted INTEGER NOT NULL,
    aided INTEGER NOT NULL, proof_left REAL NOT NULL, origin TEXT NOT NULL, calls TEXT NOT NULL,
    ran_on TEXT NOT NULL, commitment TEXT NOT NULL, seed TEXT NOT NULL, log TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (game_id, number)
);
CREATE INDEX hands_in_order ON hands (sequence);
CREATE INDEX hands_offered ON hands (sequence) WHERE offered;
CREATE INDEX hands_by_deal ON hands (commitment);
CREATE TABLE seats (
    game_id TEXT NOT NULL, seat INTEGER NOT NULL, person TEXT, name TEXT NOT NULL, level TEXT,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE TABLE scores (
    sequence INTEGER NOT NULL, game_id TEXT NOT NULL, seat INTEGER NOT NULL, person TEXT NOT NULL,
    rules TEXT NOT NULL, level TEXT NOT NULL, standing TEXT NOT NULL, number INTEGER NOT NULL,
    saved_at INTEGER NOT NULL, verdict INTEGER NOT NULL, points INTEGER NOT NULL,
    conceded INTEGER NOT NULL, calls INTEGER NOT NULL, proved INTEGER NOT NULL,
    suffered INTEGER NOT NULL, caught INTEGER NOT NULL,
    PRIMARY KEY (sequence, game_id, seat), CHECK (verdict IN (0, 1, 2))
) WITHOUT ROWID;
CREATE TABLE match_scores (
    sequence INTEGER NOT NULL, game_id TEXT NOT NULL, seat INTEGER NOT NULL, person TEXT NOT NULL,
    rules TEXT NOT NULL, level TEXT NOT NULL, standing TEXT NOT NULL, hands INTEGER NOT NULL,
    verdict INTEGER NOT NULL, rival INTEGER NOT NULL, total INTEGER NOT NULL,
    rival_total INTEGER NOT NULL,
    PRIMARY KEY (sequence, game_id, seat), CHECK (verdict IN (0, 1, 2))
) WITHOUT ROWID;
CREATE TABLE reviews (
    game_id TEXT NOT NULL, number INTEGER NOT NULL, review TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
);
CREATE TABLE pars (
    day TEXT NOT NULL, rules TEXT NOT NULL, result TEXT NOT NULL, PRIMARY KEY (day, rules)
);
CREATE TABLE family_rules (name TEXT PRIMARY KEY, rules TEXT NOT NULL);
CREATE TABLE usual_setups (person TEXT PRIMARY KEY, setup TEXT NOT NULL);
CREATE TABLE last_setups (screen TEXT PRIMARY KEY, setup TEXT NOT NULL, people TEXT NOT NULL);
CREATE TABLE puzzles_solved (
    person TEXT NOT NULL, puzzle TEXT NOT NULL, PRIMARY KEY (person, puzzle)
);
CREATE TABLE puzzle_series (
    person TEXT PRIMARY KEY, grade INTEGER NOT NULL, shared_houses INTEGER,
    CHECK (grade IN (1, 2, 3))
);
CREATE TABLE friends (
    id TEXT PRIMARY KEY, person TEXT NOT NULL, secret TEXT NOT NULL, visits INTEGER NOT NULL,
    name TEXT NOT NULL, picture INTEGER NOT NULL, computer TEXT NOT NULL, former TEXT NOT NULL,
    met INTEGER NOT NULL,
    CHECK (json_valid(former) AND visits IN (0, 1) AND secret NOT GLOB '*[^0-9a-f]*')
);
CREATE TABLE online (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE online_tables (
    person TEXT NOT NULL, code TEXT NOT NULL, saved_at INTEGER NOT NULL, data TEXT NOT NULL,
    PRIMARY KEY (person, code)
);
"""


def migrate(memory: Connection, folder: Path, settings: Settings) -> None:
    """Make database 2 from database 1, or from an empty one."""
    db = Database(memory)
    old = Version1(db) if db.value("PRAGMA user_version") else None
    for table in ("hands", "seats", "choices"):
        memory.execute(f"DROP TABLE IF EXISTS {table}")
    memory.executescript(_TABLES)
    if old:
        with db.transaction():
            old.carry_over(folder, settings)
