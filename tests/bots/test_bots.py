"""The searching bot plays well, and on nothing but what its seat knows."""

import collections
import json

import pytest
import rulesrun
from playing import compiled_quickly, play_out
from rulesrun.bots.roster import SeatedBot

BLUFF = """shuffle deck
deal 1 to hand
ask player 1:
  red: if first(hand[player 2]).suit == hearts: end with winner player 1
  black: if first(hand[player 2]).suit == clubs: end with winner player 1
end with winner player 2"""
SIX = "{rank: 1..3, suit: [clubs, hearts]}"


def choices(game, stack, bot, games, moves=()):
    found = collections.Counter()
    compiled_quickly(game)
    for seed in range(games):
        state = game.start(seed, stack)
        for move in moves:
            state.play(move)
        found[str(SeatedBot(bot, game)(state))] += 1
    return found


def assert_one_distribution(a, b):
    """A chi-square test for two options, at the 0.1% level."""
    statistic = sum((a[move] - b[move]) ** 2 / (a[move] + b[move]) for move in a | b)
    assert statistic < 10.83, (a, b)


@pytest.mark.parametrize("bot", ["easy", "mcts:200"])
def test_its_choices_do_not_depend_on_a_hidden_card(small_game, bot):
    game = rulesrun.load(small_game(BLUFF, deck=SIX))
    against_red, against_black = (choices(game, ["1C", hidden], bot, 200) for hidden in ("2H", "2C"))
    assert_one_distribution(against_red, against_black)
    assert against_black["red"] > against_black["black"]  # three of the five unseen cards are red


def test_its_choices_do_not_depend_on_a_choice_made_together(small_game):
    rules = "ask each p in players together:\n  show n in 1..2: p.points = n\n"
    game = rulesrun.load(small_game(rules + "end with winner (player 2 if min(points) == max(points) else player 1)"))
    assert_one_distribution(*(choices(game, [], "mcts:100", 200, [f"show {n}"]) for n in (1, 2)))


@pytest.mark.parametrize("asking", ["together", "secretly"])
def test_it_plays_a_sealed_bid_alike_from_either_seat(small_game, asking):
    """Against a rival who picks at random, 2 wins most often. But a rival who sees that picks 1, which beats it."""
    rules = f"ask each p in players {asking}:\n  pick n in 1..6: p.pick = n\n"
    rules += "for p in players: p.points += next(p).pick == 2 if p.pick == 1 else p.pick == 2 < next(p).pick\n"
    path = small_game(rules + "end with highest points", deck=SIX)
    path.write_text(path.read_text().replace("counters:\n", "counters:\n  pick: {per: player, seen_by: owner}\n"))
    first, second = (choices(rulesrun.load(path), [], "mcts:300", 60, moves) for moves in ([], ["pick 6"]))
    assert first.most_common(1)[0][0] == second.most_common(1)[0][0] == "pick 1"
    assert_one_distribution(*(collections.Counter(move == "pick 1" for move in c.elements()) for c in (first, second)))


def test_a_hidden_move_that_it_would_not_make_does_not_starve_its_search(small_game):
    rules = "deal 6 to hand\nask player 1:\n  hide cards in subsets(hand[player 1], 0, 6):\n"
    rules += "    if empty(cards): end with winner player 1\n"
    rules += "ask player 2:\n  guess n in 1..8: end with winner (player 2 if n == 5 else player 1)"
    state = rulesrun.load(small_game("shuffle deck\n" + rules)).start(1)
    state.play(state.moves()[-1])
    assert str(SeatedBot("easy", state.game)(state)) == "guess 5"


def test_it_does_not_give_up_a_game_that_random_play_never_wins(small_game):
    rules = "repeat 30:\n  ask player 1:\n    give up: end lost\n    go on\nend won"
    game = rulesrun.load(small_game(rules, players=1))
    assert [play_out(game, ["easy"], seed).outcome for seed in range(5)] == ["won"] * 5


def test_its_choices_do_not_depend_on_the_order_of_the_deck(small_game):
    rules = BLUFF.replace("deal 1 to hand\n", "").replace("first(hand[player 2])", "top(deck)")
    game = rulesrun.load(small_game(rules, deck=SIX))
    assert_one_distribution(*(choices(game, [top], "mcts:100", 200) for top in ("2H", "2C")))


