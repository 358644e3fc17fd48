"""Guesses which of some titles belongs to which of some abstracts.

An abstract's title may be missing from the list, so no match is forced. Each pair gets odds from
what title and abstract share; then pairs with the same title or abstract lower each other's odds.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from readlist.ranking.terms import Array, Matrix, Terms, idf, unit_rows, weighted
from readlist.text.sentences import best_claim, sentences

SURE = 0.87
CANDIDATES = 8
# From `python -m benchmarks.title_guesses --fit`; one for each of `features`.
WEIGHTS = (
    7.95, -1.19, 1.3, -0.43, 0.41, 2.58, -1.05, 3.45, 3.24, 5.34, 0.0, 1.91, 1.28, 0.04, 2.96, 0.4,
    -0.6, -9.18,
)  # fmt: skip
_BLOCK = 256
_NAME = re.compile(r"^([^\s:]+(?: [^\s:]+)?):|\b(\w*[a-z][A-Z]\w*)")


class Guess(NamedTuple):
    title: int
    chance: float


def guesses(abstracts: Sequence[str], titles: Sequence[str]) -> list[list[Guess]]:
    """Return the candidate titles of each abstract, the likeliest first."""
    candidates, found = features(abstracts, titles)
    odds = np.exp(found @ np.array(WEIGHTS)) * (found[:, :, 0] > 0)
    chances = match_chances(odds, candidates)
    # The weights suppose that half of the abstracts have their title here. The odds are corrected
    # for the share that turns out to have one.
    for _ in range(10):
        share = (chances.sum() + 1) / (len(abstracts) + 2)
        chances = match_chances(odds * share / (1 - share), candidates)
    return [
        sorted(
            (
                Guess(int(title), float(chance))
                for title, chance in zip(row, shares, strict=True)
                if chance
            ),
            key=lambda guess: -guess.chance,
        )
        for row, shares in zip(candidates, chances, strict=True)
    ]


def match_chances(odds: Array, candidates: Array) -> Array:
    """Turn odds into chances, by belief propagation over a partial one-to-one matching."""
    free = np.ones_like(odds)
    for _ in range(20):
        bids = odds * free
        claims = odds / (1 + bids.sum(axis=1, keepdims=True) - bids)
        free = 1 / (1 + np.bincount(candidates.ravel(), claims.ravel())[candidates] - claims)
    bids = odds * free
    chances: Array = bids / (1 + bids.sum(axis=1, keepdims=True))
    return chances


class _Similarity:
    """Compares abstracts with titles. `counts` has rows of abstracts, summaries, then titles."""

    def __init__(self, counts: Matrix, size: int) -> None:
        weights = idf(counts[np.r_[:size, 2 * size : counts.shape[0]]])
        vectors = unit_rows(weighted(counts, weights))
        self._abstracts, self._summaries = vectors[:size], vectors[size : 2 * size]
        self._titles = vectors[2 * size :].T.tocsr()
        self._has = counts[:size].sign()
        self._repeats = (counts[:size] - self._has).sign()
        wanted = weighted(counts[2 * size :].sign(), weights)
        self.mass = wanted.sum(axis=1) + 1e-6
        self._wanted = wanted.T.tocsr()

    def measures(self, rows: slice) -> list[Array]:
        """Return two cosines, and the shares of each title that an abstract has once and twice."""
        return [
            np.sqrt((self._abstracts[rows] @ self._titles).toarray()),
            (self._has[rows] @ self._wanted).toarray() / self.mass,
            (self._repeats[rows] @ self._wanted).toarray() / self.mass,
            (self._summaries[rows] @ self._titles).toarray(),
        ]


def _summary(abstract: str) -> str:
    """Return the first sentence and the contribution sentence, which are most like a title."""
    spans = sentences(abstract[:6000])
    chosen = {*spans[:1], best_claim(abstract, spans) or (0, 0)}
    return " ".join(abstract[start:end] for start, end in sorted(chosen))


def features(abstracts: Sequence[str], titles: Sequence[str]) -> tuple[Array, Array]:
    """Return each abstract's candidate titles, and the features of each such pair."""
    terms = Terms([*abstracts, *map(_summary, abstracts), *titles])
    kinds = [
        _Similarity(counts, len(abstracts))
        for counts in (terms.stems, terms.pairs, terms.stems @ terms.ngrams_of_stems)
    ]
    chosen, blocks = [], []
    for start in range(0, len(abstracts), _BLOCK):
        measures = [
            measure for kind in kinds for measure in kind.measures(slice(start, start + _BLOCK))
        ]
        overall = sum(measures[::4] + measures[1::4], np.float32(0))
        best = np.argsort(-overall, axis=1, kind="stable")[:, :CANDIDATES]
        chosen.append(best)
        blocks.append(
            np.stack([np.take_along_axis(measure, best, axis=1) for measure in measures], axis=2)
        )
    candidates, measured = np.concatenate(chosen), np.concatenate(blocks)
    mass = kinds[0].mass[candidates] / np.log(len(abstracts) + len(titles) + 1)
    names = [
        next((name for pair in _NAME.findall(title) for name in pair if name), "")
        for title in titles
    ]
    is_named = np.array(list(map(bool, names)))[candidates]
    has_name = is_named & np.array(
        [
            [_mentions(text, names[title]) for title in row]
            for text, row in zip(abstracts, candidates, strict=True)
        ]
    )
    others = [
        mass * measured[:, :, 1],
        mass * (1 - measured[:, :, 1]),
        has_name,
        is_named & ~has_name,
        # A longer list has more chance matches. Below 100, the idf is too rough to tell.
        np.full_like(mass, np.log(max(len(abstracts), len(titles), 100))),
        np.ones_like(mass),
    ]
    return candidates, np.concatenate([measured, np.stack(others, axis=2)], axis=2).astype(float)


def _mentions(text: str, name: str) -> bool:
    return name in text and re.search(rf"(?<!\w){re.escape(name)}(?![^\Ws])", text) is not None
