"""Takes out of an entry whatever the user did not ask to give away."""

from dataclasses import replace

from readlist.exporters.base import Options
from readlist.model.entry import Entry
from readlist.model.privacy import without_paths, without_private_fields


def prepared(entry: Entry, options: Options) -> Entry:
    """Return the entry as it may go out, and note in `options.withheld` what it has lost."""
    if not options.notes:
        work = without_private_fields(entry.work)
        found = {"notes": entry.note, "tags": entry.tags, "private fields": work is not entry.work}
        options.withheld.update(name for name, is_there in found.items() if is_there)
        entry = replace(entry, work=work, note="", tags=())
    if not options.paths:
        work = without_paths(entry.work)
        if entry.file or work is not entry.work:
            options.withheld.add("local paths")
        entry = replace(entry, work=work, file=None)
    return entry
