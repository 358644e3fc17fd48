import json
import os
from pathlib import Path

import pytest

from readlist.library.pdfs import reading
from readlist.model.errors import CancelledError
from readlist.readers import limits
from readlist.store.upkeep import health
from readlist.text.words import words
from tests.helpers import KILN, QUIET, TIDE, keys, write
from tests.library.pdfs.samples import document, mark

PAGES = [
    ["Zebras graze beside the V´erification of", "our quagga counts and self-", "taught yaks."],
    ["Nothing here.", "Every wombat needs a mar-", "supial pouch to sleep in."],
]


@pytest.fixture
def attached(library, run):
    run("pdf", "attach", TIDE, write("a.pdf", document(PAGES)))
    return Path(library.get(TIDE).file)


@pytest.mark.parametrize(
    ("query", "page", "shown"),
    [
        ("text:zebra", 1, "Zebras graze"),
        ("text:verification", 1, "Vérification"),
        ('text:"of our quagga"', 1, "of our quagga"),
        ('text:"self taught yaks"', 1, "self-taught"),
        ('text:"marsupial pouch"', 2, "marsupial pouch"),
        ("text:wombat -text:llama harbour", 2, "wombat"),
    ],
)
def test_words_are_found_with_their_passage_and_page(attached, run, query, page, shown):
    (paper,) = run("search", query, "--json").json
    (passage,) = paper["passages"]
    assert passage["file"] == str(attached)
    assert passage["page"] == page
    assert shown in passage["text"]
    assert f"p. {page}: " in run("search", query).out


def test_a_plain_search_has_no_passages_and_points_to_the_files(attached, run):
    assert "passages" not in run("search", "harbour", "--json").json[0]
    assert "readlist search text:wombat" in run("search", "wombat").err
    assert run("search", 'text:"pouch marsupial"', "--keys").out == ""


def test_highlights_follow_the_file_and_go_out_only_with_notes(attached, library, database, run):
    assert library.get(TIDE).highlights == []
    marks = mark(1, 4, 17, "Count the okapis") + mark(0, 0, 6) + mark(0, 7, 12, kind="StrikeOut")
    attached.write_bytes(document(PAGES, marks))
    assert keys(library, "okapis") == keys(library, "has:highlights") == [TIDE]
    assert library.get(TIDE).highlights == [
        {"page": 1, "text": "Zebras", "comment": "", "color": "#ffff00"},
        {"page": 1, "text": "quagga counts", "comment": "Count the okapis", "color": "#ffff00"},
    ]
    for format in ("bibtex", "markdown", "ris", "csl-json", "csv", "html", "json"):
        assert "okapis" in library.export("", format=format, notes=True)
        assert "okapis" not in library.export("", format=format, notes=False)
    run("delete", TIDE)
    run("undo")
    assert keys(library, "okapis") == [TIDE]
    run("pdf", "detach", TIDE)
    assert keys(library, "okapis") == keys(library, "text:wombat") == []
    assert health.index_agrees(database)
    assert attached.read_bytes() == document(PAGES, marks)


def test_a_search_reads_every_new_file_but_a_plain_bibliography_waits_for_none(library, run, path):
    for number in range(40):
        pdf = document([["Zebras graze"]], mark(0, 0, 6, f"okapi{number}"))
        run("pdf", "attach", TIDE, write("a.pdf", pdf))
    run("export", "--all", "-o", "refs.bib", "--live")
    run("live", "update")
    assert not path.with_suffix(".db.texts").exists()
    assert keys(library, '"okapi39"') == [TIDE]


def test_a_notes_folder_gets_highlights_and_is_searched(attached, library, run):
    library.star([TIDE, KILN])
    run("export", "--format", "notes", "-o", "notes", "--live")
    attached.write_bytes(document(PAGES, mark(0, 0, 6)))
    run("live", "update")
    text = Path(f"notes/{TIDE}.md").read_text("utf-8")
    assert "- p. 1: “Zebras”" in text
    assert f"({attached.as_uri()})" in text
    assert "starred: true" in text
    with Path(f"notes/{KILN}.md").open("a") as file:
        file.write("\nAsk about the axolotl.\n")
    (paper,) = library.search("text:axolotl")
    assert (paper.key, paper.passages[0]["page"]) == (KILN, None)
    assert keys(library, "text:glaze") == []


@pytest.mark.parametrize("content", [None, b"no database"])
def test_the_index_may_be_deleted_or_damaged(attached, library, path, content):
    assert keys(library, "text:wombat") == [TIDE]
    os.remove(f"{path}.texts")  # noqa: PTH107
    if content:
        write(f"{path}.texts", content)
    assert keys(library, "text:wombat") == [TIDE]


def test_a_file_that_cannot_be_read_whole_is_named_once(attached, run):
    run("pdf", "attach", KILN, write("cut.pdf", document(PAGES)[:60]))
    run("pdf", "attach", KILN, write("scan.pdf", document([[]])))
    run("pdf", "attach", QUIET, write("long.pdf", document([["A wombat."]] * 1001)))
    result = run("search", "text:wombat", "--keys")
    assert result.out.split() == [TIDE, QUIET]
    for cause in ("damaged", "scan", "first 1,000 of its 1,001 pages"):
        assert result.err.count(cause) == 1
    assert run("search", "text:wombat", "--keys").err == ""


def test_a_file_that_takes_too_long_is_given_up(attached, database, monkeypatch):
    monkeypatch.setattr(limits, "PDF_SECONDS", 0)
    attached.write_bytes(document(PAGES[:1]))
    (problem,) = reading.catch_up(database)
    assert "takes over 0 seconds" in problem


def test_reading_goes_on_where_it_was_cancelled(library, database, run):
    for number, key in enumerate(keys(library)[:4]):
        run("pdf", "attach", key, write("a.pdf", document([[f"Wombat {number}"]])))
    totals = []

    def cancel_halfway(stage, done, total):
        totals.append(total)
        if done == 2:
            raise CancelledError

    with pytest.raises(CancelledError):
        reading.catch_up(database, progress=cancel_halfway)
    reading.catch_up(database, progress=cancel_halfway)
    assert totals[-1] == 2
    assert len(keys(library, "text:wombat")) == 4


def test_real_highlights_agree_with_pdfannots(library, run, data):
    manifest = json.loads((data / "annotated" / "manifest.json").read_text(encoding="utf-8"))
    for key, stated in zip(keys(library), manifest, strict=False):
        run("pdf", "attach", key, data / "annotated" / stated["file"])
        found, expected = (
            [(item["page"], words(item["text"]), item["comment"]) for item in items]
            for items in (library.get(key).highlights, stated["highlights"])
        )
        assert found == expected
