"""Gets single papers by their identifiers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from urllib.parse import quote

from readlist.model.progress import batches
from readlist.model.references import Reference, reference_in
from readlist.model.work import Draft, Problem
from readlist.readers.parsing import Parsed
from readlist.sources import arxiv, openreview, services
from readlist.sources.web import SourceError, Web

NOT_ON_ARXIV = "arXiv has no such paper"
_UNKNOWN = "this is not a DOI or arXiv id, nor a link to arXiv, OpenReview or the ACL Anthology"


def look_up(web: Web, texts: Sequence[str]) -> Parsed:
    """Return a draft or a problem for each text, in the order given."""
    references = [reference_in(text) for text in texts]
    wanted = [reference for reference in dict.fromkeys(references) if reference]
    found = dict(_from_arxiv(web, [reference for reference in wanted if reference.kind == "arxiv"]))
    for reference in wanted:
        if reference.kind != "arxiv":
            try:
                found[reference] = _SINGLE[reference.kind](web, reference.value)
            except SourceError as error:
                found[reference] = str(error).rstrip(".")
    parsed = Parsed("")
    for text, named in zip(texts, references, strict=True):
        outcome = found[named] if named else _UNKNOWN
        if isinstance(outcome, Draft):
            parsed.drafts.append(replace(outcome, line=None))
        else:
            parsed.problems.append(Problem(text, None, outcome))
    return parsed


def _from_arxiv(web: Web, wanted: list[Reference]) -> Iterator[tuple[Reference, Draft | str]]:
    for batch in batches(wanted, arxiv.MOST_IDS):
        query = {
            "id_list": ",".join(reference.value for reference in batch),
            "max_results": str(len(batch)),
        }
        try:
            drafts = web.get(services.ARXIV, "/api/query", query).read("atom").drafts
        except SourceError as error:
            # One id that arXiv objects to fails the whole request, and its error names that id.
            complaint = str(error).partition("reports an error")[2].partition(" You can")[0]
            failed = [reference for reference in batch if reference.value in complaint] or batch
            yield from ((reference, str(error).rstrip(".")) for reference in failed)
            yield from _from_arxiv(
                web, [reference for reference in batch if reference not in failed]
            )
        else:
            by_id = {draft.work.arxiv: draft for draft in drafts}
            yield from (
                (reference, by_id.get(reference.value, NOT_ON_ARXIV)) for reference in batch
            )


def from_doi(web: Web, doi: str) -> Draft:
    accept = "application/vnd.citationstyles.csl+json"
    draft = web.get(services.DOI, f"/{quote(doi)}", accept=accept).read("csl-json").drafts[0]
    return replace(draft, work=replace(draft.work, doi=draft.work.doi or doi))


def _from_openreview(web: Web, note_id: str) -> Draft:
    return openreview.note(web, note_id).read("json").drafts[0]


def _from_acl(web: Web, paper_id: str) -> Draft:
    return web.get(services.ACL, f"/{paper_id}.bib").read("bibtex").drafts[0]


_SINGLE: dict[str, Callable[[Web, str], Draft]] = {
    "doi": from_doi,
    "openreview": _from_openreview,
    "acl": _from_acl,
}
