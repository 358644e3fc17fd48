"""Reads the title, links and other lines of one paper in Markdown."""

import re
from collections.abc import Sequence
from functools import lru_cache

from readlist.model import decisions, venues
from readlist.model.fields import ADDRESS, FIELDS
from readlist.readers.field_names import field_of
from readlist.readers.field_values import Pairs, record_from
from readlist.readers.plain.labelled import label_of
from readlist.readers.plain.reference import reference_fields
from readlist.readers.record import BadRecordError, Record, checked
from readlist.readers.venue_hints import known_venue_in
from readlist.text import links
from readlist.text.author_lists import are_names

_TARGET = r"\(<?((?:[^\s()<>]|\([^\s()]*\)){1,2000})>?(?: \"[^\"]*\")?\)"
_LINKED = {"doi", "arxiv", *(name for name, field in FIELDS.items() if field.kind is ADDRESS)}
LINK = re.compile(rf"(?<![!\\])\[((?:\\.|[^\[\]\\]|\[[^\[\]]{{0,200}}\]){{0,600}}+)\] ?{_TARGET}")
_IMAGE = re.compile(rf"!\[([^\[\]]{{0,200}})\]{_TARGET}")
_ANCHOR = re.compile(r"""<a\s[^<>]{0,200}?href=["']([^"']+)["'][^<>]{0,200}>(.{0,600}?)</a>""")
_FOLDING = re.compile(r"<summary>.{0,200}?</summary>|</?details[^<>]{0,40}>")
_LEAD = re.compile(r"^(?:[★⭐🔥]\s*|\d+[.)]\s+|\[\d+\]\s+)+")
_TAG = re.compile(r"^[*`]{0,2}[\[(]([^\[\]()]{2,40})[\])][*`]{0,2}(?!\()\s*")
_MARKED_TITLE = re.compile(r'\*\*(.+?)\*\*(?!\w)|__(.+?)__|["“](.+?)["”]|\*(.+?)\*(?!\w)')
_LINK_WORDS = re.compile(
    r"(?i)\W*(?:pdf|paper|code|link|arxiv|github|project(?: page)?|page|abs|openreview|doi|url|site"
    r"|website|video|slides|demo|data(?:set)?|bib(?:tex)?|supp|html|https?://.*|)\W*"
)
_APART = re.compile(r" [·|—–-] |(?<=[^\W\d_A-Z]{2})\. |[()\[\]]|<br ?/?>")
_BRACKETED_END = r" \[(?=[^\[\]]{0,60}(?:\d\d\b|(?i:arxiv))[^\[\]]{0,30}\](?!\())"
_TITLE_END = re.compile(
    rf"\[?{LINK.pattern}|<?https?://| [—–|·] |\((?=[^()]{{0,100}}\b20\d\d\b)|<br|\. by "
    rf"|{_BRACKETED_END}"
)
_OTHER_LABEL = re.compile(r"[-*\s]{0,4}\*\*([^*]{1,25})(?::\*\*|\*\*:)\s*|([A-Z][\w ]{1,25}):$")
_LONGEST_OPENING = 3000
_EXCERPT = "*From the abstract:*"
_NO_TITLE = "*no title yet*"


@lru_cache(maxsize=64)
def title_of(item: str) -> str:
    return _split_title(_plain(item[:_LONGEST_OPENING]))[0]


def is_link_word(label: str) -> bool:
    return _LINK_WORDS.fullmatch(label) is not None


def is_reference(item: str) -> bool:
    return _as_reference(_plain(item[:_LONGEST_OPENING])) is not None


@lru_cache(maxsize=64)
def _as_reference(text: str) -> Pairs | None:
    text, found = _LEAD.sub("", text), Pairs()
    if text.startswith(("[", "*", "_", '"', "“")) or not re.search(r"[.,:] ", text):
        return None
    fields = reference_fields(_without_links(text, found))
    return fields and fields + found


