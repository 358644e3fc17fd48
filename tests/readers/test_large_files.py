"""A file that is read in pieces gives what it gives when it is read whole."""

import json

import pytest

from readlist import ReadlistError
from readlist.readers import decoding
from readlist.readers.json import parts
from tests.helpers import read
from tests.readers.samples import PAPERS, generic

RECORDS = [generic(f"Paper {number} 🧦", *PAPERS[0][1:]) for number in range(300)]
RECORDS[200] = {"year": 2020}
DOCUMENTS = {
    "list": RECORDS,
    "by id": {f"id{number}": record for number, record in enumerate(RECORDS)},
    "groups": [{"venue": "ICLR", "papers": RECORDS[:150], "count": 150}, {"papers": RECORDS[150:]}],
}


def use_small_pieces(monkeypatch):
    monkeypatch.setattr(decoding, "_CHUNK", 500)
    monkeypatch.setattr(parts, "WINDOW", 3000)
    monkeypatch.setattr(parts, "_BATCH", 20)


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("shape", DOCUMENTS)
def test_json_of_any_shape(shape, indent, monkeypatch):
    text = json.dumps(DOCUMENTS[shape], indent=indent, ensure_ascii=False)
    whole = read(text)
    use_small_pieces(monkeypatch)
    assert len(whole.drafts) == 299
    assert read(text) == whole
    with pytest.raises(ReadlistError, match="damaged or cut off"):
        read(text[:-500])


@pytest.mark.parametrize("name", ["bibtex", "ris", "csl-json", "csv", "json"])
def test_our_own_exports(library, name, monkeypatch):
    text = library.export("", format=name, abstracts=True)
    whole = read(text)
    use_small_pieces(monkeypatch)
    assert len(whole.drafts) == 18
    assert read(text) == whole
