import shutil

import numpy as np
import pytest

from readlist.ranking.encoder import MODEL_FILE, TOKENIZER_FILE, Encoder, ModelError


@pytest.fixture(scope="module")
def encoder(model_folder):
    return Encoder(model_folder, threads=1)


def test_texts_on_one_subject_are_near_without_a_shared_word(encoder):
    query = encoder.embed("drug discovery")
    near = encoder.embed("Generating molecules that bind to a protein target")
    assert query @ near > query @ encoder.embed("A parser for spoken Finnish") + 0.2


def test_exactly_256_tokens_are_read(encoder):
    def is_read(words_before):
        texts = ("sea " * words_before + last for last in ("wool", "bronze"))
        return not np.array_equal(*map(encoder.embed, texts))

    # Two of the tokens mark the start and the end.
    assert is_read(253) is True
    assert is_read(254) is False


@pytest.mark.parametrize("text", ["", "山水", "\udc80\0", "x" * 100_000], ids=range(4))
def test_any_text_gives_a_unit_vector(encoder, text):
    vector = encoder.embed(text)
    assert vector.shape == (encoder.dimensions,)
    assert np.linalg.norm(vector) == pytest.approx(1)


@pytest.mark.parametrize("name", [MODEL_FILE, TOKENIZER_FILE])
def test_a_damaged_or_missing_file_is_a_quiet_error(model_folder, tmp_path, name, capfd):
    folder = shutil.copytree(model_folder, tmp_path / "model")
    (folder / name).write_bytes((folder / name).read_bytes()[:5000])
    with pytest.raises(ModelError, match="cannot be loaded"):
        Encoder(folder, threads=1)
    (folder / name).unlink()
    with pytest.raises(ModelError, match="cannot be loaded"):
        Encoder(folder, threads=1)
    assert capfd.readouterr() == ("", "")
