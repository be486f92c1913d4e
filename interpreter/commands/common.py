"""What the commands share: the options that choose a game, and how failures end."""

import io
import logging
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import click

from ..bots.own import BotFailed, UnknownBot
from ..bots.roster import SeatedBot
from ..console import ansi_turned_on, is_terminal, lacks_ansi
from ..engine.faults import PlayFault
from ..engine.game import Game, load, rules_of
from ..lab.cluster import NoCluster
from ..lab.validation import reproducing_command, with_command
from ..lab.workers import WorkersLost
from ..language.diagnostics import Diagnostic, GameError, counted, printable
from ..language.files.params import SettingError
from ..language.files.sources import NoSuchGame
from ..quoting import command_line
from ..saving import why_unwritten
from .completion import complete_game, complete_param, complete_players, complete_variant

Command = TypeVar("Command", bound=Callable[..., Any])
FAULT, WRONG_CALL, INTERRUPTED = 1, 2, 130
_START_OF_RESULTS = re.compile(rb'{\s*"game":|.*,error(,.* low,|\n)')  # as JSON, or a sweep as CSV


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        ctx.with_resource(ansi_turned_on())
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        ctx.with_resource(_notices_shown())
        try:
            return super().invoke(ctx)
        except SettingError as error:
            _stop(f"{error.diagnostics[0].message} {error.diagnostics[0].hint}", WRONG_CALL)
        except (UnknownBot, NoCluster) as error:
            _stop(str(error), WRONG_CALL)
        except (BotFailed, WorkersLost) as error:
            _stop(str(error), FAULT)
        except GameError as error:
            show_diagnostics(error.diagnostics, to_error=True)
            sys.exit(WRONG_CALL if isinstance(error, NoSuchGame) else FAULT)
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)
        except BrokenPipeError:
            raise
        except OSError as error:
            _stop(f"{error.filename or 'The output'} cannot be written: {why_unwritten(error)}.", FAULT)


@contextmanager
def _notices_shown() -> Iterator[None]:
    """A program that calls a command gets its own logging back afterwards."""
    notices, handler = logging.getLogger("rulesrun"), logging.StreamHandler(sys.stderr)
    level, propagate = notices.level, notices.propagate
    notices.addHandler(handler)
    notices.setLevel(logging.INFO)  # assigning to `level` would leave in force what the logger remembers as disabled
    notices.propagate = False
    try:
        yield
    finally:
        notices.removeHandler(handler)
        notices.setLevel(level)
        notices.propagate = propagate


def _stop(message: str, status: int) -> None:
    click.echo(f"error: {printable(message)}", err=True)
    sys.exit(status)


def styled(text: str, colour: str) -> str:
    """click drops the colour again where the output is not a terminal."""
    return text if os.environ.get("NO_COLOR") or lacks_ansi() else click.style(text, fg=colour, bold=True)


def show_diagnostics(diagnostics: Iterable[Diagnostic], to_error: bool = False) -> None:
    for found in diagnostics:
        label = f" {found.severity}:"
        text = str(found).replace(label, styled(label, "red" if found.severity == "error" else "yellow"), 1)
        click.echo(text + "\n", err=to_error)


def show_questions(warnings: Iterable[Diagnostic]) -> None:
    """Until one is answered, the game may have the wrong cards. So every command shows them in full."""
    show_diagnostics((each for each in warnings if each.is_a_question), to_error=True)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    if not is_terminal(sys.stderr):
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    plain = sys.stderr
    with Progress(console=Console(stderr=True), transient=True) as progress, ExitStack() as restoring:
        # The bar replaces `sys.stderr` while it shows. A notice that went to the plain one would tear it.
        for handler in logging.getLogger("rulesrun").handlers:
            if isinstance(handler, logging.StreamHandler) and handler.stream is plain:
                handler.setStream(sys.stderr)
                restoring.callback(handler.setStream, plain)
        task = progress.add_task(label, total=total)
        yield lambda done: progress.update(task, completed=done)


def _as_params(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    for setting in given:
        if "=" not in setting:
            raise click.BadParameter(f"`{printable(setting)}` needs a value. Write KEY=VALUE, as in rounds=3.")
    return {key.strip(): value.strip() for key, _, value in (setting.partition("=") for setting in given)}


def as_list(_context: click.Context, _option: click.Parameter, given: str | None) -> list[str]:
    return [printable(" ".join(part.split())) for part in given.split(",")] if given else []


def game_options(command: Command) -> Command:
    variant = click.option(
        "--variant", metavar="NAME", shell_complete=complete_variant, help="Play a named set of params."
    )
    params = click.option(
        "--set",
        "params",
        metavar="KEY=VALUE",
        multiple=True,
        callback=_as_params,
        shell_complete=complete_param,
        help="Change a param. May be repeated.",
    )
    return variant(params(command))


jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="How many cores to use.  [default: all]"
)


def worker_options(command: Command) -> Command:
    cluster = click.option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
    return jobs_option(cluster(command))


game_argument = click.argument("game", shell_complete=complete_game)
games_argument = click.argument("games", metavar="GAME...", nargs=-1, required=True, shell_complete=complete_game)
players_option = click.option(
    "--players",
    metavar="LIST",
    callback=as_list,
    shell_complete=complete_players,
    help="Who sits in each seat, with commas between. One name fills every seat.",
)
seed_option = click.option(
    "--seed", type=int, metavar="N", help="Repeats the same shuffles and the same choices of bots."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@dataclass(frozen=True)
class Request:
    """A game as the command line asks for it."""

    game: str
    variant: str | None
    params: dict[str, str]

    def seating(self, *lists: list[str]) -> "Request":
        """A list of several players or names sets the number of seats."""
        seats = [str(len(each)) for each in lists if len(each) > 1]
        if not seats:
            return self
        if {*seats, self.params.get("players", seats[0])} != {seats[0]}:
            raise click.UsageError("The options disagree about the number of players.")
        return replace(self, params=self.params | {"players": seats[0]})

    def load(self) -> Game:
        game = load(self.game, self.variant, self.params)
        warnings = rules_of(game).warnings
        show_questions(warnings)
        if others := sum(not each.is_a_question for each in warnings):
            command = printable(command_line("rulesrun", "validate", self.game))
            click.echo(f"The game has {counted(others, 'warning')}. See: {command}", err=True)
        return game

    def reproducible(self, fault: PlayFault, players: list[str]) -> GameError:
        command = reproducing_command(self.game, self.variant, self.params, players, fault.seed)
        return GameError([with_command(fault.diagnostics[0], command)])


def seated(players: list[str], game: Game) -> list[str]:
    names = {name: SeatedBot(name, game).name for name in players if name != "human"}
    players = [names.get(name, name) for name in players]
    if len(players) not in (1, game.players):
        raise click.UsageError(f"This game has {game.players} seats, but --players names {len(players)}.")
    return players * game.players if len(players) == 1 else players


def check_nothing_is_lost(output: Path | None) -> None:
    """Results replace earlier ones, but a slip such as `-o cards.csv` must not cost a card sheet or a record."""
    if output and output.is_file() and output.suffix.lower() not in (".html", ".jsonl"):
        with output.open("rb") as file:
            start = file.read(1000)
        if start and not _START_OF_RESULTS.match(start):
            name = printable(str(output))
            raise click.UsageError(f"{name} exists and holds no results, so it is left alone. Choose another name.")
