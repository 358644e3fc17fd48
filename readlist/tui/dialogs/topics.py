"""Lists the view's topics, with their sizes as bars."""

from collections.abc import Sequence
from typing import ClassVar, Literal, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from readlist.library.insights.overview import Topic
from readlist.text.display import bar, one_line
from readlist.tui.dialogs.base import Dialog
from readlist.tui.widgets.drawing import MUTED


class Picked(NamedTuple):
    position: int
    action: Literal["open", "skip", "undo"]


class Topics(Dialog[Picked]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "point(1)"),
        Binding("k", "point(-1)"),
        Binding("enter", "pick('open')", priority=True),
        Binding("x", "pick('skip')"),
        Binding("u", "pick('undo')"),
        Binding("q,T", "cancel"),
    ]

    def __init__(
        self,
        heading: str,
        topics: Sequence[Topic],
        examples: Sequence[Sequence[str]],
        position: int,
    ) -> None:
        super().__init__(heading, "enter open · x skip its undecided papers · esc close")
        largest = max(len(topic.ids) for topic in topics)
        lines = (
            Content.assemble(
                f"{len(topic.ids):>6,} ",
                (bar(len(topic.ids), largest, 12), "$primary"),
                f" {topic.label}",
                (f"  ✓ {topic.kept:,} kept" if topic.kept else "", "$success"),
            )
            for topic in topics
        )
        self._options = OptionList(*lines, compact=True)
        self._options.highlighted = min(position, len(topics) - 1)
        self._examples, self._preview = examples, Static(id="preview")

    def body(self) -> ComposeResult:
        yield self._options
        yield self._preview

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        lines = (f"· {one_line(headline)}" for headline in self._examples[event.option_index])
        self._preview.update(Content.styled("\n".join(lines), MUTED))

    def on_option_list_option_selected(self) -> None:
        self.action_pick("open")

    def action_point(self, step: int) -> None:
        self._options.highlighted = ((self._options.highlighted or 0) + step) % len(self._examples)

    def action_pick(self, action: Literal["open", "skip", "undo"]) -> None:
        self.finish(Picked(self._options.highlighted or 0, action))
