from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from readlist.exporters import markdown
from readlist.exporters.base import Options
from readlist.model.entry import Entry
from readlist.model.work import Work
from tests.helpers import QUIET, TIDE

TEXT = st.lists(
    st.sampled_from([*"*_[]()<>#`\\&!|~-+=1.$ a", "&amp;", "http://a.b/_c_"]), min_size=1
).map("".join)


def test_a_list_keeps_its_order_and_holds_what_the_user_added(library, run):
    run(
        "edit",
        QUIET,
        "title=Quiet Coding",
        "authors=Ada Quill; Bo Li",
        "url=https://example.org/q(1)",
    )
    run("list", "add", "Club", QUIET, TIDE)
    library.star(QUIET)
    library.tag(QUIET, "to read")
    library.note(QUIET, "First line\nsecond")
    assert library.export("list:club", format="markdown") == (
        "# Club\n\n"
        "1. ★ **[Quiet Coding](https://example.org/q%281%29)**  \n"
        "   Ada Quill, Bo Li · DEMO 2025 · #to-read\n"
        "   > First line  \n"
        "   > second\n\n"
        "2. **TideGraph: a graph network that forecasts harbour currents from a few buoys and a "
        "depth chart**  \n"
        "   DEMO 2025 · *no title yet* · [code](https://code.example.org/tidegraph)\n"
    )
    assert "Harbour pilots" in library.export(format="markdown", abstracts=True)
    assert "First line" not in library.export(format="markdown", notes=False)


@given(TEXT, TEXT)
def test_text_stays_text(title, note):
    title, note = " ".join(title.split()) or "t", " ".join(note.split()) or "n"
    entry = Entry(id=1, key="k", added="", work=Work(title=title), note=note)
    tokens = (
        MarkdownIt()
        .enable("strikethrough")
        .parse(markdown.write([entry], Options(notes=True)).text)
    )
    inlines = [token.children for token in tokens if token.type == "inline"]
    assert ["".join(child.content for child in children) for children in inlines] == [title, note]
    kinds = {child.type for children in inlines for child in children}
    assert kinds <= {"text", "strong_open", "strong_close", "link_open", "link_close"}
