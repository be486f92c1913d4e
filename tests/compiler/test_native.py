"""For a seed, both engines give the same game, the same tallies, and the same fault."""

import json
import os
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest
import rulesrun
from generated_games import DECK_SIZES, generated_game, wide_game
from playing import seeds_of_generated_games, unoptimised
from rulesrun.bots.roster import SeatedBot
from rulesrun.bots.search.driver import Search
from rulesrun.engine import scenarios
from rulesrun.engine.game import rules_of
from rulesrun.engine.moves import choice_of, random_move
from rulesrun.engine.random_play import RandomPlay, Tally, play_at_random, seed_of_game
from rulesrun.engine.sampling.worlds import Sampler
from rulesrun.engine.stepping import Stepper
from rulesrun.language.definition import Document
from rulesrun.language.files.sources import open_game

native_engine = pytest.importorskip("rulesrun.compiler.backends.native_engine", reason="llvmlite is not installed")
pytestmark = pytest.mark.optimised
LANGUAGE = Path(__file__).parents[1] / "language" / "scenarios"


def native_stepper(*given):
    stepper = Stepper(*given)
    with unoptimised():
        stepper.insist_on("native")
    return stepper


def result_of(play):
    try:
        return play()
    except rulesrun.GameError as fault:
        return fault.diagnostics


def in_bulk(game, engine, games):
    compiled = rules_of(game).compiled(RandomPlay)
    compiled.insist_on(engine)
    assert compiled.engine().name == engine
    return [result_of(lambda number=number: play_at_random(compiled, 1, number, 1)) for number in range(games)]


def by_moves(stepper, seed):
    position = stepper.begin(seed)
    while position.offers:
        position = stepper.advance(position, choice_of(random_move(position)))
    return Tally.of_game(position), [turn.events for turn in position.turn.since()]


def test_a_bundled_game(bundled):
    game = rulesrun.load(bundled)
    assert in_bulk(game, "native", 5) == in_bulk(game, "python", 5)


@pytest.mark.parametrize("path", sorted(LANGUAGE.rglob("*.yaml")), ids=lambda path: path.stem)
def test_the_language_tests(path, monkeypatch, tmp_path):
    """Optimising each of their hundreds of programs would take minutes, so that is left to the generated games."""
    monkeypatch.setenv("RULESRUN_CACHE", str(tmp_path))  # or they would push the costly ones out of the cache
    monkeypatch.setattr(scenarios, "Stepper", native_stepper)
    results = scenarios.run_scenarios(Document(open_game(path)))
    assert results and [failure for result in results for failure in result.failures] == []


SEEDS = {size: size for size in DECK_SIZES} | {960: 2960}  # the game of seed 960 takes a second to fail, every time


@pytest.mark.parametrize(
    ("seed", "cards"),
    [
        *(pytest.param(*seed.values, None, marks=seed.marks) for seed in seeds_of_generated_games()),
        *((SEEDS[size], size) for size in DECK_SIZES),
    ],
)
def test_a_generated_game(seed, cards, tmp_path, monkeypatch):
    is_checked = cards or seed % 2
    if is_checked:
        monkeypatch.setenv("RULESRUN_CHECKED", "1")
    (tmp_path / "game.yaml").write_text(generated_game(seed, cards))
    game = rulesrun.load(tmp_path / "game.yaml")
    expected = in_bulk(game, "python", 20)
    with unoptimised() if is_checked else nullcontext():  # the checks are in the code, and need no optimiser
        assert in_bulk(game, "native", 20) == expected
    if cards:
        return  # test_conformance.py plays each size move by move
    stepper, found = rules_of(game).stepper, []
    for engine in "python", "native":
        with unoptimised() if seed % 4 else nullcontext():
            stepper.insist_on(engine)
        found.append([result_of(lambda n=number: by_moves(stepper, seed_of_game(1, n))) for number in range(4)])
    for number, (ours, theirs) in enumerate(zip(*found, strict=True)):
        assert ours == theirs
        assert expected[number] == (ours[0] if isinstance(ours, tuple) else ours)


