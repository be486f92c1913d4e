"""What `report`, `sweep`, `compare` and `tune` share: their options, their progress bar and their output."""

import json
import logging
import math
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..bots.roster import LEARNERS, TRAINED, SeatedBot
from ..engine.game import Game
from ..lab.balance.game_spec import GameSpec
from ..language.diagnostics import listing, printable
from ..saving import write_atomically
from .common import (
    Command,
    check_nothing_is_lost,
    game_options,
    json_option,
    progress_bar,
    seed_option,
    styled,
    worker_options,
)

if TYPE_CHECKING:
    from ..lab.balance.plans import StudyPlan

_STEPS_OF_PROGRESS = 1000
_COLOURS = {"problem": "red", "note": "blue", "good": "green"}


@dataclass(frozen=True)
class Settings:
    """The options that say how a game is studied."""

    effort: float
    bot: str | None
    quick: bool
    seed: int | None

    def plan(self, game: Game, share: float = 1, thorough: bool = True, players: int = 2) -> "StudyPlan":
        """Raises UnknownBot at once, and not after the random games. `share` is of the usual games."""
        from ..lab.balance.plans import StudyPlan
        from ..lab.balance.players import Training

        if self.quick and self.bot in LEARNERS:
            raise click.UsageError(f"--quick trains nothing, but `{self.bot}` needs training.")
        bot = None if self.bot in (None, TRAINED) else SeatedBot(str(self.bot), game).name
        training = None if self.quick or bot else Training(self.effort, tuple(range(players)))
        seed = secrets.randbelow(1_000_000_000) if self.seed is None else self.seed
        return StudyPlan(seed, self.effort * share, bot, thorough, training)


def say_how_long(seconds: float, what: str) -> None:
    from ..lab.balance.plans import about

    click.echo(f"{what} takes {about(seconds)}, or less for what the cache has.", err=True)


def _as_values(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> list[tuple[str, list[str]]]:
    from ..lab.balance.sweep import MOST_SETTINGS, read_values

    varied = []
    for key, equals, values in (printable(text).partition("=") for text in given):
        if not equals:
            raise click.BadParameter(f"`{key}` needs values, as in rounds=1..5 or rounds=2,4,8.")
        try:
            varied.append((key.strip(), read_values(values)))
        except ValueError as error:
            raise click.BadParameter(str(error)) from None
    if math.prod(len(values) for _, values in varied) > MOST_SETTINGS:
        raise click.BadParameter(f"That makes more than {MOST_SETTINGS} settings. Try steps, as in 10..50:10.")
    return varied


vary_option = click.option(
    "--vary",
    metavar="KEY=VALUES",
    multiple=True,
    required=True,
    callback=_as_values,
    help="A param, `players`, CARD.quantity or CARD.ATTRIBUTE, with 1..5, 10..50:10 or a,b,c. May be repeated.",
)


def as_spelled(vary: list[tuple[str, list[str]]], spec: GameSpec) -> dict[str, list[str]]:
    varied = {spec.spelled(key): values for key, values in vary}
    if len(varied) < len(vary):
        raise click.UsageError("--vary names the same key twice. List its values together, as in rounds=1..3,9.")
    return varied


def _as_bot(_context: click.Context, _option: click.Parameter, given: str | None) -> str | None:
    if given is not None and (given == "human" or "," in given):
        raise click.BadParameter("Name one bot, such as `normal` or `mcts:1000`. For seats, use --set players=N.")
    return given


def _as_effort(_context: click.Context, _option: click.Parameter, given: float) -> float:
    if math.isnan(given):
        raise click.BadParameter("It must be a number.")
    return given


def _as_output(*suffixes: str) -> Callable[[click.Context, click.Parameter, Path | None], Path | None]:
    def checked(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
        """Now, and not after minutes of play."""
        if path and path.suffix.lower() not in suffixes:
            raise click.BadParameter(f"The name must end in {listing(suffixes, 'or')}.")
        if path and not (os.path.isdir(path.parent) and os.access(path.parent, os.W_OK)):
            raise click.BadParameter(f"There is no folder `{printable(str(path.parent))}` that can be written to.")
        check_nothing_is_lost(path)
        return path

    return checked


def study_options(*suffixes: str) -> Callable[[Command], Command]:
    output = click.option(
        "-o",
        "--output",
        type=click.Path(dir_okay=False, writable=True, path_type=Path),
        metavar="FILE",
        callback=_as_output(*suffixes),
        help=f"Write to this file, whose name ends in {' or '.join(suffixes)}.",
    )
    effort = click.option(
        "--effort",
        type=click.FloatRange(0.01, 10_000),
        default=1.0,
        metavar="TIMES",
        callback=_as_effort,
        help="Train and play this many times as much. 4 halves the intervals.",
    )
    bot = click.option(
        "--players",
        "bot",
        metavar="BOT",
        callback=_as_bot,
        help="The skilled player, or `random` for none.  [default: trained]",
    )
    quick = click.option("--quick", is_flag=True, help="Train nothing. The verdicts are then provisional.")
    return lambda command: game_options(output(effort(bot(quick(seed_option(worker_options(json_option(command))))))))


@contextmanager
def showing_progress() -> Iterator[Callable[[float], None]]:
    """Shows progress, and gives each notice once although every setting is compiled by itself."""
    given: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        before = len(given)
        given.add(record.getMessage())
        return len(given) > before

    notices = logging.getLogger("rulesrun")
    notices.addFilter(is_new)
    try:
        with progress_bar("Working", _STEPS_OF_PROGRESS) as show:
            yield lambda share: show(round(share * _STEPS_OF_PROGRESS))
    finally:
        notices.removeFilter(is_new)


def lines_of_findings(findings: list[dict[str, Any]]) -> Iterator[str]:
    for found in findings:
        label = styled(f"{found['level']:9}", _COLOURS[found["level"]])
        yield label + click.wrap_text(printable(found["text"]), 100, " " * 9, " " * 9).lstrip()


def aligned(rows: list[list[str]]) -> list[str]:
    """A row may be shorter than the first."""
    widths = [max(len(row[index]) for row in rows if index < len(row)) for index in range(len(rows[0]))]
    return ["  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=False)) for row in rows]


def figures_as_json(figures: dict[str, Any]) -> str:
    from ..lab.balance.tallies import plain

    return json.dumps(plain(figures), indent=2)


def write_results(path: Path, text: str) -> None:
    write_atomically(path, text.encode())
    click.echo(f"Wrote {printable(str(path))}", err=True)
