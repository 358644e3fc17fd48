"""Lists the sets of papers that the export dialog offers."""

from dataclasses import replace
from typing import NamedTuple

from readlist.library.export.selection import Selection
from readlist.library.papers import lookup
from readlist.search.searcher import Searcher
from readlist.tui.state.rows import load_rows
from readlist.tui.state.view import EVERYTHING, TABS, Scope, View


class PaperSet(NamedTuple):
    label: str
    selection: Selection


def paper_sets(searcher: Searcher, view: View, selection: list[int]) -> list[PaperSet]:
    """Return the sets that are not empty, the likeliest first. From the inbox, that is the kept."""
    kept = View("keep", view.scope)
    views = [view, kept]
    if view.tab == "inbox":
        views.insert(0, replace(view, tab="all") if view.text.strip() else kept)
    lists = (View("all", Scope.of_list(name)) for name in lookup.list_sizes(searcher.database))
    sets = [PaperSet("the selection", Selection(ids=selection))]
    for choice in dict.fromkeys([*views, View("keep"), View("starred"), *lists, View("all")]):
        label = {"keep": "kept", "next": "the reading queue"}.get(
            choice.tab, TABS[choice.tab].lower()
        )
        label += "" if choice.scope == EVERYTHING else f" in {choice.scope.label}"
        label += f" matching “{choice.text.strip()}”" if choice.text.strip() else ""
        chosen = Selection(
            query=choice.text if choice.query.chosen is None else None,
            filters=choice.filters,
            ids=load_rows(searcher, choice, None).ids,
            is_in_list_order=choice.order == "list",
        )
        sets.append(PaperSet(label, chosen))
    return [papers for papers in sets if papers.selection.ids]
