"""Gets papers from OpenReview, which keeps older venues on its first API."""

import json
from typing import Any

from readlist.sources.services import OPENREVIEW, OPENREVIEW_V1, Service
from readlist.sources.web import NotFoundError, Reply, Web

PAGE = 1000
_MOST_PAGES = 100
_FIRST_YEAR_OF_V2 = 2024


def _notes_in(reply: Reply) -> tuple[list[dict[str, Any]], int]:
    """Return a page's notes, and the total number if the page gives it."""
    page = reply.json()
    notes = page.get("notes") if isinstance(page, dict) else None
    if not isinstance(notes, list) or not all(
        isinstance(note, dict) and isinstance(note.get("id"), str) for note in notes
    ):
        raise reply.fault("its reply is not a list of notes")
    return notes, page["count"] if isinstance(page.get("count"), int) else 0


def venue(web: Web, venue_id: str, year: int) -> Reply:
    for service in [OPENREVIEW, OPENREVIEW_V1] if year < _FIRST_YEAR_OF_V2 else [OPENREVIEW]:
        first, notes = _every_page(web, service, venue_id)
        if notes:
            break
    return Reply(service, first.address, json.dumps(notes).encode())


def _every_page(web: Web, service: Service, venue_id: str) -> tuple[Reply, list[dict[str, Any]]]:
    query = {"content.venueid": venue_id, "limit": str(PAGE), "sort": "id"}
    first = web.get(service, "/notes", query | {"count": "true"})
    page, total = _notes_in(first)
    notes: dict[str, dict[str, Any]] = {}
    for _ in range(_MOST_PAGES):
        if all(note["id"] in notes for note in page):
            break
        notes |= {note["id"]: note for note in page}
        if len(page) < PAGE and 0 < total <= len(notes):
            break
        page, _ = _notes_in(web.get(service, "/notes", query | {"after": page[-1]["id"]}))
    else:
        raise first.fault(f"it has more than {_MOST_PAGES} pages")
    if len(notes) < total:
        raise first.fault(f"it gave only {len(notes):,} of its {total:,} papers")
    return first, list(notes.values())


def note(web: Web, note_id: str) -> Reply:
    try:
        reply = web.get(OPENREVIEW, "/notes", {"id": note_id})
        if _notes_in(reply)[0]:
            return reply
    except NotFoundError:
        pass
    return web.get(OPENREVIEW_V1, "/notes", {"id": note_id})
