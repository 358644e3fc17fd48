"""Writes references as plain text, for a mail or a slide.

citeproc-py is not used: with its styles it takes 100 MB, and it misprints page ranges and suffixes.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from readlist.desktop import paths, settings
from readlist.exporters.base import Options
from readlist.exporters.citation import container, details
from readlist.model.dates import stated_date
from readlist.model.entry import Entry
from readlist.model.work import Work
from readlist.text.author_lists import editors
from readlist.text.names import OTHERS, Author

_ORDINALS = {"1": "st", "2": "nd", "3": "rd"}


@dataclass(frozen=True, slots=True)
class _Parts:
    """Whatever a work lacks is the empty text."""

    people: Sequence[Author]
    is_edited: bool
    editors: Sequence[Author]
    """Those of the book that holds it."""
    title: str
    is_whole: bool
    """Whether it stands alone, as a book does, so that its title gets no quotation marks."""
    is_article: bool
    source: str
    edition: str
    year: str
    volume: str
    number: str
    pages: str
    publisher: str
    link: str

    @classmethod
    def of(cls, work: Work) -> "_Parts":
        found = details(work).get
        source = (container(work) or "") if work.type != "book" else ""
        genre = found("type", "") if work.type != "article" else ""
        edition = found("edition", "")
        if edition.isdecimal():
            edition += _ORDINALS.get(edition, "th")
        return cls(
            work.authors or editors(work.extra),
            not work.authors,
            editors(work.extra) if work.authors and source else (),
            work.title or f"[{work.headline}]",
            work.type == "book" or not work.title,
            work.type in ("article", "misc"),
            source,
            edition if not edition or re.search(r"(?i)\bed|aufl", edition) else f"{edition} ed.",
            str(work.year or stated_date(work, "year")),
            found("volume", ""),
            found("number", ""),
            re.sub(r"(?<=\d)-+(?=\w?\d)", "–", found("pages", "")),
            _joined(", ", genre, found("publisher", "") if work.type != "article" else ""),
            f"https://doi.org/{work.doi}" if work.doi else work.page or "",
        )

    def quoted(self, end: str) -> str:
        title = self.title if self.title.endswith(tuple(".?!")) else self.title + end
        return title if self.is_whole else f"“{title}”"

    def names(
        self,
        first: Callable[[Author], str],
        others: Callable[[Author], str],
        most: int,
        cut_to: int,
        last: str = "and",
    ) -> str:
        """List up to `most` people, and of more only `cut_to`."""
        people = [person for person in self.people if person != OTHERS]
        names = [*map(first, people[:1]), *map(others, people[1:])]
        if len(names) > most or OTHERS in self.people:
            names = names[:cut_to]
            return ", ".join(names) + (", et al." if "," in ", ".join(names) else " et al.")
        head = ", ".join(names[:-1])
        return _joined(f", {last} " if "," in head else f" {last} ", head, *names[-1:])

    def role(self, singular: str, plural: str) -> str:
        return (
            "" if not (self.is_edited and self.people) else plural if self.people[1:] else singular
        )

    @property
    def numbers(self) -> tuple[str, str, str]:
        pages = "pp." if re.search("[-–,]", self.pages) else "p."
        return (
            _framed("vol. {}", self.volume),
            _framed("no. {}", self.number),
            _framed(f"{pages} {{}}", self.pages),
        )


def _joined(separator: str, *parts: str) -> str:
    return separator.join(filter(None, parts))


def _framed(frame: str, text: str) -> str:
    return frame.format(text) if text else ""


def _sentences(*parts: str) -> str:
    return " ".join(part if part.rstrip("”")[-1] in ".?!" else f"{part}." for part in parts if part)


def _initials(author: Author) -> str:
    return re.sub(r"(?<=\.)(?=\w)", " ", re.sub(r"(\w)[\w'’]*\.?", r"\1.", author.given))


def _inverted(author: Author, given: str | None = None) -> str:
    family = _joined(" ", author.particle, author.family)
    return _joined(", ", family, author.given if given is None else given, author.suffix)


def _abbreviated(author: Author) -> str:
    return str(author._replace(given=_initials(author)))


def _apa(parts: _Parts) -> str:
    def name(author: Author) -> str:
        return _inverted(author, _initials(author))

    people = parts.names(name, name, 20, 19, "&")
    if len(parts.people) > 20 and OTHERS not in parts.people:
        people = f"{people.removesuffix('et al.')}… {name(parts.people[-1])}"
    people = _joined(" ", people, parts.role("(Ed.)", "(Eds.)"))
    if parts.is_article:
        source = _joined(
            ", ", parts.source, parts.volume + _framed("({})", parts.number), parts.pages
        )
    else:
        book = replace(parts, people=parts.editors, is_edited=True)
        edited_by = book.names(_abbreviated, _abbreviated, 20, 19, "&")
        source = _joined(", ", _joined(" ", edited_by, book.role("(Ed.)", "(Eds.)")), parts.source)
        place = _framed("({})", _joined(", ", parts.edition, parts.numbers[2]))
        source = _joined(" ", _framed("In {}", source), place)
    title, year = parts.title, f"({parts.year or 'n.d.'})"
    if not (parts.source or parts.is_article):
        title, source = _joined(" ", title, source), ""
    head = (people, year, title) if people else (title, year)
    return _joined(" ", _sentences(*head, source, parts.publisher), parts.link)


def _ieee(parts: _Parts) -> str:
    people = _joined(", ", parts.names(_abbreviated, _abbreviated, 6, 1), parts.role("Ed.", "Eds."))
    source = parts.source if parts.is_article else _framed("in {}", parts.source)
    rest = _joined(", ", source, parts.edition, parts.publisher, *parts.numbers, parts.year)
    title = parts.quoted("," if rest and not parts.is_whole else ".")
    return _joined(" ", _framed("{},", people), title, _sentences(rest), parts.link)


def _mla(parts: _Parts) -> str:
    people = _joined(", ", parts.names(_inverted, str, 2, 1), parts.role("editor", "editors"))
    volume, number, pages = parts.numbers
    rest = _joined(
        ", ",
        parts.source,
        parts.edition,
        volume,
        number,
        parts.publisher,
        parts.year,
        pages,
        parts.link,
    )
    return _sentences(people, parts.quoted("."), rest)


def _chicago(parts: _Parts) -> str:
    people = _joined(", ", parts.names(_inverted, str, 6, 3), parts.role("ed.", "eds."))
    if parts.is_article:
        issue = _joined(" ", parts.source, parts.volume, _framed("({})", parts.number))
        source = _joined(": ", issue, parts.pages)
    else:
        source = _joined(", ", _framed("In {}", parts.source), parts.pages)
    year, title = parts.year or "n.d.", parts.quoted(".")
    head = (people, year, title) if people else (title, year)
    return _sentences(*head, source, parts.edition, parts.publisher, parts.link)


STYLES = {"apa": _apa, "chicago": _chicago, "ieee": _ieee, "mla": _mla}


def write(entries: Iterable[Entry], options: Options) -> Iterator[str]:
    name = settings.load(paths.settings_path()).citation_style
    for index, entry in enumerate(entries):
        options.warnings.check_citation(entry)
        gap = "\n" if index else ""
        yield f"{gap}{STYLES[name](_Parts.of(entry.work))}\n"
