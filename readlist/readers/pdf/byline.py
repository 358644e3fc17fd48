"""Reads the authors' names near a title. A list that is not surely whole is left out."""

import re
from collections.abc import Sequence

from readlist.readers.pdf.document import SOFT_HYPHEN
from readlist.readers.pdf.lines import Letter, Line, text_of

_CAPITALISED = r"(?:[dD]['’])?[^\W\d_a-zß-ÿ][^\W\d_]*+(?:[.'’‐‑-]++[^\W\d_]*+)*+"
_PARTICLE = "(?:van|von|der|den|de|del|della|di|da|dos|das|du|la|le|ten|ter|al|el|bin|y|e)"
_NAME = re.compile(rf"{_CAPITALISED}(?: (?:{_CAPITALISED}|{_PARTICLE})){{0,3}} {_CAPITALISED}")
_INSTITUTION = re.compile(
    r"(?i)univ|institu|depart|dept\b|school|college|research|laborat|cent(?:er|re|ro)\b|facult"
    r"|academy|hospital|corporation|scien|technol|engineering|anonymous|author|article|abstract|@"
    r"|\b(?:of|for|the|inc|ltd|ai|labs?|usa|uk|group|team|google|microsoft|deepmind|inria|cnrs)\b"
)
_TITLES = re.compile(
    r"^by\b|(?:(?:Senior|Student|Graduate|Life) )*(?:Member|Fellow),? +(?:IEEE|ACM)"
    r"|\b(?:Ph\.?D|M\.?D|MSc|MPH|BSc|MS|Dr|Prof)\b\.?|\([^()]*\)"
)
_PARTING = re.compile(r"[,;&·•|∗*†‡§¶⋆✉\d\ue000-\uf8ff]| \. | \.$|\b(?:and|AND|et|und)\b")
_SUFFIX = re.compile(r",(?= (?:Jr|Sr|II|III)\b)")
_ADDRESS = re.compile(r"\S*@\S*")
_END = re.compile(
    r"(?i)\W*(?:a ?b ?s ?t ?r ?a ?c ?t|summary|r[ée]sum[ée]|received|keywords|\d\.? +intro)"
)
_LINES_COMPARED = 60


def names_in(line: Line, common_words: set[str]) -> list[str]:
    """Return the line's names, or nothing if it holds anything else."""
    parts = _parts(_parted(line))
    return parts if all(_is_name(part, common_words) for part in parts) else []


def starts_a_list(line: Line, common_words: set[str]) -> bool:
    """The last name may be cut by the end of the line."""
    parts = _parts(_parted(line))
    return bool(parts) and all(_is_name(part, common_words) for part in parts[:-1] or parts)


def authors(lines: Sequence[Line], common_words: set[str]) -> list[str]:
    """Read the names on the first line, and on the later ones in the same type."""
    first, texts, last = lines[0], [""], lines[0]
    for line in lines[:_LINES_COMPARED]:
        if _END.match(line.text) or len(re.findall(r"\b[a-z]{3,}\b", line.text)) > 6:
            break
        if line.font != first.font or abs(line.size - first.size) > 0.04 * first.size:
            continue
        text = _parted(line)
        # A list that is set as a paragraph may break within a name.
        is_wrapped = last.base - line.base < 1.7 * line.size and len(_parts(texts[-1])) > 1
        cut = re.split(_PARTING, texts[-1])[-1].strip()
        is_cut = (
            is_wrapped
            and cut
            and not all(_is_name(part, common_words) for part in (cut, *_parts(text)[:1]))
        )
        if is_cut and _is_name(
            f"{cut} {''.join(_parts(text)[:1])}".replace(f"{SOFT_HYPHEN} ", ""), common_words
        ):
            texts[-1] = f"{texts[-1]} {text}".replace(f"{SOFT_HYPHEN} ", "")
        else:
            texts.append(text)
        last = line
    return _certain_names([_parts(text) for text in texts], common_words)


def _certain_names(rows: list[list[str]], common_words: set[str]) -> list[str]:
    names: list[str] = []
    after_institution = False
    for parts in filter(None, rows):
        found = [part for part in parts if _is_name(part, common_words)]
        if _INSTITUTION.search(" ".join(parts)) and parts[0] not in found:
            after_institution = True
        elif after_institution and found:
            # In the type of the affiliations, "Los Angeles" cannot be told from a name.
            return names if len(found) < len(parts) else []
        elif len(found) == len(parts):
            names += found
        elif found:
            return []
    return [name.title() if name.isupper() else name for name in dict.fromkeys(names)]


def _is_name(text: str, common_words: set[str]) -> bool:
    return bool(
        _NAME.fullmatch(text)
        and not _INSTITUTION.search(re.sub(r"\bAi\b", "", text))
        and not common_words.issuperset(text.lower().split())
    )


def _parts(text: str) -> list[str]:
    text = _TITLES.sub(",", _SUFFIX.sub("", _ADDRESS.sub(",", text)))
    return [" ".join(part.split()) for part in _PARTING.split(text) if re.search(r"\w\w", part)]


def _parted(line: Line) -> str:
    """Return the text with a comma for each superscript or wide gap, and with its spaces mended."""
    letters: list[Letter] = []
    before, has_space = line.letters[0], False
    for letter in line.letters:
        if letter.text.isspace():
            has_space = True
            continue
        gap = (letter.left - before.right) / line.size
        is_raised = letter.base - line.base > 0.2 * line.size and letter.size < 0.9 * line.size
        is_small_capital = before.text.isupper() and letter.size < 0.9 * before.size
        starts_a_word = before.text.islower() and letter.text.isupper() and gap > 0.1
        if is_raised or gap > 0.75:
            letters.append(letter._replace(text=","))
        elif (has_space and not is_small_capital) or starts_a_word:
            letters.append(letter._replace(text=" "))
        if not is_raised:
            letters.append(letter)
        before, has_space = letter, False
    # An accent that could not be joined to its letter is left over.
    return re.sub("[´¨ˆ˜ˇ˘˚˙¯˝¸`]", "\0", text_of(letters))
