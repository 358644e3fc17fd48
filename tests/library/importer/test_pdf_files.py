import subprocess
from pathlib import Path

import pytest

from benchmarks import first_pages
from tests.helpers import keys, needs, write
from tests.library.pdfs.samples import document, pdf

SOCKS = "Pairing Socks at Scale with Many Hands"
HELD = f"@article{{socks, title={{{SOCKS}}}, author={{Byron, Ada}}, doi={{10.1234/ab}}}}"


def test_a_folder_attaches_by_title_and_makes_the_other_papers(empty, run):
    empty.import_file(write("a.bib", HELD))
    Path("papers/.trash").mkdir(parents=True)
    write("papers/.trash/0.pdf", pdf("A Paper That Was Thrown Away", "Bo Li"))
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
    assert report["updated"] == 5
    assert report["added"] == 2
    assert report["problems"] == []


BELLS = "Bell Casting in Wet Weather"
BODY = ["Bells are cast in pits that the rain can fill with water."] * 6
PAGE = document([[(18, f"{BELLS} 2D"), "Imre Toth and Bo Li", "doi: 10.1234/bell.1", *BODY]])
RECORD = "@article{toth, title = {%s}, author = {Tóth, Imre and Li, Bo}, year = 2020, %s}"


@pytest.mark.parametrize("is_pdf_first", [True, False])
@pytest.mark.parametrize(
    ("title", "more"),
    [("Quite Another Name", "doi = {10.1234/bell.1}"), (f"{BELLS} $2$-D", ""), (f"{BELLS} D", "")],
)
def test_a_real_record_replaces_what_a_page_showed(empty, run, title, more, is_pdf_first):
    if more and not is_pdf_first:
        title = BELLS
    files = [write("a.pdf", PAGE), write("a.bib", RECORD % (title, f"journal = {{Bells}}, {more}"))]
    for file in (files if is_pdf_first else files[::-1]) * 2:
        run("import", file)
    paper = empty.get("toth")
    assert len(keys(empty)) == 1
    assert paper.title == title.replace("$", "")
    assert paper.authors == ["Imre Tóth", "Bo Li"]
    assert (paper.type, paper.year, len(paper.files)) == ("article", 2020, 1)


def test_a_pdf_with_only_a_doi_is_attached_or_completed(empty, run, web):
    page = write("a.pdf", document([[*BODY, "https://doi.org/10.1234/ab"]]))
    assert "a.pdf → new paper" in run("import", page).err
    assert empty.search()[0].title is None
    web.answers = {"/10.1234/ab": {"title": SOCKS, "author": [{"family": "Byron"}]}}
    run("complete")
    assert [(paper.title, len(paper.files)) for paper in empty.search()] == [(SOCKS, 1)]
    run("--library", "other.db", "import", write("a.bib", HELD))
    assert run("--library", "other.db", "import", page, "--json").json["updated"] == 1


def test_a_supplement_is_added_behind_the_paper(empty, run):
    Path("papers").mkdir()
    write("papers/a.pdf", document([[(18, f"Supplementary Material for {BELLS}"), "Imre Toth"]]))
    write("papers/b.pdf", main := document([[(18, BELLS), "Imre Toth", *BODY]]))
    run("import", "papers")
    (paper,) = empty.search()
    assert len(paper.files) == 2
    assert Path(paper.file).read_bytes() == main


def test_a_supplement_goes_to_the_paper_whose_name_it_shares(empty, run):
    proofs = [(18, "Proofs of the Main Theorems"), *BODY]
    Path("papers").mkdir()
    write("papers/toth20-Paper.pdf", PAGE)
    write("papers/toth20-supp.pdf", document([BODY]))
    write("papers/toth20_Supplementary_Material_2.pdf", document([proofs]))
    write("papers/toth20 supply.pdf", pdf())
    run("import", "papers")
    socks, bells = empty.search()
    assert Path(socks.file).name == f"{socks.key}.pdf"
    assert len(bells.files) == 3
    assert Path(bells.file).read_bytes() == PAGE


