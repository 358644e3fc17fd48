"""Parses a query. Any text is valid, so that a half-typed query still finds papers."""

import re
from collections.abc import Callable
from dataclasses import replace

from readlist.model import venues
from readlist.model.query import Filter, Query, TextTerm, Words
from readlist.model.query_language import FILTERS, SYNONYMS, TEXT_FIELDS, VALUES
from readlist.store.searching.filtering import YEARS
from readlist.text.display import one_line
from readlist.text.words import words

_QUOTED = r'"(?:[^"]|"")*"?|“[^”]*”?'
_VALUE = re.compile(rf"{_QUOTED}|[^\s,]+")
_TERM = re.compile(
    rf"(?P<negated>-(?!-))?(?:(?P<name>{'|'.join(TEXT_FIELDS + FILTERS)}):)?"
    rf"(?P<values>(?:{_QUOTED}|[^\s,]*)(?:,(?:{_QUOTED}|[^\s,]*))*)",
    re.IGNORECASE,
)
_NOTHING = Filter("is", ())
# SQLite limits how deep an expression may nest; no real query comes near this.
_MAX_PARTS = 200


def parse(text: str) -> Query:
    text = one_line(text)
    unfiltered = [
        term[0] for term in _terms_in(text) if (term["name"] or "").lower() not in FILTERS
    ]
    reference = unfiltered[0] if len(unfiltered) == 1 else None
    if re.search(r"[\\${&]", text) and not any(found["name"] for found in _TERM.finditer(text)):
        from readlist.text.markup import render

        # The text is probably a title pasted from a .bib file or a dump.
        text = render(text, from_bibtex=True).text
    warnings: list[str] = []
    groups: list[list[Filter | TextTerm]] = []
    joins = only_signs = False
    for found in _terms_in(text):
        if found[0] == "OR" and groups:
            joins = True
        elif term := _term(found, warnings):
            groups += [] if joins else [[]]
            groups[-1].append(term)
            joins = False
        elif found["values"].strip('",“”') and not found["negated"]:
            only_signs = True
    parts = list(map(_either, groups))
    terms = [part for part in parts if isinstance(part, TextTerm)]
    filters = [part for part in parts if isinstance(part, Filter)]
    filters += [_NOTHING] if only_signs and not terms else []
    return Query(_only_last_unfinished(terms), tuple(filters), reference, tuple(warnings))


def _terms_in(text: str) -> list[re.Match[str]]:
    return [found for found in _TERM.finditer(text) if found[0]][:_MAX_PARTS]


def _term(found: re.Match[str], warnings: list[str]) -> Filter | TextTerm | None:
    name, negated = (found["name"] or "").lower(), bool(found["negated"])
    written = _VALUE.findall(found["values"])[:_MAX_PARTS]
    values = [(value, raw[0] in '"“') for raw in written if (value := _unquoted(raw))]
    if name in FILTERS:
        either = [
            compared for value, _ in values for compared in _filter_values(name, value, warnings)
        ]
        return Filter(name, tuple(either), negated) if values else None
    choices = [
        Words(tuple(split), name or None, quoted)
        for value, quoted in values
        if (split := words(value))
    ]
    if not choices:
        return None
    is_open = not choices[-1].quoted or not _is_closed(written[-1])
    choices[-1] = replace(choices[-1], unfinished=is_open and not negated)
    return TextTerm(tuple(choices), negated)


def _either(group: list[Filter | TextTerm]) -> Filter | TextTerm:
    """Join the terms around OR. Words keep their tolerance unless they are joined to a filter."""
    if len(group) == 1:
        return group[0]
    texts = [term for term in group if isinstance(term, TextTerm) and not term.negated]
    if len(texts) < len(group):
        return replace(_NOTHING, alternatives=tuple(group))
    *others, last = (choice for term in texts for choice in term.either)
    return TextTerm((*(replace(choice, unfinished=False) for choice in others), last))


def quoted(value: str) -> str:
    """Write a value as a query takes it."""
    if re.fullmatch(r'[^\s,"“]+', value):
        return value
    return '"' + value.replace('"', '""') + '"'


def with_values(text: str, name: str, change: Callable[[str], str]) -> str:
    """Rewrite the values of one filter in a query's text, and leave all else as it was typed."""

    def value(found: re.Match[str]) -> str:
        old = _unquoted(found[0])
        return found[0] if change(old) == old else quoted(change(old))

    def term(found: re.Match[str]) -> str:
        if (found["name"] or "").lower() != name:
            return found[0]
        return text[found.start() : found.start("values")] + _VALUE.sub(value, found["values"])

    return _TERM.sub(term, text)


def _is_closed(raw: str) -> bool:
    return raw.count('"') % 2 == 0 if raw[0] == '"' else raw.endswith("”")


def _unquoted(raw: str) -> str:
    if raw[0] not in '"“':
        return raw
    return (raw[1:-1] if _is_closed(raw) else raw[1:]).replace('""', '"').strip()


def _filter_values(name: str, value: str, warnings: list[str]) -> list[str]:
    """Return what the store should compare with. Add a warning if the value means nothing."""
    if name == "venue":
        return list(dict.fromkeys([value, venues.short_name(value)]))
    if name == "tag":
        return [value.removeprefix("#") or value]
    if name in ("is", "has"):
        known, aliases = VALUES[name], SYNONYMS.get(name, {})
        found = [word for word in known if word.startswith(value.lower())]
        found = found or [aliases[word] for word in aliases if word.startswith(value.lower())]
        valid = ", ".join([*known, *aliases])
    elif name in ("added", "read", "day"):
        from readlist.search import dates

        found, valid = list(filter(None, [dates.span(value, in_utc=name == "added")])), dates.FORMS
    elif name == "year":
        found = [value] if YEARS.fullmatch(value) else []
        valid = "2025, or a range such as 2020..2024"
    else:
        return [value]
    if not found:
        warnings.append(f"“{name}:{value}” matches nothing; {name}: takes {valid}")
    return found


def _only_last_unfinished(terms: list[TextTerm]) -> tuple[TextTerm, ...]:
    last = max((index for index, term in enumerate(terms) if not term.negated), default=-1)
    return tuple(
        term
        if index == last
        else replace(
            term, either=tuple(replace(choice, unfinished=False) for choice in term.either)
        )
        for index, term in enumerate(terms)
    )
