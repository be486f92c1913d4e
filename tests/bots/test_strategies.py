"""Strategies in a game file: what they choose, what they may read, and how their mistakes are told."""

import json
import textwrap

import pytest
import rulesrun
from playing import seen
from rulesrun.bots.policies.fingerprint import fingerprint_of
from rulesrun.bots.roster import BUILT_IN, SeatedBot
from rulesrun.engine.game import rules_of
from rulesrun.language.syntax.strategies import PLAYERS

RULES = """shuffle deck
deal 4 to player 1.hand; deal 4 to player 2.hand; deal 1 to box
ask player 1:
  play c in player 1.hand: player 1.points += c.number
  lay cards in subsets(player 1.hand, 2, 3)
  give c in player 1.hand to q in players
  bet n in 5..5000
  bid n in 1..3
  name s in suits
  go out
end with highest points"""
HAND = ["2H", "9H", "9S", "5C"]


@pytest.fixture
def with_plan(small_game):
    def write(lines, rules=RULES, heading="plan(p)", more="", **settings):
        return small_game(rules, f"{more}strategies:\n  {heading}: |\n{textwrap.indent(lines, '    ')}\n", **settings)

    return write


@pytest.fixture(autouse=True)
def quick_helper(monkeypatch):
    monkeypatch.setitem(rulesrun.bots.roster.ITERATIONS, "normal", 60)


def test_the_first_line_that_can_be_followed_decides(small_game):
    wanted = {
        "play 5C\ngo out": "play 5C",
        "play KD\ngo out": "go out",
        "bid 2 if count(p.hand) > 4\nbid 3 if count(next(p).hand) == 4": "bid 3",
        "play max(c for c in offered if c.suit == diamonds)\nplay min(offered)": "play 2H",
        "play hearts\nplay max(offered)": "play 9H",
        "play spades\nplay 2H": "play 9S",
        "lay of_rank(p.hand, 9)": "lay 9H 9S",
        "lay clubs\nbet max(offered)": "bet 5000",
        "bet 4\nbet 2 * min(offered)": "bet 10",
        "give any to next(p)\ngive clubs": "give 5C to player 2",
        "name best(p)": "name hearts",
    }
    plans = "".join(f"  plan_{n}(p): |\n{textwrap.indent(lines, '    ')}\n" for n, lines in enumerate(wanted))
    term = "terms: |\n  best(p) = max(s for s in suits by count(of_suit(p.hand, s)))\n"
    game = rulesrun.load(small_game(RULES, f"{term}strategies:\n{plans}"))
    state = game.start(1, HAND)
    assert [str(rulesrun.bot(f"plan_{n}", game, 1).choose(*seen(state, 0))) for n in range(len(wanted))] == [
        *wanted.values()
    ]
    assert [each.message for each in rules_of(game).warnings] == ["The zone `table` is never used."]


@pytest.mark.parametrize(("plan", "moves"), [("play hearts", {"play 9H"}), ("bid 9", {"play 9H", "play 9S"})])
def test_a_bot_makes_the_choices_that_are_left_open(with_plan, plan, moves):
    """Only the points of the card count, and the rival has 5."""
    rules = (
        "shuffle deck\ndeal 4 to player 1.hand\nplayer 2.points = 5\nask player 1:\n"
        "  play c in player 1.hand: player 1.points += c.number\n  bid n in 1..3\nend with highest points"
    )
    game = rulesrun.load(with_plan(plan, rules))
    assert {str(SeatedBot("plan", game)(game.start(seed, HAND))) for seed in range(3)} <= moves


def test_any_copy_of_a_card_will_do_and_its_name_needs_no_quotes(with_plan):
    deck = "[{name: Old Owl, cost: 1, copies: 3}, {name: Newt, cost: 2, copies: 3}]"
    rules = "move deck to table\nask player 1:\n  take c in table\nask player 1:\n  pick c in table\nend drawn"
    game = rulesrun.load(with_plan("take Old Owl\npick max(c for c in table by c.cost)", rules, deck=deck))
    state, bot = game.start(1), SeatedBot("plan", game)
    assert str(bot(state)) == "take Old Owl"
    state.play("take Old Owl")
    assert str(bot(state)) == "pick Newt"


