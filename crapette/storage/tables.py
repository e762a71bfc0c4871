"""The database's tables, and all the SQL that touches them."""

# ruff: noqa: S608 (only this module's own words go into a statement; values are parameters)

import json
import re
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from sqlite3 import Connection
from typing import Any

from crapette.storage.disk import DamagedError
from crapette.storage.hands import StoredHand
from crapette.storage.statistics import seats_of

VERSION = 1

# A row is `offered`, the fields of a StoredHand, and their checksum. The log comes late, so that a
# query that does not want it need not read it. `seats` has a row for each person in each finished
# hand, in the order that the statistics add them up.
#
# Each save gives its hand the next rowid. That, and never `saved_at`, says which is the latest.
SCHEMA = f"""
PRAGMA user_version = {VERSION};
CREATE TABLE hands (
    offered INTEGER NOT NULL,
    game_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    saved_at INTEGER NOT NULL,
    setup TEXT NOT NULL,
    earlier TEXT NOT NULL,
    result TEXT NOT NULL,
    assisted INTEGER NOT NULL,
    proof_left REAL NOT NULL,
    origin TEXT NOT NULL,
    calls TEXT NOT NULL,
    commitment TEXT NOT NULL,
    seed TEXT NOT NULL,
    log TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (game_id, number)
);
CREATE INDEX offered_hands ON hands (saved_at) WHERE offered;
CREATE INDEX finished_hands ON hands (saved_at) WHERE result != '';
CREATE INDEX deals ON hands (commitment);
CREATE TABLE seats (
    player TEXT NOT NULL,
    rules TEXT NOT NULL,
    level TEXT NOT NULL,
    standing TEXT NOT NULL,
    saved_at INTEGER NOT NULL,
    game_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    outcome INTEGER NOT NULL,
    points INTEGER NOT NULL,
    conceded INTEGER NOT NULL,
    calls INTEGER NOT NULL,
    proved INTEGER NOT NULL,
    suffered INTEGER NOT NULL,
    caught INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (player, rules, level, standing, saved_at, game_id, number, seat)
) WITHOUT ROWID;
CREATE TABLE choices (
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (kind, name)
);
"""
_COLUMNS = f"offered, {', '.join(StoredHand._fields)}, checksum"
_FINISHED = "result != ''"
# Earlier releases stored 2 for every stalemate, even one that somebody won on the count.
_VERDICT = "CASE WHEN outcome = 2 AND points + conceded > 0 THEN points > 0 ELSE outcome END"


def save_hand(db: Connection, row: StoredHand, offered: bool) -> StoredHand:
    """Store a hand and return it: under a new game id if another window played it otherwise."""
    key = (row.game_id, row.number)
    for stored in _hands(db, "game_id = ? AND number = ?", *key):
        if row.leads_to(stored):
            if row.log != stored.log or row.result or row.proof_left == stored.proof_left:
                return row
            # Only the proof's clock has moved.
            offered = _any(db, "game_id = ? AND number = ? AND offered", *key)
        elif not stored.leads_to(row):
            return save_hand(db, row.forked_from(stored), offered)
    if _any(db, "game_id = ? AND number > ?", *key):
        offered = False  # It fills a gap in a restored backup.
    else:
        withdraw(db, row.game_id)
    _put_hands(db, [(_last_rowid(db) + 1, offered, *row, _checksum(row))])
    _put(db, "seats", [(*seat, _checksum(seat)) for seat in seats_of(row)])
    return row


def blank() -> Connection:
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.executescript(SCHEMA)
    return db


@contextmanager
def overlay(db: Connection, game_ids: Iterable[str]) -> Iterator[None]:
    """Changes to these games and to the choices, made inside, show only on this connection."""
    # A temporary table or view hides the stored table of the same name.
    db.execute("PRAGMA temp_store = MEMORY")
    for table in ("hands", "seats", "choices"):
        (schema,) = re.findall(rf"TABLE {table} [^;]*", SCHEMA)
        db.execute(f"CREATE TEMP {schema}")
    db.execute("INSERT INTO choices SELECT * FROM main.choices")
    copy = f"INSERT OR IGNORE INTO hands (rowid, {_COLUMNS}) SELECT rowid, * FROM main.hands"
    db.execute(f"{copy} ORDER BY rowid DESC LIMIT 1")
    for game_id in game_ids:
        # With its forks, whose ids go on with a "/".
        db.execute(f"{copy} WHERE game_id BETWEEN ? AND ?", (game_id, f"{game_id}0"))
    yield
    db.execute("ALTER TABLE temp.hands RENAME TO changed_hands")
    db.execute("ALTER TABLE temp.seats RENAME TO new_seats")
    db.execute(
        "CREATE TEMP VIEW hands AS SELECT rowid AS rowid, * FROM changed_hands"
        " UNION ALL SELECT rowid, * FROM main.hands"
        " WHERE (game_id, number) NOT IN (SELECT game_id, number FROM changed_hands)"
    )
    db.execute(
        "CREATE TEMP VIEW seats AS SELECT * FROM new_seats UNION ALL SELECT * FROM main.seats"
    )


