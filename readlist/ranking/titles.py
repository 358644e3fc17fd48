"""Guesses which of some titles belongs to which of some abstracts.

Either list may hold strangers, so nothing forces a match. Each pair gets odds from what title and
abstract share; then rivals for the same title or abstract lower each other's chances.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from readlist.ranking.terms import Matrix, Numbers, Terms, rarity, unit_rows, weighted
from readlist.text.sentences import best_claim, sentences

SURE = 0.87
CANDIDATES = 8
# From `python -m benchmarks.title_guesses --fit`; one for each of `clues`.
WEIGHTS = (
    7.95,
    -1.19,
    1.3,
    -0.43,
    0.41,
    2.58,
    -1.05,
    3.45,
    3.24,
    5.34,
    -0.0,
    1.91,
    1.28,
    0.04,
    2.96,
    0.4,
    -0.6,
    -9.18,
)
_BLOCK = 256
_NAME = re.compile(r"^([^\s:]+(?: [^\s:]+)?):|\b(\w*[a-z][A-Z]\w*)")


class Guess(NamedTuple):
    title: int
    chance: float


def guesses(abstracts: Sequence[str], titles: Sequence[str]) -> list[list[Guess]]:
    """For each abstract its candidates, the likeliest first."""
    candidates, found = clues(abstracts, titles)
    odds = np.exp(found @ np.array(WEIGHTS)) * (found[:, :, 0] > 0)
    chances = against_rivals(odds, candidates)
    # The weights suppose that half of the abstracts have their title here. Where more or fewer
    # turn out to, a likeness means more or less.
    for _ in range(10):
        share = (chances.sum() + 1) / (len(abstracts) + 2)
        chances = against_rivals(odds * share / (1 - share), candidates)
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


def against_rivals(odds: Numbers, candidates: Numbers) -> Numbers:
    """Belief propagation for a matching in which anything may stay single."""
    free = np.ones_like(odds)
    for _ in range(20):
        bids = odds * free
        claims = odds / (1 + bids.sum(axis=1, keepdims=True) - bids)
        free = 1 / (1 + np.bincount(candidates.ravel(), claims.ravel())[candidates] - claims)
    bids = odds * free
    chances: Numbers = bids / (1 + bids.sum(axis=1, keepdims=True))
    return chances


class _Likeness:
    """Of abstracts and titles, in one kind of term. The rows are abstracts, hearts and titles."""

    def __init__(self, counts: Matrix, size: int) -> None:
        weights = rarity(counts[np.r_[:size, 2 * size : counts.shape[0]]])
        vectors = unit_rows(weighted(counts, weights))
        self._abstracts, self._hearts = vectors[:size], vectors[size : 2 * size]
        self._titles = vectors[2 * size :].T.tocsr()
        self._has = counts[:size].sign()
        self._repeats = (counts[:size] - self._has).sign()
        wanted = weighted(counts[2 * size :].sign(), weights)
        self.mass = wanted.sum(axis=1) + 1e-6
        self._wanted = wanted.T.tocsr()

    def measures(self, rows: slice) -> list[Numbers]:
        """Two cosines, and how much of each title's weight the abstract has, and has twice."""
        return [
            np.sqrt((self._abstracts[rows] @ self._titles).toarray()),
            (self._has[rows] @ self._wanted).toarray() / self.mass,
            (self._repeats[rows] @ self._wanted).toarray() / self.mass,
            (self._hearts[rows] @ self._titles).toarray(),
        ]


def _heart(abstract: str) -> str:
    """The opening and the contribution sentence, which a title echoes most."""
    spans = sentences(abstract[:6000])
    chosen = {*spans[:1], best_claim(abstract, spans) or (0, 0)}
    return " ".join(abstract[start:end] for start, end in sorted(chosen))


def clues(abstracts: Sequence[str], titles: Sequence[str]) -> tuple[Numbers, Numbers]:
    """Each abstract's candidates, and the clues for each of those."""
    terms = Terms([*abstracts, *map(_heart, abstracts), *titles])
    kinds = [
        _Likeness(counts, len(abstracts))
        for counts in (terms.stems, terms.pairs, terms.stems @ terms.pieces_of_stems)
    ]
    chosen, blocks = [], []
    for start in range(0, len(abstracts), _BLOCK):
        measures = [one for kind in kinds for one in kind.measures(slice(start, start + _BLOCK))]
        overall = sum(measures[::4] + measures[1::4], np.float32(0))
        best = np.argsort(-overall, axis=1, kind="stable")[:, :CANDIDATES]
        chosen.append(best)
        blocks.append(np.stack([np.take_along_axis(one, best, axis=1) for one in measures], axis=2))
    candidates, measured = np.concatenate(chosen), np.concatenate(blocks)
    mass = kinds[0].mass[candidates] / np.log(len(abstracts) + len(titles) + 1)
    names = [
        next((one for pair in _NAME.findall(title) for one in pair if one), "") for title in titles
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
        # Among more titles a chance likeness is likelier. Short lists tell little of what is rare.
        np.full_like(mass, np.log(max(len(abstracts), len(titles), 100))),
        np.ones_like(mass),
    ]
    return candidates, np.concatenate([measured, np.stack(others, axis=2)], axis=2).astype(float)


def _mentions(text: str, name: str) -> bool:
    return name in text and re.search(rf"(?<!\w){re.escape(name)}(?![^\Ws])", text) is not None
