"""Every screen, at both sizes. `make docs` renews the snapshots."""

import os
import re

import pytest

from tests.helpers import ROOT, sample_titles

SIZES = pytest.mark.parametrize("size", [(80, 24), (132, 32)], ids=["80x24", "wide"])
WORK = ["yxmsnCompare with the handbook recipes.", "<escape>", "tmaterials", "<enter>"]
SCREENS = {
    "inbox": [],
    "search": ["/spikng netwrok"],
    "nothing found": ["/zzzz"],
    "empty view": ["*xG1"],
    "selection": ["jvjj"],
    "note": ["n"],
    "tag": ["jt"],
    "list": ["l"],
    "edit": ["e"],
    "export": ["E"],
    "import": ["Ino-such"],
    "confirm": ["D"],
    "palette": ["<ctrl+p>"],
    "help": ["?"],
    "topics": ["T"],
    "interests": ["W"],
    "reader": ["2", "<enter>"],
    "queue": ["0"],
    "sidebar": ["<tab>"],
    "yield": ["jxxyxxxyx"],
    "titles": ["Ftitles.csv", "<enter>"],
    "duplicates": ["Ititles.csv", "<enter>", "M"],
}


@SIZES
@pytest.mark.parametrize("name", SCREENS)
async def test_screen(library, open_app, snapshot, name, size):
    sample_titles()
    async with open_app(size) as user:
        await user.press(*WORK)
        await user.learned()
        await user.press(*SCREENS[name])
        if name != "selection" and user.app.screen is user.app.main:
            await user.learned()
        assert user.screen == snapshot


@SIZES
async def test_empty_library(empty, open_app, snapshot, size):
    async with open_app(size) as user:
        assert user.screen == snapshot


@SIZES
async def test_progress(library, open_app, snapshot, size):
    from readlist.tui.dialogs.progress import ProgressDialog

    async with open_app(size) as user:
        await user.learned()
        dialog = ProgressDialog("Importing venue.txt")
        await user.app.push_screen(dialog)
        dialog.report("Reading", 0, 3000)
        await user.until("0 of 3,000")
        assert user.screen == snapshot


@pytest.mark.parametrize("theme", ["dark", "light"])
async def test_the_contribution_and_the_matches_stand_out(library, open_app, theme):
    async with open_app((120, 26)) as user:
        user.app.theme = theme
        await user.press(*WORK)
        await user.learned()
        if theme == "dark" and os.environ.get("READLIST_WRITE_DOCS"):
            # Without the fonts that it would load from the web.
            picture = re.sub(r"@font-face \{[^}]*\}", "", user.app.export_screenshot())
            (ROOT / "docs" / "screenshot.svg").write_text(picture, encoding="utf-8")
        await user.press("/poters")
        shot = user.screenshot
        assert [span.text for span in shot.spans if "underline" in span.style] == ["potters"]
        assert shot.style_of("To close this gap") != shot.style_of("Glazes crack")
