from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readlist.library import undo
from readlist.library.sync.notes import Note
from tests.helpers import TIDE, write
from tests.library.sync.machines import Machine, settle

RIVALS = "two machines changed one line of its note; both versions stay"
TEXTS = st.lists(st.sampled_from(["a", "b", "c", "山 d", "", "---"]), max_size=8).map("\n".join)


def merged(base, *versions):
    """Yield the note for each order in which the edits can be replayed."""
    first = {"base": Note("", {}).edit_to(base)}
    edits = [Note("", first).edit_to(version) for version in versions]
    for order in permutations(edits):
        yield Note("", first | {str(number): edit for number, edit in enumerate(order)})


# A bar stands for a line break.
@pytest.mark.parametrize(
    ("base", "first", "second", "results"),
    [
        ("", "mine", "yours", ["mine|yours", "yours|mine"]),
        ("", "same", "same", ["same"]),
        ("", "top|mine", "top|yours", ["top|mine|yours", "top|yours|mine"]),
        ("", "a|b|c", "b|c|d", ["a|b|c|d", "b|c|d|a", "b|c|a|d"]),
        ("", "a||b|---|b", "a||b|---|b||c", ["a||b|---|b||c"]),
        ("top", "top|mine", "top|yours", ["top|mine|yours", "top|yours|mine"]),
        ("top", "top||mine", "top||yours", ["top||mine||yours", "top||yours||mine"]),
        ("top", "top||same", "top||same|more", ["top||same|more"]),
        ("a|b", "x|a|b", "a|b|x|y", ["x|a|b|y", "a|b|x|y"]),
        ("a|b", "A|b", "a|B", ["A|B"]),
        ("a|b", "A|b", "new|a|b", ["new|A|b"]),
        ("a|b", "a|B", "a|b|new", ["a|B|new"]),
        ("a|b", "a|B", "a|B|new", ["a|B|new"]),
        ("a|b|c", "c|a|b", "c|a|b", ["c|a|b"]),
        ("keep|old", "keep", "keep|old|山", ["keep|山"]),
        ("keep|old", "keep", "keep|changed", ["keep|changed"]),
        ("x|---|x|---|x", "x|---|x", "x|---|x|---|x|y", ["x|---|x|y"]),
    ],
)
def test_edits_of_different_lines_merge(base, first, second, results):
    for note in merged(*(text.replace("|", "\n") for text in (base, first, second))):
        assert note.text.replace("\n", "|") in results
        assert not note.has_rival_lines({"0", "1"})


@pytest.mark.parametrize(
    "versions",
    [
        ("a\nrating 3\nb", "a\nrating 4\nb", "a\nrating 2\nb"),
        ("a good idea", "not a good idea", "a good idea at all"),
        ("rating 3", "rating 1", "rating 2", "rating 2"),
        ("x\na\nb", "a\nb\nx", "y\na\nb"),
    ],
)
def test_every_version_of_a_line_stays_once(versions):
    wanted = {line for version in versions[1:] for line in version.split("\n")}
    for note in merged(*versions):
        assert Counter(note.text.split("\n")) == Counter(wanted)
        assert note.has_rival_lines({"0"})
        assert not note.has_rival_lines({"base"})


@given(TEXTS, st.lists(st.tuples(TEXTS, TEXTS), max_size=4), TEXTS)
def test_an_edit_gives_exactly_its_text(start, rounds, last):
    edits = {}
    for number, texts in enumerate(rounds):
        note = Note(start, edits)
        edits |= {f"{number}{side}": note.edit_to(text) for side, text in enumerate(texts)}
    edits["last"] = Note(start, edits).edit_to(last)
    assert Note(start, edits).text == last


@given(TEXTS, TEXTS)
def test_the_same_edit_twice_is_one(base, text):
    assert [note.text for note in merged(base, text, text)] == [text, text]


@pytest.mark.parametrize("space", [" ", "\n"])
def test_a_long_repetitive_note_is_edited(space):
    old, new = "0 " * 40_000, "1 " + "0 0 0 1 " * 10_000
    (note,) = merged(old.replace(" ", space), new.replace(" ", space))
    assert note.text == new.replace(" ", space)


@pytest.mark.parametrize("edit", [None, [1], [1, [["", {}, {"a": 2}]]], ["x", []], [1, [[]]]])
def test_an_unsound_edit_is_left_out(edit):
    assert Note("first", {"edit": edit}).text == "first"


def test_two_versions_of_a_line_are_reported_once_on_each_machine(pair):
    pair[0].library.note(TIDE, "rating 3")
    settle(*pair)
    for machine, note in zip(pair, ["rating 4", "rating 2"], strict=True):
        machine.library.note(TIDE, note)
        machine.sync()
    assert settle(*pair) == [(TIDE, RIVALS)] * 2
    note = pair[0].library.get(TIDE).note
    assert sorted(note.split("\n")) == ["rating 2", "rating 4"]
    pair[1].library.note(TIDE, f"{note}\nlater")
    assert settle(*pair) == []


def test_an_undone_edit_travels(pair):
    laptop, desktop = pair
    laptop.library.note(TIDE, "a\nb")
    laptop.library.note(TIDE, "a\nB")
    settle(*pair)
    undo.take(laptop.database, "undo")
    desktop.library.note(TIDE, "a\nB\nc")
    settle(*pair)
    assert laptop.library.get(TIDE).note == "a\nb\nc"


def test_three_twins_share_one_note(apart):
    machines = dict(zip("abc", [*apart, Machine("third", "three")], strict=True))
    for name, machine in machines.items():
        entry = f"@article{{{name}, title={{Pairing Socks at Scale}}, author={{Ada Byron}}}}"
        machine.library.import_file(write("twin.bib", entry))
        machine.library.note(name, f"shared\nfrom {name}")
        machine.sync()
    settle(*machines.values())
    for name, machine in machines.items():
        machine.library.note(name, f"{machine.library.get(name).note}\nmore {name}")
    settle(*machines.values())
    wanted = ["shared", *(f"{word} {name}" for word in ("from", "more") for name in machines)]
    assert Counter(apart[0].library.get("a").note.split("\n")) == Counter(wanted)
    machines["c"].database.close()
