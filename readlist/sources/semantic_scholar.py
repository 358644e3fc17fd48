"""Asks Semantic Scholar where preprints were published."""

import re
from collections.abc import Sequence
from typing import Any

from readlist.model import identifiers, venues
from readlist.model.work import Work
from readlist.readers.record import BadRecordError, Record
from readlist.sources.services import SEMANTIC_SCHOLAR
from readlist.sources.web import Web
from readlist.text.author_lists import from_names

MOST_IDS = 500
_FIELDS = "externalIds,venue,publicationVenue,journal,year,title,authors"
_TYPES = {"conference": "inproceedings", "journal": "article"}
# DBLP's key, such as conf/iclr/Byron21, has the year of publication. `year` may be the preprint's.
_DBLP_YEAR = re.compile(r"(?!journals/corr/).*\D(\d\d)[a-z]?")


def publications(web: Web, ids: Sequence[str]) -> dict[str, Work]:
    """Return a record for each of these arXiv ids that it knows. Its title may be missing."""
    posted = {"ids": [f"ARXIV:{arxiv}" for arxiv in ids]}
    reply = web.get(SEMANTIC_SCHOLAR, "/graph/v1/paper/batch", {"fields": _FIELDS}, posted=posted)
    # It refuses a request in which it knows no paper.
    if b"No valid paper ids" in reply.data[:100]:
        return {}
    try:
        answers = zip(ids, reply.json(), strict=True)
        return {arxiv: _work(paper) for arxiv, paper in answers if paper}
    except (AttributeError, KeyError, TypeError, ValueError, BadRecordError) as error:
        raise reply.fault("its reply is not a list of these papers") from error


def _work(paper: dict[str, Any]) -> Work:
    ids, journal = paper.get("externalIds") or {}, paper.get("journal") or {}
    place = paper.get("publicationVenue") or {}
    name = place.get("name") or paper.get("venue") or ""
    is_in_journal = venues.short_name(journal.get("name") or "") not in ("", venues.ARXIV)
    year = _DBLP_YEAR.fullmatch(ids.get("DBLP") or "")
    record = Record(
        title=paper.get("title") or "",
        headline="untitled",
        authors=from_names([author["name"] for author in paper.get("authors") or []]),
        venue=name or (journal["name"] if is_in_journal else ""),
        type=_TYPES.get(place.get("type") or "", ""),
        dates=[
            f"{19 if year[1] > '85' else 20}{year[1]}" if year else str(paper.get("year") or "")
        ],
        doi=identifiers.doi(ids.get("DOI") or "") or "",
        extra={
            name: (journal.get(name) or "").strip() for name in ("volume", "pages") if is_in_journal
        },
    )
    return record.draft(None).work
