"""The files and libraries that the benchmarks share, and how a result is printed."""

import compileall
import os
import shutil
import sys
from functools import cache
from pathlib import Path

from benchmarks import corpus
from benchmarks.processes import READLIST, cpu_of

FOLDER = Path(".bench/data").absolute()
FULL = 80_000
BASELINE = [sys.executable, str(Path(__file__).with_name("baselines.py"))]
IMPORT_SECONDS: dict[int, float] = {}

# As an installed package would be.
compileall.compile_dir(Path(__file__).parent.parent / "readlist", quiet=1)
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["READLIST_CONFIG"] = str(FOLDER / "settings.toml")
everything = cache(lambda: corpus.sample(FULL))


def bibtex(count: int) -> Path:
    FOLDER.mkdir(parents=True, exist_ok=True)
    path = FOLDER / f"{count}.bib"
    if not path.exists():
        path.write_text(corpus.as_bibtex(everything()[:count]), encoding="utf-8")
    return path


@cache
def library(count: int) -> Path:
    """Made anew on each run, unless `--reuse` is given. Work on a `scratch_copy`."""
    path = FOLDER / f"{count}.db"
    if not ("--reuse" in sys.argv and path.exists()):
        _remove(path)
        IMPORT_SECONDS[count] = cpu_of([*READLIST, "--library", path, "import", bibtex(count)])
        shutil.rmtree(f"{path}.backups")
    return path


def scratch_copy(count: int) -> Path:
    path = FOLDER / "scratch.db"
    _remove(path)
    return shutil.copyfile(library(count), path)


def _remove(path: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def report(measure: str, value: float, target: str, detail: str = "") -> None:
    """`target` is such as "≤ 1.5x" or "≥ 82%"."""
    sign, bound = target.split()
    shown = 100 * value if bound[-1] == "%" else value
    met = shown <= float(bound[:-1]) if sign == "≤" else shown >= float(bound[:-1])
    figure = f"{shown:.1f}%" if bound[-1] == "%" else f"{shown:.2f}x"
    print(f"{measure:62} {figure:>8}  {target:8} {'' if met else 'MISSED':6}  {detail}", flush=True)


def compare(measure: str, ours: float, baseline: float, target: str) -> None:
    """Of two CPU times. A target of "≥" is how many times faster we are."""
    ratio = baseline / ours if target[0] == "≥" else ours / baseline
    report(measure, ratio, target, f"{ours * 1000:,.1f} ms against {baseline * 1000:,.1f} ms")
