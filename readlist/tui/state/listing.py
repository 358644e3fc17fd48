"""What the list shows: its rows, cursor and selection. Each change makes a new `Listing`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from readlist.library.insights.interest_order import Ranking
from readlist.library.insights.overview import Screening
from readlist.model.entry import Entry
from readlist.model.query import Sort
from readlist.search.highlights import Highlights
from readlist.text.display import counted, shorten
from readlist.tui.state.counts import Counts
from readlist.tui.state.matches import Matches
from readlist.tui.state.rows import Rows
from readlist.tui.state.view import Scope, View

_FETCHED_TOGETHER = 32
_MOST_CACHED = 1000


class PaperCache:
    """The papers in sight, which are loaded a few rows at a time."""

    def __init__(self, load: Callable[[Sequence[int]], list[Entry]] = lambda _: []) -> None:
        self._load = load
        self._entries: dict[int, Entry | None] = {}

    def get(self, ids: Sequence[int], row: int) -> Entry | None:
        if ids[row] not in self._entries:
            if len(self._entries) > _MOST_CACHED:
                self.clear()
            start = row - row % _FETCHED_TOGETHER
            wanted = ids[start : start + _FETCHED_TOGETHER]
            self._entries |= dict.fromkeys(wanted) | {
                paper.id: paper for paper in self._load(wanted)
            }
        return self._entries[ids[row]]

    def put(self, entry: Entry) -> None:
        self._entries[entry.id] = entry

    def clear(self) -> None:
        self._entries.clear()


class Targets(NamedTuple):
    """The papers that a command acts on."""

    ids: list[int]
    name: str
    only: Entry | None = None


class Similar(NamedTuple):
    paper_id: int | None = None
    entries: Sequence[Entry] = ()


@dataclass(frozen=True, eq=False)
class Listing:
    papers: PaperCache = field(default_factory=PaperCache)
    view: View = field(default_factory=View)
    ids: Sequence[int] = ()
    is_complete: bool = True
    """This is false while only the first rows are loaded."""
    highlights: Highlights = field(default_factory=Highlights)
    counts: Counts = field(default_factory=Counts)
    cursor: int = 0
    """The cursor is past the last row after that row has been decided."""
    selected: frozenset[int] = frozenset()
    anchor: int | None = None
    """The row at which the range that is being selected began."""
    unsaved: Mapping[int, Entry] = field(default_factory=dict)
    """The papers as they will be once the queued changes are written."""
    departed: frozenset[int] = frozenset()
    """The papers that a decision took out of the view, but that are still shown."""
    orders: Mapping[tuple[str, Scope], list[int]] = field(default_factory=dict)
    """The interest order that was last learned for each tab and scope."""
    ranking: Ranking | None = None
    exploring: frozenset[int] = frozenset()
    matches_elsewhere: int = 0
    """The number of matches outside the scope, if the search has none inside it."""
    is_nearest: bool = False
    """This is set if the search has no match, and the rows are the papers that come nearest."""
    home_tab: str = "inbox"
    """The tab that the user chose, from which a search or a list may have led away."""
    sorts: Mapping[str, Sort | None] = field(default_factory=dict)
    """The order that the user chose for each tab."""
    screening: Screening = field(default_factory=Screening)
    similar: Similar = field(default_factory=Similar)

    @property
    def total(self) -> int:
        expected = 0 if self.is_complete else self.counts.tabs[self.view.tab] + len(self.departed)
        return max(expected, len(self.ids))

    @property
    def current_id(self) -> int | None:
        return self.ids[self.cursor] if self.cursor < len(self.ids) else None

    @property
    def current(self) -> Entry | None:
        return self.entry(self.cursor)

    def entry(self, row: int) -> Entry | None:
        """Return a row's paper, or None past the end or if another process has deleted it."""
        if not 0 <= row < len(self.ids):
            return None
        return self.unsaved.get(self.ids[row]) or self.papers.get(self.ids, row)

    def row_of(self, paper: int) -> int | None:
        if paper == self.current_id:
            return self.cursor
        return self.ids.index(paper) if paper in self.ids else None

    def moved_to(self, row: int) -> Self:
        return replace(self, cursor=max(min(row, len(self.ids) - 1), 0))

    def moved_on_from(self, row: int) -> Self:
        """Move to the next row, or past the end, so that no key decides the last one twice."""
        return replace(self, cursor=min(row + 1, len(self.ids)))

    def opened(self, rows: Rows, counts: Counts, cursor_on: int | None = None) -> Self:
        """Show another view, with the cursor on a paper or else on the first row."""
        fresh = replace(
            self.without_selection(),
            cursor=0,
            departed=frozenset(),
            matches_elsewhere=0,
            is_nearest=False,
        )
        return fresh._with_rows(rows, counts, cursor_on)

    def with_matches(self, matches: Matches) -> Self:
        listing = self.opened(matches.rows, matches.counts or self.counts)
        return replace(listing, matches_elsewhere=matches.elsewhere, is_nearest=matches.is_nearest)

    def reloaded(self, rows: Rows, counts: Counts) -> Self:
        """Show newer rows of the same view, with the cursor on the same paper or row."""
        listing = self
        if self.has_selection and rows.ids[: len(self.ids)] != self.ids:
            staying = frozenset(self.selection()).intersection(rows.ids)
            listing = replace(self, selected=staying, anchor=None)
        listing = listing._with_rows(rows, counts, self.current_id)
        is_past_end = bool(self.ids) and self.current_id is None
        return listing.moved_on_from(len(self.ids) - 1) if is_past_end else listing

    def _with_rows(self, rows: Rows, counts: Counts, cursor_on: int | None) -> Self:
        row = rows.ids.index(cursor_on) if cursor_on in rows.ids else self.cursor
        return replace(self, counts=counts, **rows._asdict()).moved_to(row)

    def with_current_at(self, row: int) -> Self:
        """Move the cursor and its paper up to a row."""
        ids, row = list(self.ids), min(row, self.cursor)
        ids.insert(row, ids.pop(self.cursor))
        return replace(self, ids=ids, cursor=row)

    def expecting(self, before: Entry, after: Entry) -> Self:
        """Show a change of marks before it has been saved."""
        departed = (
            self.departed - {after.id} if self.view.holds(after) else self.departed | {after.id}
        )
        unsaved = {**self.unsaved, after.id: after}
        return replace(
            self, unsaved=unsaved, departed=departed, counts=self.counts.changed(before, after)
        )

    def without_unsaved(self, entry: Entry) -> Self:
        if self.unsaved.get(entry.id) is not entry:
            return self
        return replace(
            self, unsaved={id: paper for id, paper in self.unsaved.items() if id != entry.id}
        )

    def view_for(self, tab: str, scope: Scope, text: str = "") -> View:
        """Return a view in the order that the user chose for its tab, unless it has its own."""
        return View(tab, scope, text, None if text or scope.reading_list else self.sorts.get(tab))

    def home_view(self, scope: Scope, text: str = "") -> View:
        return self.view_for("all" if scope.opens_on_all else self.home_tab, scope, text)

    def likeliest(self, view: View) -> list[int]:
        return self.orders.get((view.tab, view.scope), [])

    @property
    def order_name(self) -> str:
        if self.is_nearest:
            return "no match; the nearest"
        return self.view.order_name(bool(self.likeliest(self.view)))

    def with_ranking(self, view: View, ranking: Ranking | None) -> Self:
        orders = {key: ids for key, ids in self.orders.items() if key != (view.tab, view.scope)}
        if ranking is None:
            return replace(self, ranking=None, orders=orders)
        orders[view.tab, view.scope] = ranking.ids
        exploring = self.exploring.union(ranking.exploring)
        return replace(self, ranking=ranking, orders=orders, exploring=exploring)

    def reordered(self, rows: Rows) -> Self:
        """Reorder the rows below the cursor, and below any decided row just under it."""
        below = range(self.cursor + 1, self.cursor + _FETCHED_TOGETHER)
        decided = [row for row in below if (at := self.entry(row)) and not self.view.holds(at)]
        staying = self.ids[: max(decided, default=self.cursor) + 1]
        ids = list(dict.fromkeys([*staying, *rows.ids]))
        return replace(self, ids=ids, is_complete=rows.is_complete)

    def _range(self) -> range:
        if self.anchor is None:
            return range(0)
        first, last = sorted((self.anchor, self.cursor))
        return range(first, min(last + 1, len(self.ids)))

    def is_selected(self, row: int) -> bool:
        return row in self._range() or self.ids[row] in self.selected

    @property
    def has_selection(self) -> bool:
        return bool(self.selected) or self.anchor is not None

    @property
    def selection_size(self) -> int:
        return len(self.selected) + sum(self.ids[row] not in self.selected for row in self._range())

    def selection(self) -> list[int]:
        """Return the selected papers, in the order of their rows."""
        in_range = self.selected.union(self.ids[row] for row in self._range())
        return [paper for paper in self.ids if paper in in_range] if in_range else []

    def targets(self, width: int) -> Targets | None:
        """Return the selected papers, or else the current one. One is named by its headline."""
        ids = self.selection() or list(self.ids[self.cursor : self.cursor + 1])
        if len(ids) > 1:
            return Targets(ids, counted(len(ids), "paper"))
        row = self.row_of(ids[0]) if ids else None
        if row is None or (entry := self.entry(row)) is None:
            return None
        return Targets(ids, f"“{shorten(entry.work.headline, width)}”", entry)

    def without_selection(self) -> Self:
        return replace(self, selected=frozenset(), anchor=None)