def opens_with_title(item: str) -> bool:
    if label_of(item) or len(item) > 1500:
        return False
    if is_reference(item):
        return True
    title, rest, address = _split_title(_plain(item))
    if len(title.split()) < 2:
        return False
    if address:
        return True
    is_marked = bool(_MARKED_TITLE.match(_LEAD.sub("", item)))
    if is_marked and len(title.split()) > 2 and not re.match(r",? ?[a-z]", rest):
        return True
    return len(item) < 400 and bool(LINK.search(rest)) and not re.search(r"\b[Ww]e \w", title)


def under_heading(heading: str, body: Sequence[str]) -> Record:
    pairs: Pairs = []
    heading = _LEAD.sub("", _plain(heading))
    if heading.startswith(("[", "**")):
        _add_opening(heading, pairs)
    else:
        pairs.append(("title", _without_links(heading, pairs)))
    return _record(pairs, body)


def in_item(lines: Sequence[str]) -> Record:
    pairs: Pairs = []
    _add_opening(_plain(lines[0]), pairs)
    record = _record(pairs, lines[1:])
    if any(_NO_TITLE in line for line in lines[1:2]):
        record.headline, record.title = re.sub(r"\\(.)", r"\1", record.title), ""
    return record


def in_row(header: Sequence[str], cells: Sequence[str]) -> Record:
    fields = [field_of(name) for name in header]
    if (extra := len(cells) - len(header)) > 0 and any(cells[len(header) :]):
        # A bare | in a formula.
        if "abstract" not in fields:
            raise BadRecordError(f"{len(cells)} cells under {len(header)} columns")
        at = fields.index("abstract")
        cells = [*cells[:at], "|".join(cells[at : at + extra + 1]), *cells[at + extra + 1 :]]
    pairs: Pairs = []
    for name, cell in zip(header, cells, strict=False):
        _add_field(name, _plain(cell), pairs)
    return record_from(pairs)


def _plain(text: str) -> str:
    text = _ANCHOR.sub(r"[\2](\1)", _FOLDING.sub("", checked(text)))
    # A badge's text is kept only where it is a link's label.
    text = _IMAGE.sub(lambda found: found[1] if text.endswith("[", 0, found.start()) else "", text)
    return re.sub(r"(?:<br ?/?>\s{0,5}){1,5}$", "", text.strip()).strip()


def _split_title(text: str) -> tuple[str, str, str]:
    """Return the title, the text after it, and the address that it links to."""
    text = _LEAD.sub("", text)
    if (tag := _TAG.match(text)) and known_venue_in(tag[1]).venue:
        title, rest, address = _split_title(text[tag.end() :])
        return title, f"{rest} ({tag[1]})", address
    marked = _MARKED_TITLE.match(text)
    inner, rest = (marked[marked.lastindex or 0], text[marked.end() :]) if marked else (text, "")
    if (link := LINK.match(inner)) and not _LINK_WORDS.fullmatch(link[1]):
        return _unmarked(link[1]), inner[link.end() :] + rest, link[2]
    if marked and not re.match(r"\w|: ", rest):
        return inner.rstrip(",."), rest, ""
    # Authors (2020). [Title](address)
    named = next((link for link in LINK.finditer(text) if len(link[1].split()) > 2), None)
    if named:
        return _unmarked(named[1]), f"{text[: named.start()]} · {text[named.end() :]}", named[2]
    end = _TITLE_END.search(text)
    cut = end.start() if end else len(text)
    return text[:cut].rstrip(" ,.-:(["), text[cut:], ""


def _unmarked(title: str) -> str:
    return found[2] if (found := re.fullmatch(r"(\*\*|__|\*)([^*]+)\1", title.strip())) else title


def _add_opening(text: str, pairs: Pairs) -> None:
    if reference := _as_reference(text[:_LONGEST_OPENING]):
        pairs += reference
        return
    title, rest, address = _split_title(text[:_LONGEST_OPENING])
    pairs += [("title", title), ("url", address)]
    _add_loose(rest + text[_LONGEST_OPENING:], pairs)


