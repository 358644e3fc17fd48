"""A key acts only on what is in sight, wherever the focus is."""

from pathlib import Path

import pytest

from tests.helpers import KILN, QUIET, TIDE, keys, write

WIDE = (140, 36)


@pytest.fixture
def copied(monkeypatch):
    texts = []
    monkeypatch.setattr("pyperclip.copy", texts.append)
    monkeypatch.setattr("pyperclip.paste", lambda: texts[-1])
    return texts


async def test_no_key_in_the_sidebar_reaches_a_paper(library, open_app, copied):
    before = library.search()
    async with open_app() as user:
        await user.press("<tab>", "yxmisrXnNteDlL<>cCbBpoOfv*", "<pagedown>")
        assert "back to the list" in user.screen
        assert "selected" not in user.screen
        assert user.current == TIDE
    assert library.search() == before
    assert copied == []


async def test_the_palette_offers_nothing_for_papers_from_the_sidebar(library, open_app):
    async with open_app(WIDE) as user:
        await user.press("<tab>", "<ctrl+p>", "and move on")
        assert "Skip, and move on" not in user.screen
        await user.press("<enter>")
    assert keys(library, "-is:inbox") == []


async def test_a_key_that_is_not_text_decides_nothing_from_the_search_box(library, open_app):
    write("settings.toml", '[keys]\nskip = "f2"\n')
    async with open_app() as user:
        await user.press("/glaze", "<f2>")
        assert keys(library, "is:skip") == []
        await user.press("<enter>", "<f2>")
    assert keys(library, "is:skip") == [KILN]


async def test_the_palette_takes_the_match_of_what_was_just_typed(library, open_app):
    async with open_app() as user:
        await user.press("/glaze", "<ctrl+p>", "skip, and", "<enter>")
    assert keys(library, "is:skip") == [KILN]


@pytest.mark.parametrize(
    ("pressed", "query"),
    [
        (["x"], "is:skip"),
        (["s"], "is:starred"),
        (["tsea", "<enter>"], "tag:sea"),
        (["lClub", "<enter>"], "list:Club"),
        (["<ctrl+p>", "skip, and", "<enter>"], "is:skip"),
    ],
)
async def test_the_reader_takes_its_own_paper_and_spares_the_selection(
    library, open_app, pressed, query
):
    async with open_app() as user:
        await user.press("<space>", "j", "<enter>", *pressed, "<escape>")
        assert keys(library, query) == [QUIET]
        await user.press("m")
    assert keys(library, "is:maybe") == [TIDE]


async def test_the_reader_copies_exports_and_deletes_no_hidden_selection(library, open_app, copied):
    library.mark(KILN, "keep")
    async with open_app() as user:
        await user.press("<space>", "j", "<enter>", "BE", "<enter>", "Dy")
    assert copied == [f"[@{QUIET}]"]
    assert TIDE not in Path("reading-list.bib").read_text()
    assert {TIDE, QUIET}.intersection(keys(library)) == {TIDE}


async def test_no_selection_grows_behind_the_reader(library, open_app):
    async with open_app() as user:
        await user.press("vj", "<enter>", "jj*v", "<escape>", "x")
    assert keys(library, "is:skip") == [TIDE, QUIET]


@pytest.mark.parametrize("way", ["2", "<enter>"])
async def test_the_rest_is_skipped_only_where_it_is_listed(library, open_app, way):
    async with open_app() as user:
        await user.press(way, "X", "<enter>")
    assert keys(library, "is:skip") == []


async def test_an_extra_x_in_the_topics_skips_no_paper_behind_them(library, open_app):
    library.mark([TIDE, KILN], "keep")
    async with open_app() as user:
        await user.press("6T", "x" * 20)
    assert keys(library, "is:keep") == [TIDE, KILN]
