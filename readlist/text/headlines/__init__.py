"""Derives a headline, which stands in for a missing title, from the abstract's own words.

`method_names` finds the method's name. `spans` lists the noun phrases and sentences of its claims,
from where `openings` lets one begin to where `endings` lets it end. The one that is likeliest to
match the real title wins. After a change here, raise `FORMAT` in `store/fts/index.py`, so that
stored papers get the new ones.
"""

from dataclasses import dataclass
from itertools import pairwise

from readlist.text.display import one_line, shorten
from readlist.text.headlines.method_names import Candidate, method_name
from readlist.text.headlines.openings import without_asides, without_signpost
from readlist.text.headlines.spans import Span, whole_spans
from readlist.text.headlines.weights import SPAN_WEIGHTS
from readlist.text.keyphrases import with_gains
from readlist.text.noun_phrases import noun_phrases
from readlist.text.sentences import contribution, sentences
from readlist.text.stems import GENERAL, stem
from readlist.text.title_words import MAX_CHARACTERS, TitleChances, prefixes
from readlist.text.word_classes import NOUNS, Token

_LONGEST_SENTENCE = 300
# A headline that is expected to hold fewer words of the title than this may lack its subject.
_FEW_TITLE_WORDS = 2


@dataclass(frozen=True, slots=True)
class Headline:
    text: str
    name: str | None = None
    """The method's name, when we are sure of it."""
    key_words: tuple[str, ...] = ()
    """The words for a citation key: the method's name, or up to two words of the subject."""


def derive(abstract: str) -> Headline:
    text = abstract[:MAX_CHARACTERS]
    bounds = sentences(text)
    if not text.strip():
        return Headline("")
    name = method_name(text, bounds)
    chances = TitleChances(text)
    best = max(whole_spans(text, bounds, name, chances), key=_score, default=None)
    phrase = best.text if best else _whole_sentence(text, bounds)
    headline = with_name(phrase, name, is_clause=best is None or best.is_clause)
    if name and name.is_likely:
        return Headline(headline, name.text, (name.text,))
    key_words = _key_words(phrase, chances) or _key_words(text, chances)
    return Headline(_with_subject(headline, text, chances), None, key_words)


def _score(span: Span) -> float:
    return span.expected_f + sum(SPAN_WEIGHTS.get(feature, 0) for feature in span.features)


def with_name(phrase: str, name: Candidate | None, *, is_clause: bool) -> str:
    """After "Name:", only a noun phrase says what the name stands for."""
    if name is None or name.text in phrase:
        return _capitalised(phrase)
    if name.is_likely and not is_clause:
        return f"{name.text}: {phrase}"
    return f"{_capitalised(phrase)} ({name.text})"


def _with_subject(headline: str, text: str, chances: TitleChances) -> str:
    """Put the abstract's subject before a claim that takes it for granted."""
    held = sum(chances[prefix] for prefix in sorted(set(prefixes(headline))))
    if held >= _FEW_TITLE_WORDS or ": " in headline:
        return headline
    subject, gain = next(with_gains(text, headline, chances), ("", 0))
    if gain < held / 2 or " " not in subject or text.lower().count(subject.lower()) < 2:
        return headline
    is_plain = headline.partition(" ")[0].lower() in (*text.split(), "a", "an", "the", "we")
    return (
        f"{_capitalised(subject)}: {headline[0].lower() + headline[1:] if is_plain else headline}"
    )


def _whole_sentence(text: str, bounds: list[tuple[int, int]]) -> str:
    """Return the contribution sentence, or else the first, where no span is surely whole."""
    first = next(span for span in bounds if text[slice(*span)].strip())
    sentence = without_signpost(without_asides(text[slice(*contribution(text) or first)]))
    return shorten(one_line(sentence).strip(" ,;:.。") or one_line(text), _LONGEST_SENTENCE)


def _capitalised(phrase: str) -> str:
    first = phrase.split(" ", 1)[0]
    is_plain = first.isascii() and first.islower() and (first == "a" or first[:2].isalpha())
    return phrase[0].upper() + phrase[1:] if is_plain else phrase


def _key_words(text: str, chances: TitleChances) -> tuple[str, ...]:
    """Return the one or two neighbouring words of a noun phrase that are likeliest in the title."""

    def value(some: tuple[Token, ...]) -> float:
        specific = (word for word in some if stem(word.lower) not in GENERAL)
        return sum(chances[prefix] for word in specific for prefix in word.prefixes[:1])

    options: list[tuple[Token, ...]] = []
    for phrase in noun_phrases(text, chances):
        options += pairwise(phrase) if len(phrase) > 1 else [tuple(phrase)]
    with_heads = (option for option in options if option[-1].word_class in NOUNS)
    return tuple(word.text for word in max(with_heads, key=value, default=()))
