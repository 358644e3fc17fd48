"""Reads and writes the user's files, with errors that name them."""

import os
import stat
from pathlib import Path

from readlist.model.errors import ReadlistError, cause


def expanded(name: str | os.PathLike[str]) -> Path:
    # Path.expanduser raises on ~nobody.
    return Path(os.path.expanduser(name))  # noqa: PTH111


def read_bytes(path: Path, limit: int) -> bytes:
    """At most one byte past `limit`, which is how the caller sees that there was more."""
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > limit:
                raise ReadlistError(f"{path}: larger than the limit of {limit >> 20} MB.")
            return file.read(limit + 1)
    except OSError as error:
        raise ReadlistError(f"{path}: cannot read it: {cause(error)}.") from error


def write_atomically(path: Path, text: str) -> None:
    """A crash leaves either the old file or the new one."""
    try:
        mode = path.stat().st_mode if path.exists() else None
        if mode is not None and not stat.S_ISREG(mode):
            # A device or a pipe must be written to, not replaced.
            path.write_text(text, encoding="utf-8")
            return
        target = path.resolve()
        partial = target.with_name(f".readlist-{os.urandom(4).hex()}.partial")
        try:
            with partial.open("x", encoding="utf-8", newline="") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if mode is not None:
                partial.chmod(stat.S_IMODE(mode))
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise ReadlistError(f"{path}: cannot write it: {cause(error)}.") from error


def completions(typed: str) -> list[str]:
    """The paths that begin as typed, in the user's own spelling; folders end with a slash."""
    folder, separator, start = typed.rpartition("/")
    try:
        with os.scandir(expanded(folder + separator or ".")) as found:
            names = [
                entry.name + ("/" if entry.is_dir() else "")
                for entry in found
                if entry.name.startswith(start) and (start or not entry.name.startswith("."))
            ]
    except (OSError, ValueError):
        return []
    return [folder + separator + name for name in sorted(names, key=str.casefold)]
