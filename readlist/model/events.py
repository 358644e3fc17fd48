"""When and where a paper is presented."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, tzinfo
from typing import Any, NamedTuple

from readlist.model.errors import ReadlistError
from readlist.text.display import one_line


class Event(NamedTuple):
    """Times are ISO 8601: instants in UTC, or without an offset as their source wrote them."""

    kind: str | None = None
    session: str | None = None
    start: str | None = None
    end: str | None = None
    room: str | None = None
    position: str | None = None

    @property
    def is_poster(self) -> bool:
        return "poster" in (self.kind or "")

    def in_zone(self, zone: tzinfo | None) -> "Event":
        """Return the event with its times in a zone, or with None in the machine's."""
        start, end = (text and local(text, zone).isoformat() for text in (self.start, self.end))
        return self._replace(start=start, end=end)

    def day(self, zone: tzinfo | None) -> str:
        return (
            f"{(start := local(self.start, zone)):%a} {start.day} {start:%b}" if self.start else ""
        )

    def hours(self, zone: tzinfo | None) -> str:
        """Return such as "10:00–10:15 KST". A time that came without a zone names none."""
        times = [local(text, zone) for text in (self.start, self.end) if text]
        clocks = "–".join(f"{time:%H:%M}" for time in times)
        return f"{clocks} {times[0]:%Z}".strip() if times else ""

    def describe(self, zone: tzinfo | None = None) -> str:
        """Say on one line what it is, when and where."""
        is_named = self.kind in (self.session or "").lower().split()
        what = "" if is_named else (self.kind or "").capitalize()
        when = f"{self.day(zone)} {self.hours(zone)}".strip()
        return " · ".join(filter(None, (what, self.session, when, self.room, self.position)))


class Slot(NamedTuple):
    """What a record says of an event. Its time is read once the venue's year is known."""

    event: Event
    day: str = ""
    id: str = ""
    related: Sequence[str] = ()


def local(text: str, zone: tzinfo | None) -> datetime:
    time = datetime.fromisoformat(text)
    return time.astimezone(zone) if time.tzinfo else time


def zone_named(name: str | None) -> tzinfo | None:
    from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

    try:
        return ZoneInfo(name) if name else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ReadlistError(
            f"“{one_line(name or '')}” is no time zone; name one such as Asia/Seoul."
        ) from None


def is_json(item: Any) -> bool:
    if not (isinstance(item, dict) and all(isinstance(text, str | None) for text in item.values())):
        return False
    try:
        times = [local(item[name], UTC) for name in ("start", "end") if item.get(name)]
    except (ValueError, OverflowError):
        return False
    return all(1970 < time.year < 3000 for time in times)


def from_json(item: dict[str, str | None]) -> Event:
    return Event(*(one_line(item.get(name) or "") or None for name in Event._fields)).in_zone(UTC)


def updated(old: Sequence[Event], new: Sequence[Event]) -> tuple[Event, ...]:
    """Let the new events replace those of their kinds, but not blank what is known of one."""
    events = [event for event in old if all(event.kind != other.kind for other in new)]
    for event in new:
        before = [other for other in old if other.kind == event.kind]
        is_alone = sum(other.kind == event.kind for other in new) == len(before) == 1
        if is_alone and event.session in (None, before[0].session or event.session):
            known = before[0]._replace(end=None) if event.start else before[0]
            event = Event(*(value or last for value, last in zip(event, known, strict=True)))
        events.append(event)
    return tuple(sorted(events, key=lambda event: (event.start or "~", str(event))))


def natural(text: str | None) -> list[str]:
    """Return a key that sorts #9 before #10, and the unknown last."""
    return [part.zfill(12) for part in re.findall(r"\d+|[^\W\d]+", (text or "").lower())] or ["~"]
