"""The table of formats, and the choice among them by a file's content."""

import re
from dataclasses import replace
from importlib import import_module

from readlist.model import venues
from readlist.model.errors import ReadlistError
from readlist.model.work import Draft
from readlist.readers.base import Reading, Source, placed
from readlist.readers.headings import Place, known_place_in, place_in_file_name
from readlist.readers.names import READERS
from readlist.readers.unpacking import unpacked

_SAMPLE = 100_000
# The first that matches decides.
_SIGNS = (
    ("json", re.compile(r'\A\s*(?:\[\s*(?:[{"\]\[]|null)|\{\s*["}]|[\[{]\s*\Z)')),
    ("atom", re.compile(r"\A\s*(?:<\?xml[^>]*>\s*)?(?:<[!?][^>]*>\s*)*<(?:\w+:)?feed\b")),
    ("nbib", re.compile(r"^PMID- ?\d", re.MULTILINE)),
    ("endnote", re.compile(r"\A\s*%0\s\w")),
    ("wos", re.compile(r"\A\s*(?:FN .*\nVR .*\s+)?PT\s[A-Z]\s*\n")),
    ("ris", re.compile(r"^\s?(?:TY {1,2}- \w|ER {1,2}- *$)", re.MULTILINE)),
)
_BIBTEX = re.compile(r"^[ \t]*@[ \t]*[A-Za-z_]+[ \t]*[{(]\s*(?:[^\s,]*\s*,|\w+\s*=)", re.MULTILINE)
_MARKUP = re.compile(
    r"(?i)\s*(?:<!--.*?-->\s*)?<(?:!doctype|html|head|body|title|\?xml|rss|rdf)", re.DOTALL
)
# These name their own venues; a paper's bibliography called acl2020.bib does not list ACL 2020.
_CITATIONS = ("bibtex", "ris", "nbib", "endnote", "wos", "atom", "csl-json")
_DUMPS = ("dump", "paragraphs", "lines")


def read(source: Source, format_name: str | None = None) -> tuple[str, Reading]:
    """The format's name, and what the file holds. Refuses a file in which nothing is a paper."""
    if format_name is not None and format_name not in READERS:
        raise ReadlistError(f"Unknown format “{format_name}”; use one of {', '.join(READERS)}.")
    try:
        source = replace(source, data=unpacked(source.data))
    except ValueError as error:
        raise source.refusal(str(error)) from error
    format_name = format_name or _format_of(source)
    module, *arguments = READERS[format_name].split()
    reading: Reading = import_module(f"readlist.readers.{module}").read(source, *arguments)
    if not (reading.drafts or reading.is_archive):
        if reading.problems:
            first = reading.problems[0]
            raise source.refusal(f"no papers found; {first.message}", first.line)
        raise source.refusal("no papers found")
    if format_name not in _CITATIONS and not reading.is_archive:
        _place_by_file_name(reading, source.name, is_dump=format_name in _DUMPS)
    reading.drafts = list(map(_dated, reading.drafts))
    return format_name, reading


def _format_of(source: Source) -> str:
    if source.data.startswith(b"PK\x03\x04"):
        return "xlsx"
    sample = source.text[:_SAMPLE]
    if found := next((name for name, sign in _SIGNS if sign.search(sample)), None):
        return found
    if _MARKUP.match(sample):
        raise source.refusal("this is a web page or XML, not a list of papers")
    if sample.startswith("version https://git-lfs"):
        raise source.refusal("this is a Git LFS pointer; “git lfs pull” gets the file itself")
    if re.match(r"\s*1\. .*\b\d{4}\b", sample) and re.search(r"^PMID: \d", sample, re.MULTILINE):
        raise source.refusal("this is PubMed's text for reading; save as “PubMed” or CSV there")
    from readlist.readers import delimited, labelled, markdown, tables, title_list

    # A sheet may have BibTeX in its cells, and a README may end with how to cite it.
    entry = _BIBTEX.search(sample)
    before = sample[: entry.start()] if entry else sample
    if entry and not re.search(r"^[^%\s]", before, re.MULTILINE):
        return "bibtex"
    if markdown.is_one(source.text[: 10 * _SAMPLE]):
        return "markdown"
    if delimited.separator_of(source.text):
        return "csv"
    if entry:
        return "bibtex"
    if labelled.is_labelled(sample):
        return "labelled"
    if delimited.is_table_without_header(sample):
        raise source.refusal(tables.NO_HEADER)
    return "titles" if title_list.is_one(sample) else "dump"


def _place_by_file_name(reading: Reading, name: str, *, is_dump: bool) -> None:
    """The name fills in for what the file does not say, unless they disagree."""
    place = place_in_file_name(name)
    if not is_dump:
        stated = {draft.work.venue for draft in reading.drafts} - {None}
        if not known_place_in(place.venue or "").venue or stated - {place.venue}:
            place = Place()
    reading.drafts = [placed(draft, place) for draft in reading.drafts]


def _dated(draft: Draft) -> Draft:
    """An arXiv id begins with its year."""
    work = draft.work
    if work.year or work.venue != venues.ARXIV or not work.arxiv:
        return draft
    year = int(work.arxiv.rpartition("/")[2][:2])
    return replace(draft, work=replace(work, year=year + (1900 if year > 90 else 2000)))
