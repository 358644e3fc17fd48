"""Adds, pauses and removes the user's interests."""

from readlist.library.steps import step
from readlist.model.errors import ReadlistError
from readlist.store.connection import Database
from readlist.store.queries import interests as typed
from readlist.store.queries import paused_interests as paused
from readlist.text.display import one_line, shorten
from readlist.text.words import words

__all__ = ["add", "pause", "paused", "remove", "typed"]


def add(database: Database, text: str) -> None:
    text = one_line(text)
    if not words(text):
        raise ReadlistError("An interest needs some words, such as: spiking networks")
    with step(database) as writer:
        writer.label = f"add the interest “{shorten(text, 40)}”"
        writer.add_interests([text])
        writer.pause_interest(text, False)


def _existing(database: Database, text: str) -> str:
    for held in typed(database):
        if held.casefold() == one_line(text).casefold():
            return held
    raise ReadlistError(f"“{one_line(text)}” is not among your interests.")


def remove(database: Database, text: str) -> None:
    with step(database) as writer:
        text = _existing(database, text)
        writer.label = f"remove the interest “{shorten(text, 40)}”"
        writer.remove_interest(text)


def pause(database: Database, text: str, paused: bool = True) -> None:
    """Stop putting an interest's papers first, or with False resume it."""
    with step(database) as writer:
        text = _existing(database, text)
        writer.label = f"{'pause' if paused else 'resume'} the interest “{shorten(text, 40)}”"
        writer.pause_interest(text, paused)
