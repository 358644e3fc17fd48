"""Lists the tabs, lists, venues and tags, each with its count."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip

from readlist.text.display import one_line
from readlist.tui.commands import COMMANDS, Run
from readlist.tui.state.listing import Listing
from readlist.tui.state.venues import MOST_LISTED
from readlist.tui.state.view import EVERYTHING, TABS, Scope
from readlist.tui.widgets.drawing import CURSOR, KEY, MUTED, LineView, spread
from readlist.tui.widgets.key_hints import Hint


class Item(NamedTuple):
    label: str = ""
    flow: tuple[str, object] | None = None
    """The flow that choosing the item runs, with its argument. A heading has none."""
    papers: int | None = None
    is_shown: bool = False
    command: str = ""


def _items(listing: Listing) -> Iterator[Item]:
    counts, view = listing.counts, listing.view

    def item(scope: Scope, count: int) -> Item:
        return Item(
            scope.label.removeprefix("≡ "), ("views.show_scope", scope), count, scope == view.scope
        )

    for tab, name in TABS.items():
        yield Item(name, ("views.tab", tab), counts.tabs[tab], tab == view.tab, f"view_{tab}")
    if counts.feeds:
        yield from (Item(), Item("Feeds"))
        yield from (item(Scope.of_feed(name), size) for name, size in counts.feeds.items())
    if counts.lists:
        yield from (Item(), Item("Lists"))
        yield from (item(Scope.of_list(name), size) for name, size in counts.lists.items())
    # A venue's count is what choosing it would show.
    tab, in_view = listing.home_tab, listing.venues
    yield from (Item(), Item("Venues"), item(EVERYTHING, counts.library[tab]))
    keys = list(in_view.listed)
    shown = listing.implied.venue if view.scope.value_of("venue") is not None else None
    if shown and shown in counts.venues and shown not in keys:
        keys.append(shown)
    yield from (item(counts.venues[key].scope, counts.venues[key].tabs[tab]) for key in keys)
    if more := len(in_view.keys.difference(keys)):
        yield Item(f"{more:,} more…", ("palette.show", "Go to "))
    if counts.tags:
        yield from (Item(), Item("Tags"))
        tags = list(counts.tags.items())
        yield from (item(Scope.of_tag(name), size) for name, size in tags[:MOST_LISTED])
        if tags[MOST_LISTED:]:
            yield Item(f"{len(tags) - MOST_LISTED:,} more…", ("palette.show", "Go to #"))


class Sidebar(LineView, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(COMMANDS[id].binding for id in ("down", "up", "first", "last")),
        Binding("enter,space", "choose"),
        Binding("escape", "leave"),
    ]
    cursor = reactive(0, init=False)
    _items: Sequence[Item] = ()

    class Left(Message):
        pass

    def watch_listing(self, old: Listing, new: Listing) -> None:
        if old.counts is new.counts and old.view is new.view and self._items:
            return
        self._items = list(_items(new))
        self.set_line_count(len(self._items))
        self.refresh_changed()

    def watch_cursor(self, line: int) -> None:
        self.scroll_to_region(Region(0, line - 1, 1, 3), animate=False, force=True, immediate=True)

    def on_focus(self) -> None:
        shown = [line for line, item in enumerate(self._items) if item.is_shown]
        self.cursor = shown[0] if self.listing.view.scope == EVERYTHING else shown[-1]

    def _choices(self) -> list[int]:
        return [line for line, item in enumerate(self._items) if item.flow]

    def action_move(self, step: int) -> None:
        ahead = (line for line in self._choices()[::step] if (line - self.cursor) * step > 0)
        self.cursor = next(ahead, self.cursor)

    def action_first(self) -> None:
        self.cursor = 0

    def action_last(self) -> None:
        self.cursor = self._choices()[-1]

    def action_choose(self) -> None:
        if self.cursor < len(self._items) and (flow := self._items[self.cursor].flow):
            self.action_leave()
            self.post_message(Run(*flow))

    def action_leave(self) -> None:
        self.post_message(self.Left())

    def hints(self, listing: Listing) -> list[Hint]:
        moves = f"{self.keymap.key('down')} {self.keymap.key('up')}"
        return [Hint(moves, "move"), Hint("enter", "open"), Hint("esc", "back to the list")]

    def on_click(self, event: events.Click) -> None:
        self.cursor = self.scroll_offset.y + event.y
        self.action_choose()

    def lines(self, size: Size) -> list[Strip]:
        top, cursor = self.scroll_offset.y, self.cursor if self.has_focus else None
        return [
            strip
            for line, item in enumerate(self._items[top : top + size.height], top)
            for strip in self.drawn(line, (item, line == cursor, size.width), self._write)
        ]

    def _write(self, state: tuple[Item, bool, int]) -> Content:
        item, has_cursor, width = state
        if not item.flow:
            return Content.styled(f" {item.label}", f"bold {MUTED}")
        key = self.keymap.own_key(item.command) if item.command else ""
        style = KEY if item.is_shown else "" if item.papers else MUTED
        left = Content.assemble(
            ("▌" if item.is_shown else " ", "$primary"),
            (f"{key:1} ", MUTED),
            (one_line(item.label), style),
        )
        right = Content.styled("" if item.papers is None else f" {item.papers:,} ", MUTED)
        line = spread(left, right, width)
        return line.stylize_before(CURSOR) if has_cursor else line
