"""What a query asks for. `search.parser` makes one from text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

Sort = Literal["relevance", "added", "year", "title", "interest"]
SORTS: tuple[Sort, ...] = get_args(Sort)

TEXT_FIELDS = ("author", "title", "note")
STATES = ("inbox", "keep", "maybe", "skip", "starred", "read", "untitled", "guessed")
POSSESSIONS = ("note", "code", "pdf", "abstract")
FILTERS = ("venue", "tag", "list", "decision", "year", "is", "has")


@dataclass(frozen=True, slots=True)
class Words:
    words: tuple[str, ...]
    quoted: bool = False
    unfinished: bool = False
    """The last word may still be being typed."""


@dataclass(frozen=True, slots=True)
class TextTerm:
    either: tuple[Words, ...]
    field: str | None = None
    negated: bool = False


@dataclass(frozen=True, slots=True)
class Filter:
    """Holds if any of its values does. Besides `FILTERS`, the app can name `import` ids."""

    name: str
    either: tuple[str, ...]
    negated: bool = False

    @classmethod
    def among(cls, ids: Iterable[int]) -> "Filter":
        """These papers, in this order."""
        return cls("among", (",".join(map(str, ids)),))


@dataclass(frozen=True, slots=True)
class Query:
    terms: tuple[TextTerm, ...] = ()
    filters: tuple[Filter, ...] = ()

    @property
    def has_words(self) -> bool:
        return any(not term.negated for term in self.terms)

    @property
    def reading_list(self) -> str | None:
        """The one list that the query is confined to, whose order then holds."""
        for one in self.filters:
            if one.name == "list" and not one.negated and len(one.either) == 1:
                return one.either[0]
        return None

    @property
    def chosen(self) -> list[int] | None:
        """The papers that the query is confined to, if it names them."""
        named = (one.either[0] for one in self.filters if one.name == "among")
        return next(([int(paper) for paper in ids.split(",") if paper] for ids in named), None)

    def within(self, *filters: Filter) -> "Query":
        return Query(self.terms, (*filters, *self.filters))
