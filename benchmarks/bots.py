"""The searching bot beside OpenSpiel's C++ ISMCTS.

usage: bots.py speed | hearts [DEALS] | waits [GAME...] | worlds [CHOICES [GAME...]] | growth
"""

import math
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import pyspiel
import rulesrun
from measuring import PEERS
from rulesrun.bots.roster import SeatedBot
from rulesrun.bots.search.driver import Search
from rulesrun.bots.search.searcher import Searcher
from rulesrun.engine.game import position_of, rules_of
from rulesrun.engine.moves import moves_of, random_move
from rulesrun.language.files.sources import bundled_games

ITERATIONS = 1000


class Clock:
    def __init__(self) -> None:
        self.seconds = 0.0
        self.iterations = 0

    @property
    def rate(self) -> float:
        return self.iterations / self.seconds


def peers_deal(name: str, seed: int, clock: Clock) -> list[float]:
    game, chooser = pyspiel.load_game(PEERS[name]), random.Random(seed)
    policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.ISMCTSBot(seed, evaluator, 10.0, ITERATIONS, -1, policy, False, True)
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.current_player() == 0 and len(state.legal_actions()) > 1:
            started = time.process_time()
            action = bot.step(state)
            clock.seconds += time.process_time() - started
            clock.iterations += ITERATIONS
        else:
            action = chooser.choice(state.legal_actions())
        state.apply_action(action)
    return list(state.returns())


def our_game(game: rulesrun.Game, seed: int, clock: Clock) -> rulesrun.State:
    state, bot = game.start(seed), SeatedBot(f"mcts:{ITERATIONS}", game)
    root_after = Searcher._root_after

    def counted(searcher: Searcher, iterations: int) -> object:
        """A subset takes a search for each card, as it does in OpenSpiel."""
        clock.iterations += iterations
        return root_after(searcher, iterations)

    with mock.patch.object(Searcher, "_root_after", counted):
        while not state.over:
            started, seat = time.process_time(), state.player
            move = bot(state) if seat == 0 else random_move(position_of(state))
            clock.seconds += (time.process_time() - started) * (seat == 0)
            state.play(move)
    return state


def compiled(name: str, variant: str | None) -> rulesrun.Game:
    game = rulesrun.load(name, variant)
    rules_of(game).compiled(Search).insist_on("native")
    return game


def mean(values: list[float]) -> str:
    return f"{statistics.mean(values):.3f} +/- {1.96 * statistics.stdev(values) / math.sqrt(len(values)):.3f}"


def speed() -> None:
    for name in "hearts", "oh_hell":
        game, ours, peer = compiled(name, "openspiel"), Clock(), Clock()
        for seed in range(30):
            our_game(game, seed, ours)
            peers_deal(name, seed, peer)
        times = ours.rate / peer.rate
        print(f"{name}: {ours.rate:,.0f} iterations a second, OpenSpiel {peer.rate:,.0f}: {times:.1f} times")


def hearts(deals: str = "2000") -> None:
    game = compiled("hearts", "openspiel")
    ours = [our_game(game, seed, Clock()).scores for seed in range(int(deals))]
    peers = [[26 - value for value in peers_deal("hearts", seed, Clock())] for seed in range(int(deals))]
    for label, deals_points in ("rulesrun", ours), ("OpenSpiel", peers):
        lowest = [float(points[0] == min(points)) for points in deals_points]
        print(f"{label}: {mean([points[0] for points in deals_points])} points a deal, lowest in {mean(lowest)}")


