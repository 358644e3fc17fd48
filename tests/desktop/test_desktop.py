import base64
import os
import stat
from pathlib import Path

import pytest

from readlist import ReadlistError
from readlist.desktop import browser, clipboard, files, settings
from tests.helpers import posix_only, write


def clipboard_holding(monkeypatch, keeps):
    held = [""]
    monkeypatch.setattr("pyperclip.copy", lambda text: held.append(text if keeps else ""))
    monkeypatch.setattr("pyperclip.paste", lambda: held[-1])


def test_a_copy_is_confirmed_by_reading_it_back(monkeypatch):
    clipboard_holding(monkeypatch, keeps=True)
    assert clipboard.copy("é", None).describe("it") == "Copied it."


@pytest.mark.parametrize("over_ssh", [False, True])
def test_otherwise_the_terminal_is_asked_and_nothing_is_claimed(monkeypatch, over_ssh):
    clipboard_holding(monkeypatch, keeps=over_ssh)
    if over_ssh:
        monkeypatch.setenv("SSH_TTY", "pts")
    sent = []
    assert "cannot confirm" in clipboard.copy("é", sent.append).describe("it")
    assert sent == [f"\x1b]52;c;{base64.b64encode('é'.encode()).decode()}\a"]


def test_a_failed_write_leaves_the_old_file_and_no_litter(monkeypatch):
    old = write("out.bib", "old")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ReadlistError, match=r"out\.bib: cannot write it: no space left"):
        files.write_atomically(old, "new")
    assert [(file.name, file.read_text("utf-8")) for file in Path().iterdir()] == [
        ("out.bib", "old")
    ]


@posix_only
def test_a_write_goes_through_a_link_and_keeps_the_mode():
    real = write("real.bib", "old")
    real.chmod(0o640)
    Path("link.bib").symlink_to(real)
    files.write_atomically(Path("link.bib"), "new")
    assert real.read_text("utf-8") == "new"
    assert stat.S_IMODE(real.stat().st_mode) == 0o640


def test_saving_the_theme_keeps_the_rest_of_the_settings():
    path = write("settings.toml", '# mine\n[keys]\nkeep = "a"\n')
    settings.save(path, "theme", "light")
    loaded = settings.load(path)
    assert loaded.theme == "light"
    assert loaded.keys == {"keep": ["a"]}
    assert loaded.warnings == []
    assert "# mine" in path.read_text("utf-8")


def test_damaged_settings_are_named_with_the_place_and_never_overwritten():
    path = write("settings.toml", "theme = \n")
    assert "line 1" in settings.load(path).warnings[0]
    with pytest.raises(ReadlistError):
        settings.save(path, "theme", "light")
    assert path.read_text("utf-8") == "theme = \n"


def test_only_web_addresses_are_opened():
    with pytest.raises(ReadlistError, match="not an http"):
        browser.open_page("file:///tmp/x")
