"""The figures of games that people played, to set beside those of the bots."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ...bots.playtests.played import key_of
from ...bots.policies.fingerprint import fingerprint_of
from ...engine.game import Game, log_of, origin_of, rules_of, stacked
from ...engine.records import Record, read_record
from ...language.diagnostics import GameError
from ..playtests import read_notes
from ..statistics import Ratio
from .game_spec import Subject
from .tallies import Figures, labels_of_options


@dataclass(frozen=True)
class Playtests:
    records: dict[str, Record]  # by the name of the file
    left_out: dict[str, str]  # with why
    notes: list[Figures]


def read_playtests(folder: Path, game: Game) -> Playtests:
    records, left_out = {}, {}
    for path in sorted(folder.glob("*.json")):
        try:
            record = read_record(path)
            why = _why_left_out(record, game)
        except GameError as error:
            why = error.diagnostics[0].message
        if why:
            left_out[path.name] = why
        else:
            records[path.name] = record
    notes = [
        {"record": each.record, "name": each.name, "rating": each.note.rating, "text": each.note.text}
        for each in read_notes(folder)
        if each.record not in left_out
    ]
    return Playtests(records, left_out, notes)


def _why_left_out(record: Record, game: Game) -> str:
    played = record.state.game
    if fingerprint_of(played) != fingerprint_of(game):
        return "It was played by other rules, or with other cards."
    if changed := [name for name, value in game.params.items() if played.params.get(name) != value]:
        return f"It was played with another `{changed[0]}`."
    return "Bots played it alone." if record.players and "human" not in record.players else ""


def people_figures(playtests: Playtests, subject: Subject, report: Figures) -> Figures:
    ratios: defaultdict[Hashable, Ratio] = defaultdict(Ratio)
    for record in playtests.records.values():
        _add_the_result(ratios, record, subject.sides)
        _add_the_choices(ratios, record, subject.game)
    for note in playtests.notes:
        ratios["rating"].add(note["rating"] or 0, note["rating"] is not None)
    return {
        "games": len(playtests.records),
        "finished": ratios["moves"].games,
        "left_out": [{"record": name, "why": why} for name, why in playtests.left_out.items()],
        "measures": [row for row in _measures(ratios, subject, report) if row["people"]],
        "notes": playtests.notes,
    }


def _is_a_person(record: Record, seat: int) -> bool:
    return not record.players or record.players[seat] == "human"


def _add_the_result(ratios: dict[Hashable, Ratio], record: Record, sides: int) -> None:
    state = record.state
    if not state.over:
        return
    ratios["moves"].add(state.moves_played)
    for outcome in "won", "drawn":
        ratios[outcome].add(state.outcome == outcome)
    if state.outcome == "won" and sides > 1:
        winners = {seat % sides for seat in state.winners}
        people = {seat % sides for seat in range(state.game.players) if _is_a_person(record, seat)}
        for side in range(sides):
            ratios["wins", side].add((side in winners) / len(winners))
        ratios["against bots"].add(len(winners & people) / len(winners), len(people) < sides)


def _add_the_choices(ratios: dict[Hashable, Ratio], record: Record, game: Game) -> None:
    """As for the bots, an option counts where it was offered beside another."""
    stepper, (first, *turns) = rules_of(game).stepper, log_of(record.state)
    keys = [key_of(option.name, option.span) for option in stepper.options]
    offered, chosen = defaultdict[Hashable, int](int), defaultdict[Hashable, int](int)
    with stepper.without_compiling():
        position = stepper.begin(record.state.seed, stacked(game, origin_of(record.state).stack), first[2])
        for choice, text, outcomes in turns:
            assert choice
            on_offer = {keys[offer.option] for offer in position.offers}
            for key in on_offer if len(on_offer) > 1 and _is_a_person(record, position.asked) else ():
                offered[key] += 1
                chosen[key] += key == keys[choice.option]
            position = stepper.advance(position, choice, outcomes, text)
    for each, times in offered.items():
        ratios["chosen", each].add(chosen[each], times)


def _measures(ratios: dict[Hashable, Ratio], subject: Subject, report: Figures) -> Iterator[Figures]:
    samples = {name: report[name] for name in ("skilled", "random") if report[name]}

    def row(name: str, people: object, *path: str | int) -> Figures:
        bots: Figures = dict.fromkeys(["skilled", "random"])
        for key, figure in samples.items() if path else ():
            for step in path:
                figure = figure[step]
            bots[key] = figure
        return {"name": name, "people": people, **bots}

    yield row("Moves in a game", ratios["moves"].mean(), "length", "moves")
    outcome = "drawn" if subject.sides > 1 else "won"
    yield row(f"Games {outcome}", ratios[outcome].rate(), "outcomes", outcome)
    for side, seat in enumerate(report["random"]["seats"]):
        yield row(f"{seat['name']} wins", ratios["wins", side].rate(), "seats", side, "wins")
    yield row("People win, where bots play too", ratios["against bots"].rate())
    for number, ((key, _), label) in enumerate(labels_of_options(subject).items()):
        yield row(f"`{label}` is chosen", ratios["chosen", key].rate(), "options", number, "chosen")
    yield row("Rating, from 1 to 5", ratios["rating"].mean())
