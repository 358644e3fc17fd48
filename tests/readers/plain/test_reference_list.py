import textwrap

import pytest

from tests.helpers import read, works

TITLE = "Counting swifts from church towers"
ARTICLES = {
    "APA": "Brisk, H., & van Tarn, O. B. (2018). {}. Urban Bird Notes, 29(4), 41–48. https://doi.org/10.5555/ubn.4",
    "MLA": 'Brisk, Halina, and Osric B. van Tarn. "{}." Urban Bird Notes, vol. 29, no. 4, 2018, pp. 41-48.',
    "Scholar MLA": 'Brisk, Halina, and Osric van Tarn. "{}." Urban Bird Notes 29.4 (2018): 41-48.',
    "Chicago": "Brisk, Halina, and Osric van Tarn. 2018. “{}.” Urban Bird Notes 29 (4): 41–48.",
    "Chicago notes": 'Brisk, Halina, and Osric van Tarn. "{}." Urban Bird Notes 29, no. 4 (2018): 41-48.',
    "Harvard": "Brisk, H. and van Tarn, O.B., 2018. {}. Urban Bird Notes, 29(4), pp.41-48.",
    "Harvard quoted": "Brisk, H. and van Tarn, O. (2018) ‘{}’, Urban Bird Notes, 29(4), pp. 41–48. Available at: https://example.org/a (Accessed: 3 May 2021).",
    "IEEE": "[1] H. Brisk and O. B. van Tarn, “{},” Urban Bird Notes, vol. 29, no. 4, pp. 41–48, Apr. 2018, doi: 10.5555/ubn.4.",
    "Vancouver": "1. Brisk H, van Tarn OB. {}. Urban Bird Notes. 2018 Apr 3;29(4):41-48.",
    "Nature": "1. Brisk, H. & van Tarn, O. B. {}. Urban Bird Notes 29, 41–48 (2018).",
    "ACM": "[1] Halina Brisk and Osric B. van Tarn. 2018. {}. Urban Bird Notes 29, 4 (2018), 41–48.",
    "plain": "[1] Halina Brisk and Osric van Tarn. {}. Urban Bird Notes, 29(4):41–48, 2018.",
    "Springer": "1. Brisk, H., van Tarn, O.B.: {}. Urban Bird Notes 29(4), 41–48 (2018)",
    "Elsevier": "[1] H. Brisk, O.B. van Tarn, {}, Urban Bird Notes 29 (2018) 41–48.",
    "GB/T 7714": "[1] Brisk H, van Tarn O B. {}[J]. Urban Bird Notes, 2018, 29(4): 41-48.",
}


@pytest.mark.parametrize("style", ARTICLES)
@pytest.mark.parametrize("layout", ["apart", "one a line", "wrapped", "hanging"])
def test_an_article_in_each_style(style, layout):
    references = [ARTICLES[style].format(title) for title in (TITLE, "Winter feeding of hives")]
    if layout in ("wrapped", "hanging"):
        indent = "    " * (layout == "hanging")
        wrap = textwrap.TextWrapper(50, subsequent_indent=indent, break_on_hyphens=False)
        references = map(wrap.fill, references)
    found = works(("\n\n" if layout == "apart" else "\n").join(["References", *references]))
    assert [work.title for work in found] == [TITLE, "Winter feeding of hives"]
    work = found[0]
    assert [author.family for author in work.authors] == ["Brisk", "Tarn"]
    assert work.type == "article"
    assert work.venue == "Urban Bird Notes"
    assert work.year == 2018
    assert work.extra["volume"] == "29"
    assert work.extra["pages"].replace("–", "-") == "41-48"
    assert work.doi == ("10.5555/ubn.4" if "10.5555" in ARTICLES[style] else None)


@pytest.mark.parametrize(
    ("text", "title", "kind", "venue"),
    [
        ("Ada Byron, Bo Li, et al. Pairing socks. In Proceedings of the 41st International Conference on Machine Learning, pages 1–9. PMLR, 2024.", "Pairing socks", "inproceedings", "ICML"),
        ("Ada Byron and Bo Li. 2024. Pairing socks. In Proceedings of the 2024 Sock Workshop, pages 1–9, Leeds. Sock Society.", "Pairing socks", "inproceedings", "Proceedings of the 2024 Sock Workshop"),
        ("A. Byron and B. Li, “Pairing socks,” in Proc. ICML, 2024, pp. 1–9.", "Pairing socks", "inproceedings", "ICML"),
        ("Byron, A. (2024). Pairing socks. arXiv preprint arXiv:2401.00001.", "Pairing socks", "misc", "arXiv"),
        ("Byron, A. (2024). Who pairs socks? Sock Letters, 3, 1-9.", "Who pairs socks?", "article", "Sock Letters"),
        ("Byron, A. (2024). Who pairs socks? A survey. Sock Letters, 3.", "Who pairs socks? A survey", "article", "Sock Letters"),
        ("Byron, A. (2024). Socks vs. shoes in the U.S. market. Sock Letters, 3.", "Socks vs. shoes in the U.S. market", "article", "Sock Letters"),
        ("Byron, A. (2024). Pairing socks. Leeds: Harrow Lane Press.", "Pairing socks", "book", None),
        ("Byron, A. (2024). Pairing socks. In B. Li (Ed.), All about socks (pp. 1-9). Harrow Lane Press.", "Pairing socks", "incollection", "All about socks"),
        ("Byron, A. (2024). Pairing socks [Master's thesis, University of Wexcombe].", "Pairing socks", "mastersthesis", "University of Wexcombe"),
        ("Sock Standards Board. (2024). Pairing socks. Sock Letters, 3.", "Pairing socks", "article", "Sock Letters"),
    ],
)  # fmt: skip
def test_other_kinds_of_work(text, title, kind, venue):
    (work,) = works(text)
    assert work.title == title
    assert work.type == kind
    assert work.venue == venue
    assert work.year == 2024


def test_a_reference_that_is_not_understood_is_named():
    good = ARTICLES["APA"].format(TITLE)
    parsed = read(f"{good}\n\nsee the leaflet that came with the kiln\n\n{good}")
    assert len(parsed.drafts) == 2
    assert [problem.line for problem in parsed.problems] == [3]
