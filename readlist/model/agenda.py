"""Arranges the events of papers by day and session, as a plan for the conference."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, tzinfo

from readlist.model.entry import Entry
from readlist.model.events import Event, local, natural
from readlist.text.display import counted

NO_TIME = "No time yet"


@dataclass(slots=True)
class Item:
    entry: Entry
    event: Event
    place: str = ""
    """What tells it from the rest of its session: its number, or its time and room."""
    clashes: bool = False
    """Whether it is a talk that overlaps another in a different room."""

    @property
    def caption(self) -> str:
        return " · ".join(
            filter(None, (self.place, "overlaps another talk" if self.clashes else ""))
        )


@dataclass(slots=True)
class Session:
    day: str
    heading: str
    items: list[Item]


class Agenda:
    def __init__(self, entries: Iterable[Entry], zone: tzinfo | None) -> None:
        self._zone, self.untimed = zone, 0
        """The number of papers that have no time."""
        self.items: list[Item] = []
        for entry in entries:
            self.items += (Item(entry, event) for event in entry.work.events)
            self.untimed += not any(event.start for event in entry.work.events)
        self.items.sort(
            key=lambda item: (
                self._start(item),
                natural(item.event.room),
                natural(item.event.position),
            )
        )
        self._mark_clashes()
        groups = defaultdict(list)
        for item in self.items:
            event = item.event
            slot = event.start if event.is_poster or not event.session else None
            groups[
                event.day(zone), self._start(item).year, event.is_poster, event.session, slot
            ].append(item)
        self.sessions = list(map(self._session, groups.values()))

    @property
    def remark(self) -> str:
        """Say which zone the times are in, and how many papers have none."""
        starts = [local(item.event.start, self._zone) for item in self.items if item.event.start]
        parts = []
        if instants := [start for start in starts if start.tzinfo]:
            name, offset = self._zone or instants[0].tzname(), instants[0].isoformat()[-6:]
            parts.append(f"Times are in {name} (UTC{offset}).")
        if len(instants) < len(starts):
            parts.append("Times that name no zone are as the programme wrote them.")
        if self.untimed:
            parts.append(f"{counted(self.untimed, 'paper has', 'papers have')} no time.")
        return " ".join(parts)

    def present(self) -> Session | None:
        """Return the session that is on or comes next."""
        now = datetime.now().astimezone(self._zone).replace(tzinfo=None)
        timed = [session for session in self.sessions if session.day != NO_TIME]
        return next(
            (session for session in timed if max(map(self._end, session.items)) >= now), None
        )

    def _wall_clock(self, text: str | None) -> datetime:
        return local(text or "9999-01-01", self._zone).replace(tzinfo=None)

    def _start(self, item: Item) -> datetime:
        return self._wall_clock(item.event.start)

    def _end(self, item: Item) -> datetime:
        return self._wall_clock(item.event.end or item.event.start)

    def _mark_clashes(self) -> None:
        talks = [item for item in self.items if item.event.start and not item.event.is_poster]
        for index, talk in enumerate(talks):
            start, end = self._start(talk), self._end(talk)
            for other in map(talks.__getitem__, range(index + 1, len(talks))):
                if start != self._start(other) >= end:
                    break
                if other.event.room != talk.event.room and other.entry.id != talk.entry.id:
                    talk.clashes = other.clashes = True

    def _session(self, items: list[Item]) -> Session:
        first, zone = items[0].event, self._zone
        rooms = {item.event.room for item in items}
        whole = first._replace(end=max(items, key=self._end).event.end)
        name = first.session or ("Posters" if first.is_poster else "Talks")
        heading = (whole.hours(zone), name, first.room if len(rooms) == 1 else None)
        for item in items:
            event = item.event
            time = (
                event.hours(zone).partition(" ")[0] if event.session and not event.is_poster else ""
            )
            place = (time, event.room if len(rooms) > 1 else "", event.position)
            item.place = " · ".join(filter(None, place))
        return Session(first.day(zone) or NO_TIME, " · ".join(filter(None, heading)), items)
