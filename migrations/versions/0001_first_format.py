"""The first format."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _id() -> sa.Column[int]:
    return sa.Column("id", sa.Integer, primary_key=True)


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _optional_text(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.String) for name in names]


def _reference(table: str, column: str, parent: str) -> sa.Column[int]:
    key = sa.ForeignKey(f"{parent}.id", name=f"{table}_to_{parent}")
    return sa.Column(column, sa.Integer, key, nullable=False)


def _index(table: str, column: str) -> None:
    op.create_index(f"{table}_by_{column}", table, [column])


def upgrade() -> None:
    op.execute("PRAGMA application_id = 0x52644C73")
    _papers()
    _provenance()
    _tags_and_lists()
    _judgements()
    _history()
    _search()


def _papers() -> None:
    op.create_table(
        "paper",
        _id(),
        sa.Column("key", sa.String(collation="NOCASE"), nullable=False),
        *_required(sa.String, "status"),
        *_required(sa.Boolean, "starred", "read"),
        *_required(sa.String, "added", "type"),
        sa.Column("venue", sa.String(collation="NOCASE")),
        sa.Column("year", sa.Integer),
        *_optional_text("decision"),
        *_required(sa.String, "sort_title"),
        *_optional_text("title", "derived_headline", "doi", "arxiv", "openreview"),
        *_optional_text("url", "pdf_url", "code_url", "venue_full"),
        *_required(sa.String, "note"),
        *_optional_text("authors", "keywords", "origins", "extra"),
        *_optional_text("title_source", "abstract", "abstract_source"),
        sa.UniqueConstraint("key", name="paper_unique_key"),
        sqlite_autoincrement=True,
    )
    op.create_index("paper_by_venue", "paper", ["venue", "year", "status", "starred", "read"])
    op.create_index("paper_by_status", "paper", ["status"])
    op.create_index("paper_by_status_year", "paper", ["status", sa.text("year DESC")])
    op.create_index("paper_by_status_title", "paper", ["status", "sort_title"])
    op.create_index("paper_by_year", "paper", [sa.text("year DESC")])
    op.create_index("paper_by_title", "paper", ["sort_title"])
    op.create_index("paper_starred", "paper", ["starred"], sqlite_where=sa.text("starred = 1"))


def _provenance() -> None:
    op.create_table(
        "identity",
        _id(),
        *_required(sa.Integer, "paper_id"),
        *_required(sa.String, "kind", "value"),
    )
    _index("identity", "paper_id")
    _index("identity", "value")
    op.create_table(
        "triage",
        _id(),
        _reference("triage", "paper_id", "paper"),
        *_required(sa.String, "status", "how", "at"),
        *_required(sa.Integer, "together"),
    )
    _index("triage", "paper_id")
    op.create_table(
        "source",
        _id(),
        *_required(sa.String, "name", "digest", "format", "at"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "arrival",
        _id(),
        _reference("arrival", "source_id", "source"),
        _reference("arrival", "paper_id", "paper"),
        sa.UniqueConstraint("source_id", "paper_id", name="arrival_unique_source_id"),
    )
    _index("arrival", "paper_id")


def _tags_and_lists() -> None:
    op.create_table(
        "tag",
        _id(),
        _reference("tag", "paper_id", "paper"),
        *_required(sa.String, "name", "folded"),
        sa.UniqueConstraint("paper_id", "folded", name="tag_unique_paper_id"),
    )
    _index("tag", "folded")
    op.create_table(
        "reading_list",
        _id(),
        *_required(sa.String, "name", "folded"),
        sa.UniqueConstraint("folded", name="reading_list_unique_folded"),
    )
    op.create_table(
        "list_entry",
        _id(),
        _reference("list_entry", "list_id", "reading_list"),
        _reference("list_entry", "paper_id", "paper"),
        *_required(sa.Integer, "position"),
        sa.UniqueConstraint("list_id", "paper_id", name="list_entry_unique_list_id"),
    )
    _index("list_entry", "paper_id")


def _judgements() -> None:
    op.create_table("distinct_pair", _id(), *_required(sa.Integer, "first_id", "second_id"))
    op.create_table("interest", _id(), *_required(sa.String, "text"))


def _history() -> None:
    op.create_table(
        "step",
        _id(),
        *_required(sa.String, "label", "kind", "actor", "at"),
        *_required(sa.Boolean, "undone"),
        sa.Column("paper_id", sa.Integer),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "change",
        _id(),
        _reference("change", "step_id", "step"),
        *_required(sa.String, "table_name", "other"),
    )
    _index("change", "step_id")
    op.create_table(
        "state",
        sa.Column("name", sa.String, primary_key=True),
        *_required(sa.String, "value"),
        sqlite_with_rowid=False,
    )


def _search() -> None:
    op.create_table(
        "word",
        sa.Column("word", sa.String, primary_key=True),
        *_required(sa.Integer, "papers"),
        sqlite_with_rowid=False,
    )
    op.execute(
        "CREATE VIRTUAL TABLE head_index USING fts5"
        "(title, authors, content='', tokenize='ascii', prefix='1 2')"
    )
    op.execute(
        "CREATE VIRTUAL TABLE text_index USING fts5"
        "(title, authors, abstract, labels, note, content='', tokenize='ascii')"
    )