def test_a_first_page_that_takes_too_long_is_named(empty, run, monkeypatch):
    monkeypatch.setattr("readlist.readers.limits.PDF_SECONDS", 0)
    result = run("import", write("a.pdf", PAGE), write("a.bib", HELD))
    assert "a.pdf: it is damaged, or takes over 0 seconds" in result.err
    assert keys(empty) == ["socks"]


@pytest.mark.parametrize(
    ("lines", "info", "title", "doi"),
    [
        ([(20, "Bell Letters B"), (8, "Bell Letters B 12 (2020) 3"), (14, BELLS)], "", BELLS, None),
        ([(20, "RESEARCH ARTICLE"), (12, BELLS), "Imre Toth"], "", BELLS, None),
        ([(24, "The Founders Monthly Miscellany"), (12, BELLS)], f"/Title ({BELLS})", BELLS, None),
        ([(18, BELLS), "DOI: 10.1145/nnnnnnn.nnnnnnn"], "/Title (Layout 1)", BELLS, None),
        ([(18, "Caf´es and Self-"), (18, "Tuning Bells")], "", "Cafés and Self-Tuning Bells", None),
        ([(18, "Supply of Bells"), "Imre Toth"], "", "Supply of Bells", None),
        ([(18, "Supporting Bell Ringers"), "Imre Toth"], "", "Supporting Bell Ringers", None),
        ([(18, "Supplementary Bell Ropes"), "Imre Toth"], "", "Supplementary Bell Ropes", None),
        ([(18, "1000 Bells at Once"), "Imre Toth"], "", "1000 Bells at Once", None),
        ([(18, "BC2023-0001"), (12, BELLS), "Imre Toth", "10.1109/BC.2023.DOI"], "", BELLS, None),
        ([(18, BELLS), "10.1007/978-3-030-00000-0 12"], "", BELLS, "10.1007/978-3-030-00000-0_12"),
    ],
)  # fmt: skip
def test_the_title_and_the_doi_of_a_page(empty, lines, info, title, doi):
    empty.import_file(write("a.pdf", document([[*lines, *BODY]], info=info)))
    assert [(paper.title, paper.doi) for paper in empty.search()] == [(title, doi)]


def test_real_first_pages_meet_their_targets(data):
    found = list(first_pages.verdicts(data))
    for field, (least, most) in first_pages.TARGETS.items():
        verdicts = [verdict for _, name, verdict, _ in found if name == field]
        assert 100 * verdicts.count("right") >= least * len(verdicts), field
        assert 100 * verdicts.count("wrong") <= most * len(verdicts), field


@needs("pdflatex")
@pytest.mark.parametrize(
    ("style", "byline", "families"),
    [
        ("article", r"Ada Byron \and Ren\'e M\"uller \and Bo Li", "Byron Müller Li"),
        ("article", r"Ada Byron$^{1,*}$, Bo Li$^2$ and Al Ng$^1$\\\small $^1$Leeds", "Byron Li Ng"),
        ("article", r"Ada Byron\\University of Leeds\and Bo Li\\MIT\\Cambridge, MA", "Byron Li"),
        ("article", r"Ada Byron and Bo Li\\Carnegie Mellon", ""),
        ("article", "Anonymous Authors", ""),
        ("amsart", r"Ada Byron}\author{Bo Li", "Byron Li"),
    ],
)
def test_authors_as_latex_sets_them(empty, style, byline, families):
    body = " ".join(BODY * 4)
    head = rf"\documentclass{{{style}}}\title{{{BELLS}}}\author{{{byline}}}"
    write("a.tex", rf"{head}\begin{{document}}\maketitle {body}\end{{document}}")
    subprocess.run(["pdflatex", "-interaction=batchmode", "a"], capture_output=True, check=True)
    empty.import_file("a.pdf")
    (paper,) = empty.search()
    assert paper.title.lower() == BELLS.lower()
    assert [name.split()[-1] for name in paper.authors] == families.split()
