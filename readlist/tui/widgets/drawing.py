"""Draws `Content` straight to lines, because layout and styling would be most of a key's cost."""

from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.reactive import var
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style
from textual.visual import Visual

from readlist.search.highlights import Highlights
from readlist.text.display import one_line
from readlist.tui.state.listing import Listing

MUTED = "$foreground 60%"
FAINT = "$foreground 22%"
KEY = "bold $primary"
CURSOR = "on $primary 20%"
STATUS_STYLES = {"inbox": "", "keep": "$success", "maybe": "$warning", "skip": "$error"}
_MATCH = "bold underline $primary"


def spread(left: Content, right: Content, width: int) -> Content:
    """Join two texts at a width, cutting `left` if both don't fit."""
    return left.truncate(max(width - right.cell_length, 0), ellipsis=True, pad=True) + right


def highlighted(content: Content, highlights: Highlights) -> Content:
    for start, end in highlights.spans(content.plain):
        content = content.stylize(_MATCH, start, end)
    return content


def button(label: Content, command: str) -> Content:
    """Make a text that runs a command when it is clicked."""
    return label.stylize(Style.from_meta({"@click": f"screen.command('{command}')"}))


def title(text: str) -> Content:
    return Content.styled(one_line(text), "bold")


def rule(label: str, width: int) -> Content:
    return Content.assemble((label, f"bold {MUTED}"), (" " + "─" * (width - len(label) - 1), FAINT))


class LineView(ScrollView, can_focus=False, inherit_bindings=False, inherit_css=False):
    """A widget that is bound to the listing and draws its own lines, with no border."""

    ALLOW_SELECT = False
    auto_links = var(False)
    listing: var[Listing] = var(Listing, init=False)

    @property
    def allow_vertical_scroll(self) -> bool:
        return True

    def on_hide(self, event: events.Hide) -> None:
        """Keep the focus, which a later key may have brought back already."""
        event.prevent_default()

    def set_line_count(self, count: int) -> None:
        # Assigning the size would lay the whole screen out again, only to size a scrollbar.
        self.set_reactive(LineView.virtual_size, Size(1, count))

    def strips(self, content: Content, width: int) -> list[Strip]:
        style = self.visual_style
        lines = Visual.to_strips(self, content, max(width, 1), None, style, apply_selection=False)
        return [line.adjust_cell_length(self.size.width, style.rich_style) for line in lines]

    def strip(self, content: Content) -> Strip:
        """Draw one line, cut or padded to the widget's width."""
        width = self.size.width
        return (self.strips(content.truncate(width, ellipsis=True), width + 1) or [self.blank()])[0]

    def blank(self) -> Strip:
        return Strip(
            [Segment(" " * self.size.width, self.visual_style.rich_style)], self.size.width
        )

    def render_lines(self, crop: Region) -> list[Strip]:
        """Return the strips as they are. The default copies each one, which loses its caches."""
        lines = [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]
        for line_filter in self.get_line_filters():
            background = self.background_colors[1]
            lines = [line.apply_filter(line_filter, background) for line in lines]
        return lines


class Line(LineView):
    """A single line that is redrawn only when its content has changed."""

    DEFAULT_CLASSES = "bar"
    _content: Content | None = None
    _width = 0
    _strip: Strip | None = None

    def content_for(self, width: int) -> Content:
        raise NotImplementedError

    def redraw(self) -> None:
        content = self.content_for(self.size.width) if self.size else None
        if content is None or self._content is None or not content.is_same(self._content):
            self._content, self._width, self._strip = content, self.size.width, None
            self.refresh()

    def watch_listing(self) -> None:
        self.redraw()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strip = None

    def render_line(self, y: int) -> Strip:
        if self._content is None or self._width != self.size.width:
            self._width = self.size.width
            self._content, self._strip = self.content_for(self._width), None
        self._strip = self._strip or self.strip(self._content)
        return self._strip
