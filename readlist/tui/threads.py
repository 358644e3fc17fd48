"""Runs the use cases off the UI thread. Each kind of work has a thread and a connection."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import copy_context
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from readlist.library.insights.interest_order import RankingSearcher
from readlist.library.papers import lookup
from readlist.model.errors import CancelledError
from readlist.search.meaning import Meaning
from readlist.store.connection import Database

Result = TypeVar("Result")
Args = ParamSpec("Args")
# `read` gives its work a searcher, and `query` and `write` give it a database.
UsingDatabase = Callable[Concatenate[Database, Args], Result]
UsingSearcher = Callable[Concatenate[RankingSearcher, Args], Result]


def quiet_meaning() -> Meaning:
    """Return a `Meaning` that prints no warning, since the app says what is missing itself."""
    meaning = Meaning()
    meaning.warn = lambda _: None
    return meaning


def on_ui_thread(callback: Callable[..., object]) -> Callable[..., None]:
    """Wrap a callback of the UI thread, so that any thread can call it."""
    loop, context = asyncio.get_running_loop(), copy_context()

    def call(*args: object) -> None:
        loop.call_soon_threadsafe(callback, *args, context=context)

    return call


class ReadThread:
    def __init__(self, database: Database, meaning: Meaning) -> None:
        self._searcher = RankingSearcher(database.another(), meaning)
        self._executor = ThreadPoolExecutor(1)

    def read(
        self, work: UsingSearcher[Args, Result], *args: Args.args, **kwargs: Args.kwargs
    ) -> "asyncio.Future[Result]":
        return asyncio.wrap_future(self._executor.submit(work, self._searcher, *args, **kwargs))

    def query(
        self, work: UsingDatabase[Args, Result], *args: Args.args, **kwargs: Args.kwargs
    ) -> "asyncio.Future[Result]":
        return self.read(lambda searcher: work(searcher.database, *args, **kwargs))

    def interrupt(self) -> None:
        self._searcher.database.interrupt()

    def close(self) -> None:
        self.interrupt()
        self._executor.shutdown(cancel_futures=True)
        self._searcher.database.close()


class Threads:
    def __init__(self, database: Database) -> None:
        self.meaning = quiet_meaning()
        self.quick = ReadThread(database, self.meaning)
        self.learning = ReadThread(database, self.meaning)
        self.embedding = ReadThread(database, self.meaning)
        self.background = ReadThread(database, self.meaning)
        # Other threads call these two.
        self.on_change: Callable[[], None] = lambda: None
        self.on_blocked: Callable[[bool], None] = lambda _: None
        self.is_blocked = False
        """The flag is set while a write waits for another process to release the library."""
        self._database = database
        self._for_writes = database.another()
        self._for_writes.on_wait = self._on_wait
        self._for_writes.after_change = self._after_change
        self._writer = ThreadPoolExecutor(1)
        self._pending_writes: set[object] = set()
        self._version = lookup.version(database)
        self._give_up = threading.Event()

    def write(
        self, work: UsingDatabase[Args, Result], *args: Args.args, **kwargs: Args.kwargs
    ) -> "asyncio.Future[Result]":
        """Queue a change. It is carried out even if nobody awaits the result."""
        bound = partial(work, self._for_writes, *args, **kwargs)
        future = asyncio.wrap_future(self._writer.submit(self._write, bound))
        self._pending_writes.add(future)
        future.add_done_callback(self._pending_writes.remove)
        return asyncio.shield(future)

    async def written(self) -> None:
        if self._pending_writes:
            await self.write(lambda _: None)

    async def read(
        self, work: UsingSearcher[Args, Result], *args: Args.args, **kwargs: Args.kwargs
    ) -> Result:
        """Read once the queued changes have been written."""
        await self.written()
        return await self.quick.read(work, *args, **kwargs)

    async def query(
        self, work: UsingDatabase[Args, Result], *args: Args.args, **kwargs: Args.kwargs
    ) -> Result:
        return await self.read(lambda searcher: work(searcher.database, *args, **kwargs))

    async def run_apart(
        self, work: UsingDatabase[Args, Result], *args: Args.args, **kwargs: Args.kwargs
    ) -> Result:
        """Run work that waits for the network, with a thread and a connection of its own."""

        def run() -> Result:
            with closing(self._database.another()) as database:
                database.after_change = self.on_change
                return work(database, *args, **kwargs)

        await self.written()
        return await asyncio.to_thread(run)

    def changed_elsewhere(self) -> bool:
        """Tell whether anything but `write` has changed the library since the last call."""
        if self._pending_writes or (version := lookup.version(self._database)) == self._version:
            return False
        self._version = version
        return True

    def give_up_waiting(self) -> None:
        self._give_up.set()

    def close(self) -> None:
        self._writer.shutdown()
        self._for_writes.close()
        for thread in (self.quick, self.learning, self.background, self.embedding):
            thread.close()

    def _write(self, work: Callable[[], Result]) -> Result:
        try:
            return work()
        finally:
            if self.is_blocked:
                self.is_blocked = False
                self.on_blocked(False)

    def _after_change(self) -> None:
        self._version += 1
        self.on_change()

    def _on_wait(self) -> None:
        self.is_blocked = True
        self.on_blocked(True)
        if self._give_up.is_set():
            raise CancelledError
