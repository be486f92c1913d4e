"""The solver against published values, OpenSpiel's best response, and a linear program."""

import textwrap

import pytest
import rulesrun
from linear_program import Forgetful, SequenceForm
from rulesrun.bots.policies.keys import quick_keys
from rulesrun.bots.policies.table import TablePolicy
from rulesrun.bots.solving import building
from rulesrun.bots.solving.driver import Solving
from rulesrun.bots.solving.machinery import Machinery
from rulesrun.bots.solving.refusals import Unsolvable
from rulesrun.bots.solving.solver import Solver
from rulesrun.engine.game import rules_of
from rulesrun.engine.inner import has_native_engine
from rulesrun.language import limits
from small_games import generated_small_game

KINGS_AND_QUEENS = "{rank: [Q, K], suit: spades, copies: 2}"
BETTING = """
ask player 1:
  fold: end with winner player 2
  stay
ask player 2:
  fold: end with winner player 1
  stay
"""


def on(engine, game):
    rules_of(game).compiled(Solving).insist_on(engine if has_native_engine() else "python")
    return game


@pytest.fixture(scope="module")
def solved():
    games = {"kuhn_poker": "python", "leduc_poker": "native"}
    return {name: Solver(on(engine, rulesrun.load(name))).solve(0.0001) for name, engine in games.items()}


@pytest.mark.parametrize(("name", "value", "states"), [("kuhn_poker", -1 / 18, 12), ("leduc_poker", -0.085606, 936)])
def test_poker_has_its_published_value(solved, name, value, states):
    profile = solved[name]
    assert profile.nash_conv <= 0.0001
    assert profile.values == pytest.approx([value, -value], abs=0.00001)
    assert len(profile.tree.seat) == states


def test_goofspiel_is_even():
    profile = Solver(on("native", rulesrun.load("goofspiel", params={"highest_card": 4}))).solve(0.001)
    assert profile.nash_conv < 0.001
    assert profile.values == pytest.approx([0, 0], abs=0.001)
    # Each seat knows the prizes and both seats' earlier bids, and never the bid that is sealed.
    assert len(profile.tree.seat) == 2 * (4 + 4 * 4**2 * 3 + 4 * 4**2 * 3 * 3**2 * 2)


@pytest.mark.parametrize(("name", "published"), [("kuhn_poker", 0.916667), ("leduc_poker", 4.747222)])
def test_uniform_play_has_its_published_nash_conv(solved, name, published):
    assert rulesrun.nash_conv(solved[name].tree.game, "random") == pytest.approx(published, abs=1e-6)


@pytest.mark.parametrize("name", ["kuhn_poker", "leduc_poker"])
def test_openspiel_confirms_the_nash_conv_on_its_own_game(solved, name):
    pyspiel = pytest.importorskip("pyspiel")
    profile, theirs, table = solved[name], pyspiel.load_game(name), {}
    game, policy = profile.tree.game, TablePolicy(profile.as_bytes())
    cards = rules_of(game).definition.deck.names if name == "kuhn_poker" else ["JH", "JS", "QH", "QS", "KH", "KS"]
    words = (
        [{"check", "fold"}, {"bet", "call"}]
        if name == "kuhn_poker"
        else [{"fold"}, {"check", "call"}, {"bet", "raise"}]
    )

    def visit(state, dealt, played):
        if state.is_chance_node():
            for card in state.legal_actions():
                visit(state.child(card), [*dealt, cards[card]], played)
        elif not state.is_terminal():
            if (key := state.information_state_string()) not in table:
                ours = game.start(0, dealt)
                for action in played:
                    ours.play(next(move for move in ours.moves() if move.name in words[action]))
                odds = policy.odds(ours.view(ours.player), ours.history(ours.player), ours.moves())
                by_name = {move.name: share / sum(odds) for move, share in zip(ours.moves(), odds, strict=True)}
                table[key] = [(a, sum(by_name.get(word, 0) for word in words[a])) for a in state.legal_actions()]
            for action in state.legal_actions():
                visit(state.child(action), dealt, [*played, action])

    visit(theirs.new_initial_state(), [], [])
    assert pyspiel.nash_conv(theirs, table) == pytest.approx(profile.nash_conv, abs=1e-6)


