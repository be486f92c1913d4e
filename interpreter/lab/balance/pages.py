"""Reports and sweeps as single HTML files that need nothing else."""

from importlib import resources
from typing import Any

import jinja2
from markupsafe import Markup

from ...language.diagnostics import counted, printable
from ...language.files.params import written
from . import formatting, plots
from .findings import rule_named
from .measures import HEADLINES, best_sample
from .sweep import setting_named
from .tallies import Figures

_MOST_CARDS_PLOTTED = 16


def _with_code(text: str) -> Markup:
    """Sets what stands between backticks as code."""
    parts = enumerate(text.split("`"))
    return Markup().join(Markup("<code>{}</code>").format(part) if index % 2 else part for index, part in parts)


def _page(template: str, **values: Any) -> str:
    folder = resources.files(__package__)
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: folder.joinpath(name).read_text(encoding="utf-8")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "code": _with_code,
        "counted": counted,
        "in_its_unit": formatting.in_its_unit,
        "interval": formatting.interval_of,
        "number": formatting.number,
        "percent": formatting.percent,
        "rule": rule_named,
        "setting": setting_named,
        "value": formatting.value_of,
        "written": written,
    }
    return printable(environment.get_template(template).render(values))


def report_page(report: Figures) -> str:
    samples = {name: report[name] for name in ("skilled", "random") if report[name]}
    names = {report["skilled"]["bot"]: "skilled"} if report["skilled"] else {}
    matches = {
        f"{names.get(match['stronger'], match['stronger'])} against {match['weaker']}": match
        for match in report["skill"]
    }
    cards = _cards_by_strength(report)
    drawn = _plots_of_play(report, samples) | _plots_of_parts(samples, cards)
    if matches:
        wins = {"skilled": [match["wins"] for match in matches.values()]}
        drawn["skill"] = plots.dots(list(matches), wins, report["skill"][0]["par"], whole_range=True)
    return _page("report.html", report=report, samples=samples, matches=matches, cards=cards, plots=drawn)


def _cards_by_strength(report: Figures) -> list[int]:
    """Their numbers, in the order of the players who were measured more closely."""
    cards, others = best_sample(report)["cards"], report["random"]["cards"]
    if 10 * best_sample(report)["games"] < report["random"]["games"]:
        cards = others
    return sorted(range(len(cards)), key=lambda n: -rate.value if (rate := cards[n]["wins_when_drawn"]) else 1)


def _plots_of_play(report: Figures, samples: dict[str, Figures]) -> dict[str, Markup]:
    drawn = {
        "length": plots.histogram({name: s["length"]["games_by_moves"] for name, s in samples.items()}, "moves"),
        "choices": plots.histogram(
            {name: s["choices"]["turns_by_choices"] for name, s in samples.items()}, "moves on offer"
        ),
    }
    if report["sides"] > 1 and any(sample["seats"][0]["wins"] for sample in samples.values()):
        labels = [seat["name"] for seat in report["random"]["seats"]]
        wins = {name: [seat["wins"] for seat in sample["seats"]] for name, sample in samples.items()}
        if report["random"]["starter"]["wins"] and report["random"]["starter"]["always"] is None:
            labels.append("Whoever starts")
            wins = {name: [*wins[name], sample["starter"]["wins"]] for name, sample in samples.items()}
        drawn["seats"] = plots.dots(labels, wins, 1 / report["sides"])
    stages = {name: sample["lead"]["leader_wins"] for name, sample in samples.items() if sample["lead"]}
    if any(stage["wins"] for each in stages.values() for stage in each):
        labels = [f"{stage['after']:.0%}" for stage in stages["random"]]
        wins = {name: [stage["wins"] for stage in each] for name, each in stages.items()}
        drawn["lead"] = plots.curves(labels, wins, "how much of the game has been played", 1 / report["sides"])
    return drawn


def _plots_of_parts(samples: dict[str, Figures], by_strength: list[int]) -> dict[str, Markup]:
    drawn, options, cards = {}, samples["random"]["options"], samples["random"]["cards"]
    if contested := [n for n in range(len(options)) if any(s["options"][n]["chosen"] for s in samples.values())]:
        chosen = {name: [sample["options"][n]["chosen"] for n in contested] for name, sample in samples.items()}
        drawn["options"] = plots.dots([options[n]["label"] for n in contested], chosen, whole_range=True)
    if shown := [n for n in by_strength if cards[n]["wins_when_drawn"]]:
        if len(shown) > _MOST_CARDS_PLOTTED:
            shown[_MOST_CARDS_PLOTTED // 2 : -_MOST_CARDS_PLOTTED // 2] = []
        wins = {name: [sample["cards"][n]["wins_when_drawn"] for n in shown] for name, sample in samples.items()}
        drawn["cards"] = plots.dots([cards[n]["name"] for n in shown], wins, samples["random"]["any_card_wins"].value)
    return drawn


def sweep_page(sweep: Figures, columns: list[str]) -> str:
    """`columns` names the measures of its table."""
    (across, labels), *others = sweep["varied"].items()
    title, drawn = ", ".join(key for key, _ in others), []
    for name in sweep["measures"]:
        series: dict[str, list[Any]] = {}
        for setting in sweep["settings"]:
            rest = ", ".join(setting["values"][key] for key, _ in others)
            series.setdefault(rest, []).append(setting["measures"].get(name))
        values = {estimate.value for estimates in series.values() for estimate in estimates if estimate}
        if len(values) > 1:
            fits = len(series) <= len(plots.COLOURS)
            drawn.append(
                {
                    "title": sweep["measures"][name],
                    "is_headline": name in columns or any(name == measure.name for measure in HEADLINES),
                    "curves": plots.curves(labels, series, across, title=title) if fits else None,
                    "heat_map": plots.heat_map(labels, series, across, title) if others else None,
                }
            )
    return _page("sweep.html", sweep=sweep, columns=columns, plots=drawn)
