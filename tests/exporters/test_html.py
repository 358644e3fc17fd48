import re

from tests.helpers import TIDE, write


def test_the_page_stands_alone_and_text_stays_text(empty):
    entry = r"""@article{a, title={A < B \& C}, abstract={If a<b then "c".}, author={Li, Bo},
        url={javascript:alert(1)}, doi={10.1234/ab}}"""
    empty.import_file(write("a.bib", entry))
    empty.note("a", "<script>alert(1)</script>")
    page = empty.export("", format="html", notes=True)
    assert "A &lt; B &amp; C" in page
    assert "<details" in page
    assert "&lt;script&gt;" in page
    assert not re.search(r"<script|<link|<img|src=|@import|url\(", page)
    assert re.findall(r'href="([^"]*)"', page) == ["https://doi.org/10.1234/ab"]


def test_notes_go_out_only_when_asked_for(library):
    library.note(TIDE, "private")
    assert "private" not in library.export("", format="html")
