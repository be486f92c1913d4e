"""`sweep`."""

import math
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from ..lab.workers import Workers
from ..language.diagnostics import listing, printable
from .common import FAULT, Request, game_argument
from .studies import figures_as_json, showing_progress, spec_of, study_options, write_results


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


@click.command()
@game_argument
@click.option(
    "--vary",
    metavar="KEY=VALUES",
    multiple=True,
    required=True,
    callback=_as_values,
    help="A param, `players`, CARD.quantity or CARD.ATTRIBUTE, with 1..5, 10..50:10 or a,b,c. May be repeated.",
)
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
    seed: int | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
) -> None:
    """Compare the report's figures across params, players or cards."""
    from ..lab.balance.study import StudyPlan
    from ..lab.balance.sweep import SHARE_OF_A_REPORT, as_csv, columns_of, sweep_over

    spec, bot = spec_of(Request(game, variant, params), bot)
    varied = {spec.spelled(key): values for key, values in vary}
    if len(varied) < len(vary):
        raise click.UsageError("--vary names the same key twice. List its values together, as in rounds=1..3,9.")
    seed = secrets.randbelow(1_000_000_000) if seed is None else seed
    plan = StudyPlan(seed, effort * SHARE_OF_A_REPORT, bot, thorough=False)
    with Workers(jobs, cluster) as workers, showing_progress() as progress:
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
    widths = [max(len(row[index]) for row in rows if index < len(row)) for index in range(len(rows[0]))]
    yield f"{figures['game']}, seed {figures['seed']}\n"
    for row, error in zip(rows, [None, *(setting["error"] for setting in figures["settings"])], strict=True):
        line = "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=False))
        yield f"{line}  invalid: {error}" if error else line.rstrip()
    yield f"\n{figures['note']}"
    yield from (click.wrap_text(found["text"], 100, "- ", "  ") for found in figures["findings"])
