"""A bot for the smoke test, which shows that two worker processes play at once."""

import multiprocessing
import os
import time
from pathlib import Path


class Witness:
    def __init__(self) -> None:
        if multiprocessing.parent_process():
            Path(f"worker-{os.getpid()}").touch()
            while len(list(Path().glob("worker-*"))) < 2:
                time.sleep(0.05)
        else:
            time.sleep(0.5)  # so that the games look slow enough to spread out

    def choose(self, view: object, history: object, moves: list[object]) -> object:
        return moves[0]
