"""The list of papers. It draws only the lines in sight, so its length does not matter."""

from typing import ClassVar

from textual import events
from textual.binding import BindingType
from textual.geometry import Size
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip

from readlist.tui import commands
from readlist.tui.state.listing import Listing
from readlist.tui.widgets.drawing import LineView
from readlist.tui.widgets.key_hints import useful_commands
from readlist.tui.widgets.paper_row import Row, row_text


class PaperList(LineView, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = commands.bindings(commands.LIST)

    compact = var(False, init=False)

    class Moved(Message):
        def __init__(self, row: int) -> None:
            super().__init__()
            self.row = row

    class Opened(Message):
        pass

    class RanOut(Message):
        """Rows that are not loaded yet have been scrolled into sight."""

    _clicked: int | None = None

    @property
    def row_height(self) -> int:
        return 1 if self.compact else 2

    @property
    def rows_in_sight(self) -> int:
        return self.size.height // self.row_height

    def watch_listing(self, old: Listing, new: Listing) -> None:
        has_moved = (old.cursor, old.view) != (new.cursor, new.view) or new.total < old.total
        self._update(follow_cursor=has_moved and new.cursor != self._clicked)
        self._clicked = None if has_moved else self._clicked

    def watch_compact(self) -> None:
        if self.is_mounted:
            self._update()
            self.refresh()

    def on_resize(self) -> None:
        self._update()

    def _update(self, *, follow_cursor: bool = True) -> None:
        """Scroll to the cursor, and redraw the rows that have changed."""
        listing, rows, height = self.listing, self.rows_in_sight, self.row_height
        self.set_line_count(listing.total * height + self.size.height % height)
        top, width = self.scroll_offset.y // height, self.size.width
        if follow_cursor and rows:
            margin = max(min(2, rows // 2 - 1), 0)
            # In the inbox the cursor stays near the top, so that the coming papers are in sight.
            below = rows - margin - 1 if listing.view.tab == "inbox" else margin
            top = max(min(top, listing.cursor - margin), listing.cursor + below + 1 - rows)
            top = max(min(top, listing.total - rows), 0)
            if top * height != self.scroll_offset.y:
                self.scroll_y = self.scroll_target_y = top * height
                return
        for index in range(top, top + rows + 1):
            if not self.is_drawn(index, self._row(index, width)):
                self.refresh_lines(index * height, height)

    def on_click(self, event: events.Click) -> None:
        index = (self.scroll_offset.y + event.y) // self.row_height
        if index < len(self.listing.ids):
            self._clicked = index
            self.post_message(self.Opened() if event.chain > 1 else self.Moved(index))

    def action_open(self) -> None:
        self.post_message(self.Opened())

    def action_run(self, flow: str) -> None:
        self.post_message(commands.Run(flow))

    def hints(self, listing: Listing) -> list[str]:
        if listing.counts.is_library_empty:
            return ["import", "interests", "quit"]
        if listing.has_selection:
            return "keep skip maybe tag list_add export clear copy_bibtex delete".split()
        return useful_commands(listing, "sidebar", "similar", "sort", "import", "palette", "quit")

    def _row(self, index: int, width: int) -> Row | None:
        listing = self.listing
        if (entry := listing.entry(index)) is None:
            return None
        is_dimmed = not listing.view.holds(entry) or entry.status == "skip" != listing.view.tab
        state = index == listing.cursor, listing.is_selected(index), is_dimmed
        return Row(entry, *state, listing.highlights, width, self.compact)

    def lines(self, size: Size) -> list[Strip]:
        top, hidden = divmod(self.scroll_offset.y, self.row_height)
        lines: list[Strip] = []
        for index in range(top, min(top + self.rows_in_sight + 2, self.listing.total)):
            if row := self._row(index, size.width):
                lines += self.drawn(index, row, row_text)
            elif index >= len(self.listing.ids):
                self.post_message(self.RanOut())
                break
        return lines[hidden:]
