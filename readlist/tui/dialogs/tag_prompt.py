"""Asks for the tags to add or remove."""

import re
from collections.abc import Sequence

from readlist.tui.dialogs.prompt import Prompt, Suggestion, names_or_new

_FIRST = 6
"""The paper's keywords follow this many of the most used tags."""


def parse_tags(typed: str, known: Sequence[str]) -> tuple[list[str], list[str]]:
    """Split "a, -b" into the tags to add and to remove. A known tag keeps its own commas."""
    whole = (rf"[-# ]*{re.escape(tag)} *(?=,|$)|" for tag in sorted(known)[::-1] if "," in tag)
    parts = re.findall(f"(?i){''.join(whole)}[^,]+", typed)
    names = [name for part in parts if (name := part.strip()).strip("-# ")]
    added = [name for name in names if not name.startswith("-")]
    return added, [name[1:] for name in names if name.startswith("-")]


class TagPrompt(Prompt):
    def __init__(
        self, heading: str, known: Sequence[str], held: Sequence[str], keywords: Sequence[str]
    ) -> None:
        # A comma would split a keyword into two tags.
        folded = {tag.casefold() for tag in known}
        new = (word for word in keywords if word.casefold() not in folded and "," not in word)
        offered = dict.fromkeys(known[:_FIRST], "") | dict.fromkeys(new, "its keyword")
        offered |= dict.fromkeys(known, "")

        def suggest(typed: str) -> list[Suggestion]:
            done, comma, last = typed.rpartition(",")
            name = last.strip().lstrip("-#")
            if sign := "-" if last.strip().startswith("-") else "":
                found = names_or_new(name, dict.fromkeys(held or known, ""))
            else:
                found = names_or_new(
                    name, {tag: offered[tag] for tag in offered if name or tag not in held}, "tag"
                )
            prefix = f"{done}{comma} ".lstrip() + sign
            return [tag._replace(text=prefix + tag.text, label=sign + tag.text) for tag in found]

        now = f"Now: {', '.join(held)}. " if held else ""
        super().__init__(heading, suggest, remark=f"{now}Commas separate tags; -name removes one.")
