"""Reads EndNote's XML, which Mendeley and Zotero also export."""

import re
from functools import partial
from xml.etree.ElementTree import Element

from readlist.readers.field_names import field_table
from readlist.readers.field_values import Pairs, record_from
from readlist.readers.parsing import InputFile, Parsed
from readlist.readers.record import Record
from readlist.readers.xml.elements import PROLOG, elements, text_of

MARK = re.compile(rf"{PROLOG}(?:<xml>\s*+)?<records>")
_ELEMENTS = field_table(
    type="ref-type", title="title", abstract="abstract", author_names="authors",
    editor_names="secondary-authors", translator_names="subsidiary-authors",
    venue="secondary-title full-title alt-title abbr-1", series="tertiary-title",
    shorttitle="short-title", date="year pub-dates", volume="volume", number="number issue",
    pages="pages", publisher="publisher", address="pub-location", edition="edition",
    chapter="section", serial="isbn", genre="work-type", doi="electronic-resource-num",
    url="related-urls web-urls", pdf_url="pdf-urls", keyword_list="keywords", key="label",
    note="notes+research-notes", accessed="access-date", language="language",
)  # fmt: skip
_GROUPS = ("contributors", "titles", "periodical", "alt-periodical", "dates", "urls")
# These describe the EndNote library, not the paper.
_LIBRARY = ("database", "source-app", "rec-number", "foreign-keys")
_FACES = {"italic": "i", "superscript": "sup", "subscript": "sub"}


def read(source: InputFile) -> Parsed:
    parsed = Parsed(source.name)
    for line, element in elements(source, ("record",)):
        parsed.add(line, partial(_record, element))
    return parsed


def _record(record: Element) -> Record:
    pairs: Pairs = []
    for outer in record:
        for element in outer if outer.tag in _GROUPS else [outer]:
            if element.tag == "ref-type":
                pairs.append((element.tag, element.get("name", "")))
            elif element.tag in ("title", "abstract"):
                pairs.append((element.tag, _with_faces(element)))
            elif element.tag not in _LIBRARY:
                items = [child for child in element if child.tag != "style"] or [element]
                pairs += [(element.tag, text_of(item)) for item in items]
    return record_from(pairs, _ELEMENTS.get)


def _with_faces(element: Element) -> str:
    parts = [element.text or ""]
    for style in element:
        text = "".join(style.itertext())
        for tag in filter(None, map(_FACES.get, style.get("face", "").split()[:4])):
            text = f"<{tag}>{text}</{tag}>"
        parts += [text, style.tail or ""]
    return "".join(parts)
