"""The child process that reads PDFs: a path in on each line, and its contents out, as JSON."""

import json
import signal
import sys
from contextlib import closing
from pathlib import Path

from readlist.model.errors import ReadlistError
from readlist.readers import limits
from readlist.readers.pdf.annotations import highlights_on
from readlist.readers.pdf.document import mended, opened


def _contents(path: Path) -> list[object]:
    pages, highlights, problem = [], [], ""
    try:
        with opened(path) as document:
            if len(document) > limits.PDF_PAGES:
                problem = (
                    f"only the first {limits.PDF_PAGES:,} of its {len(document):,} pages were read"
                )
            for number in range(1, min(len(document), limits.PDF_PAGES) + 1):
                with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
                    pages.append(mended(text.get_text_range()[: limits.FIELD_LENGTH]))
                    highlights += highlights_on(page, text, number, pages[-1])
    except ReadlistError as error:
        problem = str(error)
    if not (problem or any(map(str.strip, pages))):
        problem = "it has no text, so it may be a scan"
    return [pages, highlights, problem]


if __name__ == "__main__":
    # The parent hears Ctrl-C, and then ends this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for line in sys.stdin:
        print(json.dumps(_contents(Path(json.loads(line)))), flush=True)
