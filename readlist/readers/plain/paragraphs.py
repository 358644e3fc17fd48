"""Decides whether a paragraph begins an abstract or goes on with the one before."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from statistics import median
from typing import Literal

from readlist.text.words import STOP_WORDS, words

Verdict = Literal["new", "unsure", "continues"]

# None of these opens more than a handful of 80,000 real abstracts.
_NEVER_OPENS = re.compile(
    r"(?:However|Moreover|Furthermore|Further|Finally|Specifically|Additionally|Therefore|Thus|Hence"
    r"|Consequently|Overall|Together|Notably|Second|Next|Then|Lastly|Yet|Instead|Importantly"
    r"|In (?:particular|addition|contrast|summary)|To this end|To do so|As a result"
    r"|More specifically),"
    r"|We (?:also|further|then|additionally|next|conclude) |Our (?:source )?(?:code|results"
    r"|experiments) "
    r"|(?:The |Source |The source )?[Cc]odes? (?:and \w+ )?(?:is|are|will be) (?:\w+ ){0,2}"
    r"(?:available|released)"
    r"|To (?:address|tackle|overcome|solve|bridge|fill|mitigate) (?:this|these|such) "
    r"|These (?:results|findings) |(?:Source code|Code|Keywords|Project page): "
)
_SELDOM_OPENS = re.compile(
    r"(?:Our|These|Such|It|They|Its|Here|Extensive|Experiments?|Experimental(?:ly)?|Empirical(?:ly)?"
    r"|Results|Building|Based|Using|Through|Unlike|Compared|By|To)\b|This (?!paper|work|article"
    r"|study|letter)"
    r"|We (?:evaluate|validate|demonstrate|find|apply|show|prove)\b"
)
_SPEAKS = re.compile(
    r"\b(?:[Ww]e|[Oo]ur|[Tt]his (?:paper|work|article|study)|propos\w+|present\w*)\b"
)


class Paragraphs:
    """Joins only on strong evidence, because joining two papers would hide one of them."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self._usual_length = min(max(median(map(len, texts)), 1000), 1400) if texts else 0

    def verdict(self, before: str, text: str) -> Verdict:
        # Real abstracts have a usual length, so two halves add up to one of those.
        together = (len(before) + len(text)) / self._usual_length
        if _NEVER_OPENS.match(text):
            fits = together < 1.6 or len(text) < 400 or self._likeness(before, text) > 0.1
            return "continues" if fits else "unsure"
        if together > 1.7 or min(len(before), len(text)) < 100:
            return "new"
        # Related papers often begin with the same words; two halves of one abstract do not.
        if before.split()[:2] == text.split()[:2]:
            return "new"
        evidence = 20 * min(self._likeness(before, text), 0.3) + 4 * (1.7 - max(together, 0.9))
        evidence += 2.5 if _SELDOM_OPENS.match(text) else 0
        evidence += 0 if _SPEAKS.search(before) else 1
        evidence -= 0 if before.rstrip()[-1] in ".?!)" else 3
        return "continues" if evidence >= 8 else "unsure" if evidence >= 6 else "new"

    @cached_property
    def _spread(self) -> Counter[str]:
        return Counter(word for text in self._texts[:2000] for word in set(words(text)))

    def _likeness(self, first: str, second: str) -> float:
        """Return the cosine similarity of the texts, with rare words weighted most."""
        count = min(len(self._texts), 2000)
        left, right = (
            {
                word: math.log((count + 1) / max(self._spread[word] - 1, 1)) ** 2
                for word in set(words(text)) - STOP_WORDS
            }
            for text in (first, second)
        )
        scale = math.sqrt(sum(left.values()) * sum(right.values()))
        return sum(left[word] for word in left.keys() & right.keys()) / scale if scale else 0.0
