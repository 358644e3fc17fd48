"""What a reader is given, and what it gives back."""

from dataclasses import dataclass, field
from functools import cached_property

from readlist.model.errors import ReadlistError
from readlist.model.progress import Progress, quiet
from readlist.model.work import Draft, Problem
from readlist.readers.decoding import decode


@dataclass
class Source:
    name: str
    """As the user gave it, for messages."""
    data: bytes
    progress: Progress = quiet

    @cached_property
    def text(self) -> str:
        try:
            return decode(self.data)
        except ValueError as error:
            raise self.refusal(str(error)) from error

    def refusal(self, cause: str, line: int | None = None) -> ReadlistError:
        return ReadlistError(f"{Problem(self.name, line, cause)}.")


@dataclass
class Reading:
    """Every record of the file is a draft or a problem."""

    file: str
    drafts: list[Draft] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)
    """Judgements that the user may want to overrule. Nothing was left out for these."""

    def problem(self, line: int | None, message: str) -> None:
        self.problems.append(Problem(self.file, line, message))

    def notice(self, line: int | None, message: str) -> None:
        self.notices.append(Problem(self.file, line, message))
