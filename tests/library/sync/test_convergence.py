"""Three libraries act at random, their files arrive late and out of order, and all end equal."""

import os
import random
import time
from collections import Counter
from contextlib import suppress
from itertools import count

import pytest

from readlist import ReadlistError
from readlist.library import undo
from readlist.library.feeds import following
from readlist.library.matching import duplicates
from readlist.library.papers import editing, interests, lists, marks, notes, queue, searches, tags
from readlist.model.entry import STATUSES
from readlist.store import queries
from readlist.store.upkeep import health
from tests.helpers import write
from tests.library.sync.machines import Machine, settle

NAMES, TEXTS = ["a", "A", "é b", "a/x", "a/y"], ["", "Ünï 山 text", "x_1", "other words here"]
SUBJECTS = ["Socks", "Bells", "Kilns", "Tides", "Looms"]


LINES = ["rating 2", "rating 4", "Ünï 山 text", "x_1", "see also"]


def edit_note(database, paper, chance):
    """Add, change, move or remove a line, and never repeat one."""
    lines = [line for entry in queries.entries(database, [paper]) for line in lines_of(entry.note)]
    if lines and chance.random() < 0.5:
        del lines[chance.randrange(len(lines))]
    if (line := chance.choice(LINES)) not in lines:
        lines.insert(chance.randint(0, len(lines)), line)
    notes.set_note(database, paper, "\n".join(lines))


def lines_of(note):
    """A merge by hand puts a divider between two notes."""
    return [line for line in note.split("\n") if line and not line.startswith("---")]


def act(machine, chance):
    database, pick = machine.database, chance.choice
    ids = database.column("SELECT id FROM paper ORDER BY key") or [1]
    paper, other, subject = pick(ids), pick(ids), pick(SUBJECTS)
    entry = (
        f"@article{{{pick(['one', 'two', subject])}, title={{A Long Study of {subject} at Sea}},"
        f" author={{Byron, Ada}}, year=2020, abstract={{{pick(['', f'We study {subject}.'])}}}}}"
    )
    actions = [
        *[lambda: machine.library.import_file(write("one.bib", entry))] * 3,
        lambda: marks.mark(database, [paper], pick(STATUSES)),
        lambda: marks.set_flag(database, [paper], pick(["starred", "read"]), pick([True, False])),
        lambda: marks.retag(database, [paper], [pick(NAMES)], []),
        lambda: marks.retag(database, [paper], [], [pick(NAMES)]),
        *[lambda: edit_note(database, paper, chance)] * 4,
        lambda: editing.edit(database, paper, {pick(["title", "abstract", "key"]): pick(TEXTS)}),
        *[lambda: lists.add(database, pick(NAMES), [paper, other])] * 2,
        lambda: lists.remove(database, pick(NAMES), [paper]),
        lambda: lists.move(database, pick(NAMES), paper, pick([1, 2, 9])),
        lambda: lists.rename(database, pick(NAMES), pick(NAMES)),
        lambda: lists.delete(database, pick(NAMES)),
        lambda: pick([interests.add, interests.remove])(database, pick(NAMES)),
        lambda: pick([following.follow, following.unfollow])(database, "arxiv:cs.LG"),
        lambda: editing.edit(database, paper, {pick(["pages", "note", "journal"]): pick(TEXTS)}),
        lambda: pick([queue.put_first, queue.take_out])(database, [paper]),
        lambda: queue.move(database, paper, pick([1, 2, 9])),
        lambda: tags.rename(database, pick(NAMES), pick(NAMES)),
        lambda: searches.add(database, pick(NAMES), f"tag:{pick(NAMES)}"),
        lambda: lists.move_section(database, pick(NAMES), 1),
        lambda: marks.delete(database, [paper]),
        lambda: duplicates.merge(database, paper, other),
        *[lambda: undo.take(database, pick(["undo", "undo", "redo"]))] * 3,
    ]
    with suppress(ReadlistError):
        pick(actions)()


@pytest.mark.parametrize("seed", range(int(os.environ.get("READLIST_TEST_SEEDS", "12"))))
def test_three_libraries_end_equal(seed, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(os, "urandom", random.Random(seed).randbytes)
    clock, gmtime = count(1_700_000_000), time.gmtime
    monkeypatch.setattr(time, "gmtime", lambda *_: gmtime(next(clock)))
    monkeypatch.setattr("readlist.library.sync.publishing.MOST_OF_A_SIZE", 8)
    machines = [Machine(name, f"{name}-folder") for name in "abc"]
    for _ in range(120):
        machine, other = chance.sample(machines, 2)
        roll = chance.random()
        if roll < 0.6:
            act(machine, chance)
        elif roll < 0.8:
            machine.sync()
            again = machine.sync()
            assert again.sent == again.received == 0
        else:
            names = sorted(file.name for file in machine.folder.glob("*"))
            machine.deliver(other, [name for name in names if chance.random() < 0.7])
    settle(*machines)
    newcomer = Machine("d", machines[0].folder)
    newcomer.sync()
    assert newcomer.state() == machines[0].state()
    for paper in newcomer.library.search():
        assert Counter(lines_of(paper.note)) <= Counter(LINES)
    for machine in (*machines, newcomer):
        assert health.index_agrees(machine.database)
        assert health.restore_keys(machine.database) == 0
        assert all(machine.library.get(key).key == key for key in machine.state()[0])
        machine.database.close()
