"""The same figures for every mix of some values, on the same deals."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...bots.policies.files import BadPolicy
from ...language.diagnostics import GameError, counted, listing, printable
from ..statistics import Estimate, z_allowing_for
from ..workers import Workers
from .deals import FaultInPlay
from .findings import Finding, findings_of, in_order
from .formatting import percent, told
from .game_spec import GameSpec
from .study import Progress, Study, StudyPlan
from .tallies import Figures, estimates_in, plain

MOST_SETTINGS = 400
SHARE_OF_A_REPORT = 0.25  # of its effort, for each setting
_WORK_FOR_LONGER_GAMES = 3  # times that of the first setting, before a later one is left with fewer deals
_RANGE = re.compile(r"(-?[0-9]{1,10}) *\.\. *(-?[0-9]{1,10})(?: *(?::|by ) *([0-9]{1,10}))?")
_MOST_FINDINGS = 8


class Measure(NamedTuple):
    """A figure by which settings are compared."""

    name: str
    title: str


HEADLINES = (
    Measure("first_seat", "Wins of the first seat"),
    Measure("starter", "Wins of whoever moves first"),
    Measure("won", "Games won"),
    Measure("draws", "Draws"),
    Measure("unfinished", "Unfinished games"),
    Measure("score", "Score of the first seat"),
    Measure("moves", "Moves in a game"),
    Measure("turns", "Turns in a game"),
    Measure("rounds", "Rounds in a game"),
    Measure("choices", "Choices in a turn"),
    Measure("skill", "Wins of skilled against random play"),
    Measure("lead_changes", "Lead changes in a game"),
    Measure("comebacks", "Comebacks from halfway"),
)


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
    settings: list[Figures] = []
    first_plan = plan

    def show(part: float) -> None:
        progress((len(settings) + part) / len(mixes))

    for changes in mixes:
        figures, error = None, None
        try:
            study = Study(spec.changed(changes), plan, workers, show)
            figures = study.run()
            plan = _as_played(first_plan, study, figures)
        except FaultInPlay as failure:
            found = failure.fault.diagnostics[0]
            error = f"Line {found.line} fails in play, with seed {failure.fault.seed}: {found.message}"
        except BadPolicy as misfit:
            error = str(misfit)
        except GameError as invalid:
            found = next(found for found in invalid.diagnostics if found.severity == "error")
            error = f"{found.message} {found.hint}".strip()
        measures = _measures_of(figures, varied) if figures else {}
        settings.append({"values": changes, "error": error, "measures": measures, "figures": figures})
    reports = [setting["figures"] for setting in settings if setting["figures"]]
    tests = estimates_in(reports)
    for figures in reports:
        figures["findings"] = findings_of(figures, tests)
    titles = _titles(settings)
    return {
        "game": spec.document().name,
        "findings": in_order(_differences(settings, titles))[:_MOST_FINDINGS],
        "varied": varied,
        "variant": spec.variant,
        "params": {name: value for name, value in spec.params.items() if name not in varied},
        "seed": plan.seed,
        "note": _note(reports),
        "measures": titles,
        "settings": settings,
    }


def _note(reports: list[Figures]) -> str:
    if not reports:
        return "No setting is valid."
    samples = [best_sample(figures) for figures in reports]
    bots = listing(dict.fromkeys(sample["bot"] for sample in samples), "or")
    fewest, most = (end(sample["games"] for sample in samples) for end in (min, max))
    deals = f"the same {counted(most, 'deal')}"
    if fewest < most:
        deals += f", or where games are much longer the first {fewest:,} or more,"
    return f"Each setting had {deals} between {bots} players. Ranges are 95% intervals."


def columns_of(sweep: Figures, wanted: list[str]) -> list[str]:
    """The measures for a table: those whose names hold the wanted words, or else the headlines that tell something."""
    if wanted:
        named = (name for words in wanted for name in _measures_named(words, list(sweep["measures"])))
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


def _measures_named(words: str, names: list[str]) -> list[str]:
    return [words] if words in names else [name for name in names if words.casefold() in name.casefold()]


def _as_played(first: StudyPlan, study: Study, figures: Figures) -> StudyPlan:
    """Later settings get the bot and the deals of the first one that needed them."""
    plan = study.plan
    settled = {
        name: replace(each, deals=study.deals[name], work=each.work * _WORK_FOR_LONGER_GAMES)
        for name, each in first.budgets.items()
        if name in study.deals and plan.budgets[name] == each
    }
    skilled = figures["skilled"]["bot"] if figures["skilled"] else plan.skilled
    return replace(plan, skilled=skilled, budgets=plan.budgets | settled)


def best_sample(figures: Figures) -> Figures:
    sample: Figures = figures["skilled"] or figures["random"]
    return sample


def _measures_of(figures: Figures, varied: dict[str, list[str]]) -> dict[str, Estimate]:
    sample, are_rivals = best_sample(figures), figures["sides"] > 1
    lead, cards = sample["lead"] or {}, {key.rpartition(".")[0] for key in varied}
    measures = {
        "first_seat": sample["seats"][0]["wins"] if are_rivals else None,
        "starter": sample["starter"]["wins"],
        "won": None if are_rivals or figures["only_scored"] else sample["outcomes"]["won"],
        "draws": None if figures["only_scored"] else sample["outcomes"]["drawn"],
        "unfinished": sample["outcomes"]["unfinished"],
        "score": sample["seats"][0]["score"] if figures["score"] else None,
        "moves": sample["length"]["moves"],
        "turns": sample["length"]["turns"],
        "rounds": sample["length"]["rounds"],
        "choices": sample["choices"]["mean"],
        "skill": figures["skill"][0]["wins"] if figures["skill"] else None,
        "lead_changes": lead.get("changes"),
        "comebacks": lead.get("comebacks"),
        **{f"{option['label']} chosen": option["chosen"] for option in sample["options"]},
        **{f"{row['table']}: {row['name']} runs": row["per_game"] for row in sample["rows"]},
    }
    for card in sample["cards"]:
        if card["name"] in cards:
            measures |= {
                f"{card['name']} played": card["played_per_game"],
                f"{card['name']} wins": card["wins_when_drawn"],
            }
    return {name: estimate for name, estimate in measures.items() if estimate}


def _titles(settings: list[Figures]) -> dict[str, str]:
    """Of the measures that some setting has."""
    names = dict.fromkeys(name for setting in settings for name in setting["measures"])
    titles = {measure.name: measure.title for measure in HEADLINES if measure.name in names}
    forms = {
        "chosen": "`{}` chosen, when it could be",
        "runs": "Runs of `{}` in a game",
        "played": "Plays of `{}` in a game",
        "wins": "Wins when `{}` is drawn",
    }
    others = (name.rpartition(" ") for name in names if name not in titles)
    return titles | {f"{thing} {verb}": forms[verb].format(thing) for thing, _, verb in others}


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
            yield Finding("note", name, weight, f"{title}: from {start} to {end}.{pars}")


class _Measured(NamedTuple):
    estimate: Estimate
    par: float
    values: dict[str, str]


def _par(name: str, setting: Figures) -> float:
    """A share of wins falls with more players, whatever the rules."""
    is_a_share_of_wins = name in ("first_seat", "starter", "skill") or name.endswith(" wins")
    return 1 / max(setting["figures"]["sides"], 2) if is_a_share_of_wins else 0


def as_csv(sweep: Figures) -> str:
    """A row for each setting, and four columns for each measure."""
    parts = {"value": "", "low": " low", "high": " high", "games": " games"}
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    headings = [name + suffix for name in sweep["measures"] for suffix in parts.values()]
    writer.writerow(map(_never_a_formula, [*sweep["varied"], "error", *headings]))
    for setting in sweep["settings"]:
        measures = plain(setting["measures"])
        numbers = [measures.get(name, {}).get(part) for name in sweep["measures"] for part in parts]
        writer.writerow([*map(_never_a_formula, [*setting["values"].values(), setting["error"] or ""]), *numbers])
    return text.getvalue()


def _never_a_formula(text: str) -> str:
    """A spreadsheet may split cells at a semicolon or a tab too, so what follows one is guarded as well."""
    if re.fullmatch(r"-?[0-9]+", text):
        return text
    return re.sub(r"(^|;)(?=[\s\"]*[-=+@＝＋－＠])", r"\1'", " ".join(printable(text).split()))
