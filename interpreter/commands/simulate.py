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
from ..engine.game import Game, rules_of
from ..engine.inner import EngineName, has_native_engine_installed
from ..lab.simulation import LENGTHS, Simulation, blind_choices
from ..lab.statistics import rate_interval
from ..lab.workers import Workers
from ..language.checking.live_endings import endings_of, is_for_a_score
from ..language.checking.typed import CheckedGame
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
    click.echo(json.dumps(summary, indent=2) if as_json else "\n".join(_described(loaded, summary)))
    sys.exit(INTERRUPTED if simulation.tally.games < games else 0)


def _run(simulation: Simulation, games: int, workers: Workers, games_out: Path | None) -> None:
    with workers, ExitStack() as stack:
        lines = stack.enter_context(games_out.open("w", encoding="utf-8")) if games_out else None
        show = stack.enter_context(progress_bar("Playing", games))
        for batch in simulation.run(games, workers, one_by_one=bool(lines)):
            if lines:
                print(json.dumps(simulation.line_for(simulation.tally.games - 1, batch)), file=lines)
            show(simulation.tally.games)


def _rate(hits: int, games: int) -> str:
    low, high = rate_interval(hits, games)
    return f"{hits / max(games, 1):6.1%} ({100 * low:.1f} to {100 * high:.1f})"


def _mean(value: float, margin: float | None) -> str:
    return f"{value:.2f}" if margin is None else f"{value:.2f} (+/- {margin:.2f})"


def _results(game: CheckedGame, summary: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    """The rows of a table, with its heading."""
    games, bots = summary["games"], summary["players"]
    seats = [f"player {seat} ({bot})" for seat, bot in enumerate(bots, 1)]
    scores = list(map(_mean, summary["mean_scores"], summary["score_margins"]))
    is_only_scored = is_for_a_score(endings_of(game)) and not any(summary["wins"])
    if is_only_scored:
        if len(seats) > 1 and game.score and game.score.per == "table":
            seats = [f"everyone ({', '.join(bots if len(set(bots)) > 1 else bots[:1])})"]
        yield "", " mean score", "standard deviation"
        for seat, score, spread in zip(seats, scores, summary["score_deviations"], strict=False):
            yield seat, f" {score}", "-" if spread is None else f"{spread:.2f}"
    else:
        yield "", " wins", "mean score"
        yield from zip(seats, (_rate(wins, games) for wins in summary["wins"]), scores, strict=True)
    if summary["draws"] or not is_only_scored:
        yield "drawn", _rate(summary["draws"], games), ""
    for label, key in (("scored", "scored"), ("lost by all", "lost"), ("unfinished", "unfinished")):
        if summary[key] and (key != "scored" or summary[key] < games or not is_only_scored):
            yield label, _rate(summary[key], games), ""


def _described(game: Game, summary: dict[str, Any]) -> Iterator[str]:
    games, name = summary["games"], game.name
    yield f"{name}: {games:,} games in {summary['seconds']:.2f} s, seed {summary['seed']}, {summary['engine']} engine\n"
    results = list(_results(rules_of(game).checked, summary))
    width = max(len(label) for label, _, _ in results) + 2
    yield from (f"{label:{width}}{first:25} {second}".rstrip() for label, first, second in results)
    yield ""
    for length in LENGTHS:
        if summary[f"mean_{length}"] is not None:
            yield f"{length.capitalize()} a game: {_mean(summary[f'mean_{length}'], summary[f'{length}_margin'])}"
    if summary["without_a_world"]:
        yield blind_choices(summary["without_a_world"], summary["searches"])
    for table, rows in summary["rows"].items():
        width = max(map(len, [table, *(f"  {row}" for row in rows)])) + 2
        yield f"\n{table:{width}}{'ran':>12}{'a game':>10}"
        yield from (f"{'  ' + row:{width}}{runs:12,}{runs / max(games, 1):10.3f}" for row, runs in rows.items())
    yield "\nThe ranges in brackets are 95% intervals."
