import pytest

from tests.helpers import write

BIB = r"""
@article{a, title={Do Socks Pair?}, author={van Roy, Jr., Jean-Luc M. and Li, Bo and {Heel Inc}},
  journal={Sock Letters}, year=2020, volume=3, number=2, pages={1-20}, doi={10.1234/ab}}
@inproceedings{b, title={On \emph{Glazes}}, author={Byron, Ada and Li, Bo}, booktitle={ICML},
  year=2021, pages={7}, publisher={PMLR}, editor={Cole, Cy}}
@book{c, title={Bells}, editor={Cole, Cy}, publisher={Tower}, edition=2}
"""
ICML = "International Conference on Machine Learning"
STYLES = {
    "apa": [
        "van Roy, J.-L. M., Jr., Li, B., & Heel Inc. (2020). Do Socks Pair? Sock Letters, 3(2), "
        "1–20. https://doi.org/10.1234/ab",
        f"Byron, A., & Li, B. (2021). On Glazes. In C. Cole (Ed.), {ICML} (p. 7). PMLR.",
        "Cole, C. (Ed.). (n.d.). Bells (2nd ed.). Tower.",
    ],
    "IEEE": [
        "J.-L. M. van Roy Jr., B. Li, and Heel Inc, “Do Socks Pair?” Sock Letters, vol. 3, no. 2, "
        "pp. 1–20, 2020. https://doi.org/10.1234/ab",
        f"A. Byron and B. Li, “On Glazes,” in {ICML}, PMLR, p. 7, 2021.",
        "C. Cole, Ed., Bells. 2nd ed., Tower.",
    ],
    "mla": [
        "van Roy, Jean-Luc M., Jr., et al. “Do Socks Pair?” Sock Letters, vol. 3, no. 2, 2020, "
        "pp. 1–20, https://doi.org/10.1234/ab.",
        f"Byron, Ada, and Bo Li. “On Glazes.” {ICML}, PMLR, 2021, p. 7.",
        "Cole, Cy, editor. Bells. 2nd ed., Tower.",
    ],
    "chicago": [
        "van Roy, Jean-Luc M., Jr., Bo Li, and Heel Inc. 2020. “Do Socks Pair?” Sock Letters 3 "
        "(2): 1–20. https://doi.org/10.1234/ab.",
        f"Byron, Ada, and Bo Li. 2021. “On Glazes.” In {ICML}, 7. PMLR.",
        "Cole, Cy, ed. n.d. Bells. 2nd ed. Tower.",
    ],
}


@pytest.mark.parametrize("style", STYLES)
def test_each_style(empty, style):
    write("settings.toml", f'citation_style = "{style}"')
    empty.import_file(write("a.bib", BIB))
    assert empty.export("", format="text").strip().split("\n\n") == STYLES[style]


def test_a_long_list_of_authors_keeps_its_last(empty):
    names = " and ".join(f"Al {letter}son" for letter in "ABCDEFGHIJKLMNOPQRSTUV")
    empty.import_file(write("a.bib", f"@misc{{a, title={{Crowds}}, author={{{names}}}}}"))
    assert "Sson, A., … Vson, A. (n.d.). Crowds." in empty.export("", format="text")


def test_an_untitled_paper_gets_no_title_and_no_author(library):
    assert library.export("tidegraph", format="text").startswith("[TideGraph")
