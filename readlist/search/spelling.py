"""Which words of the library a typed word may have meant."""

from collections import defaultdict

from readlist.store import index, state
from readlist.store.database import Database

_MOST_SPELLINGS = 12
_RARE = 3
# A word this many times commoner, one slip away, suggests that the rare one is itself a typo.
_FAR_COMMONER = 20


class Speller:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._version: int | None = None
        self._by_length: dict[int, list[str]] = {}
        self._near: dict[tuple[str, int], dict[str, int]] = {}

    def refresh(self) -> None:
        version = state.get(self._database, state.TEXT_CHANGES)
        if version != self._version:
            self._version, self._by_length, self._near = version, {}, {}

    def is_known(self, word: str, *, as_prefix: bool) -> bool:
        if as_prefix:
            return bool(index.words_starting(self._database, word, 1))
        return bool(index.word_counts(self._database, [word]))

    def other_number(self, word: str) -> list[str]:
        """The plural of a singular and the reverse, where the library has it."""
        if len(word) < 4 or not word.isalpha():
            return []
        return list(
            index.word_counts(self._database, [word[:-1] if word[-1] == "s" else word + "s"])
        )

    def corrections(self, word: str, *, unfinished: bool, eager: bool) -> list[str]:
        """Words to look for as well. Correcting every word would bury the exact matches, so a
        word that the library has is left alone unless it is rare, or `eager` after no result."""
        if len(word) < 3 or word.isdigit():
            return []
        papers = index.word_counts(self._database, [word]).get(word, 0)
        if not papers and not (unfinished and self.is_known(word, as_prefix=True)):
            near = self._within(word, 1 if len(word) < 6 else 2)
            if not eager:
                closest = min(near.values(), default=0)
                near = {other: slips for other, slips in near.items() if slips == closest}
            return self._commonest(near, at_least=1)
        if eager and len(word) > 3:
            return self._commonest(self._within(word, 1), at_least=papers if papers > 20 else 1)
        if 0 < papers <= _RARE and len(word) > 3:
            return self._commonest(self._within(word, 1), at_least=papers * _FAR_COMMONER)
        return []

    def beginnings(self, word: str) -> list[str]:
        """Beginnings of words that are one slip from `word`, which is both unfinished and wrong."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        if len(word) < 5:
            return []
        same_initial = index.words_starting(self._database, word[0])
        lengths = (len(word), len(word) + 1)
        starts = list({other[:length] for other in same_initial for length in lengths})
        found = process.extract(word, sorted(starts), scorer=OSA.distance, score_cutoff=1, limit=6)
        return [start for start, _, _ in found if len(start) >= len(word)]

    def _commonest(self, near: dict[str, int], at_least: int) -> list[str]:
        counts = index.word_counts(self._database, near)
        likely = [other for other, papers in counts.items() if papers >= at_least]
        return sorted(likely, key=lambda other: (near[other], -counts[other]))[:_MOST_SPELLINGS]

    def _within(self, word: str, slips: int) -> dict[str, int]:
        """A slip is a letter added, dropped or changed, or two letters swapped."""
        if (word, slips) not in self._near:
            from rapidfuzz import process
            from rapidfuzz.distance import OSA

            self._near[word, slips] = {
                other: distance
                for length in range(max(len(word) - slips, 3), len(word) + slips + 1)
                for other, distance, _ in process.extract(
                    word,
                    self._of_length(length),
                    scorer=OSA.distance,
                    score_cutoff=slips,
                    limit=None,
                )
                if distance
            }
        return self._near[word, slips]

    def _of_length(self, length: int) -> list[str]:
        if not self._by_length:
            self._by_length = defaultdict(list)
            for word in index.all_words(self._database).split():
                self._by_length[len(word)].append(word)
        return self._by_length[length]
