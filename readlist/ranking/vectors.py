"""Represents papers as vectors, and computes their similarities."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from readlist.ranking.embeddings import centred_if_usable, neighbour_weights
from readlist.ranking.terms import (
    MAX_IDF,
    Array,
    Matrix,
    Terms,
    document_frequency,
    norms,
    weighted,
)

# The weights of these cosines in a similarity by words, where that of stems is 1.
_PAIRS = 0.3
_NGRAMS = 0.3
# The weight of the embeddings' cosine, where that of the similarity by words is 1.
_MEANING = 0.2
_MEANING_FOR_MATCHES = 0.5
_MEANING_FOR_NEIGHBOURS = 1.0
_NEIGHBOURS = 25
_BLOCK = 500


class Space:
    """The vectors of some texts, with a row for each text.

    `embeddings` has a unit row for each text, or zeros where it is missing.
    """

    def __init__(self, texts: Sequence[str], embeddings: Array | None = None) -> None:
        terms = Terms(texts)
        self.size = len(texts)
        meaning = centred_if_usable(embeddings)
        self._meaning = np.zeros((self.size, 0), np.float32) if meaning is None else meaning
        # N-grams match related words. Embeddings do that better, so they take their place.
        total = 1 + _PAIRS + _NGRAMS * (meaning is None)
        stems, pairs = terms.vectors()
        self._words = sparse.hstack([stems, pairs * _PAIRS**0.5], format="csr") / total**0.5
        self._counts, self._ngrams = sparse.csr_array((self.size, 0)), sparse.csr_array((0, 0))
        if meaning is None:
            counts, self._ngrams = _ngram_factors(terms)
            self._counts = counts * (_NGRAMS / total) ** 0.5

    def among(self, rows: Array) -> "Kernel":
        return Kernel(self._words[rows], self._counts[rows], self._ngrams, self._meaning[rows])

    @cached_property
    def whole(self) -> "Kernel":
        return Kernel(self._words, self._counts, self._ngrams, self._meaning)

    def matches(self, rows: Sequence[int] | Array, others: "Kernel") -> Array:
        """Return the mean similarity of some texts to others, with more weight on meaning."""
        own = self.among(np.array(rows)).weighted_sum(np.full(len(rows), 1 / len(rows)))
        return others.similarity_to(own, _MEANING_FOR_MATCHES)

    @property
    def own_match(self) -> float:
        """How well a text matches itself."""
        return 1 + _MEANING_FOR_MATCHES if self._meaning.size else 1

    @cached_property
    def neighbours(self) -> Matrix:
        """A row for each text, with weights for its nearest texts that add up to one."""
        # The commonest terms cost the most to compare, and say the least.
        most = max(self.size // (20 if self._meaning.size else 5), 200)
        rare = self._words[:, document_frequency(self._words) <= most]
        others, blocks = rare.T.tocsr(), []
        for block in _blocks(self.size):
            similarity = (rare[block] @ others).toarray()
            if self._meaning.size:
                similarity += _MEANING_FOR_NEIGHBOURS * self._meaning[block] @ self._meaning.T
            np.fill_diagonal(similarity[:, block], 0)
            blocks.append(neighbour_weights(similarity, min(_NEIGHBOURS, self.size)))
        return sparse.vstack(blocks, format="csr")


class Kernel:
    """Multiplies by the similarity matrix of some texts, without building that matrix."""

    def __init__(self, words: Matrix, counts: Matrix, ngrams: Matrix, meaning: Array) -> None:
        self._words, self._counts, self._ngrams, self._meaning = words, counts, ngrams, meaning

    def weighted_sum(self, weights: Array) -> tuple[Array, Array, Array]:
        """Return the weighted sum of these texts' vectors."""
        weights = weights.astype(np.float32)
        by_stem = self._ngrams @ (self._ngrams.T @ (self._counts.T @ weights))
        return self._words.T @ weights, by_stem, weights @ self._meaning

    def similarity_to(
        self, vector: tuple[Array, Array, Array], meaning_weight: float = _MEANING
    ) -> Array:
        words, by_stem, meaning = vector
        by_words = self._words @ words + self._counts @ by_stem
        return np.asarray(by_words + meaning_weight * (self._meaning @ meaning), float)


def _ngram_factors(terms: Terms) -> tuple[Matrix, Matrix]:
    """Return two matrices whose product, which is far larger, has unit TF-IDF rows of n-grams."""
    of_stems = terms.ngrams_of_stems
    frequency = np.minimum(of_stems.T @ document_frequency(terms.stems), terms.size)
    ngrams = weighted(of_stems, np.minimum(np.log((terms.size + 1) / (frequency + 0.5)), MAX_IDF))
    counts = weighted(terms.stems, np.ones(len(terms.stem_names), np.float32))
    lengths = np.concatenate([norms(counts[block] @ ngrams) for block in _blocks(terms.size)])
    return sparse.diags_array(1 / lengths) @ counts, ngrams


def _blocks(size: int) -> list[slice]:
    return [slice(start, start + _BLOCK) for start in range(0, size, _BLOCK)]
