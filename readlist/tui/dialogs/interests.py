"""Adds, pauses and removes interests until the user is done, and offers the model."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from readlist.desktop import model_files
from readlist.text.display import one_line
from readlist.text.words import words
from readlist.tui.dialogs.base import Dialog
from readlist.tui.widgets.drawing import KEY, MUTED

_REMARK = "Papers about these come first. Type each in your own words, then enter."
_OFFER = f"a model that ranks by meaning too ({model_files.MEGABYTES} MB, from huggingface.co)"


class Wishes(NamedTuple):
    paused: dict[str, bool]
    """Each interest is a key, and its value says whether it is paused."""
    wants_model: bool


class InterestsForm(Dialog[Wishes]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "add", priority=True),
        Binding("down", "point(1)", priority=True),
        Binding("up", "point(-1)", priority=True),
        Binding("tab", "pause", priority=True),
        Binding("ctrl+x", "remove", priority=True),
        Binding("ctrl+g", "switch_model", priority=True),
    ]

    def __init__(
        self, paused: Mapping[str, bool], yields: Mapping[str, str], offers_model: bool
    ) -> None:
        super().__init__("Your interests", "↑↓ choose · tab pause · ctrl+x remove · esc done")
        self._paused, self._yields, self._wants_model = dict(paused), yields, False
        self._input = Input(placeholder="such as: equivariant models for chemistry", compact=True)
        self._options, self._offer = OptionList(compact=True), Static(id="offer")
        self._options.can_focus, self._offer.display = False, offers_model

    def body(self) -> ComposeResult:
        yield from (Static(_REMARK, classes="remark"), self._input, self._options, self._offer)

    def on_mount(self) -> None:
        self._draw(None)

    def _draw(self, pointer: int | None) -> None:
        self._options.set_options(
            Content.assemble(
                ("‖ " if is_paused else "• ", MUTED),
                (one_line(text), MUTED if is_paused else ""),
                (f"  {self._yields.get(text, '')}", MUTED),
                ("  paused" if is_paused else "", "$warning"),
            )
            for text, is_paused in self._paused.items()
        )
        self._options.highlighted = pointer if self._paused else None
        state = "☑ Will get" if self._wants_model else "☐ Get"
        self._offer.update(Content.assemble(("ctrl+g ", KEY), f"{state} {_OFFER}"))

    def action_add(self) -> None:
        text = one_line(self._input.value)
        known = {known.casefold(): known for known in self._paused}
        if not text:
            self.action_cancel()
        elif not words(text):
            self.show_error("An interest needs some words, such as: spiking networks")
        else:
            self._paused[known.get(text.casefold(), text)] = False
            self._input.clear()
            self._draw(None)

    def action_point(self, step: int) -> None:
        if self._paused:
            at = self._options.highlighted
            self._draw((min(step, 0) if at is None else at + step) % len(self._paused))

    def action_pause(self) -> None:
        if (at := self._options.highlighted) is not None:
            text = list(self._paused)[at]
            self._paused[text] = not self._paused[text]
            self._draw(at)

    def action_remove(self) -> None:
        if (at := self._options.highlighted) is not None:
            del self._paused[list(self._paused)[at]]
            self._draw(None)

    def action_switch_model(self) -> None:
        self._wants_model = self._offer.display and not self._wants_model
        self._draw(self._options.highlighted)

    def action_cancel(self) -> None:
        """Close, and keep all that was done. A line that was not entered is an interest too."""
        if words(text := one_line(self._input.value)):
            self._paused.setdefault(text, False)
        self.finish(Wishes(self._paused, self._wants_model))
