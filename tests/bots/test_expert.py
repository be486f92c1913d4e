"""`expert`, with networks that are set by hand, so that what the search adds is known."""

import math
import pickle

import numpy as np
import pytest
import rulesrun
from playing import play_out, seen
from rulesrun.bots.learning.expert import weights_of_worlds
from rulesrun.bots.learning.lookahead import Lookahead
from rulesrun.bots.learning.network import CONSTANT, UNITS
from rulesrun.bots.learning.saved import body_of
from rulesrun.bots.learning.trainer import Learned
from rulesrun.bots.policies.files import policy_bytes
from rulesrun.bots.roster import SeatedBot
from rulesrun.engine.game import rules_of

pytest.importorskip("llvmlite")
SIX_CARDS = "{rank: [2..7], suit: hearts}"


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr("rulesrun.bots.learning.expert._MOST_ROUNDS", 3)


@pytest.fixture
def policy_for(tmp_path):
    """Unless its weights are set, every action is as likely, and every value is 0."""

    def write(game, set_weights=lambda network, weights: None):
        network = rules_of(game).compiled(Lookahead).driver.network
        weights = np.zeros((network.rows, UNITS), np.float32)
        set_weights(network, weights)
        (path := tmp_path / "set.policy").write_bytes(
            policy_bytes(game, "network", body_of(network, Learned(weights, 0)))
        )
        return str(path)

    return write


def test_it_finds_the_best_subset_and_the_best_number_where_the_network_has_no_idea(small_game, policy_for):
    rules = """shuffle deck
deal 4 to player 1.hand
ask player 1:
  keep cards in subsets(player 1.hand, 2): player 1.points += sum(cards.number)
ask player 1:
  bid n in 1..5: player 1.points += n % 4
end with score points"""
    game = rulesrun.load(small_game(rules, deck=SIX_CARDS))
    player = f"expert:{policy_for(game)}"
    for seed in range(5):
        hand = sorted(int(card[0]) for card in game.start(seed).view(0)["zones"]["hand"][0]["cards"])
        assert play_out(game, [player, "random"], seed).scores[0] == hand[2] + hand[3] + 3
    state = game.start(1)
    estimates = SeatedBot(player, game).estimates(state, 6)
    sums = [sum(int(card[0]) for card in each.move.arguments[0]) for each in estimates]
    assert len(sums) == 6 and sums[0] == max(sums) and sum(each.share for each in estimates) == pytest.approx(1)
    assert pickle.loads(pickle.dumps(SeatedBot(player, game).name)) == player


SIGNAL = """shuffle deck
deal 1 to player 2.hand
ask player 2:
  wink
  nod
ask player 1:
  guess s in suits: end with winner (player 1 if s == first(player 2.hand).suit else player 2)"""


def wink_with_clubs(network, weights):
    observer, wink = network.observer, network.score_row + network.draft.actions.by_name["wink"]
    weights[observer.cards_at + observer.names.size, 0] = 1  # the first card, in the seat's own hand
    weights[wink, 0], weights[wink, CONSTANT] = 10, -5


def test_it_reads_a_signal_and_cannot_peek(small_game, policy_for):
    game = rulesrun.load(small_game(SIGNAL, deck="{rank: [2], suit: [clubs, hearts]}"))
    player, held = f"expert:{policy_for(game, wink_with_clubs)}", set()
    for seed in range(8):
        for signal, suit in ("wink", "clubs"), ("nod", "hearts"):
            state = game.start(seed)
            state.play(signal)
            held.add((signal, *state.view(1)["zones"]["hand"][1]["cards"]))
            assert str(rulesrun.bot(player, game, seed).choose(*seen(state, 0))) == f"guess {suit}"
    assert len(held) == 4


WEIGHED = """deal 4 to table
ask player 2:
  keep cards in subsets(table, 2)
  take c in table
  bid n in 1..200
ask player 1:
  left
  right
end drawn"""


def test_a_move_is_weighed_by_the_odds_of_its_actions(small_game, policy_for):
    """Of the 210 moves, the network picks an option, then a card or a digit at a time, each as likely."""
    game = rulesrun.load(small_game(WEIGHED, deck="{rank: [2..5], suit: hearts}"))
    player = f"expert:{policy_for(game)}"
    odds = {"keep 2H 4H": 1 / 9, "keep 3H 5H": 1 / 6, "keep 4H 5H": 1 / 3, "take 5H": 1 / 4, "bid 7": 1 / 101}
    for move, chance in (odds | {"bid 200": 1 / 202, "bid 153": 1 / 20_200}).items():
        state, bot = game.start(1), SeatedBot(player, game)
        state.play(move)
        bot(state)
        [logarithm] = bot._searcher.worlds.engine.get(bot._searcher.driver.likelihood.recent, 0, 1)
        assert logarithm == pytest.approx(math.log2(0.04 + 0.96 * 210 * chance / 3), abs=0.01)


def test_older_moves_count_for_less_where_they_would_leave_few_worlds():
    recent = np.log2([3.0, 1] * 10)
    assert weights_of_worlds(recent, -recent) == pytest.approx([0.05] * 20)
    weights = weights_of_worlds(recent, np.array([12.0] + [0] * 19))
    assert weights[0] > weights[2] == pytest.approx(3 * weights[1])
    assert 1 / np.square(weights).sum() >= 0.4 * 16


def test_it_does_not_search_after_a_hidden_move_that_it_cannot_weigh(small_game, policy_for):
    rules = """shuffle deck
deal 8 to player 2.hand
ask player 2:
  lay cards in subsets(player 2.hand, 1, 3): move cards to box
ask player 1:
  right: end with winner player 1
  wrong: end with winner player 2"""
    game = rulesrun.load(small_game(rules))
    policy = policy_for(game)
    alone, expert = (
        [play_out(game, [name, "random"], s).winners for s in range(8)] for name in (policy, f"expert:{policy}")
    )
    assert alone == expert and [1] in expert


def test_in_a_small_game_it_is_the_solution():
    assert rulesrun.nash_conv(rulesrun.load("leduc_poker"), "expert") <= 0.001


def test_a_missing_policy_is_a_clear_error(run):
    result = run("simulate", "hearts", "--players", "expert:lost.policy")
    assert (result.exit_code, "There is no file `lost.policy`" in result.stderr) == (2, True)
