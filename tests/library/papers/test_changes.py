import pytest

from readlist import Library, ReadlistError
from readlist.library import undo
from readlist.library.papers import editing, lists, lookup, marks, notes
from tests.helpers import KILN, QUIET, SEEDS, TIDE, contents, keys, write


def ids(database, *wanted):
    return lookup.ids_of(database, wanted)


def test_starring_keeps_an_inbox_paper_in_the_same_step(library, database):
    library.mark(QUIET, "skip")
    library.star([TIDE, QUIET])
    assert [library.get(key).status for key in (TIDE, QUIET)] == ["keep", "skip"]
    undo.take(database, "undo")
    assert library.get(TIDE).status == "inbox"
    assert library.get(TIDE).starred is False


def test_one_unknown_key_changes_nothing(library):
    with pytest.raises(ReadlistError, match="nope"):
        library.mark([TIDE, "nope"], "keep")
    assert keys(library, "is:keep") == []


def test_each_decision_is_recorded_with_its_time_and_manner(library, database):
    library.mark(TIDE, "maybe")
    library.mark([TIDE, QUIET], "skip")
    library.star(KILN)
    rows = database.rows("SELECT status, how, at LIKE '20__-__-__T%Z' FROM triage ORDER BY id")
    assert rows == [
        ("maybe", "single", 1),
        ("skip", "bulk", 1),
        ("skip", "bulk", 1),
        ("keep", "implied", 1),
    ]


def test_every_kind_of_change_is_undone_and_redone_across_restarts(library, database, path):
    tide, no_progress = ids(database, TIDE, QUIET)
    more = write("more.txt", "We propose SockNet, a network that pairs socks.")
    actions = [
        lambda: library.import_file(more),
        lambda: marks.mark(database, [tide, no_progress], "maybe"),
        lambda: marks.retag(database, [tide, no_progress], add=["a", "b"]),
        lambda: notes.set_note(database, tide, "ask about buoys"),
        lambda: lists.add(database, "Group", [tide, no_progress]),
        lambda: lists.move(database, "group", no_progress, 1),
        lambda: lists.rename(database, "group", "Club"),
        lambda: editing.edit(database, tide, {"title": "Tides", "key": "tides"}),
        lambda: marks.delete(database, [tide]),
        lambda: lists.delete(database, "club"),
    ]
    states = [contents(database)]
    for action in actions:
        action()
        states.append(contents(database))
        assert states[-1] != states[-2]
    for direction, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in expected:
            with Library.open(path) as reopened:
                undo.take(reopened._database, direction)
            assert contents(database) == state


def test_a_new_step_ends_what_could_be_redone(library, database):
    library.star(TIDE)
    undo.take(database, "undo")
    library.star(QUIET)
    with pytest.raises(ReadlistError, match="Nothing to redo"):
        undo.take(database, "redo")


def test_an_action_that_changes_nothing_is_no_step(library, database):
    library.mark(TIDE, "keep")
    library.mark(TIDE, "keep")
    library.import_file(SEEDS[0])
    assert undo.take(database, "undo").label.startswith("keep “TideGraph")
    assert library.get(TIDE).status == "inbox"


def test_only_the_latest_steps_are_kept(library, database, monkeypatch):
    monkeypatch.setattr("readlist.store.writing.journal.KEPT_STEPS", 3)
    for number in range(5):
        library.note(TIDE, f"version {number}")
    for _ in range(3):
        undo.take(database, "undo")
    assert library.get(TIDE).note == "version 1"
    assert undo.next_step(database, "undo") is None


def test_two_edits_of_one_note_are_both_kept(library, database):
    library.note(TIDE, "theirs")
    assert notes.set_note(database, *ids(database, TIDE), "mine", based_on="")
    assert {"theirs", "mine"} <= set(library.get(TIDE).note.split())


def test_tags_and_lists_ignore_case_and_keep_their_first_spelling(library, database):
    library.tag(TIDE, "Études")
    library.tag([TIDE, QUIET], "#études")
    lists.add(database, "Club", ids(database, QUIET))
    lists.add(database, "CLUB", ids(database, TIDE, QUIET))
    assert library.get(QUIET).tags == ["Études"]
    assert library.get(TIDE).lists == ["Club"]
    assert lookup.list_members(database, "club") == ids(database, QUIET, TIDE)
    assert library.get(TIDE).status == "keep"


def test_an_edit_is_literal_and_keeps_the_imported_text_and_the_old_key(library, database):
    source = library.get(TIDE).abstract_source
    changes = {
        "title": "50% of *$x$*",
        "abstract": "New text.",
        "key": "Tides25",
        "authors": "Quill, Ada; Bo Li",
    }
    editing.edit(database, *ids(database, TIDE), changes)
    paper = library.get(TIDE)
    assert paper.key == "Tides25"
    assert paper.title == "50% of *$x$*"
    assert paper.headline == "50% of *$x$*"
    assert paper.abstract == "New text."
    assert paper.abstract_source == source
    assert paper.authors == ["Ada Quill", "Bo Li"]
    assert library.get("tides25") == paper
    assert lookup.by_key(database, TIDE).origins == dict.fromkeys(changes, "edited")


@pytest.mark.parametrize(
    "change",
    [
        {"year": "soon"},
        {"doi": "x"},
        {"url": "file:///etc"},
        {"key": "a b"},
        {"key": QUIET.upper()},
        {"abstract": ""},
    ],
)
def test_a_bad_edit_changes_nothing(database, change):
    before = contents(database)
    with pytest.raises(ReadlistError):
        editing.edit(database, *ids(database, TIDE), {"venue": "ICML", **change})
    assert contents(database) == before
