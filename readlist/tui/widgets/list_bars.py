"""The lines around the list: the tabs, the progress through a venue, and the rate of keeps."""

from textual.content import Content

from readlist.text.display import one_line
from readlist.tui.state.view import EVERYTHING, TABS
from readlist.tui.widgets.drawing import CURSOR, FAINT, KEY, MUTED, Line, button, spread

_FEWEST_PLOTTED = 10
_SHORT_NAMES = {"next": "Next", "starred": "★"}


class ViewTabs(Line):
    """The tabs stand in for the sidebar on a narrow screen."""

    def watch_listing(self) -> None:
        if self.display:
            self.redraw()

    def content_for(self, width: int) -> Content:
        for names, all_counts in (
            (TABS, True),
            (TABS | _SHORT_NAMES, True),
            (TABS | _SHORT_NAMES, False),
        ):
            line = Content().join(self._tab(tab, names[tab], all_counts) for tab in TABS)
            if line.cell_length <= width:
                break
        return line

    def _tab(self, tab: str, name: str, all_counts: bool) -> Content:
        count, is_shown = self.listing.counts.tabs[tab], tab == self.listing.view.tab
        key = self.keymap.own_key(f"view_{tab}")
        number = f" {count:,}" if is_shown or (count and all_counts) else ""
        label = Content.assemble(
            " ", (key, KEY), " ", (name, "bold" if is_shown else ""), (number, MUTED), " "
        )
        label = label.stylize_before(f"{CURSOR} underline") if is_shown else label
        return button(label, f"view_{tab}")


class ListHeader(Line):
    """The progress through the current paper's venue, and the order."""

    def content_for(self, width: int) -> Content:
        listing = self.listing
        # On a narrow screen this line is the rule under the list, and no pane has a title.
        is_rule = self.styles.dock == "bottom"
        scope = listing.view.scope
        right = Content.styled(f" {listing.order_name} ", MUTED)
        left = self._progress(width - right.cell_length - 2)
        if is_rule and scope != EVERYTHING and scope.label not in left.plain:
            left = Content.styled(f" {one_line(scope.label)} ", KEY)
        fill = ("─" if is_rule else " ") * (width - left.cell_length - right.cell_length)
        return spread(left + Content.styled(fill, FAINT), right, width)

    def _progress(self, room: int) -> Content:
        entry = self.listing.current or self.listing.entry(self.listing.cursor - 1)
        if not (entry and self.listing.view.tab == "inbox"):
            return Content()
        if (venue := self.listing.counts.venue_of(entry)) is None:
            return Content()
        papers = max(venue.tabs["all"], 1)
        done = papers - venue.tabs["inbox"]
        count = f" {done:,}/{papers:,} "
        name = Content(f" {one_line(venue.scope.label)}").truncate(
            room - len(count) - 5, ellipsis=True
        )
        length = max(min(room - name.cell_length - len(count) - 1, 20), 0)
        filled = -(-length * done // papers)
        bar = Content.assemble(("━" * filled, "$primary"), ("━" * (length - filled), FAINT))
        return Content.assemble(name, " ", bar, (count, MUTED))


class ScreeningLine(Line):
    """A plot of the keeps against the papers read, once there are enough."""

    _shown: object = None

    def watch_listing(self) -> None:
        listing = self.listing
        shown = listing.screening, listing.view.tab, bool(listing.counts.tabs["inbox"])
        if shown != self._shown:
            self._shown = shown
            self.display = (
                listing.view.tab == "inbox" and len(listing.screening.kept) >= _FEWEST_PLOTTED
            )
            self.redraw()

    def content_for(self, width: int) -> Content:
        screening = self.listing.screening
        stop = Content.assemble(
            (f" {self.keymap.key('skip_rest')}", KEY), (" skips the rest ", MUTED)
        )
        room = width - len(str(screening)) - 3
        stop = (
            stop if self.listing.counts.tabs["inbox"] and room > stop.cell_length + 8 else Content()
        )
        plot = screening.plot(min(max(room - stop.cell_length, 4), 30))
        return spread(
            Content.assemble(" ", (plot, "$primary"), (f" {screening}", MUTED)), stop, width
        )
