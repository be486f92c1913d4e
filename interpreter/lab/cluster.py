"""Runs work on a Dask cluster, and puts the cluster's failures into words."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import ExitStack
from typing import Any, NamedTuple, TypeVar

Result = TypeVar("Result")

_SECONDS_TO_CONNECT = 5
_SECONDS_BETWEEN_CHECKS = 2
_SECONDS_WITHOUT_WORKERS = 60  # time enough for Dask to start a lost one again


class NoCluster(Exception):
    pass


class ClusterLost(BrokenExecutor):
    pass


class _Raised(NamedTuple):
    error: Exception


def _attempt(work: Callable[..., object], *arguments: object) -> object:
    """What the work raises comes back as a value, so that an error from Dask is always the cluster's own."""
    try:
        return work(*arguments)
    except Exception as error:
        return _Raised(error)


class Cluster:
    """Dask itself gives a lost worker's work to another, until it has cost several."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise NoCluster('A cluster needs Dask. In the rulesrun folder, run: pip install ".[cluster]"') from None
        self.address = address
        with ExitStack() as closing:
            # The client logs a traceback for each failure that is told here in a line.
            log = logging.getLogger("distributed.client")
            closing.callback(log.setLevel, log.level)
            log.setLevel(logging.CRITICAL)
            try:
                self._client: Any = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
                closing.enter_context(self._client)
                self.threads: int = sum(self._client.nthreads().values())
            except (OSError, ValueError):
                raise NoCluster(f"No Dask scheduler answers at {address}.") from None
            if not self.threads:
                raise NoCluster(f"The scheduler at {address} has no workers. Start some with: dask worker {address}")
            self._closing = closing.pop_all()
        self._checked = self._had_workers = time.monotonic()

    def close(self) -> None:
        self._closing.close()

    def submit(self, work: Callable[..., Result], *arguments: object) -> Future[Result]:
        """Only `result` can read the future."""
        future: Future[Result] = Future()
        try:
            task = self._client.submit(_attempt, work, *arguments, pure=False)
            self._client.loop.add_callback(self._deliver, task, future)
        except Exception:
            if self._client.status == "running":
                raise
            raise self._scheduler_lost() from None
        future.add_done_callback(lambda _: task.release())  # which also drops work that was cancelled
        return future

    async def _deliver(self, task: Any, future: Future[Result]) -> None:
        """Dask's own executor takes a good result for an error if the worker is lost just after the fetch."""
        try:
            [outcome] = await self._client.gather([task], asynchronous=True)
        except (Exception, asyncio.CancelledError) as error:
            # A fetch can find the line broken before the client does.
            is_cut_off = isinstance(error, OSError) and task.status != "error"
            is_cancelled = isinstance(error, CancelledError | asyncio.CancelledError) or task.cancelled()
            if future.set_running_or_notify_cancel():
                future.set_exception(self._scheduler_lost() if is_cut_off or is_cancelled else error)
        else:
            if future.set_running_or_notify_cancel():
                future.set_result(outcome)

    def result(self, future: Future[Result]) -> Result:
        from distributed import KilledWorker

        match future.exception():
            case None:
                outcome = future.result()
            case ClusterLost() as loss:
                raise loss
            case KilledWorker():
                raise ClusterLost(
                    f"Several workers at {self.address} were lost on the same games. They may have run out of memory."
                )
            case _ if self._client.status != "running":
                raise self._scheduler_lost()
            case error:
                told = f"{type(error).__name__}: {error}".splitlines()[0]
                raise ClusterLost(
                    f"The cluster at {self.address} cannot play the games. Each of its machines needs the same "
                    f"rulesrun and Dask as this one. It says: {told}"
                )
        self._checked = self._had_workers = time.monotonic()
        if isinstance(outcome, _Raised):
            raise outcome.error
        return outcome

    def check(self) -> None:
        """For a long wait. With no worker left, Dask would wait for ever."""
        if time.monotonic() - self._checked < _SECONDS_BETWEEN_CHECKS:
            return
        try:
            has_workers = bool(self._client.nthreads())
        except Exception:  # which one depends on how far the client has got with closing
            raise self._scheduler_lost() from None
        self._checked = time.monotonic()
        if has_workers:
            self._had_workers = self._checked
        elif self._checked - self._had_workers >= _SECONDS_WITHOUT_WORKERS:
            raise ClusterLost(f"Every worker at {self.address} was lost, and none has come back.")

    def _scheduler_lost(self) -> ClusterLost:
        return ClusterLost(f"The scheduler at {self.address} was lost, or it cancelled the games.")
