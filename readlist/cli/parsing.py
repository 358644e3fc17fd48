"""Click's command classes, changed so that a query term such as `-is:skip` is not an option."""

import re
from collections.abc import Callable

import click

_LONG_OPTION = re.compile(r"--[A-Za-z][\w-]*(?:=.*)?", re.DOTALL)


def split_arguments(
    command: click.Command,
    ctx: click.Context,
    args: list[str],
    is_last: Callable[[str], object] = lambda _: False,
) -> tuple[list[str], list[str]]:
    """Separate the exactly spelled options, with their values, from the operands.

    Click's `ignore_unknown_options` is not enough: it reads `-offline` as `-o ffline`. If the
    first operand `is_last`, it and everything after it are operands.
    """
    known = {
        name: param
        for param in command.get_params(ctx)
        if isinstance(param, click.Option)
        for name in (*param.opts, *param.secondary_opts)
    }
    options: list[str] = []
    operands: list[str] = []
    rest = iter(args)
    for text in rest:
        name = text.partition("=")[0] if text.startswith("--") else text
        if text == "--":
            operands += rest
        elif name in known and (known[name].is_flag or name != text):
            options.append(text)
        elif name in known and (value := next(rest, None)) is not None:
            options += [name, value]
        elif ctx.resilient_parsing and text.startswith("--"):
            continue
        elif name in known:
            ctx.fail(f"{name} needs a value.")
        elif _LONG_OPTION.fullmatch(text):
            message = "--library goes before the command." if name == "--library" else None
            raise click.NoSuchOption(name, message, list(known), ctx)
        else:
            operands += [text, *rest] if not operands and is_last(text) else [text]
    return options, operands


class Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options, operands = split_arguments(self, ctx, args)
        return super().parse_args(ctx, [*options, "--", *operands])


class Group(click.Group):
    command_class = Command
    group_class = type

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)
