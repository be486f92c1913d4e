"""`train`."""

from __future__ import annotations

import itertools
import json
import math
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..bots.policies.files import SUFFIX, read_policy
from ..language.diagnostics import printable
from ..quoting import command_line
from ..saving import write_atomically
from .common import INTERRUPTED, Request, game_argument, game_options, jobs_option, json_option
from .policy_options import policy_output_option, showing_progress

if TYPE_CHECKING:
    from ..bots.learning.training import Made

_EFFORT_FROM_A_POLICY = 0.25
_BAR = 30
_STALLING = 0.2


def _as_effort(_context: click.Context, _option: click.Parameter, given: float | None) -> float | None:
    if given is not None and not 0 < given < math.inf:
        raise click.BadParameter("It must be a number above 0, such as 0.2 or 5.")
    return given


@click.command()
@game_argument
@game_options
@click.option(
    "--effort",
    type=float,
    metavar="N",
    callback=_as_effort,
    help=f"1 is about two minutes on two cores.  [default: 1, or {_EFFORT_FROM_A_POLICY} with --from]",
)
@click.option(
    "--from", "start", metavar="FILE.policy", help="Go on from this policy, which may be for an earlier edit."
)
@policy_output_option("Write the policy, which --players can seat.")
@click.option("--seed", type=int, default=0, metavar="N", help="Another seed trains another player.  [default: 0]")
@jobs_option
@json_option
def train(
    game: str,
    variant: str | None,
    params: dict[str, str],
    effort: float | None,
    start: str | None,
    output: Path | None,
    seed: int,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Have a bot learn a game by playing against itself.

    With no options this makes the player `trained`. A game that is small enough is solved instead.
    """
    from ..bots.learning.training import make_policy

    request, effort = Request(game, variant, params), effort or (_EFFORT_FROM_A_POLICY if start else 1)
    loaded, earlier, started = request.load(), read_policy(start) if start else None, time.perf_counter()
    with showing_progress() as progress:
        made = make_policy(loaded, effort, seed, jobs, earlier, progress)
    seconds = time.perf_counter() - started
    if not output and (start or effort != 1 or seed or made.effort_left):
        output = _unused_name(Path(game).stem)
    if output:
        write_atomically(output, made.data)
    if as_json:
        figures: dict[str, object] = {
            "game": loaded.name,
            "variant": variant,
            "params": loaded.params,
            "effort": effort,
            "seed": seed,
        }
        figures |= {"how": made.how, "decisions": made.decisions, "seconds": seconds, "file": output and str(output)}
        click.echo(json.dumps(figures | {"curve": [point._asdict() for point in made.curve]}, indent=2))
    else:
        click.echo("\n".join(printable(line.replace("\n", " ")) for line in _described(loaded.name, made, seconds)))
    click.echo(f"Wrote {printable(str(output))}" if output else "Seat it with --players trained", err=True)
    if made.effort_left:
        settings = [word for key, value in params.items() for word in ("--set", f"{key}={value}")]
        words = [game, *(["--variant", variant] if variant else []), *settings, "--from", str(output)]
        again = command_line("rulesrun", "train", *words, "--effort", f"{made.effort_left:.2g}", "-o", str(output))
        click.echo(f"Stopped early. To go on: {printable(again)}", err=True)
        sys.exit(INTERRUPTED)


def _unused_name(stem: str) -> Path:
    names = (Path(f"{stem}{f'-{number}' if number > 1 else ''}{SUFFIX}") for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def _described(name: str, made: Made, seconds: float) -> Iterator[str]:
    if made.how == "cached":
        yield f"{name}: this policy was made before, and came from the cache."
    elif made.how == "solved":
        yield f"{name} is small enough to solve, so the policy is its solution. That took {seconds:.1f} s."
    elif not made.decisions:
        yield f"{name}: nobody had a choice to make, so there was nothing to learn."
    else:
        yield f"{name}: {made.decisions:,} decisions in {seconds:.0f} s"
    if made.curve:
        yield from ("", f"  decisions  {'mean reward against its early self' if made.has_rivals else 'mean reward'}")
        strengths = [point.strength for point in made.curve]
        low = min(*strengths, 0)
        for point in made.curve:
            bar = "#" * round(_BAR * (point.strength - low) / (max(*strengths, 0) - low or 1))
            yield f"{point.decisions:>11,}  {point.strength:+6.2f}  {bar}".rstrip()
        if made.curve[-1].unfinished >= _STALLING:
            yield from ("", f"At the end, {made.curve[-1].unfinished:.0%} of its games ran on until `max_moves`.")
