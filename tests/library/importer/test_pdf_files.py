from pathlib import Path

import pytest

from tests.helpers import keys, write
from tests.library.pdfs.samples import pdf

SOCKS = "Pairing Socks at Scale with Many Hands"
HELD = f"@article{{socks, title={{{SOCKS}}}, author={{Byron, Ada}}, doi={{10.1234/ab}}}}"


def test_a_folder_attaches_by_title_and_makes_the_other_papers(empty, run):
    empty.import_file(write("a.bib", HELD))
    Path("papers").mkdir()
    write("papers/1.pdf", pdf(SOCKS, "Ada Byron", "Abstract", "We pair them."))
    write("papers/2.pdf", pdf("Bell Casting in Wet Weather", "Imre Toth", "Abstract", "It rains."))
    report = run("import", "papers", "--json").json
    assert report["added"] == 1
    assert report["updated"] == 1
    assert [(paper.title, paper.abstract) for paper in empty.search("has:file")] == [
        (SOCKS, "We pair them."),
        ("Bell Casting in Wet Weather", "It rains."),
    ]
    assert run("import", "papers", "--json").json["unchanged"] == 2


def test_an_identifier_with_another_title_is_not_believed(empty, run):
    empty.import_file(write("a.bib", HELD))
    page = pdf("Bell Casting in Wet Weather", "Imre Toth", "https://doi.org/10.1234/ab")
    assert "another title" in run("import", write("b.pdf", page)).err
    assert [paper.doi for paper in empty.search("has:file")] == [None]


@pytest.mark.parametrize(
    ("content", "cause"), [(pdf(""), "scan"), (pdf()[:40], "damaged"), (b"Socks", "not a PDF")]
)
def test_a_pdf_that_cannot_be_read_says_why(empty, run, content, cause):
    result = run("import", write("a.pdf", content))
    assert result.code == 1
    assert "a.pdf" in result.err
    assert cause in result.err
    assert keys(empty) == []


def test_real_pdfs_find_their_papers(empty, run, data):
    empty.import_file(next(data.rglob("pmlr-v163.bib")))
    report = run("import", data / "pdfs", "--json").json
    assert report["updated"] == 4
    assert report["added"] == 2
    assert len(report["problems"]) == 1
