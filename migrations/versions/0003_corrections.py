"""Adds the queue, saved searches and more, and removes the control characters of revision 0001."""

import json
import zlib
from base64 import b64decode, b64encode
from typing import Any

import sqlalchemy as sa
from alembic import op

from readlist.text.display import one_line, printable

revision = "0003"
down_revision = "0002"

_LINES = """title derived_headline venue venue_full decision doi arxiv openreview url pdf_url
    code_url""".split()
_TEXTS = ["note", "title_source", "abstract"]
_JSON = ["authors", "keywords", "extra"]


def upgrade() -> None:
    _remove_control_characters()
    # Each new column may be null, since the rows that the undo history brings back lack it.
    op.add_column("paper", sa.Column("queue", sa.Integer))
    op.add_column("paper", sa.Column("retraction", sa.String))
    op.add_column("paper", sa.Column("events", sa.String))
    op.create_index(
        "paper_with_events", "paper", ["status"], sqlite_where=sa.text("events IS NOT NULL")
    )
    for name in ("more_files", "imported_highlights", "brought"):
        op.add_column("paper", sa.Column(name, sa.String))
    has_file = sa.text("file IS NOT NULL")
    op.create_index("paper_with_files", "paper", ["file", "more_files"], sqlite_where=has_file)
    op.create_table(
        "pdf_highlight",
        sa.Column("paper_id", sa.Integer, primary_key=True),
        sa.Column("highlights", sa.String, nullable=False),
    )
    op.add_column("interest", sa.Column("paused", sa.Boolean))
    op.add_column("reading_list", sa.Column("position", sa.Integer))
    op.create_table(
        "saved_search",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("folded", sa.String, nullable=False),
        sa.Column("query", sa.String, nullable=False),
        sa.UniqueConstraint("folded", name="saved_search_unique_folded"),
    )
    op.create_table(
        "tag_renaming",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("at", sa.Integer, nullable=False),
        sa.Column("old", sa.String, nullable=False),
        sa.Column("new", sa.String, nullable=False),
    )
    # The headlines, the tally and the search index are then made again.
    op.execute("DELETE FROM state WHERE name = 'index_format'")


def _remove_control_characters() -> None:
    connection, names = op.get_bind(), [*_LINES, *_TEXTS, *_JSON, "abstract_source"]
    rows = connection.exec_driver_sql(f"SELECT id, {', '.join(names)} FROM paper").mappings()
    if dirty := [clean for row in map(dict, rows) if (clean := _cleaned(row)) != row]:
        columns = ", ".join(f"{name} = :{name}" for name in names)
        connection.execute(sa.text(f"UPDATE paper SET {columns} WHERE id = :id"), dirty)
    changes = "SELECT id, other FROM change WHERE table_name = 'paper'"
    for change_id, other in connection.exec_driver_sql(changes):
        versions = json.loads(other)
        clean = {
            paper: _cleaned(row) if isinstance(row, dict) else row
            for paper, row in versions.items()
        }
        if clean != versions:
            update = "UPDATE change SET other = ? WHERE id = ?"
            connection.exec_driver_sql(update, (json.dumps(clean), change_id))


def _cleaned(row: dict[str, Any]) -> dict[str, Any]:
    clean = dict(row)
    for name, text in row.items():
        if text and name in _TEXTS:
            clean[name] = printable(text)
        elif text and name in _LINES:
            clean[name] = _line(text) or None
        elif text and name in _JSON and (not text.isprintable() or "\\" in text):
            clean[name] = json.dumps(
                _line(json.loads(text)), ensure_ascii=False, separators=(",", ":")
            )
    if row.get("abstract_source") and clean.get("abstract") != row.get("abstract"):
        # The source is deflated against the abstract.
        unpacker = zlib.decompressobj(wbits=-15, zdict=row["abstract"].encode())
        source = printable(unpacker.decompress(b64decode(row["abstract_source"])).decode())
        packer = zlib.compressobj(wbits=-15, zdict=(clean["abstract"] or " ").encode())
        packed = packer.compress(source.encode()) + packer.flush()
        clean["abstract_source"] = b64encode(packed).decode()
    return clean


def _line(value: Any) -> Any:
    if isinstance(value, dict):
        return {_line(name): _line(text) for name, text in value.items()}
    if isinstance(value, list):
        return list(map(_line, value))
    return value if value.isprintable() else one_line(value)
