"""Finds the citations of pandoc's Markdown, of Quarto and of R Markdown."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from readlist.readers.manuscript import latex
from readlist.readers.manuscript.parts import Lines, Manuscript, Part, first_file

_OPENER = re.compile(
    r"^[ \t>]*+(?:(?:[-*+]|\d++[.)]) ++)?(?P<fence>`{3,}+(?=[^`\n]*+$)|~{3,}+)(?P<info>.*+)"
    r"|(?P<ticks>`++)|(?P<comment><!--)|(?P<escaped>\\[\\`<])"
    r"|\bhttps?://[^\s<>\[\]{}()]*+|\]\([^\s()\[\]]*+\)",
    re.MULTILINE,
)
_FENCE = re.compile(r"(?m)^[ \t>]*+(`{3,}+|~{3,}+)[ \t]*+$")
_CELL_OPTION = re.compile(r"\s*+(?:#|//|%%|--) ?\|")
_KEY = re.compile(
    r"(?<![^\W_])(?<!\\)@(?:\{([^{}\s]++)\}|(\*|\w(?:\w|[:.#$%&+?<>~/-](?=\w)|[:/](?=/))*+))"
)
_EXAMPLE = re.compile(r"(?m)^ *+\(@([\w-]++)\) ")
_INCLUDE = re.compile(
    r"""(?<!\{)\{\{< *+include ++(?P<name>"[^"\n]++"|[^\s>]++)|^!include(?:-header)? ++(.++)"""
    r"""|^(?:```|~~~)\{r\b.*?\bchild *+= *+(c\([^()\n]*+\)|[^,}\n]++)|^#\| *+child: *+(.++)""",
    re.MULTILINE,
)
_CHAPTER = re.compile(r"(?m)^[ \t-]*+(?:\w++: *+)?[\"']?([^#:\n\"']+\.(?:qmd|md|Rmd|ipynb))\b")


def read(manuscript: Manuscript, main: Part) -> None:
    texts = list(_read_part(manuscript, main))
    project = first_file([main.path.with_name("_quarto.yml")])
    # The first page of a Quarto book stands for the book.
    if main.path.stem == "index" and project and (book := manuscript.follow(main, 1, [project])):
        lines = Lines(book.text)
        for found in _CHAPTER.finditer(book.text) if re.search(r"(?m)^book:", book.text) else ():
            if part := manuscript.follow(
                book, lines.at(found.start()), [project.parent / found[1]]
            ):
                texts += _read_part(manuscript, part)
    latex.read_texts(manuscript, texts)


def _read_part(manuscript: Manuscript, part: Part) -> Iterator[tuple[Part, str]]:
    """Note the citations of a file and of those that it includes, and yield their prose."""
    text = _prose(part.text)
    yield part, text
    examples = set(_EXAMPLE.findall(text))
    for braced, bare in _KEY.findall(text):
        if bare in examples:
            manuscript.cite(bare, is_sure=False)
        else:
            # An underscore at the end closes emphasis more often than it belongs to a key.
            manuscript.refer(braced or bare.rstrip("_") or bare)
    lines = Lines(text)
    for found in _INCLUDE.finditer(text):
        listed = found[found.lastindex or 0].strip()
        for name in re.findall(r"""["']([^"']++)["']""", listed) or [listed]:
            # Quarto looks beside the main file first, and knitr beside the including one.
            folders = manuscript.folders_for(name, part)
            if found["name"] and not name.startswith("/"):
                folders.reverse()
            paths = (folder / name.lstrip("/") for folder in folders)
            if included := manuscript.follow(part, lines.at(found.start()), paths):
                yield from _read_part(manuscript, included)


def _prose(text: str) -> str:
    """Remove code, comments and addresses, and keep the line numbers.

    What is never closed stays, as in pandoc.
    """
    closers = _Closers(text)
    kept, position = [], 0
    while found := _OPENER.search(text, position):
        end = closers.end_of(found)
        hidden = text[found.start() : end]
        kept += [text[position : found.start()], _shown(hidden, found["info"])]
        position = end
    return "".join([*kept, text[position:]])


def _shown(hidden: str, info: str | None) -> str:
    """Return what counts of code: raw TeX, and a cell's options, which hold its caption."""
    if info and re.match(r" *+\{=(?:la)?tex\}", info):
        return hidden
    if info and info.startswith("{"):
        header, *lines = hidden.split("\n")
        options = (line if _CELL_OPTION.match(line) else "" for line in lines)
        return "\n".join([header, *options])
    return " " + "\n" * hidden.count("\n")


class _Closers:
    """Indexes what can close code or a comment, so that no opener searches the whole text."""

    def __init__(self, text: str) -> None:
        self._ends: defaultdict[str, list[int]] = defaultdict(list)
        for found in re.finditer(r"`++|-->|\n(?=[ \t]*+\n)", text):
            self._ends[found[0]].append(found.end())
        for found in _FENCE.finditer(text):
            for length in range(3, min(len(found[1]), 80) + 1):
                self._ends[f"fence {found[1][:length]}"].append(found.end())

    def end_of(self, opener: re.Match[str]) -> int:
        start = opener.end()
        if opener["fence"]:
            return self._next(f"fence {opener['fence'][:80]}", start) or start
        if opener["ticks"]:
            end = self._next(opener["ticks"], start)
            return end if start < end < (self._next("\n", start) or end + 1) else start
        return (self._next("-->", start) or start) if opener["comment"] else start

    def _next(self, closer: str, position: int) -> int:
        ends = self._ends[closer]
        index = bisect_right(ends, position)
        return ends[index] if index < len(ends) else 0
