"""What a seat is told of cards with state, and that it is told nothing else."""

import collections
import itertools
import json
import random

import pytest
import rulesrun
from playing import compiled_quickly
from rulesrun.engine.game import position_of, traced
from rulesrun.engine.moves import moves_of

HEAD = """format: 1
name: Wolves
players: 2
deck: [{name: Wolf, copies: 5, attack: 2}, {name: Axe, attack: 3}]
zones:
  hand: {per: player, seen_by: owner}
  board: {per: player, shows: {attack: power, risky: risky}, turned: tired}
  gear: {per: card}
  pile: {seen_by: top}
counters:
  damage: {per: card}
  level: {per: card, lasts: game}
  tired: {per: card, start: false}
terms: |
  power(c) = c.attack + sum(c.gear.attack)
  risky(c) = 6 // c.damage
phases:
  game: |
    mine = player 1; theirs = player 2
"""


@pytest.fixture
def game_of(tmp_path):
    def load(rules, more=""):
        lines = [*rules.strip().splitlines(), "end drawn"]
        (tmp_path / "game.yaml").write_text(HEAD + "".join(f"    {line}\n" for line in lines) + more)
        return rulesrun.load(tmp_path / "game.yaml")

    return load


def test_a_view_has_each_cards_state(game_of):
    rules = "deal 2 to mine.board; c = first(board); c.damage = 2; c.tired = true; move Axe to c.gear"
    zones = game_of(rules).start(1).view(1)["zones"]
    axe = {"count": 1, "cards": ["Axe"], "states": [{}]}
    assert zones["board"][0] == {
        "count": 2,
        "cards": ["Wolf", "Wolf"],
        "states": [
            {
                "turned": True,
                "shows": {"attack": 5, "risky": 3},
                "counters": {"damage": 2, "tired": True},
                "zones": {"gear": axe},
            },
            {"shows": {"attack": 2}},  # the other term divides by zero
        ],
    }
    assert zones["gear"] == {"count": 1, "cards": ["Axe"]}


def test_a_history_says_which_copy(game_of):
    rules = (
        "deal 2 to mine.board; first(board).damage = 1\nask mine:\n  arm c in board: move Axe to c.gear; c.damage += 3"
    )
    state = game_of(rules).start(1)
    state.play("arm Wolf (damage 0)")
    wolf = {"card": "Wolf", "at": {"zone": "board", "seat": 0}, "copy": 1}
    choice, move, count, _ = state.history(1, 1)
    assert choice["which"] == [wolf]
    assert move["to"] == {"zone": "gear", "on": wolf}
    assert count == {"event": "count", "counter": "damage", **wolf, "value": 3, "was": 0, "by": 3}


def test_state_is_seen_only_with_its_card(game_of):
    rules = "deal 1 to mine.hand; c = first(hand); c.level = 7; move Axe to c.gear\n"
    rules += "ask mine:\n  show: reveal c\nask mine:\n  play: move c to mine.board"
    state = game_of(rules).start(1)
    assert state.view(0)["zones"]["hand"][0]["states"][0]["counters"] == {"level": 7}
    for viewer in 1, None:
        told = json.dumps([state.view(viewer), state.history(viewer)])
        assert not any(secret in told for secret in ("Wolf", "Axe", "level"))
    state.play("show")
    assert state.view(1)["zones"]["hand"][0]["states"][0]["counters"] == {"level": 7}
    state.play("play")
    assert [entry["value"] for entry in state.history(1) if entry["event"] == "count"] == [7, 7]


def test_only_the_top_of_a_pile_is_seen(game_of):
    state = game_of(
        "move Axe to pile; move Wolf from deck to pile\nask mine:\n  take c in top(pile, 1): move c to mine.hand"
    ).start(1)
    assert state.view(None)["zones"]["pile"] == {"count": 2, "cards": ["Wolf"], "depths": [0], "states": [{}]}
    state.play("take Wolf")
    assert [entry.get("text", entry.get("cards")) for entry in state.history(1, 1)] == [
        "take Wolf",
        ["Wolf"],
        ["Axe"],
        None,
    ]


