"""Edits a paper's fields."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input, Label, TextArea

from readlist.tui.dialogs.base import Dialog

_PLACEHOLDERS = {"authors": "Given Family; Given Family", "keywords": "one; another"}


class EditForm(Dialog[dict[str, str]]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,ctrl+s", "save", priority=True),
        Binding("escape", "leave", priority=True),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
    ]

    def __init__(
        self, texts: Mapping[str, str], stored: Mapping[str, str], error: str = ""
    ) -> None:
        super().__init__("Edit", "tab next field · enter save · esc cancel", error)
        self._discardable = dict(stored)
        """The texts that escape may discard without a warning."""
        self._fields: dict[str, Input | TextArea] = {
            name: TextArea(text, compact=True, highlight_cursor_line=False)
            if name == "abstract"
            else Input(text, _PLACEHOLDERS.get(name, ""), compact=True, select_on_focus=False)
            for name, text in texts.items()
        }

    def body(self) -> ComposeResult:
        for name, field in self._fields.items():
            yield Horizontal(Label(name), field, classes="row")

    def on_mount(self) -> None:
        if field := self._fields.get(self.error.partition(":")[0]):
            self.set_focus(field)

    def _texts(self) -> dict[str, str]:
        fields = self._fields.items()
        return {
            name: field.value if isinstance(field, Input) else field.text for name, field in fields
        }

    def action_save(self) -> None:
        self.finish(self._texts())

    def action_leave(self) -> None:
        if self._texts() == self._discardable:
            self.action_cancel()
        else:
            self._discardable = self._texts()
            self.show_error(
                "Your changes are not saved: enter saves them, esc again discards them."
            )
