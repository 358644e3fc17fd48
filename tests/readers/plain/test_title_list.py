import json

from tests.helpers import works
from tests.readers.samples import (
    PAPERS,
)


def test_sentences_without_full_stops_are_not_taken_for_titles():
    found = works("ICML 2024\n\nWe pair socks by feel\n\nIn this work we count their holes")
    assert [work.title for work in found] == [None, None]


def test_bare_titles_and_bare_abstracts():
    titles = ["Pairing Socks at Scale", "Darning: A Survey", "On the Loss of Left Socks"]
    for text in (
        "\n".join(["ICML 2024", *titles]),
        json.dumps(titles),
        "\n".join(f"- {t}" for t in titles),
    ):
        assert [work.title for work in works(text)] == titles
    (work,) = works(json.dumps([{"title": None, "abstract": PAPERS[0][2]}]))
    assert work.title is None
    assert work.abstract == PAPERS[0][2]
