"""Reads text and people from JSON values of any shape."""

import re
from typing import Any

from readlist.readers import limits
from readlist.readers.record import BadRecordError, checked
from readlist.text.author_lists import from_names
from readlist.text.display import one_line
from readlist.text.names import OTHERS, Author, from_parts

Object = dict[str, Any]


def text_of(value: Any, depth: int = 0) -> str:
    if isinstance(value, str):
        return value
    if depth > limits.NESTING:
        raise BadRecordError(f"it is nested deeper than the limit of {limits.NESTING} levels")
    if isinstance(value, list):
        return "; ".join(filter(None, (text_of(item, depth + 1) for item in value)))
    if isinstance(value, dict):
        inner = next((value[name] for name in ("value", "name", "text") if name in value), None)
        return text_of(inner, depth + 1)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def within(item: Any, *path: str) -> Any:
    for name in path:
        item = item.get(name) if isinstance(item, dict) else None
    return item


def people_in(people: Any) -> list[Author]:
    listed = people if isinstance(people, list) else []
    if all(isinstance(person, str) for person in listed):
        return list(from_names([one_line(checked(name)) for name in listed]))
    return [author for person in listed for author in _person(person)]


def _person(person: Any) -> tuple[Author, ...]:
    parts = {
        re.sub("[-_]", "", name.lower()): one_line(checked(text_of(value)))
        for name, value in (person if isinstance(person, dict) else {"name": person}).items()
    }
    get = parts.get
    if literal := get("literal"):
        return (OTHERS if literal == "others" else Author(literal),)
    if family := get("family") or get("lastname") or get("last") or get("surname"):
        given = get("given") or get("firstname") or get("first") or ""
        author = from_parts(family, given, get("suffix", ""))
        particles = (get("droppingparticle"), get("nondroppingparticle"), author.particle)
        return (author._replace(particle=" ".join(filter(None, particles))),)
    if "sequence" in parts and get("name"):
        return (Author(parts["name"]),)
    return from_names([get("fullname") or get("name") or get("text") or get("given") or ""])
