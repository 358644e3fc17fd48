"""Reads a manuscript in the format that its suffix names."""

from pathlib import Path

from readlist.readers.manuscript import latex, markdown, typst
from readlist.readers.manuscript.parts import Manuscript, Part

_MARKDOWN = ".md .markdown .mdown .mkd .qmd .rmd".split()
_READERS = {".typ": typst.read, **dict.fromkeys(_MARKDOWN, markdown.read)}


def read_manuscript(main: Path) -> Manuscript:
    """Raise ReadlistError if the main file cannot be read. Any other file is only named."""
    manuscript = Manuscript(main, files={main: None})
    _READERS.get(main.suffix.lower(), latex.read)(manuscript, Part(main))
    return manuscript
