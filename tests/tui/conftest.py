from contextlib import asynccontextmanager, closing

import pytest
from textual import events
from textual.binding import Binding

from readlist.desktop import paths, settings
from readlist.library.session import open_library
from readlist.tui.app import ReadlistApp
from readlist.tui.jobs.ranking import Learning
from readlist.tui.jobs.similar import SimilarPreview
from readlist.tui.key_queue import drained


class User:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    def send(self, *keys):
        """All at once, as from a fast typist. <name> is a named key; other text is typed."""
        for text in keys:
            if len(text) > 2 and text[0] + text[-1] == "<>":
                self.app.post_message(events.Key(text[1:-1], " " if text == "<space>" else None))
                continue
            for char in text:
                (binding,) = Binding.make_bindings(
                    [({" ": "space", ",": "comma"}.get(char, char), "")]
                )
                self.app.post_message(events.Key(binding.key, char))

    async def press(self, *keys):
        self.send(*keys)
        await drained(self.app)
        await self.app.keys.delivered()
        if not self.app.ui.is_quitting:
            await self.app.main.finish_search()
        await self.app.browser.threads.written()
        await self.pilot.pause()

    async def learned(self):
        for job in (Learning, SimilarPreview):
            await self.app.ui.job(job).finished()
        await self.pilot.pause()

    async def until(self, text):
        for _ in range(500):
            if text in self.screen:
                return
            await self.pilot.pause(0.02)
        raise AssertionError(f"{text!r} never appeared in:\n{self.screen}")

    @property
    def screen(self):
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text.rstrip() for strip in strips)

    @property
    def words(self):
        return " ".join(self.screen.split())

    @property
    def current(self):
        return self.app.main.listing.current.key


@pytest.fixture
def open_app(path):
    @asynccontextmanager
    async def opened(size=(80, 24), imported=None):
        with closing(open_library(path)) as database:
            app = ReadlistApp(database, settings.load(paths.settings_path()), imported)
            async with app.run_test(size=size, notifications=True) as pilot:
                user = User(app, pilot)
                await user.press()
                yield user

    return opened
