"""Decides whether two records that share an identity are one paper."""

import re
from collections.abc import Collection, Sequence
from typing import Literal

from readlist.model.venues import known
from readlist.model.work import Work
from readlist.text.names import OTHERS, Author
from readlist.text.words import STOP_WORDS, words

Verdict = Literal["same", "probable", "different"]

_NUMERAL = re.compile(r"\d+(?:st|nd|rd|th)?|first|second|third")
_DIGITS = {
    name: str(number)
    for names in ("i ii iii iv v vi vii viii ix x", "one two three")
    for number, name in enumerate(names.split(), 1)
}
_FRONT_MATTER = re.compile(
    r"(?:guest |editors? |s )*(?:preface|foreword|editorial|introduction to the special|erratum"
    r"|corrigendum|front matter|back matter|message from|welcome|table of contents|author index"
    r"|letter to|book reviews?|in this issue|list of|program committee|organizing committee)\b"
)
DISTINCTIVE_ABSTRACT = 200


def verdict(
    one: Work, other: Work, shared: Collection[str], edited: Collection[str] = ()
) -> Verdict:
    """Compare two records.

    `shared` holds the kinds of identity that they have or once had in common. Fields that the user
    has `edited` in `one` are not compared.
    """
    if "record" in shared:
        return "same"
    for name in ("doi", "arxiv"):
        if _differ(getattr(one, name), getattr(other, name)) and name not in shared:
            # A preprint has a DOI of its own, so only the user may merge it with the paper.
            is_twin = "title" in shared and one.is_preprint != other.is_preprint
            return (
                "probable" if is_twin and authors_agree(one.authors, other.authors) else "different"
            )
    if "title" in shared or "title" in edited or not (one.title and other.title):
        is_related = True
    else:
        is_related = titles_are_related(one.title, other.title)
    agree = True if "authors" in edited else authors_agree(one.authors, other.authors)
    if "doi" in shared:
        return "same" if is_related or "abstract" in shared else "probable"
    if "arxiv" in shared or "openreview" in shared:
        # Preprints get retitled.
        return "same" if is_related or agree or "abstract" in shared else "probable"
    if "abstract" in shared:
        found = _by_abstract(one, other, is_related, agree)
    elif "title" in shared:
        found = _by_title(one, other, agree, edited)
    else:
        found = "different" if one.abstract and other.abstract else "same"
    submitted_twice = _differ(one.openreview, other.openreview)
    if found == "same" and submitted_twice and one.is_preprint == other.is_preprint:
        return "probable"
    return found


def _differ(one: object, other: object) -> bool:
    return bool(one and other) and str(one).casefold() != str(other).casefold()


def _by_abstract(one: Work, other: Work, is_related: bool, agree: bool | None) -> Verdict:
    if not (one.title and other.title):
        return "same"
    # Publishers give many papers the same stock sentence.
    if len(other.abstract or "") < DISTINCTIVE_ABSTRACT:
        same_title = words(one.title) == words(other.title)
        return _by_title(one, other, agree, ()) if same_title else "different"
    if are_parts(one.title, other.title):
        return "different"
    return (
        "same"
        if agree or (is_related and agree is None) or words(one.title) == words(other.title)
        else "probable"
    )


def _by_title(one: Work, other: Work, agree: bool | None, edited: Collection[str]) -> Verdict:
    either_is_preprint = one.is_preprint or other.is_preprint
    venues = _differ(one.venue, other.venue) and "venue" not in edited and not either_is_preprint
    years = _differ(one.year, other.year) and "year" not in edited and not either_is_preprint
    positions = (
        any(
            _differ(*(_leading_number(work.extra.get(name, "")) for work in (one, other)))
            for name in ("volume", "pages")
        )
        and not either_is_preprint
    )
    editions = _differ(one.extra.get("edition"), other.extra.get("edition"))
    if editions or ("title" not in edited and _signs(one.headline) != _signs(other.headline)):
        return "different"
    if is_generic(other.title or ""):
        abstracts = _differ(one.abstract, other.abstract)
        if agree is False or venues or years or positions or abstracts:
            return "different"
        return "same" if agree and (one.year or not other.year) else "probable"
    if agree is False:
        return "different" if venues or years else "probable"
    if agree:
        # A column that returns each year, or a journal's longer version of a conference paper.
        far_apart = years and abs((one.year or 0) - (other.year or 0)) > 1
        elsewhere = venues and all(known(work.venue or "") for work in (one, other))
        return "probable" if far_apart or positions or elsewhere else "same"
    in_one_volume = one.venue and other.venue and not (venues or years or positions)
    return "same" if in_one_volume or (one.url and one.url == other.url) else "probable"


def _signs(title: str) -> list[str]:
    """Return the signs that tell PointNet++ from PointNet, which a fingerprint leaves out."""
    return re.findall(
        r"(?<=\w)[+#*]+(?!\w)", title.replace("⋆", "*").replace("∗", "*").replace("⁺", "+")
    )


def _leading_number(text: str) -> str:
    return next(iter(re.findall(r"\d+", text)), "")


def is_generic(title: str) -> bool:
    """Tell whether many papers could have this title."""
    found = words(title)
    return len(found) < 3 or _FRONT_MATTER.match(" ".join(found)) is not None


def are_parts(one: str, other: str) -> bool:
    """Tell whether only a number separates the titles, as with Part I and Part II."""
    first, second = ({_DIGITS.get(word, word) for word in words(text)} for text in (one, other))
    numbered = [any(map(_NUMERAL.fullmatch, own)) for own in (first - second, second - first)]
    return all(numbered) or (any(numbered) and all(map(_NUMERAL.fullmatch, first ^ second)))


def titles_are_related(one: str, other: str) -> bool:
    from rapidfuzz import fuzz

    if are_parts(one, other):
        return False
    first, second = (set(words(title)) - STOP_WORDS for title in (one, other))
    if len(first & second) >= 0.75 * min(len(first), len(second)):
        return True
    return fuzz.ratio(" ".join(words(one)), " ".join(words(other))) >= 88


def authors_agree(one: Sequence[Author], other: Sequence[Author]) -> bool | None:
    """Compare author lists, which may be cut short or reordered. Return None if one is empty."""
    first, second = (
        [author for author in authors[:30] if author != OTHERS] for authors in (one, other)
    )
    if not (first and second):
        return None
    fewer, more = sorted((first, second), key=len)
    found = sum(any(_is_one_person(author, rival) for rival in more) for author in fewer)
    return found > len(fewer) / 2


def _is_one_person(one: Author, other: Author) -> bool:
    first, second = words(str(one)), words(str(other))
    if sorted(first) == sorted(second):
        return True
    families = words(one.family)[-1:], words(other.family)[-1:]
    if not (set(families[0]) & set(second) or set(families[1]) & set(first)):
        return False
    givens = words(one.given)[:1] + words(other.given)[:1]
    if len(givens) < 2:
        return True
    shorter, longer = sorted(givens, key=len)
    return shorter[0] == longer[0] and (len(shorter) < 3 or shorter[:3] == longer[:3])
