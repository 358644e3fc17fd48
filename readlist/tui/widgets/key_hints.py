"""The footer, which offers the keys that make sense in the present view."""

from typing import Literal

from textual.content import Content
from textual.reactive import var

from readlist.tui.bindings import BINDINGS, Keymap
from readlist.tui.state.listing import Listing
from readlist.tui.widgets.drawing import KEY, MUTED, Line, button

Mode = Literal["list", "search", "sidebar", "reader"]
_LABELS = {
    "to_inbox": "to inbox", "read": "mark read", "reader": "read", "list_add": "list",
    "list_remove": "take off", "list_up": "up", "list_down": "down", "open_page": "web",
    "sort": "order", "palette": "commands", "view_inbox": "inbox", "view_next": "up next",
    "view_all": "all", "skip_rest": "skip the rest", "copy_bibtex": "BibTeX", "up": "back",
    "find_titles": "find titles", "open_pdf": "PDF", "cite_latex": "cite",
}  # fmt: skip
_BY_TAB = {
    "inbox": "keep skip maybe star reader search undo note tag topics interests",
    "next": "reader open_pdf read star note cite_latex open_page search undo list_add tag export",
    "keep": "reader read open_pdf star note export cite_latex search tag list_add copy_bibtex undo",
    "maybe": "keep skip reader star note search undo",
    "starred": "reader read open_pdf star note export search tag list_add undo",
    "skip": "keep maybe to_inbox reader search undo",
    "all": "reader search keep skip star read note tag export undo",
}
_SEARCH_KEYS = (("enter", "to the list"), ("tab", "complete"), ("esc", "clear"))
_SEARCH_FORMS = 'about:"a subject"  "a phrase"  -not  a OR b  author:  tag:  is:keep  added:7d'


def _offered(listing: Listing, mode: Mode) -> list[str]:
    """Return the ids of the bindings to offer, the most useful first."""
    if not listing.counts.library["all"]:
        return ["import", "interests", "quit"]
    if listing.has_selection and mode != "reader":
        return "keep skip maybe tag list_add export clear copy_bibtex delete".split()
    update = ["update"] * bool(listing.counts.feeds)
    if listing.current_id is None:
        return [
            *update,
            *"view_next view_inbox view_all search undo import export sidebar quit".split(),
        ]
    ids = [*_BY_TAB[listing.view.tab].split(), *update]
    if listing.view.scope.reading_list:
        ids = "reader read list_up list_down list_remove export note search undo".split()
    if mode == "reader":
        return [id for id in dict.fromkeys([*ids, "open_page", "similar"]) if id != "reader"]
    return list(dict.fromkeys([*ids, "sidebar", "similar", "sort", "import", "palette", "quit"]))


class KeyHints(Line):
    mode: var[Mode] = var[Mode]("list", init=False)

    def __init__(self, keymap: Keymap) -> None:
        super().__init__()
        self._keymap = keymap
        self._ids: list[str] = []

    def watch_mode(self) -> None:
        self.redraw()

    def watch_listing(self) -> None:
        if (ids := _offered(self.listing, self.mode)) != self._ids:
            self._ids = ids
            self.redraw()

    def content_for(self, width: int) -> Content:
        if self.mode == "search":
            keys = Content().join(_hint(key, label) for key, label in _SEARCH_KEYS)
            return keys + Content.styled(f" {_SEARCH_FORMS}", MUTED)
        if self.mode == "sidebar":
            moves = f"{self._keymap.key('down')} {self._keymap.key('up')}"
            hints = [_hint(moves, "move"), _hint("enter", "open"), _hint("esc", "back to the list")]
        else:
            ids = filter(self._keymap.keys_of, _offered(self.listing, self.mode))
            hints = [*[_hint("esc", "back")] * (self.mode == "reader"), *map(self._button, ids)]
        last = self._button("help")
        room = width - last.cell_length
        return Content().join(
            [*(one for one in hints if (room := room - one.cell_length) >= 0), last]
        )

    def _button(self, id: str) -> Content:
        return button(_hint(self._keymap.key(id), _LABELS.get(id, id)), BINDINGS[id].action)


def _hint(key: str, label: str) -> Content:
    return Content.assemble(" ", (key.replace("escape", "esc"), KEY), f" {label} ")
