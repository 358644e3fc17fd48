"""Reads the text and the highlights of a whole PDF."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from readlist.model import highlight
from readlist.model.errors import ReadlistError
from readlist.readers import limits
from readlist.readers.pdf.annotations import highlights_on
from readlist.readers.pdf.document import mended, opened


class Contents(NamedTuple):
    pages: list[str]
    highlights: tuple[highlight.Highlight, ...] = ()
    problem: str = ""


def read(path: Path) -> Contents:
    pages, highlights, problem = [], [], ""
    try:
        with opened(path) as document:
            if len(document) > limits.PDF_PAGES:
                problem = (
                    f"only the first {limits.PDF_PAGES:,} of its {len(document):,} pages were read"
                )
            for number in range(1, min(len(document), limits.PDF_PAGES) + 1):
                with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
                    pages.append(mended(text.get_text_range()[: limits.FIELD_LENGTH]))
                    highlights += highlights_on(page, text, number, pages[-1])
    except ReadlistError as error:
        problem = str(error)
    if not (problem or any(map(str.strip, pages))):
        problem = "it has no text, so it may be a scan"
    return Contents(pages, highlight.cleaned(highlights), problem)
