"""The `pick` command."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

import click

from readlist.cli import parameters
from readlist.cli.context import opened
from readlist.cli.parsing import Group
from readlist.exporters.cite import Style, citation
from readlist.model.errors import ReadlistError

commands = Group()


@commands.command()
@parameters.query("The search to start with.")
@click.option(
    "--as",
    "style",
    type=click.Choice(get_args(Style)),
    default="latex",
    help="Print \\cite{a,b} (the default), [@a; @b], @a @b or the keys.",
)
@click.option("--command", metavar="NAME", default="cite", help="The LaTeX command, such as citep.")
def pick(query: str, style: Style, command: str) -> None:
    """Choose papers on the terminal, and print their citation."""
    with opened() as database, _on_the_terminal():
        from readlist.desktop import paths, settings
        from readlist.tui.picker import Picker

        keys = Picker(database, settings.load(paths.settings_path()), query).run()
    if not keys:
        raise click.exceptions.Exit(1)
    print(citation(keys, style, command.removeprefix("\\")))


@contextmanager
def _on_the_terminal() -> Iterator[None]:
    """Point the standard streams at the terminal, since an editor has captured them."""
    own = next((stream for stream in range(3) if os.isatty(stream)), None)
    try:
        terminal = os.open("/dev/tty", os.O_RDWR) if own is None else os.dup(own)
    except OSError as error:
        raise ReadlistError("“pick” needs a terminal; in a script, use “search --keys”.") from error
    captured = [os.dup(stream) for stream in range(3)]
    try:
        for stream in range(3):
            os.dup2(terminal, stream)
        yield
    finally:
        for stream, saved in enumerate(captured):
            os.dup2(saved, stream)
            os.close(saved)
        os.close(terminal)