def check_against_the_linear_program(game):
    """Gives the solution, if the game has one."""
    try:
        expected = SequenceForm(game)
    except Forgetful:
        with pytest.raises(Unsolvable, match="history lacks"):
            Solver(game)
        return None
    profile = Solver(game).solve(0.001)
    assert len(profile.tree.seat) == sum(map(len, expected.states))
    assert profile.values[0] == pytest.approx(expected.value(), abs=0.001)
    assert profile.nash_conv == pytest.approx(expected.nash_conv(TablePolicy(profile.as_bytes()).odds), abs=1e-5)
    return profile


@pytest.mark.parametrize(("seed", "engine"), [*((seed, "python") for seed in range(8)), (8, "native")])
def test_a_generated_game_agrees_with_a_linear_program(seed, engine, tmp_path):
    (tmp_path / "game.yaml").write_text(generated_small_game(seed), encoding="utf-8")
    check_against_the_linear_program(on(engine, rulesrun.load(tmp_path / "game.yaml")))


HARD_CASES = {
    "a tie goes by the number of a copy": "shuffle deck; deal 1 to hand" + BETTING + "end with winner owner(max(hand))",
    "a variable holds one copy": """
        marked = card(KS); shuffle deck; deal 1 to hand
        ask player 1:
          claim: end with winner (player 1 if marked in (player 1).hand else player 2)
          doubt: end with winner (player 2 if KS in (player 1).hand else player 1)
        """,
    "a card is drawn in the midst of the offers": """
        shuffle deck
        ask player 1:
          pass
          dare if top(deck).rank == K
        ask player 2:
          high: end with winner (player 2 if top(deck).rank == K else player 1)
          low: end with winner (player 1 if top(deck).rank == K else player 2)
        """,
    "a long range": """
        n = random(1..3)
        ask player 1:
          name k in 1..120: end with winner (player 1 if k % 40 <= n * 13 and k % 3 == n - 1 else player 2)
        """,
    "copies in two piles are two moves": """
        shuffle deck; deal 1 to hand; deal 1 to table
        ask player 1:
          take c in (player 1).hand + table: move c to box
        ask player 2:
          high: end with winner (player 2 if max(hand + table).rank == K and table else player 1)
          low: end with winner (player 1 if table else player 2)
        """,
    "only a whisper tells the secret": """
        n = random(1..3); say "{n}" to player 1
        ask player 1:
          name k in 1..3: end with winner (player 1 if k == n else player 2)
        """,
}


@pytest.mark.parametrize("rules", HARD_CASES.values(), ids=HARD_CASES)
def test_a_hard_case_agrees_with_a_linear_program(rules, small_game):
    game = rulesrun.load(small_game(textwrap.dedent(rules), deck=KINGS_AND_QUEENS))
    assert check_against_the_linear_program(on("python", game))


def test_a_seat_does_not_learn_what_its_history_has_merged(small_game):
    rules = """
        n = random(0..1)
        if n == 1: move 2C to box; move 3C to box
        else: move [c for c in deck if c.suit == clubs and c.number in 2..3] to box
        ask player 1:
          name k in 0..1: end with winner (player 1 if k == n else player 2)
    """
    profile = check_against_the_linear_program(rulesrun.load(small_game(textwrap.dedent(rules))))
    assert len(profile.tree.seat) == 1
    assert profile.tree.has_exact_keys  # so the events did differ
    assert profile.values == pytest.approx([0, 0])


def test_copies_are_one_outcome_of_a_draw(small_game):
    rules = """
        shuffle deck; deal 3 to hand
        say "{max((player 1).hand)}" to player 1
        for p in players: p.points = count(of_rank(p.hand, K))
        end with highest points
    """
    game = rulesrun.load(small_game(textwrap.dedent(rules), deck="{rank: [Q, K], suit: spades, copies: 20}"))
    profile = Solver(game).solve(0.001)
    assert len(profile.tree.worth) == 2**6
    assert profile.tree.chance.sum() == pytest.approx(1)
    assert profile.values == pytest.approx([0, 0])


