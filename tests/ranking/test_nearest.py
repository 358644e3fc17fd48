import numpy as np

from readlist.ranking.nearest import about, similar
from tests.ranking.generated import embeddings, subjects_of

VECTORS = embeddings(subjects_of(range(600)))
NO_WORDS = np.zeros(600)


def matching(*rows):
    return np.isin(np.arange(600), rows).astype(float)


def test_meaning_alone_finds_a_subject():
    assert subjects_of(about(embeddings([2])[0], VECTORS, NO_WORDS, 100)) == [2] * 100


def test_words_decide_among_papers_of_like_meaning():
    assert about(embeddings([2])[0], VECTORS, matching(302), 5)[0] == 302


def test_papers_without_an_embedding_are_found_by_words_only():
    vectors = VECTORS.copy()
    vectors[3:] = 0
    found = about(VECTORS[2], vectors, matching(8, 14), 200).tolist()
    assert sorted(found) == [0, 1, 2, 8, 14]
    assert set(found[:3]) == {2, 8, 14}
    assert about(VECTORS[2], vectors[:0], NO_WORDS[:0], 200).size == 0


def test_similar_leaves_the_paper_itself_out():
    found = similar(1, VECTORS, 9 * matching(1) + matching(7), 5)
    assert found[0] == 7
    assert subjects_of(found) == [1] * 5
    assert 1 not in found
    assert similar(1, 0 * VECTORS, matching(1, 7), 5).tolist() == [7]
