"""Lists the view's topics, with their sizes as bars."""

from collections.abc import Sequence
from typing import ClassVar, Literal, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from readlist.text.display import bar, counted, one_line
from readlist.tui.dialogs.base import Dialog
from readlist.tui.widgets.drawing import FAINT, MUTED


class TopicRow(NamedTuple):
    label: str
    papers: int
    undecided: int
    kept: int
    examples: Sequence[str]


class Picked(NamedTuple):
    position: int
    action: Literal["open", "skip", "undo"]


def _line(row: TopicRow, largest: int) -> Content:
    left = f"  {row.undecided:,} left" if row.undecided else "  all decided"
    return Content.assemble(
        f"{row.papers:>6,} ",
        (bar(row.papers, largest, 12), "$primary" if row.undecided else FAINT),
        (f" {one_line(row.label)}", "" if row.undecided else MUTED),
        (f"  ✓ {row.kept:,} kept" if row.kept else "", "$success"),
        (left if row.undecided < row.papers else "", MUTED),
    )


class TopicMap(Dialog[Picked]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "point(1)"),
        Binding("k", "point(-1)"),
        Binding("enter", "pick('open')", priority=True),
        Binding("x", "pick('skip')"),
        Binding("u", "pick('undo')"),
        Binding("q,T", "cancel"),
    ]

    def __init__(self, rows: Sequence[TopicRow], position: int, news: str) -> None:
        heading = f"Topics of {counted(sum(row.papers for row in rows), 'paper')}"
        hint = "enter open · x skip its undecided papers · esc close"
        super().__init__(f"{heading} · {news}" if news else heading, hint)
        largest = max(row.papers for row in rows)
        self._options = OptionList(*(_line(row, largest) for row in rows), compact=True)
        self._options.highlighted = position
        self._rows, self._preview = rows, Static(id="preview")

    def body(self) -> ComposeResult:
        yield self._options
        yield self._preview

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        lines = (f"· {one_line(headline)}" for headline in self._rows[event.option_index].examples)
        self._preview.update(Content.styled("\n".join(lines), MUTED))

    def on_option_list_option_selected(self) -> None:
        self.action_pick("open")

    def action_point(self, step: int) -> None:
        self._options.highlighted = ((self._options.highlighted or 0) + step) % len(self._rows)

    def action_pick(self, action: Literal["open", "skip", "undo"]) -> None:
        self.finish(Picked(self._options.highlighted or 0, action))
