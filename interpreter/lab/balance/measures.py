"""The figures by which settings are compared."""

from collections.abc import Collection
from typing import NamedTuple

from ..statistics import Estimate
from .formatting import in_its_unit
from .game_spec import Subject
from .tallies import Figures, labels_of_options


class Measure(NamedTuple):
    """A figure by which settings are compared."""

    name: str
    title: str


HEADLINES = (
    Measure("first_seat", "Wins of the first seat"),
    Measure("starter", "Wins of whoever moves first"),
    Measure("best_deck", "Wins of the best deck"),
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


def measures_named(words: str, names: list[str]) -> list[str]:
    return [words] if words in names else [name for name in names if words.casefold() in name.casefold()]


def best_sample(figures: Figures) -> Figures:
    sample: Figures = figures["skilled"] or figures["random"]
    return sample


def measures_of(figures: Figures, cards: Collection[str] = ()) -> dict[str, Estimate]:
    """With those of these cards."""
    sample, are_rivals = best_sample(figures), figures["sides"] > 1
    lead = sample["lead"] or {}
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
        "best_deck": max((deck["wins"] for deck in figures["decks"]), key=lambda rate: rate.value, default=None),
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
    for card in figures["worth"] + figures["draw_worth"]:
        if card["name"] in cards:
            measures[f"{card['name']} worth"] = in_its_unit(card["worth"], figures)
    return {name: estimate for name, estimate in measures.items() if estimate}


def possible_measures(subject: Subject, cards: Collection[str]) -> list[str]:
    """Before any play. Some may never come up."""
    options = (f"{label} chosen" for label in labels_of_options(subject).values())
    rows = (f"{rule.table}: {rule.name} runs" for rule in subject.rules if rule.kind == "row")
    of_cards = (f"{card} {verb}" for card in sorted(cards) for verb in ("played", "wins"))
    return [*(measure.name for measure in HEADLINES), *options, *rows, *of_cards]


def titles_of(names: Collection[str]) -> dict[str, str]:
    """The headlines come first."""
    titles = {measure.name: measure.title for measure in HEADLINES if measure.name in names}
    forms = {
        "chosen": "`{}` chosen, when it could be",
        "runs": "Runs of `{}` in a game",
        "played": "Plays of `{}` in a game",
        "wins": "Wins when `{}` is drawn",
        "worth": "The worth of `{}`",
    }
    others = (name.rpartition(" ") for name in names if name not in titles)
    return titles | {f"{thing} {verb}": forms[verb].format(thing) for thing, _, verb in others}
