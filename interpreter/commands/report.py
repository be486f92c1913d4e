"""`report`."""

import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from ..lab.workers import Workers
from ..language.diagnostics import printable
from .common import Request, game_argument, styled
from .studies import figures_as_json, showing_progress, spec_of, study_options, write_results

_COLOURS = {"problem": "red", "note": "blue", "good": "green"}


@click.command()
@game_argument
@study_options(".html", ".json")
def report(
    game: str,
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
    """Find out whether a game is fair, and rewards skill.

    Prints the findings, and writes a page with every figure: GAME_report.html, unless -o or --json is given.
    """
    from ..lab.balance.deals import FaultInPlay
    from ..lab.balance.report import report_on
    from ..lab.balance.study import StudyPlan

    request = Request(game, variant, params)
    spec, bot = spec_of(request, bot)
    plan = StudyPlan(secrets.randbelow(1_000_000_000) if seed is None else seed, effort, bot)
    try:
        with Workers(jobs, cluster) as workers, showing_progress() as progress:
            figures = report_on(spec, plan, workers, progress)
    except FaultInPlay as failure:
        raise request.reproducible(failure.fault, list(failure.players)) from None
    click.echo(figures_as_json(figures) if as_json else "\n".join(_findings(figures)))
    if output and output.suffix.lower() == ".json":
        write_results(output, figures_as_json(figures) + "\n")
    elif output or not as_json:
        from ..lab.balance.pages import report_page

        write_results(output or Path(f"{Path(game).stem}_report.html"), report_page(figures))


def _findings(figures: dict[str, Any]) -> Iterator[str]:
    games = [f"{figures[name]['games']:,} {name}" for name in ("skilled", "random") if figures[name]]
    yield f"{printable(figures['game'])}: {' and '.join(games)} games, seed {figures['seed']}\n"
    for found in figures["findings"]:
        label = styled(f"{found['level']:9}", _COLOURS[found["level"]])
        yield label + click.wrap_text(printable(found["text"]), 100, " " * 9, " " * 9).lstrip()
    if not figures["findings"]:
        yield "These games prove nothing either way. Try a higher --effort."
    yield from (f"\n{remark}" for remark in figures["remarks"])
