import copy
import functools
import itertools
import pickle
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import rulesrun
from rulesrun.engine.game import rules_of

pyspiel = pytest.importorskip("pyspiel")

from open_spiel.python import observation, policy  # noqa: E402
from open_spiel.python.algorithms import exploitability, ismcts, mcts  # noqa: E402
from rulesrun.adapters.openspiel import OpenSpielGame  # noqa: E402

Utility = pyspiel.GameType.Utility


def adapted(game, **params):
    return OpenSpielGame(rulesrun.load(game, params=params))


@functools.cache
def shortest(bundled):
    params = rules_of(rulesrun.load(bundled)).definition.settings.params
    lengths = params.keys() & {"target", "deals", "holes", "rounds"}
    return adapted(bundled, **{name: min(params[name].choices or [params[name].least]) for name in lengths})


def names(state):
    return [state.action_to_string(action) for action in state.legal_actions()]


def played(state, *wanted):
    state = state.clone()
    for name in wanted:
        state.apply_action(state.legal_actions()[names(state).index(name)])
    return state


def random_states(game, seed, most):
    rng, state = random.Random(seed), game.new_initial_state()
    while not state.is_terminal() and state.move_number() < most:
        yield state
        state = state.child(rng.choice(state.legal_actions()))


def dealt(game, seed=0):
    return next(state for state in random_states(game, seed, 1000) if not state.is_chance_node())


def spelled_moves(state):
    for action, name in zip(state.legal_actions(), names(state), strict=True):
        yield from spelled_moves(state.child(action)) if name.endswith(" ...") else [name]


def known_to(state, seat):
    tensors = state.observation_tensor(seat), state.information_state_tensor(seat)
    return state.observation_string(seat), state.information_state_string(seat), tensors


def python(code, given=b""):
    return subprocess.run([sys.executable, "-c", code], input=given, capture_output=True)


def test_random_simulation(bundled):
    pyspiel.random_sim_test(shortest(bundled), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize(("name", "count", "expected"), [("kuhn_poker", 12, 0.916667), ("leduc_poker", 936, 4.747222)])
def test_nash_conv_of_uniform_play(name, count, expected):
    game = adapted(name)
    uniform = policy.TabularPolicy(game)
    assert len(uniform.states) == count
    assert len({tuple(state.information_state_tensor()) for state in uniform.states}) == count
    assert exploitability.nash_conv(game, uniform) == pytest.approx(expected, abs=1e-6)


def test_the_example_in_the_docs_solves_kuhn_poker():
    text = (Path(__file__).parents[2] / "docs" / "adapters.md").read_text(encoding="utf-8")
    [example] = [code for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL) if "OpenSpielGame" in code]
    exec(example, results := {})
    assert results["nash_conv"] < 0.01
    assert results["value"] == pytest.approx(-1 / 18, abs=0.002)


# Actions


def test_the_actions_spell_each_move_once(bundled):
    states = [state for state in random_states(shortest(bundled), 1, 130) if not state.is_chance_node()]
    assert states
    for state in states:
        if not state._node.draft.taken and len(moves := state._node.state.moves()) < 100:
            assert sorted(spelled_moves(state)) == sorted(map(str, moves))


@pytest.mark.parametrize(
    "option",
    [
        "take c in hand + table",
        "take cards in subsets(hand + table, 0, 4)",
        "take cards in subsets(hand + table, 3) if count(cards) > 1",
        "swap cards in subsets(hand + table, 1, 2), c in table",
        "bid n in [-1000000000, -3, 0, 100, 101, 110, 1000000000], m in 99..102",
        "name q in [nothing, player 2], f in [true, false], s in suits, c in [nothing, first(table)]",
    ],
)
def test_every_kind_of_argument_can_be_spelled(small_game, option):
    rules = f"shuffle deck\ndeal 4 to player 1.hand\ndeal all to table\nask player 1:\n  pass\n  {option}\nend drawn"
    game = adapted(small_game(rules, deck="{rank: [2, 3], suit: hearts, copies: 3}"))
    for seed in range(6):
        state = dealt(game, seed)
        assert sorted(spelled_moves(state)) == sorted(map(str, state._node.state.moves()))
    pyspiel.random_sim_test(game, num_sims=5, serialize=True, verbose=False)


