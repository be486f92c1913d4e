"""What `report` and `sweep` share: their options, their progress bar and their output."""

import json
import logging
import math
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from ..bots.roster import SeatedBot
from ..lab.balance.game_spec import GameSpec
from ..language.diagnostics import listing, printable
from ..saving import write_atomically
from .common import (
    Command,
    Request,
    check_nothing_is_lost,
    game_options,
    json_option,
    progress_bar,
    seed_option,
    worker_options,
)

_STEPS_OF_PROGRESS = 1000


def spec_of(request: Request, bot: str | None) -> tuple[GameSpec, str | None]:
    """With the bot's name as workers need it. Raises UnknownBot at once, and not after the random games."""
    game = request.load()
    return GameSpec.of(game), bot and SeatedBot(bot, game).name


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
        help="Play this many times the usual games. 4 halves the intervals.",
    )
    bot = click.option(
        "--players",
        "bot",
        metavar="BOT",
        callback=_as_bot,
        help="The skilled player, or `random` for none.  [default: a search sized to the game]",
    )
    return lambda command: game_options(output(effort(bot(seed_option(worker_options(json_option(command)))))))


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
        with progress_bar("Playing", _STEPS_OF_PROGRESS) as show:
            yield lambda share: show(round(share * _STEPS_OF_PROGRESS))
    finally:
        notices.removeFilter(is_new)


def figures_as_json(figures: dict[str, Any]) -> str:
    from ..lab.balance.tallies import plain

    return json.dumps(plain(figures), indent=2)


def write_results(path: Path, text: str) -> None:
    write_atomically(path, text.encode())
    click.echo(f"Wrote {printable(str(path))}", err=True)
