"""What ten times the rules or cards cost in time and memory. Exits with 1 if that is well over ten times.

An argument, such as `effects`, picks the tables whose titles have that word.
"""

import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import rulesrun
from measuring import RULESRUN, cost
from rulesrun.engine.game import rules_of
from rulesrun.engine.random_play import RandomPlay, play_at_random

GAME = """\
format: 1
name: Scaling
players: 4
deck: {{rank: 1..{ranks}, suit: [clubs, diamonds, hearts, spades]}}
zones: {{hand: {{per: player, seen_by: owner}}, table:}}
counters: {{points: {{per: player}}}}
phases:
  game: |
    shuffle deck
    deal all to hand
    while hand:
      ask each p in players:
        play c in p.hand: move c to table; p.points += c.number
{calls}    end with highest points
{phases}"""
PHASE = """\
  bonus_{number}: |
    for p in players:
      if count(c for c in table if c.number > {number}) > p.number: p.points += {number}
      else: p.points -= 1
"""
MARKET = """\
format: 1
name: Market
players: 2
effects: [effect(p)]
deck:
{cards}
zones: {{market:, hand: {{per: player, seen_by: owner}}}}
counters: {{points: {{per: player}}}}
phases:
  game: |
    move deck to market
    repeat 10:
      ask each p in players:
        buy c in market if c.cost <= 7: move c to p.hand; c.effect(p)
    end with highest points
"""
ABOUT_TEN = 12


def game(cards: int, phases: int) -> str:
    calls = "".join(f"    bonus_{number}\n" for number in range(phases))
    return GAME.format(ranks=cards // 4, calls=calls, phases="".join(PHASE.format(number=n) for n in range(phases)))


def market(cards: int) -> str:
    card = '  - {{name: Card {0}, cost: {1}, effect: "p.points += {0} - count(p.hand)"}}'
    return MARKET.format(cards="\n".join(card.format(number, number % 9) for number in range(cards)))


def of_command(command: str, options: str, path: Path) -> tuple[float, float]:
    return cost([*RULESRUN, command, str(path), *options.split()], repeats=3)


def of_call(call: Callable[[], object]) -> tuple[float, float]:
    """As `cost`, but without the start-up that would flatter a ratio."""
    times = []
    for _ in range(3):
        started = time.process_time()
        call()
        times.append(time.process_time() - started)
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak / 2**20


def of_loading(path: Path) -> tuple[float, float]:
    return of_call(lambda: rules_of(rulesrun.load(path)).compiled(RandomPlay))


def of_playing(path: Path) -> tuple[float, float]:
    return of_call(partial(play_at_random, rules_of(rulesrun.load(path)).compiled(RandomPlay), 1, 0, 5))


MEASURES = {
    "`validate`": partial(of_command, "validate", ""),
    "`simulate -n 20`": partial(of_command, "simulate", "-n 20 --seed 1"),
    "`play`": partial(of_command, "play", "--players random --seed 1"),
    "loading the game": of_loading,
    "playing 5 games on the Python engine": of_playing,
}
REPORT = {"`report --players random`": partial(of_command, "report", "--players random --seed 1 --jobs 1 --json")}
GROWTHS = {
    "rules": ((game(52, 33), game(52, 330)), MEASURES),
    "cards": ((game(100, 0), game(1000, 0)), MEASURES),
    "different cards with effects": ((market(40), market(400)), REPORT),
}
worst = 0.0
with tempfile.TemporaryDirectory() as folder:
    small, large = Path(folder, "small.yaml"), Path(folder, "large.yaml")
    for what, (texts, measures) in GROWTHS.items():
        if sys.argv[1:] and sys.argv[1] not in what:
            continue
        for path, text in zip((small, large), texts, strict=True):
            path.write_text(text, encoding="utf-8")
        print(f"\nTen times the {what}:\n\n| task | seconds | growth in time | memory in MB | growth in memory |")
        print("| --- " * 5 + "|")
        for name, measure in measures.items():
            (seconds, size), (more_seconds, more_size) = measure(small), measure(large)
            worst = max(worst, more_seconds / seconds, more_size / size)
            times = f"{seconds:.3f} to {more_seconds:.3f} | ×{more_seconds / seconds:.1f}"
            print(f"| {name} | {times} | {size:.2f} to {more_size:.2f} | ×{more_size / size:.1f} |", flush=True)
sys.exit(worst > ABOUT_TEN)
