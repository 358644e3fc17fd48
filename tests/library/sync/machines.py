"""Libraries that stand for machines."""

import shutil
from pathlib import Path

from readlist import Library
from readlist.library.papers import lookup
from readlist.library.session import open_library
from readlist.library.sync import run, settings
from readlist.store import queries


class Machine:
    def __init__(self, name, folder):
        self.path, self.folder = Path(f"{name}.db").absolute(), Path(folder).absolute()
        self.database = open_library(self.path)
        self.database.after_change = lambda: None
        self.database.rows("PRAGMA synchronous = OFF")
        self.library = Library(self.database)

    def id(self, key):
        return lookup.by_key(self.database, key).id

    def sync(self):
        settings.choose_folder(self.database, self.folder)
        return run.sync(self.database)

    def deliver(self, other, names=None):
        """Copy files to another machine's folder, as Dropbox would."""
        other.folder.mkdir(exist_ok=True)
        for file in self.folder.glob("*"):
            if names is None or file.name in names:
                shutil.copy2(file, other.folder)

    def state(self):
        """All that should travel."""
        papers = {}
        for paper in self.library.search():
            tags = [tag.lower() for tag in paper.tags]
            fields = vars(paper) | {"file": None, "files": [], "tags": tags}
            papers[paper.key] = fields
        lists = {
            name: queries.keys(self.database, queries.list_members(self.database, name))
            for name in queries.list_sizes(self.database)
        }
        interests = sorted(map(str.lower, queries.interests(self.database)))
        others = (queries.undecided_in_feeds, queries.saved_searches, queries.paused_interests)
        return papers, lists, list(lists), interests, *(read(self.database) for read in others)


def _differences(first, other, place=""):
    if isinstance(first, tuple):
        first, other = dict(enumerate(first)), dict(enumerate(other))
    if isinstance(first, dict) and isinstance(other, dict):
        for name in first.keys() | other.keys():
            yield from _differences(first.get(name), other.get(name), f"{place}/{name}")
    elif first != other:
        yield place, first, other


def settle(*machines):
    """Sync until nothing moves, and return the conflicts."""
    conflicts = []
    for turn in range(7):
        reports = []
        for machine in machines:
            reports.append(machine.sync())
            for other in machines:
                if other.folder != machine.folder:
                    machine.deliver(other)
        conflicts += [conflict for report in reports for conflict in report.conflicts]
        if turn and not any(report.sent or report.received for report in reports):
            break
    else:
        raise AssertionError("the machines keep changing each other")
    for machine in machines[1:]:
        differences = list(_differences(machine.state(), machines[0].state()))
        assert not differences, differences
    return conflicts
