"""The field in which a search is typed."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.suggester import Suggester
from textual.widgets import Input

from readlist.tui.commands import Run
from readlist.tui.state.listing import Listing
from readlist.tui.widgets.key_hints import Hint

_FORMS = 'about:"a subject"  "a phrase"  -not  a OR b  author:  tag:  is:keep  added:7d'


class _Completer(Suggester):
    def __init__(self, complete_term: Callable[[str], list[str]]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete_term = complete_term

    async def get_suggestion(self, value: str) -> str | None:
        before, space, term = value.rpartition(" ")
        found = self._complete_term(term) if len(term) > 1 else []
        return before + space + found[0] if found and term not in found else None


class SearchBar(Input):
    DEFAULT_CSS = """
    SearchBar, SearchBar:focus, SearchBar.-textual-compact { padding: 0 1; background: $panel; }
    SearchBar.-empty { display: none; }
    SearchBar.-empty:focus { display: block; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "leave"),
        Binding("tab", "complete"),
        Binding("escape", "abandon"),
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
    ]

    class Typed(Message):
        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    class Left(Message):
        pass

    def __init__(self, text: str, complete_term: Callable[[str], list[str]]) -> None:
        self._completer, self._searched = _Completer(complete_term), text
        placeholder = "Search: words, a key, a DOI or filters"
        super().__init__(
            text, placeholder, suggester=self._completer, compact=True, select_on_focus=False
        )
        self.cursor_blink = False
        self.set_class(not text, "-empty")

    def hints(self, listing: Listing) -> list[str | Hint]:
        keys = Hint("enter", "to the list"), Hint("tab", "complete"), Hint("esc", "clear")
        return [*keys, "search_save", Hint("", _FORMS)]

    def fill(self, text: str) -> None:
        self.value, self.cursor_position = text, len(text)

    def follow(self, text: str) -> None:
        """Show the view's text, unless the user is typing ahead of it."""
        if self.screen.focused is not self:
            self._searched = self.value = text

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self.set_class(not self.value, "-empty")
        if self.value != self._searched:
            self._searched = self.value
            self.post_message(self.Typed(self.value))

    def on_hide(self, event: events.Hide) -> None:
        """Keep the focus, which a later key may have brought back already."""
        event.prevent_default()

    def action_leave(self) -> None:
        self.post_message(self.Left())

    def action_abandon(self) -> None:
        self._searched = self.value = ""
        self.post_message(self.Typed(""))
        self.action_leave()

    def action_move(self, rows: int) -> None:
        self.post_message(Run("views.move_in_matches", rows))

    async def action_complete(self) -> None:
        if completed := await self._completer.get_suggestion(self.value):
            self.fill(completed)
        else:
            self.action_leave()
