"""`tournament`."""

import itertools
import json
import secrets
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from ..bots.roster import SeatedBot
from ..engine.game import rules_of
from ..lab.simulation import blind_choices
from ..lab.workers import Workers
from ..language.diagnostics import counted, printable
from .common import (
    INTERRUPTED,
    Request,
    as_list,
    game_argument,
    game_options,
    json_option,
    progress_bar,
    seed_option,
    worker_options,
)
from .completion import complete_players

if TYPE_CHECKING:
    from ..lab.tournament import Tournament

Figures = dict[str, Any]
_NOISE = "within noise"


@click.command()
@game_argument
@game_options
@click.option(
    "--players",
    metavar="LIST",
    required=True,
    callback=as_list,
    shell_complete=complete_players,
    help="Two or more bots, with commas between. For the number of seats, use --set players=N.",
)
@click.option(
    "-n",
    "--games",
    type=click.IntRange(1, 10**15),
    default=1000,
    metavar="N",
    help="How many games each pair plays, two on each deal.  [default: 1000]",
)
@seed_option
@worker_options
@json_option
def tournament(
    game: str,
    variant: str | None,
    params: dict[str, str],
    players: list[str],
    games: int,
    seed: int | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
) -> None:
    """Find out which of some bots plays a game best.

    Each pair plays the same deals, and the two change seats, so that neither has the better cards or the better seat.
    """
    from ..lab.tournament import LineupFault, Tournament

    if len(players) < 2 or not all(players):
        raise click.UsageError("--players needs two or more names with commas between, as in --players normal,easy.")
    request = Request(game, variant, params)
    loaded = request.load()
    players = [SeatedBot(name, loaded).name for name in players]
    contest = Tournament(loaded, players, secrets.randbelow(1_000_000_000) if seed is None else seed, games)
    try:
        with Workers(jobs, cluster) as workers, progress_bar("Playing", contest.games) as show:
            for played in contest.run(workers):
                show(played)
    except LineupFault as failure:
        raise request.reproducible(failure.fault, failure.players) from None
    except KeyboardInterrupt:
        click.echo(f"Stopped after {2 * contest.totals.deals:,} of {2 * contest.deals:,} games a pair.", err=True)
    click.echo(json.dumps(contest.summary(), indent=2) if as_json else "\n".join(_described(contest)))
    sys.exit(INTERRUPTED if contest.totals.deals < contest.deals else 0)


def _labels(players: list[str]) -> list[str]:
    """A name that is given more than once is numbered."""
    return [
        f"{name} #{players[: number + 1].count(name)}" if players.count(name) > 1 else name
        for number, name in enumerate(players)
    ]


def _cells(row: Figures, has_score: bool) -> list[str]:
    wins, lead = row["wins"], row["score_lead"]
    span = "too few games" if lead["low"] is None else f"{lead['low']:+z.2f} to {lead['high']:+z.2f}"
    cells = [f"{wins['value']:6.1%} ({100 * wins['low']:.1f} to {100 * wins['high']:.1f})"]
    return [*cells, f"{lead['value']:+z.2f} ({span})"] if has_score else cells


def _ahead(figure: Figures, level: float, a: str, b: str) -> str | None:
    if figure["low"] is None:
        return None
    return a if figure["low"] > level else b if figure["high"] < level else None


def _verdict(pair: Figures, a: str, b: str, has_score: bool) -> str:
    by_wins = _ahead(pair["wins"], 0.5, a, b)
    by_score = _ahead(pair["score_lead"], 0, a, b) if has_score else by_wins
    if by_wins == by_score:
        return f"{by_wins} is better" if by_wins else _NOISE
    wins = f"{by_wins} wins more" if by_wins else f"wins {_NOISE}"
    return f"{wins}, {by_score} scores better" if by_score else f"{wins}, scores {_NOISE}"


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
    yield ""


def _described(contest: "Tournament") -> Iterator[str]:
    summary, labels, checked = contest.summary(), _labels(contest.players), rules_of(contest.game).checked
    played = f"{2 * summary['deals']:,} games a pair on {counted(summary['deals'], 'deal')}"
    yield f"{printable(contest.game.name)}: {played} in {summary['seconds']:.2f} s, seed {summary['seed']}\n"
    if not summary["deals"]:
        yield "No deal was played to its end."
        return
    has_score = checked.score is not None
    headings = [" wins", "score lead"] if has_score else [" wins"]
    pairs = [
        [f"{a} against {b}", *_cells(pair, has_score), _verdict(pair, a, b, has_score)]
        for (a, b), pair in zip(itertools.combinations(labels, 2), summary["pairs"], strict=True)
    ]
    yield from _aligned([["", *headings, ""], *pairs])
    if len(labels) > 2:
        standings = [[labels[row["number"]], *_cells(row, has_score)] for row in summary["standings"]]
        title = "standings, by score" if has_score and contest.pairing.is_for_score else "standings"
        yield from _aligned([[title, *headings], *standings])
    if not contest.pairing.are_rivals:
        yield "Each player had every deal to itself. A win is a deal on which it did better than the other."
    yield "The figures are for the player named first. Equal players get 50% of the wins."
    if has_score:
        meaning = "a lower score, which is better here" if checked.lowest_wins else "a higher score"
        yield f"The score lead is per seat and game. A lead above 0 means {meaning}."
    yield "The ranges in brackets are 95% intervals."
    if any(_NOISE in row[-1] for row in pairs):
        yield f"A difference {_NOISE} may be luck. More games, with -n, can tell."
    if summary["unfinished"]:
        yield f"Unfinished games: {summary['unfinished']:,} of {summary['games']:,}."
    if summary["without_a_world"]:
        yield blind_choices(summary["without_a_world"], summary["searches"])
