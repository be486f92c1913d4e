"""`simulate`."""

import json
import secrets
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from ..engine.faults import PlayFault
from ..engine.inner import EngineName, has_native_engine_installed
from ..lab.simulation import Simulation, blind_choices
from ..lab.statistics import rate_interval
from ..lab.workers import Workers
from .common import (
    INTERRUPTED,
    Request,
    check_nothing_is_lost,
    game_argument,
    game_options,
    json_option,
    players_option,
    progress_bar,
    seated,
    seed_option,
    worker_options,
)


@click.command()
@game_argument
@game_options
@click.option(
    "-n", "--games", type=click.IntRange(1, 10**15), default=1000, metavar="N", help="How many games.  [default: 1000]"
)
@players_option
@seed_option
@click.option(
    "--games-out",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.jsonl",
    help="Write one JSON line for each game.",
)
@click.option("--engine", type=click.Choice(["python", "native"]), help="By default, the one that will finish first.")
@worker_options
@json_option
def simulate(
    game: str,
    variant: str | None,
    params: dict[str, str],
    games: int,
    players: list[str],
    seed: int | None,
    games_out: Path | None,
    engine: EngineName | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
) -> None:
    """Play many games between bots, random ones by default."""
    if "human" in players:
        raise click.UsageError("A simulation is played by bots. To play yourself, use `rulesrun play`.")
    request = Request(game, variant, params).seating(players)
    loaded = request.load()
    check_nothing_is_lost(games_out)
    players = seated(players or ["random"], loaded)
    if engine != "python" and not has_native_engine_installed():
        if engine:
            raise click.UsageError("The native engine needs llvmlite, which is not installed here.")
        click.echo("llvmlite is not installed here, so the slower Python engine plays.", err=True)
    simulation = Simulation(loaded, players, secrets.randbelow(1_000_000_000) if seed is None else seed, engine)
    try:
        _run(simulation, games, Workers(jobs, cluster), games_out)
    except PlayFault as fault:
        raise request.reproducible(fault, players) from None
    except KeyboardInterrupt:
        click.echo(f"Stopped after {simulation.tally.games:,} of {games:,} games.", err=True)
    summary = simulation.summary()
    click.echo(json.dumps(summary, indent=2) if as_json else "\n".join(_described(loaded.name, summary)))
    sys.exit(INTERRUPTED if simulation.tally.games < games else 0)


def _run(simulation: Simulation, games: int, workers: Workers, games_out: Path | None) -> None:
    with workers, ExitStack() as stack:
        lines = stack.enter_context(games_out.open("w", encoding="utf-8")) if games_out else None
        show = stack.enter_context(progress_bar("Playing", games))
        for batch in simulation.run(games, workers, one_by_one=bool(lines)):
            if lines:
                print(json.dumps(simulation.line_for(simulation.tally.games - 1, batch)), file=lines)
            show(simulation.tally.games)


def _described(name: str, summary: dict[str, Any]) -> Iterator[str]:
    games = summary["games"]

    def rate(hits: int) -> str:
        low, high = rate_interval(hits, games)
        return f"{hits / max(games, 1):6.1%} ({100 * low:.1f} to {100 * high:.1f})"

    def mean(value: float, margin: float | None) -> str:
        return f"{value:.2f}" if margin is None else f"{value:.2f} (+/- {margin:.2f})"

    yield f"{name}: {games:,} games in {summary['seconds']:.2f} s, seed {summary['seed']}, {summary['engine']} engine"
    seats = [f"player {seat} ({player})" for seat, player in enumerate(summary["players"], 1)]
    width = max(map(len, seats)) + 2
    yield f"\n{'':{width}}{' wins':26}mean score"
    for seat, wins, score, margin in zip(
        seats, summary["wins"], summary["mean_scores"], summary["score_margins"], strict=True
    ):
        yield f"{seat:{width}}{rate(wins):26}{mean(score, margin)}"
    for label, key in (("drawn", "draws"), ("lost by all", "lost"), ("unfinished", "unfinished")):
        if summary[key] or key == "draws":
            yield f"{label:{width}}{rate(summary[key])}"
    yield f"\nDecisions a game: {mean(summary['mean_decisions'], summary['decisions_margin'])}"
    if summary["without_a_world"]:
        yield blind_choices(summary["without_a_world"], summary["searches"])
    for table, rows in summary["rows"].items():
        width = max(map(len, [table, *(f"  {row}" for row in rows)])) + 2
        yield f"\n{table:{width}}{'ran':>12}{'a game':>10}"
        yield from (f"{'  ' + row:{width}}{runs:12,}{runs / max(games, 1):10.3f}" for row, runs in rows.items())
    yield "\nThe ranges in brackets are 95% intervals."