def test_a_card_is_one_action_with_one_number_also_when_forced(small_game):
    rules = "move [QS, KS] to table\nrepeat 2:\n  ask player 1:\n    play c in table: move c to box\nend drawn"
    state = adapted(small_game(rules)).new_initial_state()
    assert names(state) == ["play QS", "play KS"]
    assert names(played(state, "play QS")) == ["play KS"]
    assert played(state, "play QS").legal_actions() == state.legal_actions()[1:]


def test_a_subset_of_a_whole_deck_is_chosen_card_by_card(small_game):
    rules = "move deck to table\nask player 1:\n  take cards in subsets(table, 2, 40): move cards to box\nend drawn"
    state = adapted(small_game(rules)).new_initial_state()
    assert len(state.legal_actions()) == 51
    state = played(state, "take 3C ...", "take 3C QS ...")
    assert names(state) == ["take 3C QS KS ...", "take 3C QS AS", "take 3C QS"]
    assert "box 2 [3C, QS]" in str(played(state, "take 3C QS"))


def test_an_illegal_action_changes_nothing():
    start = adapted("kuhn_poker").new_initial_state()
    for state, action in (played(start, "JS"), 0), (played(start, "JS", "QS"), 3), (start, 99), (start, -2):
        before = str(state)
        with pytest.raises(rulesrun.IllegalMove):
            state.apply_action(action)
        assert str(state) == before


# Chance


def test_each_copy_is_an_outcome(small_game):
    deck = "[{name: Gem, copies: 2}, {name: Rock}]"
    state = adapted(small_game("shuffle deck\ndeal 1 to table\nend drawn", deck=deck)).new_initial_state()
    assert names(state) == ["Gem (copy 1)", "Gem (copy 2)", "Rock"]
    assert [odds for _, odds in state.chance_outcomes()] == [1 / 3] * 3


def test_a_draw_among_many_numbers_is_narrowed_down_fairly(small_game):
    game = adapted(small_game("points = 2500\nplayer 1.points = random(1..max(points))\nend with highest points"))
    odds = {}

    def walk(state, reached):
        if state.is_terminal():
            odds[state._node.state.scores[0]] = reached
        for action, chance in state.chance_outcomes():
            walk(state.child(action), reached * chance)

    walk(game.new_initial_state(), 1)
    assert odds == pytest.approx(dict.fromkeys(range(1, 2501), 1 / 2500))
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


# Returns


@pytest.mark.parametrize(
    ("players", "more", "ending", "utility", "returns"),
    [
        (2, "", "end with highest points", Utility.ZERO_SUM, [1, -1]),
        (2, "", "end with winner player 2", Utility.ZERO_SUM, [-1, 1]),
        (2, "", "end unfinished", Utility.ZERO_SUM, [0, 0]),
        (2, "", "end with winners [p for p in players if p.points == 9]", Utility.GENERAL_SUM, [-1, -1]),
        (2, "", "if max(points) > 1: end lost\nend with highest points", Utility.GENERAL_SUM, [-1, -1]),
        (3, "", "end with lowest points", Utility.GENERAL_SUM, [-1, 1, 1]),
        (4, "teams: 2", "end with winner team 2", Utility.ZERO_SUM, [-1, 1, -1, 1]),
        (4, "teams: 2", "end with winner player 2", Utility.GENERAL_SUM, [-1, 1, -1, -1]),
        (4, "teams: 2", "end with highest points", Utility.GENERAL_SUM, [1, -1, -1, -1]),
        (3, "teams: 2", "end with winner team 1", Utility.GENERAL_SUM, [1, -1, 1]),
        (2, "teams: 1", "end with winner team 1", Utility.IDENTICAL, [1, 1]),
        (3, "", "end won", Utility.IDENTICAL, [1, 1, 1]),
        (1, "", "end lost", Utility.GENERAL_SUM, [-1]),
        (2, "payoff: {min: 0, max: 3}", "end with highest points", Utility.GENERAL_SUM, [3, 0]),
        (
            2,
            "payoff: {min: -3, max: 3, zero_sum: true}",
            "player 2.points = -3\nend with highest points",
            Utility.ZERO_SUM,
            [3, -3],
        ),
    ],
)
def test_returns_and_utility(small_game, players, more, ending, utility, returns):
    game = adapted(small_game(f"player 1.points = 3\nask player 1:\n  go\n{ending}", more, players=players))
    assert game.get_type().utility == utility
    assert played(game.new_initial_state(), "go").returns() == returns
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)


