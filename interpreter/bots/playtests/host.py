"""Runs playtests, and reads what they tallied."""

from collections import Counter
from collections.abc import Sequence

from ...compiler.compiled import Compiled
from ...compiler.kernel.codes import Status, Tail
from ...engine.faults import play_fault
from ...engine.offers import Choice, Offer
from ...engine.random_play import periods_of
from ...engine.rules import Rules
from ...language import limits
from ...language.files.built_in import DECK_NAME
from .driver import Playtest
from .played import STAGES, Played, Result

Script = Sequence[tuple[list[Offer], Choice]]
_PYTHON_SECONDS_FOR_A_MOVE = 0.0001


class Playtests:
    """For one thread. A game is cut short after `most_moves`. Raises PlayFault."""

    def __init__(self, compiled: Compiled[Playtest], most_moves: int) -> None:
        self.compiled, self.driver, self.machine = compiled, compiled.driver, compiled.driver.machine
        self.engine, self.tallies = compiled.engine(), compiled.driver.tallies
        self.most_moves = most_moves
        for buffer in self.tallies.widths, self.tallies.leads.leaders:
            self.engine.resize(buffer, min(most_moves, self.machine.max_moves) + 1)
        self.engine.use_block([0] * compiled.program.block_size)
        self.engine.call(Playtest.set_up)

    @staticmethod
    def expect(rules: Rules, moves: float) -> Compiled[Playtest]:
        """Compiles the game now, if so many moves make that pay."""
        compiled = rules.compiled(Playtest)
        compiled.expect(moves * _PYTHON_SECONDS_FOR_A_MOVE)
        return compiled

    def play(self, seed: int) -> Played:
        return self._tallied(self.result(seed))

    def replay(self, seed: int, script: Script) -> Played:
        """A game that was played move by move."""
        steps = [_step(offers, choice) for offers, choice in script]
        for at, buffer in enumerate((self.driver.rows, self.driver.numbers, self.driver.subsets)):
            self.engine.resize(buffer, len(steps))
            self.engine.put(buffer, [step[at] for step in steps])
        self.engine.call(Playtest.play, seed, len(steps), True)
        return self._tallied(self._result(seed))

    def result(self, seed: int) -> Result:
        self.engine.caller(Playtest.play)(seed, self.most_moves, False)
        return self._result(seed)

    def _result(self, seed: int) -> Result:
        m, get, sides = self.machine, self.engine.get, self.tallies.sides
        if get(m.fault)[0]:
            raise play_fault(self.compiled.lowered, self.engine, seed)
        [status], [seats] = get(m.status), get(m.winners)
        winners = {seat % sides for seat in range(m.table.seats) if seats >> seat & 1}
        outcome = "cut_short" if status == Status.PLAYING else Status(status).name.lower()
        shares = [1 / len(winners) if side in winners else 0 for side in range(sides)]
        return Result(outcome, shares, get(self.driver.scores), get(m.moves)[0])

    def _tallied(self, result: Result) -> Played:
        m, get, tallies, played = self.machine, self.engine.get, self.tallies, Played(**vars(result))
        counts, fields = tallies.counts, vars(played)
        [touched], [starter] = get(counts.touched), get(tallies.starter)
        for cell, count in zip(get(counts.cells, 0, touched), get(counts.values, 0, touched), strict=True):
            name, key = counts.meanings[cell]
            fields[name][key] = count
        played.starter, played.widths = None if starter < 0 else starter, Counter(get(tallies.widths, 0, played.moves))
        played.periods = {period: get(m.table.counters[each])[0] for period, each in periods_of(m.game).items()}
        played.went_in_circles = played.outcome == "unfinished" and get(m.steps)[0] > limits.LOOP_STEPS
        [played.lead_changes], leaders = get(tallies.leads.changes), get(tallies.leads.leaders, 0, played.moves + 1)
        at_stages = (leaders[played.moves * stage // STAGES] for stage in range(1, STAGES))
        played.leaders = [None if leader < 0 else leader for leader in at_stages]
        if len(m.game.definition.lists.decks) > 1:
            taken = get(m.table.counters[m.game.definition.counters[DECK_NAME]])
            played.decks = [m.game.vocabulary.words[word] if word >= 0 else "" for word in taken]
        return played


def _step(offers: list[Offer], choice: Choice) -> tuple[int, int, int]:
    """The offer's row, and the tail as a number or as a subset."""
    for row, offer in enumerate(offers):
        if offer.option == choice.option and offer.arguments == choice.arguments[: len(offer.arguments)]:
            tail = choice.arguments[-1] if offer.tail else 0
            return (row, 0, tail) if offer.tail == Tail.SUBSET else (row, tail, 0)
    raise LookupError(choice)
