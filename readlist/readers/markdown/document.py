"""Reads Markdown lists that have a paper to a heading, to a list item or to a table row."""

import re
from dataclasses import replace
from functools import partial
from statistics import median

from readlist.model.progress import tracked
from readlist.readers import refusals
from readlist.readers.field_names import field_of, names_a_paper
from readlist.readers.markdown import papers
from readlist.readers.markdown.blocks import Paragraph, Section, sections_in
from readlist.readers.markdown.items import is_paper, is_plain_title, items_in, papers_among
from readlist.readers.markdown.papers import LINK
from readlist.readers.parsing import InputFile, Parsed, Sample
from readlist.readers.plain import labelled, reference_list, title_list, titled
from readlist.readers.plain.labelled import label_of
from readlist.readers.tables import delimited
from readlist.readers.titles import is_housekeeping
from readlist.readers.venue_hints import VenueYear, is_heading, known_venue_in

_ITEMS_SAMPLED = 500
_MARKED_LINE = re.compile(r"(?m)^[ \t>]*+(?:[-*+•] |#++ |\*\*|\d++[.)] |\|? ?:?-++:? ?\|)")


def recognises(sample: Sample) -> bool:
    if not _MARKED_LINE.search(sample.text) and delimited.separator_of(sample.text) != "|":
        return False
    if delimited.recognises(sample):
        # The header of a Markdown table also reads as cells between | signs.
        may_be_table = delimited.separator_of(sample.text) == "|" or _MARKED_LINE.match(sample.text)
        return bool(may_be_table) and _is_paper_list(sample.source.sample)
    # A program's comments pass for headings and bullets.
    is_code = not re.search(r"\]\(|-\s?:?\|", sample.text) and refusals.is_code(sample.above)
    if is_code or reference_list.recognises(sample):
        return False
    if _is_paper_list(sample.source.sample):
        return True
    # Items without links are a weak sign, which any other layout outweighs.
    others = (labelled, titled, title_list)
    if sample.has_record or any(layout.recognises(sample) for layout in others):
        return False
    return _is_paper_list(sample.source.sample, needs_links=False)


def _is_paper_list(sample: str, *, needs_links: bool = True) -> bool:
    """Tell Markdown with titles from a dump, which can have headings and bullets too."""
    sections = [section for section in sections_in(sample) if not is_housekeeping(section.heading)]
    tables = (rows for section in sections for rows in section.tables)
    if _paper_level(sections) or any(names_a_paper(rows[0].cells) for rows in tables):
        return True
    paragraphs = [paragraph for section in sections for paragraph in section.paragraphs]
    items = items_in(paragraphs)[:_ITEMS_SAMPLED]
    with_title = sum(map(is_paper, items))
    if not needs_links:
        with_title += sum(map(is_plain_title, items))
    prose = sum(
        len(line) > 300
        for paragraph in paragraphs
        if not paragraph.opens_item
        for line in paragraph.lines
    )
    long = sum(len(item.lines[0]) > 300 for item in items)
    is_enough = with_title > len(items) / 2 or with_title > max(long, 1)
    return is_enough and (with_title >= prose or len(items) == _ITEMS_SAMPLED)


def read(source: InputFile) -> Parsed:
    parsed = Parsed(source.name)
    sections = sections_in(source.text)
    level = _paper_level(sections)
    has_tables = any(
        names_a_paper(rows[0].cells) for section in sections for rows in section.tables
    )
    by_level: dict[int, VenueYear] = {}
    for section in tracked(_with_subsections(sections, level), "Reading", source.progress):
        by_level = {depth: above for depth, above in by_level.items() if depth < section.level}
        venue = by_level[max(by_level)] if by_level else VenueYear()
        if is_housekeeping(section.heading):
            parsed.remark("skipped", (str(item.line) for item in items_in(section.paragraphs)))
        elif section.level == level and _may_be_paper(section):
            body = [line for paragraph in section.paragraphs for line in ("", *paragraph.lines)]
            parsed.add(section.line, partial(papers.under_heading, section.heading, body), venue)
        else:
            venue = by_level[section.level] = known_venue_in(section.heading).otherwise(venue)
            _add_rows(section, venue, parsed)
            items = items_in(section.paragraphs)
            verdicts = papers_among(items, allow_plain=not (level or has_tables))
            for item, is_one in zip(items, verdicts, strict=True):
                if is_one:
                    parsed.add(item.line, partial(papers.in_item, item.lines), venue)
                else:
                    parsed.skip(item.line)
    parsed.drafts.sort(key=lambda draft: draft.line or 0)
    return parsed


def _add_rows(section: Section, venue: VenueYear, parsed: Parsed) -> None:
    for header, *rows in section.tables:
        if not names_a_paper(header.cells):
            parsed.skip(header.line)
            continue
        for row in rows:
            if any(row.cells):
                parsed.add(row.line, partial(papers.in_row, header.cells, row.cells), venue)


def _with_subsections(sections: list[Section], level: int | None) -> list[Section]:
    """Turn the headings below a paper's own, such as "Abstract", into labels in its text."""
    merged: list[Section] = []
    for section in sections:
        if level and section.level > level and merged and merged[-1].level == level:
            name, _, text = section.heading.replace("**", "").partition(":")
            label = Paragraph(section.line, [f"**{name}:** {text}".strip()], 0, False)
            merged[-1].paragraphs += [label, *section.paragraphs]
        else:
            merged.append(replace(section, paragraphs=list(section.paragraphs)))
    return merged


def _may_be_paper(section: Section) -> bool:
    is_venue = known_venue_in(section.heading).venue and is_heading(section.heading, first=False)
    return bool(section.paragraphs or LINK.search(section.heading)) and not is_venue


def _paper_level(sections: list[Section]) -> int | None:
    """Return the level whose headings are papers' titles, if there is one."""
    scores: dict[int, int] = {}
    for level in {section.level for section in sections} - {0}:
        peers = [
            section for section in _with_subsections(sections, level)
            if section.level == level and _may_be_paper(section)
            and not is_housekeeping(section.heading) and not field_of(section.heading)
            and not label_of(section.heading)
        ]  # fmt: skip
        score = sum(map(_is_described, peers))
        if len(peers) > 1 and median(len(section.heading.split()) for section in peers) >= 3:
            score = max(score, sum(map(_has_one_abstract, peers)))
        if score > len(peers) / 2:
            scores[level] = score
    # Headings below each paper's own tie with it. A single paper ties with the page's title.
    ranked = sorted(scores, reverse=max(scores.values(), default=0) == 1)
    return max(ranked, key=scores.__getitem__, default=None)


def _is_described(section: Section) -> bool:
    lines = (line for paragraph in section.paragraphs for line in paragraph.lines)
    labels = [field_of(found[0]) for line in lines if (found := label_of(line))]
    if "title" in labels or labels.count("authors") > 1 or labels.count("abstract") > 1:
        return False
    items = (item for item in items_in(section.paragraphs) if item.opens_item)
    if any(papers.opens_with_title(item.lines[0]) for item in items):
        return False
    is_linked = LINK.search(section.heading) and len(section.heading.split()) > 2
    return bool(
        is_linked or {"authors", "abstract", "url", "pdf_url"} & set(labels)
    ) and not re.fullmatch(r"(?i)(?:paper|abstract)? ?\d+\.?", section.heading)


def _has_one_abstract(section: Section) -> bool:
    long = sum(len(" ".join(paragraph.lines).split()) > 12 for paragraph in section.paragraphs)
    return 1 <= long <= 2 and not items_in(section.paragraphs)
