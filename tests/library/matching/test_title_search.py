import json

import pytest

from benchmarks import title_guesses
from readlist.text.words import words
from tests.helpers import KILN, QUIET, SEEDS, TIDE, keys, sample_titles, write


@pytest.fixture
def titles(library):
    return sample_titles()


def record(library, key, title, change=str):
    return {"title": title, "authors": ["Ada Byron"], "abstract": change(library.get(key).abstract)}


def revise(abstract):
    return abstract.replace(" the ", " this ", 3).rpartition(". ")[0] + ". We also sort socks."


@pytest.mark.parametrize("change", [str, revise])
def test_a_titled_file_completes_the_abstracts_that_it_holds(library, change):
    library.star(TIDE)
    file = write("list.json", json.dumps([record(library, TIDE, "Tides", change)]))
    assert library.import_file(file).updated == 1
    paper = library.get(TIDE)
    assert paper.title == "Tides"
    assert paper.headline == "Tides"
    assert paper.starred
    assert library.import_file(SEEDS[0]).added == library.import_file(file).added == 0


def test_a_dump_after_its_titled_revision_adds_no_double(library, run, tmp_path):
    titled = record(library, TIDE, "Tides", revise) | {"venue": "DEMO", "year": 2025}
    file = write("list.json", json.dumps([titled]))
    assert run("--library", "a.db", "import", SEEDS[0], file, "--json").json["added"] == 10
    run("--library", "b.db", "import", file)
    assert run("--library", "b.db", "import", SEEDS[0], "--json").json["added"] == 9


def test_a_guess_waits_then_is_marked_then_gives_way_to_a_match(library, run, titles):
    rows = {row["key"]: row for row in run("complete", "--from", titles, "--json").json}
    assert rows[TIDE]["title"].startswith("TideGraph")
    assert rows[TIDE]["sure"]
    assert not rows[TIDE]["applied"]
    assert len(keys(library, "is:untitled")) == 18

    run("complete", "--from", titles, "--yes")
    assert {TIDE, KILN} <= set(keys(library, "is:guessed"))
    assert "guessed title" in run("export", "--all").err
    assert library.import_file(titles).added == 2

    true = record(library, TIDE, "The True Title") | {"authors": ["Alan Turing"]}
    run(
        "complete",
        "--from",
        write("true.json", json.dumps([true, record(library, QUIET, "Q") | {"abstract": ""}])),
    )
    assert library.get(TIDE).title == "The True Title"
    assert library.get(TIDE).authors == ["Alan Turing"]
    assert TIDE not in keys(library, "is:guessed")

    run("edit", KILN, f"title={library.get(KILN).title}")
    assert KILN not in keys(library, "is:guessed")


def test_bare_titles_point_to_complete_and_show_as_duplicates(library, run, titles):
    assert "readlist complete" in run("import", titles).err
    pair = next(pair["keys"] for pair in run("duplicates", "--json").json if TIDE in pair["keys"])
    run("merge", *pair)
    assert library.get(TIDE).title.startswith("TideGraph")


def test_the_real_dump_gets_its_true_titles(empty, data, run):
    dumps = data / "dumps"
    icml = empty.import_file(dumps / "icml-2025.txt").keys
    empty.import_file(dumps / "iclr-2025.txt")
    answers = json.loads((dumps / "icml-2025-answers.json").read_text(encoding="utf-8"))
    truth = {key: words(title) for key, title in zip(icml, answers, strict=True)}
    rows = run("complete", "--from", dumps / "icml-2025-titles.json", "--yes", "--json").json
    assert sum(truth[row["key"]] in map(words, row["candidates"]) for row in rows) >= 18
    guessed = empty.search("is:guessed")
    assert len(guessed) >= 14
    assert all(words(paper.title) == truth[paper.key] and paper.authors for paper in guessed)
    assert f"@inproceedings{{{guessed[0].key}," in empty.export("is:guessed")
    assert len(empty.search()) == 38


def test_sure_guesses_are_right_when_half_of_each_list_is_missing(data):
    right, covered = title_guesses.measure("iros2021")
    assert right >= 0.98
    assert covered >= 0.7
