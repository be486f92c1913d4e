"""A game is the same on either engine, and across a switch between them. The switch comes when it pays."""

import gc
import logging
import pickle
import random
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
import rulesrun
from generated_games import generated_duel, generated_game, wide_game
from rulesrun.compiler.compiled import Compiled
from rulesrun.compiler.kernel.primitives import Cards
from rulesrun.engine.game import position_of, rules_of, traced
from rulesrun.engine.histories import before_the_fault
from rulesrun.engine.inner import has_native_engine
from rulesrun.engine.moves import choice_of, moves_of, random_move
from rulesrun.engine.offers import offers_in
from rulesrun.engine.record_limits import Effort
from rulesrun.engine.stepping import ScriptDoesNotFit, ScriptEnded, Stepper
from rulesrun.engine.stepping_driver import Stepping

needs_llvm = pytest.mark.skipif(not has_native_engine(), reason="llvmlite is not installed")
ENGINES = ["python", pytest.param("native", marks=needs_llvm)]


def own(source, engine=None):
    """The game with a stepper that no other test shares."""
    game = rulesrun.load(source)
    rules_of(game).stepper = Stepper(rules_of(game).checked)
    if engine:
        rules_of(game).stepper.insist_on(engine)
    return game


def all_that_shows(state):
    position, effort = position_of(state), Effort(rules_of(state.game).stepper, None)
    effort.add(position)
    moves = [(move, choice_of(move)) for move in state.moves()[:20]]
    seen = [(state.view(viewer), state.history(viewer, state.moves_played)) for viewer in (0, "all")]
    return moves, len(state.moves()), seen, state.scores, position.turn.outcomes, effort.steps, effort.events


def played(game, engines, seed=1, most=25):
    """All that shows in a game. Each move is made on the next of the engines."""
    stepper, shown = rules_of(game).stepper, []
    try:
        stepper.insist_on(engines[0])
        state = game.start(seed)
        while not state.over and state.moves_played < most:
            stepper.insist_on(engines[(state.moves_played + 1) % len(engines)])
            shown.append(all_that_shows(state))
            state.play(random_move(position_of(state)))
    except rulesrun.GameError as fault:
        return [*shown, fault.diagnostics, before_the_fault(stepper)]
    return [*shown, all_that_shows(state)]


def assert_the_engines_agree(game, **how):
    expected = played(game, ["python"], **how)
    assert played(game, ["native"], **how) == expected
    assert played(game, ["python", "python", "native"], **how) == expected
    return expected


@needs_llvm
def test_a_bundled_game(bundled):
    assert_the_engines_agree(own(bundled), most=15)


MADE_UP = {
    **{f"generated {seed}": generated_game(seed) for seed in range(4)},
    **{f"duel {seed}": generated_duel(seed) for seed in range(2)},
    **{f"{cards} cards": wide_game(cards) for cards in (64, 65, 200)},
}


@needs_llvm
@pytest.mark.parametrize("name", MADE_UP)
def test_a_made_up_game(name, tmp_path, monkeypatch):
    monkeypatch.setenv("RULESRUN_CHECKED", "1")
    (tmp_path / "game.yaml").write_text(MADE_UP[name])
    assert_the_engines_agree(own(tmp_path / "game.yaml"))


@needs_llvm
def test_a_traced_game():
    assert_the_engines_agree(traced(rulesrun.load("kuhn_poker")))


BUSY = """
shuffle deck
ask player 1:
  bid n in 1..40, m in 1..40: points[player 2] = n
repeat 3000: points[player 1] += random(1..2)
ask player 2:
  go on
repeat 4000: points[player 2] += 1
points[player 1] = 1 // (points[player 2] - points[player 2])
end drawn
"""


@pytest.mark.parametrize("engine", ENGINES)
def test_turns_that_outgrow_every_buffer(engine, small_game, monkeypatch):
    monkeypatch.setenv("RULESRUN_CHECKED", "1")
    game = own(small_game(BUSY), engine)
    state = game.start(1)
    assert [move.arguments for move in state.moves()] == [(n, m) for n in range(1, 41) for m in range(1, 41)]
    state.play("bid 7 9")
    draws = [outcome + 1 for outcome in position_of(state).turn.outcomes]
    assert len(draws) == 3000 and state.view(0)["counters"]["points"] == [sum(draws), 7]
    assert [entry["by"] for entry in state.history(0, 1) if "by" in entry] == draws
    with pytest.raises(rulesrun.GameError, match="zero"):
        state.play("go on")
    assert sum("by" in entry for entry in before_the_fault(rules_of(game).stepper)) == 4000
    assert state.moves_played == 1 and pickle.loads(pickle.dumps(state)).history(0) == state.history(0)


