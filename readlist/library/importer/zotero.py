"""Reads Zotero's library, from its data folder or its database."""

from dataclasses import replace
from pathlib import Path

from readlist.desktop import zotero
from readlist.model.errors import ReadlistError
from readlist.model.progress import Progress
from readlist.model.work import Draft
from readlist.readers.detection import with_arxiv_year
from readlist.readers.parsing import Parsed
from readlist.readers.zotero.library import Reader
from readlist.store.zotero import read_tables


def read(path: Path, progress: Progress) -> tuple[Parsed, list[Draft], list[str]]:
    """Return the papers, the PDFs that have no parent, and a report."""
    folder = path.absolute().parent
    linked_under = Path(zotero.preference("baseAttachmentPath") or folder)
    reader = Reader(read_tables(path, progress), folder, linked_under)
    parsed = reader.read(str(path), progress)
    if not (parsed.drafts or parsed.problems):
        raise ReadlistError(f"{path}: no papers found in Zotero's library.")
    report = list(reader.report(len(parsed.drafts)))
    alone = [draft for draft in parsed.drafts if draft.marks and not draft.marks.is_mirror]
    papers = (draft for draft in parsed.drafts if draft.marks and draft.marks.is_mirror)
    return replace(parsed, drafts=list(map(with_arxiv_year, papers))), alone, report
