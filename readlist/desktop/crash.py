"""Keeps the details of a bug for whoever will mend it."""

import sys
import tempfile
import traceback


def report() -> str:
    """One line on the exception being handled, which names a file that has the rest."""
    summary = f"readlist: this is a bug: {sys.exception()!r}."
    try:
        with tempfile.NamedTemporaryFile(
            "w",
            encoding="utf-8",
            errors="replace",
            prefix="readlist-bug-",
            suffix=".txt",
            delete=False,
        ) as file:
            traceback.print_exc(file=file)
    except OSError:
        return summary
    return f"{summary} The details are in {file.name}."
