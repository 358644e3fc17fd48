import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from readlist import Library
from readlist.desktop.paths import LibraryFiles
from readlist.library.maintenance import backups
from tests.helpers import QUIET, SEEDS, TIDE, keys, write


def scribble(path, table):
    with closing(sqlite3.connect(path)) as connection:
        (page,) = connection.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", [table]
        ).fetchone()
        (size,) = connection.execute("PRAGMA page_size").fetchone()
    with Path(path).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def test_a_restore_reaches_an_open_library_and_keeps_what_it_replaces(library, run, path):
    library.star(TIDE)
    assert run("backup", "monday.db").code == 0
    assert run("backup", "monday.db").code == run("backup", path, "--force").code == 1
    library.star(QUIET)
    assert run("restore", "monday.db").code == 0
    assert keys(library, "is:starred") == [TIDE]
    (kept,) = LibraryFiles(path).backups.glob("before-restore-*.db")
    assert run("--library", kept, "search", "is:starred", "--keys").out.split() == [TIDE, QUIET]


@pytest.mark.parametrize("fault", ["missing", "empty", "text", "damaged"])
def test_a_bad_backup_is_refused(library, run, fault):
    if fault == "damaged":
        run("backup", "bad.db")
        scribble("bad.db", "paper")
    elif fault != "missing":
        write("bad.db", "" if fault == "empty" else "my thesis\n" * 200)
    result = run("restore", "bad.db")
    assert result.code == 1
    assert "bad.db" in result.err
    assert len(library.search()) == 18


@pytest.mark.parametrize(
    "ruin", [lambda path: scribble(path, "paper"), lambda path: path.write_bytes(b"x" * 9000)]
)
def test_doctor_names_a_backup_that_brings_a_damaged_library_back(run, path, ruin):
    run("import", SEEDS[0])
    ruin(path)
    ruined = path.read_bytes()
    assert "damaged" in run("search").err
    result = run("doctor")
    newest = backups.newest_backup(path)
    assert result.code == 1
    assert str(newest) in result.out
    assert run("restore", newest).code == run("doctor").code == 0
    assert len(run("search", "--json").json) == 10
    assert [file.read_bytes() for file in LibraryFiles(path).backups.glob("damaged-*.db")] == [
        ruined
    ]


@pytest.mark.parametrize(
    "harm",
    [
        "INSERT INTO text_index (text_index) VALUES ('delete-all')",
        "DELETE FROM head_index_data",
        "DELETE FROM text_index_docsize",
        "DROP TABLE text_index",
        "DELETE FROM word",
        "DELETE FROM identity",
    ],
)
def test_doctor_rebuilds_what_is_derived(run, path, harm):
    run("import", SEEDS[0])
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(harm)
    result = run("doctor")
    assert result.code == 0
    assert "repaired" in result.out
    assert "repaired" not in run("doctor").out
    assert run("search", "tidegrpah", "--keys").out == f"{TIDE}\n"
    assert run("show", TIDE).code == 0


def test_a_missing_clipboard_or_bad_settings_only_warn(run):
    write("settings.toml", "theme = ")
    result = run("doctor")
    assert result.code == 0
    assert "warning\tclipboard" in result.out
    assert "warning\tsettings" in result.out


def test_automatic_backups_come_daily_and_rotate(run, path, monkeypatch):
    run("import", SEEDS[0])
    run("star", TIDE)
    assert len(list(LibraryFiles(path).backups.iterdir())) == 1
    monkeypatch.setattr(backups, "_DAY_SECONDS", 0)
    for day in range(5):
        run("note", TIDE, f"day {day}")
    assert len(list(LibraryFiles(path).backups.iterdir())) == backups.KEPT
    with Library.open(backups.newest_backup(path)) as newest:
        assert newest.get(TIDE).note == "day 4"


def test_the_python_interface_gets_daily_backups_too(empty, path):
    empty.import_file(SEEDS[0])
    with Library.open(backups.newest_backup(path)) as backup:
        assert len(backup.search()) == 10


def test_a_failed_daily_backup_is_logged_and_the_change_stands(empty, path, caplog):
    write(LibraryFiles(path).backups, "a file in the folder's way")
    assert empty.import_file(SEEDS[0]).added == len(empty.search()) == 10
    assert "The daily backup failed" in caplog.text


def test_an_empty_file_beside_backups_with_papers_is_not_sound(path, run):
    run("import", SEEDS[0])
    path.write_bytes(b"")
    result = run("doctor")
    assert result.code == 1
    assert "daily-" in result.out + result.err
