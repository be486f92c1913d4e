"""Duels, supply piles and ranges of numbers at the terminal."""

import re

import pytest

ALONE = "--players", "human", "--names", "Ann,Bob", "--seed", 1
DUEL = """
format: 1
name: Duel
players: 2
deck:
  - {name: Wolf, cost: 2, attack: 3, health: 4, copies: 3}
  - {name: Bear, cost: 3, attack: 4, health: 5}
  - {name: Axe, cost: 1, attack: 2}
  - {name: Shrine, cost: 1}
  - {name: Gold, cost: 6, text: Worth much., copies: 8}
zones:
  board: {per: player, shows: {attack: power, health: health_left}, turned: tired}
  gear: {per: card}
  market: {piles: [Gold]}
  discard: {per: player, seen_by: top}
counters:
  damage: {per: card}
  age: {per: card, bookkeeping: true}
  tired: {per: card, start: false}
  steps: {bookkeeping: true}
terms: |
  power(c) = c.attack + sum(c.gear.attack)
  health_left(c) = c.health - c.damage
phases:
  game: |
    move [c for c in deck if c.name != Axe] to (player 1).board
    for c in board if c.name == Bear: move deck to c.gear; c.tired = true
    first(c for c in board if c.name == Wolf).damage = 1
    board.age = 7
    steps = 1
    deal 3 from market[Gold] to (player 2).discard
    ask player 1:
      hit c in board at t in board + player 2: pass_time
      rest
    end drawn
  pass_time: |
    steps += 1
"""


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "duel.yaml").write_text(DUEL, encoding="utf-8")
    return tmp_path / "duel.yaml"


def test_cards_show_their_state_and_piles_their_size(run, duel):
    shown = run("play", duel, *ALONE, typed="").stdout
    assert "3/3*" in shown and "┌damage 1┐" in shown and "Wolf #2" in shown
    assert "6*/5" in shown and re.search(r"┌·*tired·*┬", shown) and re.search(r": *Bear *│\+Axe│", shown)
    assert "Shrine" in shown and "0/0" not in shown
    assert "Gold (6) x5" in shown and "│Gold│ 3 cards" in shown


def test_bookkeeping_is_shown_only_in_a_trace(run, duel):
    plain, traced = (run("play", duel, *ALONE, *trace, typed="").stdout for trace in ([], ["--trace"]))
    for text in ("age 7", "steps: 1"):
        assert text in traced and text not in plain


def test_two_letters_pick_an_attacker_and_a_target(run, duel):
    shown = run("play", duel, *ALONE, typed="a z\nb i\n").stdout
    assert " 1) rest" in shown and "a) Wolf (damage 1)  b) Wolf (damage 0)" in shown and "i) Bob" in shown
    assert "`a z` is not one of the moves" in shown and "Ann: hit Wolf #2 at Bob" in shown


@pytest.mark.parametrize(("least", "fold"), [(200, "1"), (1, "5000001")])
def test_a_long_range_is_one_line_and_takes_a_number(run, small_game, least, fold):
    game = small_game(f"ask each p in players:\n  raise to n in {least}..5000000\n  fold\nend drawn")
    shown = run("play", game, *ALONE, typed=f"moves\n6000000\nfly\n{least}\n{fold}\n").stdout
    assert f"raise to {least}..5000000" in shown and f"`raise to` takes {least} to 5000000." in shown
    assert f"Ann: raise to {least}\n" in shown and "Bob: fold" in shown


@pytest.mark.parametrize(
    ("ending", "last_lines"),
    [
        ("end with score points", "The game is over, with a score of 4.\n"),
        ("end with highest points, then fewest held", "Ann 4, Bob 4\nThe tie is broken by fewest held.\n"),
    ],
)
def test_the_end_tells_a_shared_score_and_a_broken_tie(run, small_game, ending, last_lines):
    game = small_game(f"points = 4\ndeal 1 to (player 1).hand\n{ending}", "terms: |\n  held(p) = count(p.hand)\n")
    assert run("play", game, *ALONE).stdout.endswith(last_lines)
