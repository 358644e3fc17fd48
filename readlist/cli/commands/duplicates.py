"""The `duplicates` and `merge` commands."""

from readlist.cli import parameters
from readlist.cli.context import opened
from readlist.cli.output import bold, print_json, print_papers, progress_bar, tell
from readlist.cli.parsing import Group
from readlist.library.papers import lookup
from readlist.text.display import counted

commands = Group()


@commands.command()
@parameters.as_json("the pairs")
def duplicates(as_json: bool) -> None:
    """List pairs of papers that may be duplicates."""
    from readlist.library.matching.duplicates import likely_pairs

    with opened() as database, progress_bar():
        pairs = likely_pairs(database)
    if as_json:
        print_json(
            [{"keys": [pair.first.key, pair.second.key], "reason": pair.reason} for pair in pairs]
        )
        return
    for pair in pairs:
        print(bold(f"{pair.reason[0].upper()}{pair.reason[1:]}:"))
        print_papers([pair.first, pair.second])
    advice = "Use “readlist merge KEEP_KEY OTHER_KEY”, or press M in the app to compare them."
    tell(f"{counted(len(pairs), 'pair')}. {advice}" if pairs else "No likely duplicates.")


@commands.command("merge")
@parameters.key("keep_key")
@parameters.key("other_key")
def merge_(keep_key: str, other_key: str) -> None:
    """Merge two papers, keeping the marks of both."""
    from readlist.library.matching.duplicates import merge

    with opened() as database:
        keep, other = (lookup.by_key(database, key) for key in (keep_key, other_key))
        merge(database, keep.id, other.id)
    tell(f"Merged {other.key} into {keep.key}; both keys now name it.")