SHUFFLED = """
move Axe to pile; shuffle deck
for n in [0, 1, 0, 2, 1]: c = top(deck); move c to mine.board; c.damage = n
for c in board: c.level += c.damage + 1
for pair in subsets(board, 2): say "{sum(pair.damage)}"
ask mine:
  hit c in board: c.tired = true
  heal cs in subsets(board, 1, 3): cs.damage = 0
"""


def test_nothing_shows_which_copy_is_which(game_of):
    game = game_of(SHUFFLED)

    def told(seed):
        state = game.start(seed)
        moves = [str(move) for move in state.moves()]
        assert moves == [str(moves_of(position_of(state))[index]) for index in range(len(moves))]
        state.play(moves[-2])
        return json.dumps([moves, state.view(0), state.history(0)])

    assert len({told(seed) for seed in range(20)}) == 1


def test_each_different_subset_is_offered_once(game_of):
    damages = [0, 1, 0, 2, 1]
    expected = {tuple(sorted(some)) for size in (1, 2, 3) for some in itertools.combinations(damages, size)}
    heals = [str(move) for move in game_of(SHUFFLED).start(3).moves() if move.name == "heal"]
    found = [tuple(sorted(int(part[0]) for part in text.split("damage ")[1:])) for text in heals]
    assert sorted(found) == sorted(expected)


def test_a_copy_picked_by_chance_is_found_again(game_of, little_mixing):
    rules = """
move Axe to pile; shuffle deck
for n in 1..5: c = top(deck); move c to mine.board; c.damage = n
repeat 3:
  move random(board) to theirs.hand
  ask mine:
    wait
board.damage += 1
"""
    game = compiled_quickly(game_of(rules), "python")
    for seed in range(4):
        state = game.start(seed)
        while not state.over:
            state.play("wait")
        assert state.resample(0, seed).view(0) == state.view(0)


def test_a_hidden_copy_with_a_lasting_counter_is_as_likely_as_any(game_of, little_mixing):
    rules = "move Axe to pile; first(deck).level = 1; shuffle deck; deal 2 to theirs.hand\nask mine:\n  wait"
    state = compiled_quickly(game_of(rules), "python").start(1)
    hands = (state.resample(0, seed).view(1)["zones"]["hand"][1]["states"] for seed in range(100))
    assert 27 <= collections.Counter(map(any, hands))[True] <= 53  # two in five


def test_a_record_plays_the_same_copies(game_of, tmp_path):
    for seed in range(5):
        state = game_of(SHUFFLED).start(seed)
        state.play(random.Random(seed).choice(state.moves()))
        rulesrun.save_record(state, tmp_path / "record.json")
        assert rulesrun.load_record(tmp_path / "record.json").view("all") == state.view("all")


def test_a_trace_follows_triggers_and_turns(game_of):
    triggers = "triggers: |\n  when c enters board: c.damage = 1\n"
    history = traced(game_of("turn of mine: deal 1 to mine.board", triggers)).start(1).history("all")
    lines = [entry["text"].partition("| ")[2] for entry in history if entry["event"] == "say"]
    assert [line for line in lines if not line.startswith(" ")][-3:] == [
        "turn of mine: deal 1 to mine.board",
        "when c enters board: c.damage = 1",
        "end drawn",
    ]


def test_a_trace_shows_only_the_effect_that_runs(small_game, tmp_path):
    (tmp_path / "cards.csv").write_text("name,text,effect\nRat,Bites.,p.points += 1\nLion,Roars.,p.points += 9\n")
    path = small_game("Lion.effect(player 1); end drawn", "effects: [effect(p)]\n", deck="cards.csv")
    said = [entry["text"] for entry in traced(rulesrun.load(path)).start(1).history("all") if entry["event"] == "say"]
    assert [line for line in said if "points" in line] == ["   3 | p.points += 9"]


def test_a_move_that_could_mean_two_copies_is_refused_as_such(game_of):
    with pytest.raises(rulesrun.IllegalMove, match=r"could mean `hit Wolf \(damage 0, level 1\)`, "):
        game_of(SHUFFLED).start(1).play("hit wolf")
