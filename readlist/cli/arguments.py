"""Reads the command line. Only an exactly spelled option is an option, so `-is:skip` is text."""

import argparse
import os
import re
from collections.abc import Sequence

from readlist.cli import grammar

_LONG_OPTION = re.compile(r"--[A-Za-z][\w-]*(?:=.*)?", re.DOTALL)
# Stands before an argument that argparse would take for an option.
_SHIELD = "\0"


def subcommands(parser: argparse.ArgumentParser) -> dict[str, argparse.ArgumentParser]:
    groups = (
        action for action in parser._actions if isinstance(action, argparse._SubParsersAction)
    )
    return next((dict(group.choices) for group in groups), {})


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    root = grammar.build()
    if "_ARGCOMPLETE" in os.environ:
        import argcomplete

        argcomplete.autocomplete(root)
    parser, ordered, operands = _sorted_out(root, list(argv))
    if parser is root:
        arguments = root.parse_args(ordered)
        arguments.files = operands
        _refuse_mistyped_command(root, operands)
    else:
        shielded = [_SHIELD + text if text.startswith("-") else text for text in operands]
        arguments, extra = root.parse_known_args([*ordered, *shielded])
        if extra:
            parser.error(f"unexpected: {' '.join(extra).replace(_SHIELD, '')}")
        for name, value in vars(arguments).items():
            setattr(
                arguments,
                name,
                [_bare(one) for one in value] if isinstance(value, list) else _bare(value),
            )
    if arguments.version:
        arguments.handler = "lookups.version"
    arguments.wrong_usage = parser.error
    return arguments


def _bare(value: object) -> object:
    return value.removeprefix(_SHIELD) if isinstance(value, str) else value


def _sorted_out(
    parser: argparse.ArgumentParser, rest: list[str]
) -> tuple[argparse.ArgumentParser, list[str], list[str]]:
    """The command's parser; the command's words and options; and everything else."""
    ordered: list[str] = []
    operands: list[str] = []
    while rest:
        text = rest.pop(0)
        name = text.partition("=")[0] if text.startswith("--") else text
        option = parser._option_string_actions.get(name)
        if text == "--":
            return parser, ordered, operands + rest
        if option is not None:
            takes_next = option.nargs != 0 and name == text and rest
            ordered.append(f"{name}={rest.pop(0)}" if takes_next else text)
        elif _LONG_OPTION.fullmatch(text):
            hint = "; it goes before the command" if name == "--library" else ""
            parser.error(f"unknown option {name}{hint}")
        elif not operands and text in subcommands(parser):
            parser = subcommands(parser)[text]
            ordered.append(text)
        else:
            operands.append(text)
    return parser, ordered, operands


def _refuse_mistyped_command(root: argparse.ArgumentParser, operands: list[str]) -> None:
    if operands and re.fullmatch(r"[\w-]+", operands[0]) and not os.path.lexists(operands[0]):
        from difflib import get_close_matches

        close = get_close_matches(operands[0], subcommands(root), n=1)
        hint = f"did you mean “{close[0]}”?" if close else "see readlist --help"
        root.error(f"“{operands[0]}” is neither a command nor a file; {hint}")
