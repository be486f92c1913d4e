"""Has the expert learn a game in a process of its own.

There it holds none of the locks that the tables need, yields the processor to them, and can be stopped in the midst of
machine code.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from ...bots.own import UnknownBot
from ...bots.roster import EXPERT
from ...engine.game import Game
from ...language.diagnostics import GameError

_NICENESS = 10


class Report(NamedTuple):
    """It has a stage, or else it is the last and has one of the others."""

    stage: str = ""
    percent: int = 0
    policy: bytes = b""
    fault: str = ""  # of the rules
    failure: str = ""  # of anything else


Watcher = Callable[[Report], None]


async def learn(game: Game, watcher: Watcher) -> Report:
    """Gives the last report. Cancelling it ends the process at once."""
    spawning = multiprocessing.get_context("spawn")
    try:
        pipe, far_end = spawning.Pipe()
        process = spawning.Process(target=_work, args=(far_end,), daemon=True)
        with far_end, _deaf_to_ctrl_c():
            process.start()
    except OSError as error:
        return Report(failure=f"Its process could not be started: {error.strerror}.")
    loop = asyncio.get_running_loop()
    try:
        return await asyncio.to_thread(_follow, pipe, game, lambda report: loop.call_soon_threadsafe(watcher, report))
    finally:
        process.kill()
        await asyncio.to_thread(process.join)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that is started in here never hears it, and so cannot die with a traceback."""
    if sys.platform == "win32":
        yield
    else:
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # starting that would unblock the signal
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)


def _follow(pipe: Any, game: Game, tell: Callable[[Report], object]) -> Report:
    with pipe, suppress(OSError, EOFError):
        pipe.send(game)
        report: Report = pipe.recv()
        while report.stage:
            tell(report)
            report = pipe.recv()
        return report
    return Report(failure="Its process was lost. It may have been killed, or run out of memory.")


# In the process


def _work(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_server, daemon=True).start()
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(OSError):  # the server is gone
        pipe.send(_outcome(pipe))


def _outcome(pipe: Any) -> Report:
    latest = Report()

    def tell(stage: str, share: float) -> None:
        nonlocal latest
        if (report := Report(stage, int(100 * share))) != latest:
            pipe.send(latest := report)

    try:
        from ...bots.learning.training import trained_policy

        return Report(policy=trained_policy(EXPERT, pipe.recv(), tell).data)
    except GameError as error:
        return Report(fault=str(error))
    except UnknownBot as error:
        return Report(failure=str(error))
    except Exception as error:
        return Report(failure=f"rulesrun failed: {error!r}")


def _exit_with_the_server() -> None:
    """A server that is killed cannot end this process."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
