"""Writes one web page that needs no script and loads nothing."""

from collections.abc import Iterable, Iterator
from typing import Any

from readlist.exporters.base import Options
from readlist.model.entry import Entry
from readlist.model.fields import links_of
from readlist.text.author_lists import byline
from readlist.text.links import is_web_address


def write(entries: Iterable[Entry], options: Options) -> Iterator[str]:
    from jinja2 import Environment, PackageLoader

    environment = Environment(
        loader=PackageLoader("readlist.exporters", "."),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template("page.html.jinja").generate(
        heading=options.heading or "Reading list",
        numbered=options.numbered,
        sections=options.sections,
        papers=(_shown(entry, options) for entry in entries),
    )


def _shown(entry: Entry, options: Options) -> dict[str, Any]:
    work = entry.work
    options.warnings.check_title(entry)
    return {
        "entry": entry,
        "work": work,
        "page": work.page if is_web_address(work.page or "") else None,
        "links": links_of(work),
        "people": byline(work.authors, work.extra),
        "caveat": "title guessed" if entry.is_guessed else "" if work.title else "no title yet",
    }
