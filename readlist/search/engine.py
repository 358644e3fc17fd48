"""Answers a query with paper ids, in order."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from readlist.model.query import Query, Sort, TextTerm, Words
from readlist.search.highlights import Highlights
from readlist.search.spelling import Speller
from readlist.store import matching, reading, selection
from readlist.store.database import Database
from readlist.store.selection import Conditions
from readlist.text.words import is_unspaced, words

Order = Sort | Literal["list"]
_NATURAL = (None, "relevance", "list")
_Tolerance = Literal["exact", "usual", "eager"]

_TITLES_COMPARED = 50
_SAME_TITLE = 85


@dataclass(frozen=True, slots=True)
class Results:
    ids: list[int]
    highlights: Highlights


@dataclass(frozen=True, slots=True)
class _Plan:
    conditions: Conditions
    highlights: Highlights
    as_typed: str | None = None
    """The words without corrections, if that also finds something."""


class Searcher:
    """Keeps the vocabulary between searches."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._speller = Speller(database)

    def search(
        self,
        query: Query,
        sort: Order | None = None,
        limit: int | None = None,
        cap: int | None = None,
    ) -> Results:
        """Without `sort`: by relevance if there are words, else as added. "list" is the same, but
        for a query confined to one list, which keeps the list's order.

        `cap` trades completeness for speed while keys arrive: only so many matches are ranked.
        """
        with self._database.snapshot():
            plan = self._plan(query)
            if query.reading_list is not None and sort == "list":
                ids = self._in_list_order(plan.conditions, query.reading_list)
            elif query.has_words and sort in _NATURAL:
                ids = self._by_relevance(query, plan, limit, cap)
            else:
                order = "added" if sort in _NATURAL else str(sort)
                ids = selection.ordered(self._database, plan.conditions, order, limit)
        return Results(ids[:limit], plan.highlights)

    def count(self, query: Query) -> int:
        with self._database.snapshot():
            return selection.count(self._database, self._plan(query).conditions)

    def counts(self, query: Query) -> Counter[str]:
        with self._database.snapshot():
            return selection.counts(self._database, self._plan(query).conditions)

    def _in_list_order(self, conditions: Conditions, name: str) -> list[int]:
        wanted = set(selection.ordered(self._database, conditions, "added"))
        return [paper for paper in reading.list_members(self._database, name) if paper in wanted]

    def _by_relevance(
        self, query: Query, plan: _Plan, limit: int | None, cap: int | None
    ) -> list[int]:
        """Matches in the title or authors come before the rest, and exact before corrected."""
        in_head = not any(term.field == "note" for term in query.terms if not term.negated)
        found: dict[int, None] = {}
        enough = min(filter(None, (limit and max(limit, _TITLES_COMPARED), cap)), default=None)
        indexes: list[selection.Index] = ["head_index", "text_index"] if in_head else ["text_index"]
        for index in indexes:
            for required in filter(None, (plan.as_typed, plan.conditions.required)):
                if enough is None or len(found) < enough:
                    conditions = replace(plan.conditions, required=required)
                    found |= dict.fromkeys(selection.ranked(self._database, conditions, index, cap))
        return self._same_title_first(query, list(found))

    def _same_title_first(self, query: Query, ids: list[int]) -> list[int]:
        typed = [
            word
            for term in query.terms
            if not term.negated and term.field in (None, "title")
            for choice in term.either
            for word in choice.words
        ]
        if len(typed) < 2 or len(ids) < 2:
            return ids
        from rapidfuzz import fuzz, process

        headlines = reading.headlines(self._database, ids[:_TITLES_COMPARED])
        titles = {paper: " ".join(words(headlines[paper])) for paper in ids if paper in headlines}
        alike = process.extract(
            " ".join(typed), titles, scorer=fuzz.ratio, score_cutoff=_SAME_TITLE
        )
        return list(dict.fromkeys([*(paper for _, _, paper in alike), *ids]))

    def _plan(self, query: Query) -> _Plan:
        unwanted = [
            matching.in_field(term.field, matching.phrase(choice.words))
            for term in query.terms
            if term.negated
            for choice in term.either
        ]
        conditions = Conditions(
            query.filters, None, matching.any_of(unwanted) if unwanted else None
        )
        if not query.has_words:
            return _Plan(conditions, Highlights())
        self._speller.refresh()
        highlights = Highlights()
        required = self._expression(query, "usual", highlights)
        if not selection.anything_matches(self._database, required):
            required = self._expression(query, "eager", highlights)
            return _Plan(replace(conditions, required=required), highlights)
        exact = self._expression(query, "exact", highlights)
        differs = exact != required and selection.anything_matches(self._database, exact)
        return _Plan(replace(conditions, required=required), highlights, exact if differs else None)

    def _expression(self, query: Query, tolerance: _Tolerance, highlights: Highlights) -> str:
        return matching.all_of(
            matching.in_field(
                term.field,
                matching.any_of(
                    self._choice(term, one, tolerance, highlights) for one in term.either
                ),
            )
            for term in query.terms
            if not term.negated
        )

    def _choice(
        self, term: TextTerm, choice: Words, tolerance: _Tolerance, highlights: Highlights
    ) -> str:
        # Quotes round a field's value only hold it together, so its words may stand apart.
        if choice.quoted and not (term.field and tolerance == "eager"):
            highlights.phrases.add(choice.words)
            return matching.phrase(choice.words, prefix=choice.unfinished)
        parts: list[str] = []
        position = 0
        for unspaced, group in groupby(choice.words, is_unspaced):
            run = tuple(group)
            position += len(run)
            if unspaced:
                highlights.phrases.add(run)
                parts.append(matching.phrase(run))
                continue
            for offset, word in enumerate(run, position - len(run) + 1):
                unfinished = choice.unfinished and offset == len(choice.words)
                parts.append(
                    self._word(
                        word, unfinished, "exact" if choice.quoted else tolerance, highlights
                    )
                )
        return matching.all_of(parts)

    def _word(
        self, word: str, unfinished: bool, tolerance: _Tolerance, highlights: Highlights
    ) -> str:
        whole, prefixes = ([], [word]) if unfinished else ([word], [])
        if tolerance != "exact":
            eager = tolerance == "eager"
            corrections = self._speller.corrections(word, unfinished=unfinished, eager=eager)
            whole += corrections + self._speller.other_number(word)
            if (
                not unfinished
                and len(word) > 2
                and (eager or not self._speller.is_known(word, as_prefix=False))
            ):
                prefixes.append(word)
            elif unfinished and not self._speller.is_known(word, as_prefix=True):
                # A mistyped word is still an unfinished one: "netwrok" should find "networks".
                prefixes += [other for other in corrections if len(other) >= max(len(word), 5)]
                prefixes += self._speller.beginnings(word) if eager or not corrections else []
            whole += [
                other for near in corrections[:2] for other in self._speller.other_number(near)
            ]
        whole = [one for one in dict.fromkeys(whole) if not one.startswith(tuple(prefixes))]
        highlights.words.update(whole)
        highlights.prefixes.update(prefixes)
        return matching.any_of(
            [matching.phrase([one]) for one in whole]
            + [matching.phrase([one], prefix=True) for one in dict.fromkeys(prefixes)]
        )
