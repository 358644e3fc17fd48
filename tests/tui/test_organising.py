"""Editing any field, the queue, tags, saved searches and sections."""

from contextlib import nullcontext
from pathlib import Path

import pytest

from readlist.library.papers import lists, lookup, searches
from tests.helpers import KILN, QUIET, TIDE, keys, write

WIDE = (140, 40)
ENTRY = """@article{socks, title={Darning Socks}, author={Ada Byron}, journal={Wool}, year={2020},
  pages={1--9}, keywords={darning; heels}}"""


@pytest.fixture
def socks(empty):
    empty.import_file(write("a.bib", ENTRY))
    return empty


def sidebar(user):
    return " ".join(" ".join(line[1:23] for line in user.screen.splitlines()).split())


def listed(user):
    return [user.listing.entry(row).key for row in range(len(user.listing.ids))]


async def test_the_form_has_the_entrys_fields_and_adds_another(socks, open_app):
    async with open_app(WIDE) as user:
        await user.press("e")
        assert "pages 1–9" in user.words
        await user.press("<ctrl+n>", "isnb", "<enter>")
        assert "Did you mean" in user.screen
        await user.press("<ctrl+u>")
        await user.press_and_quit("isbn", "<enter>", "123", "<enter>")
    assert socks.get("socks").fields == {"pages": "1--9", "isbn": "123"}


async def test_a_mistake_in_the_bibtex_is_named_and_the_text_kept(socks, open_app, monkeypatch):
    async with open_app() as user:
        monkeypatch.setattr(user.app, "suspend", nullcontext)
        monkeypatch.setenv("EDITOR", "sed -i -e s/Darning/Mending/ -e s/{2020}/soon/")
        await user.press("<ctrl+e>")
        assert "Line " in user.screen
        monkeypatch.setenv("EDITOR", "sed -i s/soon/{2021}/")
        await user.press("y")
        assert socks.get("socks").title == "Mending Socks"
        assert socks.get("socks").year == 2021
        monkeypatch.setenv("EDITOR", "sed -i s/@article/@nonsense/")
        await user.press("<ctrl+e>")
        assert "Line 1" in user.screen
        await user.press("n")
    (rescued,) = Path().glob("readlist-*.bib")
    assert "@nonsense" in rescued.read_text()


async def test_the_queue_is_reordered_left_and_rejoined(library, open_app):
    async with open_app() as user:
        await user.press("yy/glaze", "<enter>", "y", "<escape>", "0")
        assert listed(user) == [KILN, QUIET, TIDE]
        await user.press(">")
        assert listed(user) == [QUIET, KILN, TIDE]
        await user.press("-")
        assert user.current == TIDE
        await user.press("<", "20")
        assert listed(user) == [TIDE, QUIET]
        await user.press("2/glaze", "<enter>", "+", "<escape>", "0")
        assert listed(user) == [KILN, TIDE, QUIET]
    assert keys(library, "is:read") == []


async def test_the_tag_prompt_offers_the_papers_keywords(socks, open_app):
    socks.tag("socks", "Wool, Merino")
    async with open_app() as user:
        await user.press("t")
        assert "heels  its keyword" in user.screen
        await user.press("-wool, merino, hee", "<enter>")
    assert socks.get("socks").tags == ["heels"]


async def test_tags_are_renamed_merged_and_deleted(library, open_app):
    library.tag(TIDE, "sea")
    library.tag(KILN, "clay")
    async with open_app(WIDE) as user:
        await user.press(":go to #sea", "<enter>", ":rename or merge", "<enter>", "s", "<enter>")
        await user.until("#seas ")
        assert listed(user) == [TIDE]
        await user.press(":rename or merge", "<enter>", "<ctrl+u>", "clay", "<enter>")
        assert "Merged #seas into #clay" in user.screen
        assert listed(user) == [TIDE, KILN]
        await user.press(":delete a tag", "<enter>")
        assert keys(library, "tag:clay") == []
        await user.press("u")
    assert keys(library, "tag:clay") == [TIDE, KILN]


async def test_a_saved_search_stands_in_the_sidebar_with_its_count(library, database, open_app):
    async with open_app(WIDE) as user:
        await user.press("/is:inbox venue:DEMO", "<ctrl+s>", "To do", "<enter>", "<escape>")
        await user.until(lambda: "To do 10" in sidebar(user))
        await user.press("x")
        await user.until(lambda: "To do 9" in sidebar(user))
        await user.click("To do")
        assert len(listed(user)) == 9
        await user.press(":remove a saved", "<enter>")
        assert "To do" not in sidebar(user)
        await user.press("/saved:gone")
        await user.until("There is no saved search “gone”")
    assert searches.saved(database) == {}


async def test_sections_fold_and_move_and_their_papers_stay_in_them(library, database, open_app):
    tide, quiet, kiln = lookup.ids_of(database, [TIDE, QUIET, KILN])
    lists.add(database, "Thesis/Sea", [tide, quiet])
    lists.add(database, "Thesis/Clay", [kiln, quiet])
    async with open_app(WIDE) as user:
        await user.until(lambda: "▾ Thesis 3 Sea 2 Clay 2" in sidebar(user))
        await user.press("<tab>", "G", "<")
        assert "Thesis 3 Clay 2 Sea 2" in sidebar(user)
        await user.press("k", "<space>")
        assert "▸ Thesis 3" in sidebar(user)
        assert "Clay" not in sidebar(user)
        await user.press("<enter>")
        assert listed(user) == [KILN, QUIET, TIDE]
        assert "§Clay" in user.screen
        await user.press(">")
        assert listed(user) == [QUIET, KILN, TIDE]
        await user.press(">")
        assert "This section ends here" in user.screen


async def test_a_key_copies_a_formatted_reference(socks, open_app):
    async with open_app() as user:
        await user.press("R")
        await user.until(lambda: user.app.clipboard)
        assert user.app.clipboard.startswith("Byron, A. (2020). Darning")
