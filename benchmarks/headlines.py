"""How well headlines and key phrases match real titles, at venues that they were not fitted on."""

import re
from collections.abc import Iterable
from statistics import mean
from typing import NamedTuple

from benchmarks import corpus
from readlist.text.headlines import derive
from readlist.text.keyphrases import keyphrases
from readlist.text.markup import readable
from readlist.text.title_words import prefixes

HELD_OUT = ("aistats", "corl", "eccv", "iclr", "naacl")
"""No year of these venues is used for fitting."""


class Example(NamedTuple):
    title: str
    abstract: str

    @property
    def name(self) -> str | None:
        """The name of a paper titled "Name: …", if the abstract has that name."""
        name, colon, _ = self.title.partition(": ")
        name = name.strip()
        return name if colon and 1 < len(name) <= 40 and name in self.abstract else None


def examples(proceedings: Iterable[str], most: int | None = None) -> list[Example]:
    """Return the papers of these proceedings, up to `most` of each."""
    return [
        Example(readable(paper["title"]), readable(paper["abstract"]))
        for name in proceedings
        for paper in corpus.papers(name)[:most]
    ]


def is_held_out(proceedings: str) -> bool:
    return re.sub(r"\d{4}$", "", proceedings) in HELD_OUT


def f1(headline: str, title: str) -> float:
    ours, theirs = set(prefixes(headline)), set(prefixes(title))
    return 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)


def _recall(shown: str, title: str) -> float:
    wanted = set(prefixes(title))
    return len(wanted.intersection(prefixes(shown))) / max(len(wanted), 1)


def measure(papers: list[Example]) -> dict[str, float]:
    pairs = [(paper, derive(paper.abstract).text) for paper in papers]
    return {
        "F1 of the headline": mean(f1(text, paper.title) for paper, text in pairs),
        "Title words in the headline or key phrases": mean(
            _recall(" ".join([text, *keyphrases(paper.abstract, text)]), paper.title)
            for paper, text in pairs
        ),
        "Headlines cut short": mean("…" in text for _, text in pairs),
        "Method's name kept": mean(paper.name in text for paper, text in pairs if paper.name),
    }


def main() -> None:
    papers = examples(filter(is_held_out, corpus.proceedings()))
    for label, share in measure(papers).items():
        print(f"{label}: {share:.1%} ({len(papers):,} papers)")


if __name__ == "__main__":
    main()
