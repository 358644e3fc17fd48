from pathlib import Path

import pytest

from tests.helpers import keys, write

PROGRAMME = """title,venue,year,type,session,start,end,room,poster number
Darning at Scale,SOCK,2090,oral,Oral 1,2090-07-07T10:00:00+00:00,2090-07-07T10:15:00+00:00,Hall A,
Heels Revisited,SOCK,2090,oral,Oral 2,2090-07-07T10:05:00+00:00,2090-07-07T10:20:00+00:00,Hall B,
Toes for All,SOCK,2090,poster,Posters 1,2090-07-08T14:00:00+00:00,2090-07-08T16:00:00+00:00,Foyer,12
Wool of Old,SOCK,2090,poster,Posters 0,2001-07-06T14:00:00+00:00,2001-07-06T16:00:00+00:00,Foyer,3
Untimed Knitting,SOCK,2090,,,,,,
"""


@pytest.fixture
def programme(empty):
    empty.import_file(write("programme.csv", PROGRAMME))
    return empty


async def test_the_plan_opens_at_the_next_session_and_ticks_papers_off(programme, open_app):
    async with open_app((120, 30)) as user:
        assert "Oral 1 · " in user.screen
        await user.press("*yP")
        assert user.screen.count("overlaps another talk") == 2
        assert "1 paper has no time" in user.screen
        await user.press("rjj", "<enter>")
        assert user.listing.current.work.title == "Toes for All"
    assert [paper.title for paper in programme.search("is:read")] == ["Darning at Scale"]


async def test_the_plan_changes_its_zone_and_is_exported_in_it(programme, open_app):
    async with open_app((120, 30)) as user:
        await user.press("*yPz", "asia/tokyo", "<enter>")
        assert "19:00" in user.screen
        await user.press("E", "<enter>")
    assert "19:00" in Path("plan.html").read_text(encoding="utf-8")
    assert len(keys(programme, "is:keep")) == 5


async def test_a_library_without_events_shows_nothing_of_them(library, open_app):
    async with open_app((140, 60)) as user:
        await user.press("y2?")
        assert "plan" not in user.screen.replace("pilots plan", "")
        assert "session:" not in user.screen
        await user.press("<escape>", ":conference plan")
        assert "Show the conference plan" not in user.screen
