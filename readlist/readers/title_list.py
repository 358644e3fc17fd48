"""Bare titles, one a line."""

import re
from functools import partial

from readlist.readers.base import Reading, Source
from readlist.readers.headings import Place, is_heading, is_rule, place_in
from readlist.readers.record import Record

_MARK = re.compile(r"\s*(?:[-*+•]|[\[(]?\d+[.)\]])\s+")


def is_one(sample: str) -> bool:
    """Wrapped prose has lines that begin in lower case, and unwrapped prose ends its sentences."""
    lines = [_MARK.sub("", line, count=1).strip() for line in sample.split("\n")[:200]]
    lines = [line for line in lines if line and not is_rule(line)]
    titles = [
        line for line in lines
        if 2 <= len(line.split()) <= 30 and not line[0].islower() and line[-1] not in ".。,"
    ]  # fmt: skip
    return len(titles) >= max(3, 0.85 * len(lines))


def read(source: Source) -> Reading:
    reading = Reading(source.name)
    place = Place()
    for number, line in enumerate(source.text.split("\n"), 1):
        if not line.strip() or is_rule(line):
            continue
        if is_heading(line, first=False):
            place = place_in(line).otherwise(place)
        else:
            mark = _MARK.match(line)
            reading.add(number, partial(Record, title=line[mark.end() if mark else 0 :]), place)
    return reading
