"""A built-in bot is called as a user's own is, and what it keeps between calls changes nothing."""

import gc
import json

import pytest
import rulesrun
from playing import compiled_quickly, seen
from rulesrun.bots.roster import SeatedBot, seed_of_bots
from rulesrun.engine.stepping import Position, Turn


@pytest.mark.parametrize("name", ["hearts", "cheat", "goofspiel", "hex_and_haggle"])
def test_a_kept_bot_a_new_one_and_a_seated_one_choose_alike(name):
    game = compiled_quickly(rulesrun.load(name))
    state, kept, seated = game.start(5), rulesrun.bot("easy", game, seed_of_bots(5)), SeatedBot("easy", game)
    while not state.over and state.moves_played < 24:
        move = state.moves()[state.moves_played % len(state.moves())]
        if state.player == 0:
            move = seated(state)
            assert kept.choose(*seen(state, 0)) == move
            if state.moves_played > 16:
                assert rulesrun.bot("easy", game, seed_of_bots(5)).choose(*seen(state, 0)) == move
        state.play(move)


def test_a_bot_may_be_shown_another_game_or_seat():
    game = rulesrun.load("leduc_poker")
    kept, seated = rulesrun.bot("mcts:20", game, seed_of_bots(3)), SeatedBot("mcts:20", game)
    for seed in range(4):
        state = game.start(3, stack=[["JS", "QS", "KS", "JH"][seed]])
        for _ in range(2):
            expected = rulesrun.bot("mcts:20", game, seed_of_bots(3)).choose(*seen(state, state.player))
            assert kept.choose(*seen(state, state.player)) == seated(state) == expected
            state.play(state.moves()[-1])


def test_what_it_is_given_may_come_as_json_and_in_any_order():
    state = rulesrun.load("crazy_eights").start(2)
    view, history, moves = seen(state, state.player)
    for name in "random", "easy":
        expected = rulesrun.bot(name, state.game, 1).choose(view, history, moves)
        assert (
            rulesrun.bot(name, state.game, 1).choose(*json.loads(json.dumps([view, history])), moves[::-1]) == expected
        )


def test_a_wrong_call_is_named():
    state, other = rulesrun.load("kuhn_poker").start(1), rulesrun.load("hearts").start(1)
    with pytest.raises(ValueError, match="Did you mean `normal`"):
        rulesrun.bot("norml", state.game)
    with pytest.raises(TypeError, match=r"rulesrun\.load"):
        rulesrun.bot("easy", "kuhn_poker")
    with pytest.raises(ValueError, match="is a person"):
        rulesrun.bot("human", state.game)
    with pytest.raises(TypeError, match="not their texts"):
        state.game.resample(state.view(0), state.history(0), ["check", "bet"])
    with pytest.raises(TypeError, match="not NoneType"):
        state.game.resample(state.view(0), None, state.moves())
    bot = rulesrun.bot("easy", state.game)
    with pytest.raises(ValueError, match="Seat 1 has no move"):
        bot.choose(state.view(1), state.history(1), state.moves())
    with pytest.raises(ValueError, match="This history cannot be"):
        bot.choose(state.view(0), other.history(0), state.moves())
    with pytest.raises(ValueError, match="This view cannot be"):
        bot.choose(state.view("all"), state.history(0), state.moves())
    assert bot.choose(*seen(state, 0)) in state.moves()


def test_a_long_sequence_of_moves_leads_to_no_position(small_game):
    rules = "shuffle deck\ndeal 20 to hand\nask player 1:\n  give cs in subsets(hand[player 1], 5)\nend drawn"
    moves = rulesrun.load(small_game(rules)).start(1).moves()
    assert len(moves) == 15504
    reached, pending = {}, [moves]
    while pending:
        thing = pending.pop()
        if id(thing) not in reached and thing is not moves.stepper and not callable(thing):
            reached[id(thing)] = thing
            pending += gc.get_referents(thing)
    assert not any(isinstance(thing, Position | Turn) for thing in reached.values())


def test_a_users_bot_is_given_the_game_if_it_asks(run, tmp_path, monkeypatch):
    (tmp_path / "drawing.py").write_text(
        "class Bot:\n    def __init__(self, game):\n        self.game = game\n"
        "    def choose(self, view, history, moves):\n"
        "        assert self.game.params['ante'] == 3\n"
        "        return self.game.resample(view, history, moves, 1).moves()[0]\n"
    )
    monkeypatch.chdir(tmp_path)
    assert run("simulate", "kuhn_poker", "--set", "ante=3", "--players", "drawing:Bot", "-n", 2).exit_code == 0
    state = rulesrun.load("kuhn_poker", params={"ante": 3}).start(1)
    assert str(rulesrun.bot("drawing:Bot", state.game).choose(*seen(state, 0))) == "check"
