"""What must hold for every bundled game, and on both engines at every size of deck, under random play."""

import collections
import copy
import dataclasses
import json
import os
import pickle
import random
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
import rulesrun
import rulesrun.games
from generated_games import DECK_SIZES, wide_game
from rulesrun.engine.bulk import Tally, seed_of_game
from rulesrun.engine.game import Game, State
from rulesrun.engine.moves import Moves
from rulesrun.engine.stepping import Stepper
from rulesrun.lab.simulation import play_out
from rulesrun.language.definition import Document
from rulesrun.language.diagnostics import Source
from rulesrun.language.files.sources import GameFiles

load = cache(rulesrun.load)
BUNDLED = sorted(path.stem for path in Path(rulesrun.games.__file__).parent.glob("*.yaml"))


@cache
def wide(cards, engine):
    """Its machine code is not optimised, which would take minutes in all. test_native.py has it optimised."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULESRUN_CHECKED", "1")
        game = Game(Document(GameFiles(Source("wide.yaml", wide_game(cards)), None, {})), None, {})
        if engine == "native":
            native = pytest.importorskip("rulesrun.engine.native_engine")
            patch.setattr(native, "_MOST_LINES_OPTIMISED", 0)
            game._stepper = Stepper(game._checked, None, lambda code: native.NativeEngine(native.NativeCode(code)))
        game._bulk.engines.insist_on(engine)
        game._guide.engines.insist_on(engine)
    return game


@pytest.fixture(
    params=[*BUNDLED, *((cards, engine) for cards in DECK_SIZES for engine in ("python", "native"))], ids=str
)
def game(request):
    return load(request.param) if isinstance(request.param, str) else wide(*request.param)


def positions(game, seed, most=150):
    """Copies of one random game: at its start, and after each of its first moves."""
    chooser, state = random.Random(seed), game.start(seed)
    found = [state.copy()]
    while not state.over and len(found) < most:
        state.play(chooser.choice(state.moves()))
        found.append(state.copy())
    return found


def everything(state):
    viewers = [*range(state.game.players), None, "all"]
    seen = [(state.view(viewer), state.history(viewer)) for viewer in viewers]
    return seen, state.player, state.scores, state.winners, [str(move) for move in state.moves()[:300]]


def with_its_future(state):
    now, state, chooser = everything(state), state.copy(), random.Random(0)
    for _ in range(20):
        if not state.over:
            state.play(chooser.choice(state.moves()))
    return now, state.history("all")


def cards_in(shown):
    if isinstance(shown, dict) and isinstance(shown.get("count"), int):
        assert len(shown["cards"]) == shown["count"]
        return shown["cards"]
    return [card for part in (shown.values() if isinstance(shown, dict) else shown) for card in cards_in(part)]


def test_it_validates_without_a_warning(bundled, run):
    result = run("validate", bundled, "--json")
    assert (result.exit_code, json.loads(result.stdout)) == (0, [])


def test_its_scenarios_pass(bundled, run):
    result = run("test", bundled)
    assert result.exit_code == 0, result.output
    assert "scenarios passed" in result.output


def test_each_card_exists_once(game):
    deck = collections.Counter(game._checked.definition.deck.names)
    for state in positions(game, 1):
        assert collections.Counter(cards_in(state.view("all")["zones"])) == deck


def test_copy_pickle_save_and_undo_are_exact(game, tmp_path):
    states = positions(game, 2)
    for state in random.Random(2).sample(states, min(4, len(states))):
        expected = with_its_future(state)
        rulesrun.save_record(state, tmp_path / "game.json")
        undone = states[-1].copy()
        undone.undo(undone.moves_played - state.moves_played)
        for twin in (
            copy.deepcopy(state),
            pickle.loads(pickle.dumps(state)),
            rulesrun.load_record(tmp_path / "game.json"),
            undone,
        ):
            assert with_its_future(twin) == expected
        assert with_its_future(state) == expected


def test_each_move_has_its_own_text_and_number(game):
    for state in positions(game, 3, most=60):
        moves = Moves(state._position)
        listed = list(moves) if len(moves) < 400 else moves[:400]
        assert len({str(move) for move in listed}) == len(listed)
        for index in random.Random(3).sample(range(len(listed)), min(5, len(listed))):
            assert moves[index] == listed[index] == moves.find(str(listed[index]))


def test_an_illegal_move_changes_nothing(game):
    state = game.start(4)
    before = everything(state)
    for move in "no such move", "", 0, None:
        with pytest.raises(rulesrun.IllegalMove):
            state.play(move)
    assert everything(state) == before


def test_bulk_play_is_the_same_game_as_play_by_moves(game):
    by_moves = play_out(game, ["random"] * game.players, seed_of_game(5, 0))
    assert game._bulk.play(5, 0, 1) == Tally.of_game(by_moves._position)


def test_a_view_does_not_depend_on_hidden_cards(game):
    """The cards that a seat may not see are dealt anew among their places, straight in the state's memory."""
    chooser = random.Random(6)
    machine, offsets = game._stepper.machine, game._stepper.offsets
    for state in positions(game, 6, most=60):
        for seat in range(game.players):
            position, block = state._position, state._position.block.copy()
            places = [
                place
                for place, (zone, owner, _) in enumerate(machine.place_names)
                if is_hidden(game, zone, owner, seat)
            ]
            unseen = {
                place: position.read(machine.held, place) & ~position.read(machine.shown, seat) for place in places
            }
            cards = [card for card in range(machine.cards) if any(bits >> card & 1 for bits in unseen.values())]
            chooser.shuffle(cards)
            for place, bits in unseen.items():
                block[offsets[machine.held] + place] += sum(1 << cards.pop() for _ in range(bits.bit_count())) - bits
            assert State(game, (), dataclasses.replace(position, block=block)).view(seat) == state.view(seat)


