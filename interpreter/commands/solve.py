"""`solve`."""

from __future__ import annotations

import json
import math
import secrets
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..bots.policies.files import policy_bytes
from ..engine.inner import has_native_engine_installed
from ..language.diagnostics import counted, printable
from ..saving import write_atomically
from .common import (
    INTERRUPTED,
    WRONG_CALL,
    Request,
    game_argument,
    game_options,
    json_option,
    seated,
    seed_option,
)
from .completion import complete_players
from .policy_options import policy_output_option, showing_progress

if TYPE_CHECKING:
    from ..bots.solving.solver import Profile, Solver
    from ..table.terminal.strategy import Advice

_TARGET, _SAMPLES = 0.001, 100
_STATES_FOR_A_LINE = 24  # many read alike, as when they differ only in suits


def _as_target(_context: click.Context, _option: click.Parameter, given: float | None) -> float | None:
    if given is not None and not 1e-9 <= given < math.inf:
        raise click.BadParameter("It must be a number from 0.000000001 up.")
    return given


@click.command()
@game_argument
@game_options
@click.option(
    "--target",
    type=float,
    metavar="NASHCONV",
    callback=_as_target,
    help=f"Stop at this NashConv.  [default: {_TARGET}]",
)
@policy_output_option("Write the solution as a policy, which --players can seat.")
@click.option(
    "--top",
    type=click.IntRange(0, 10**9),
    default=30,
    show_default=True,
    metavar="N",
    help="Show this many situations, the most often reached.",
)
@click.option("--all", "shows_all", is_flag=True, help="Show every situation.")
@click.option(
    "--measure",
    metavar="PLAYER",
    shell_complete=complete_players,
    help="Measure the NashConv of this bot or policy, and do not solve.",
)
@click.option(
    "--samples",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help=f"How often --measure asks a bot at each information state.  [default: {_SAMPLES}]",
)
@seed_option
@json_option
def solve(
    game: str,
    variant: str | None,
    params: dict[str, str],
    target: float | None,
    output: Path | None,
    top: int,
    shows_all: bool,
    measure: str | None,
    samples: int | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Find the best way to play a small game of two sides.

    Prints what the game is worth to each seat, and a strategy that no opponent can beat. The NashConv says how near
    that is to perfect: it is what the two sides together could gain by changing their play.
    """
    from ..bots.measuring import is_exact, profile_of
    from ..bots.solving.refusals import Unsolvable
    from ..bots.solving.solver import Solver

    if measure is not None and (output or target):
        raise click.UsageError("--measure does not solve the game, so it takes no --target or -o.")
    if measure is None and samples:
        raise click.UsageError("--samples needs --measure.")
    if measure is not None and (measure == "human" or "," in measure):
        raise click.UsageError("--measure takes one bot, such as `normal` or `FILE.policy`, and seats it everywhere.")
    loaded = Request(game, variant, params).load()
    player = None if measure is None else seated([measure], loaded)[0]
    if not has_native_engine_installed():
        click.echo("llvmlite is not installed here, so the slower Python engine solves.", err=True)
    figures: dict[str, Any] = {"game": loaded.name, "variant": variant, "params": loaded.params}
    is_finished = True
    with showing_progress() as progress:
        try:
            solver = Solver(loaded, progress)
        except Unsolvable as refusal:
            click.echo(f"error: {refusal}", err=True)
            sys.exit(WRONG_CALL)
        if player is None:
            profile, is_finished = _solved(solver, target or _TARGET)
            figures |= {"target": target or _TARGET, "iterations": profile.iterations}
        else:
            samples, seed = samples or _SAMPLES, secrets.randbelow(1_000_000_000) if seed is None else seed
            profile = profile_of(solver, player, samples, seed, progress)
            figures |= {"player": player} | ({} if is_exact(player, loaded) else {"samples": samples, "seed": seed})
        figures |= _figures(profile, solver.machinery.seconds)
        if output:
            write_atomically(output, policy_bytes(loaded, "table", profile.as_bytes()))
        advice, is_all = _advice(profile, 0 if not is_finished else None if shows_all else top, progress)
    if as_json:
        strategy = [{"seat": a.seat, "situation": a.situation, "reach": a.reach, "moves": a.odds} for a in advice]
        click.echo(json.dumps(figures | {"strategy": strategy}, indent=2))
    else:
        lines = [*_described(figures), *_listed(advice, is_all)]
        click.echo("\n".join(printable(line.replace("\n", " ")) for line in lines))
    if output:
        click.echo(f"Wrote {printable(str(output))}", err=True)
    if not is_finished:
        click.echo("Stopped before the target was reached.", err=True)
        sys.exit(INTERRUPTED)


def _solved(solver: Solver, target: float) -> tuple[Profile, bool]:
    """After Ctrl-C it gives the last profile, if there has been one."""
    profiles = solver.profiles(target)
    last = next(profiles)
    try:
        for profile in profiles:
            last = profile
    except KeyboardInterrupt:
        return last, False
    return last, True


def _figures(profile: Profile, seconds: float) -> dict[str, Any]:
    tree = profile.tree
    return {
        "values": profile.values,
        "nash_conv": profile.nash_conv,
        "gains": profile.gains,
        "information_states": len(tree.seat),
        "endings": len(tree.worth),
        "unfinished_endings": tree.unfinished,
        "seconds": seconds,
    }


def _advice(profile: Profile, lines: int | None, progress: Callable[[str, float], None]) -> tuple[list[Advice], bool]:
    """With whether that is all there is."""
    from ..table.terminal.strategy import advice_for

    states = profile.likeliest(None if lines is None else lines * _STATES_FOR_A_LINE)

    def situations() -> Iterator[Any]:
        for done, number in enumerate(states):
            yield profile.situation(number)
            progress("Putting it into words", done / len(states))

    advice = advice_for(profile.tree.game, situations())
    return advice[:lines], len(states) == len(profile.reach) and len(advice[:lines]) == len(advice)


def _described(figures: dict[str, Any]) -> Iterator[str]:
    states, player = counted(figures["information_states"], "information state"), figures.get("player")
    how = f"`{player}` in every seat" if player else counted(figures["iterations"], "iteration")
    yield f"{figures['game']}: {states}, {how}, {figures['seconds']:.2f} s"
    yield ""
    digits = max(4, math.ceil(-math.log10(figures.get("target", 1))) + 1)
    for seat, value in enumerate(figures["values"], 1):
        yield f"Value to player {seat}: {round(value, digits) + 0.0:+.{digits}f}"
    yield f"NashConv: {figures['nash_conv']:.{digits + 2}f}"
    yield ""
    yield "A value is a game's mean payoff. NashConv is what the two sides could gain by playing otherwise."
    if "samples" in figures:
        asked = f"{counted(figures['samples'], 'time')} at each state, with seed {figures['seed']}"
        yield f"The bot was asked {asked}. If it mixes its moves, this NashConv tends to be too high."
    if figures["unfinished_endings"]:
        share = f"{figures['unfinished_endings']:,} of its {figures['endings']:,} ways to go"
        yield f"The game stops unfinished in {share}. They count as a draw, or for the score if it is played for one."


def _listed(advice: list[Advice], is_all: bool) -> Iterator[str]:
    for seat in sorted({each.seat for each in advice}):
        yield from ("", f"reached  player {seat + 1}")
        for each in advice:
            if each.seat == seat:
                yield f"{f'{each.reach:.1%}' if each.reach >= 0.0005 else '<0.1%':>7}  {each}"
    if advice and not is_all:
        yield from ("", "These are the situations most often reached. --top N shows more, and --all shows every one.")