def _without_links(text: str, pairs: Pairs) -> str:
    """Move the links into `pairs` according to their labels, and return the remaining text."""

    def take(label: str, address: str) -> str:
        is_code = re.search("(?i)code|github", label) or links.code_link(address)
        if is_code or re.search("(?i)pdf", label):
            pairs.append(("code" if is_code else "pdf", address))
        elif not re.search("(?i)video|slides|demo|data|bib|supp", label):
            pairs.append(("link", address))
        return "" if _LINK_WORDS.fullmatch(label) else label

    text = LINK.sub(lambda found: take(found[1], found[2]), text)
    text = links.ADDRESS.sub(lambda found: take("", links.trimmed(found[0])), text)
    return re.sub(r"\\?\[[\s,|/]*+\\?\]|<>", "", text).strip()


def _add_field(name: str, text: str, pairs: Pairs) -> None:
    field = field_of(name)
    if field == "abstract":
        pairs.append((name, text))
    elif field == "authors":
        pairs.append((name, LINK.sub(r"\1", text).replace("*", "").strip("_")))
    elif field == "title":
        found: Pairs = []
        pairs.append((name, _unmarked(_without_links(text, found))))
        pairs += [("url" if kind == "link" else kind, address) for kind, address in found]
    elif field in _LINKED and len(LINK.findall(text)) < 2:
        link = LINK.search(text)
        pairs.append((name, link[2] if link else text.strip("<>`")))
    else:
        pairs.append((name, _unmarked(_without_links(text, pairs))))


def _add_loose(text: str, pairs: Pairs) -> None:
    """Add the unlabelled parts that are clearly a venue, a year, a decision or names."""
    for part in _APART.split(_without_links(text, pairs)):
        part = part.strip(" *_`,.:;-—–[]").removeprefix("by ")
        names, _, last = part.rpartition(", ")
        if not part or len(part) > 1000:
            continue
        if names and (known_venue_in(last).venue or venues.YEAR.fullmatch(last)):
            _add_loose(f"{names} · {last}", pairs)
        elif len(part) < 60 and (venue_year := known_venue_in(part)).venue:
            pairs += [
                ("venue", venue_year.venue),
                ("year", str(venue_year.year or "")),
                ("status", part),
            ]
        elif venues.YEAR.fullmatch(part):
            pairs.append(("year", part))
        elif part.isalpha() and decisions.recognised(part):
            pairs.append(("status", part))
        elif are_names(part) or re.fullmatch(r"[A-Z]\w+ et al", part):
            pairs.append(("au", part))


def _record(pairs: Pairs, body: Sequence[str]) -> Record:
    abstract: list[str] = []
    open_label = ""
    for paragraph in "\n".join(body).split("\n\n"):
        loose: list[str] = []
        first = paragraph.strip().partition("\n")[0]
        for line in filter(None, (_plain(raw).lstrip("> ") for raw in paragraph.split("\n"))):
            if found := label_of(line):
                open_label, line = found
                if not line:
                    continue
            elif line.startswith(_EXCERPT):
                continue
            elif other := _OTHER_LABEL.match(line):
                open_label, line = other[1] or other[2], line[other.end() :]
                if not line:
                    continue
            if field_of(open_label) == "abstract":
                abstract.append(line)
            elif open_label:
                _add_field(open_label, line, pairs)
                open_label = ""
            elif loose or _is_prose(line) or (line == first and _is_wrapped_prose(paragraph)):
                loose.append(line)
            else:
                _add_loose(line, pairs)
        abstract += [""] if abstract else []
        if loose:
            pairs.append(("description", "\n".join(loose)))
    described = "\n\n".join(text for name, text in pairs if name == "description")
    pairs = [pair for pair in pairs if pair[0] != "description"]
    return record_from([*pairs, ("abstract", "\n".join(abstract) or described)])


def _is_wrapped_prose(paragraph: str) -> bool:
    """Tell whether the first line belongs to the prose below it, though it has many capitals."""
    first, _, rest = paragraph.strip().partition("\n")
    return (
        len(first.split()) > 6 and not are_names(first) and rest[:1].isalpha() and _is_prose(rest)
    )


def _is_prose(line: str) -> bool:
    words = LINK.sub("", line).split()
    return (
        len(words) > 6
        and " · " not in line
        and sum(word.islower() for word in words) > len(words) / 2
    )