def withdraw(db: Connection, game_id: str) -> None:
    db.execute("UPDATE hands SET offered = 0 WHERE game_id = ? AND offered", (game_id,))


def offered_hands(db: Connection) -> list[StoredHand]:
    """The latest first. The "+" has SQLite sort an index, rather than go through every hand."""
    return _hands(db, "offered ORDER BY +rowid DESC")


def finished_hands(db: Connection, limit: int, skip: int) -> list[StoredHand]:
    page = f"SELECT rowid FROM hands WHERE {_FINISHED} ORDER BY +rowid DESC LIMIT ? OFFSET ?"
    return _hands(db, f"rowid IN ({page}) ORDER BY rowid DESC", limit, skip)


def finished_count(db: Connection) -> int:
    return int(db.execute(f"SELECT count(*) FROM hands WHERE {_FINISHED}").fetchone()[0])


def game_ends(db: Connection) -> list[int]:
    """The rowid of each game's last finished hand, the latest first. It reads indexes only."""
    query = f"""SELECT group_concat(last) FROM (SELECT rowid AS last, max(number) FROM hands
        WHERE +rowid IN (SELECT rowid FROM hands WHERE {_FINISHED}) GROUP BY game_id)"""
    (rowids,) = db.execute(query).fetchone()
    return sorted(map(int, rowids.split(",")), reverse=True) if rowids else []


def hands_at(db: Connection, rowids: Sequence[int]) -> list[StoredHand]:
    return _hands(db, f"rowid IN ({', '.join('?' * len(rowids))}) ORDER BY rowid DESC", *rowids)


def one_hand(db: Connection, game_id: str, number: int) -> list[StoredHand]:
    return _hands(db, f"game_id = ? AND number = ? AND {_FINISHED}", game_id, number)


def latest_hand(db: Connection, game_id: str) -> list[StoredHand]:
    return _hands(db, "game_id = ? ORDER BY number DESC LIMIT 1", game_id)


def finished_hands_of(db: Connection, game_id: str) -> list[StoredHand]:
    return _hands(db, f"game_id = ? AND {_FINISHED} ORDER BY number", game_id)


def hands_like(db: Connection, pattern: str) -> list[StoredHand]:
    """The latest first."""
    return _hands(db, "game_id GLOB ? ORDER BY +rowid DESC", pattern)


def dealt(db: Connection, commitment: str) -> list[StoredHand]:
    return _hands(db, "commitment = ?", commitment)


def played_out(db: Connection, pattern: str, origin: str) -> list[tuple[str, dict[str, int]]]:
    """By set-up, the games like this that ended other than by a resignation, with their times."""
    # In few rows: each row fetched is a wait for the interpreter while another thread is busy.
    query = """SELECT setup, json_group_object(game_id, saved_at) FROM hands
        WHERE game_id GLOB ? AND origin = ? AND result != '' AND result NOT LIKE '%"resigned"%'
        GROUP BY setup"""
    return [(setup, json.loads(ends)) for setup, ends in db.execute(query, (pattern, origin))]


def seat_sums(db: Connection) -> list[Any]:
    """The fields of each `statistics.Group`. The name is the one in its latest hand."""
    query = f"""SELECT player, rules, level, standing, name, max(hands.rowid),
        sum(points), sum(conceded), sum(seats.calls), sum(proved), sum(suffered), sum(caught),
        group_concat(printf('%d%018d', hands.rowid, max(seats.saved_at, 0) * 4 + {_VERDICT}))
        FROM seats CROSS JOIN hands USING (game_id, number)
        GROUP BY player, rules, level, standing"""
    return db.execute(query).fetchall()


def meetings(db: Connection) -> list[Any]:
    """The fields of each `rivals.SharedHand`."""
    query = f"""SELECT player, rules, level, standing, seat, setup, sum({_VERDICT} = 1),
        sum({_VERDICT} = 2), sum({_VERDICT} = 0), sum(points), sum(conceded)
        FROM seats CROSS JOIN hands USING (game_id, number)
        GROUP BY player, rules, level, standing, seat, setup ORDER BY max(hands.rowid)"""
    return db.execute(query).fetchall()


def match_ends(db: Connection) -> list[Any]:
    """Each person's last finished hand in each match, the earliest first."""
    query = """SELECT player, rules, level, group_concat(DISTINCT standing), seat, game_id,
        setup, earlier || result, max(number) FROM seats CROSS JOIN hands USING (game_id, number)
        WHERE instr(setup, '],"target":0,') = 0 OR instr(setup, '"hands":')
        GROUP BY game_id, seat ORDER BY hands.rowid"""
    return db.execute(query).fetchall()


