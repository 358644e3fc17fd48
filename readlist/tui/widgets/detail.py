"""Shows the current paper, or what to do when there is none. It is also the full-screen reader."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip

from readlist.model.entry import STATUS_SIGNS, Entry
from readlist.text.display import one_line
from readlist.tui.keymap import Keymap
from readlist.tui.state.listing import Listing
from readlist.tui.widgets.drawing import KEY, MUTED, STATUS_STYLES, LineView, rule, spread
from readlist.tui.widgets.empty_state import empty_state
from readlist.tui.widgets.key_hints import Hint, useful_commands
from readlist.tui.widgets.paper_text import paper_text

_ROOMY_HEIGHT = 20
_LINES_FOR_SIMILAR = 4


class Detail(LineView, can_focus=True):
    FOCUS_ON_CLICK = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter,q", "close"),
        Binding("down", "scroll_lines(1)"),
        Binding("up", "scroll_lines(-1)"),
        Binding("space,pagedown", "scroll_half_page(1)"),
        Binding("pageup", "scroll_half_page(-1)"),
    ]

    is_reader = reactive(False, init=False)

    class Closed(Message):
        pass

    def __init__(self, keymap: Keymap) -> None:
        super().__init__()
        self._keymap = keymap
        self._shown: object = None
        self._lines: list[Strip] = []
        self.has_room_for_similar = False

    def _appearance(self) -> object:
        listing = self.listing
        is_ranked = listing.view.order == "interest" and listing.ranking is not None
        # The ranking itself is left out, so that a paper's reason doesn't change while it is read.
        paper = listing.current or empty_state(listing, self._keymap).plain
        return paper, listing.highlights, self.size, is_ranked, listing.similar, self.is_reader

    def watch_listing(self, old: Listing, new: Listing) -> None:
        if old.current_id != new.current_id:
            self.scroll_y = self.scroll_target_y = 0
        if self._appearance() != self._shown:
            self.refresh()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._shown = None

    def _reason(self, entry: Entry) -> str:
        listing = self.listing
        if listing.view.order != "interest" or listing.ranking is None or entry.status != "inbox":
            return ""
        is_exploring = entry.id in listing.exploring
        return "unlike what you have read so far" if is_exploring else listing.ranking.why(entry.id)

    def _draw(self) -> None:
        if (appearance := self._appearance()) == self._shown:
            return
        self._shown, (width, height) = appearance, self.size
        if entry := self.listing.current:
            roomy = height >= _ROOMY_HEIGHT or self.is_reader
            text = paper_text(
                entry, self.listing.highlights, width, roomy=roomy, reason=self._reason(entry)
            )
        else:
            text = empty_state(self.listing, self._keymap)
        self._lines = self.strips(text, width)
        spare = height - len(self._lines)
        self.has_room_for_similar = entry is not None and spare >= _LINES_FOR_SIMILAR
        if entry and self.has_room_for_similar and self.listing.similar.paper_id == entry.id:
            rows = [_similar_row(like, width) for like in self.listing.similar.entries[: spare - 2]]
            self._lines += map(
                self.strip, [Content(), rule("Similar", width), *rows] if rows else []
            )
        self.set_line_count(len(self._lines))

    def hints(self, listing: Listing) -> list[str | Hint]:
        commands = useful_commands(listing, "open_page", "similar")
        return [Hint("esc", "back"), *(id for id in commands if id != "reader")]

    def action_close(self) -> None:
        self.post_message(self.Closed())

    def action_scroll_half_page(self, direction: int) -> None:
        self.action_scroll_lines(direction * max(self.size.height // 2, 1))

    def action_scroll_lines(self, count: int) -> None:
        self._draw()
        self.scroll_relative(y=count, animate=False)

    def render_line(self, y: int) -> Strip:
        if y == 0 or self._shown is None:
            self._draw()
        top = min(self.scroll_offset.y, max(len(self._lines) - self.size.height, 0))
        below = len(self._lines) - top - self.size.height
        if below > 0 and y == self.size.height - 1 and y:
            return self.strip(self._scroll_hint(below + 1))
        return self._lines[top + y] if top + y < len(self._lines) else self.blank()

    def _scroll_hint(self, lines: int) -> Content:
        hint = Content.assemble(
            (f"↓ {lines} more lines  ", MUTED),
            (self._keymap.key("scroll_down"), KEY),
            (" scrolls", MUTED),
        )
        if self.is_reader:
            return hint
        return Content.assemble(
            hint, (f"  {self._keymap.key('reader')}", KEY), (" full screen", MUTED)
        )


def _similar_row(entry: Entry, width: int) -> Content:
    sign = (STATUS_SIGNS[entry.status].strip() or "·", STATUS_STYLES[entry.status] or MUTED)
    left = Content.assemble(sign, " ", one_line(entry.work.headline))
    return spread(left, Content.styled(f" {entry.work.year or ''}", MUTED), width)
