"""BibTeX that bibtex, biber and pdflatex all accept."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from readlist.exporters.base import Document, Options, some_of
from readlist.exporters.capitals import protect_capitals
from readlist.exporters.tex import escape, preamble, to_tex
from readlist.model import venues
from readlist.model.entry import Entry
from readlist.model.progress import tracked
from readlist.model.work import Work
from readlist.text.controls import counted, one_line
from readlist.text.names import OTHERS, Author

_VENUE_FIELDS = {
    "article": "journal",
    "inproceedings": "booktitle",
    "incollection": "booktitle",
    "inbook": "booktitle",
    "phdthesis": "school",
    "mastersthesis": "school",
    "techreport": "institution",
    "book": "publisher",
}
_NOT_TYPESET = frozenset({"abstract", "annote", "keywords"})
_UNSAFE_IN_ADDRESS = re.compile(r"[{}\\^\s]|[^\x00-\x7f]")


def write(entries: Sequence[Entry], options: Options) -> Document:
    blocks: list[str] = []
    unsettable: list[str] = []
    for entry in tracked(entries, "Exporting", options.progress):
        fields = {name: value for name, value in _fields(entry, options).items() if value}
        if not all(value.isascii() for name, value in fields.items() if name not in _NOT_TYPESET):
            unsettable.append(entry.key)
        lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
        blocks.append(f"@{_type(entry.work)}{{{entry.key},\n{lines}}}\n")
    text = "\n".join(blocks)
    if definitions := preamble(text):
        text = f'@preamble{{"{definitions}"}}\n\n{text}'
    return Document(text, _warnings(entries, unsettable))


def _warnings(entries: Sequence[Entry], unsettable: list[str]) -> tuple[str, ...]:
    warnings = []
    if incomplete := sum(not (entry.work.title and entry.work.authors) for entry in entries):
        warnings.append(
            f"{counted(incomplete, 'entry is', 'entries are')} incomplete, with no title or no "
            "authors; check before you cite."
        )
    if unsettable:
        warnings.append(
            f"{counted(len(unsettable), 'entry has', 'entries have')} characters that pdflatex "
            f"cannot set ({some_of(unsettable)}); use xelatex or lualatex."
        )
    return tuple(warnings)


def _type(work: Work) -> str:
    return work.type if work.title else "misc"


def _fields(entry: Entry, options: Options) -> dict[str, str | None]:
    work = entry.work
    if work.title:
        title = protect_capitals(to_tex(entry.styled_title()), work.title_source)
    else:
        title = f"{{[{_text(work.headline)}]}}"
    return {
        "author": " and ".join(map(_name, work.authors)),
        # Styles sort and label an entry without authors by this. Past 26 with the same label and
        # year they run out of letters, so it is unique.
        "key": None if work.authors else escape(entry.key),
        "title": title,
        _VENUE_FIELDS.get(_type(work), "howpublished"): _text(_venue(work)),
        "year": str(work.year or ""),
        "doi": _address(work.doi),
        "eprint": work.arxiv,
        "archiveprefix": "arXiv" if work.arxiv else None,
        "url": _address(work.url or (work.page if work.openreview else None)),
        "pdf": _address(work.pdf_url),
        "code": _address(work.code_url),
        "keywords": _text(", ".join(work.keywords)),
        "untitled": None if work.title else "true",
        "abstract": to_tex(entry.styled_abstract()) if options.abstracts else None,
        # Some styles typeset `note`; none of the usual ones typesets `annote`.
        "annote": _text(entry.note) if options.notes else None,
    }


def _venue(work: Work) -> str | None:
    known = venues.known(work.venue or "")
    return work.venue_full or (known.full if known else work.venue)


def _text(text: str | None) -> str:
    return escape(one_line(text or ""))


def _address(address: str | None) -> str:
    return _UNSAFE_IN_ADDRESS.sub(lambda found: quote(found[0], errors="replace"), address or "")


def _name(author: Author) -> str:
    if author == OTHERS:
        return "others"
    family, given, particle, suffix = map(_name_part, author)
    if not given:
        whole = _text(str(author))
        return whole if whole.isalpha() and whole.istitle() and whole != "And" else f"{{{whole}}}"
    return ", ".join(filter(None, (f"{particle} {family}".strip(), suffix, given)))


def _name_part(part: str) -> str:
    # BibTeX would read a comma or an "and" as the end of the part.
    tex = _text(part)
    return f"{{{tex}}}" if re.search(r"(?i),|\band\b", tex) else tex
