"""`sweep`."""

import math
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from ..lab.balance.game_spec import GameSpec
from ..lab.workers import Workers
from ..language.diagnostics import counted, listing, printable
from .common import FAULT, Request, game_argument
from .studies import (
    Settings,
    aligned,
    as_spelled,
    figures_as_json,
    say_how_long,
    showing_progress,
    study_options,
    vary_option,
    write_results,
)


@click.command()
@game_argument
@vary_option
@click.option(
    "--show",
    metavar="NAME",
    multiple=True,
    help="Choose the table's columns: a figure, an option or a row. May be repeated.",
)
@study_options(".html", ".csv", ".json")
def sweep(
    game: str,
    vary: list[tuple[str, list[str]]],
    show: tuple[str, ...],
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
    """Compare the report's figures across params, players or cards."""
    from ..lab.balance.series import seconds_for
    from ..lab.balance.sweep import SHARE_OF_A_REPORT, as_csv, columns_of, sweep_over

    loaded = Request(game, variant, params).load()
    spec, plan = GameSpec.of(loaded), Settings(effort, bot, quick, seed).plan(loaded, SHARE_OF_A_REPORT, False, 1)
    varied = as_spelled(vary, spec)
    with Workers(jobs, cluster) as workers:
        settings = math.prod(map(len, varied.values()))
        say_how_long(seconds_for(plan, loaded, settings, workers.jobs), f"To try {counted(settings, 'setting')}")
        with showing_progress() as progress:
            figures = sweep_over(spec, varied, plan, workers, progress)
    for name in show:
        if figures["measures"] and not columns_of(figures, [name]):
            click.echo(
                printable(f"There is no figure `{name}` to show. Try {listing(figures['measures'], 'or')}."), err=True
            )
    columns = columns_of(figures, list(show)) or columns_of(figures, [])
    click.echo(figures_as_json(figures) if as_json else printable("\n".join(_table(figures, columns))))
    if output and output.suffix.lower() == ".html":
        from ..lab.balance.pages import sweep_page

        write_results(output, sweep_page(figures, columns))
    elif output:
        write_results(output, as_csv(figures) if output.suffix.lower() == ".csv" else figures_as_json(figures) + "\n")
    sys.exit(0 if figures["measures"] else FAULT)


def _table(figures: dict[str, Any], columns: list[str]) -> Iterator[str]:
    from ..lab.balance.formatting import told

    rows = [[*figures["varied"], *columns]]
    for setting in figures["settings"]:
        measures = [] if setting["error"] else [told(setting["measures"].get(name)) for name in columns]
        rows.append([*setting["values"].values(), *measures])
    yield f"{figures['game']}, seed {figures['seed']}\n"
    for line, error in zip(aligned(rows), [None, *(setting["error"] for setting in figures["settings"])], strict=True):
        yield f"{line}  invalid: {error}" if error else line.rstrip()
    yield f"\n{figures['note']}"
    yield from (click.wrap_text(found["text"], 100, "- ", "  ") for found in figures["findings"])
