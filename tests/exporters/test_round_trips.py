import csv
import io
import json
import subprocess

import pytest

from benchmarks import corpus
from readlist import Library
from tests.helpers import KILN, QUIET, TIDE, keys, needs, typeset, write

RICH = r"""@inproceedings{Roy:2021,
  title = {50\% of $O(\sqrt{n})$ {GAN}s, ``Quoted'' \& [MASK]}, year = 2021, pages = {1--9},
  author = {van Roy, Jr., {\'E}mile and {Salt and Sand, Ltd.} and Plato and others},
  editor = {{Sock and Shoe Group} and Ada Byron},
  booktitle = {Proceedings of the Ninth ICML Sock Workshop},
  doi = {10.1234/a_b}, url = {https://example.org/a_b?c=1%20#d}, keywords = {socks, heels},
  abstract = {We pair 5% of them.}, my-field = {Kept & \"{a}}, file = {C:\a_b.pdf}, month = jul,
  note = {See \mymacro{x} #1}}
@article{pre, title = {=SUM(A1)}, author = {Byron Lovelace, Ada Augusta},
  journal = {arXiv preprint arXiv:2101.00001}, year = 2021}
"""
FORMATS = ["bibtex", "ris", "csl-json", "csv", "json"]
CITED = """key type title headline authors venue year decision keywords doi arxiv openreview url
    pdf_url code_url""".split()


def facts(library, *more):
    return [{name: getattr(paper, name) for name in (*CITED, *more)} for paper in library.search()]


@pytest.mark.parametrize("abstracts", [True, False])
@pytest.mark.parametrize("name", FORMATS)
def test_an_export_imports_back_to_the_same_papers(library, name, abstracts):
    library.import_file(write("rich.bib", RICH))
    file = write("out", library.export("", format=name, abstracts=abstracts))
    more = ["abstract"] * abstracts
    with Library.open("other.db") as other:
        assert other.import_file(file).problems == []
        assert facts(other, *more) == facts(library, *more)
    assert library.import_file(file).unchanged == 20


def test_fields_that_we_do_not_model_survive(empty):
    empty.import_file(write("rich.bib", RICH))
    text = empty.export("", paths=True)
    for line in (
        r"my-field = {Kept \& {\"a}}",
        r"file = {C:\a_b.pdf}",
        "month = jul,",
        "pages = {1--9}",
        "editor = {{Sock and Shoe Group} and Byron, Ada}",
    ):
        assert line in text


def test_no_cell_becomes_a_formula(library):
    library.import_file(write("rich.bib", RICH))
    library.note(TIDE, "@cmd")
    library.tag(TIDE, "+1")
    rows = list(csv.reader(io.StringIO(library.export("", format="csv", notes=True))))
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    assert "'@cmd" in rows[1]


def test_json_carries_work_between_two_machines(library, run):
    with Library.open("laptop.db") as laptop:
        laptop.import_file(write("first.json", library.export("", format="json")))
        laptop.mark([TIDE, QUIET], "skip")
        laptop.star(KILN)
        laptop.tag(TIDE, "there")
        laptop.note(TIDE, "Written there.")
        run("--library", "laptop.db", "list", "add", "Friday", KILN, TIDE)
        run("--library", "laptop.db", "edit", QUIET, "title=Quiet", "key=quiet")
        file = write("work.json", laptop.export("", format="json"))
    library.mark(TIDE, "keep")
    library.tag(TIDE, "here")
    library.note(TIDE, "Written here.")
    result = run("import", file, "--json")
    assert result.json["added"] == 0
    assert len(result.json["conflicts"]) == 2
    assert "keep here and skip in the file" in result.err
    tide = library.get(TIDE)
    assert tide.status == "keep"
    assert tide.tags == ["here", "there"]
    assert tide.lists == ["Friday"]
    assert "Written here." in tide.note
    assert "Written there." in tide.note
    assert library.get("quiet").status == "skip"
    assert library.get(QUIET).title == "Quiet"
    assert [
        paper["key"] for paper in json.loads(library.export("list:Friday", format="json"))["papers"]
    ] == [KILN, TIDE]
    assert library.import_file(file).unchanged == 18
    assert keys(library, "is:starred") == [KILN]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("paper.tex", "\\citep[see][p. 2]{OLD, lost}\n% \\cite{off}\n\\input{part}"),
        ("paper.aux", "\\citation{OLD,lost}\n\\abx@aux@cite{0}{" + KILN + "}"),
        ("paper.md", f"As [@OLD; -@lost, p. 2] and @{KILN}. Mail a@off.org, `@off`."),
    ],
)
def test_cited_entries_keep_the_keys_that_were_cited(library, run, name, text):
    run("edit", TIDE, "key=old")
    run("edit", "old", "key=new")
    write("part.tex", rf"\textcite{{{KILN}}}\input{{paper}}")
    result = run("export", "--cited", write(name, text))
    assert [line for line in result.out.split("\n") if line[:1] == "@"] == [
        "@misc{OLD,",
        f"@misc{{{KILN},",
    ]
    assert result.code == 0
    assert "not in the library: lost\n" in result.err


@needs("pdflatex", "bibtex", "biber")
@pytest.mark.parametrize("style", ["abbrv", "plainnat", "biblatex"])
def test_a_real_venue_and_real_bibliographies_typeset(empty, data, style):
    empty.import_file(write("rich.bib", RICH))
    empty.import_file(data / "corpus" / "colt2023.jsonl.xz")
    for name in ("zotero-export.bib", "mendeley-export.bib", "pmlr-v163.bib", "embase.ris"):
        empty.import_file(data / "files" / name)
    assert "Roy:2021" in typeset(empty.export("", abstracts=True), style)


@needs("pandoc")
@pytest.mark.parametrize(("name", "reader"), [("bibtex", "bibtex"), ("csl-json", "csljson")])
def test_pandoc_reads_a_whole_venue(empty, data, name, reader):
    empty.import_file(write("rich.bib", RICH))
    empty.import_file(data / "corpus" / "aistats2023.jsonl.xz")
    text = empty.export("", format=name, abstracts=True)
    read = subprocess.check_output(["pandoc", "-f", reader, "-t", "csljson"], input=text.encode())
    assert len(json.loads(read)) == len(corpus.papers("aistats2023")) + 2
