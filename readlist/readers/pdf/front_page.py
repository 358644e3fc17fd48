"""Reads a paper's title, authors, abstract and identifiers from its first page.

A PDF's embedded metadata is often wrong, so only the page counts. What it does not clearly show
is left out.
"""

import re
import statistics
import unicodedata
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from readlist.model import identifiers
from readlist.model.errors import ReadlistError
from readlist.readers.pdf.lines import SOFT_HYPHEN, Line, first_page
from readlist.readers.record import Record
from readlist.text.author_lists import from_names
from readlist.text.display import one_line

_FEWEST_LETTERS = 40
_TITLE_WITHIN_LINES = 15
_LONGEST_TITLE = 300
_LONGEST_ABSTRACT = 3500
_STAMP = re.compile(r"arXiv:\S+v\d+ +\[[\w.-]+\]")
_OWN_DOI = re.compile(r"(?i)(?:^|doi:? ?)(?:(?:https?://)?(?:dx\.)?doi\.org/)?10\.\d{4,9}/\S+$")
_DATA_DOI = re.compile(r"zenodo|figshare|dryad|osf\.io")
_ABSTRACT = re.compile(r"(?i)abstract(?:$|\s*[.:—–-]\s*)")
_AFTER_ABSTRACT = re.compile(
    r"(?i)(?:(?:1|I)\.? *)?(?:introduction|background|motivation)$|1\.? +[A-Z][^.]{3,50}$"
    r"|key ?words\b|index terms|ccs concepts"
)
_SECTION = re.compile(
    r"(?i:appendi|supplement|references$|bibliography$|contents$|chapter \d)"
    r"|\d+(?:\.\d+)*\.? +[A-Z]"
)
_NAME = re.compile(r"(?:[^\W\d_a-z][\w.'’-]* )(?:[^\W\d_][\w.'’-]* ){0,2}[^\W\d_a-z][\w'’-]+")
_NOT_A_NAME = re.compile(
    r"(?i)universit|institut|department|school|college|research|laborator|cent(?:er|re)\b|anonymous"
    r"|author|article|\b(?:of|for|the|inc|ai|labs?)\b"
)


class FrontPage(NamedTuple):
    record: Record
    """Its title is empty if the page has none."""
    dois: list[str]
    """Every DOI on the page, of which some may be citations."""
    text: str


def read(path: Path) -> FrontPage:
    lines = first_page(path)
    text = "\n".join(line.text for line in lines)
    if sum(map(str.isalpha, text)) < _FEWEST_LETTERS:
        raise ReadlistError("its first page has no text, so it may be a scan")
    upright = [line for line in lines if line.size]
    heading = next((at for at, line in enumerate(upright) if _ABSTRACT.match(line.text)), None)
    start, end = _title_lines(upright, heading)
    own = {identifiers.doi(line.text) for line in lines if _OWN_DOI.search(line.text)}
    own = {doi for doi in own if doi and not _DATA_DOI.search(doi)}
    stamp = _STAMP.search(text)
    record = Record(
        title=_joined([_without_marks(line) for line in upright[start:end]], text),
        authors=from_names(_names(upright[end:heading])) if heading and end else (),
        abstract="" if heading is None else _abstract(upright[heading:], text),
        arxiv=stamp[0] if stamp else "",
        doi=str(own.pop()) if len(own) == 1 else "",
    )
    return FrontPage(record, list(filter(None, map(identifiers.doi, text.split()))), text)


def _title_lines(lines: list[Line], heading: int | None) -> tuple[int, int]:
    """Return the run of the largest lines near the top, if it can be a title."""
    top = lines[:heading][:_TITLE_WITHIN_LINES]
    if not (worded := [line for line in top if sum(map(str.isalpha, line.text)) > 3]):
        return 0, 0
    largest = max(line.size for line in worded)
    start = top.index(next(line for line in worded if line.size > 0.97 * largest))
    run = list(takewhile(lambda line: line.size > 0.9 * largest, top[start:]))
    body = statistics.median(letter.size for line in lines for letter in line.letters)
    title = " ".join(line.text for line in run)
    # Without an abstract below it, a line must be larger than a section's heading usually is.
    stands_out = largest >= body * (1.3 if heading is None else 1.08)
    if not stands_out or _SECTION.match(title) or len(title) > _LONGEST_TITLE:
        return 0, 0
    return start, start + len(run)


def _without_marks(line: Line) -> str:
    return line.text.rstrip("∗*†‡⋆ ")


def _joined(lines: list[str], page: str) -> str:
    """Join lines. A word that was split keeps its hyphen if the page has it so elsewhere."""

    def mend(found: re.Match[str]) -> str:
        hyphenated = f"{found[1]}-{found[2]}"
        is_compound = (
            hyphenated.lower() in page.lower() or found[2][:1].isupper() != found[1].isupper()
        )
        return hyphenated if is_compound else found[1] + found[2]

    text = re.sub(rf"\b(\w*+){SOFT_HYPHEN} ?(\w*)", mend, " ".join(lines))
    return one_line(
        re.sub("[ﬀ-ﬆ]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    )


def _abstract(lines: list[Line], page: str) -> str:
    end = next((at for at, line in enumerate(lines) if _AFTER_ABSTRACT.match(line.text)), 0)
    texts = [line.text for line in lines[:end]]
    text = _joined([_ABSTRACT.sub("", texts[0], count=1), *texts[1:]], page) if texts else ""
    return text if len(text) <= _LONGEST_ABSTRACT else ""


def _names(lines: list[Line]) -> list[str]:
    """Return the names in bold below the title, or none if any of them may be something else."""
    bold = [letter.size for line in lines for letter in line.letters if letter.is_bold]
    size, parts = statistics.median(bold or [0]), []
    for line in lines:
        right = line.letters[0].left
        for letter in line.letters:
            if letter.text == " ":
                parts.append(" ")
                continue
            # A superscript or a wide gap ends a name.
            is_name = letter.is_bold and letter.size > 0.85 * size and letter.text not in "*∗†‡"
            parts += [
                "," if letter.left - right > 0.8 * size else "",
                letter.text if is_name else ",",
            ]
            right = letter.right
        parts.append(",")
    names = list(filter(None, map(one_line, re.split(r",|&|\band\b", "".join(parts)))))
    is_clear = all(_NAME.fullmatch(name) and not _NOT_A_NAME.search(name) for name in names)
    return names if is_clear else []
