"""What is known of a paper itself, apart from what the user has made of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from readlist.text.names import Author

TYPES = (
    "article", "book", "booklet", "inbook", "incollection", "inproceedings", "manual",
    "mastersthesis", "misc", "phdthesis", "techreport", "unpublished",
)  # fmt: skip


@dataclass(frozen=True, slots=True, kw_only=True)
class Work:
    """Text is readable. A `_source` holds the text as imported, only where that differs."""

    type: str = "misc"
    title: str | None = None
    title_source: str | None = None
    derived_headline: str | None = None
    abstract: str | None = None
    abstract_source: str | None = None
    authors: tuple[Author, ...] = ()
    venue: str | None = None
    venue_full: str | None = None
    year: int | None = None
    decision: str | None = None
    keywords: tuple[str, ...] = ()
    doi: str | None = None
    arxiv: str | None = None
    openreview: str | None = None
    url: str | None = None
    pdf_url: str | None = None
    code_url: str | None = None
    extra: Mapping[str, str] = field(default_factory=dict)
    """BibTeX fields that we don't model, kept for the export."""

    @property
    def headline(self) -> str:
        return self.title or self.derived_headline or ""

    @property
    def venue_and_year(self) -> str:
        return " ".join(str(part) for part in (self.venue, self.year) if part)

    @property
    def page(self) -> str | None:
        """The best address at which to read about it."""
        if self.url:
            return self.url
        if self.doi:
            from urllib.parse import quote

            return f"https://doi.org/{quote(self.doi)}"
        if self.openreview:
            return f"https://openreview.net/forum?id={self.openreview}"
        return f"https://arxiv.org/abs/{self.arxiv}" if self.arxiv else self.pdf_url


@dataclass(frozen=True, slots=True)
class Draft:
    """A record as a reader found it."""

    work: Work
    line: int | None = None
    key: str | None = None


@dataclass(frozen=True)
class Problem:
    """A record that could not be imported."""

    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        return f"{self.file}{f', line {self.line}' if self.line else ''}: {self.message}"
