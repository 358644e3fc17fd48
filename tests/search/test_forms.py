from datetime import datetime

import pytest

from tests.helpers import KILN, QUIET, TIDE, keys, write

BIB = """
@article{wen, title={Counting Swifts}, author={Wenlock, Ada}, year=2012, doi={10.1234/Ab.c},
  eprint={1201.00001}, archiveprefix={arXiv}, url={https://example.org/swifts}}
@article{later, title={Counting Swifts Again, after wen}, author={Wenlock, Ada}, year=2019}
@book{edited, title={Bell Towers}, editor={Quarrie, Imre}, year=2001}
@misc{thai, title={การพยากรณ์ระดับน้ำทะเล}}
"""
TODAY = datetime.now().astimezone().date()


@pytest.fixture
def library(library):
    library.import_file(write("a.bib", BIB))
    library.mark(TIDE, "keep")
    library.mark(QUIET, "skip")
    return library


@pytest.mark.parametrize(
    "query",
    [
        "wen",
        "10.1234/ab.c",
        "https://doi.org/10.1234/AB.C",
        "1201.00001",
        "arXiv:1201.00001v2",
        "https://example.org/swifts",
    ],
)
def test_a_name_of_a_paper_finds_it_first(library, query):
    assert keys(library, query)[0] == "wen"


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("wenlock 2012", ["wen"]),
        ("swifts OR towers 2001", ["edited"]),
        ("swifts or towers", []),
        ("author:quarrie", ["edited"]),
        ('"bell tower"', ["edited"]),
        ("ระดับน้ำ", ["thai"]),
        ("is:kept is:unread", [TIDE]),
        ("is:skipped", [QUIET]),
        ("is:kept added:today", [TIDE]),
        ("is:kept added:7d", [TIDE]),
        (f"is:kept added:{TODAY:%Y-%m}", [TIDE]),
        (f"is:kept added:2020..{TODAY}", [TIDE]),
        ("added:2020..2021", []),
    ],
)
def test_forms(library, query, found):
    assert keys(library, query) == found


def test_an_unknown_value_matches_nothing_and_names_the_values(library, run):
    result = run("search", "is:foo", "--keys")
    assert result.code == 0
    assert result.out == ""
    assert "starred" in result.err


def test_only_people_get_looser_matches(library, run):
    assert "wen" in run("search", "counting swifts zeppelins").out
    assert run("search", "counting swifts zeppelins", "--json").json == []


def test_the_queue_has_stars_first_then_the_latest_keep(library, run):
    library.star("wen")
    library.mark(KILN, "keep")
    assert run("next", "--keys").out.split() == ["wen", KILN, TIDE]
    run("read", KILN)
    assert run("next", "--keys").out.split() == ["wen", TIDE]
    assert library.get(KILN).read_on == str(TODAY)


def test_an_import_marks_only_its_new_papers(library, run):
    run("import", write("b.bib", BIB + "@misc{own, title={My Own Socks}}"), "--mark", "keep")
    assert keys(library, "is:keep") == [TIDE, "own"]