def is_hidden(game, zone, owner, seat):
    teams = game._checked.definition.seating.teams or game.players
    on_its_team = owner is not None and owner % teams == seat % teams
    owns_it = owner == seat if zone.per == "player" else on_its_team
    return not {"everyone": True, "nobody": False, "owner": owns_it, "team": on_its_team, "others": not owns_it}[
        zone.seen_by
    ]


FINGERPRINT = """
import hashlib, sys, rulesrun
for name in sys.argv[1:]:
    state = rulesrun.load(name).start(7)
    while not state.over and state.moves_played < 60:
        state.play(state.moves()[state.moves_played % len(state.moves())])
    print(name, hashlib.sha256(repr(state.history("all")).encode()).hexdigest())
"""


def test_a_seed_gives_one_game_in_any_process(run):
    names = [line.split()[0] for line in run("list").stdout.splitlines()[1:]]
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", FINGERPRINT, *names], env=os.environ | {"PYTHONHASHSEED": hashing}
        )
        for hashing in ("1", "2")
    )
    assert first == second
    assert len(first.splitlines()) == len(names)


def test_a_resampled_world_looks_the_same_to_its_seat(bundled, tmp_path):
    game = load(bundled)
    deck, states = collections.Counter(game._checked.definition.deck.names), positions(game, 8, most=40)
    for seed, state in enumerate([states[len(states) // 3], states[-1]]):
        seat = (state.player or 0) if seed == 0 else game.players - 1
        world = state.resample(seat, seed)
        assert (world.view(seat), world.history(seat), world.player) == (
            state.view(seat),
            state.history(seat),
            state.player,
        )
        assert seat != state.player or world.moves()[:300] == state.moves()[:300]
        assert collections.Counter(cards_in(world.view("all")["zones"])) == deck
        rulesrun.save_record(world, tmp_path / "world.json")
        assert rulesrun.load_record(tmp_path / "world.json").history("all") == world.history("all")
