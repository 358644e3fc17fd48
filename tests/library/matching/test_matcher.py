import json

import pytest

from readlist.library import undo
from readlist.library.matching import duplicates
from tests.helpers import KILN, QUIET, SEEDS, TIDE, contents, keys, write

TITLE = "Pairing Socks at Scale"
ADA = {"title": TITLE, "authors": ["Ada Byron", "Émile Roy"], "year": 2023}


def bring(library, *records):
    return library.import_file(write("list.json", json.dumps(records)))


def pairs(run):
    return [pair["keys"] for pair in run("duplicates", "--json").json]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (ADA, {"title": r"PAIRING \emph{socks} at scale.", "authors": "Byron, A.; Roy, E."}),
        (
            ADA | {"doi": "10.1234/AB"},
            {"title": f"{TITLE}: A Study", "url": "https://doi.org/10.1234/ab"},
        ),
        (
            ADA | {"arxiv": "2301.00001v1"},
            ADA | {"title": "Retitled", "doi": "10.48550/arXiv.2301.00001"},
        ),
        (
            ADA | {"openreview": "abcdEFGH"},
            {"title": TITLE, "pdf": "https://openreview.net/pdf?id=abcdEFGH"},
        ),
        (ADA | {"venue": "NIPS"}, {"title": TITLE, "venue": "NeurIPS", "year": 2023}),
    ],
)
def test_one_paper_is_recognised(empty, one, other):
    bring(empty, one)
    assert bring(empty, other).added == 0
    assert empty.search()[0].title == TITLE


@pytest.mark.parametrize(
    ("one", "other", "is_probable"),
    [
        (ADA | {"title": "Preface"}, ADA | {"title": "Preface", "year": 2024}, False),
        (ADA | {"title": "Preface"}, ADA | {"title": "Preface", "authors": ["Al Bo"]}, False),
        (ADA | {"title": f"{TITLE}, Part I"}, ADA | {"title": f"{TITLE}, Part II"}, False),
        (ADA | {"doi": "10.1234/a"}, ADA | {"doi": "10.1234/b"}, False),
        (
            ADA | {"abstract": "Front matter."},
            {"title": "Darning", "abstract": "Front matter."},
            False,
        ),
        (ADA | {"doi": "10.1234/a"}, ADA | {"doi": "10.1234/a", "title": "Bell Casting"}, True),
        (ADA, ADA | {"authors": ["Alan Turing"]}, True),
        (ADA | {"title": "SockNet: Pairs"}, ADA | {"title": "SockNet++: Pairs"}, False),
        (ADA, ADA | {"title": f"{TITLE}++"}, False),
        (ADA | {"edition": "3"}, ADA | {"edition": "4"}, False),
        (ADA | {"volume": "1"}, ADA | {"volume": "2"}, True),
        (ADA | {"venue": "CVPR"}, ADA | {"venue": "ICML"}, True),
        (ADA | {"doi": "10.1234/a", "venue": "bioRxiv"}, ADA | {"doi": "10.1234/b"}, True),
        (ADA, ADA | {"title": "Pairing Socks at Scales"}, True),
    ],
)
def test_different_papers_stay_apart(empty, run, one, other, is_probable):
    assert bring(empty, one, other).added == 2
    assert bring(empty, other, one).unchanged == 2
    assert len(pairs(run)) == is_probable


def test_the_published_record_replaces_the_preprint_but_nothing_of_the_users(empty, run):
    (key,) = bring(empty, ADA | {"arxiv": "2301.00001", "keywords": ["old"]}).keys
    run("edit", key, "authors=A. Lovelace", "title=Mine")
    empty.star(key)
    empty.note(key, "good")
    published = ADA | {"venue": "ICML", "year": 2024, "doi": "10.1234/a", "citekey": "theirs"}
    assert bring(empty, published).updated == 1
    paper = empty.get("theirs")
    assert paper.venue == "ICML"
    assert paper.year == 2024
    assert paper.type == "inproceedings"
    assert paper.doi == "10.1234/a"
    assert paper.key == key
    assert paper.title == "Mine"
    assert paper.authors == ["A. Lovelace"]
    assert paper.starred is True
    assert paper.note == "good"
    assert bring(empty, ADA | {"arxiv": "2301.00001"}).unchanged == 1


def test_an_oral_listed_twice_is_one_oral(empty):
    bring(empty, ADA | {"decision": "Poster"}, ADA | {"decision": "Oral"})
    assert len(keys(empty, "decision:oral")) == len(keys(empty)) == 1


def test_a_merge_keeps_everything_and_can_be_undone(library, database, run):
    for key in (TIDE, QUIET):
        library.note(key, f"on {key}")
        library.tag(key, "both")
        library.tag(key, key)
    run("list", "add", "Friday", KILN, QUIET)
    before = contents(database)
    assert run("merge", TIDE, QUIET).code == 0
    paper = library.get(QUIET)
    assert paper.key == TIDE
    assert paper.status == "keep"
    assert paper.lists == ["Friday"]
    assert paper.tags == ["both", QUIET, TIDE]
    assert f"on {TIDE}" in paper.note
    assert f"on {QUIET}" in paper.note
    assert library.import_file(SEEDS[0]).unchanged == 10
    assert run("merge", TIDE, QUIET).code == 1
    undo.take(database, "undo")
    assert contents(database) == before


def test_a_dismissed_pair_stays_dismissed(library, database, run):
    bring(library, ADA, ADA | {"authors": ["Alan Turing"]})
    (pair,) = duplicates.likely_pairs(database)
    duplicates.dismiss(database, pair.second.id, pair.first.id)
    assert pairs(run) == []
