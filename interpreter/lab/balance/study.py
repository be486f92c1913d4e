"""Decides how many games to play and with which bots, plays them, and gives their figures."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ...bots.roster import iterations_of
from ...engine.faults import PlayFault
from ...engine.game import rules_of
from ...engine.inner import has_native_engine
from ...engine.random_play import RandomPlay
from ...language.checking.live_endings import is_for_a_score
from ..simulation import blind_choices
from ..workers import Workers
from .coverage import place_of
from .deals import BulkDeals, Deals, FaultInPlay
from .game_spec import GameSpec
from .tallies import Figures, Match, SelfPlay

Progress = Callable[[float], None]  # from 0 to 1

_SKILLED, _SKILLED_IN_LONG_GAMES = "mcts:500", "mcts:200"
_DECISIONS_OF_A_LONG_GAME = 60
_MOVES_OF_AN_ENDLESS_GAME = 1_000
_LEAST_DEALS = 2
_BULK_GAMES, _BULK_MOVES, _BULK_MOVES_IN_PYTHON = 200_000, 20_000_000, 200_000


@dataclass(frozen=True)
class Budget:
    """Play stops at whichever runs out first. Work is counted in random moves, as in `deals.py`."""

    deals: float
    work: float
    share_of_progress: float

    def times(self, effort: float) -> "Budget":
        return Budget(self.deals * effort, self.work * effort, self.share_of_progress)


@dataclass
class StudyPlan:
    seed: int
    effort: float = 1
    skilled: str | None = None  # None: chosen to suit the game
    thorough: bool = True  # with the whole ladder of bots, and a long search for rules that seem never to run
    budgets: dict[str, Budget] = field(default_factory=dict)

    def __post_init__(self) -> None:
        usual = {
            "random": Budget(4_000, 200_000, 0.15),
            "skilled": Budget(800, 700_000, 0.49),
            "match": Budget(120, 330_000, 0.12) if self.thorough else Budget(400, 600_000, 0.36),
        }
        self.budgets = {name: each.times(self.effort) for name, each in usual.items()} | self.budgets


class Study:
    def __init__(self, spec: GameSpec, plan: StudyPlan, workers: Workers, progress: Progress = lambda _: None) -> None:
        self.spec, self.plan, self.workers, self.progress = spec, plan, workers, progress
        self.subject = spec.subject()
        self.remarks: list[str] = []
        self.deals: dict[str, int] = {}  # by the name of a budget
        self.searches = self.without_a_world = 0
        self._done = 0.0

    def run(self) -> Figures:
        """Raises FaultInPlay if the rules fail."""
        subject, game = self.subject, self.subject.game
        at_random = SelfPlay(subject, "random")
        self._play(at_random, "random")
        samples, matches = {"random": at_random}, []
        if bot := self._skilled_bot(at_random.figures()):
            samples["skilled"] = SelfPlay(subject, bot)
            self._play(samples["skilled"], "skilled")
            matches = [Match(subject, *pair) for pair in self._ladder(bot)]
        for match in matches:
            self._play(match, "match")
        if self.without_a_world:
            self.remarks.append(blind_choices(self.without_a_world, self.searches))
        figures = {name: sample.figures() for name, sample in samples.items()}
        checked, settings = rules_of(game).checked, rules_of(game).definition.settings
        return {
            "game": game.name,
            "about": game.about,
            "players": game.players,
            "sides": subject.sides,
            "variant": game.variant,
            "params": game.params,
            "changed_params": [name for name, value in game.params.items() if value != settings.params[name].default],
            "score": checked.score.name if checked.score else None,
            "lowest_wins": checked.lowest_wins,
            "plays_for_score": rules_of(game).definition.payoff is not None or is_for_a_score(subject.endings),
            "only_scored": subject.is_only_scored,
            "seed": self.plan.seed,
            "effort": self.plan.effort,
            "searches": self.searches,
            "without_a_world": self.without_a_world,
            "remarks": self.remarks,
            "random": figures["random"],
            "skilled": figures.get("skilled"),
            "skill": [match.figures() for match in matches],
            "never_ran": self._never_ran(list(samples.values())),
        }

    def _skilled_bot(self, at_random: Figures) -> str | None:
        length, asked_for = at_random["length"], self.plan.skilled
        if asked_for == "random":
            self.remarks.append("Only random players were asked for, so nothing is known of skilled play.")
        elif not length["decisions"].value:
            self.remarks.append("Nobody ever had a choice, so skilled players would play just as random ones do.")
        elif asked_for:
            return asked_for
        elif at_random["outcomes"]["unfinished"].value > 0.5 and length["median"] >= _MOVES_OF_AN_ENDLESS_GAME:
            self.remarks.append("Most games never end, so no skilled players were tried.")
        elif not has_native_engine():
            self.remarks.append(
                "Skilled players are too slow without llvmlite. To wait for them, add `--players easy`."
            )
        else:
            return _SKILLED if length["decisions"].value < _DECISIONS_OF_A_LONG_GAME else _SKILLED_IN_LONG_GAMES
        return None

    def _ladder(self, bot: str) -> list[tuple[str, str]]:
        has_a_rung_between = (iterations_of(bot) or 0) > (iterations_of("easy") or 0)
        return [(bot, "random"), *([("easy", "random"), (bot, "easy")] * (self.plan.thorough and has_a_rung_between))]

    def _play(self, tally: SelfPlay | Match, name: str) -> None:
        """In rounds, each sized by the work that the games so far have taken."""
        budget, task = self.plan.budgets[name], Deals(self.spec, tally.lineups, self.plan.seed)
        task.expect(int(budget.deals))  # here, so that the workers find the code in the cache
        deals, work, wanted = 0, 0.0, _LEAST_DEALS
        while deals < wanted:
            for batch in self.workers.batches(task, deals, min(wanted, max(10 * deals, _LEAST_DEALS))):
                for deal in batch.result:
                    tally.add(deal)
                    self.searches += sum(game.searches for game in deal)
                    self.without_a_world += sum(game.without_a_world for game in deal)
                    deals, work = deals + 1, work + sum(game.work for game in deal)
                spent = min(1, max(deals / budget.deals, work / budget.work))
                self.progress(self._done + spent * budget.share_of_progress)
            wanted = _rounded(min(budget.deals, budget.work * deals / work))
        self._done += budget.share_of_progress
        self.deals[name] = deals

    def _never_ran(self, samples: list[SelfPlay]) -> Figures:
        rules, games = self.subject.rules, sum(sample.games for sample in samples)
        runs = [sum(sample.runs_of(number) for sample in samples) for number in range(len(rules))]
        if self.plan.thorough and any(not rules[number].params for number in self._outermost_unrun(runs)):
            for batch_runs, batch_games in self._in_bulk(samples[0]):
                runs, games = [a + b for a, b in zip(runs, batch_runs, strict=True)], games + batch_games
        return {
            "games": games,
            "thorough": self.plan.thorough,
            "rules": [
                {
                    "kind": rule.kind,
                    "name": rule.name,
                    "table": rule.table or None,
                    "place": place_of(rule.span, rules_of(self.subject.game).checked),
                    "params": sorted(rule.params),
                }
                for rule in (rules[number] for number in self._outermost_unrun(runs))
            ],
        }

    def _outermost_unrun(self, runs: list[int]) -> Iterator[int]:
        for number, rule in enumerate(self.subject.rules):
            is_reached = not rule.within or any(runs[outer] for outer in rule.within)
            if not runs[number] and rule.kind != "routine" and is_reached:
                yield number

    def _in_bulk(self, at_random: SelfPlay) -> Iterator[tuple[list[int], int]]:
        """Many more random games, which tell a rare rule from a dead one."""
        moves = _BULK_MOVES if has_native_engine() else _BULK_MOVES_IN_PYTHON
        usual_moves = (at_random.ratios["moves"].amount + at_random.ratios["cycle work"].amount) / at_random.games + 1
        games = _rounded(self.plan.effort * min(_BULK_GAMES, moves / usual_moves))
        rules_of(self.subject.game).compiled(RandomPlay).expect(games * usual_moves / 50_000)
        task = BulkDeals(self.spec, self.plan.seed)
        try:
            for batch in self.workers.batches(task, at_random.games, at_random.games + games):
                yield batch.result.rows, batch.games
        except PlayFault as fault:
            raise FaultInPlay(fault, ("random",)) from None


def _rounded(count: float) -> int:
    """Down to two figures, which read better and keep a last round from being tiny."""
    whole = int(count + 1e-9)
    unit: int = 10 ** max(len(str(whole)) - 2, 0)
    return whole // unit * unit
