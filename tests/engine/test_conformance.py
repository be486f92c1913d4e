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
from contextlib import nullcontext, suppress
from functools import cache
from pathlib import Path
from unittest import mock

import pytest
import rulesrun
import rulesrun.games
from generated_games import DECK_SIZES, generated_duel, generated_game, wide_game
from playing import assert_that_a_batch_agrees, compiled_quickly, play_out, seeds_of_generated_games, seen, unoptimised
from rulesrun.adapters.tree import tree_of
from rulesrun.engine.game import Game, Origin, State, log_of, position_of, replayed, rules_of
from rulesrun.engine.moves import moves_of
from rulesrun.engine.random_play import RandomPlay, Tally, play_at_random, seed_of_game
from rulesrun.language.definition import Document
from rulesrun.language.diagnostics import Source
from rulesrun.language.files.sources import GameFiles

BUNDLED = sorted(path.stem for path in Path(rulesrun.games.__file__).parent.glob("*.yaml"))


def wide(cards):
    return Game(Document(GameFiles(Source("wide.yaml", wide_game(cards)), None, {})), None, {})


kept_wide = cache(wide)


def wide_on(cards, engine):
    """Its machine code is not optimised, which would take minutes in all. test_native.py optimises each width."""
    rules = rules_of(game := kept_wide(cards))
    native = engine == "native" and pytest.importorskip("rulesrun.compiler.backends.native_engine")
    with mock.patch.dict(os.environ, RULESRUN_CHECKED="1"), unoptimised() if native else nullcontext():
        rules.stepper.insist_on(engine)
        rules.compiled(RandomPlay).insist_on(engine)
    return game


GAMES = [*BUNDLED, *((cards, engine) for cards in DECK_SIZES for engine in ("python", "native"))]


@pytest.fixture(params=GAMES, ids=str, scope="module")  # the tests of one game run together, and so on one worker
def game(request):
    return rulesrun.load(request.param) if isinstance(request.param, str) else wide_on(*request.param)


def positions(game, seed, most=150):
    """Copies of one random game: at its start, and after each of its first moves."""
    chooser, found = random.Random(seed), []
    with suppress(rulesrun.GameError) if game.name == "Made up" else nullcontext():
        found.append(game.start(seed))
        while not found[-1].over and len(found) < most:
            state = found[-1].copy()
            state.play(chooser.choice(state.moves()))
            found.append(state)
    return found


def everything(state):
    viewers = [*range(state.game.players), None, "all"]
    looks = [(state.view(viewer), state.history(viewer)) for viewer in viewers]
    return looks, state.player, state.scores, state.winners, [str(move) for move in state.moves()[:300]]


def with_its_future(state):
    now, state, chooser = everything(state), state.copy(), random.Random(0)
    with suppress(rulesrun.GameError) if state.game.name == "Made up" else nullcontext():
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
    deck = collections.Counter(rules_of(game).definition.deck.names)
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
        moves = moves_of(position_of(state))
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
    assert play_at_random(rules_of(game).compiled(RandomPlay), 5, 0, 1) == Tally.of_game(position_of(by_moves))


def test_a_view_does_not_depend_on_hidden_cards(game):
    """The cards that a seat may not see are dealt anew among their places, straight in the state's memory."""
    chooser = random.Random(6)
    stepper = rules_of(game).stepper
    table, offsets = stepper.table, stepper.lowered.program.offsets
    for state in positions(game, 6, most=60):
        for seat in range(game.players):
            position, block = position_of(state), stepper.blocks.as_list(position_of(state).block)
            piles = (
                (pile, zone, owner) for pile, (zone, owner, _) in enumerate(table.pile_names) if zone.per != "card"
            )
            places = [pile for pile, zone, owner in piles if is_hidden(game, zone, owner, seat)]
            unseen = {place: position.held(place) & ~position.read(table.shown, seat) for place in places}
            cards = [card for card in range(table.cards) if any(bits >> card & 1 for bits in unseen.values())]
            chooser.shuffle(cards)
            for place, bits in unseen.items():
                block[offsets[table.held] + place] += sum(1 << cards.pop() for _ in range(bits.bit_count())) - bits
            assert State(game, Origin(), dataclasses.replace(position, block=block)).view(seat) == state.view(seat)


def is_hidden(game, zone, owner, seat):
    teams = rules_of(game).definition.seating.teams or game.players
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


