"""Stores this library's copy of what is shared through a sync folder.

It lies in the library so that it changes in one transaction with the papers. A backup or a copy
therefore always holds papers and a shared state that agree.
"""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from readlist.store import state
from readlist.store.connection import AMONG, Database, as_json


class Base(NamedTuple):
    uid: str
    key: str
    added: str
    body: bytes


class Link(NamedTuple):
    """The part of a base that is cheap to load."""

    paper_id: int | None
    key: str
    added: str
    is_own: bool


class KnownFile(NamedTuple):
    stamp: str
    peers: list[int]


def _many(database: Database, sql: str, rows: Iterable[Sequence[object]]) -> None:
    with database.translating_errors():
        database.connection.executemany(sql, rows)


def note_changed(database: Database, papers: Collection[int]) -> None:
    if papers and state.SYNC_FOLDER.get(database):
        sql = "INSERT OR IGNORE INTO sync_change SELECT value FROM json_each(?)"
        database.rows(sql, [as_json(papers)])


def note_all_changed(database: Database) -> None:
    database.rows("INSERT OR IGNORE INTO sync_change SELECT id FROM paper")


def take_changed(database: Database) -> list[int]:
    papers = database.column("SELECT paper_id FROM sync_change ORDER BY paper_id")
    database.rows("DELETE FROM sync_change")
    return papers


def parts(database: Database) -> list[bytes]:
    return database.column("SELECT data FROM sync_part ORDER BY id")


def add_part(database: Database, data: bytes, *, is_whole: bool) -> None:
    if is_whole:
        database.rows("DELETE FROM sync_part")
    database.rows("INSERT INTO sync_part (data) VALUES (?)", [data])


def links(database: Database, uids: Iterable[str]) -> dict[str, Link]:
    sql = f"SELECT uid, paper_id, key, added, is_own FROM sync_origin WHERE uid {AMONG}"
    return {uid: Link(*rest) for uid, *rest in database.rows(sql, [as_json(uids)])}


def uids_of(database: Database, papers: Iterable[int]) -> dict[int, str]:
    sql = f"SELECT paper_id, uid FROM sync_origin WHERE paper_id {AMONG}"
    return dict(database.rows(sql, [as_json(papers)]))


def bases(database: Database, uids: Iterable[str]) -> list[Base]:
    sql = f"SELECT uid, key, added, body FROM sync_origin WHERE uid {AMONG} ORDER BY rowid"
    return [Base(*row) for row in database.rows(sql, [as_json(uids)])]


def add_bases(database: Database, found: Iterable[Base], file: str = "") -> None:
    """Store bases from a file, or without one our own. The earliest arrival counts."""
    _many(
        database,
        "INSERT INTO sync_origin (uid, key, added, body, file, is_own) VALUES (?, ?, ?, ?, ?, ?) "
        "ON CONFLICT (uid) DO UPDATE SET added = min(added, excluded.added), "
        "file = CASE WHEN added < excluded.added THEN file ELSE excluded.file END",
        ((*base, file, not file) for base in found),
    )


def set_papers(database: Database, papers: Mapping[str, int]) -> None:
    sql = "UPDATE sync_origin SET paper_id = ? WHERE uid = ?"
    _many(database, sql, ((paper, uid) for uid, paper in papers.items()))


def has_own_bases(database: Database) -> bool:
    return bool(database.value("SELECT 1 FROM sync_origin WHERE is_own LIMIT 1"))


def uids_outside(database: Database, files: Collection[str]) -> list[str]:
    """Return the bases that none of these files holds."""
    gone = set(database.column("SELECT DISTINCT file FROM sync_origin")).difference(files)
    sql = f"SELECT uid FROM sync_origin WHERE file {AMONG} ORDER BY rowid"
    return database.column(sql, [as_json(gone)]) if gone else []


def set_file(database: Database, uids: Iterable[str], file: str) -> None:
    database.rows(f"UPDATE sync_origin SET file = ? WHERE uid {AMONG}", [file, as_json(uids)])


def known_files(database: Database) -> dict[str, KnownFile]:
    rows = database.rows("SELECT name, stamp, peers FROM sync_file")
    return {name: KnownFile(stamp, json.loads(peers)) for name, stamp, peers in rows}


def add_file(database: Database, name: str, file: KnownFile) -> None:
    sql = "INSERT OR REPLACE INTO sync_file VALUES (?, ?, ?)"
    database.rows(sql, [name, file.stamp, as_json(file.peers)])


def forget_files(database: Database, names: Iterable[str]) -> None:
    database.rows(f"DELETE FROM sync_file WHERE name {AMONG}", [as_json(names)])


def holders_of(database: Database, keys: Iterable[str]) -> dict[int, str]:
    """Return the papers that have these keys now."""
    return dict(database.rows(f"SELECT id, key FROM paper WHERE key {AMONG}", [as_json(keys)]))


def last_decisions(database: Database, papers: Iterable[int]) -> dict[int, list[object]]:
    rows = database.rows(
        f"SELECT paper_id, how, at, together FROM triage WHERE paper_id {AMONG} ORDER BY id",
        [as_json(papers)],
    )
    return {paper: rest for paper, *rest in rows}
