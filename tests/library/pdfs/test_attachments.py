import shutil
import sys
from pathlib import Path

import pytest

from readlist import Library
from tests.helpers import KILN, TIDE, keys, write
from tests.library.pdfs.samples import pdf
from tests.local_server import Answer

PDF = pdf()
LINKS = {
    "eprint={2301.00001}, archiveprefix={arXiv}": "/pdf/2301.00001",
    "url={https://openreview.net/forum?id=abcDEF123}": "/pdf",
    "url={https://proceedings.mlr.press/v216/li23a.html}": "/v216/li23a/li23a.pdf",
    "url={https://aclanthology.org/2024.acl-long.1/}": "/2024.acl-long.1.pdf",
    "url={https://proceedings.neurips.cc/paper/2023/hash/0a-Abstract-Conference.html}": (
        "/paper/2023/file/0a-Paper-Conference.pdf"
    ),
}


def add(library, fields):
    library.import_file(write("a.bib", f"@misc{{a, title={{Pairing Socks}}, {fields}}}"))


@pytest.mark.parametrize("fields", LINKS)
def test_a_link_is_derived_and_the_pdf_is_got_once(empty, web, run, fields):
    add(empty, fields)
    web.answers = {LINKS[fields]: PDF}
    assert run("pdf", "get", "a").code == 0
    assert run("pdf", "get", "a").code == 0
    file = Path(empty.get("a").file)
    assert file.name == "a.pdf"
    assert file.read_bytes() == PDF
    assert len(web.requests) == 1
    assert keys(empty, "has:file") == ["a"]


def test_a_doi_is_looked_up_in_openalex(empty, web, run):
    add(empty, "doi={10.1234/ab}")
    work = {"best_oa_location": None, "locations": [{"pdf_url": f"{web.url}/open.pdf"}]}
    web.answers = {"/works/doi:10.1234/ab": work, "/open.pdf": PDF}
    assert Path(run("pdf", "get", "a").out.strip()).read_bytes() == PDF


@pytest.mark.parametrize(
    "answer",
    ["<html>Sign in</html>", PDF[:-40], Answer(PDF, headers=[("Content-Length", 10**10)])],
    ids=["a web page", "cut off", "too large"],
)
def test_a_bad_download_leaves_no_file(empty, web, run, tmp_path, answer):
    add(empty, f"pdf={{{web.url}/a.pdf}}")
    web.answers = {"/a.pdf": answer}
    result = run("pdf", "get", "a")
    assert result.code == 1
    assert result.err.count("a: ") == 1
    assert list(tmp_path.rglob("*.pdf")) == []


def test_those_that_fail_are_named_and_the_rest_are_got(library, web, run):
    add(library, f"pdf={{{web.url}/a.pdf}}")
    web.answers = {"/a.pdf": PDF}
    result = run("pdf", "get", TIDE, "a")
    assert result.code == 0
    assert TIDE in result.err
    assert keys(library, "has:file") == ["a"]


def test_no_change_loses_a_pdf(library, run):
    run("pdf", "attach", TIDE, write("mine.pdf", PDF))
    for command in (["edit", TIDE, "key=tides"], ["merge", KILN, TIDE]):
        run(*command)
        assert Path(library.get(TIDE).file).read_bytes() == PDF
    for command in (["delete", KILN], ["pdf", "detach", KILN]):
        run(*command)
        assert f"{TIDE}.pdf" in run("doctor").out
        run("undo")
    Path(library.get(KILN).file).unlink()
    result = run("doctor")
    assert result.code == 0
    assert KILN in result.out
    assert library.get(KILN).file is None


def test_the_library_and_its_pdfs_move_together(tmp_path, run):
    old = tmp_path / "old" / "library.db"
    with Library.open(old) as library:
        add(library, "")
    run("--library", old, "pdf", "attach", "a", write("mine.pdf", PDF))
    shutil.move(old.parent, "new")
    assert Path(run("--library", "new/library.db", "show", "a", "--json").json["file"]).exists()


@pytest.mark.parametrize(
    "field", ["{}", ":{}:PDF", "Full Text:{}:application/pdf;Page:a.html:text/html"]
)
def test_a_file_field_links_the_pdf_where_it_lies_and_the_viewer_gets_it(empty, run, field):
    file = write("my socks.pdf", PDF).absolute()
    add(empty, f"file={{{field.format(file)}}}")
    write("viewer.py", "import sys; open('seen', 'w').write(sys.argv[1])")
    write("settings.toml", f"pdf_viewer = '{sys.executable} viewer.py'")
    assert run("pdf", "open", "a").code == 0
    assert Path("seen").read_text("utf-8") == str(file)


def test_only_a_real_pdf_is_attached_or_opened(empty, run):
    script = write("run.pdf", "#!/bin/sh\n").absolute()
    add(empty, f"file={{{script}}}")
    assert run("pdf", "open", "a").code == 1
    assert run("pdf", "attach", "a", script).code == 1
