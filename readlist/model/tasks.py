"""The groups in which `--help`, the app's help and its palette list what can be done."""

from enum import StrEnum


class Task(StrEnum):
    """The daily ones come first."""

    TRIAGE = "Triage"
    FIND = "Find"
    READ = "Read and annotate"
    BRING_IN = "Bring in"
    CITE = "Cite and export"
    ORGANISE = "Organise"
    CORRECT = "Correct"
    KEEP_SAFE = "Keep safe"
