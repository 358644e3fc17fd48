"""Writes the command that cites papers in a manuscript."""

import re
from collections.abc import Sequence
from typing import Literal

Style = Literal["latex", "pandoc", "typst", "key"]
# Pandoc ends a key at doubled or final punctuation, unless the key is in braces.
_PANDOC_KEY = re.compile(r"\w+(?:[:.#$%&+?<>~/-]\w+)*")
_TYPST_KEY = re.compile(r"\w[\w:.-]*(?<![:.])")


def citation(keys: Sequence[str], style: Style, command: str = "cite") -> str:
    if style == "latex":
        return f"\\{command}{{{','.join(keys)}}}"
    if style == "pandoc":
        cited = (f"@{key}" if _PANDOC_KEY.fullmatch(key) else f"@{{{key}}}" for key in keys)
        return f"[{'; '.join(cited)}]"
    if style == "typst":
        cited = (
            f"@{key}" if _TYPST_KEY.fullmatch(key) else f'#cite(label("{key}"))' for key in keys
        )
        return " ".join(cited)
    return "\n".join(keys)
