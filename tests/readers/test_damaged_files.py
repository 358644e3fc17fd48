import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from readlist import ReadlistError
from readlist.readers import limits
from tests.helpers import read
from tests.readers.samples import (
    ATOM,
    GOOD,
    PAPERS,
    SAMPLES,
    TEXTS,
    atom_entry,
)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("@misc{a, title={A}}\n@misc{b, title={B{}}\n@misc{c, title={C}}", 2, "never closed"),
        (
            "@misc{a, title={A}}\n@misc{b, title={B}}, year={2020}}\n@misc{c, title={C}}",
            2,
            "an extra }",
        ),
        ("@misc{a, title={A}}\n@misc{b, year=2020}\n@misc{c, title={C}}", 2, "neither a title"),
        ('title,year\nA,2020\n"B,2020,x\n"C",2020', 3, "quotation mark"),
        ("title,year\nA,2020\nB, or not,2020\nC,2020", 3, "3 cells under 2"),
        (f"{GOOD}\n{GOOD[:30]}\n{GOOD}", 2, "not valid JSON"),
        (f"{GOOD[:30]}\n{GOOD}\n{GOOD}", 1, "not valid JSON"),
        (f'[{GOOD},\n{{"year": 2020}},\n{GOOD}]', 2, "record 2"),
        (f"title,abstract\nA,\nB,{'x' * (limits.FIELD_LENGTH + 1)}\nC,", 3, "over 200,000"),
        ("TY  - JOUR\nTI  - A\nER  -\nTY  - JOUR\nER  -\nTY  - JOUR\nTI  - C", 4, "neither"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_damaged_record_is_named_and_the_rest_are_read(text, line, cause):
    parsed = read(text)
    (problem,) = parsed.problems
    assert len(parsed.drafts) == 2
    assert problem.line == line
    assert cause in problem.message


@settings(max_examples=600)
@given(st.sampled_from([*TEXTS.values(), ATOM.format(atom_entry("2301.00001"))]), st.data())
def test_a_mangled_file_gives_papers_or_our_own_error(text, data):
    for _ in range(data.draw(st.integers(1, 4))):
        at = data.draw(st.integers(0, len(text)))
        noise = data.draw(st.text('{}[]"\\,;|#*@=\n -:0x<&', max_size=3))
        text = text[:at] + noise + text[at + data.draw(st.integers(0, 12)) :]
    try:
        assert read(text).drafts
    except ReadlistError as error:
        assert str(error).startswith("papers.txt")


@settings(max_examples=300)
@given(st.sampled_from(["bibtex", "ris", "csv", "json lines", "markdown table"]), st.data())
def test_damage_within_one_title_never_loses_a_record_silently(name, data):
    noise = data.draw(st.text('{}"\\,|#%@=x ', max_size=4))
    parsed = read(SAMPLES[name].replace("Socks at", f"Socks {noise} at"))
    assert len(parsed.drafts) + len(parsed.problems) == 2
    assert parsed.drafts[-1].work.title == PAPERS[1][0]
