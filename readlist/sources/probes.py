"""Asks each service for something that it is known to have."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial

from readlist.model.errors import ReadlistError
from readlist.sources import anthology, arxiv, papers, pdfs, proceedings, semantic_scholar, services
from readlist.sources.catalogue import Locations, Target
from readlist.sources.web import Web

_PAPERS = {
    "arXiv": "1706.03762",
    "DOI": "10.1126/science.1157784",
    "OpenReview": "https://openreview.net/forum?id=09iOdaeOzp",
    "ACL Anthology": "acl:P18-1031",
}
_VOLUMES = {
    "PMLR": Target("PMLR volume 163", Locations(pmlr={0: 163})),
    "CVPR's site": Target("CVPR 2024", Locations("cvpr.thecvf.com"), "CVPR", 2024),
    "ICLR's site": Target("ICLR 2024", Locations("iclr.cc"), "ICLR", 2024),
}


def probe(web: Web) -> Iterator[tuple[str, str | None]]:
    """Yield each service's name with its failure, or with None if it works."""
    tries: dict[str, Callable[[], object]] = {
        name: partial(_paper, web, text) for name, text in _PAPERS.items()
    }
    tries |= {name: partial(proceedings.fetch, web, target) for name, target in _VOLUMES.items()}
    tries |= {
        "arXiv's feeds": partial(_feed, web),
        "ACL Anthology's XML": partial(anthology.from_xml, web, ["2020.tacl-1"]),
        "Crossref": lambda: web.get(
            services.CROSSREF, "/works", {"filter": "issn:2374-3468", "rows": "1"}
        ).json(),
        "Semantic Scholar": partial(semantic_scholar.publications, web, [_PAPERS["arXiv"]]),
        "OpenAlex": partial(pdfs.open_copies, web, _PAPERS["DOI"]),
    }
    for name, attempt in tries.items():
        try:
            attempt()
        except ReadlistError as error:
            yield name, str(error)
        else:
            yield name, None


def _paper(web: Web, text: str) -> None:
    if problems := papers.look_up(web, [text]).problems:
        raise ReadlistError(problems[0].message)


def _feed(web: Web) -> None:
    start, end = (datetime(2024, 1, day, tzinfo=UTC) for day in (8, 10))
    parsed, failure = arxiv.submitted(web, "arxiv:cs.DL", start, end)
    if failure or not parsed.drafts:
        raise ReadlistError(failure or "It lists nothing for days that had papers.")
