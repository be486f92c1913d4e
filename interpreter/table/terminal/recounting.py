"""A game's first and last lines, and a whole game from its record."""

import sys
from contextlib import suppress

from ...engine.game import Game, State, Viewer, in_the_twin, narrated, rules_of
from ...engine.histories import before_the_fault
from ...engine.moves import IllegalMove
from ...engine.records import Record
from ..narration.narrator import Narrator
from .screen import Terminal
from .sight import sight_of

_MOST_TRACED_TO_A_FAULT = 200


def show_record(record: Record, viewer: Viewer) -> None:
    state = in_the_twin(record.state, narrated(record.state.game))
    terminal = Terminal(state.game, record.names)
    introduce(terminal, state, with_seed=viewer == "all")
    terminal.show(terminal.told(Narrator(terminal.naming, viewer).since(state, 0)), indent=2)
    conclude(terminal, state, viewer)
    if record.failing_move and not state.over:
        sys.stdout.flush()
        with suppress(IllegalMove):
            state.play(record.failing_move)


def show_trace_to_the_fault(game: Game) -> None:
    history = before_the_fault(rules_of(game).stepper)
    terminal = Terminal(game, [], trace=True)
    if len(history) > _MOST_TRACED_TO_A_FAULT:
        terminal.say(f"  ... {len(history) - _MOST_TRACED_TO_A_FAULT:,} steps, and then:", "dim")
    terminal.show(terminal.traced(history[-_MOST_TRACED_TO_A_FAULT:]), indent=2)
    sys.stdout.flush()


def introduce(terminal: Terminal, state: State, with_seed: bool) -> None:
    terminal.heading(state.game.name + f", seed {state.seed}" * with_seed)
    terminal.say(state.game.about)


def conclude(terminal: Terminal, state: State, viewer: Viewer) -> None:
    terminal.say("")
    terminal.show(terminal.drawing.table(sight_of(state, viewer)))
    terminal.say("")
    if state.outcome is None:
        terminal.say(f"The record ends here, with {terminal.names[state.player or 0]} to move.")
        return
    terminal.say(terminal.naming.result(state.outcome, state.winners, state.scores), "bold green")
    if state.outcome != "scored" or len(set(state.scores)) > 1:
        scores = zip(terminal.names, state.scores, strict=True)
        terminal.say("Scores: " + ", ".join(f"{name} {score}" for name, score in scores))
    if tie_break := terminal.naming.tie_break(state.winners, state.scores):
        terminal.say(tie_break)
