"""Tells which of a work's imported fields are the user's own, or name a file on their disk."""

import re
from collections.abc import Callable
from dataclasses import replace

from readlist.model.work import Work
from readlist.text.links import is_local_path, is_web_address

# What JabRef, BibDesk, Mendeley, Zotero, CiteULike, BibSonomy and people add to an entry.
_PRIVATE = re.compile(
    r"""(?x) (?:.*[-_:.+])? (?:my|user|personal|private|own)?
    (?: comments? | reviews? | annot(?:e|ations?)? | notes | remarks? | summary | todo | highlights?
      | groups? | tags? | labels | collections? | folders? | projects? | owner | username
      | rank(?:ing)? | rating | stars? | starred | priority | relevance | printed | qualityassured
      | (?:un|to)?read | read(?:ing)?-?status | marked(?:entry)? | colou?r | timestamp
      | memo | thoughts | opinion | ideas? | favou?rite | flag(?:ged)? | categor(?:y|ies) | mine
    ) (?:[-_:.+].* | \d*)
    | (?:my|user|personal|private|own|research)[-_]?(?:note|keywords)s?
    | note[-_]?\d+ | citeulike-.* | date-?(?:added|modified|read) | (?:added|posted)-(?:at|by)
    | (?:creation|modification)date"""
)
_FILE = re.compile(
    r"(?:.*[-_])?(?:local)?(?:files?|filename|path|pdf|attachments?)[-_]?\d*|local-?url.*"
)


def without_private_fields(work: Work) -> Work:
    # DBLP, which signs its entries with `bibsource`, stamps them with a time of its own.
    public = {"timestamp"} if "bibsource" in work.extra else set()
    return _without(work, lambda name, _: name not in public and bool(_PRIVATE.fullmatch(name)))


def without_paths(work: Work) -> Work:
    return _without(work, _is_path)


def _is_path(name: str, text: str) -> bool:
    return is_local_path(text) or bool(_FILE.fullmatch(name) and not is_web_address(text))


def _without(work: Work, is_unwanted: Callable[[str, str], bool]) -> Work:
    """Return the same object if it has no unwanted field."""
    extra = {name: text for name, text in work.extra.items() if not is_unwanted(name, text)}
    return work if len(extra) == len(work.extra) else replace(work, extra=extra)