def latest_seats(db: Connection, limit: int) -> list[Any]:
    """The first fields of each `reviews.Sitting`, the latest first."""
    query = f"""SELECT player, rules, level, standing, game_id, number, seat, {_VERDICT},
        seats.saved_at FROM seats CROSS JOIN hands USING (game_id, number)
        ORDER BY hands.rowid DESC LIMIT ?"""
    return db.execute(query, (limit,)).fetchall()


def trim_choices(db: Connection, kind: str, most: int) -> None:
    """Forget all of this kind but those saved last."""
    kept = "SELECT rowid FROM choices WHERE kind = ?1 ORDER BY rowid DESC LIMIT ?2"
    db.execute(f"DELETE FROM choices WHERE kind = ?1 AND rowid NOT IN ({kept})", (kind, most))


def save_choice(db: Connection, kind: str, name: str, value: str) -> None:
    if not value:
        db.execute("DELETE FROM choices WHERE kind = ? AND name = ?", (kind, name))
    else:
        _put(db, "choices", [(kind, name, value, _checksum((kind, name, value)))])


def choices(db: Connection, kind: str) -> dict[str, str]:
    rows = db.execute("SELECT * FROM choices WHERE kind = ?", (kind,))
    return {name: value for _, name, value, _ in map(_checked, rows)}


def update_copy(db: Connection, copy: Connection) -> None:
    """Add to an earlier copy what it lacks, checking each row. Raises if they still differ."""
    db.execute("BEGIN")
    copy.execute("BEGIN IMMEDIATE")
    newer, last = "FROM hands WHERE rowid > ?", (_last_rowid(copy),)
    hands = db.execute(f"SELECT rowid, {_COLUMNS} {newer}", last)
    _put_hands(copy, (_checked(row, 2) for row in hands))
    seats = f"SELECT * FROM seats WHERE (game_id, number) IN (SELECT game_id, number {newer})"
    _put(copy, "seats", map(_checked, db.execute(seats, last)))
    offered = "SELECT rowid FROM hands WHERE offered"
    withdrawn = set(copy.execute(offered)) - set(db.execute(offered))
    copy.executemany("UPDATE hands SET offered = 0 WHERE rowid = ?", withdrawn)
    _check_integrity(db, "choices")
    copy.execute("DELETE FROM choices")
    _put(copy, "choices", map(_checked, db.execute("SELECT * FROM choices")))
    for condition in ("offered", _FINISHED):
        digest = f"SELECT count(*), sum(saved_at % 1000000007) FROM hands WHERE {condition}"
        if db.execute(digest).fetchall() != copy.execute(digest).fetchall():
            raise DamagedError("a copy of another database")
    copy.execute("COMMIT")


def verify(db: Connection) -> None:
    """Read everything, and raise if any of it is damaged."""
    _check_integrity(db)
    # A garbled column name passes the check above.
    with closing(blank()) as model:
        query = "SELECT sql FROM sqlite_master"
        if not set(model.execute(query)) <= set(db.execute(query)):
            raise DamagedError("not our tables")
    for row in db.execute("SELECT * FROM hands"):
        _checked(row, 1)
    for query in ("SELECT * FROM seats", "SELECT * FROM choices"):
        for row in db.execute(query):
            _checked(row)


def _check_integrity(db: Connection, table: str = "") -> None:
    if db.execute(f"PRAGMA integrity_check({table or 1})").fetchall() != [("ok",)]:
        raise DamagedError("failed the integrity check")


def _hands(db: Connection, condition: str, *values: object) -> list[StoredHand]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM hands WHERE {condition}", values)
    return [StoredHand(*_checked(row, 1)[1:-1]) for row in rows]


def _any(db: Connection, condition: str, *values: object) -> bool:
    return bool(db.execute(f"SELECT 1 FROM hands WHERE {condition} LIMIT 1", values).fetchall())


def _last_rowid(db: Connection) -> int:
    return db.execute("SELECT max(rowid) FROM hands").fetchone()[0] or 0


def _put_hands(db: Connection, rows: Iterable[Sequence[object]]) -> None:
    _put(db, f"hands (rowid, {_COLUMNS})", rows)


def _put(db: Connection, table: str, rows: Iterable[Sequence[object]]) -> None:
    for row in rows:
        db.execute(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def _checked(row: Sequence[Any], first: int = 0) -> Sequence[Any]:
    # SQLite notices damage to its own structure, but not to what a row says.
    if _checksum(row[first:-1]) != row[-1]:
        raise DamagedError("a row does not match its checksum")
    return row


def _checksum(fields: Sequence[object]) -> int:
    return zlib.crc32("\0".join(map(str, fields)).encode())
