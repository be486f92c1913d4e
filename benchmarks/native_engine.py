"""Random play on the native engine, beside OpenSpiel and plain C. Then compiling, the cache, jobs and memory."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

import pyspiel
import rulesrun
from measuring import LIBRARIES, PEERS, RULESRUN, cost, peer_rate, rate
from rulesrun.engine.game import rules_of
from rulesrun.engine.random_play import RandomPlay, play_at_random
from rulesrun.language.files.sources import bundled_games


def our_rate(name: str) -> float:
    bulk = rules_of(rulesrun.load(name, "openspiel" if name in PEERS else None)).compiled(RandomPlay)
    bulk.insist_on("native")
    return rate(lambda games: play_at_random(bulk, 1, 0, games))


def starting_rate(name: str) -> float:
    """How often Python can start one of the peer's games and have it played, when there is nothing left to play."""
    game = pyspiel.load_game(PEERS[name])
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    over = game.new_initial_state()
    pyspiel.evaluate_bots(over, bots, 0)

    def start(games: int) -> None:
        for seed in range(games):
            game.new_initial_state()
            pyspiel.evaluate_bots(over, bots, seed)

    return rate(start)


def beside_openspiel() -> None:
    print("| game | rulesrun | OpenSpiel | speed-up | OpenSpiel, no start | speed-up |\n| --- |" + " ---: |" * 5)
    for name in PEERS:
        # In turns, as the machine's speed drifts.
        ours, peer, starting = map(max, *((our_rate(name), peer_rate(name), starting_rate(name)) for _ in range(3)))
        net = 1 / (1 / peer - 1 / starting)
        print(f"| `{name}` | {ours:,.0f} | {peer:,.0f} | {ours / peer:.0f} | {net:,.0f} | {ours / net:.0f} |")


def beside_c(folder: Path) -> None:
    subprocess.run(
        ["cc", "-O2", "-march=native", Path(__file__).with_name("limit.c"), "-o", folder / "limit"], check=True
    )
    for name, limit in map(str.split, subprocess.check_output([folder / "limit"], text=True).splitlines()):
        print(f"{name}: C plays {int(limit):,} a second, {int(limit) / our_rate(name):.1f} times as many")


def seconds_to_go_native() -> float:
    game = rulesrun.load("hearts")
    started = time.process_time()
    rules_of(game).compiled(RandomPlay).go_native()
    return time.process_time() - started


def compiling() -> None:
    first, again, importing = seconds_to_go_native(), seconds_to_go_native(), cost(LIBRARIES, 5)[0]
    print(f"compiling Hearts: {first:.2f} s, {first / importing:.1f} times importing the libraries ({importing:.2f} s)")
    print(f"loading it from the cache: {again:.3f} s, 1/{first / again:.0f} of that")


def jobs_and_memory() -> None:
    hearts = [*RULESRUN, "simulate", "hearts", "--variant", "openspiel", "--engine", "native", "--json", "-n"]
    one, two = (
        min(json.loads(subprocess.check_output([*hearts, "3000000", "--jobs", jobs]))["seconds"] for _ in range(3))
        for jobs in "12"
    )
    print(f"two jobs: {one / two:.2f} times one")
    for games in 300_000, 3_000_000:
        with tempfile.TemporaryDirectory() as os.environ["RULESRUN_CACHE"]:
            print(f"{games:,} games, compiling included: {cost([*hearts, str(games)])[1]:.0f} MB")


with tempfile.TemporaryDirectory() as os.environ["RULESRUN_CACHE"]:
    beside_openspiel()
    beside_c(Path(os.environ["RULESRUN_CACHE"]))
    compiling()
    print(", ".join(f"`{name}` {our_rate(name):,.0f}" for name in bundled_games() if name not in PEERS))
    jobs_and_memory()