DRAWS = """
shuffle deck
ask player 1:
  draw: deal 1 to hand[player 1]
points[player 1] = random(1..6)
ask player 1:
  draw: deal 1 to hand[player 1]
end drawn
"""
COPIES = "[{name: Ant, copies: 2}, {name: Bee}, {name: Cow}]"


@pytest.mark.parametrize("engine", ENGINES)
def test_a_script_settles_chance(engine, small_game):
    stepper = rules_of(own(small_game(DRAWS, deck=COPIES), engine)).stepper
    start = stepper.begin(0, (), [])
    draw = choice_of(moves_of(start)[0])
    for script, outcomes in ([], [~0, ~1, ~2, ~3]), ([~2], range(6)):
        with pytest.raises(ScriptEnded) as ended:
            stepper.advance(start, draw, script)
        assert ended.value.outcomes == outcomes
    for script in [0], [~4], [~(10**30)], [~0, 6], [~0, ~0], [~0, 10**30], [~0, 5, 0]:
        with pytest.raises(ScriptDoesNotFit):
            stepper.advance(start, draw, script)
    after = stepper.advance(start, draw, [~0, 5])
    assert after.turn.outcomes == [~0, 5] and after.scores == stepper.advance(start, draw, [~0, 5]).scores
    again = choice_of(moves_of(after)[0])
    assert stepper.advance(after, again, [~0]).turn.outcomes == [~1]  # the other copy stands in
    with pytest.raises(ScriptDoesNotFit):
        stepper.advance(stepper.advance(start, draw, [~2, 0]), again, [~2])


@pytest.mark.parametrize("engine", ENGINES)
def test_each_copy_of_a_state_has_its_own_stack(engine, small_game):
    game = own(small_game(DRAWS, deck=COPIES), engine)
    for seed in range(5):
        first, unstacked = game.start(seed, ["Cow", "Bee"]), game.start(seed)
        second = first.copy()
        for state in first, unstacked, second, second, unstacked, first:
            state.play("draw")
        assert first.history(0) == second.history(0)
        assert first.view(0)["zones"]["hand"][0]["cards"] == ["Bee", "Cow"]
        alone = game.start(seed)
        alone.play("draw")
        alone.play("draw")
        assert unstacked.history(0) == alone.history(0)


@pytest.mark.parametrize("name", ["hearts", "three_banners"])
def test_a_turn_works_out_its_own_text(name):
    position, texts = position_of(rulesrun.load(name).start(3)), [""]
    while position.move_count and len(texts) < 40:
        texts.append(str(move := random_move(position)))
        position = position.stepper.advance(position, choice_of(move))
    assert [turn.text for turn in position.turn.since()] == texts


@pytest.mark.parametrize(
    "option",
    [
        *(f"bid n in [{number}, 5], c in hand[player 1]" for number in (-2, -1, 1022, 1023)),
        "bid a in 1..2, b in 0..1, c in 1..2, d in hand[player 1]",
        "bid a in 1..2, b in 0..1, c in 1..2, d in 3..4, e in hand[player 1]",
        "bid n in 1..300",
        "bid n in 1..83, c in hand[player 1]",
        "bid n in 1..84, c in hand[player 1]",
        "bid n in 1..2, cs in subsets(hand[player 1], 0, 6)",
    ],
)
def test_remembered_moves_are_those_on_offer(option, small_game, monkeypatch):
    """On each side of the limits on codes, and with so little memory that moves are forgotten in mid-list."""
    monkeypatch.setattr("rulesrun.engine.known_moves._MOST_REMEMBERED", 100)
    rules = f"shuffle deck\ndeal 6 to hand\nask player 1:\n  {option}\n  pass\nend drawn"
    game = rulesrun.load(small_game(rules, deck="[{rank: 1..4, suit: [clubs, hearts, spades]}]"))
    for seed in range(4):
        listed, moves = game.start(seed).moves(), moves_of(position_of(game.start(seed)))
        one_by_one = [moves.of_choice(choice_of(moves[index])) for index in range(len(moves))]
        assert [(move, choice_of(move)) for move in listed] == [(move, choice_of(move)) for move in one_by_one]


