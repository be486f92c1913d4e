"""`compare`."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..engine.game import rules_of
from ..lab.balance.game_spec import GameSpec
from ..lab.workers import Workers
from ..language.diagnostics import printable
from .common import Request
from .completion import complete_game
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

_MOST_EDITS = 40


def _request(given: str, variant: str | None, params: dict[str, str]) -> Request:
    game, _, own_variant = given.rpartition(":")
    if len(game) > 1 and not os.path.exists(given) and not set(own_variant) & set("/\\"):  # one letter is a drive
        return Request(game, own_variant, params)
    return Request(given, variant, params)


@click.command()
@click.argument("old", shell_complete=complete_game)
@click.argument("new", shell_complete=complete_game)
@study_options(".json")
def compare(
    old: str,
    new: str,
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
    """Find out whether an edit helped.

    OLD and NEW are each a GAME or GAME:VARIANT. NEW may also be just a variant of OLD.
    """
    from ..lab.balance.comparison import comparison_of
    from ..lab.balance.deals import FaultInPlay

    first = _request(old, variant, params)
    before = first.load()
    is_a_variant = new in rules_of(before).definition.document.root.section("variants").entries and not os.path.isfile(
        new
    )
    second = Request(first.game, new, params) if is_a_variant else _request(new, variant, params)
    after = second.load()
    plan = replace(Settings(effort, bot, quick, seed).plan(before, thorough=False), experiments=True)
    try:
        with Workers(jobs, cluster) as workers:
            say_how_long(2 * plan.seconds(before, workers.jobs), "To study both")
            with showing_progress() as progress:
                figures = comparison_of(GameSpec.of(before), GameSpec.of(after), plan, workers, progress)
    except FaultInPlay as failure:
        request = first if failure.spec == GameSpec.of(before) else second
        raise request.reproducible(failure.fault, list(failure.players)) from None
    click.echo(figures_as_json(figures) if as_json else "\n".join(_described(figures)))
    if output:
        write_results(output, figures_as_json(figures) + "\n")


def _described(figures: dict[str, Any]) -> Iterator[str]:
    from ..lab.balance.formatting import told
    from ..lab.balance.measures import HEADLINES

    edits = figures["edits"]
    yield f"{printable(figures['game'])}, seed {figures['seed']}\n"
    yield "What changed:" if edits else "The two have the same params, cards and rules."
    yield from (printable(line) for edit in edits[:_MOST_EDITS] for line in _lines_of(edit))
    yield from [f"  and {len(edits) - _MOST_EDITS} more, which --json lists"] * (len(edits) > _MOST_EDITS)
    yield ""
    yield from lines_of_findings(figures["findings"])
    yield from ["No figure moved by more than chance would explain."] * (not figures["moved"])
    rows = [["", "old", "new", ""]]
    for name in (each.name for each in HEADLINES if each.name in figures["measures"]):
        pair = figures["measures"][name]
        rows.append([name, told(pair["old"]), told(pair["new"]), "moved" * (name in figures["moved"])])
    yield from ("", *map(str.rstrip, aligned(rows)), "", click.wrap_text(printable(figures["note"]), 100))


def _lines_of(edit: dict[str, Any]) -> Iterator[str]:
    if edit["kind"] != "rule":
        yield f"  {edit['name']}: {edit['old'] or 'none'} -> {edit['new'] or 'none'}"
        return
    yield f"  {edit['name']}"
    for sign, lines in ("-", edit["old"]), ("+", edit["new"]):
        yield from (f"    {sign} {line}" for line in (lines.split("\n") if lines else ()))
