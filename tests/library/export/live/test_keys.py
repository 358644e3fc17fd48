import random
import re
from pathlib import Path

import pytest

from tests.helpers import write

REFS = Path("refs.bib")
PETS = ("cats", "dogs", "newts", "wrens")


def entry(key, pet):
    return f"@book{{{key}, title={{On {pet}}}, author={{Al {pet.title()}}}, year=2020}}\n"


def meanings(path=REFS):
    return dict(re.findall(r"(?s)@book\{([^,]+),.*?title = \{On (\w+)", path.read_text("utf-8")))


@pytest.fixture
def pets(run):
    run("import", write("t.bib", "".join(entry(pet[0], pet) for pet in PETS)), "--mark", "keep")
    run("export", "-o", REFS, "--live")


def test_an_edited_key_stays_beside_the_new_one_until_the_user_removes_it(run, pets):
    assert "c stays" in run("edit", "c", "key=felis").err
    run("edit", "felis", "year=1999")
    assert meanings().items() >= {("c", "cats"), ("felis", "cats")}
    assert REFS.read_text("utf-8").count("1999") == 2
    write(REFS, re.sub(r"(?s)@book\{c,.*?\n\}\n", "", REFS.read_text("utf-8")))
    run("live", "update")
    assert "c" not in meanings()


def test_a_merged_papers_key_means_the_merged_one_and_then_its_own_again(run, pets):
    run("merge", "c", "d")
    assert meanings()["d"] == "cats"
    run("undo")
    assert meanings() == {pet[0]: pet for pet in PETS}


def test_an_old_key_that_has_to_go_is_named(run, pets):
    run("edit", "c", "key=felis")
    assert "no longer an entry for c." in run("mark", "skip", "felis").err
    assert "no longer" not in run("mark", "skip", "d").err


def test_a_deleted_papers_key_goes_to_another_only_with_force(run, pets):
    run("delete", "c")
    assert "c goes on meaning" in run("edit", "d", "key=c").err
    assert meanings() == {"d": "dogs", "n": "newts", "w": "wrens"}
    run("export", "-o", REFS, "--live", "--force")
    assert meanings() == {"c": "dogs", "n": "newts", "w": "wrens"}


@pytest.mark.parametrize("selection", [["--cited", "main.tex"], ["is:keep"]])
@pytest.mark.parametrize("titles", [("cats", "dogs"), ("socks", "socks")])
def test_a_clash_in_sync_changes_no_keys_meaning(run, selection, titles):
    write("main.tex", r"\cite{smith}")
    for name, title in zip("ab", titles, strict=True):
        bib = f"@book{{smith, title={{On {title}}}, author={{Al {name * 5}}}, year=2020}}"
        run("--library", name, "import", write("t.bib", bib), "--mark", "keep")
        run("--library", name, "export", *selection, "-o", f"{name}.bib", "--live")
    told = "".join(run("--library", name, "sync", "shared").err for name in "aba")
    assert "smith goes on meaning" in told
    for name in "ab":
        assert f"{{smith,\n  author = {{{name * 5}" in Path(f"{name}.bib").read_text("utf-8")


def test_twins_keep_both_their_keys(run):
    for name in "ab":
        run("--library", name, "import", write("t.bib", entry(name, "cats")), "--mark", "keep")
        run("--library", name, "export", "-o", f"{name}.bib", "--live")
    for name in "aba":
        run("--library", name, "sync", "shared")
    assert [meanings(Path(f"{name}.bib"))[name] for name in "ab"] == ["cats", "cats"]


@pytest.mark.parametrize("seed", range(4))
def test_no_run_of_changes_gives_a_key_to_another_paper(run, pets, seed):
    choose, seen = random.Random(seed).choice, meanings()
    for _ in range(25):
        key, other = choose("cdnwxy"), choose("cdnwxy")
        changes = (["edit", key, f"key={other}"], ["mark", choose(["keep", "skip"]), key])
        run(*choose([*changes, changes[0], ["delete", key], ["undo"], ["undo"], ["redo"]]))
        now = meanings()
        assert (now | seen).items() >= now.items()
        seen |= now
