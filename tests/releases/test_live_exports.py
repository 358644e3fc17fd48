"""`live-1/` holds the live exports that the release of revision 0002 made of its saved library."""

import lzma
import shutil
from pathlib import Path

import pytest

from tests.helpers import KILN, TIDE, write
from tests.library.export.test_note_folder import properties

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
def released(path, tmp_path):
    path.write_bytes(lzma.decompress((HERE / "saved/0002.db.xz").read_bytes()))
    shutil.copytree(HERE / "live-1", tmp_path, dirs_exist_ok=True)
    for record in Path("records").rename(f"{path}.live").iterdir():
        write(record, record.read_text("utf-8").replace("FOLDER", tmp_path.as_posix()))


def test_they_go_on_with_the_new_defaults(run):
    run("tag", "cs.LG", TIDE)
    assert "live export" not in run("edit", TIDE, "year=1999").err
    for name in ("refs.bib", "cited.bib", "list.md", "asked.md", f"vault/{TIDE}.md"):
        assert "1999" in Path(name).read_text("utf-8")
    assert "山" not in Path("list.md").read_text("utf-8")
    assert "山" in Path("asked.md").read_text("utf-8")
    assert properties(Path(f"vault/{TIDE}.md"))["tags"] == ["cs-LG", "first", "Sea-level"]
    assert [export["error"] for export in run("live", "--json").json] == [None] * 5


def test_they_are_bound_before_the_first_change(run):
    run("list", "rename", "Friday", "Monday")
    assert KILN in Path("refs.bib").read_text("utf-8")


def test_an_old_key_stays_after_the_first_change(run):
    run("edit", TIDE, "key=tides")
    assert TIDE in Path("refs.bib").read_text("utf-8")
    assert Path("vault/tides.md").exists()
