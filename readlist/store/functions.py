"""The functions that our SQL calls."""

import json

from readlist.model import events
from readlist.text.words import words


def casefold(text: str | None) -> str | None:
    return text and text.casefold()


def has_session(stored: str, wanted: str) -> bool:
    sessions = (" ".join(words(event["session"] or "")) for event in json.loads(stored))
    return any(f" {' '.join(words(wanted))} " in f" {session} " for session in sessions if session)


def has_day(stored: str, wanted: str) -> bool:
    """`wanted` is FIRST..END, with the end excluded, and perhaps a space and a zone's name."""
    days, _, zone = wanted.partition(" ")
    first, end = days.split("..")
    starts = filter(None, (event["start"] for event in json.loads(stored)))
    return any(
        first <= str(events.local(start, events.zone_named(zone)).date()) < end for start in starts
    )