def test_bounds_and_teams_of_bundled_games():
    leduc = adapted("leduc_poker", second_bet=5)
    assert (leduc.min_utility(), leduc.max_utility(), leduc.utility_sum()) == (-15, 15, 0)
    assert adapted("whist").get_type().utility == Utility.ZERO_SUM
    assert adapted("mind_your_back").get_type().utility == Utility.IDENTICAL


@pytest.mark.parametrize(("payoff", "fault"), [("max: 2", "outside"), ("max: 3, zero_sum: true", "sum is not 0")])
def test_a_false_payoff_is_an_error(small_game, payoff, fault):
    game = adapted(small_game("player 1.points = 3\nend with highest points", f"payoff: {{min: 0, {payoff}}}"))
    with pytest.raises(rulesrun.GameError, match=fault):
        game.new_initial_state().returns()


# Who knows what


def test_a_seat_sees_its_own_card_and_no_other():
    start = adapted("kuhn_poker").new_initial_state()
    one, other = played(start, "JS", "QS", "bet"), played(start, "JS", "KS", "bet")
    assert known_to(one, 0) == known_to(other, 0)
    assert all(a != b for a, b in zip(known_to(one, 1), known_to(other, 1), strict=True))
    public = pyspiel.IIGObservationType(perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE)
    assert "JS" not in observation.make_observation(start.get_game(), public).string_from(one, 0)


def test_half_made_and_simultaneous_moves_are_private():
    state = dealt(adapted("hearts"))
    first, second = (state.child(action) for action in state.legal_actions()[:2])
    assert first.current_player() == second.current_player() == 0
    assert all(a != b for a, b in zip(known_to(first, 0), known_to(second, 0), strict=True))
    assert known_to(first, 1) == known_to(second, 1) == known_to(state, 1)
    for passing in first, second:
        while passing.current_player() == 0:
            passing.apply_action(passing.legal_actions()[0])
    assert known_to(first, 1) == known_to(second, 1)
    assert first.information_state_string(0) != second.information_state_string(0)


def test_the_information_state_keeps_what_the_table_no_longer_shows(small_game):
    state = adapted(small_game("repeat 12:\n  ask player 1:\n    left\n    right\nend drawn")).new_initial_state()
    one, other = (played(state, first, *["left"] * 10) for first in ("left", "right"))
    assert one.observation_string(1) == other.observation_string(1)
    assert one.information_state_string(1) != other.information_state_string(1)


def test_the_parts_of_a_tensor(small_game):
    rules = """
player 2.points = -7
move [2H, 3H] to table
move 4H to player 2.hand
ask player 2:
  hide c in player 2.hand: move c to box
ask player 1:
  take c in [top(table)]
end drawn
"""
    game = adapted(small_game(rules, deck="{rank: [2..5], suit: hearts}"))
    seen = observation.make_observation(game, observation.INFO_STATE_OBS_TYPE)
    seen.set_from(played(game.new_initial_state(), "hide 4H"), 0)
    parts = {name: part.tolist() for name, part in seen.dict.items()}
    assert (parts["seat"], parts["player"], parts["counters"]) == ([1, 0], [1, 0], [0, -7])
    assert parts["counts"] == [1, 0, 0, 2, 1]
    assert parts["cards"] == [[0] * 4] * 3 + [[1, 1, 0, 0], [0] * 4]
    assert [row for row in parts["order"] if any(row)] == [[1, 0.5, 0, 0]]
    assert parts["choices"] == [[0, 1, 1, 0, 0, 0, 0, 0, 1]] + [[0] * 9] * 7


