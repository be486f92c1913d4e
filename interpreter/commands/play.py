"""`play`."""

import sys
from functools import partial
from itertools import cycle
from pathlib import Path

import click

from ..bots.policies.files import policy_from
from ..bots.roster import BUILT_IN, EXPERT, LEARNERS, default_opponent, strategies_of
from ..console import is_terminal
from ..engine.faults import PlayFault
from ..engine.game import Game, in_the_twin, load, narrated, rules_of, traced
from ..engine.records import Record, is_free_for_a_record, read_record
from ..language.diagnostics import GameError, printable
from .common import Request, as_list, game_options, players_option, seated, seed_option
from .completion import complete_game
from .policy_options import awaited_policy

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("game", required=False, shell_complete=complete_game)
@game_options
@players_option
@click.option("--names", metavar="LIST", callback=as_list, help="A name for each seat, with commas between.")
@seed_option
@click.option("--auto", is_flag=True, help="Play forced moves without asking.")
@click.option("--record", type=_FILE, metavar="FILE", help="Save the game after every move.")
@click.option("--resume", type=_FILE, metavar="FILE", help="Go on with a saved game.")
@click.option("--trace", is_flag=True, help="Show each line of the rules as it runs, and all that it changes.")
def play(
    game: str | None,
    variant: str | None,
    params: dict[str, str],
    players: list[str],
    names: list[str],
    seed: int | None,
    auto: bool,
    record: Path | None,
    resume: Path | None,
    trace: bool,
) -> None:
    """Play one game: by default you against bots.

    A player is `human`, `random`, `easy`, `normal`, `hard`, `expert`, `trained`, `mcts:ITERATIONS`, `FILE.policy`, or
    `module:Class` for a bot of your own. With no terminal on standard input, bots play alone, unless a `human` is
    named: then each line is a move's number or text.

    `expert` and `trained` first learn the game, which takes up to a few minutes and happens once. Try --players
    human,expert, or type `hint expert` at your move.
    """
    from ..table.terminal.recounting import show_trace_to_the_fault
    from ..table.terminal.session import TerminalSession

    request = Request(game or "", variant, params).seating(players, names)
    if not (game or resume):
        raise click.UsageError("Name a game to play. `rulesrun list` shows the bundled ones.")
    saved = _resumed(resume, bool(variant or params or seed is not None)) if resume else None
    if saved and game and not _has_the_rules_of(game, saved):
        click.echo(f"The saved game goes on with its own rules, not those of {printable(game)}.", err=True)
    loaded = saved.state.game if saved else request.load()
    loaded = traced(loaded) if trace else narrated(loaded)
    try:
        if saved is None:
            saved = Record(loaded.start(seed))
        else:
            saved.state = in_the_twin(saved.state, loaded)
    except PlayFault as fault:
        if trace:
            show_trace_to_the_fault(loaded)
        raise request.reproducible(fault, ["random"]) from None
    seats = saved.state.game.players
    first = "human" if is_terminal(sys.stdin) else default_opponent()
    usual = saved.players or [first, *[default_opponent()] * (seats - 1)]
    saved.players = _seated_without_learning(players or usual, saved.state.game)
    if len(names) > seats:
        raise click.UsageError(f"This game has {seats} seats, but --names has {len(names)}.")
    saved.names = names or saved.names
    if record and not is_free_for_a_record(record):
        raise click.UsageError(f"{record} exists and is not a record, so it is left alone. Choose another name.")
    if record and record != resume and first == "human" and _is_unfinished(record):
        click.echo(f"{record} holds a game that is not over. `rulesrun play --resume` would go on with it.", err=True)
        click.confirm("Replace it?", abort=True, err=True)
    saved.players = _with_what_they_learn(saved.players, saved.state.game)
    learn = partial(awaited_policy, EXPERT, saved.state.game, "Ctrl-C goes back to your move.")
    session = TerminalSession(saved, auto, record or resume, trace, learn)
    try:
        session.run()
    except PlayFault as fault:
        if trace:
            show_trace_to_the_fault(loaded)
        by_bots_alone = "human" not in saved.players and not resume
        raise request.reproducible(fault, saved.players) if by_bots_alone else session.with_record(fault) from None


def _seated_without_learning(players: list[str], game: Game) -> list[str]:
    """So that a wrong call is refused now, and not after minutes of training."""
    checked = seated(["human" if player in LEARNERS else player for player in players], game)
    return [asked if asked in LEARNERS else player for asked, player in zip(cycle(players), checked)]


def _with_what_they_learn(players: list[str], game: Game) -> list[str]:
    if not (learners := [player for player in players if player in LEARNERS]):
        return players
    data = awaited_policy(learners[0], game, "Ctrl-C leaves.").data
    return [policy_from(player, data) if player in LEARNERS else player for player in players]


def _is_unfinished(record: Path) -> bool:
    try:
        state = read_record(record).state
    except GameError:
        return False
    return state.moves_played > 0 and not state.over


def _has_the_rules_of(game: str, saved: Record) -> bool:
    kept = rules_of(saved.state.game).definition.document.files
    try:
        files = rules_of(load(game, saved.state.game.variant)).definition.document.files
    except GameError:
        return False
    return (files.main.text, files.included) == (kept.main.text, kept.included)


def _resumed(path: Path, changes_the_game: bool) -> Record:
    if changes_the_game:
        raise click.UsageError("A saved game keeps its own variant, params and seed.")
    saved = read_record(path)
    # A record may come from a stranger, so it cannot make a module load.
    known = "human", *BUILT_IN, *strategies_of(saved.state.game)
    saved.players = [player if player in known else default_opponent() for player in saved.players]
    saved.failing_move = None
    return saved
