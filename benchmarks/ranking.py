"""The screening protocol of the shared data, through the public `Library`, beside ASReview."""

import json
import shutil
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import corpus, speed, workspace
from benchmarks.processes import READLIST, Terminal, cpu_of
from benchmarks.workspace import compare, report
from readlist import Library

Task = dict[str, Any]
CHOSEN_ON = ("iclr2018", "ijcai2020")
"""The pools on which the settings were searched for; the others check them."""


def tasks() -> list[Task]:
    lines = (corpus.data_folder() / "ranking-tasks.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def _screen(library: Library, start: list[str], relevant: set[str]) -> Iterator[bool]:
    batch = start
    while batch:
        for status, wanted in (("keep", True), ("skip", False)):
            library.mark([key for key in batch if (key in relevant) == wanted], status)
        yield from (key in relevant for key in batch)
        batch = [paper.key for paper in library.search("is:inbox", sort="interest", limit=10)]


def run(task: Task, *, titles: bool = True, typed: bool = False) -> tuple[float, ...]:
    """Recall after a tenth and a fifth, and the share read to find 95%; means over the starts."""
    papers = corpus.papers(task["pool"])
    fields = ("title", "authors", "abstract") if titles else ("abstract",)
    records = [
        {"citekey": f"p{paper['id']}", **{name: paper[name] for name in fields}} for paper in papers
    ]
    results = []
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "pool.json").write_text(json.dumps(records))
        with Library.open(folder / "pool.db") as library:
            library.import_file(folder / "pool.json")
            for interest in task["interests"] if typed else ():
                library.add_interest(interest)
        for number, start in enumerate(task["starts"]):
            with Library.open(shutil.copy(folder / "pool.db", folder / f"{number}.db")) as library:
                relevant = {library.get(f"p{paper_id}").key for paper_id in task["relevant"]}
                found: list[bool] = []
                for hit in _screen(
                    library, [library.get(f"p{paper_id}").key for paper_id in start], relevant
                ):
                    found.append(hit)
                    if sum(found) >= 0.95 * len(relevant) and len(found) >= len(papers) // 5:
                        break
            enough = next(
                n for n in range(len(found) + 1) if sum(found[:n]) >= 0.95 * len(relevant)
            )
            recalls = (sum(found[: len(papers) // part]) / len(relevant) for part in (10, 5))
            results.append((*recalls, enough / len(papers)))
    return tuple(map(mean, zip(*results, strict=True)))


def recall() -> None:
    every = tasks()
    with ProcessPoolExecutor() as pool:
        plain, untitled, typed = (
            list(pool.map(partial(run, titles=titles, typed=typed), every))
            for titles, typed in ((True, False), (False, False), (True, True))
        )
    for name, results, theirs in (
        ("with titles", plain, "asreview"),
        ("without", untitled, "asreview_abstract_only"),
    ):
        rival = [task[theirs]["recall_at_10"] for task in every]
        leads = [ours[0] - other for ours, other in zip(results, rival, strict=True)]
        halves = (
            mean(
                lead
                for lead, task in zip(leads, every, strict=True)
                if (task["pool"] in CHOSEN_ON) == chosen
            )
            for chosen in (True, False)
        )
        detail = "ASReview {:.1%}; lead {:+.1%} where chosen, {:+.1%} held out".format(
            mean(rival), *halves
        )
        report(
            f"Recall after 10%, {name}",
            mean(result[0] for result in results),
            f"≥ {100 * mean(rival) + 4:.1f}%",
            detail,
        )
    report("Recall after 10%, with typed interests", mean(result[0] for result in typed), "≥ 78%")
    for task, result in zip(every, plain, strict=True):
        if len(task["interests"]) > 1:
            report(
                f"Recall after 20%, {task['name']}",
                result[1],
                f"≥ {task['asreview']['recall_at_20']:.1%}",
            )
    report("Share read to find 95%", mean(result[2] for result in plain), "≤ 30%")


def cost() -> None:
    empty, empty_memory = speed.empty_app()
    path = workspace.scratch_copy(3000)
    with Library.open(path) as library:
        keys = [paper.key for paper in library.search()]
        library.mark(keys[0], "keep")
        preparing = cpu_of([*READLIST, "--library", path, "search", "--sort", "interest"])
        library.search("is:inbox", sort="interest", limit=10)
        reranking = []
        for start in range(1, 2900, 10):
            library.mark(keys[start], "keep")
            library.mark(keys[start + 1 : start + 10], "skip")
            before = time.process_time()
            library.search("is:inbox", sort="interest", limit=10)
            reranking.append(time.process_time() - before)
    compare("Re-ranking 3,000, against an empty Textual app", median(reranking), empty, "≤ 0.25x")
    importing = workspace.import_cost(3000).cpu
    compare("Preparing 3,000, against importing them", preparing, importing, "≤ 3x")
    with Terminal([*READLIST, "--library", workspace.scratch_copy(workspace.FULL)]) as terminal:
        terminal.wait_for(speed.PAINTED)
        terminal.send("yxxyxx")
        terminal.wait_for("Likely papers now come first")
        terminal.cpu_per_key("yxxxx" * 8)
        terminal.settle(5)
        memory = terminal.peak_memory
    report(
        "Memory while learning at 80,000, against the same",
        memory / empty_memory,
        "≤ 12x",
        f"{memory >> 20} MB",
    )


def main() -> None:
    recall()
    if "--recall" not in sys.argv:
        cost()


if __name__ == "__main__":
    main()
