"""The sidebar, the reader and the reading queue."""

from tests.helpers import KILN, QUIET, SEEDS, TIDE, keys

WIDE = (140, 36)


async def test_the_sidebar_leads_to_a_tag_by_keys_and_by_mouse(library, open_app):
    library.tag(KILN, "clay")
    async with open_app(WIDE) as user:
        await user.press("<tab>", "j", "<enter>")
        assert user.listing.view.tab == "keep"
        await user.click("#clay")
        assert user.current == KILN


async def test_triage_goes_on_in_the_reader(library, open_app):
    async with open_app() as user:
        await user.press("<enter>", "yx")
        assert "Inbox" not in user.screen
        assert user.current == keys(library)[2]
        await user.press("<escape>")
        assert "Inbox" in user.screen
    assert keys(library, "is:keep") == [TIDE]
    assert keys(library, "is:skip") == [QUIET]


async def test_reading_moves_on_in_the_queue(library, open_app):
    library.star(KILN)
    library.mark(TIDE, "keep")
    async with open_app() as user:
        await user.press("0r")
        assert user.current == TIDE
        assert "y keep" not in user.screen
    assert keys(library, "is:read") == [KILN]


async def test_a_second_key_on_the_last_row_decides_nothing(library, open_app):
    async with open_app() as user:
        await user.press("Gyx")
    assert len(keys(library, "is:keep")) == 1
    assert keys(library, "is:skip") == []


async def test_each_view_has_its_own_order(library, open_app):
    library.mark([TIDE, KILN], "keep")
    async with open_app() as user:
        await user.press("2S")
        chosen = user.listing.order_name
        await user.press("1")
        assert user.listing.order_name == "by added" != chosen


async def test_an_emptied_venue_names_what_waits_elsewhere(empty, open_app):
    async with open_app() as user:
        await user.press("I", str(SEEDS[0]), "<enter>", "I", str(SEEDS[1]), "<enter>", "*x1")
        assert "see the 10 outside" in user.words


async def test_escape_asks_before_it_discards_an_edit(library, open_app):
    async with open_app() as user:
        await user.press("eTides", "<escape>")
        assert user.app.screen is not user.app.main
