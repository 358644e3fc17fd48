import os
from pathlib import Path

import pytest

from readlist.desktop import editor, viewer
from tests.helpers import posix_only, write

pytestmark = posix_only

COMMANDS = [
    (r"C:\Tools\Sumatra.exe", r"C:\Tools\Sumatra.exe"),
    (r"C:\Tools\Sumatra.exe", r"C:\Tools\Sumatra.exe -reuse-instance"),
    (r"C:\Program Files\Sumatra.exe", r"C:\Program Files\Sumatra.exe"),
    (r"C:\Program Files\Sumatra.exe", r'"C:\Program Files\Sumatra.exe" -reuse-instance'),
    ("my viewer", r"my\ viewer --fork"),
]


@pytest.fixture(params=COMMANDS)
def command(request, monkeypatch):
    """Names a program that writes "seen" into the file that it is given."""
    program, command = request.param
    write(program, '#!/bin/sh\nfor file; do :; done; printf seen > "$file"').chmod(0o755)
    monkeypatch.setenv("PATH", f"{Path.cwd()}{os.pathsep}{os.environ['PATH']}")
    return command


def test_the_viewer_is_found(command):
    viewer.open_pdf(Path("paper.pdf"), command)
    assert Path("paper.pdf").read_text("utf-8") == "seen"


def test_the_editor_is_found(command, monkeypatch):
    monkeypatch.setenv("EDITOR", command)
    assert editor.edit("") == "seen"
