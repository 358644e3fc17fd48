"""Finds the folders that ship with the program."""

from pathlib import Path
from typing import Literal


def bundled(name: Literal["migrations", "seeds"]) -> Path:
    """Inside the package when installed from a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / name if (package / name).is_dir() else package.parent / name