def test_it_cannot_guess_a_secret_from_a_sum(small_game):
    rules = 'x = random(1..500)\ny = random(1..500)\nsay "{x + y}"\nask player 1:\n'
    rules += "  guess n in 0..1: end with winner (player 1 if x % 2 == n else player 2)"
    game = rulesrun.load(small_game(rules, deck=SIX))
    wins = sum(play_out(game, ["mcts:200", "random"], seed).winners == [0] for seed in range(200))
    assert wins == pytest.approx(100, abs=25)


def test_it_takes_equal_moves_equally_often(small_game):
    game = rulesrun.load(small_game("ask player 1:\n  left\n  right\nend with winner player 1", deck=SIX))
    assert_one_distribution(choices(game, [], "mcts:31", 200), collections.Counter(left=100, right=100))


def test_it_remembers_a_card_that_it_saw(small_game):
    game = rulesrun.load(small_game(BLUFF.replace("ask", "reveal hand\nshuffle hand\nask"), deck=SIX))
    assert choices(game, ["1C", "2C"], "easy", 10) == {"black": 10}


@pytest.mark.parametrize(
    "option", ["bid n in 1..3000: if n > 2990", "bid n in 1..100, c in deck: if n == 100 and c.suit == spades"]
)
def test_it_sees_every_one_of_thousands_of_moves(small_game, option):
    game = rulesrun.load(small_game(f"ask player 1:\n  {option}: end with winner player 1\nend with winner player 2"))
    assert play_out(game, ["mcts:6000", "random"], 1).winners == [0]


def test_it_narrows_a_range_of_a_million_numbers(small_game):
    rules = "ask player 1:\n  bid n in 1..1000000: points[player 1] = 5000 - abs(n - 700000)\n"
    state = play_out(rulesrun.load(small_game(rules + "end with highest points")), ["mcts:2000", "random"], 1)
    assert state.winners == [0]


def test_it_plays_for_a_shared_score(small_game):
    path = small_game("for p in players:\n  ask p:\n    add n in [2, 7, 4]: total += n\nend with score total")
    path.write_text(path.read_text().replace("points: {per: player}", "total: 0"))
    assert play_out(rulesrun.load(path), ["mcts:200", "mcts:200"], 1).scores == [14, 14]


def test_it_builds_the_best_subset(small_game):
    rules = "deal 20 to table\nask player 1:\n  take cards in subsets(table, 1, 5):\n"
    rules += "    points[player 1] = count(of_rank(cards, 5)) * 2 - count(cards)\n"
    game = rulesrun.load(small_game(rules + "points[player 2] = 1\nend with highest points"))
    assert choices(game, [], "normal", 3) == {"take 5C 5D": 3}


def test_it_plays_for_its_team(small_game):
    rules = "ask player 1:\n  favour q in others(player 1): end with winner q.team"
    assert choices(rulesrun.load(small_game(rules, more="teams: 2\n", players=4)), [], "easy", 5) == {
        "favour player 3": 5
    }


def test_it_plays_for_a_declared_payoff_rather_than_the_win(small_game):
    rules = "ask player 1:\n  safe: points[player 1] = 1\n"
    rules += "  bold: points[player 1] = random([-1, 20])\nend with highest points"
    assert choices(rulesrun.load(small_game(rules)), [], "normal", 3) == {"safe": 3}
    assert choices(rulesrun.load(small_game(rules, more="payoff: {min: -1, max: 20}\n")), [], "normal", 3) == {
        "bold": 3
    }


@pytest.mark.parametrize(
    "game", [("attack_and_defense",), ("goofspiel", "--variant", "openspiel")], ids=lambda words: words[0]
)
def test_it_beats_random_play(run, game):
    summary = json.loads(
        run("simulate", *game, "-n", 80, "--players", "mcts:200,random", "--seed", 1, "--jobs", 1, "--json").stdout
    )
    assert summary["win_intervals"][0][0] > 0.5


def test_a_hint_rates_each_move(run):
    shown = run("play", "attack_and_defense", "--players", "human", "--seed", 1, typed="hint\n").stdout
    assert shown.count("of its search") == 2
