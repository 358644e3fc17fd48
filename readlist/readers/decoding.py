"""Bytes to text, in the encodings that people's editors and spreadsheets save."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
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
_FENCE = re.compile(r"\s*```[\w-]* *\n")
_REMARKS_ABOVE_JSON = re.compile(r'(?:(?://|#).*\n+){1,20}(?=\[\s*\{|\{\s*")')
_SAMPLE = 65536
_BINARY = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_HANZI = re.compile("[\u3400-\u9fff\ue000-\uf8ff]+")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_NON_ASCII = re.compile("[^\x00-\x7f]")
# Windows leaves five bytes undefined, and itself reads them as Latin-1.
_WINDOWS_1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)
}


def decode(data: bytes) -> str:
    """Text with \\n line ends. Raises ValueError, with the cause, for what is not text."""
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise ValueError(f"this is {kind}, not a list of papers")
    text = _decoded(data.removeprefix(codecs.BOM_UTF8))
    sample = text[:_SAMPLE]
    if len(_BINARY.findall(sample)) > len(sample) / 50:
        raise ValueError("this is a binary file, not a list of papers")
    if not text.strip():
        raise ValueError("the file is empty")
    return _unwrapped(text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", ""))


def _unwrapped(text: str) -> str:
    """Without what a terminal, a chat or a script put around it. Lines keep their numbers."""
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]*m", "", text)
    if (fence := _FENCE.match(text)) and text.count("```") == 2 and text.rstrip().endswith("```"):
        text = "\n" * fence[0].count("\n") + text[fence.end() : text.rindex("```")]
    if remarks := _REMARKS_ABOVE_JSON.match(text):
        text = "\n" * remarks[0].count("\n") + text[remarks.end() :]
    return text


def _decoded(data: bytes) -> str:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError as error:
            raise ValueError(f"broken {wide.upper()} text at byte {error.start}") from error
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    salvaged = data.decode(errors="surrogateescape")
    is_mostly_utf8 = len(_NON_ASCII.findall(salvaged)) >= 2 * len(_STRAY_BYTE.findall(salvaged))
    if is_mostly_utf8:
        return salvaged.translate(_WINDOWS_1252)
    return _as_chinese(data) or data.decode("ascii", "surrogateescape").translate(_WINDOWS_1252)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:4096]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 4 and min(even, odd) < len(sample) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _as_chinese(data: bytes) -> str | None:
    """Western text can be valid GB18030 too, but then gives rare characters inside words."""
    try:
        text = data.decode("gb18030")
    except UnicodeDecodeError:
        return None
    likely = unlikely = 0
    for run in _HANZI.finditer(text):
        before = text[run.start() - 1 : run.start()]
        in_word = len(run[0]) == 1 and before.isascii() and before.isalpha()
        common = 0 if in_word else len(run[0].encode("gb2312", "ignore")) // 2
        likely += common
        unlikely += len(run[0]) - common
    return text if likely >= 2 * unlikely else None
