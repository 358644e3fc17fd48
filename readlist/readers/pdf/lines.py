"""Gets the lines of a PDF's first page, with the size and weight of their letters."""

import ctypes
import math
import re
import statistics
import threading
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from readlist.model.errors import ReadlistError

SOFT_HYPHEN = "\ufffe"
_MOST_CHARACTERS = 20_000
_BOLD = re.compile(rb"(?i)bold|medi|demi|cmbx|sfbx|TB\b")
# PDFium is not thread-safe, even across documents.
_LOCK = threading.Lock()


class Letter(NamedTuple):
    text: str
    size: float
    is_bold: bool
    left: float
    right: float


class Line(NamedTuple):
    letters: list[Letter]
    text: str
    size: float
    """0 for a line that runs up the margin."""


def first_page(path: Path) -> list[Line]:
    try:
        with _LOCK, closing(pypdfium2.PdfDocument(path)) as document:
            return _lines(document[0].get_textpage())
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise ReadlistError(
                "this PDF is encrypted; save a copy without the password"
            ) from error
        raise ReadlistError("this PDF is damaged or cut off") from error


def _lines(page: Any) -> list[Line]:
    rows: list[list[Letter]] = [[]]
    for index in range(min(page.count_chars(), _MOST_CHARACTERS)):
        code = raw.FPDFText_GetUnicode(page, index)
        if code == ord("\n"):
            rows.append([])
        elif raw.FPDFText_IsHyphen(page, index) == 1:
            rows[-1].append(_letter(page, index, SOFT_HYPHEN))
        elif 32 <= code < 0xD800 or 0xE000 <= code < 0xFFFE:
            rows[-1].append(_letter(page, index, chr(code)))
    lines = []
    for row in rows:
        sizes = [letter.size for letter in row if not letter.text.isspace()]
        if sizes:
            text = "".join(letter.text for letter in row).strip()
            lines.append(Line(row, text, statistics.median(sizes)))
    return lines


def _letter(page: Any, index: int, text: str) -> Letter:
    matrix, font = raw.FS_MATRIX(), ctypes.create_string_buffer(200)
    raw.FPDFText_GetMatrix(page, index, matrix)
    raw.FPDFText_GetFontInfo(page, index, font, len(font), None)
    is_upright = abs(matrix.a) >= abs(matrix.b)
    scale = math.hypot(matrix.c, matrix.d) if is_upright else 0
    size = raw.FPDFText_GetFontSize(page, index) * scale
    left, _, right, _ = page.get_charbox(index)
    return Letter(text, size, bool(_BOLD.search(font.value)), left, right)
