"""What is read from the first pages of real papers, against their model-labelled truth."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from readlist.model.errors import ReadlistError
from readlist.model.work import Work
from readlist.readers.detection import with_arxiv_year
from readlist.readers.pdf import front_page
from readlist.text.words import words

TARGETS = {"title": (90, 2), "authors": (70, 4), "year": (50, 6), "doi": (80, 0)}


def _work(path: Path) -> Work:
    try:
        record = front_page.read(path).record
    except ReadlistError:
        return Work()
    record.headline = path.name
    return with_arxiv_year(record.draft(None)).work


def verdicts(data: Path) -> Iterator[tuple[str, str, str, object]]:
    """Yield each file and field, whether it is right, wrong or missing, and what was read."""
    folder = data / "first-pages"
    for truth in json.loads((folder / "manifest.json").read_text(encoding="utf-8")):
        work = _work(folder / truth["file"])
        pairs: dict[str, list[object]] = {
            "title": [words(title or "") for title in (work.title, truth["title"])],
            "authors": [
                [words(author.family)[-1:] for author in work.authors],
                [words(family)[-1:] for family in truth["authors"]],
            ],
            "year": [work.year, truth["year"]],
            "doi": [work.doi, truth.get("doi")],
        }
        for name, (found, expected) in pairs.items():
            if found or expected:
                verdict = "right" if found == expected else "wrong" if found else "missing"
                yield truth["file"], name, verdict, found


def main() -> None:
    found = list(verdicts(Path(os.environ["READLIST_TEST_DATA"])))
    for field, (least, most) in TARGETS.items():
        counts = Counter(verdict for _, name, verdict, _ in found if name == field)
        right, wrong = (100 * counts[verdict] / counts.total() for verdict in ("right", "wrong"))
        print(f"{field:8} {right:3.0f}% right (≥ {least}%), {wrong:3.0f}% wrong (≤ {most}%)")


if __name__ == "__main__":
    main()
