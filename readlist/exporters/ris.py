"""Writes RIS, for Zotero, EndNote and screening tools."""

import re
from collections.abc import Iterable, Iterator

from readlist.exporters.base import Options
from readlist.exporters.citation import container, details, entry_type, own_fields, tagged_title
from readlist.model.citation_fields import extra_names
from readlist.model.dates import date_of, stated_date
from readlist.model.entry import Entry
from readlist.text.author_lists import editors
from readlist.text.display import one_line
from readlist.text.names import OTHERS, Author

_LIKE_A_TAG = re.compile(r"\n(?=[^\S\n]*[A-Z][A-Z0-9]\s{1,2}[-–](?:\s|$))")


def write(entries: Iterable[Entry], options: Options) -> Iterator[str]:
    for index, entry in enumerate(entries):
        options.warnings.check_citation(entry)
        fields = [(tag, one_line(text or "")) for tag, text in _fields(entry, options)]
        # Zotero makes a note of each N1, so further lines follow without a tag.
        fields.append(("N1", _LIKE_A_TAG.sub("\n  ", entry.remarks.strip())))
        lines = "".join(f"{tag}  - {text}\n" for tag, text in fields if text)
        gap = "\n" if index else ""
        yield f"{gap}{lines}ER  - \n"


def _fields(entry: Entry, options: Options) -> Iterator[tuple[str, str | None]]:
    work, kind = entry.work, entry_type(entry.work)
    yield from (("TY", kind.ris), ("ID", entry.key), ("TI", tagged_title(entry, with_case=False)))
    for tag, people in (
        ("AU", work.authors),
        ("ED", editors(work.extra)),
        ("A4", editors(work.extra, "translator")),
    ):
        yield from ((tag, _name(person)) for person in people if person != OTHERS)
    yield "T2", container(work)
    if work.type == "inproceedings":
        yield "C3", container(work)
    yield "PY", str(work.year or stated_date(work, "year"))
    if len(parts := date_of(work).parts) > 1:
        yield "DA", "/".join(f"{part:02}" for part in parts)
    names = extra_names(kind.bibtex)
    for name, text in details(work).items():
        if name == "pages" and len(ends := re.split("[-–]+", text)) == 2:
            yield from zip(("SP", "EP"), ends, strict=True)
        elif names[name].ris:
            yield names[name].ris, text
    yield from (
        ("DO", work.doi or work.extra.get("doi")),
        ("UR", work.url or work.extra.get("url")),
    )
    yield "L1", work.pdf_url
    yield "Y2", work.extra.get("urldate", "").replace("-", "/")
    yield from (("KW", keyword) for keyword in work.keywords)
    if options.abstracts:
        yield "AB", work.abstract
    own = own_fields(work) | ({"others": "true"} if OTHERS in work.authors else {})
    yield from (("U5", f"{name}: {value}") for name, value in own.items())


def _name(author: Author) -> str:
    if not author.given:
        return str(author).replace(",", ",,") + ","
    family = f"{author.particle} {author.family}".strip()
    return ", ".join(filter(None, (family, author.given, author.suffix)))
