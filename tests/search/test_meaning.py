import shutil

from tests.helpers import KILN, TIDE, keys, write

POTTERY = 'about:"earthenware crockery"'


def test_papers_are_embedded_once_and_found_by_meaning(library, model, run):
    assert [run("index", "--json").json["embedded"] for _ in range(2)] == [18, 0]
    assert keys(library, "earthenware") == []
    assert keys(library, POTTERY)[0] == KILN
    library.mark(KILN, "skip")
    assert KILN not in keys(library, f"{POTTERY} is:inbox")
    assert KILN in run("search", "earthenware").out
    assert run("search", "earthenware", "--keys").out == ""


def test_an_edited_abstract_is_embedded_anew(library, model, run):
    run("index")
    run("edit", TIDE, "abstract=We bake sourdough loaves.")
    assert run("index", "--json").json == {"embedded": 1}
    assert run("search", 'about:"making bread"', "--keys").out.split()[0] == TIDE


def test_without_the_model_words_are_compared_and_that_is_said_once(library, run, caplog):
    result = run("search", 'about:"glaze zeppelins"', "--keys")
    assert result.out.split()[0] == KILN
    assert caplog.text.count("readlist index") == 1
    result = run("index")
    assert result.code == 1
    assert "READLIST_OFFLINE" in result.err


def test_a_damaged_model_is_named_and_search_goes_on(
    library, model_folder, run, monkeypatch, caplog
):
    shutil.copytree(model_folder, "model")
    monkeypatch.setenv("READLIST_MODEL", "model")
    run("index")
    write("model/onnx/model_quantized.onnx", b"socks")
    result = run("search", 'about:"glaze"', "--keys")
    assert result.code == 0
    assert result.out.split()[0] == KILN
    assert "cannot be loaded" in caplog.text
    assert run("index").code == 1
    assert run("topics").code == 0
    assert run("similar", KILN).code == 0


def test_damaged_vectors_are_made_again(library, model, run, path):
    run("index")
    (vectors,) = path.parent.glob(f"{path.name}.vectors")
    vectors.write_bytes(b"socks" * 1000)
    assert run("search", 'about:"glaze"', "--keys").out.split()[0] == KILN
    assert run("index", "--json").json == {"embedded": 18}
