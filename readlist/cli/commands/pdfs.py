"""The `pdf` commands."""

from pathlib import Path

import click

from readlist.cli import parameters
from readlist.cli.context import ids_of, opened
from readlist.cli.output import progress_bar, tell
from readlist.cli.parsing import Group
from readlist.model.errors import ReadlistError
from readlist.text.display import counted, printable

commands = Group()


@commands.group()
def pdf() -> None:
    """Get, open, attach and detach the PDFs of papers."""


@pdf.command()
@parameters.keys()
def get(keys: tuple[str, ...]) -> None:
    """Download each paper's PDF, once, and print its path."""
    from readlist.library.pdfs import attachments

    with opened() as database, progress_bar() as progress:
        paths, failures = attachments.get(database, ids_of(database, keys), progress)
    if failures and not paths:
        raise ReadlistError("\n".join(failures))
    for failure in failures:
        tell(failure)
    for path in paths:
        print(printable(str(path)))
    tell(f"{counted(len(paths), 'PDF is', 'PDFs are')} on this disk.")


@pdf.command("open")
@parameters.key()
def open_(key: str) -> None:
    """Open a paper's PDF in your viewer, after getting it if need be."""
    from readlist.library.pdfs import attachments

    with opened() as database, progress_bar() as progress:
        for paper_id in ids_of(database, [key])[:1]:
            attachments.open_pdf(database, paper_id, progress)


@pdf.command()
@parameters.key()
@click.argument("file", type=click.Path(readable=False, path_type=Path))
def attach(key: str, file: Path) -> None:
    """Copy a PDF into the library's folder, as this paper's."""
    from readlist.library.papers import lookup
    from readlist.library.pdfs import attachments

    with opened() as database:
        tell(f"Attached as {attachments.attach(database, lookup.by_key(database, key).id, file)}.")


@pdf.command()
@parameters.key()
def detach(key: str) -> None:
    """Forget a paper's PDF. The file stays."""
    from readlist.library.papers import lookup
    from readlist.library.pdfs import attachments

    with opened() as database:
        tell(f"Detached; {attachments.detach(database, lookup.by_key(database, key).id)} stays.")
