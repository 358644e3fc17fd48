"""Writes a paper out as the one or two lines of a row in the list."""

from typing import NamedTuple

from textual.content import Content

from readlist.model.entry import STATUS_SIGNS, Entry
from readlist.search.highlights import Highlights
from readlist.text.display import one_line, shorten
from readlist.text.names import OTHERS
from readlist.tui.widgets.drawing import CURSOR, MUTED, STATUS_STYLES, highlighted, spread

_MARGIN = 4
# A compact row shows the author and the venue only if the title keeps this many columns.
_SHORTEST_TITLE = 56


class Row(NamedTuple):
    """Everything that a row's appearance depends on."""

    entry: Entry
    is_current: bool
    is_selected: bool
    is_dimmed: bool
    highlights: Highlights
    width: int
    compact: bool


def row_text(row: Row) -> Content:
    entry, work, room = row.entry, row.entry.work, row.width - _MARGIN
    edge = Content.assemble(("▌" if row.is_current else " ", "$primary"))
    headline = Content(one_line(work.headline)[: row.width + 1])
    style = "bold" if row.is_current else MUTED if row.is_dimmed else ""
    first = Content.assemble(
        edge,
        ("●" if row.is_selected else " ", "$primary"),
        (STATUS_SIGNS[entry.status], STATUS_STYLES[entry.status]),
        (f" {entry.headline_sign}".rstrip() + " ", MUTED),
        highlighted(headline.stylize(style) if style else headline, row.highlights),
    )
    signs = {" ✎": entry.note, " ⎘": entry.file, " read": entry.read}
    badges = Content.assemble(
        (" ★" if entry.starred else "", "$warning"),
        ("".join(sign for sign, has in signs.items() if has) + " ", MUTED),
    )
    venue = _venue(entry, room // 2)
    if row.compact:
        facts = " · ".join(filter(None, (_authors(entry, 0), venue)))
        fits = room - len(facts) - badges.cell_length > _SHORTEST_TITLE
        lines = [
            spread(first, badges + Content.styled(f"{facts} " if fits else "", MUTED), row.width)
        ]
    else:
        tags = one_line(" ".join(f"#{tag}" for tag in entry.tags))
        about = _about(entry, room - len(venue) - len(tags) - 5)
        left = Content.styled(" · ".join(filter(None, (about, tags))), MUTED)
        second = Content.assemble(edge, " " * (_MARGIN - 1), highlighted(left, row.highlights))
        lines = [
            spread(first, badges, row.width),
            spread(second, Content.styled(f" {venue} ", MUTED), row.width),
        ]
    background = CURSOR if row.is_current else "on $primary 10%" if row.is_selected else ""
    text = Content("\n").join(lines)
    return text.stylize_before(background) if background else text


def _venue(entry: Entry, room: int) -> str:
    work = entry.work
    standing = (
        work.decision if work.decision in ("oral", "spotlight", "reject", "withdrawn") else ""
    )
    name = shorten(one_line(work.venue or ""), max(room - 5, 4))
    return " ".join(filter(None, (name, str(work.year or ""), standing)))


def _about(entry: Entry, room: int) -> str:
    """Return as many whole key phrases as fit, or else the authors."""
    if not (phrases := entry.keyphrases()):
        return _authors(entry, room)
    joined = (" · ".join(phrases[:count]) for count in range(len(phrases), 0, -1))
    return one_line(next((text for text in joined if len(text) <= room), phrases[0]))


def _authors(entry: Entry, room: int) -> str:
    """Name the authors in full, by their family names, or only the first, as room allows."""
    if not (people := [name for name in entry.work.authors[:12] if name != OTHERS]):
        return ""
    families = [f"{name.particle} {name.family}".strip() for name in people]
    if len(people) == len(entry.work.authors):
        for text in (", ".join(map(str, people)), ", ".join(families)):
            if len(text) <= room:
                return one_line(text)
    return one_line(f"{families[0]} et al." if len(entry.work.authors) > 1 else families[0])