def test_a_game_that_stops_unfinished_counts_as_a_draw(small_game):
    rules = "while true:\n  ask each p in players:\n    wait\n    resign: end with winner next(p)"
    profile = Solver(on("python", rulesrun.load(small_game(rules, "max_moves: 600\n")))).solve(0.01)
    assert (len(profile.tree.seat), profile.tree.unfinished) == (600, 1)
    assert profile.values == pytest.approx([0, 0], abs=0.01)


def test_a_constant_sum_is_solved_though_the_file_does_not_declare_it(small_game):
    rules = """
        ask each p in players together:
          show n in 1..2: p.points = n
        won = (player 1).points if (player 1).points == (player 2).points else 0
        (player 1).points = 3 * won; (player 2).points = 10 - 3 * won
        end with highest points
    """
    game = rulesrun.load(small_game(textwrap.dedent(rules), "score: points\npayoff: {min: 0, max: 10}\n"))
    assert Solver(game).solve(0.0001).values == pytest.approx([2, 8], abs=0.0001)  # 3 * 6 / (3 + 6)


TEAMS = """
    shuffle deck; deal 1 to (player 1).hand
    ask player 1:
      {}
    ask player 3:
      high: end with winner (team 1 if max(hand).rank == K else team 2)
      low: end with winner (team 2 if max(hand).rank == K else team 1)
"""


def test_a_team_is_solved_only_if_it_knows_all_that_its_members_knew(small_game):
    def team_game(options):
        rules = textwrap.dedent(TEAMS).format(options)
        return rulesrun.load(small_game(rules, "teams: 2\n", "{rank: [Q, K], suit: spades}", players=4))

    assert Solver(team_game("nod: reveal hand\n  wink: reveal hand")).solve(0.001).values == pytest.approx(
        [1, -1, 1, -1], abs=0.001
    )
    with pytest.raises(Unsolvable, match="a team must know all that its members have known and done"):
        Solver(team_game("nod\n  wink"))


def test_a_seat_that_forgets_what_it_was_offered_is_refused(small_game):
    rules = """
        n = random(0..1)
        ask player 1:
          pass
          wait if n == 1
          rest if n == 0
        ask player 1:
          name k in 0..1: end with winner (player 1 if k == n else player 2)
    """
    with pytest.raises(Unsolvable, match=r"chooses among `name 0`, `name 1`, their history lacks"):
        Solver(rulesrun.load(small_game(textwrap.dedent(rules))))


def test_a_game_that_the_probes_misjudge_is_stopped_at_the_limit(small_game, monkeypatch):
    rules = """
        repeat 12:
          ask player 1:
            stop: end drawn
            go
        n = random(1..5000)
        end drawn
    """
    monkeypatch.setattr(limits, "SOLVED_ENDS", 3000)
    with pytest.raises(Unsolvable, match=r"limit.* 3,000"):
        Solver(on("python", rulesrun.load(small_game(textwrap.dedent(rules)))))


@pytest.mark.parametrize("name", ["hex_and_haggle", "go_fish"])
def test_the_kernel_and_a_policy_make_the_same_keys_in_a_large_game(name, monkeypatch):
    """Along the first path of its tree."""
    game = on("python", rulesrun.load(name, params={"players": 2}))
    builder = building._Builder(game, Machinery(game))
    builder.estimate = 1

    def walk_on(*_):
        return builder.machinery.engine.call(Solving.walk, 1) or building.Stop.DONE

    monkeypatch.setattr(builder, "_walk_on", walk_on)
    monkeypatch.setattr(building, "merged", lambda tree, *_: tree)
    builder._walk(None)
    tree = builder._tree(None)
    assert len(tree.seat) > 1
    for seat, first, stop, link in list(zip(tree.seat.tolist(), tree.first, tree.stop, tree.link, strict=True))[:60]:
        state = tree.paths.state(link)
        assert quick_keys(seat, state.history(seat), state.moves()) == tree.key[first:stop].tolist()
