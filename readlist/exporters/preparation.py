"""Takes out of an entry whatever the user did not ask to give away."""

from dataclasses import replace

from readlist.exporters.base import Options
from readlist.model.entry import Entry
from readlist.model.privacy import without_paths, without_private_fields


def prepared(entry: Entry, options: Options) -> Entry:
    """Return the entry as it may go out, and note in `options.withheld` what it has lost."""
    if not options.notes:
        work = without_private_fields(entry.work)
        notes = entry.note or entry.highlights
        found = {"notes": notes, "tags": entry.tags, "private fields": work is not entry.work}
        options.withheld.update(name for name, is_there in found.items() if is_there)
        entry = replace(entry, work=work, note="", tags=())
        entry = replace(entry, imported_highlights=(), pdf_highlights=(), brought={})
    if options.paths and entry.files and "file" in entry.work.extra:
        # The imported field may name files that have since moved or been detached.
        extra = {name: text for name, text in entry.work.extra.items() if name != "file"}
        entry = replace(entry, work=replace(entry.work, extra=extra))
    if not options.paths:
        work = without_paths(entry.work)
        if entry.file or work is not entry.work:
            options.withheld.add("local paths")
        entry = replace(entry, work=work).with_files(())
    return entry
