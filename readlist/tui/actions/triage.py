"""Sets the status, the star and the read flag."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from readlist.library.papers import lookup, marks
from readlist.model.entry import Entry, Flag, Status
from readlist.model.errors import ReadlistError
from readlist.store.connection import Database
from readlist.tui.actions.base import BaseScreen, blocking

_DECIDED = {"keep": "Kept", "skip": "Skipped", "maybe": "Maybe:", "inbox": "Back in the inbox:"}
_FLAGGED = {
    ("starred", True): "Starred",
    ("starred", False): "Unstarred",
    ("read", True): "Read:",
    ("read", False): "Unread:",
}


class TriageActions(BaseScreen):
    def action_decide(self, status: Status) -> None:
        if self.in_sight.has_selection:
            self._decide_selection(status)
        elif entry := self.listing.current:
            job = partial(marks.mark, ids=[entry.id], status=status)
            self._change_at_once(entry, replace(entry, status=status), job, _DECIDED[status])
            if status != "inbox":
                self.move_on_from(self.listing.cursor)

    @blocking
    async def _decide_selection(self, status: Status) -> None:
        ids = self.in_sight.targets()
        await self.change(partial(marks.mark, ids=ids, status=status))
        self.say_done(f"{_DECIDED[status]} {self.describe(ids)}")
        if status != "inbox" and ids[-1] in self.listing.ids:
            self.move_on_from(self.listing.ids.index(ids[-1]))

    def action_flag(self, flag: Flag) -> None:
        if self.in_sight.has_selection:
            self._flag_selection(flag)
        elif entry := self.listing.current:
            value = not getattr(entry, flag)
            after = entry.flagged(flag, value)
            job = partial(marks.set_flag, ids=[entry.id], flag=flag, value=value)
            also = ", and kept" if after.status != entry.status else ""
            self._change_at_once(entry, after, job, _FLAGGED[flag, value], also)
            if flag == "read" and value and self.listing.view.tab == "next":
                self.move_on_from(self.listing.cursor)

    @blocking
    async def _flag_selection(self, flag: Flag) -> None:
        ids = self.in_sight.targets()
        value = await self.threads.read(
            lambda searcher: (
                not all(getattr(one, flag) for one in lookup.stream(searcher.database, ids))
            )
        )
        await self.change(partial(marks.set_flag, ids=ids, flag=flag, value=value))
        self.say_done(f"{_FLAGGED[flag, value]} {self.describe(ids)}")

    def _change_at_once(
        self,
        before: Entry,
        after: Entry,
        job: Callable[[Database], None],
        verb: str,
        also: str = "",
    ) -> None:
        """Change the row now, so that the next key need not wait, and confirm it once saved."""
        self.listing = self.listing.expecting(before, after)
        done = f"{verb} {self.describe([before.id])}{also}"
        self.in_background(partial(self._confirm, self.threads.write(job), before, after, done))

    async def _confirm(
        self, saving: Awaitable[None], before: Entry, after: Entry, done: str
    ) -> None:
        try:
            await saving
        except ReadlistError:
            self.listing = self.listing.without_unsaved(after)
            await self.reload()
            raise
        self.listing.papers.put(after)
        self.show(listing := self.listing.without_unsaved(after))
        is_last = before.status == "inbox" == listing.view.tab and not listing.counts.tabs["inbox"]
        if after == before:
            self.say(f"No change: {done[0].lower()}{done[1:]}")
        elif is_last and not listing.view.text:
            self.say_done(self._inbox_done())
        else:
            self.say_done(done)

    def _inbox_done(self) -> str:
        if more := self.listing.counts.library["inbox"]:
            return f"Done here; {more:,} more in the inbox: {self.key('clear')} shows them"
        return (
            f"Inbox done! {self.key('view_next')} shows what to read, {self.key('export')} exports"
        )
