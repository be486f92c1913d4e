"""The expert's process, with little to learn, and under a test's control through the files of a folder."""

import os
import time
from pathlib import Path

from rulesrun.table.web import learner

WORK = learner._work


def work(folder, pipe):
    """It notes its process id in `begun`, and stays halfway while `hold` exists."""
    from rulesrun.bots.learning import trainer, training
    from rulesrun.compiler.backends import native_engine

    trainer._WORK_FOR_EFFORT, native_engine._MOST_LINES_OPTIMISED = 1e7, 0
    make_policy = training.make_policy

    def make_when_allowed(game, progress):
        with Path(folder, "begun").open("a") as begun:
            print(os.getpid(), file=begun)
        progress("Training", 0.5)
        while Path(folder, "hold").exists():
            time.sleep(0.01)
        return make_policy(game, jobs=1, progress=progress)

    training.make_policy = make_when_allowed
    if Path(folder, "no llvmlite").exists():
        training.has_native_engine = lambda: False
    WORK(pipe)


class Classroom:
    def __init__(self, folder):
        self.folder = folder

    def hold(self):
        (self.folder / "hold").touch()

    def release(self):
        (self.folder / "hold").unlink()

    def processes(self):
        begun = self.folder / "begun"
        return list(map(int, begun.read_text().split())) if begun.exists() else []
