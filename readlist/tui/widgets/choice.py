"""Chooses one of a few values, on one line."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from readlist.tui.widgets.drawing import MUTED


class Choice(Widget, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [("left", "turn(-1)"), ("right,space", "turn(1)")]

    index = reactive(0)

    @dataclass
    class Changed(Message):
        choice: "Choice"

    def __init__(self, labels: Sequence[str], index: int = 0, *, id: str) -> None:
        super().__init__(id=id)
        self._labels = labels
        self.index = index

    def render(self) -> Content:
        return Content.assemble(("‹ ", MUTED), self._labels[self.index], (" ›", MUTED))

    def action_turn(self, step: int) -> None:
        self.index = (self.index + step) % len(self._labels)
        self.post_message(self.Changed(self))

    def on_click(self) -> None:
        self.action_turn(1)
