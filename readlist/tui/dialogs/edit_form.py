"""Edits a paper's fields."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.suggester import SuggestFromList
from textual.widgets import Input, Label, TextArea

from readlist.model.citation_fields import KNOWN_FIELDS
from readlist.model.errors import ReadlistError
from readlist.tui.dialogs.base import Dialog

_PLACEHOLDERS = {"authors": "Given Family; Given Family", "keywords": "one; another"}


def changed(texts: Mapping[str, str], stored: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in texts.items() if text != stored.get(name, "")}


class EditForm(Dialog[dict[str, str]]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,ctrl+s", "save", priority=True),
        Binding("escape", "leave", priority=True),
        Binding("ctrl+n", "add_field", priority=True),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
    ]

    def __init__(
        self,
        texts: Mapping[str, str],
        stored: Mapping[str, str],
        check_names: Callable[[list[str]], None],
        error: str = "",
    ) -> None:
        super().__init__("Edit", "tab next · ctrl+n add a field · enter save · esc cancel", error)
        self._texts_at_start, self._check_names = texts, check_names
        self._discardable = dict(stored)
        """The texts that escape may discard without a warning."""
        self._fields: dict[str, Input | TextArea] = {}
        names = SuggestFromList(sorted(KNOWN_FIELDS - texts.keys()))
        self._new = Input(placeholder="its name, such as isbn", suggester=names, compact=True)
        self._last_row = Horizontal(Label("add a field"), self._new, classes="row")

    def body(self) -> ComposeResult:
        yield from (self._row(name, text) for name, text in self._texts_at_start.items())
        yield self._last_row

    def _row(self, name: str, text: str) -> Horizontal:
        self._fields[name] = (
            TextArea(text, compact=True, highlight_cursor_line=False)
            if name == "abstract"
            else Input(text, _PLACEHOLDERS.get(name, ""), compact=True, select_on_focus=False)
        )
        return Horizontal(Label(Content(name)), self._fields[name], classes="row")

    def on_mount(self) -> None:
        if field := self._fields.get(self.error.partition(":")[0]):
            self.set_focus(field)

    def _texts(self) -> dict[str, str]:
        fields = self._fields.items()
        return {
            name: field.value if isinstance(field, Input) else field.text for name, field in fields
        }

    async def action_save(self) -> None:
        """Save, or first add the field whose name has been typed."""
        if not (name := self._new.value.strip().lower()):
            self.finish(self._texts())
            return
        try:
            self._check_names([name])
        except ReadlistError as error:
            self.show_error(str(error))
            return
        if name not in self._fields:
            await self.mount(self._row(name, ""), before=self._last_row)
        self._new.clear()
        self.set_focus(self._fields[name])

    def action_add_field(self) -> None:
        self.set_focus(self._new)

    def action_leave(self) -> None:
        if not changed(self._texts(), self._discardable):
            self.action_cancel()
        else:
            self._discardable = self._texts()
            self.show_error(
                "Your changes are not saved: enter saves them, esc again discards them."
            )
