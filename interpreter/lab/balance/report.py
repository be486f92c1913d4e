"""The balance report of one game."""

from ..workers import Workers
from .findings import findings_of
from .game_spec import GameSpec
from .study import Progress, Study, StudyPlan
from .tallies import Figures, estimates_in


def report_on(spec: GameSpec, plan: StudyPlan, workers: Workers, progress: Progress = lambda _: None) -> Figures:
    figures = Study(spec, plan, workers, progress).run()
    tests = estimates_in(figures)
    return {"game": figures["game"], "findings": findings_of(figures, tests), "tests": tests} | figures
