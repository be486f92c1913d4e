"""`State` beside OpenSpiel: a deal of Hearts move by move, on each engine, and what it costs to look at a position."""

import random
import time
from collections.abc import Callable

import rulesrun
from measuring import peer_rate, rate
from rulesrun.engine.game import rules_of

LOOKS: dict[str, Callable[[rulesrun.State], object]] = {
    "with a view": lambda state: state.view(state.player),
    "with the news": lambda state: state.history(state.player, state.moves_played - 3),
    "with the whole history": lambda state: state.history(state.player),
}


def player(game: rulesrun.Game, look: Callable[[rulesrun.State], object]) -> Callable[[int], None]:
    def play(games: int) -> None:
        for _ in range(games):
            state = game.start(random.getrandbits(40))
            while not state.over:
                look(state)
                state.play(random.choice(state.moves()))

    return play


def by_moves(game: rulesrun.Game) -> Callable[[int], None]:
    def play(games: int) -> None:
        for _ in range(games):
            state = game.start(random.getrandbits(40))
            while not state.over:
                state.play(random.choice(state.moves()))

    return play


hearts, peer = rulesrun.load("hearts", "openspiel"), peer_rate("hearts")
print(f"a deal of Hearts in OpenSpiel: {peer:,.0f} a second")

started, deals = time.process_time(), 0
while rules_of(hearts).stepper.engine_name == "python":
    by_moves(hearts)(1)
    deals += 1
print(f"State went native by itself after {deals} deals and {time.process_time() - started:.1f} s")

for engine in "native", "python":
    rules_of(hearts).stepper.insist_on(engine)
    print(f"{engine} engine")
    # In pairs, as the machine's speed drifts.
    pairs = sorted((peer_rate("hearts") / (ours := rate(by_moves(hearts))), ours) for _ in range(5))
    print("  moves and play: {1:,.0f} deals a second, {0:.1f} times as long as OpenSpiel".format(*pairs[2]))
    for label, look in LOOKS.items():
        print(f"  {label} at each move: {rate(player(hearts, look)):,.0f} deals a second")