@pytest.mark.parametrize("name", ["attack_and_defense", "hearts", "go_fish"])
def test_resampling_and_search(name, little_mixing):
    found = []
    for engine in "python", "native":
        game = rulesrun.load(name)
        rules_of(game).compiled(Search).insist_on(engine)
        rules_of(game).compiled(Sampler).insist_on(engine)
        state = game.start(1)
        for _ in range(2 if name == "attack_and_defense" else 9):
            state.play(state.moves()[0])
        found.append((state.resample(0, 1).history("all"), SeatedBot("mcts:40", game).estimates(state, 3)))
    assert found[0] == found[1]


@pytest.mark.parametrize("cards", DECK_SIZES)
def test_a_deck_of_any_size(cards, tmp_path):
    (tmp_path / "game.yaml").write_text(wide_game(cards))
    game = rulesrun.load(tmp_path / "game.yaml")
    assert len(rules_of(game).definition.deck.names) == cards
    # Each number of words is optimised when it is full, which is where a shift could go too far.
    with unoptimised() if cards % 64 == 1 and cards > 65 else nullcontext():
        assert in_bulk(game, "native", 10) == in_bulk(game, "python", 10)


def command(*words, cache, before=""):
    script = f"import sys\n{before}\nfrom rulesrun.commands import main\nmain()"
    environment = os.environ | {"RULESRUN_CACHE": str(cache)}
    return subprocess.run(
        [sys.executable, "-c", script, *words],
        env=environment,
        capture_output=True,
        text=True,
        stdin=subprocess.DEVNULL,
    )


KUHN = "simulate", "kuhn_poker", "-n", "500", "--seed", "1", "--json"


def compiles(cache):
    run = command(*KUHN, "--engine", "native", cache=cache)
    assert json.loads(run.stdout)["games"] == 500
    return "Compiling" in run.stderr


def test_compiled_code_is_cached_and_damage_does_no_harm(tmp_path):
    assert compiles(tmp_path / "cache")
    assert not compiles(tmp_path / "cache")
    files = list((tmp_path / "cache").iterdir())
    assert len(files) == 2  # the parser and the machine code
    for kept in files:
        kept.write_bytes(kept.read_bytes()[:-200] + bytes(200))
    assert compiles(tmp_path / "cache")


def test_a_cache_that_others_can_write_is_not_used(tmp_path):
    compiles(tmp_path / "cache")
    (tmp_path / "cache").chmod(0o777)
    assert compiles(tmp_path / "cache")


def test_a_cache_that_cannot_be_made_does_no_harm(tmp_path):
    (tmp_path / "file").touch()
    assert compiles(tmp_path / "file" / "cache")


def test_without_llvmlite_the_python_engine_plays_and_says_so(tmp_path):
    without = "sys.modules['llvmlite'] = None"
    run = command(*KUHN, cache=tmp_path, before=without)
    assert json.loads(run.stdout)["engine"] == "python" and "llvmlite" in run.stderr
    assert command(*KUHN, "--engine", "native", cache=tmp_path, before=without).returncode == 2
    assert "Scores" in command("play", "attack_and_defense", "--seed", "1", cache=tmp_path, before=without).stdout


@pytest.mark.parametrize(
    "words", [("validate", "hearts"), ("play", "life_and_death"), ("simulate", "hearts", "-n", "2", "--seed", "1")]
)
def test_short_work_loads_neither_llvm_nor_numpy(words, tmp_path):
    report = "import atexit; atexit.register(lambda: print({'llvmlite.binding', 'numpy'} & set(sys.modules)))"
    assert command(*words, cache=tmp_path, before=report).stdout.endswith("set()\n")


def test_a_supply_of_130_cards():
    game = rulesrun.load(Path(__file__).parents[1] / "engine" / "hard_games" / "deck_of_130.yaml")
    assert in_bulk(game, "native", 3) == in_bulk(game, "python", 3)
