"""Groups Markdown list items, and tells papers from the page's own remarks."""

import re

from readlist.readers.field_names import field_of
from readlist.readers.markdown import papers
from readlist.readers.markdown.blocks import Paragraph
from readlist.readers.markdown.papers import LINK
from readlist.readers.plain.labelled import label_of
from readlist.readers.titles import is_boilerplate, is_title_case, may_be_title
from readlist.readers.venue_hints import known_venue_in
from readlist.text import links
from readlist.text.author_lists import are_names

_CHECK_BOX = re.compile(r"^\[[ xX]\]\s+")
_TO_A_SECTION = re.compile(r"[^\w\[]*+\[[^\]]*+\]\(#")
_BOLD_LINE = re.compile(r"\*\*(?:[^* ]++ ){2}[^*]++(?<!:)\*\*\s*+(?:\\|<br ?/?>)?")
_PAPER_LINK = re.compile(
    r"(?i)arxiv\.org/|doi\.org/|openreview\.net/|aclanthology\.org/|\.pdf\b|//(?:proceedings|papers"
    r"|openaccess)\.|\[(?:paper|pdf)\]"
)
_LABELLED_RULE = re.compile(r"\*\*[^*]{1,40}(?::\*\*|\*\* ?:) ?\w")
# A link whose words continue a sentence, as in "Sign up on [the sheet](…)".
_LINK_IN_SENTENCE = re.compile(r"\b[a-z]++ \[[^\[\]]{1,80}\]\(")
_ADDRESSED = re.compile(r"(?i)(?:please|feel free|don['’]t|do not|we|our|everyone|no) ")
_LONGEST = 2000


def items_in(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Join each list item or bold title with the paragraphs and deeper items that belong to it."""
    items: list[Paragraph] = []
    item: Paragraph | None = None
    for paragraph in paragraphs:
        lines = [_CHECK_BOX.sub("", line).removesuffix("\\") for line in paragraph.lines]
        opens = paragraph.opens_item or _BOLD_LINE.fullmatch(paragraph.lines[0])
        if opens and len(lines) > 1 and _is_wrapped(lines[0], lines[1]):
            lines[:2] = [" ".join(lines[:2])]
        is_deeper = item is not None and paragraph.indent > item.indent + 1
        if (
            item
            and is_deeper
            and opens
            and len(item.lines) == 1
            and _is_topic(item.lines[0], lines[0])
        ):
            item = items[-1] = paragraph._replace(lines=lines)
        elif item and (is_deeper or label_of(lines[0])):
            item.lines.extend(lines if paragraph.opens_item else ["", *lines])
        elif opens and not label_of(lines[0]):
            items.append(item := paragraph._replace(lines=lines))
        else:
            item = None
    return [item for item in items if not _TO_A_SECTION.match(item.lines[0])]


def _is_wrapped(first: str, second: str) -> bool:
    """Tell whether an item's first line was cut in the middle of its title."""
    is_cut = re.search(r"\b(?:a|an|and|for|from|in|of|on|the|to|via|with)$|[:,-]$", first[-10:])
    is_open = first.count("[") > first.count("]") or first.count("**") % 2
    return bool(is_open or (not LINK.search(first[:_LONGEST]) and is_cut and not label_of(second)))


def _is_topic(outer: str, inner: str) -> bool:
    """Tell whether a short item only groups the papers below it."""
    is_short = len(outer) < 100 and len(outer.split()) <= 4 and not LINK.search(outer)
    return is_short and bool(LINK.search(inner[:_LONGEST])) and papers.opens_with_title(inner)


def is_paper(item: Paragraph) -> bool:
    """Tell whether an item has a title, and a link, a venue or a form that shows it is a paper."""
    first = item.lines[0]
    if _is_remark(item):
        return False
    if papers.opens_with_title(first):
        return True
    title, below = papers.title_of(first), " ".join(item.lines[1:10])[:_LONGEST]
    has_link = links.ADDRESS.search(first[:_LONGEST]) or links.ADDRESS.search(below)
    labels = {field_of(found[0]) for found in map(label_of, item.lines[1:10]) if found}
    # A group's meetings have times and rooms too.
    has_label = labels - {"session", "start", "end", "day", "room", "position"}
    second = "".join(item.lines[1:2]).partition(" · ")[0].strip("*_")
    if are_names(second) and (may_be_title(title) or first == f"**{title}**"):
        return True
    has_venue = known_venue_in(first[:_LONGEST].replace(title, "")).venue
    return may_be_title(title) and bool(has_link or has_label or has_venue)


def is_plain_title(item: Paragraph) -> bool:
    return not _is_remark(item) and may_be_title(item.lines[0]) and is_title_case(item.lines[0])


def papers_among(items: list[Paragraph], *, allow_plain: bool) -> list[bool]:
    """Tell which items of one section are papers. A bare title counts only among papers."""
    sure = [is_paper(item) or (allow_plain and is_plain_title(item)) for item in items]
    among_papers = allow_plain and 2 * sum(sure) >= len(items)
    repositories = [_is_repository(item) for item in items]
    # Where most titles link to repositories, those are the papers' own.
    skips_repositories = 2 * sum(repositories) <= len(items)
    return [
        not (is_repository and skips_repositories)
        and (is_sure or _may_be_paper(item, among_papers=among_papers))
        for item, is_sure, is_repository in zip(items, sure, repositories, strict=True)
    ]


def _may_be_paper(item: Paragraph, *, among_papers: bool) -> bool:
    title = papers.title_of(item.lines[0])
    if not title or _is_remark(item):
        return False
    # An item that is too long to read is reported as a damaged paper, not passed over.
    if len(item.lines[0]) > _LONGEST or any(map(_PAPER_LINK.search, item.lines[:10])):
        return True
    return among_papers and may_be_title(title) and not item.lines[0].endswith((".", "!"))


def _is_repository(item: Paragraph) -> bool:
    link = LINK.match(item.lines[0][:_LONGEST])
    if link is None or any(map(_PAPER_LINK.search, item.lines[:10])):
        return False
    return bool(links.code_link(link[2])) and not known_venue_in(item.lines[0]).venue


def _is_remark(item: Paragraph) -> bool:
    """Tell whether an item is a bare link, or a sentence such as a group's rule."""
    first = item.lines[0][:_LONGEST]
    title = papers.title_of(first)
    if not title or is_boilerplate(title):
        return True
    if any(map(_PAPER_LINK.search, item.lines[:10])) or papers.is_reference(first):
        return False
    if _LABELLED_RULE.match(first):
        return not is_title_case(first.replace("*", ""))
    link = LINK.search(first)
    label = link[1] if link else ""
    is_inline = (
        _LINK_IN_SENTENCE.search(first)
        and not is_title_case(label)
        and not papers.is_link_word(label)
    )
    return bool(is_inline or (_ADDRESSED.match(first) and not is_title_case(title) and not link))
