"""Spreads numbered games over threads, processes or a cluster. Results come back in order."""

import collections
import logging
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Generic, NamedTuple, Self, TypeVar

from ..cores import every_core
from . import processes
from .cluster import Cluster, ClusterLost

Result = TypeVar("Result")
Task = Callable[[int, int], Result]  # plays from this game on, so many; it must pickle

_BATCH_SECONDS = 0.1
_SECONDS_TO_START_PROCESSES = 1.5
_SECONDS_BETWEEN_LOOKS = 0.2
_MOST_RESTARTS = 2
_log = logging.getLogger("rulesrun")


class WorkersLost(Exception):
    pass


class Batch(NamedTuple, Generic[Result]):
    result: Result
    games: int
    seconds: float


def _timed(task: Task[Result], first: int, games: int) -> Batch[Result]:
    started = time.perf_counter()
    return Batch(task(first, games), games, time.perf_counter() - started)


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """A process that is cut off while it starts dies with a traceback. Those started in here never hear Ctrl-C."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    heard: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    blocked = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
        signal.signal(signal.SIGINT, handler)
    if heard:
        signal.raise_signal(signal.SIGINT)


class Workers:
    def __init__(self, jobs: int | None = None, cluster: str | None = None) -> None:
        self.jobs = jobs or every_core()
        self.cluster = cluster
        self._dask: Cluster | None = None
        self._executors: dict[str, Executor] = {}
        self._restarts = 0

    def __enter__(self) -> Self:
        if self.cluster:
            self._dask = Cluster(self.cluster)
            self.jobs = self._dask.threads
        return self

    def __exit__(self, *_: object) -> None:
        self._end_processes()
        if threads := self._executors.pop("threads", None):
            threads.shutdown(wait=False, cancel_futures=True)
        if self._dask:
            self._dask.close()

    def _end_processes(self) -> None:
        if pool := self._executors.pop("processes", None):
            processes.end_pool(pool)

    def _submit(self, kind: str, task: Task[Result], first: int, games: int) -> Future[Batch[Result]]:
        if self._dask:
            return self._dask.submit(_timed, task, first, games)
        if kind not in self._executors:
            start = ThreadPoolExecutor if kind == "threads" else processes.start_pool
            self._executors[kind] = start(self.jobs)
        try:
            with _ctrl_c_put_off():
                return self._executors[kind].submit(_timed, task, first, games)
        except OSError as error:  # a process died as it started, or the system allows no more
            raise BrokenExecutor from error

    def _result(self, future: Future[Batch[Result]]) -> Batch[Result]:
        # In steps, because Ctrl-C does not end a wait on Windows.
        while not (future.done() or wait([future], _SECONDS_BETWEEN_LOOKS).done):
            if self._dask:
                self._dask.check()
        return self._dask.result(future) if self._dask else future.result()

    def _recover(self, loss: BrokenExecutor) -> None:
        """Dask has tried again already. A pool of processes is started afresh."""
        if isinstance(loss, ClusterLost):
            raise WorkersLost(str(loss)) from None
        self._end_processes()
        self._restarts += 1
        if self._restarts > _MOST_RESTARTS:
            raise WorkersLost(
                f"A worker process was lost {self._restarts} times. It may have been killed, or run out of memory. "
                "Try fewer --jobs."
            ) from None
        _log.info("A worker process was lost, so its games are played again.")

    def batches(
        self, task: Task[Result], first: int, end: int, frees_the_interpreter: bool = False
    ) -> Iterator[Batch[Result]]:
        """Starts here, and spreads out once that is seen to pay. Threads do for a task that runs in native code."""
        size, kind = 1, "cluster" if self.cluster else "here"
        unsent = first
        pending: collections.deque[Future[Batch[Result]]] = collections.deque()
        try:
            while first < end:
                if kind == "here":
                    batch = _timed(task, first, min(size, end - first))
                    unsent += batch.games
                else:
                    try:
                        while unsent < end and len(pending) < 3 * self.jobs:
                            games = min(size, -(-(end - unsent) // self.jobs))
                            pending.append(self._submit(kind, task, unsent, games))
                            unsent += games
                        batch = self._result(pending[0])
                    except BrokenExecutor as loss:
                        self._recover(loss)
                        pending.clear()
                        unsent = first
                        continue
                    pending.popleft()
                first += batch.games
                yield batch
                pace = batch.seconds / batch.games
                size = max(1, min(8 * batch.games, int(_BATCH_SECONDS / max(pace, 1e-9))))
                if kind == "here" and self.jobs > 1:
                    is_long = batch.seconds > _BATCH_SECONDS / 4 and pace * (end - first) > _SECONDS_TO_START_PROCESSES
                    kind = "threads" if frees_the_interpreter else "processes" if is_long else "here"
        finally:
            # Before any is cancelled: Python 3.11 prints a traceback if a pool with a cancelled future loses a process.
            if pending and kind == "processes":
                self._end_processes()
            for future in pending:
                future.cancel()
