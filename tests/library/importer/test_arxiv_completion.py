from dataclasses import replace

from tests.helpers import SEEDS, TIDE, write
from tests.library.feeds.test_update import preprint


def test_an_untitled_paper_takes_only_a_hit_with_its_abstract(empty, arxiv, run):
    empty.import_file(SEEDS[0])
    abstract = empty.get(TIDE).abstract
    arxiv.papers = [replace(preprint(1, 1), abstract=abstract[: len(abstract) // 3])]
    assert "sends arXiv some words" in run("complete", TIDE).err
    assert empty.get(TIDE).title is None
    arxiv.papers.append(replace(preprint(2, 1), abstract=abstract))
    assert run("complete", TIDE, "--json").json[0]["applied"]
    paper = empty.get(TIDE)
    assert paper.title == arxiv.papers[1].title
    assert paper.arxiv == "2601.00002"
    assert paper.venue == "DEMO"


def test_a_kept_paper_takes_an_abstract_only_if_the_authors_agree(empty, arxiv, web, run):
    arxiv.papers = [preprint(1, 1), preprint(2, 1), preprint(3, 1)]
    authors = ["Ada Byron", "Imre Toth", "Ada Byron"]
    rows = [f"k{n},{preprint.title},{authors[n]}" for n, preprint in enumerate(arxiv.papers)]
    empty.import_file(write("a.csv", "\n".join(["citekey,title,authors", *rows])))
    empty.mark(["k0", "k1"], "keep")
    run("complete")
    assert [paper.abstract for paper in empty.search()] == [arxiv.papers[0].abstract, None, None]
    assert len(web.requests) == 2
