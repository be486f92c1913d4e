"""Lets Ctrl-C through while machine code runs.

Python handles a signal only on the main thread, and only between two of its own instructions. So the main thread
hands such work to another and waits. After Ctrl-C that thread is left to finish alone, and does not hold up an exit.
"""

import contextlib
import os
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

Result = TypeVar("Result")
_SECONDS_BETWEEN_CHECKS = 0.1  # on Windows, Ctrl-C does not end a wait
_idle: list[queue.SimpleQueue[Any]] = []  # the task queue of the thread that is free, if there is one
_running: list[object] = []  # the work under way, on any thread

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


def interruptibly(work: Callable[[], Result]) -> Result:
    if threading.current_thread() is not threading.main_thread():
        _running.append(work)
        try:
            return work()
        finally:
            _running.remove(work)
    tasks = _idle.pop() if _idle else _new_thread()
    future: Future[Result] = Future()
    try:
        tasks.put((work, future))
        wait_for(future)
    finally:
        _idle.append(tasks) if future.done() else tasks.put(None)
    return future.result()


def wait_for(future: Future[Result]) -> None:
    while not future.done():
        with contextlib.suppress(TimeoutError):
            future.exception(_SECONDS_BETWEEN_CHECKS)


def is_work_running() -> bool:
    return bool(_running)


def _new_thread() -> queue.SimpleQueue[Any]:
    tasks: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_serve, args=(tasks,), name="rulesrun", daemon=True).start()
    return tasks


def _serve(tasks: queue.SimpleQueue[Any]) -> None:
    for work, future in iter(tasks.get, None):
        try:
            future.set_result(interruptibly(work))
        except BaseException as error:
            future.set_exception(error)
