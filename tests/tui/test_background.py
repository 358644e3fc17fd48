"""Work that keys don't wait for: feeds, sync, live exports, PDFs and embedding."""

import sys
from pathlib import Path

from readlist import Library
from readlist.tui.jobs.embedding import Embedding
from tests.helpers import KILN, QUIET, TIDE, keys, write
from tests.library.feeds.test_update import FEED, preprint
from tests.library.pdfs.samples import pdf


async def test_an_update_leaves_the_cursor_and_the_undo(library, arxiv, web, run, open_app):
    run("follow", FEED)
    arxiv.papers = [preprint(1, 1), preprint(2, 1)]
    async with open_app((140, 36)) as user:
        await user.press("yxu")
        assert web.requests == []
        await user.press("U")
        await user.until("2 new papers")
        await user.until(lambda: user.listing.counts.feeds == {FEED: 2})
        assert user.current == QUIET
        await user.press("<ctrl+r>", "uu")
    assert len(keys(library, "feed:cs.LG")) == 2
    assert keys(library, "-is:inbox") == []


async def test_the_app_syncs_at_start_and_at_quit(library, run, open_app):
    for name in ("library.db", "other.db"):
        run("--library", name, "sync", "shared")
    run("--library", "other.db", "note", TIDE, "from afar")
    run("--library", "other.db", "sync")
    async with open_app((140, 36)) as user:
        await user.until("Synced")
        await user.until("from afar")
        await user.press_and_quit("jy")
    run("--library", "other.db", "sync")
    with Library.open("other.db") as other:
        assert keys(other, "is:keep") == [QUIET]


async def test_the_app_follows_keys_and_the_manuscript(library, run, open_app):
    run("export", "-o", "kept.bib", "--live")
    run("export", "--cited", write("main.tex", rf"\cite{{{TIDE}}}"), "-o", "cited.bib", "--live")
    async with open_app() as user:
        await user.press("y")
        await user.until(lambda: TIDE in Path("kept.bib").read_text())
        write("main.tex", rf"\cite{{{TIDE},{KILN}}}")
        await user.until(lambda: KILN in Path("cited.bib").read_text())
        assert Path("cited.bib").read_text().count("@") == 2


async def test_p_gets_the_pdf_and_opens_it(empty, web, open_app):
    empty.import_file(write("a.bib", f"@misc{{a, title={{Socks}}, pdf={{{web.url}/a.pdf}}}}"))
    web.answers = {"/a.pdf": pdf()}
    write("viewer.py", "import sys; open('seen', 'w').write(sys.argv[1])")
    write("settings.toml", f'pdf_viewer = "{sys.executable} viewer.py"')
    async with open_app() as user:
        await user.press("p")
        await user.until("Opened a.pdf")
    assert Path("seen").read_text() == empty.get("a").file


async def test_a_key_copies_the_citation_of_the_selection(library, open_app, monkeypatch):
    copied = []
    monkeypatch.setattr("pyperclip.copy", copied.append)
    monkeypatch.setattr("pyperclip.paste", lambda: copied[-1])
    async with open_app() as user:
        await user.press("Bvjb")
    assert copied == [f"[@{TIDE}]", rf"\cite{{{TIDE},{QUIET}}}"]


async def test_papers_are_embedded_in_the_background(library, model, run, open_app):
    async with open_app() as user:
        await user.app.ui.job(Embedding).finished()
        await user.press("/earthenware crockery", "<enter>")
        assert user.current == KILN
        assert "nearest" in user.screen
    assert run("index", "--json").json == {"embedded": 0}
