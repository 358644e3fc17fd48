"""The marks by which a paper is recognised when it comes again."""

import hashlib
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple
from urllib.parse import unquote

from readlist.model.work import Work
from readlist.text.words import words

Kind = Literal["key", "doi", "arxiv", "openreview", "abstract", "title"]

_DOI = re.compile(r"\b10\.\d{4,9}/\S+")
_ARXIV = r"(\d{2}(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?(?!\d)"
_BARE_ARXIV = re.compile(_ARXIV)
_NAMED_ARXIV = re.compile(rf"(?i:arxiv(?:\.org/(?:abs|pdf|html)/|[:. ] ?)|\babs/){_ARXIV}")
_OPENREVIEW = re.compile(r"openreview\.net/(?:forum|pdf)\?(?:\S*&)?id=([\w-]+)")


class Identity(NamedTuple):
    kind: Kind
    value: str


def doi(text: str) -> str | None:
    """Bare and in lower case, from any of its usual spellings."""
    found = _DOI.search(unquote(text) if "doi.org/" in text else text)
    return found[0].rstrip(".,;").lower() if found else None


def arxiv(text: str) -> str | None:
    """Without its version, from an id, a link, an arXiv DOI or "arXiv preprint arXiv:…"."""
    found = _BARE_ARXIV.fullmatch(text.strip()) or _NAMED_ARXIV.search(text)
    return re.sub(r"\.[A-Z]{2}/", "/", found[1]) if found else None


def openreview(text: str) -> str | None:
    found = _OPENREVIEW.search(text) or re.fullmatch(r"([A-Za-z0-9_-]{6,20})", text.strip())
    return found[1] if found else None


def fingerprint(text: str) -> str:
    """The same whatever the case, accents, spacing or punctuation. Stored, so it cannot change."""
    letters = "".join(words(text)) or text
    return hashlib.blake2b(letters.encode(errors="replace"), digest_size=10).hexdigest()


def key_identity(key: str) -> Identity:
    return Identity("key", key.lower())


def identities(work: Work) -> Iterator[Identity]:
    if work.doi:
        yield Identity("doi", work.doi)
    if work.arxiv:
        yield Identity("arxiv", work.arxiv)
    if work.openreview:
        yield Identity("openreview", work.openreview)
    if work.abstract:
        yield Identity("abstract", readable := fingerprint(work.abstract))
        # The source's print still matches after a better converter has changed the readable text.
        if work.abstract_source and (source := fingerprint(work.abstract_source)) != readable:
            yield Identity("abstract", source)
    if work.title:
        yield Identity("title", fingerprint(work.title))
