"""How well titles are guessed when half of each list is missing from the other.

`--fit` prints new weights, from other venues than those reported.
"""

import random
import sys

import numpy as np
from scipy.optimize import minimize

from benchmarks import corpus
from readlist.ranking import titles
from readlist.ranking.terms import Array
from readlist.text.markup import readable

FITTING = """icml2017 nips2016 cvpr2018 naacl2022 iros2019 aistats2021 colt2021 eccv2020 corl2023
    uai2022 iclr2018 ijcai2022""".split()
HELD_OUT = """icml2019 nips2018 cvpr2019 acl2022 iros2021 aistats2023 colt2023 icra2012 eccv2022
    colm2024""".split()


def halves(venue: str) -> tuple[list[str], list[str], list[int]]:
    """Return abstracts, titles, and the index of each abstract's title or -1."""
    papers = corpus.papers(venue)
    random.Random(1).shuffle(papers)
    third = len(papers) // 3
    return (
        [readable(paper["abstract"]) for paper in papers[: 2 * third]],
        [readable(paper["title"]) for paper in papers[third : 3 * third]],
        [-1] * third + list(range(third)),
    )


def measure(venue: str) -> tuple[float, float]:
    """Return the share of sure guesses that are right, and of possible matches that they cover."""
    abstracts, names, truth = halves(venue)
    right = [
        found[0].title == true
        for found, true in zip(titles.guesses(abstracts, names), truth, strict=True)
        if found and found[0].chance >= titles.SURE
    ]
    return sum(right) / len(right), sum(right) / (len(truth) // 2)


def fit() -> list[float]:
    """Return the weights under which the true matches are likeliest."""
    venues = [
        (*titles.features(abstracts, names), truth)
        for abstracts, names, truth in map(halves, FITTING)
    ]

    def loss(weights: Array) -> tuple[float, Array]:
        total, slope = 0.01 * weights @ weights, 0.02 * weights
        for candidates, features, truth in venues:
            right = candidates == np.array(truth)[:, None]
            chances = titles.match_chances(np.exp(np.minimum(features @ weights, 25)), candidates)
            given = np.where(
                right.any(axis=1), (chances * right).sum(axis=1), 1 - chances.sum(axis=1)
            )
            total -= np.log(given + 1e-12).sum()
            slope = slope + np.einsum("ij,ijk->k", chances - right, features)
        return float(total), slope

    start = np.zeros(venues[0][1].shape[2])
    return [round(float(weight), 2) for weight in minimize(loss, start, jac=True, method="BFGS").x]


def main() -> None:
    if "--fit" in sys.argv:
        print(fit())
        return
    for venue in HELD_OUT:
        right, covered = measure(venue)
        print(f"{venue:12} sure guesses right {right:.1%}, possible matches covered {covered:.1%}")


if __name__ == "__main__":
    main()
