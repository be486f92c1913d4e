"""Copies that differ, targets, shared names, counted ranges and scores, as actions and observations."""

import random
from pathlib import Path

import pytest
import rulesrun
from rulesrun.adapters.parts import named_parts
from rulesrun.adapters.tree import tree_of

COOPERATIVE = Path(__file__).parents[1] / "lab" / "planted" / "cooperative.yaml"
ARMY = """
format: 1
name: Army
players: 2
deck: [{name: Elf, copies: 4}, {name: Axe, copies: 3}]
zones:
  hand: {per: player, seen_by: owner}
  board: {shows: {health: health}, turned: tired}
  armoury: {seen_by: nobody}
  gear: {per: card}
counters:
  damage: {per: card}
  tired: {per: card, start: false}
terms: |
  health(c) = 5 - c.damage
  axes = [c for c in deck if c.name == Axe]
phases:
  game: |
    move axes to armoury
    shuffle deck
    shuffle armoury
    deal 1 to player 2.hand
    deal 3 to board
    repeat 2:
      ask player 1:
        hurt c in board: c.damage += 2; c.tired = true; deal 1 from armoury to c.gear
    ask player 1:
      OPTIONS
    end drawn
"""


@pytest.fixture
def army(tmp_path):
    def load(*options):
        path = tmp_path / "army.yaml"
        path.write_text(ARMY.replace("OPTIONS", "\n      ".join(options)), encoding="utf-8")
        return tree_of(rulesrun.load(path))

    return load


def after(tree, *tokens, seed=0):
    node, rng = tree.root, random.Random(seed)
    for token in (*tokens, None):
        while node.outcomes:
            node = node.after(rng.choice(node.legal))
        node = node.after(tree.actions.by_name[token]) if token else node
    return node


def spellings(draft):
    """Every move that can be spelled from here, with its actions."""
    if draft.move:
        return [(str(draft.move), draft.taken)]
    return [found for action in draft.legal for found in spellings(draft.after(action))]


def parts(node, seat):
    named = named_parts(node.tensor(seat, 0), node.tree.actor.shapes[0])
    return {name: part.tolist() for name, part in named.items()}


@pytest.mark.parametrize(
    "options",
    [
        ["send a in board at t in board + player 2", "take cards in subsets(board + board.gear, 0, 3)"],
        ["use", "use c in board", "use c in board on d in board.gear", "use c in board at d in board.gear"],
        ["use cards in subsets(board, 1, 2)", "use c in board", "use n in 95..230", "use n in 99..101, m in 1..2"],
    ],
)
def test_each_move_has_one_spelling_that_tells_nothing_of_the_numbers_of_cards(army, options):
    tree = army(*options)
    nodes = [after(tree, "Elf", "(copy 2)", seed=seed) for seed in range(5)]
    assert len({tuple(map(node.position.pile_of, range(7))) for node in nodes}) > 1
    known = [(spellings(node.draft), parts(node, 0), tree.texts.text(node.position, 0, None, True)) for node in nodes]
    assert all(each == known[0] for each in known)
    assert sorted(move for move, _ in known[0][0]) == sorted(map(str, nodes[0].state.moves()))


def test_a_copy_is_named_by_its_place_in_the_view_and_not_among_those_on_offer(army):
    tree = army("rest c in board", "wait")
    node = after(tree, "Elf")
    assert [tree.actions.names[action] for action in node.legal] == ["(copy 1)", "(copy 2)"]
    hurt = after(tree, "Elf", "(copy 2)").state.view(0)["zones"]["board"]["states"]
    assert [state["shows"]["health"] for state in hurt] == [3, 3, 5]
    node = after(tree, "Elf", "(copy 2)", "rest")
    assert [tree.actions.names[action] for action in node.legal] == ["(copy 1)", "(copy 3)"]


def test_observations_hold_the_states_of_cards(army):
    node = after(army("wait"), "Elf", "(copy 1)")
    mine, theirs = parts(node, 0), parts(node, 1)
    # The columns are turned, health, damage, tired, the count of gear, and the row of the bearer.
    elves, axes = [[1, 1, 4, 1, 2, 0], [0, 5, 0, 0, 0, 0], [0, 5, 0, 0, 0, 0]], [[0, 0, 0, 0, 0, 1]] * 2
    assert mine["states"] == [*elves, [0] * 6, *axes, [0] * 6]
    assert [row.index(1) if any(row) else None for row in mine["places"]] == [3, 3, 3, None, 5, 5, None]
    assert [row.index(1) for row in theirs["places"][:4]] == [2, 3, 3, 3]
    assert [row[-1] for row in theirs["states"][4:6]] == [2, 2]
    assert mine["counts"] == [0, 0, 1, 3, 1, 2]
    text = node.tree.texts.text(node.position, 0, None, True)
    assert "board 3 [Elf (turned, shows health 1, damage 4, tired True, gear 2 [Axe, Axe]), Elf (shows" in text
    assert "gear on Elf #1 in board" in text


@pytest.mark.parametrize("numbers", ["-1210..1100", "-230..-10", "999999800..1000000000"])
def test_a_counted_range_is_spelled_as_a_listed_one_is(small_game, numbers):
    counted, listed = (
        tree_of(rulesrun.load(small_game(f"ask player 1:\n  bid n in {numbers}{guard}\nend drawn"))).root
        for guard in ("", " if n != 5000")
    )
    assert len(counted.position.offers) == 1 < len(listed.position.offers)
    assert spellings(counted.draft) == spellings(listed.draft)


def test_a_billion_numbers_are_never_listed(small_game):
    rules = "ask player 1:\n  bid n in 1..1000000000: player 1.points = n\nend with highest points"
    tree = tree_of(rulesrun.load(small_game(rules)))
    assert len(tree.root.legal) == 101
    assert after(tree, "(+)", *(f"(digit {digit})" for digit in "0987654321")).state.scores[0] == 987_654_321
    assert after(tree, "(+)", "(digit 1)").state.scores[0] == 1_000_000_000


def test_a_shared_score_is_paid_to_everyone():
    tree = tree_of(rulesrun.load(COOPERATIVE))
    assert (tree.payoffs.utility, tree.payoffs.least, tree.payoffs.most) == ("identical", 0, 6)
    node = tree.root
    while not node.over:
        node = node.after(node.legal[0])
    assert node.returns() == [node.state.view(0)["counters"]["points"]] * 2 != [0, 0]
    contest = tree_of(rulesrun.load(COOPERATIVE, params={"contest": True})).payoffs
    assert (contest.utility, contest.least, contest.most) == ("zero sum", -1, 1)


def test_a_game_with_winners_pays_its_score_only_when_it_ends_with_one(small_game):
    rules = "points = 7\nask player 1:\n  share: end with score points\n  grab: end with winner player 1"
    tree = tree_of(rulesrun.load(small_game(rules)))
    assert (after(tree, "share").returns(), after(tree, "grab").returns()) == ([7, 7], [1, -1])
    assert tree.payoffs.utility == "general"
