"""Studies one setting after another, on the same deals."""

from collections.abc import Collection
from dataclasses import replace

from ...bots.policies.files import BadPolicy
from ...engine.faults import PlayFault
from ...engine.game import Game
from ...language.diagnostics import GameError
from ..workers import Workers
from .deals import FaultInPlay
from .game_spec import GameSpec
from .measures import measures_of
from .plans import StudyPlan
from .players import FURTHER, Progress
from .study import Study
from .tallies import Figures

_WORK_FOR_LONGER_GAMES = 3  # times that of the first setting, before a later one is left with fewer deals


def seconds_for(plan: StudyPlan, game: Game, settings: int, jobs: int) -> float:
    training = plan.training and replace(plan.training, effort=plan.training.effort * FURTHER)
    return plan.seconds(game, jobs) + (settings - 1) * replace(plan, training=training).seconds(game, jobs)


class Series:
    """Later settings get the bot and the deals of the first one that needed them. Their training starts from its."""

    def __init__(self, plan: StudyPlan, workers: Workers, trains_afresh: bool = False) -> None:
        self.plan, self.workers, self.trains_afresh = plan, workers, trains_afresh
        self._first = plan
        self.settings: list[Figures] = []

    def figures(self, spec: GameSpec, progress: Progress) -> Figures:
        study = Study(spec, self.plan, self.workers, progress)
        figures = study.run()
        self._settle(study, figures)
        return figures

    def add(self, spec: GameSpec, changes: dict[str, str], progress: Progress, cards: Collection[str]) -> Figures:
        """A setting that is not valid has an `error`. Its measures include those of these cards."""
        figures, error = None, None
        try:
            figures = self.figures(spec.changed(changes), progress)
        except (FaultInPlay, PlayFault) as failure:
            fault = failure.fault if isinstance(failure, FaultInPlay) else failure
            found = fault.diagnostics[0]
            error = f"Line {found.line} fails in play, with seed {fault.seed}: {found.message}"
        except BadPolicy as misfit:
            error = str(misfit)
        except GameError as invalid:
            found = next(found for found in invalid.diagnostics if found.severity == "error")
            error = f"{found.message} {found.hint}".strip()
        measures = measures_of(figures, cards) if figures else {}
        self.settings.append({"values": changes, "error": error, "measures": measures, "figures": figures})
        return self.settings[-1]

    def _settle(self, study: Study, figures: Figures) -> None:
        plan, training = self.plan, self.plan.training
        settled = {
            name: replace(each, deals=study.deals[name], work=each.work * _WORK_FOR_LONGER_GAMES)
            for name, each in self._first.budgets.items()
            if name in study.deals and plan.budgets[name] == each
        }
        if training and not training.earlier and not self.trains_afresh:
            training = training.starting_from(study.trained)
        skilled = plan.skilled or (figures["skilled"]["bot"] if figures["skilled"] and not training else None)
        self.plan = replace(plan, skilled=skilled, training=training, budgets=plan.budgets | settled)
