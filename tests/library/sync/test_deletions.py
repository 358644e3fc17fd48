import pytest

from readlist.library.matching import duplicates
from readlist.library.papers import editing, lists, marks
from readlist.library.pdfs import attachments
from readlist.library.sync.conflicts import REVIVED
from tests.helpers import KILN, QUIET, SEEDS, TIDE, keys, write
from tests.library.pdfs.samples import pdf
from tests.library.sync.machines import settle

WORK = {
    "skip": lambda machine: machine.library.mark(TIDE, "skip"),
    "star": lambda machine: machine.library.star(TIDE),
    "note": lambda machine: machine.library.note(TIDE, "a thought"),
    "tag": lambda machine: machine.library.tag(TIDE, "sea"),
    "edit": lambda machine: editing.edit(machine.database, machine.id(TIDE), {"year": "2001"}),
    "key": lambda machine: editing.edit(machine.database, machine.id(TIDE), {"key": "tides"}),
    "list": lambda machine: lists.add(machine.database, "Thesis", [machine.id(TIDE)]),
    "move": lambda machine: lists.move(machine.database, "Friday", machine.id(TIDE), 1),
    "merge": lambda machine: duplicates.merge(machine.database, machine.id(KILN), machine.id(TIDE)),
    "pdf": lambda machine: attachments.attach(
        machine.database, machine.id(TIDE), write("tides.pdf", pdf())
    ),
}


@pytest.fixture
def listed(pair):
    lists.add(pair[0].database, "Friday", [pair[0].id(key) for key in (KILN, QUIET, TIDE)])
    settle(*pair)
    return pair


@pytest.mark.parametrize("work", WORK.values(), ids=WORK)
def test_a_deletion_loses_to_unseen_work(listed, work):
    laptop, desktop = listed
    marks.delete(laptop.database, [laptop.id(TIDE)])
    work(desktop)
    before = desktop.state()
    found = settle(*listed)
    assert laptop.state() == before
    assert (desktop.library.get(TIDE).key, REVIVED) in found


@pytest.mark.parametrize(("order", "reports"), [(1, 2), (-1, 1)])
def test_each_machine_that_knew_of_a_deletion_says_that_it_lost(pair, order, reports):
    marks.delete(pair[0].database, [pair[0].id(TIDE)])
    pair[1].library.star(TIDE)
    assert settle(*pair[::order]) == [(TIDE, REVIVED)] * reports


@pytest.mark.parametrize("work", WORK.values(), ids=WORK)
def test_a_deletion_holds_against_work_that_it_saw(listed, work):
    laptop, desktop = listed
    work(desktop)
    settle(*listed)
    marks.delete(laptop.database, [laptop.id(TIDE)])
    left = keys(laptop.library)
    assert settle(*listed) == []
    assert sorted(keys(desktop.library)) == sorted(left)


def test_a_deletion_loses_to_a_mark_that_lost_to_its_own_machine_s(pair):
    laptop, desktop = pair
    desktop.library.mark(TIDE, "keep")
    desktop.sync()
    for status in ("keep", "maybe", "skip"):
        laptop.library.mark(TIDE, status)
        laptop.sync()
    marks.delete(laptop.database, [laptop.id(TIDE)])
    assert (TIDE, REVIVED) in settle(*pair)


def test_an_import_of_the_same_file_is_no_work(apart):
    for machine in apart:
        machine.library.import_file(SEEDS[0])
        machine.sync()
    marks.delete(apart[0].database, [apart[0].id(TIDE)])
    assert settle(*apart) == []
    assert TIDE not in keys(apart[1].library)
