"""Reads arXiv's daily e-mail, as pasted text or as a saved message."""

import re
from dataclasses import dataclass, field
from functools import partial

from readlist.model.progress import tracked
from readlist.readers import arxiv
from readlist.readers.parsing import InputFile, Parsed, Sample
from readlist.readers.record import Record
from readlist.readers.tables.delimited import separator_of

_ENTRY = re.compile(r"(?m)^[> ]*+\\\\ *+\n(?:[> ]*+\n)?[> ]*+arXiv:\S")
_HEADERS = re.compile(r"(?:From .*+\n)?(?:[\w-]++:.*+\n(?:[ \t].*+\n)*+)++")
_LABEL = re.compile(r"([A-Z][\w-]{1,20}): *")
_END = re.compile(r"\\\\ *\(|-{20}|%%")
_USED = ("Title", "Authors", "Author", "Categories", "Comments", "Journal-ref", "DOI", "Date")


@dataclass
class _Entry:
    line: int
    arxiv_id: str
    fields: dict[str, list[str]] = field(default_factory=dict)
    abstract: list[str] | None = None


def recognises(sample: Sample) -> bool:
    # A sheet may hold a mailing in a cell.
    return _is_message(sample.text) or (_is_mailing(sample.above) and not separator_of(sample.text))


def _is_mailing(sample: str) -> bool:
    return _ENTRY.search(sample) is not None


def _is_message(sample: str) -> bool:
    """Tell whether the text opens with the headers of an e-mail."""
    headers = _HEADERS.match(sample)
    names = set(re.findall(r"(?m)^[\w-]+(?=:)", headers[0].lower())) if headers else set()
    return {"from", "subject"} <= names and "title" not in names


def read(source: InputFile) -> Parsed:
    text = _bodies(source) if _is_message(source.sample) else source.text
    if not _is_mailing(text):
        raise source.refusal(
            "this e-mail is not arXiv’s daily mailing; save its text or attachment, and import that"
        )
    parsed = Parsed(source.name)
    for entry in tracked(_entries(text), "Reading", source.progress):
        parsed.add(entry.line, partial(_record, entry))
    return parsed


def _bodies(source: InputFile) -> str:
    """Return the decoded plain text of a message, or of every message in an mbox file."""
    import email

    texts = []
    messages = re.split(rb"(?m)^From \S++ ++\w{3} \w{3} .*+\n", source.text.encode())
    try:
        for message in map(email.message_from_bytes, messages):
            for part in message.walk():
                data = part.get_payload(decode=True)
                if part.get_content_type() == "text/plain" and isinstance(data, bytes):
                    texts.append(InputFile(source.name, data).text)
    except RecursionError as error:
        raise source.refusal("this e-mail is nested too deeply") from error
    return "\n".join(texts)


def _entries(text: str) -> list[_Entry]:
    entries: list[_Entry] = []
    entry: _Entry | None = None
    value: list[str] = []
    after_marker = False
    # A forwarded mailing has a > before every line.
    is_quoted = (first := _ENTRY.search(text)) and ">" in first[0]
    for number, raw in enumerate(text.split("\n"), 1):
        line = re.sub(r"^(?:> ?)+", "", raw) if is_quoted else raw
        stripped = line.strip()
        if after_marker and re.fullmatch(r"arXiv:\S++(?: \(\*.*)?", stripped):
            entries.append(entry := _Entry(number, stripped.split()[0]))
            value = []
        elif entry is None or _END.match(stripped):
            entry = None
        elif entry.abstract is not None:
            entry.abstract += [] if stripped == "\\\\" else [line]
        elif stripped == "\\\\":
            entry.abstract = []
        elif label := _LABEL.match(line):
            value = entry.fields[label[1]] = [line[label.end() :]]
        elif not line.startswith("replaced with"):
            value.append(stripped)
        after_marker = stripped == "\\\\" or (after_marker and not stripped)
    return entries


def _record(entry: _Entry) -> Record:
    def get(name: str) -> str:
        return " ".join(entry.fields.get(name, [])).strip()

    record = Record(
        title=get("Title"),
        # An indented line opens a paragraph.
        abstract="\n".join(entry.abstract or []).strip().replace("\n  ", "\n\n"),
        authors=arxiv.authors_in(get("Authors") or get("Author")),
        doi=get("DOI"),
        arxiv=entry.arxiv_id,
        urls=[f"https://arxiv.org/abs/{entry.arxiv_id.removeprefix('arXiv:')}"],
        ignored=[name for name in entry.fields if name not in _USED],
    )
    return arxiv.add_remarks(record, get("Categories").split(), get("Comments"), get("Journal-ref"))
