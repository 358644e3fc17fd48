"""The commands that follow feeds and update them."""

from datetime import UTC, datetime

import click

from readlist.cli import parameters
from readlist.cli.commands.imports import report_import
from readlist.cli.context import opened
from readlist.cli.output import print_json, print_table, progress_bar, tell
from readlist.cli.parsing import Group
from readlist.library.feeds import following
from readlist.model.errors import ReadlistError

commands = Group()
_FEED = "arxiv:cs.LG, or arxiv: and a query in arXiv's own syntax."


@commands.command()
@parameters.joined("feed", _FEED, metavar="[FEED]")
@parameters.as_json("the feeds")
def follow(feed: str, as_json: bool) -> None:
    """Follow a feed, or list the feeds. This makes no request."""
    with opened() as database:
        if feed:
            tell(
                f"Following {following.follow(database, feed)}; “readlist update” gets its papers."
            )
        feeds = following.followed(database)
        marks = {name: following.mark_of(database, name) for name in feeds}
    updated = {name: mark and f"{mark:%Y-%m-%dT%H:%M:%SZ}" for name, mark in marks.items()}
    if as_json:
        print_json(
            [{"feed": name, "undecided": feeds[name], "updated": updated[name]} for name in feeds]
        )
    elif not feeds:
        tell("You follow no feed yet; try: readlist follow arxiv:cs.LG")
    elif not feed:
        print_table(
            (
                name,
                f"{feeds[name]:,} undecided",
                f"updated {mark.astimezone():%Y-%m-%d %H:%M}" if mark else "not updated yet",
            )
            for name, mark in marks.items()
        )


@commands.command()
@parameters.joined("feed", _FEED, required=True)
def unfollow(feed: str) -> None:
    """Stop following a feed. Its papers stay."""
    with opened() as database:
        tell(f"No longer following {following.unfollow(database, feed)}.")


@commands.command()
@click.option(
    "--since",
    metavar="YYYY-MM-DD",
    type=click.DateTime(["%Y-%m-%d"]),
    help="Start on this day, not at the last update.",
)
@parameters.as_json("the report")
def update(since: datetime | None, as_json: bool) -> None:
    """Get what the feeds have had since the last time; at first, the last 7 days."""
    from readlist.library.feeds import update

    with opened() as database, progress_bar() as progress:
        since = since.replace(tzinfo=UTC) if since else None
        imported, failures = update.update(database, since, progress)
    if as_json or imported.report.keys or not failures:
        report_import(imported, as_json=as_json)
    if failures:
        raise ReadlistError("\n".join(failures))
