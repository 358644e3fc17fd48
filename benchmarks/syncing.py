"""What a sync of 80,000 papers costs, the first time and after ten changes."""

import subprocess
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.processes import cost_of, cpu_of
from benchmarks.workspace import FULL, compare, fresh, import_cost, on, report_size, scratch_copy


def _files(folder: Path) -> dict[Path, int]:
    return {path: path.stat().st_size for path in folder.iterdir()}


def main() -> None:
    laptop, other, folder = scratch_copy(FULL), fresh("other"), fresh("shared").parent
    for name, path in (("sending", laptop), ("receiving", other)):
        cost = cost_of(on(path, "sync", folder))
        compare(
            f"The first sync, {name}, against the import", cost.cpu, import_cost(FULL).cpu, "≤ 2x"
        )
        report_size("  its peak memory", cost.memory, 600)
    search = partial(cpu_of, on(laptop, "search", "spiking network"))
    rounds = []
    for turn in range(7):
        keys = [f"p{turn + 7000 * number}" for number in range(10)]
        subprocess.run(on(laptop, "mark", "keep", *keys), capture_output=True, check=True)
        before = _files(folder)
        sending = cpu_of(on(laptop, "sync"))
        written = sum(size for path, size in _files(folder).items() if path not in before)
        rounds.append((sending, cpu_of(on(other, "sync")), search(), written))
    sending, receiving, searching, written = map(median, zip(*rounds, strict=True))
    compare("Sending ten changes, against readlist search", sending, searching, "≤ 5x")
    compare("Receiving them, against the same", receiving, searching, "≤ 5x")
    report_size("Written for them", int(written), 20, "KB")


if __name__ == "__main__":
    main()
