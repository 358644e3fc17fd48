"""Reads PDFs in child processes, where none can crash or hang the program."""

import os
import pickle
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from threading import Timer
from typing import Any, TypeVar

from readlist.model.errors import ReadlistError
from readlist.model.progress import Progress
from readlist.readers import limits

Result = TypeVar("Result")

_MOST_PROCESSES = 4


class _Extractor:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._is_stopped = False

    def read(self, reader: Callable[[Path], object], path: Path) -> Any:
        # -P keeps the current folder's modules from being imported.
        command = [sys.executable, "-P", "-m", __name__]
        process = self._process = self._process or subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        assert process.stdin
        assert process.stdout
        timer = Timer(0 if self._is_stopped else limits.PDF_SECONDS, process.kill)
        timer.start()
        try:
            pickle.dump((reader, path), process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (OSError, EOFError, pickle.PickleError):
            self.close()
            return f"it is damaged, or takes over {limits.PDF_SECONDS} seconds to read"
        finally:
            timer.cancel()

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
    reader: Callable[[Path], Result], paths: Sequence[Path], progress: Progress
) -> Generator[Result | str, None, None]:
    """Yield for each file in turn what the reader returns, or why it could not be read."""
    extractors = [_Extractor() for _ in range(min(os.cpu_count() or 1, _MOST_PROCESSES))]
    idle: SimpleQueue[_Extractor] = SimpleQueue()
    for extractor in extractors:
        idle.put(extractor)

    def read(path: Path) -> Any:
        extractor = idle.get()
        try:
            return extractor.read(reader, path)
        finally:
            idle.put(extractor)

    threads = ThreadPoolExecutor(len(extractors))
    started = (threads.submit(read, path) for path in paths)
    try:
        # Only a few files are read ahead, so that memory stays flat.
        waiting, done = deque(islice(started, 4 * len(extractors))), 0
        while waiting:
            progress("Reading PDFs", done, len(paths))
            if wait([waiting[0]], 0.1).done:
                waiting.extend(islice(started, 1))
                done += 1
                yield waiting.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for extractor in extractors:
            extractor.stop()
        threads.shutdown()
        for extractor in extractors:
            extractor.close()


if __name__ == "__main__":
    # The parent hears Ctrl-C, and then ends this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    while True:
        reader, path = pickle.load(sys.stdin.buffer)
        try:
            pickle.dump(reader(path), sys.stdout.buffer)
        except ReadlistError as error:
            pickle.dump(str(error), sys.stdout.buffer)
        sys.stdout.flush()
