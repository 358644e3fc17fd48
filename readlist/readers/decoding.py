"""Decodes the encodings that editors and spreadsheets save, a piece at a time."""

import io
import re
from collections.abc import Iterator

from turbohtml.detect import Detection, detect

# With every encoding allowed, a short Windows-1252 file is often taken for a Baltic or Czech one.
_DETECTION = Detection(
    allowed=frozenset(["utf-8", "utf-8-sig", "utf-16le", "utf-16be", "windows-1252", "gbk"])
)
_SIGNATURES = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an old Office document",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"SQLite format 3": "a database",
    b"{\\rtf": "rich text (save it as plain text)",
}
_CHUNK = 1 << 18
_FENCE = re.compile(r"\s*+```[\w-]*+ *+\n")
_REMARKS_ABOVE_JSON = re.compile(r'(?:(?://|#).*+\n++){1,20}(?=\[\s*+\{|\{\s*+")')
_BINARY = re.compile(b"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def as_utf8(data: bytes) -> bytes:
    """Return a text in UTF-8, however it was saved. Raise ValueError if the data is not text."""
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise ValueError(f"this is {kind}, not a list of papers")
    codec = detect(data, _DETECTION).codec
    # UTF-8 is not copied, since a file may be large.
    if codec and "utf-8" not in codec and not data.isascii():
        # One character pasted from Windows makes a whole UTF-8 file pass for Windows-1252.
        data = "\n".join(map(_without_mojibake, data.decode(codec).split("\n"))).encode()
    if data and (not codec or len(_BINARY.findall(data, 0, _CHUNK)) > min(len(data), _CHUNK) / 50):
        raise ValueError(
            "this is a binary file, or text in an unknown encoding; save text as UTF-8"
        )
    return data


def _without_mojibake(line: str) -> str:
    import ftfy

    return line if line.isascii() else ftfy.fix_encoding(line)


def chunks(data: bytes) -> Iterator[tuple[str, int]]:
    """Yield pieces of UTF-8 text with \\n line ends, each with the count of bytes before it.

    One emoji makes Python store a whole string at four bytes a character, so a large file is never
    held as one string. A piece ends with a line, unless that line is very long.
    """
    raw = io.BytesIO(data)
    stream = io.TextIOWrapper(raw, "utf-8", "replace")
    done = 0
    while text := stream.read(_CHUNK) + stream.readline(_CHUNK):
        text = text.replace("\ufeff", "")
        if "\x1b" in text:
            text = re.sub(r"\x1b\[[0-9;]*m", "", text)
        yield text if done else _unwrapped(text), done
        done = raw.tell()


def _unwrapped(text: str) -> str:
    """Remove what a chat or a script put around the text, keeping the line numbers."""
    if (fence := _FENCE.match(text)) and text.count("```") == 2 and text.rstrip().endswith("```"):
        text = "\n" * fence[0].count("\n") + text[fence.end() : text.rindex("```")]
    if remarks := _REMARKS_ABOVE_JSON.match(text):
        text = "\n" * remarks[0].count("\n") + text[remarks.end() :]
    return text
