"""The `list` commands."""

import click

from readlist.cli import completion, parameters
from readlist.cli.context import ids_of, opened
from readlist.cli.output import bold, print_papers, tell
from readlist.cli.parsing import Group
from readlist.library.papers import lists, lookup
from readlist.text.display import counted

commands = Group()
_name = click.argument("name", shell_complete=completion.lists)


@commands.group("list", invoke_without_command=True)
@click.pass_context
def list_(context: click.Context) -> None:
    """Show the named lists, or change one."""
    if context.invoked_subcommand:
        return
    with opened() as database:
        sizes = lookup.list_sizes(database)
        for name, size in sizes.items():
            print(bold(name), f"({counted(size, 'paper')})")
            members = lookup.list_members(database, name)
            print_papers(lookup.stream(database, members), numbered=True)
    if not sizes:
        tell("No lists yet; make one with: readlist list add NAME KEY...")


@list_.command()
@_name
@parameters.keys()
def add(name: str, keys: tuple[str, ...]) -> None:
    """Add papers to a new or old list, keeping any in the inbox. A/B is a section of A."""
    with opened() as database:
        ids = ids_of(database, keys)
        name = lists.add(database, name, ids)
    tell(f"Added {counted(len(ids), 'paper')} to {name}.")


@list_.command()
@_name
@parameters.keys()
def remove(name: str, keys: tuple[str, ...]) -> None:
    """Take papers off a list."""
    with opened() as database:
        count = lists.remove(database, name, ids_of(database, keys))
    tell(f"Took {counted(count, 'paper')} off {name}.")


@list_.command()
@_name
@parameters.key()
@click.argument("position", type=click.IntRange(1), help="1 is the top.")
def move(name: str, key: str, position: int) -> None:
    """Move a paper within a list. In place of KEY, a section's whole name moves that section."""
    with opened() as database:
        if key.casefold() in map(str.casefold, lists.sections_of(database, name)):
            lists.move_section(database, key, position)
        else:
            lists.move(database, name, lookup.by_key(database, key).id, position)
    tell(f"Moved {key}.")


@list_.command()
@click.argument("old", shell_complete=completion.lists)
@click.argument("new")
def rename(old: str, new: str) -> None:
    """Rename a list, with its sections."""
    with opened() as database:
        new = lists.rename(database, old, new)
    tell(f"Renamed the list to {new}.")


@list_.command()
@_name
def delete(name: str) -> None:
    """Delete a list. Its papers stay in the library."""
    with opened() as database:
        sections = lists.delete(database, name)
    tell(f"Deleted the list {name}; its papers are still in the library.")
    if sections:
        tell(f"It keeps {counted(len(sections), 'section')}; deleting it again deletes those.")
