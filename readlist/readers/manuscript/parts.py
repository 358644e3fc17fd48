"""Opens the files of a manuscript, and collects what they cite."""

import os
import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from readlist.desktop.files import read_bytes
from readlist.model.errors import ReadlistError
from readlist.model.work import Problem
from readlist.readers import limits
from readlist.readers.parsing import InputFile
from readlist.text.display import one_line, shorten

_MOST_FILES = 2000
_MOST_NAMED = 20
# Quarto reserves these prefixes, and pandoc-crossref and Typst's packages write them with a colon.
_CROSS_REFERENCE = re.compile(
    r"(?i)(?:fig|tbl|lst|tip|nte|wrn|imp|cau|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg|eqt?|sec)[-:]"
)


@dataclass
class Part:
    """One file of a manuscript."""

    path: Path
    depth: int = 0
    """The number of files through which it was included."""

    @cached_property
    def text(self) -> str:
        data = read_bytes(self.path, limits.BYTES)
        return InputFile(str(self.path), data).text if data.strip() else ""


@dataclass
class Manuscript:
    main: Path
    keys: dict[str, bool] = field(default_factory=dict)
    """Each key, in order, and whether it is surely a citation and not, say, a figure's name."""
    files: dict[Path, None] = field(default_factory=dict)
    """The files that were read, and the places where missing ones were expected."""
    unfollowed: list[str] = field(default_factory=list)
    """A message for each file or macro whose citations are unknown."""
    _visits: set[Hashable] = field(default_factory=set)

    def cite(self, key: str, *, is_sure: bool = True) -> None:
        self.keys[key] = is_sure or self.keys.get(key, False)

    def refer(self, name: str) -> None:
        """Note an @name, which is either a citation or a cross-reference."""
        self.cite(name, is_sure=not _CROSS_REFERENCE.match(name))

    def folders_for(self, name: str, part: Part) -> list[Path]:
        """Return where to look for a file. A leading / stands for the project's unknown root."""
        if name.startswith("/"):
            return [self.main.parent, *self.main.absolute().parent.parents]
        return [part.path.parent, self.main.parent]

    def follow(
        self, part: Part, line: int, paths: Iterable[Path], context: Hashable = None
    ) -> Part | None:
        """Open the first of `paths` that exists, unless it was read in this context before."""
        paths = list(paths)
        path = first_file(paths) or paths[0]
        if (visit := (os.path.realpath(path), context)) in self._visits:
            return None
        self._visits.add(visit)
        if len(self._visits) > _MOST_FILES or part.depth >= limits.NESTING:
            cause = f"the limit is {_MOST_FILES:,} files, {limits.NESTING} deep"
        else:
            self.files[path] = None
            included = Part(path, part.depth + 1)
            try:
                if first_file([path]):
                    return included if included.text else None
                cause = "there is no such file"
            except ReadlistError as error:
                cause = str(error).removeprefix(f"{path}: ").removesuffix(".")
        self.cannot_follow(part, line, str(path), cause)
        return None

    def cannot_follow(self, part: Part, line: int, what: str, cause: str) -> None:
        if len(self.unfollowed) < _MOST_NAMED:
            text = f"cannot follow {shorten(one_line(what), 200)}: {cause}"
            if (message := f"{Problem(str(part.path), line, text)}.") not in self.unfollowed:
                self.unfollowed.append(message)
        else:
            self.unfollowed[_MOST_NAMED:] = [f"{self.main}: more cannot be followed."]


def first_file(paths: Iterable[Path]) -> Path | None:
    # Path.is_file raises on a name that is too long.
    return next(filter(os.path.isfile, paths), None)


class Lines:
    """Gives the line numbers of ascending positions in a text, in linear time."""

    def __init__(self, text: str) -> None:
        self._text, self._position, self._line = text, 0, 1

    def at(self, position: int) -> int:
        self._line += self._text.count("\n", self._position, position)
        self._position = position
        return self._line
