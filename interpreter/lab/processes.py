"""A pool of worker processes, none of which outlives the command."""

import os
import signal
import sys
import threading
from concurrent.futures import Executor
from typing import Any

_MOST_ON_WINDOWS = 61  # which is all that Python can wait for there


def start_pool(jobs: int) -> Executor:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    size = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _prepare_worker)


def end_pool(pool: Any) -> None:
    """A game between bots can take long, and nobody waits for it after Ctrl-C."""
    for process in list(pool._processes.values()):  # noqa: SLF001 (it has no public way before Python 3.14)
        process.terminate()
    pool.shutdown(cancel_futures=True)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_parent, daemon=True).start()


def _exit_with_the_parent() -> None:
    """A parent that is killed cannot end its workers, so they watch it."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
