"""Reads whole PDFs in child processes, where none can crash or hang the program."""

import json
import os
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from threading import Timer
from typing import NamedTuple

from readlist.model import highlight
from readlist.readers import limits

_MOST_PROCESSES = 4


class Contents(NamedTuple):
    pages: list[str]
    highlights: tuple[highlight.Highlight, ...] = ()
    problem: str = ""


class _Extractor:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._is_stopped = False

    def read(self, path: Path) -> Contents:
        # -P keeps the current folder's modules from being imported.
        command = [sys.executable, "-P", "-m", "readlist.readers.pdf.extractor"]
        process = self._process = self._process or subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        assert process.stdin
        assert process.stdout
        timer = Timer(0 if self._is_stopped else limits.PDF_SECONDS, process.kill)
        timer.start()
        try:
            process.stdin.write(json.dumps(str(path)).encode() + b"\n")
            process.stdin.flush()
            pages, highlights, problem = json.loads(process.stdout.readline())
        except (OSError, ValueError):
            self.close()
            cause = f"it is damaged, or takes over {limits.PDF_SECONDS} seconds to read"
            return Contents([], problem=cause)
        finally:
            timer.cancel()
        return Contents(pages, highlight.cleaned(highlights), problem)

    def stop(self) -> None:
        """End any reading at once, from another thread."""
        self._is_stopped = True
        if process := self._process:
            process.kill()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def read_all(
    paths: Iterable[Path], while_waiting: Callable[[], None]
) -> Generator[Contents, None, None]:
    """Yield each file's contents in turn. `while_waiting` is called often, and may raise."""
    extractors = [_Extractor() for _ in range(min(os.cpu_count() or 1, _MOST_PROCESSES))]
    idle: SimpleQueue[_Extractor] = SimpleQueue()
    for extractor in extractors:
        idle.put(extractor)

    def read(path: Path) -> Contents:
        extractor = idle.get()
        try:
            return extractor.read(path)
        finally:
            idle.put(extractor)

    threads = ThreadPoolExecutor(len(extractors))
    started = (threads.submit(read, path) for path in paths)
    try:
        # Only a few files are read ahead, so that memory stays flat.
        waiting: deque[Future[Contents]] = deque(islice(started, 4 * len(extractors)))
        while waiting:
            while_waiting()
            if wait([waiting[0]], 0.1).done:
                waiting.extend(islice(started, 1))
                yield waiting.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for extractor in extractors:
            extractor.stop()
        threads.shutdown()
        for extractor in extractors:
            extractor.close()
