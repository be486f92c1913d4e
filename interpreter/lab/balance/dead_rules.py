"""Finds the rules that never ran."""

from collections.abc import Iterator

from ...engine.faults import PlayFault
from ...engine.game import rules_of
from ...engine.inner import has_native_engine
from ...engine.random_play import RandomPlay
from ..workers import Workers
from .coverage import Rule, place_of
from .deals import BulkDeals, FaultInPlay, rounded
from .game_spec import GameSpec
from .plans import StudyPlan
from .tallies import Figures, SelfPlay

_BULK_GAMES, _BULK_MOVES, _BULK_MOVES_IN_PYTHON = 200_000, 20_000_000, 200_000


def never_ran(spec: GameSpec, plan: StudyPlan, workers: Workers, samples: list[SelfPlay]) -> Figures:
    """The first sample is of random play."""
    subject, games = samples[0].subject, sum(sample.games for sample in samples)
    runs = [sum(sample.runs_of(number) for sample in samples) for number in range(len(subject.rules))]
    if plan.thorough and any(not rule.params for rule in _outermost_unrun(subject.rules, runs)):
        for batch_runs, batch_games in _in_bulk(spec, plan, workers, samples[0]):
            runs, games = [a + b for a, b in zip(runs, batch_runs, strict=True)], games + batch_games
    return {
        "games": games,
        "thorough": plan.thorough,
        "rules": [
            {
                "kind": rule.kind,
                "name": rule.name,
                "table": rule.table or None,
                "place": place_of(rule.span, rules_of(subject.game).checked),
                "params": sorted(rule.params),
            }
            for rule in _outermost_unrun(subject.rules, runs)
        ],
    }


def _outermost_unrun(rules: list[Rule], runs: list[int]) -> Iterator[Rule]:
    for number, rule in enumerate(rules):
        is_reached = not rule.within or any(runs[outer] for outer in rule.within)
        if not runs[number] and rule.kind != "routine" and is_reached:
            yield rule


def _in_bulk(spec: GameSpec, plan: StudyPlan, workers: Workers, at_random: SelfPlay) -> Iterator[tuple[list[int], int]]:
    """Many more random games, which tell a rare rule from a dead one."""
    moves = _BULK_MOVES if has_native_engine() else _BULK_MOVES_IN_PYTHON
    usual_moves = (at_random.ratios["moves"].amount + at_random.ratios["cycle work"].amount) / at_random.games + 1
    games = rounded(plan.effort * min(_BULK_GAMES, moves / usual_moves))
    rules_of(at_random.subject.game).compiled(RandomPlay).expect(games * usual_moves / 50_000)
    try:
        for batch in workers.batches(BulkDeals(spec, plan.seed), at_random.games, at_random.games + games):
            yield batch.result.rows, batch.games
    except PlayFault as fault:
        raise FaultInPlay(fault, spec, ("random",)) from None
