"""Plants one card that is too strong or too weak in the bundled duel or deck-builder, and sees what the report names.

    python benchmarks/planted.py [RUNS] [--effort 0.25] [--seed 2] [--keep FOLDER]

Each run trains two players and has the report's experiments and judges. It leaves out what has no bearing on cards: the
ladder of bots, the challengers and the strategies. Twenty runs take about an hour of one core's time.
"""

import argparse
import csv
import json
import os
import random
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import resources
from pathlib import Path
from typing import NamedTuple

import rulesrun
from rulesrun.lab.balance.game_spec import GameSpec
from rulesrun.lab.balance.plans import StudyPlan
from rulesrun.lab.balance.players import Training
from rulesrun.lab.balance.report import report_on
from rulesrun.lab.balance.tallies import plain
from rulesrun.lab.workers import Workers

NAME = "Stranger"
Row = dict[str, object]


class Run(NamedTuple):
    number: int
    game: str
    kind: str
    row: Row


def creature(is_strong: bool, chance: random.Random) -> Row:
    """A sound creature has about as much attack and health as it costs."""
    cost = chance.randint(2, 5) if is_strong else chance.randint(4, 7)
    attack, health = (cost + chance.randint(3, 4) if is_strong else chance.randint(0, 1) for _ in range(2))
    banner = chance.choice(["forge", "wild", "tide"])
    return {"quantity": 2, "banner": banner, "kind": "creature", "cost": cost, "attack": attack, "health": health or 1}


def market_card(is_strong: bool, chance: random.Random) -> Row:
    """Sound money brings 2 coins for 3, or 3 for 6, and sound crew draw three cards for 4."""
    cost = chance.randint(3, 5) if is_strong else chance.randint(5, 7)
    if chance.random() < 0.4:
        return {"quantity": 10, "kind": "money", "cost": cost, "coin": cost + 1 if is_strong else 1}
    strong = [f"draw(p, 2); p.oars += 1; p.coins += {cost - 1}", f"draw(p, 1); p.oars += 1; p.coins += {cost}"]
    effect = chance.choice(strong if is_strong else ["draw(p, 1)", "p.coins += 1", "p.oars += 1"])
    return {"quantity": 10, "kind": "crew", "cost": cost, "effect": effect}


def planned(number: int, seed: int) -> Run:
    game, design = [("three_banners", creature), ("river_guilds", market_card)][number % 2]
    is_strong = number % 4 < 2
    row = design(is_strong, random.Random(f"{seed} {number}"))
    return Run(number, game, "strong_card" if is_strong else "weak_card", row)


def planted(run: Run, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for suffix in ".yaml", ".csv":
        shutil.copy(str(resources.files("rulesrun.games") / f"{run.game}{suffix}"), folder)
    with (folder / f"{run.game}.csv").open("r+", encoding="utf-8", newline="") as sheet:
        headings = next(csv.reader(sheet.readlines()))
        csv.DictWriter(sheet, headings, lineterminator="\n").writerow({"name": NAME} | run.row)
    return folder / f"{run.game}.yaml"


def verdict(run: Run, folder: Path, effort: float) -> tuple[bool, list[str]]:
    """Whether the report names the planted card for what it is, and what else it says against a card."""
    game = planted(run, folder / str(run.number))
    params = {"deck_1": "lot", "deck_2": "lot"} if run.game == "three_banners" else {}
    plan = StudyPlan(run.number, effort, thorough=False, training=Training(effort), experiments=True)
    with Workers(1) as workers:
        report = report_on(GameSpec.of(rulesrun.load(game, params=params)), plan, workers)
    game.with_suffix(".json").write_text(json.dumps(plain(report)), encoding="utf-8")
    findings = report["findings"]
    named = {(each["kind"], each["subject"]) for each in findings if each["kind"] in ("strong_card", "weak_card")}
    found, others = (run.kind, NAME) in named, sorted(" ".join(each) for each in named - {(run.kind, NAME)})
    print(run.number, run.game, run.kind, run.row, "named" if found else "MISSED", *others, flush=True)
    return found, others


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="?", type=int, default=20)
    parser.add_argument("--effort", type=float, default=0.25)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--keep", type=Path, help="a folder for the games and their reports")
    given = parser.parse_args()
    runs = [planned(number, given.seed) for number in range(given.runs)]
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(given.jobs) as pool:
        verdicts = list(pool.map(partial(verdict, folder=given.keep or Path(scratch), effort=given.effort), runs))
    named, accusing = sum(found for found, _ in verdicts), sum(bool(others) for _, others in verdicts)
    print(f"{named} of {len(runs)} planted cards were named, and {accusing} runs accused a sound card.")


if __name__ == "__main__":
    main()
