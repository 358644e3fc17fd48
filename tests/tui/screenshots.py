"""Reads text and styles from an app's SVG screenshot, the only public view of the whole screen."""

import re
from typing import NamedTuple
from xml.etree import ElementTree

from rich.cells import cell_len

_SVG = "{http://www.w3.org/2000/svg}"
_COLUMN_WIDTH = 12.2


class Span(NamedTuple):
    row: int
    column: int
    text: str
    style: str


class Screenshot:
    def __init__(self, app):
        self._height = app.size.height
        picture = ElementTree.fromstring(app.export_screenshot())
        styles = dict(re.findall(r"\.([\w-]+) \{(.*?)\}", picture.find(f"{_SVG}style").text))
        self.spans = [
            Span(
                int(re.search(r"line-(\d+)", element.get("clip-path"))[1]),
                round(float(element.get("x")) / _COLUMN_WIDTH),
                element.text.replace("\xa0", " "),
                styles[element.get("class")],
            )
            for element in picture.iter(f"{_SVG}text")
            if element.get("clip-path") and element.text.strip()
        ]

    @property
    def text(self):
        lines = [""] * self._height
        for row, column, text, _ in self.spans:
            lines[row] += " " * (column - cell_len(lines[row])) + text
        return "\n".join(line.rstrip() for line in lines)

    def style_of(self, text):
        return next(span.style for span in self.spans if text in span.text)