def waits(*names: str) -> None:
    """What a person waits for `normal`: to compile a game, and then for each of its choices in the first 300 moves."""
    os.environ["RULESRUN_CACHE"] = (cache := tempfile.TemporaryDirectory()).name
    for name in names or bundled_games():
        started = time.process_time()
        state, seconds = compiled(name, None).start(1), []
        bots = [SeatedBot("normal", state.game) for _ in range(state.game.players)]
        compiling = time.process_time() - started
        while not state.over and state.moves_played < 300:
            started, has_a_choice = time.process_time(), len(moves_of(position_of(state))) > 1
            state.play(bots[state.player](state))
            seconds += [time.process_time() - started] * has_a_choice
        usual, longest = (1000 * measure(seconds or [0]) for measure in (statistics.median, max))
        print(f"{name}: {compiling:.1f} s to compile, median {usual:.0f} ms, longest {longest:.0f} ms", flush=True)
    cache.cleanup()


def worlds(decisions: str = "3000", *names: str) -> None:
    """How often `easy`, which holds the fewest worlds, finds none. In every other game its rivals play at random."""
    for name in names or bundled_games():
        game, searches, misses, longest, seed = compiled(name, None), 0, 0, 0, 0
        while searches < int(decisions) and (searches or seed < 10):
            bots = [SeatedBot("easy" if seed % 2 or seat == 0 else "random", game) for seat in range(game.players)]
            state = game.start(seed)
            while not state.over and state.moves_played < 2000:
                state.play(bots[state.player](state))
            searches, misses = searches + sum(b.searches for b in bots), misses + sum(b.without_a_world for b in bots)
            longest, seed = max(longest, state.moves_played), seed + 1
        print(f"| `{name}` | {searches:,} | {misses} | {longest:,} |", flush=True)


def seconds_of_choices(game: rulesrun.Game, moves: int) -> list[tuple[int, float]]:
    """Those of `normal` in the first seat, by the number of the move. Every move that is played is a random one."""
    seed = 0
    while True:
        state, bot, found = game.start(seed), SeatedBot("normal", game), []
        while not state.over and state.moves_played < moves:
            if state.player == 0 and len(moves_of(position_of(state))) > 1:
                started = time.process_time()
                bot(state)
                found.append((state.moves_played, time.process_time() - started))
            state.play(random_move(position_of(state)))
        if state.moves_played == moves:
            return found
        seed += 1


ENDLESS = """format: 1
name: Endless
players: {seats}
deck: {{rank: 1..{ranks}, suit: [clubs, diamonds, hearts, spades]}}
zones:
  hand: {{per: player, seen_by: owner}}
  discard:
counters:
  points: {{per: player}}
phases:
  game: |
    shuffle deck
    deal {hand} to hand
    repeat 4000 // count(players) + 1:
      ask each p in players:
        play c in p.hand:
          move c to discard
          p.points += c.suit == hearts
          if empty(deck): move discard to deck; shuffle deck
          deal 1 to p.hand
    end with highest points
"""


def endless(cards: int, seats: int) -> rulesrun.Game:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "endless.yaml")
        path.write_text(ENDLESS.format(seats=seats, ranks=cards // 4, hand=cards // seats // 2))
        return compiled(str(path), None)


def growth() -> None:
    """What a choice costs as a game gets longer, and as it gets larger."""
    for name, game, moves in (
        ("a game of drawing and discarding", endless(100, 4), 4000),
        ("cheat", compiled("cheat", None), 1000),
        ("rummy", compiled("rummy", None), 1000),
    ):
        seconds = seconds_of_choices(game, moves)
        early, late = (
            [s for move, s in seconds if 0 <= move - start < moves // 10] for start in (moves // 10, moves * 9 // 10)
        )
        early, late = (1000 * statistics.median(part) for part in (early, late))
        print(f"{name}: {early:.1f} ms from move {moves // 10}, {late:.1f} ms from move {moves * 9 // 10}")
    small, large = (
        1000 * statistics.mean(s for _, s in seconds_of_choices(endless(cards, seats), 10 * seats))
        for cards, seats in ((100, 4), (1000, 20))
    )
    print(f"100 cards and 4 seats: {small:.0f} ms; 1,000 cards and 20 seats: {large:.0f} ms; {large / small:.1f} times")


{each.__name__: each for each in (speed, hearts, waits, worlds, growth)}[sys.argv[1]](*sys.argv[2:])