def test_a_resampled_state_looks_the_same_and_can_be_replayed(bundled, little_mixing):
    game = shortest(bundled)
    choosing = (state for state in random_states(game, 2, 1000) if not state.is_chance_node())
    *_, state = itertools.islice(choosing, 6)
    seat = state.current_player()
    world = state.resample_from_infostate(seat, random.Random(3).random)
    assert known_to(world, seat) == known_to(state, seat)
    assert names(world) == names(state)
    again = game.new_initial_state()
    for action in world.history():
        again.apply_action_with_legality_check(action)
    assert str(again) == str(world)


def test_resampling_follows_copies_back_through_a_shuffle(small_game):
    rules = """
shuffle deck
deal 2 to player 2.hand
repeat 4:
  shuffle deck
  deal 3 to player 2.hand
  ask player 2:
    back cards in subsets(player 2.hand, 2): move cards to deck
  ask player 2:
    one c in player 2.hand: move c to deck
  ask player 1:
    wait
end drawn
"""
    game, rng = adapted(small_game(rules, deck="{rank: [2, 3], suit: hearts, copies: 3}")), random.Random(0)
    for seed in range(10):
        *_, state = random_states(game, seed, 100)
        assert known_to(state.resample_from_infostate(0, rng.random), 0) == known_to(state, 0)


def test_resampling_varies_the_hidden_card():
    state, rng = played(adapted("kuhn_poker").new_initial_state(), "JS", "QS"), random.Random(1)
    assert {tuple(state.resample_from_infostate(0, rng.random).history()) for _ in range(30)} == {(0, 1), (0, 2)}


def test_information_set_search_calls_with_the_king():
    game, rng = adapted("kuhn_poker"), np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2, 20, random_state=rng)
    state = played(game.new_initial_state(), "JS", "KS", "bet")
    assert state.action_to_string(bot.step(state)) == "call"


# Saving


def test_every_kind_of_state_is_saved_and_goes_on_alike():
    game = adapted("hearts", target=30)
    for state in list(random_states(game, 4, 66))[::4]:
        text, action = pyspiel.serialize_game_and_state(game, state), state.legal_actions()[-1]
        for twin in (
            pickle.loads(pickle.dumps(state)),
            pyspiel.deserialize_game_and_state(text)[1],
            copy.deepcopy(state),
        ):
            assert str(twin.get_game()) == str(game)
            assert known_to(twin, 0) == known_to(state, 0)
            assert str(twin.child(action)) == str(state.child(action))


def test_another_process_needs_no_file_and_keeps_the_params(edited):
    path = edited("kuhn_poker", ("Kuhn Poker", "Kühn, (again) = poker"))
    state = played(adapted(path, ante=7).new_initial_state(), "KS", "JS", "check")
    saved = pickle.dumps((state, pyspiel.serialize_game_and_state(state.get_game(), state)))
    path.unlink()
    code = """
import pickle, sys, pyspiel
state, text = pickle.load(sys.stdin.buffer)
for twin in state, pyspiel.deserialize_game_and_state(text)[1]:
    print(twin.child(twin.legal_actions()[0]).returns())
"""
    finished = python(code, saved)
    assert (finished.returncode, finished.stdout.decode().splitlines()) == (0, ["[7.0, -7.0]"] * 2)


def test_wrong_calls_say_what_is_needed():
    with pytest.raises(TypeError, match=r"rulesrun\.load"):
        OpenSpielGame("hearts")
    with pytest.raises(ValueError, match="OpenSpielGame"):
        pyspiel.load_game("rulesrun")
    finished = python("import sys; sys.modules['pyspiel'] = None; import rulesrun.adapters.openspiel")
    assert 'pip install ".[openspiel]"' in finished.stderr.decode()
