"""Carries over the entries that a manuscript cites and only its old bibliography has."""

import json
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from readlist.desktop.files import read_bytes
from readlist.model.errors import ReadlistError
from readlist.readers import limits
from readlist.readers.bibtex.blocks import split_blocks


def text_of(path: Path) -> str:
    """Read a file so that each byte can be written back, whatever its encoding."""
    data = read_bytes(path, limits.BYTES) if path.is_file() else b""
    if b"\0" in data:
        raise ReadlistError(f"{path}: it is not UTF-8 text, so its entries cannot be kept.")
    return data.decode(errors="surrogateescape")


def with_cited(
    format_name: str, old: str, new: str, keys: Collection[str]
) -> tuple[str, list[str]]:
    """Add to `new` the old file's entries for these keys, where * is all. Name those added."""
    wanted = {key.lower() for key in keys}
    if format_name == "csl-json":
        return _with_items(old, new, wanted)
    if format_name != "bibtex":
        return new, []
    blocks = list(split_blocks(old))
    written, carried = {block.key.lower() for block in split_blocks(new)}, {}
    for _ in range(3):  # An entry's parent may have a parent of its own.
        for index, block in enumerate(blocks):
            if block.key.lower() not in written and wanted & {"*", block.key.lower()}:
                carried[index] = block
                wanted |= {name.lower() for name in block.parents}
    entries = [block for _, block in sorted(carried.items()) if block.kind == "entry"]
    if not entries:
        return new, []
    definitions = (block.text for block in blocks if block.kind in ("string", "preamble"))
    needed = [text for text in definitions if text not in new]
    parts = [*needed, new.strip(), *(block.text for block in entries)]
    return "\n\n".join(parts) + "\n", [block.key for block in entries]


def _with_items(old: str, new: str, wanted: set[str]) -> tuple[str, list[str]]:
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        ours = json.loads(new or "[]")
        written = {item["id"].lower() for item in ours}
        items = {str(item["id"]): item for item in json.loads(old.removeprefix("\ufeff"))}
        keys = [key for key in items if key.lower() not in written and wanted & {"*", key.lower()}]
        if keys:
            text = json.dumps([*ours, *map(items.get, keys)], ensure_ascii=False, indent=1)
            return f"{text}\n", keys
    return new, []
