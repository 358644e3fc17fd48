"""The tables. A change here needs a new revision in `migrations/`.

Every journaled table has an integer `id` and only columns that JSON can hold, which is what lets
`journal` undo any change. Times are ISO 8601 text in UTC.
"""

from sqlalchemy import Column, Index, String, UniqueConstraint, text
from sqlmodel import Field, SQLModel, col

SQLModel.metadata.naming_convention = {
    "ix": "%(table_name)s_by_%(column_0_name)s",
    "uq": "%(table_name)s_unique_%(column_0_name)s",
    "fk": "%(table_name)s_to_%(referred_table_name)s",
}


class Paper(SQLModel, table=True):
    __table_args__ = (
        Index("paper_by_venue", "venue", "year", "status", "starred", "read"),
        Index("paper_by_status", "status"),
        Index("paper_by_status_title", "status", "sort_title"),
        Index("paper_by_title", "sort_title"),
        Index("paper_starred", "starred", sqlite_where=text("starred = 1")),
        # Ids are never reused, so a stale screen or a tombstone cannot mean another paper.
        {"sqlite_autoincrement": True},
    )

    id: int = Field(primary_key=True)
    key: str = Field(sa_column=Column(String(collation="NOCASE"), nullable=False, unique=True))
    status: str
    starred: bool
    read: bool
    added: str
    type: str
    venue: str | None = Field(sa_column=Column(String(collation="NOCASE")))
    year: int | None
    decision: str | None
    sort_title: str
    title: str | None
    derived_headline: str | None
    doi: str | None
    arxiv: str | None
    openreview: str | None
    url: str | None
    pdf_url: str | None
    code_url: str | None
    venue_full: str | None
    note: str
    # JSON, or null when empty.
    authors: str | None
    keywords: str | None
    origins: str | None
    extra: str | None
    # The long columns come last, so that a filter need not read past them.
    title_source: str | None
    abstract: str | None
    # Packed against `abstract`, so a migration that changes one must repack the other: see `rows`.
    abstract_source: str | None


Index("paper_by_year", col(Paper.year).desc())
Index("paper_by_status_year", col(Paper.status), col(Paper.year).desc())


class Identity(SQLModel, table=True):
    """Every key, identifier and fingerprint that a paper has ever had.

    There is no foreign key: the rows outlive a deleted paper, as its tombstone.
    """

    __table_args__ = (Index("identity_by_value", "value"),)

    id: int = Field(primary_key=True)
    paper_id: int = Field(index=True)
    kind: str
    value: str


class Triage(SQLModel, table=True):
    """Each change of status; `writer.How` lists the ways. Implied is by a star, say."""

    id: int = Field(primary_key=True)
    paper_id: int = Field(foreign_key="paper.id", index=True)
    status: str
    how: str
    at: str
    together: int
    """How many papers that one action decided."""


class Source(SQLModel, table=True):
    """An imported file."""

    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = Field(primary_key=True)
    name: str
    digest: str
    format: str
    at: str


class Arrival(SQLModel, table=True):
    __table_args__ = (UniqueConstraint("source_id", "paper_id"),)

    id: int = Field(primary_key=True)
    source_id: int = Field(foreign_key="source.id")
    paper_id: int = Field(foreign_key="paper.id", index=True)


class Tag(SQLModel, table=True):
    __table_args__ = (UniqueConstraint("paper_id", "folded"),)

    id: int = Field(primary_key=True)
    paper_id: int = Field(foreign_key="paper.id")
    name: str
    folded: str = Field(index=True)


class ReadingList(SQLModel, table=True):
    __tablename__ = "reading_list"

    id: int = Field(primary_key=True)
    name: str
    folded: str = Field(unique=True)


class ListEntry(SQLModel, table=True):
    __tablename__ = "list_entry"
    __table_args__ = (UniqueConstraint("list_id", "paper_id"),)

    id: int = Field(primary_key=True)
    list_id: int = Field(foreign_key="reading_list.id")
    paper_id: int = Field(foreign_key="paper.id", index=True)
    position: int


class DistinctPair(SQLModel, table=True):
    """Two papers that the user says are not one; the lower id first."""

    __tablename__ = "distinct_pair"

    id: int = Field(primary_key=True)
    first_id: int
    second_id: int


class Interest(SQLModel, table=True):
    id: int = Field(primary_key=True)
    text: str


class Step(SQLModel, table=True):
    """One action, as undo sees it."""

    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = Field(primary_key=True)
    label: str
    kind: str
    actor: str
    at: str
    undone: bool
    paper_id: int | None


class Change(SQLModel, table=True):
    """The other version of some rows of one table: JSON of id to columns, or to null for absent."""

    id: int = Field(primary_key=True)
    step_id: int = Field(foreign_key="step.id", index=True)
    table_name: str
    other: str


class Word(SQLModel, table=True):
    """How many papers have each word. Derived, like the search index."""

    __table_args__ = ({"sqlite_with_rowid": False},)

    word: str = Field(primary_key=True)
    papers: int


class State(SQLModel, table=True):
    """Counters, note drafts and the app's place: JSON values that undo leaves alone."""

    __table_args__ = ({"sqlite_with_rowid": False},)

    name: str = Field(primary_key=True)
    value: str


def is_modelled(name: str | None, kind: str, parents: object) -> bool:
    """Hides the full-text tables, which only the migrations define, from Alembic's comparison."""
    return kind != "table" or not (name or "").startswith(("head_index", "text_index"))
