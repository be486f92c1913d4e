"""The same figures for every mix of some values, on the same deals."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from ...language.diagnostics import counted, listing
from ...quoting import never_a_formula
from ..statistics import Estimate, z_allowing_for
from ..workers import Workers
from .formatting import percent, told
from .game_spec import GameSpec, cards_among
from .judging import Finding, in_order
from .measures import HEADLINES, best_sample, measures_named, titles_of
from .plans import StudyPlan
from .players import Progress
from .report import with_findings
from .series import Series
from .tallies import Figures, estimates_in, plain

MOST_SETTINGS = 400
SHARE_OF_A_REPORT = 0.25  # of its effort, for each setting
_RANGE = re.compile(r"(-?[0-9]{1,10}) *\.\. *(-?[0-9]{1,10})(?: *(?::|by ) *([0-9]{1,10}))?")
_MOST_FINDINGS = 8


def read_values(text: str) -> list[str]:
    """`1..5`, `10..50:10` and `a,b,c`, in any mix. Raises ValueError."""
    values: list[str] = []
    for part in map(str.strip, text.split(",")):
        if ends := _RANGE.fullmatch(part):
            first, last, step = int(ends[1]), int(ends[2]), int(ends[3] or 1)
            if first > last or not step:
                raise ValueError(f"The range `{part}` is empty. Write the lower number first, and a step above 0.")
            values += map(str, range(first, last + 1, step)[: MOST_SETTINGS + 1])
        elif ".." in part or not part:
            raise ValueError(f"`{text}` is not a range such as 1..5 or 10..50:10, or a list such as 2,4,8.")
        else:
            values.append(part)
    return list(dict.fromkeys(values))


def sweep_over(
    spec: GameSpec, varied: dict[str, list[str]], plan: StudyPlan, workers: Workers, progress: Progress = lambda _: None
) -> Figures:
    mixes = [dict(zip(varied, mix, strict=True)) for mix in itertools.product(*varied.values())]
    series = Series(plan, workers)

    def show(part: float) -> None:
        progress((len(series.settings) + part) / len(mixes))

    for changes in mixes:
        series.add(spec, changes, show, cards_among(varied))
    settings = series.settings
    reports = [setting["figures"] for setting in settings if setting["figures"]]
    tests = estimates_in(reports)
    for figures in reports:
        figures["findings"] = with_findings(figures, tests)["findings"]
    titles = titles_of(dict.fromkeys(name for setting in settings for name in setting["measures"]))
    return {
        "game": spec.document().name,
        "findings": in_order(_differences(settings, titles))[:_MOST_FINDINGS],
        "varied": varied,
        "variant": spec.variant,
        "params": {name: value for name, value in spec.params.items() if name not in varied},
        "seed": plan.seed,
        "note": note_on(reports),
        "provisional": any(figures["provisional"] for figures in reports),
        "measures": titles,
        "settings": settings,
    }


def note_on(reports: list[Figures]) -> str:
    if not reports:
        return "No setting is valid."
    samples = [best_sample(figures) for figures in reports]
    bots = listing(dict.fromkeys(sample["bot"] for sample in samples), "or")
    fewest, most = (end(sample["games"] for sample in samples) for end in (min, max))
    deals = f"the same {counted(most, 'deal')}"
    if fewest < most:
        deals += f", or where games are much longer the first {fewest:,} or more,"
    caution = " No player was trained, so the figures are provisional." * any(each["provisional"] for each in reports)
    return f"Each setting had {deals} between {bots} players. Ranges are 95% intervals.{caution}"


def columns_of(sweep: Figures, wanted: list[str]) -> list[str]:
    """The measures for a table: those whose names hold the wanted words, or else the headlines that tell something."""
    if wanted:
        named = (name for words in wanted for name in measures_named(words, list(sweep["measures"])))
        return list(dict.fromkeys(named))
    settings = [setting for setting in sweep["settings"] if setting["figures"]]
    dull = {"choices", "lead_changes", "rounds"}
    seen = {name for setting in settings for name, estimate in setting["measures"].items() if estimate.value}
    dull |= {"draws", "unfinished"} - seen
    are_rivals = all(setting["figures"]["sides"] > 1 for setting in settings)
    has_one_starter = all(
        "starter" not in s["measures"] or best_sample(s["figures"])["starter"]["always"] is not None for s in settings
    )
    if are_rivals and not any(finding["topic"] == "score" for finding in sweep["findings"]):
        dull.add("score")
    dull.add("starter" if has_one_starter else "first_seat")
    return [name for name in sweep["measures"] if name not in dull and not name.endswith((" chosen", " runs"))]


def setting_named(values: dict[str, str]) -> str:
    return ", ".join(f"{key}={value}" for key, value in values.items())


def _differences(settings: list[Figures], titles: dict[str, str]) -> Iterator[Finding]:
    """The two ends of each measure, where their intervals lie apart."""
    z = z_allowing_for(sum(len(setting["measures"]) for setting in settings))
    for name, title in titles.items():
        measured = [
            _Measured(s["measures"][name], _par(name, s), s["values"]) for s in settings if name in s["measures"]
        ]
        low, high = (end(measured, key=lambda each: each.estimate.value - each.par) for end in (min, max))
        if (gap := high.estimate.interval(z)[0] - high.par - low.estimate.interval(z)[1] + low.par) > 0:
            is_headline = any(name == measure.name for measure in HEADLINES)
            size = high.estimate.value if low.par == high.par else 1
            weight = gap / size + (2 if is_headline else 0 if name.endswith(" runs") else 1)
            start, end = (f"{told(each.estimate)} at `{setting_named(each.values)}`" for each in (low, high))
            pars = f" Even shares are {percent(low.par)}% and {percent(high.par)}%." * (low.par != high.par)
            yield Finding("note", name, "difference", weight, f"{title}: from {start} to {end}.{pars}")


class _Measured(NamedTuple):
    estimate: Estimate
    par: float
    values: dict[str, str]


def _par(name: str, setting: Figures) -> float:
    """A share of wins falls with more players, whatever the rules."""
    is_a_share_of_wins = name in ("first_seat", "starter", "skill", "best_deck") or name.endswith(" wins")
    return 1 / max(setting["figures"]["sides"], 2) if is_a_share_of_wins else 0


def as_csv(sweep: Figures) -> str:
    """A row for each setting, and four columns for each measure."""
    parts = {"value": "", "low": " low", "high": " high", "games": " games"}
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    headings = [name + suffix for name in sweep["measures"] for suffix in parts.values()]
    writer.writerow(map(never_a_formula, [*sweep["varied"], "error", *headings]))
    for setting in sweep["settings"]:
        measures = plain(setting["measures"])
        numbers = [measures.get(name, {}).get(part) for name in sweep["measures"] for part in parts]
        writer.writerow([*map(never_a_formula, [*setting["values"].values(), setting["error"] or ""]), *numbers])
    return text.getvalue()
