"""The balance report of one game."""

from ..statistics import z_allowing_for
from ..workers import Workers
from .card_findings import CardJudge
from .findings import PlayJudge
from .game_spec import GameSpec
from .judging import Finding, in_order
from .option_findings import OptionJudge
from .plans import StudyPlan
from .player_findings import PlayerJudge
from .players import Progress
from .study import Study
from .tallies import Figures, estimates_in


def report_on(spec: GameSpec, plan: StudyPlan, workers: Workers, progress: Progress = lambda _: None) -> Figures:
    return with_findings(Study(spec, plan, workers, progress).run())


def with_findings(figures: Figures, tests: int | None = None) -> Figures:
    """The second player's figures only confirm the first's, so they do not count among the tests."""
    tests = tests or estimates_in(figures | {"second": None})
    z = z_allowing_for(tests)
    found = _judged(figures, z)
    if figures["second"]:
        found = _agreed(found, _judged(for_the_second_player(figures), z))
    return {"game": figures["game"], "findings": in_order(found), "tests": tests} | figures


def _judged(figures: Figures, z: float) -> list[Finding]:
    judges = PlayJudge, OptionJudge, CardJudge, PlayerJudge
    return [found for judge in judges for found in judge(figures, z).findings()]


def for_the_second_player(figures: Figures) -> Figures:
    return figures | {
        "skilled": figures["second"] | {"bot": figures["skilled"]["bot"]},
        **{key: list(map(_seconds_first, figures[key])) for key in ("worth", "draw_worth", "option_worth", "decks")},
    }


def _seconds_first(row: Figures) -> Figures:
    return row | {key.removeprefix("second_"): value for key, value in row.items() if key.startswith("second_")}


def _agreed(first: list[Finding], second: list[Finding]) -> list[Finding]:
    """What both show, in the milder form. A problem that only one of them shows is told as a doubt."""
    firsts, seconds = ({found.claim: found for found in each} for each in (first, second))
    pairs = ((found, seconds[found.claim]) for found in first if found.claim in seconds)
    agreed = [min(pair, key=lambda found: found.level == "problem") for pair in pairs]
    for found in (*first, *second):
        if found.level == "problem" and not (found.claim in firsts and found.claim in seconds):
            text = f"Only one of the two trained players shows this, so it may be a quirk of that bot. {found.text}"
            agreed.append(Finding("note", found.topic, "unconfirmed", 1.5, text))
    return agreed
