"""Shows topics and similar papers, edits the interests, and skips papers in bulk."""

from dataclasses import replace
from functools import partial

from readlist.library import undo
from readlist.library.insights import overview
from readlist.library.insights.interest_order import RankingSearcher
from readlist.library.papers import lookup, marks
from readlist.model.query import Filter
from readlist.search import similarity
from readlist.text.display import counted, shorten
from readlist.tui.actions.base import blocking
from readlist.tui.actions.views import ViewActions
from readlist.tui.state.view import Scope, View

_SIMILAR = 30
_EXAMPLES = 3


def _topics(searcher: RankingSearcher, view: View) -> list[overview.Topic]:
    return overview.topics(searcher, searcher.search(view.query, "added").ids)


class InsightActions(ViewActions):
    @blocking
    async def action_similar(self) -> None:
        if (entry := self.listing.current) is None:
            return
        ids = await self.threads.read(
            lambda one: similarity.similar(one.database, entry.id, _SIMILAR, one.meaning)
        )
        if ids:
            label = f"Like {shorten(entry.work.headline, 26)}"
            await self.open_temporarily(View("all", Scope(label, (Filter.among(ids),))))
        else:
            self.say("No other paper has similar words.")

    @blocking
    async def action_topics(self) -> None:
        from readlist.tui.dialogs.topics import Topics

        view = self.listing.view
        await self.threads.written()
        found = await self.with_progress(
            "Finding topics", lambda _: self.threads.learning.read(partial(_topics, view=view))
        )
        position, news = 0, ""
        skipped: list[tuple[int, overview.Topic, undo.StepInfo | None]] = []
        while found:
            firsts = (lookup.entries(self.database, topic.ids[:_EXAMPLES]) for topic in found)
            examples = [[one.work.headline for one in entries] for entries in firsts]
            heading = f"Topics of {counted(sum(len(topic.ids) for topic in found), 'paper')}{news}"
            if (picked := await self.ask(Topics(heading, found, examples, position))) is None:
                return
            if picked.action == "undo":
                if skipped:
                    position, topic, step = skipped.pop()
                    await self.change(partial(undo.take, direction="undo", expected=step))
                    found.insert(position, topic)
                news = ""
                continue
            position, topic = picked.position, found[picked.position]
            scope = Scope(topic.label, (Filter.among(topic.ids),))
            if picked.action == "open":
                await self.open_temporarily(replace(view, scope=scope, text=""))
                return
            if count := await self._skip(View("inbox", scope), f" on {topic.label}"):
                step = undo.next_step(self.database, "undo")
                skipped.append((position, found.pop(position), step))
            news = f" · skipped {count:,}; u undoes" if count else " · those are all decided"
        # An extra x was meant for a topic, and must not skip the paper behind the map.
        self.context.keys.drop_leading("x")

    async def _skip(self, view: View, about: str = "") -> int:
        ids = await self.threads.read(lambda searcher: searcher.search(view.query, "added").ids)
        if ids:
            job = partial(marks.mark, ids=ids, status="skip", unseen=True)
            await self.with_progress("Skipping", lambda _: self.threads.write(job))
            self.listing.papers.clear()
            await self.open_view(self.listing.view, self.listing.current_id, recount=True)
            self.say_done(f"Skipped {counted(len(ids), 'paper')}{about}")
        return len(ids)

    @blocking
    async def action_skip_rest(self) -> None:
        view = replace(self.listing.view, tab="inbox")
        left = self.listing.counts.tabs["inbox"]
        matching = f", matching “{view.text.strip()}”" if view.text.strip() else ""
        question = (
            f"Skip the {counted(left, 'paper')} in this inbox ({view.scope.label}{matching})?"
        )
        if self.listing.view.tab not in ("inbox", "all"):
            self.say(f"The inbox is not in sight; {self.key('view_inbox')} shows it.")
        elif not left:
            self.say("This inbox is empty.")
        elif await self.confirm("Skip the rest", f"{question}\n\nOne undo brings them all back."):
            await self._skip(view)
