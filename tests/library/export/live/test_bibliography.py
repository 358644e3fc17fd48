import re
from pathlib import Path

import pytest

from tests.helpers import write

REFS = Path("refs.bib")
ALPHA = (
    "@article{alpha, title={Darning by Machine}, author={Ann Alder}, year=2020, journal={Socks}}"
)
BETA = "@article{beta, title={Kernels for Glazes}, author={Bob Birch}, year=2021, journal={Pots}}"


@pytest.fixture(autouse=True)
def papers(run):
    run("import", write("t.bib", f"{ALPHA}\n{BETA}"), "--mark", "keep")


def go_live(run, *options):
    return run("export", "-o", REFS, "--live", *options)


@pytest.mark.parametrize("options", [[], ["--force"]])
def test_an_earlier_entry_under_our_key_stays_and_is_named(run, options):
    theirs = "@book{Alpha, title={Wholly Different}}\n"
    write(REFS, theirs)
    assert "alpha" in go_live(run, *options).err
    run("mark", "skip", "alpha", "beta")
    assert REFS.read_text("utf-8").strip() == theirs.strip()


def test_an_earlier_entry_stays_even_if_it_is_what_we_would_write(run):
    run("export", "-o", REFS)
    before = REFS.read_text("utf-8")
    go_live(run)
    run("mark", "skip", "beta")
    assert "alpha" in run("edit", "alpha", "year=1999").err
    assert REFS.read_text("utf-8") == before


def test_the_imported_file_itself_is_current_until_the_library_moves_on(run):
    write(REFS, f"{ALPHA}\n{BETA}\n")
    go_live(run)
    assert run("live", "--json").json[0]["error"] is None
    assert "refs.bib" in run("edit", "alpha", "year=1999").err
    assert "refs.bib" not in run("star", "beta").err
    assert "refs.bib" in run("edit", "alpha", "year=1998").err
    assert "alpha" in run("live", "--json").json[0]["error"]
    write(REFS, f"{BETA}\n")
    run("live", "update")
    assert "1998" in REFS.read_text("utf-8")


def test_comments_stay_where_they_were(run):
    go_live(run)
    text = REFS.read_text("utf-8").replace("@article{beta", "% on beta\n@article{beta")
    write(REFS, text := f"% head\n\n{text}@comment{{tail}}\n")
    run("edit", "alpha", "year=1999")
    assert REFS.read_text("utf-8") == text.replace("2020", "1999")
    run("mark", "skip", "alpha")
    run("undo")
    assert REFS.read_text("utf-8").startswith("% head\n\n% on beta\n@article{beta")
    assert "1999" in REFS.read_text("utf-8")


@pytest.mark.parametrize(
    "reformat",
    [
        lambda text: text.replace("\n  ", "\n\t"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(" = {", "={").replace(",\n}", "\n}").replace("@art", "@ART"),
        lambda text: re.sub(r"\{(\d+)\}", r"\1", text).replace("{Socks}", '"Socks"'),
        lambda text: re.sub(r"(  author.*\n)(  title.*\n)", r"\2\1", text).replace(
            " by ", "\n by "
        ),
    ],
)
def test_a_formatter_is_no_hand_edit(run, reformat):
    go_live(run)
    formatted = write(REFS, reformat(REFS.read_text("utf-8"))).read_bytes()
    run("star", "beta")
    assert REFS.read_bytes() == formatted
    assert "refs.bib" not in run("edit", "alpha", "year=1999").err
    assert "1999" in REFS.read_text("utf-8")
    assert REFS.read_bytes().count(b"\r") in (0, REFS.read_bytes().count(b"\n"))


@pytest.mark.parametrize("line", ["% check this", "pages = {1},", "year = {2019},"])
def test_what_was_typed_into_our_entry_stays(run, line):
    go_live(run)
    write(REFS, REFS.read_text("utf-8").replace("{2020},", f"{{2020}},\n{line}"))
    assert "refs.bib" in run("edit", "alpha", "year=1999").err
    run("mark", "skip", "alpha")
    assert line in REFS.read_text("utf-8")