def observed(state, seat):
    """Its plain and its relative tensor, and its actions."""
    tree = tree_of(state.game, "relative")
    node = tree.node_at(replayed(tree.stepper, state.seed, (), log_of(state)))
    return node.tensor(seat, 0).tolist(), node.tensor(seat, 1).tolist(), node.legal


def assert_that_nothing_peeks(game, most, tmp_path):
    """A resampled world is another true game, with other secrets and another seed, that the seat cannot tell apart."""
    deck, states = collections.Counter(rules_of(game).definition.deck.names), positions(game, 8, most)
    playing = [state for state in states if not state.over] or states
    for seed, state in enumerate([playing[len(playing) // 8], playing[-1]]):
        seat = state.player or 0
        twin = state.resample(seat, seed)
        assert seen(twin, seat)[:2] == seen(state, seat)[:2]
        assert observed(twin, seat) == observed(state, seat)
        in_order = list if rules_of(game).stepper.table.card_state.exists else sorted
        assert in_order(map(str, twin.moves()[:300])) == in_order(map(str, state.moves()[:300]))
        assert collections.Counter(cards_in(twin.view("all")["zones"])) == deck
        rulesrun.save_record(twin, tmp_path / "world.json")
        assert rulesrun.load_record(tmp_path / "world.json").history("all") == twin.history("all")
        assert with_its_future(twin.resample(seat, seed)) == with_its_future(twin)
        if not state.over:
            one, other = (rulesrun.bot("mcts:4", game, 1).choose(*seen(each, seat)) for each in (state, twin))
            assert one == other
    last = states[-1].resample(game.players - 1, 2)
    assert seen(last, game.players - 1)[:2] == seen(states[-1], game.players - 1)[:2]
    assert observed(last, game.players - 1)[:2] == observed(states[-1], game.players - 1)[:2]
    assert_that_a_batch_agrees(game, 60)


def test_nothing_peeks(bundled, tmp_path, little_mixing):
    assert_that_nothing_peeks(compiled_quickly(rulesrun.load(bundled)), 200, tmp_path)


# Each odd number of words, and the most. The Python engine is slow with many cards, and has no code for their number.
@pytest.mark.parametrize(
    ("cards", "engine"),
    [
        *((cards, "native") for cards in (129, 257, 513, 1000)),
        *(pytest.param(cards, "native", marks=pytest.mark.slow) for cards in (385, 641, 769, 897)),
        (130, "python"),
    ],
)
def test_nothing_peeks_in_a_wide_deck(cards, engine, tmp_path, little_mixing, monkeypatch):
    monkeypatch.setenv("RULESRUN_CHECKED", "1")
    rules_of(game := wide(cards)).stepper.insist_on("python")
    assert_that_nothing_peeks(compiled_quickly(game, engine), 100, tmp_path)


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("hard_games").glob("*.yaml")), ids=lambda path: path.stem
)
def test_nothing_peeks_in_a_hard_game(path, tmp_path, little_mixing):
    assert_that_nothing_peeks(compiled_quickly(rulesrun.load(path)), 200, tmp_path)


@pytest.mark.parametrize("seed", seeds_of_generated_games())
def test_nothing_peeks_in_a_generated_game(seed, tmp_path, little_mixing, monkeypatch):
    monkeypatch.setenv("RULESRUN_CHECKED", "1")
    (tmp_path / "game.yaml").write_text(generated_game(seed))
    game = rulesrun.load(tmp_path / "game.yaml")
    if not positions(game, 8):
        pytest.skip("Its rules fail before the first move.")
    assert_that_nothing_peeks(compiled_quickly(game), 40, tmp_path)


@pytest.mark.parametrize("seed", seeds_of_generated_games(one_in=6))
def test_a_generated_duel(seed, tmp_path, little_mixing, monkeypatch):
    monkeypatch.setenv("RULESRUN_CHECKED", "1")
    (tmp_path / "game.yaml").write_text(generated_duel(seed))
    game = rulesrun.load(tmp_path / "game.yaml")
    rules_of(game).compiled(RandomPlay).insist_on("native")
    test_each_card_exists_once(game)
    test_each_move_has_its_own_text_and_number(game)
    test_bulk_play_is_the_same_game_as_play_by_moves(game)
    assert_that_nothing_peeks(compiled_quickly(game), 60, tmp_path)
