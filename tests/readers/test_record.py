import json

import pytest

from tests.helpers import works


@pytest.mark.parametrize(
    ("given", "abstract"),
    [
        ('"We pair socks."', "We pair socks."),
        ("“We pair socks.”", "We pair socks."),
        ('"We pair ""odd"" socks."', 'We pair "odd" socks.'),
        ('"We pair "odd" socks."', 'We pair "odd" socks.'),
        ("'We don't pair socks.'", "We don't pair socks."),
        ('"Odd" socks are what we call "lost."', '"Odd" socks are what we call "lost."'),
        ("“Odd” socks are what we call “lost.”", "“Odd” socks are what we call “lost.”"),
    ],
)
def test_quotation_marks_go_only_if_they_wrap_the_whole_abstract(given, abstract):
    for text in (json.dumps([{"title": "Socks", "abstract": given}]), f"ICML 2025\n\n{given}"):
        (work,) = works(text)
        assert work.abstract == abstract
        assert work.abstract_source is None


@pytest.mark.parametrize(
    "text",
    [
        "Cites,Authors,Title,Year,Source,ArticleURL,CitesURL,Volume\n"
        '3,"MK Li, T Ng",Heels,2020,Sock Letters,,https://example.org/cites,',
        '[{"title": "Heels", "source": "Sock Letters", "year": 2020, "volume": 0, "startpage": 0,'
        ' "cites": 0, "cites_url": "https://example.org/cites", "authors": ["MK Li", "T Ng"]}]',
    ],
)
def test_publish_or_perish(text):
    (work,) = works(text)
    assert work.venue == "Sock Letters"
    assert list(map(str, work.authors)) == ["M. K. Li", "T Ng"]
    assert work.url is None
    assert work.extra == {}


def test_elsewhere_a_source_is_no_venue():
    assert works("Title,Source\nHeels,Scopus")[0].venue is None


def test_a_row_from_pubmed_is_an_article_with_its_volume_and_pages():
    (work,) = works(
        "PMID,Title,Authors,Citation,Journal/Book\n"
        '7,Heels,"Li MK, Ng T.",Socks. 2021 Jun 3;8(2):55-61. doi: 10.5555/a.,Socks'
    )
    assert work.type == "article"
    assert work.extra == {"pmid": "7", "volume": "8", "number": "2", "pages": "55-61"}
    assert [author.given for author in work.authors] == ["M. K.", "T"]


def test_a_short_name_in_capitals_among_whole_names_is_no_initials():
    (work,) = works('Title,Authors\nHeels,"REN Li; Ada Byron"')
    assert work.authors[0].given == "REN"


@pytest.mark.parametrize(
    "text",
    [
        "@misc{a, title = {Heels}, code = {https://example.org/socks}}",
        "Title,Code URL\nHeels,https://example.org/socks",
        "Title,GitHub\nHeels,https://example.org/socks",
        "TY  - GEN\nTI  - Heels\nU5  - type: misc\nU5  - code_url: https://example.org/socks",
    ],
)
def test_a_plain_field_is_read_as_its_row_in_the_table_says(text):
    assert works(text)[0].code_url == "https://example.org/socks"
