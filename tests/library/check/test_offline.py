import pytest

from tests.helpers import write

BIB = r"""
@article{socks, title={Pairing Socks at Scale}, author={Ada Byron}, journal={J. Laundry}, year=2021}
@misc{socks-early, title={Pairing Socks at Scales}, author={A. Byron}, eprint={2001.00001}}
@article{bells, title={Casting Bells in Clay}, author={Ada Byron}}
@book{looms, title={Old Looms}, editor={Ray Otis}, publisher={Peg Press}, date={2019-05}}
@article{kilns, title={Cooling Kilns Slowly}, author={Sam King}, journal={arXiv:2001.00002}}
"""


@pytest.fixture
def check(run, empty):
    run("import", write("refs.bib", BIB), "--mark", "keep")

    def findings(*arguments):
        found = run("check", "--json", *arguments).json
        return [(finding["key"], finding["kind"], finding["message"]) for finding in found]

    return findings


def test_the_kept_papers_are_checked(check, run):
    assert check() == [
        ("socks-early", "duplicate", "it is the preprint of socks"),
        ("bells", "incomplete", "this @article lacks journal, year"),
    ]
    assert check("looms") == []
    assert run("check").code == 0
    assert run("check", "--strict").code == 1
    assert run("check", "looms", "--strict").code == 0


def test_a_manuscript_s_keys_are_checked(check, run):
    run("edit", "looms", "key=otis")
    paper = write("main.tex", r"\cite{sokcs, looms, kilns} \cite{otis, zzz}")
    assert check("--cited", paper) == [
        ("sokcs", "missing", "no paper has this key; did you mean socks or socks-early?"),
        ("zzz", "missing", "no paper has this key"),
        ("otis", "duplicate", "it is another key for looms"),
    ]


def test_a_key_that_is_cited_in_two_cases_is_reported(check, run):
    paper = write("main.tex", r"\cite{looms, Looms}")
    assert check("--cited", paper) == [("Looms", "duplicate", "it is another key for looms")]
    assert "“Looms” gets no entry" in run("export", "--cited", paper).err


def test_a_file_that_cannot_be_followed_is_not_called_sound(check, run):
    result = run("check", "--strict", "--cited", write("main.tex", r"\cite{socks}\input{gone}"))
    assert result.code == 1
    assert "gone" in result.err


def test_an_untitled_paper_is_incomplete(library, run):
    assert {finding["kind"] for finding in run("check", "is:untitled", "--json").json} == {
        "incomplete"
    }


@pytest.mark.parametrize(
    ("name", "count"),
    [("dblp-iclr2017.bib", 0), ("scholar-top100.bib", 0), ("handkept-mixed.bib", 3)],
)
def test_real_bibliographies_get_only_what_bibtex_would_warn_of(data, run, name, count):
    run("import", data / "files" / name, "--mark", "keep")
    assert [finding["kind"] for finding in run("check", "--json").json] == ["incomplete"] * count
