"""Asks arXiv for missing titles and abstracts, and doi.org for the record of a PDF."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from readlist.library.matching import revisions, rules
from readlist.model.entry import Entry
from readlist.model.identifiers import fingerprint, identities
from readlist.model.progress import Progress
from readlist.model.query import Filter
from readlist.model.work import Work
from readlist.sources import arxiv, catalogue, papers
from readlist.sources.web import SourceError, Web
from readlist.store import queries
from readlist.store.connection import Database
from readlist.store.searching import filtering
from readlist.text.display import counted

MOST_ASKED = 100
"""At arXiv's pace, these take five minutes."""
_PHRASE_WORDS = 8
_PLAIN_RUN = re.compile(r"(?<![\w'’-])[A-Za-z]+(?: [A-Za-z]+(?![\w'’-]))+")


class Hits(NamedTuple):
    works: dict[int, Work]
    failure: str | None


def incomplete(database: Database, among: Collection[int] | None = None) -> list[Entry]:
    """Return the papers to ask about, kept ones first. Skipped ones count only if named."""

    def where(*filters: Filter) -> list[Entry]:
        ids = filtering.ordered(database, filtering.Conditions(filters), "added")
        return queries.entries(
            database, [paper for paper in ids if among is None or paper in among]
        )

    bare = where(Filter("is", ("keep",)), Filter("has", ("abstract",), negated=True))
    untitled = [
        entry
        for entry in where(Filter("is", ("untitled",)))
        if entry.work.abstract
        and not catalogue.is_fetchable(entry.work.venue, entry.work.year)
        and (among is not None or entry.status != "skip")
    ]
    found = [*(entry for entry in bare if entry.work.title and not entry.is_guessed), *untitled]
    # A paper that is known only from its PDF may still show an identifier.
    from_page = (entry for entry in where(Filter("is", ("from_page",))) if _lacks_a_record(entry))
    found = list({entry.id: entry for entry in (*found, *from_page)}.values())
    return sorted(found, key=lambda entry: entry.status != "keep")


def _lacks_a_record(entry: Entry) -> bool:
    work = entry.work
    return bool(work.doi or work.arxiv) and (not work.title or entry.origins.get("title") == "page")


def notice(entries: Sequence[Entry]) -> str:
    which = counted(len(entries), "paper")
    if len(entries) > MOST_ASKED:
        which = f"the first {MOST_ASKED} of {which}"
    return (
        f"Asking about {which} sends arXiv some words of each one's title or abstract, "
        "or its identifier to arXiv or doi.org."
    )


def ask(entries: Sequence[Entry], progress: Progress) -> Hits:
    """Return the hits that agree with what we hold. A failure ends the asking."""
    works: dict[int, Work] = {}
    failures: list[str] = []
    with Web(lambda *_: progress("Asking arXiv", asked, len(wanted))) as web:
        wanted = entries[:MOST_ASKED]
        for asked, entry in enumerate(wanted):
            progress("Asking arXiv", asked, len(wanted))
            try:
                if _lacks_a_record(entry):
                    found = papers.look_up(web, [entry.work.doi or entry.work.arxiv or ""])
                    works |= {entry.id: found.drafts[0].work} if found.drafts else {}
                    failures += (f"{entry.key}: {problem.message}." for problem in found.problems)
                    continue
                hits = _hits(web, entry.work)
            except SourceError as error:
                failures.append(str(error))
                break
            if hit := _agreeing(entry.work, hits):
                works[entry.id] = hit
    return Hits(works, "\n".join(failures) or None)


def _hits(web: Web, work: Work) -> list[Work]:
    if work.arxiv:
        drafts = papers.look_up(web, [work.arxiv]).drafts
    elif work.title:
        drafts = arxiv.search(web, "ti", re.findall(r"\w+", work.title))
    else:
        # Plain words in a row are spelt the same on arXiv, which formulas and hyphens may not be.
        runs = (run.split()[:_PHRASE_WORDS] for run in _PLAIN_RUN.findall(work.abstract or ""))
        phrase = max(runs, key=len, default=None)
        drafts = arxiv.search(web, "abs", phrase) if phrase else []
    return [draft.work for draft in drafts]


def _agreeing(work: Work, hits: list[Work]) -> Work | None:
    if not work.title:
        same = [
            hit
            for hit in hits
            if fingerprint(hit.abstract or "") == fingerprint(work.abstract or "")
        ]
        index = revisions.revised({0: work}, dict(enumerate(hits))).get(0)
        return same[0] if same else None if index is None else hits[index]
    ours = set(identities(work))
    same = [
        hit
        for hit in hits
        if (shared := {identity.kind for identity in ours.intersection(identities(hit))})
        and (verdict := rules.verdict(work, hit, shared)) != "different"
        and (verdict == "same" or not (work.authors or rules.is_generic(work.title)))
    ]
    return same[0] if len(same) == 1 else None
