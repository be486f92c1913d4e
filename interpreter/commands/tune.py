"""`tune`."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..lab.balance.game_spec import GameSpec, cards_among
from ..lab.workers import Workers
from ..language.diagnostics import counted, listing, printable, suggest
from .common import Request, game_argument
from .studies import (
    Settings,
    as_spelled,
    figures_as_json,
    say_how_long,
    showing_progress,
    study_options,
    vary_option,
    write_results,
)

if TYPE_CHECKING:
    from ..lab.balance.tuning import Wish


def _as_wishes(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> list["Wish"]:
    from ..lab.balance.tuning import Wish

    try:
        return [Wish.read(printable(text)) for text in given]
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@game_argument
@vary_option
@click.option(
    "--want",
    metavar="MEASURE=LOW..HIGH",
    multiple=True,
    required=True,
    callback=_as_wishes,
    help="A measure of `sweep` and its range, as in moves=10..30 or first_seat=45%..55%. May be repeated.",
)
@study_options(".json")
def tune(
    game: str,
    vary: list[tuple[str, list[str]]],
    want: list["Wish"],
    variant: str | None,
    params: dict[str, str],
    output: Path | None,
    effort: float,
    bot: str | None,
    quick: bool,
    seed: int | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
) -> None:
    """Find the smallest change that gives a game what you want.

    It prints the lines to paste, and never edits the file.
    """
    from ..lab.balance.series import seconds_for
    from ..lab.balance.sweep import SHARE_OF_A_REPORT, setting_named
    from ..lab.balance.tuning import candidates, plan_to_confirm, tuned

    loaded = Request(game, variant, params).load()
    spec, plan = GameSpec.of(loaded), Settings(effort, bot, quick, seed).plan(loaded, SHARE_OF_A_REPORT, False, 1)
    varied = as_spelled(vary, spec)
    wishes = [_with_its_full_name(wish, spec, varied) for wish in want]

    def tell(setting: dict[str, Any]) -> None:
        name = "  again, afresh" if setting["is_a_confirmation"] else setting_named(setting["values"]) or "as it is"
        result = setting["error"] or _measures_told(setting, [wish.measure for wish in wishes])
        click.echo(printable(f"{name}: {result}"), err=True)

    with Workers(jobs, cluster) as workers:
        settings = len(candidates(spec, varied))
        seconds = seconds_for(plan, loaded, settings, workers.jobs) + plan_to_confirm(plan).seconds(
            loaded, workers.jobs
        )
        say_how_long(seconds, f"It stops at the first change that will do. To try all {counted(settings, 'setting')}")
        with showing_progress() as progress:
            figures = tuned(spec, varied, wishes, plan, workers, progress, tell)
    click.echo(figures_as_json(figures) if as_json else printable("\n".join(_described(figures, spec))))
    if output:
        write_results(output, figures_as_json(figures) + "\n")


def _with_its_full_name(wish: "Wish", spec: GameSpec, varied: dict[str, list[str]]) -> "Wish":
    """Now, and not after minutes of training."""
    from ..lab.balance.measures import measures_named, possible_measures

    names = possible_measures(spec.subject(), cards_among(varied))
    fitting = measures_named(f"{wish.measure} chosen" if f"{wish.measure} chosen" in names else wish.measure, names)
    if len(fitting) != 1:
        hint = f"It could mean {listing(fitting[:12], 'or')}." if fitting else suggest(wish.measure, names)
        raise click.BadParameter(printable(f"There is no measure `{wish.measure}`. {hint}"), param_hint="'--want'")
    return replace(wish, measure=fitting[0])


def _measures_told(setting: dict[str, Any], names: list[str]) -> str:
    from ..lab.balance.formatting import told

    measures = setting["measures"]
    return ", ".join(f"{name} {told(measures[name]) if name in measures else 'does not come up'}" for name in names)


def _described(figures: dict[str, Any], spec: GameSpec) -> Iterator[str]:
    from ..lab.balance.sweep import setting_named

    changes, result = figures["changes"], _measures_told(figures, figures["wanted"])
    yield f"{figures['game']}, seed {figures['seed']}\n"
    if not figures["met"]:
        nearest = f"`{setting_named(changes)}`" if changes else "the game as it is"
        yield f"None of the {counted(len(figures['tried']), 'setting')} meets the wish."
        yield f"The nearest is {nearest}: {result}."
    else:
        yield (
            f"The smallest change that meets the wish is `{setting_named(changes)}`."
            if changes
            else "The game already meets the wish."
        )
        yield f"Tried again, afresh: {result}."
        yield from _lines_to_paste(changes, spec)
    yield from ["\nNo player was trained, so this is provisional."] * figures["provisional"]


def _lines_to_paste(changes: dict[str, str], spec: GameSpec) -> Iterator[str]:
    if params := {key: value for key, value in changes.items() if "." not in key}:
        pairs = (f"{key}: {_as_yaml(value)}" for key, value in (spec.params_of_a_variant() | params).items())
        yield from (
            "\nPaste this under `variants:`, or make these values the defaults:\n",
            f"  tuned: {{{', '.join(pairs)}}}",
        )
    for key in (key for key in changes if "." in key):
        card, _, attribute = key.rpartition(".")
        yield f"\nGive the card `{card}` this, in the deck or in its sheet:\n\n  {attribute}: {_as_yaml(changes[key])}"


def _as_yaml(value: str) -> str:
    return value if re.fullmatch(r"-?\w+", value) else json.dumps(value, ensure_ascii=False)
