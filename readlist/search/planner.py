"""Turns a query's words into full-text expressions, widened for typos."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice, product
from typing import Literal, NamedTuple

from readlist.model.query import Query, TextTerm, Words
from readlist.search.highlights import Highlights
from readlist.search.speller import Speller
from readlist.store.fts import expressions
from readlist.text.words import is_unspaced

Tolerance = Literal["exact", "usual", "eager", "any"]
"""With "any", each word may be any word one typo away, which only a match in titles can narrow."""

# FTS5 reads every paper that has a word in order to score it, and merges the papers of every word
# that has a prefix before it gives the first. Past this many, both take longer than a keystroke.
_COMMON = 4000
_VERY_COMMON = 25_000
# Scanning a paper's own text costs as much as reading this many entries of the index.
_SCAN_COST = 100
_MOST_PHRASE_FORMS = 16


class Part(NamedTuple):
    expression: str
    papers: int
    """An estimate of how many papers the index must read for it."""
    prefix: str | None = None
    """The beginning of a word, if the part asks only for that, in any field."""


@dataclass(frozen=True, slots=True)
class Match:
    """A full-text query. A paper must match every part."""

    parts: tuple[Part, ...]

    @property
    def expression(self) -> str:
        return expressions.all_of(part.expression for part in self.parts)

    @property
    def common_prefix(self) -> str | None:
        """Return the last part's prefix if scanning the papers for it is faster than the index."""
        *others, last = self.parts
        to_scan = min([part.papers for part in others] + [_VERY_COMMON // _SCAN_COST])
        return last.prefix if last.papers > max(_SCAN_COST * to_scan, _COMMON) else None

    @property
    def without_common_prefix(self) -> str | None:
        parts = self.parts[:-1] if self.common_prefix else self.parts
        return expressions.all_of(part.expression for part in parts) if parts else None

    @property
    def rare_expression(self) -> str | None:
        """Join the parts that are rare enough to be scored quickly."""
        rare = [part.expression for part in self.parts if part.papers <= _COMMON]
        return expressions.all_of(rare) if rare else None


def excluded_expression(query: Query) -> str | None:
    choices = [choice for term in query.terms if term.negated for choice in term.either]
    return expressions.exactly(choices) if choices else None


@dataclass(slots=True)
class Planner:
    speller: Speller
    highlights: Highlights
    has_typo: bool = False
    """Whether any word has needed a correction so far."""

    def match(self, query: Query, tolerance: Tolerance) -> Match:
        terms = (term for term in query.terms if not term.negated)
        return Match(tuple(part for term in terms for part in self._term(term, tolerance)))

    def _term(self, term: TextTerm, tolerance: Tolerance) -> list[Part]:
        choices = [(choice.field, list(self._choice(choice, tolerance))) for choice in term.either]
        if len(choices) == 1 and choices[0][0] is None:
            return choices[0][1]
        either = (
            expressions.in_field(field, expressions.all_of(part.expression for part in parts))
            for field, parts in choices
        )
        papers = sum(part.papers for _, parts in choices for part in parts)
        return [Part(expressions.any_of(either), papers)]

    def _choice(self, choice: Words, tolerance: Tolerance) -> Iterator[Part]:
        # Quotes around a field's value only hold it together, so its words may stand apart.
        if choice.quoted and not (choice.field and tolerance == "eager"):
            yield self._phrase(choice.words, prefix=choice.unfinished, plurals=tolerance != "exact")
            return
        position = 0
        for unspaced, group in groupby(choice.words, is_unspaced):
            run = tuple(group)
            position += len(run)
            if unspaced:
                yield self._phrase(run, prefix=False)
                continue
            for offset, word in enumerate(run, position - len(run) + 1):
                unfinished = choice.unfinished and offset == len(choice.words)
                # One typo must not stop the other words from counting as they were typed.
                is_typo = tolerance == "exact" and not (
                    self.speller.papers_starting(word) if unfinished else self.speller.papers(word)
                )
                wanted = "exact" if choice.quoted else "usual" if is_typo else tolerance
                part = self._word(word, unfinished, wanted)
                yield self._or_year(word, part) if choice.field is None else part

    @staticmethod
    def _or_year(word: str, part: Part) -> Part:
        if not (len(word) == 4 and word.isascii() and word.isdigit()):
            return part
        year = expressions.phrase([expressions.year_token(word)])
        return Part(expressions.any_of([part.expression, year]), part.papers + _COMMON)

    def _phrase(self, words: tuple[str, ...], *, prefix: bool, plurals: bool = False) -> Part:
        forms = ([word, *self.speller.other_number(word)] if plurals else [word] for word in words)
        phrases = list(islice(product(*forms), _MOST_PHRASE_FORMS))
        self.highlights.phrases.update(phrases)
        either = expressions.any_of(expressions.phrase(form, prefix=prefix) for form in phrases)
        return Part(either, min(map(self.speller.papers, words)))

    def _word(self, word: str, unfinished: bool, tolerance: Tolerance) -> Part:
        speller = self.speller
        whole, prefixes = ([], [word]) if unfinished else ([word], [])
        if tolerance != "exact":
            eager = tolerance == "eager"
            corrections = speller.corrections(word, unfinished=unfinished, eager=eager)
            self.has_typo |= bool(corrections)
            whole += corrections + speller.other_number(word)
            whole += speller.neighbours(word) if tolerance == "any" else []
            if not unfinished and len(word) > 2 and (eager or not speller.papers(word)):
                prefixes.append(word)
            elif unfinished and not speller.papers_starting(word):
                # A mistyped word is still an unfinished one: "netwrok" should find "networks".
                longer = [other for other in corrections if len(other) >= max(len(word), 5)]
                longer += speller.beginnings(word) if eager or not corrections else []
                prefixes += longer
            whole += [other for near in corrections[:2] for other in speller.other_number(near)]
        whole = [other for other in dict.fromkeys(whole) if not other.startswith(tuple(prefixes))]
        self.highlights.words.update(whole)
        self.highlights.prefixes.update(prefixes)
        alternatives = [expressions.phrase([other]) for other in whole]
        alternatives += [
            alternative
            for prefix in dict.fromkeys(prefixes)
            for alternative in self._beginning_with(prefix)
        ]
        papers = sum(map(speller.papers, whole)) + sum(map(speller.papers_starting, prefixes))
        is_bare = (
            prefixes == [word] and not whole and len(alternatives) == 1 and "*" in alternatives[0]
        )
        return Part(expressions.any_of(alternatives), papers, word if is_bare else None)

    def _beginning_with(self, prefix: str) -> list[str]:
        """List a prefix's words if they are few, because FTS5 reads a prefix's papers whole."""
        if completions := self.speller.few_completions(prefix):
            return [expressions.phrase([word]) for word in completions]
        return [expressions.phrase([prefix], prefix=True)]
