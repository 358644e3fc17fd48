"""Finds the abbreviations that an abstract defines."""

import re

_BRACKETED = re.compile(r"\(([A-Z][A-Za-z-]{0,8}[A-Z]s?)\)")
_LONG_FORM = re.compile(r"[\w–-]+(?: [\w–-]+)+")


def long_forms(text: str) -> dict[str, str]:
    """Map each abbreviation in brackets to the words before it that it stands for."""
    found: dict[str, str] = {}
    for bracketed in _BRACKETED.finditer(text):
        short = bracketed[1]
        capitals = [letter.lower() for letter in short if letter.isupper()]
        before = text[max(bracketed.start() - 80, 0) : bracketed.start()].split()
        for count in range(2, min(len(capitals) + 2, len(before)) + 1):
            long = " ".join(before[-count:])
            letters = iter(long.lower())
            if long[0].lower() == capitals[0] and all(capital in letters for capital in capitals):
                if _LONG_FORM.fullmatch(long) and long.endswith("s") == short.endswith("s"):
                    found.setdefault(short, _as_in_sentence(long, text))
                break
    return found


def _as_in_sentence(long: str, text: str) -> str:
    """Drop a capital that only marks the start of a sentence."""
    first = long.split()[0].lower()
    return long.lower() if long[1:].islower() and f" {first}" in text else long
