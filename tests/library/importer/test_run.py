from benchmarks import corpus
from readlist import Library
from readlist.library import undo
from readlist.library.papers import editing, lookup, marks
from tests.helpers import QUIET, SEEDS, TIDE, keys, write

SOCKS = "We propose SockNet, a network that pairs socks."


def test_a_grown_dump_adds_only_what_is_new_and_keeps_decisions(library):
    library.star(TIDE)
    grown = write(
        "grown.txt", SEEDS[0].read_text(encoding="utf-8").replace("**", "") + f"\n{SOCKS}\n"
    )
    report = library.import_file(grown)
    assert report.added == 1
    assert report.updated == 0
    assert report.unchanged == 10
    assert len(report.keys) == 11
    assert keys(library, "is:starred") == [TIDE]
    assert keys(library)[-1] == "demo2025socknet"


def test_an_edited_paper_is_not_doubled_nor_its_edit_lost(library, database):
    editing.edit(
        database,
        *lookup.ids_of(database, [TIDE]),
        {"abstract": "Rewritten.", "venue": "", "key": "mine"},
    )
    assert library.import_file(SEEDS[0]).unchanged == 10
    assert library.get("mine").abstract == "Rewritten."
    assert library.get("mine").venue is None


def test_a_deleted_paper_comes_back_only_when_asked(library, database, run):
    marks.delete(database, lookup.ids_of(database, [QUIET]))
    result = run("import", SEEDS[0], "--json")
    assert result.json["added"] == 0
    assert result.json["unchanged"] == 10
    assert "--restore-deleted" in result.err
    assert run("import", SEEDS[0], "--restore-deleted", "--json").json["added"] == 1
    assert keys(library)[1] == QUIET


def test_an_undone_import_can_be_made_again(library, database):
    undo.take(database, "undo")
    assert library.import_file(SEEDS[1]).added == 8


def test_a_later_import_fills_in_the_venue_and_each_is_recorded(empty, path):
    empty.import_file(write("a.txt", SOCKS))
    assert (
        empty.import_file(write("b.txt", f"{SOCKS}\n\n{SOCKS}"), venue="NIPS", year=2017).updated
        == 1
    )
    (paper,) = empty.search()
    assert paper.key == "socknet"
    assert paper.venue == "NeurIPS"
    assert paper.year == 2017
    assert empty._database.column(
        "SELECT name FROM arrival JOIN source ON source.id = source_id"
    ) == ["a.txt", "b.txt"]


def test_keys_do_not_depend_on_the_order_of_a_file(tmp_path):
    abstracts = [
        SOCKS,
        "We propose SockNet, a network that darns heels.",
        "我们提出一种配对袜子的网络。",
    ]
    found = []
    for name, ordered in (("one", abstracts), ("other", abstracts[::-1])):
        with Library.open(tmp_path / name) as library:
            library.import_file(write("x.txt", "\n\n".join(ordered)))
            found.append({paper.abstract: paper.key for paper in library.search()})
    assert found[0] == found[1]
    assert len({key for key in found[0].values() if key.isascii()}) == 3


def test_the_real_dumps(empty, data):
    for name in ("icml-2025.txt", "iclr-2025.txt"):
        assert empty.import_file(data / "dumps" / name).added == 19
    papers = empty.search()
    assert {(paper.title, paper.venue, paper.year) for paper in papers} == {
        (None, "ICML", 2025),
        (None, "ICLR", 2025),
    }
    assert len(keys(empty, "has:code")) == 6
    assert not any(sign in paper.abstract for paper in papers for sign in "\\$*")
    assert len(keys(empty, "spikng netwrok")) == 4


def test_a_whole_venue_as_a_dump_loses_no_paper(empty, data):
    papers = [
        paper for paper in corpus.papers("colt2022", "aistats2022") if len(paper["abstract"]) > 100
    ]
    report = empty.import_file(write("venue.txt", corpus.as_dump("AISTATS 2022", papers)))
    assert report.added == len(papers)
    assert report.problems == []


def test_a_string_from_another_file_of_the_import_is_used(empty, run):
    entries = write("a.bib", "@article{a, title={Pairing Socks}, journal=sl, year=2020}")
    run("import", entries, write("strings.bib", '@string{sl = "Sock Letters"}'))
    assert empty.get("a").venue == "Sock Letters"
