"""Turns the value of a filter such as `added:`, which is in local time, into a span."""

import re
from datetime import UTC, date, datetime, timedelta

FORMS = "today, yesterday, 7d, 2026, 2026-12, 2026-12-25, or two of them around .."
_DATE = re.compile(r"(\d{4})(?:-(\d\d?))?(?:-(\d\d?))?")


def span(value: str, *, in_utc: bool) -> str | None:
    """Return "START..END", as days or times, with the end excluded. None if not understood."""
    first, is_range, last = value.lower().partition("..")
    try:
        start = _days(first)[0] if first else date(1970, 1, 2)
        # On its own, 7d means the last seven days. In a range it means that one day.
        is_open = not last if is_range else re.fullmatch(r"\d+d", first)
        end = date(2999, 1, 1) if is_open else _days(last or first)[1]
        return f"{_utc(start)}..{_utc(end)}" if in_utc else f"{start}..{end}"
    except (ValueError, OverflowError, OSError):
        return None


def _days(text: str) -> tuple[date, date]:
    """Return the first day that the text names, and the day after its last."""
    text = {"today": "0d", "yesterday": "1d", "tomorrow": "-1d"}.get(text, text)
    if found := _DATE.fullmatch(text):
        year, month, day = int(found[1]), int(found[2] or 1), int(found[3] or 1)
        start = date(year, month, day)
        if found[3]:
            return start, start + timedelta(1)
        months = month if found[2] else 12
        return start, date(year + months // 12, months % 12 + 1, 1)
    if not re.fullmatch(r"\d+d|-1d", text):
        raise ValueError(text)
    start = datetime.now().astimezone().date() - timedelta(int(text[:-1]))
    return start, start + timedelta(1)


def _utc(day: date) -> str:
    return f"{datetime.combine(day, datetime.min.time()).astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
