"""Splits a command that the user has set, or paths that they have typed, into words."""

import re
import shlex
import shutil


def split_words(text: str) -> list[str]:
    """Split as a shell does, but keep the backslashes of Windows paths. May raise ValueError."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if re.search(r"\\\w", text):
        lexer.escape = ""
    return list(lexer)


def split_command(command: str) -> list[str]:
    """Split a command, unless all of it is the path of a program, spaces included."""
    return [command] if shutil.which(command) else split_words(command)
