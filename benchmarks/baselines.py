"""The least that a Textual app can cost: one label, or a bare list that draws only its lines."""

import sys

from rich.segment import Segment
from textual.app import App, ComposeResult
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import Label


class BareList(ScrollView, can_focus=True):
    cursor = 0

    def on_mount(self) -> None:
        self.virtual_size = Size(1, 80_000)

    def key_j(self) -> None:
        self.cursor += 1
        self.scroll_to(y=max(self.cursor - self.size.height + 1, 0), animate=False)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        row = y + self.scroll_offset.y
        text = (
            f"{'>' if row == self.cursor else ' '} Painted row {row}, as long as a paper's title is"
        )
        return Strip([Segment(text.ljust(self.size.width), self.rich_style)])


class Baseline(App[None]):
    def compose(self) -> ComposeResult:
        yield BareList() if "list" in sys.argv else Label("Painted")


if __name__ == "__main__":
    Baseline().run()
