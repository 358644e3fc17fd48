"""Finds the records in JSON and JSON Lines, at any depth."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from readlist.readers import limits
from readlist.readers.json import archive, records
from readlist.readers.json.parts import DamagedJsonError, Parts
from readlist.readers.parsing import InputFile, Parsed
from readlist.readers.venue_hints import VenueYear, known_venue_in

MARK = re.compile(r'\A(?:\[\s*+(?:[{"\]\[]|null)|\{\s*+["}]|[\[{]\s*+\Z)')
_TOO_DEEP = f"the JSON is nested deeper than the limit of {limits.NESTING} levels"


def read(source: InputFile) -> Parsed:
    parts = Parts(source.chunks())
    try:
        return _read_parts(parts, source, parts.line_of)
    except DamagedJsonError as error:
        if not _has_a_record_a_line(source.sample):
            raise source.refusal(f"the JSON is damaged or cut off: {error}", error.line) from error
    return _read_lines(source)


def _read_parts(
    parts: Iterable[Any], source: InputFile, line_of: Callable[[Any], int | None]
) -> Parsed:
    parsed = Parsed(source.name)
    try:
        for part in parts:
            if archive.is_archive(part):
                archive.read(part, source, parsed, line_of)
            elif not (isinstance(part, dict) and records.is_error_reply(part)):
                for item, venue in _records(part, VenueYear(), 0):
                    parsed.part = f"record {len(parsed.drafts) + len(parsed.problems) + 1}: "
                    if not parsed.add(None, partial(records.record, item), venue):
                        parsed.locate_last_problem(line_of(item))
    except RecursionError as error:
        raise source.refusal(_TOO_DEEP) from error
    return parsed


def _has_a_record_a_line(text: str) -> bool:
    lines = text.strip().split("\n", 20)[:20]
    whole = sum(line.startswith("{") and line.rstrip().endswith("}") for line in lines)
    return len(lines) > 1 and lines[0].startswith("{") and lines[0].strip() != "{" and whole > 0


def _read_lines(source: InputFile) -> Parsed:
    parsed = Parsed(source.name)
    for number, line in enumerate(source.lines(), 1):
        if not line.strip():
            continue
        try:
            value = json.loads(line.rstrip(", "), strict=False)
            found = list(_records(value, VenueYear(), 0)) or [(value, VenueYear())]
        except ValueError:
            parsed.problem(number, "this line is not valid JSON")
        except RecursionError as error:
            raise source.refusal(_TOO_DEEP, number) from error
        else:
            for item, venue in found:
                parsed.add(number, partial(records.record, item), venue)
    return parsed


def _records(node: Any, venue: VenueYear, depth: int) -> Iterator[tuple[Any, VenueYear]]:
    """Yield each paper, and each non-paper in a list of papers so that it is reported."""
    if depth > limits.NESTING:
        raise RecursionError
    if not isinstance(node, dict | list):
        return
    if isinstance(node, dict) and records.is_surely_a_paper(node):
        yield node, venue
        return
    named = list(node.items()) if isinstance(node, dict) else [("", item) for item in node]
    if isinstance(node, dict):
        venue = _venue_of(node).otherwise(venue)
    if records.are_bare_texts(node, at_top=depth == 0):
        yield from ((text, venue) for _, text in named)
        return
    within = [
        list(_records(child, known_venue_in(name).otherwise(venue) if name else venue, depth + 1))
        if name not in records.NEVER_PAPERS
        else []
        for name, child in named
    ]
    if not any(within):
        if isinstance(node, dict) and records.may_be_a_paper(node):
            yield node, venue
        return
    for (_, child), found in zip(named, within, strict=True):
        is_stray = isinstance(node, list) and not records.is_empty_group(child)
        yield from found or ([(child, venue)] if is_stray else [])


def _venue_of(group: dict[str, Any]) -> VenueYear:
    names = ("venue", "conference", "title", "name", "year")
    return known_venue_in(
        " ".join(str(group[name])[:200] for name in names if isinstance(group.get(name), str | int))
    )