def test_a_list_of_moves_is_the_callers_own():
    state = rulesrun.load("hearts", "openspiel").start(1)
    moves = state.moves()
    first, count = moves[0], len(moves)
    moves.clear()
    assert len(state.moves()) == count
    state.play(first)
    state.moves()
    with pytest.raises(rulesrun.IllegalMove):
        state.play(first)


class Counting(Stepping):
    def __init__(self, machine):
        super().__init__(machine)
        self.heard = machine.state.register("heard")

    def entries(self):
        return [*super().entries(), self.heard_so_far]

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        self.heard.value += 1
        Stepping.event(self, kind, audience, a, b, c, cards)

    def heard_so_far(self) -> int:
        return self.heard.value


@pytest.mark.parametrize("engine", ENGINES)
def test_a_driver_may_add_to_stepping_and_be_asked_about_any_position(engine):
    stepper = Stepper(rules_of(rulesrun.load("go_fish")).checked, driver=Counting)
    positions = [stepper.begin(1)]
    for number in range(10):
        stepper.insist_on(engine if number > 4 else "python")
        positions.append(stepper.advance(positions[-1], choice_of(random_move(positions[-1]))))
    for position in [*reversed(positions), *positions]:
        assert stepper.call(position, Counting.heard_so_far) == sum(len(turn.events) for turn in position.turn.since())
        with stepper.lock:
            assert offers_in(stepper.load(position), stepper.machine.offers) == position.offers


def deal(game, seed):
    state, chooser = game.start(seed), random.Random(seed)
    while not state.over:
        state.play(chooser.choice(state.moves()))
    return state


@needs_llvm
def test_enough_moves_bring_machine_code_quietly_and_fewer_once_it_is_cached(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("RULESRUN_CACHE", str(tmp_path))
    caplog.set_level(logging.DEBUG, "rulesrun")
    counts = []
    for game in own("war"), own("war"), own("war"):
        stepper, seed = rules_of(game).stepper, 0
        while stepper.engine_name == "python":
            deal(game, seed := seed + 1)
        counts.append(seed)
    assert counts[0] > counts[1] == counts[2] and not caplog.records


@needs_llvm
def test_announced_work_brings_it_sooner_but_never_while_someone_waits():
    game = own("kuhn_poker")
    stepper = rules_of(game).stepper
    stepper.expect(0.05)
    assert stepper.engine_name == "python"
    with stepper.without_compiling():
        stepper.expect(10**6)
        deal(game, 1)
    assert stepper.engine_name == "python"
    stepper.expect(10**6)
    assert stepper.engine_name == "native"


def test_people_and_records_never_wait_for_the_compiler(run, small_game, tmp_path, monkeypatch):
    monkeypatch.setattr("rulesrun.engine.stepping._SAVED_ON_A_TURN", 1000)
    monkeypatch.setattr(Compiled, "go_native", lambda compiled: asked.append(type(compiled.driver)))
    path, record, asked = small_game(DRAWS, deck=COPIES), tmp_path / "game.json", []
    played = run("play", path, "--players", "human,random", "--record", record, typed="draw\nundo\ndraw\nquit\n")
    resumed = run("play", "--resume", record, "--trace", "--players", "human,random", typed="draw\n")
    assert "taken back" in played.output and "The end" in resumed.output
    assert rulesrun.load_record(record).over and asked == []
    deal(rulesrun.load(path), 1)
    assert set(asked) == ({Stepping} if has_native_engine() else set())


@needs_llvm
def test_threads_share_a_game_while_it_goes_native():
    game, ready = own("go_fish"), threading.Barrier(4)
    expected = [deal(game, seed).history("all") for seed in range(4)]

    def history(seed):
        ready.wait()
        found = [deal(game, seed).history("all")]
        rules_of(game).stepper.expect(10**6 * (seed == 0))
        return [*found, *(deal(game, seed).history("all") for _ in range(2))]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(history, range(4))) == [[each] * 3 for each in expected]
    assert rules_of(game).stepper.engine_name == "native"


@pytest.mark.parametrize("engine", ENGINES)
def test_memory_does_not_grow_with_the_games_played(engine):
    game = own("leduc_poker", engine)

    def memory_after(games):
        for seed in range(games):
            deal(game, seed)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before = memory_after(50)
        assert memory_after(300) - before < 10_000
    finally:
        tracemalloc.stop()
