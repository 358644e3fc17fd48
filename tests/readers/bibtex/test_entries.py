import pytest

from readlist import ReadlistError
from readlist.readers import detection
from readlist.readers.parsing import InputFile
from readlist.readers.tex_definitions import Definitions
from tests.helpers import read, works


def test_bibtex_strings_cross_references_and_slips():
    found = works(r"""
        % @article{off, title = {Commented out}}
        @string{sock = "Sock"} @string{review = sock # " Review"}
        @Article{a, Title = "Up {5}% & {R}ising", journal = review # { Letters}, % a remark
          year = 2020 pages = {1--9}, month = jul, title = {Repeated}}
        @inproceedings{title = {No Key}, crossref = {vol},
          author = {{Salt and Sand, Ltd.} and King, Jr., Sam and {\v S}imek, {\'E}va and others}}
        @proceedings{vol, title = {Proceedings of NIPS}, year = {2016}}
        @article{a, title = {Same Key}, journal = {arXiv preprint arXiv:2101.00001v2}}
    """)
    assert [(work.title, work.venue, work.year) for work in found] == [
        ("Up 5% & Rising", "Sock Review Letters", 2020),
        ("No Key", "NeurIPS", 2016),
        ("Same Key", "arXiv", 2021),
    ]
    assert found[0].extra == {"pages": "1–9", "month": "jul"}
    assert list(map(str, found[1].authors)) == [
        "Salt and Sand, Ltd.",
        "Sam King Jr.",
        "Éva Šimek",
        "others",
    ]
    assert found[2].arxiv == "2101.00001"


def test_a_volume_header_is_no_record_but_names_the_venue():
    (work,) = works(
        "@Proceedings{v, booktitle = {Proceedings of the Third Sock Symposium}, shortname = {SOCK},"
        " year = 2021}\n@InProceedings{a, title = {Heels}}"
    )
    assert work.venue == "SOCK"
    assert work.year == 2021
    assert work.cited_venue[-9:] == "Symposium"


def test_an_entry_without_a_key_is_nobodys_parent():
    assert works("@book{b, title={Heels}}\n@article{, title={Toes}, year=2020}")[0].year is None


def test_the_preamble_defines_macros():
    (work,) = works(r"""
        @preamble{"\newcommand{\sys}{Sock\-Net} \def\swap#1#2{#2 #1}" # "\newcommand\noop[1]{}"}
        @preamble{"\providecommand{\emph}[1]{never} \newcommand{\loop}{a\pool}\def\pool{\loop}"}
        @misc{a, title = {\sys: \swap{Toes}{\emph{Heels}}}, year = {{\noop{b}}2001}, note = {\loop}}
    """)
    assert work.title == "SockNet: Heels Toes"
    assert work.year == 2001
    assert work.extra["note"] == r"\loop"


def test_a_choice_between_maths_and_text_takes_the_text():
    (work,) = works(
        r"@misc{a, title = {$5\ifmmode\times\else\texttimes\fi{}5$ Grids},"
        r" author = {\ifmmode \check{Z}\else \v{Z}\fi{}ivko, A. and Mu\ifmmode \mbox{\c{s}}\else"
        r" \c{s}\fi{}at, B.}}"
    )
    assert work.title == "5×5 Grids"
    assert [author.family for author in work.authors] == ["Živko", "Muşat"]


def test_what_is_not_defined_is_kept_and_named_once():
    parsed = read(r"""
        @article{a, title = {\sys{} Runs}, journal = {\jsock}, publisher = SOCK_P, month = july}
        @article{b, title = {\sys{} Walks}, journal = {\apj}, crossref = {gone}}
    """)
    assert [draft.work.venue for draft in parsed.drafts] == [r"\jsock", "The Astrophysical Journal"]
    assert [notice.message.rpartition(": ")[2] for notice in parsed.notices] == [
        r"\sys, \jsock",
        "SOCK_P",
        "gone",
    ]


def test_the_files_of_one_import_can_share_their_strings():
    shared = Definitions()
    texts = (b'@string{sl = "Sock Letters"}', b"@article{a, title = {Heels}, journal = sl}")
    found = [detection.read(InputFile("a", text, definitions=shared))[1] for text in texts]
    assert [[draft.work.venue for draft in parsed.drafts] for parsed in found] == [
        [],
        ["Sock Letters"],
    ]


def test_strings_that_expand_without_bound_are_refused():
    doubling = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(500))
    with pytest.raises(ReadlistError, match="expand past the limit"):
        read('@string{s0 = "ab"}\n' + doubling)


def test_all_that_biblatex_inherits():
    first, _, _ = works(r"""
        @inbook{a, title = {Heels}, crossref = {Vol2}, pages = {1--9}}
        @book{vol2, title = {Feet}, subtitle = {Below}, volume = 2, crossref = {all},
          doi = {10.5555/feet}, abstract = {All about feet.}, xdata = {press}}
        @mvbook{all, title = {The Body}, author = {Byron, Ada}, date = {1999}, isbn = {123}}
        @xdata{press, publisher = {Harrow Lane}, location = {Leeds}}
    """)
    assert first.venue == "Feet"
    assert first.year == 1999
    assert str(*first.authors) == "Ada Byron"
    assert first.doi is None
    assert first.abstract is None
    assert first.extra == {
        "pages": "1–9", "booksubtitle": "Below", "volume": "2", "doi": "10.5555/feet",
        "maintitle": "The Body", "bookauthor": "Ada Byron", "date": "1999", "isbn": "123",
        "publisher": "Harrow Lane", "location": "Leeds",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("family=Roy, given=Émile, prefix=van, suffix=Jr.", ("Roy", "Émile", "van", "Jr.")),
        (
            "given={Ada B.}, given-i={AB}, family={Salt and Sand}",
            ("Salt and Sand", "Ada B.", "", ""),
        ),
    ],
)
def test_names_in_the_extended_form(names, expected):
    assert works(f"@misc{{a, title = {{T}}, author = {{{names}}}}}")[0].authors == (expected,)


@pytest.mark.parametrize(
    "entry",
    [
        r"@misc{a, file = {C:\papers\}, title = {Heels and Toes}}",
        '@misc(a, title = "Heels and Toes")',
        "@misc{Byron 2020, title = {Heels} and Toes, year = 2020}",
        '@misc{a\n title = {"Heels and Toes"}\n year = 2020\n}',
    ],
)
def test_slips_of_syntax(entry):
    assert [work.title for work in works(entry)] == ["Heels and Toes"]


def test_a_damaged_entry_does_not_take_the_rest_of_its_line():
    parsed = read(
        "@misc{a, title={A}} @misc{b, title={B{}} @misc{c, title={C}} @misc{d, title={D}}"
    )
    assert [draft.key for draft in parsed.drafts] == ["a", "c", "d"]
    assert len(parsed.problems) == 1
