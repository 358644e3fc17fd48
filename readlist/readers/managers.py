"""What the readers of other reference managers' marks have in common."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import blake2b

from readlist.text.display import one_line, printable


def source_named(name: str) -> str:
    """Return the name under which a paper remembers another program's record."""
    return blake2b(name.encode(errors="replace"), digest_size=8).hexdigest()


def list_name(name: str) -> str:
    """A slash would make a section of a list, so it becomes a sign that looks the same."""
    return one_line(name).replace("/", "∕")


def tag_names(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, (one_line(name).removeprefix("#").strip() for name in names)))


def time_in(text: str) -> str | None:
    """Return a time as the library stores it. One without a zone is in UTC."""
    with suppress(ValueError, OverflowError):
        time = datetime.fromisoformat(re.sub(r" (?=[+-]\d{4}$)", "", text))
        if time.year >= 1970:
            return f"{time.astimezone(UTC) if time.tzinfo else time:%Y-%m-%dT%H:%M:%SZ}"
    return None


def as_markdown(html: str) -> str:
    """Convert a note. Its images cannot come along, and its formulas stay as they were typed."""
    import turbohtml

    text = turbohtml.parse(re.sub(r"<img\b[^<>]*+>", "", html)).to_markdown()
    if 'class="math"' in html:
        text = re.sub(r"\$[^$\n]++\$", lambda maths: re.sub(r"\\(\W|_)", r"\1", maths[0]), text)
    return printable(text).strip()
