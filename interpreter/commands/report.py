"""`report`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from ..engine.inner import has_native_engine
from ..lab.balance.formatting import told
from ..lab.balance.game_spec import GameSpec
from ..lab.workers import Workers
from ..language.diagnostics import counted, printable
from .common import Request, game_argument
from .studies import (
    Settings,
    aligned,
    figures_as_json,
    lines_of_findings,
    say_how_long,
    showing_progress,
    study_options,
    write_results,
)

_FIRST_LOOK = 0.2  # of the games of a quick report


@click.command()
@game_argument
@study_options(".html", ".json")
@click.option(
    "--records",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Games that people played, to set beside the bots'. `rulesrun collect` writes such a folder.",
)
def report(
    game: str,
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
    records: Path | None,
) -> None:
    """Find out whether a game is fair, and rewards skill.

    Prints the findings, and writes a page with every figure: GAME_report.html, unless -o or --json is given.
    """
    from ..lab.balance.deals import FaultInPlay
    from ..lab.balance.people import people_figures, read_playtests
    from ..lab.balance.report import report_on

    request = Request(game, variant, params)
    loaded = request.load()
    spec, plan = GameSpec.of(loaded), Settings(effort, bot, quick, seed).plan(loaded)
    playtests = read_playtests(records, loaded) if records else None
    if playtests and not playtests.records:
        why = next((f" {name}: {why}" for name, why in playtests.left_out.items()), "")
        raise click.UsageError(printable(f"{records} has no record of this game that people played.{why}"))
    try:
        with Workers(jobs, cluster) as workers:
            if plan.training:
                with showing_progress() as progress:
                    first_plan = Settings(min(effort, 1), None, True, plan.seed).plan(loaded, _FIRST_LOOK, False)
                    first = report_on(spec, first_plan, workers, progress)
                if first["provisional"] and has_native_engine():
                    lines = [
                        "Provisional findings, from bots that are not trained:",
                        *lines_of_findings(first["findings"]),
                    ]
                    click.echo("\n".join(lines) + "\n", err=True)
                    say_how_long(plan.seconds(loaded, workers.jobs), "The report with trained players")
            with showing_progress() as progress:
                figures = report_on(spec, plan, workers, progress)
    except FaultInPlay as failure:
        raise request.reproducible(failure.fault, list(failure.players)) from None
    if playtests:
        figures["people"] = people_figures(playtests, spec.subject(), figures)
    click.echo(figures_as_json(figures) if as_json else "\n".join(_findings(figures)))
    if output and output.suffix.lower() == ".json":
        write_results(output, figures_as_json(figures) + "\n")
    elif output or not as_json:
        from ..lab.balance.pages import report_page

        write_results(output or Path(f"{Path(game).stem}_report.html"), report_page(figures))


def _findings(figures: dict[str, Any]) -> Iterator[str]:
    games = [f"{figures[name]['games']:,} {name}" for name in ("skilled", "random") if figures[name]]
    yield f"{printable(figures['game'])}: {' and '.join(games)} games, seed {figures['seed']}\n"
    yield from lines_of_findings(figures["findings"])
    if not figures["findings"]:
        yield "These games prove nothing either way. Try a higher --effort."
    yield from (f"\n{remark}" for remark in figures["remarks"])
    yield from map(printable, _people(figures["people"]) if "people" in figures else ())


def _people(people: dict[str, Any]) -> Iterator[str]:
    yield f"\nPeople played {counted(people['games'], 'game')}, and finished {people['finished']:,}.\n"
    columns = "people", "skilled", "random"
    rows = [[row["name"], *(told(row[column]) for column in columns)] for row in people["measures"]]
    yield from (line.rstrip() for line in aligned([["", *map(str.capitalize, columns)], *rows]))
    yield from [""] * bool(people["notes"])
    for note in people["notes"]:
        yield (
            note["name"] + f", {note['rating']} of 5" * bool(note["rating"]) + f": {note['text']}" * bool(note["text"])
        )
    yield from (f"\nLeft out: {each['record']}. {each['why']}" for each in people["left_out"])
