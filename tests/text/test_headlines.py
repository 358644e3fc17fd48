import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import corpus, text_quality
from readlist.text.headlines import derive
from readlist.text.names import Author, parse_name
from readlist.text.sentences import contribution

BACKGROUND = "Deep learning has changed many fields. Large Language Models (LLMs) are costly. "


@pytest.mark.parametrize(
    ("claim", "headline"),
    [
        (
            "We propose FooNet, a novel algorithm for sorting socks.",
            "FooNet: an algorithm for sorting socks",
        ),
        (
            "We present a fast solver for mazes, called MazeX, which needs no map.",
            "MazeX: a fast solver for mazes, which needs no map",
        ),
        (
            "We propose a new model, Sock Diffusion (SockDiff), which pairs socks by colour.",
            "SockDiff: pairs socks by colour",
        ),
        (
            "In this paper, we show that socks vanish at a steady rate.",
            "Socks vanish at a steady rate",
        ),
        ("A method for drying socks in space is presented.", "A method for drying socks in space"),
        (
            "We study the problem of folding sheets under time limits.",
            "Folding sheets under time limits",
        ),
    ],
)
def test_headline_comes_from_the_contribution(claim, headline):
    abstract = f"{BACKGROUND}{claim} Experiments on MNIST confirm it."
    assert derive(abstract).text == headline
    start, end = contribution(abstract)
    assert abstract[start:end] == claim


def test_the_opening_sentence_is_the_last_resort():
    assert (
        derive("Socks vanish, e.g. in dryers. Nobody knows why.").text
        == "Socks vanish, e.g. in dryers"
    )


@given(
    st.lists(
        st.sampled_from(["We propose", "FooNet", "(FN)", ",", ".", "a", "called", "x" * 70, "山"]),
        min_size=1,
    )
)
def test_a_headline_is_never_empty_or_too_long(parts):
    assert 0 < len(derive(" ".join(parts)).text) <= 120


def test_real_headlines_hold_the_methods_name(data):
    pairs = list(text_quality.named_headlines(corpus.papers(*text_quality.held_out_half())))
    assert sum(name in headline for name, headline in pairs) / len(pairs) >= 0.9


@pytest.mark.parametrize(
    ("written", "author"),
    [
        ("Ada M. Quill", Author("Quill", "Ada M.")),
        ("Quill, Ada", Author("Quill", "Ada")),
        ("Sanne van der Hoek", Author("Hoek", "Sanne", "van der")),
        ("Otis, Jr., Ray", Author("Otis", "Ray", "", "Jr.")),
        ("Ray Otis III", Author("Otis", "Ray", "", "III")),
        ("{Salt and Sand, Ltd.}", Author("Salt and Sand, Ltd.")),
        ("Kiln Working Group", Author("Kiln Working Group")),
    ],
)
def test_names(written, author):
    assert parse_name(written) == author