def test_it_cannot_peek_even_at_its_own_face_down_cards(with_plan):
    rules = "shuffle deck\ndeal 1 to stock\nask player 1:\n  high\n  low\nend drawn"
    path = with_plan("high if max(p.stock).number > 7\nlow", rules)
    path.write_text(path.read_text().replace("  table:", "  stock: {per: player, seen_by: nobody}"))
    game = rulesrun.load(path)
    for seed in range(4):
        states = (game.start(1, [card]) for card in ("2H", "10H"))
        assert len({rulesrun.bot("plan", game, seed).choose(*seen(state, 0)) for state in states}) == 1


def test_the_bundled_plan_buys_what_its_lines_say():
    game = rulesrun.load("river_guilds", params={"rounds": 5})
    state, bots, bought = game.start(3), [SeatedBot(name, game) for name in ("land", "money")], 0
    renown = {"buy Guildhall": 6, "buy Mill": 3, "buy Jetty": 1}
    while not state.over:
        move = bots[state.player](state)
        if state.player == 0 and (lands := [each for each in map(str, state.moves()) if each in renown]):
            assert str(move) == max(lands, key=renown.get)
            bought += 1
        state.play(move)
    assert bought >= 4


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("plya 5C", "No `ask` has an option `plya`. Did you mean `play`?"),
        ("else go out", "A strategy needs no `else`."),
        ("go out: bid 1", "A line of a strategy has no colon."),
        ("go out 3", "`go out` takes no argument."),
        ("play 2H, 9H", "`play` takes 1 argument."),
        ("go out if", "A value is needed after `if`."),
        ("play next(p)", "`play` takes a card here, but this is a player."),
        ("bid [1, 2]", "`bid` takes a number here, but this is a list of numbers."),
        ('name "stars"', "No card or rule has the word `stars`."),
        ("go out if p.pionts > 1", "Did you mean `points`?"),
        ("bid random(1..3)", "`random` cannot be used in a strategy."),
        ("play top(p.hand)", "The rules keep `hand` in no order."),
        ("go out if top(deck).suit == hearts", "A strategy cannot see how `deck` is ordered."),
        ("go out if QS in next(p).hand", "This reads cards of `hand` that the player cannot see."),
        ("go out if QS in player 2.hand", "This reads cards of `hand` that the player cannot see."),
        ("go out if any(QS in q.hand for q in players)", "This reads cards of `hand` that the player cannot see."),
        ("name max(box).suit", "This reads cards of `box` that the player cannot see."),
    ],
)
def test_a_mistake_is_one_error_on_its_line(with_plan, line, message):
    path = with_plan(f"bid 1\n{line}")
    with pytest.raises(rulesrun.GameError) as error:
        rulesrun.load(path)
    [found] = error.value.diagnostics
    assert message in f"{found.message} {found.hint}"
    assert path.read_text().splitlines()[found.line - 1].strip() == line


def test_a_hidden_counter_of_a_rival_cannot_be_read(with_plan):
    path = with_plan("bid 1 if p.points > 0\nbid 2 if next(p).points > 0")
    path.write_text(path.read_text().replace("points: {per: player}", "points: {per: player, seen_by: owner}"))
    with pytest.raises(rulesrun.GameError, match="a value of `points`") as error:
        rulesrun.load(path)
    assert [each.line for each in error.value.diagnostics] == [len(path.read_text().splitlines())]


def test_a_strategy_cannot_take_the_name_of_a_bot(with_plan):
    assert set(PLAYERS) == {"human", *BUILT_IN}
    with pytest.raises(rulesrun.GameError, match="already a player named `normal`"):
        rulesrun.load(with_plan("go out", heading="normal"))


def test_a_strategy_changes_neither_random_play_nor_which_policies_fit(with_plan, small_game, run):
    def facts(path):
        figures = json.loads(run("simulate", path, "-n", 20, "--seed", 1, "--json").stdout)
        return fingerprint_of(rulesrun.load(path)), figures["mean_scores"]

    assert facts(with_plan("play max(offered)")) == facts(small_game(RULES))


def test_it_is_seated_by_name_and_a_slip_is_pointed_out(with_plan, run):
    path = with_plan("go out", heading="timid")
    assert json.loads(run("simulate", path, "--players", "timid", "-n", 3, "--json").stdout)["draws"] == 3
    assert "Did you mean `timid`?" in run("simulate", path, "--players", "timmid").stderr
