"""Duels, supply piles and ranges of numbers at the terminal."""

import re
from pathlib import Path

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
    assert "3/3*" in shown and "┌damage 1┐" in shown and "Wolf x2" in shown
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
    assert "`a z` is not one of the moves" in shown and "Ann hits Wolf #2 at Bob" in shown


BATTLE = """
format: 1
name: Battle
players: 2
deck:
  - {name: Land, kind: land, copies: 7}
  - {name: Rat, kind: creature, attack: 1, health: 1, copies: 4}
  - {name: Wall, kind: creature, health: 4, copies: 2}
  - {name: Bolt, kind: instant, text: Two damage.}
zones:
  lands: {per: player, turned: tapped}
  field: {per: player, turned: tapped, shows: {attack: power, health: life}}
  hand: {per: player, seen_by: owner}
  stack:
counters:
  tapped: {per: card, start: false}
  sick: {per: card, start: true}
  blocking: {per: card}
  mark: {per: card}
  aim: {per: card}
  prey:
terms: |
  power(c) = c.attack
  life(c) = c.health
phases:
  game: |
    a = player 1
    b = player 2
    move [Land, Land, Land, Land, Land, Land, Land] from deck to a.lands
    move [Rat, Rat, Rat, Wall] from deck to a.field
    move [Rat, Wall] from deck to b.field
    move deck to stack
    a.field.sick = false
    repeat 2: first(c for c in a.lands if not c.tapped).tapped = true
    for c in a.field if c.name == Rat: first(w for w in b.field if w.name == Wall).blocking = c
    top(stack).mark = first(c for c in b.field if c.name == Wall)
    ask a:
      aim at t in b.field + players: top(stack).aim = t
      tap cs in subsets(a.lands + a.field, 1, 9): cs.tapped = true
      hide:
        prey = first(c for c in b.field if c.name == Rat)
        move [c for c in a.field if c.name == Rat] + prey to b.hand
    ask a:
      rest
    end drawn
"""


@pytest.fixture
def battle(run, tmp_path):
    (tmp_path / "battle.yaml").write_text(BATTLE, encoding="utf-8")
    return lambda typed: run("play", tmp_path / "battle.yaml", *ALONE, typed=typed).stdout


def test_copies_are_grouped_and_numbered_where_a_counter_holds_one(battle):
    shown = battle("look\n")
    assert ":Land x2:│Land x5│" in shown
    assert "│Rat #1-2││Rat #3│" in shown and "sick, blocking Ann's Rat #3" in shown
    assert "┌mark Bob's Wall┐" in shown
    assert "Ann's Land x2 are tapped" in shown and "Bob's Wall is blocking Rat" in shown
    assert "Bolt now has Wall as its mark" in shown and "Wall are blocking" not in shown
    assert "not sick" not in shown and "0/4" in shown and "Wall: creature, attack 0, health 4" in shown
    assert "Bolt: instant. Two damage.\n\n" in shown
    assert " 5) hide" in shown


def test_a_target_is_told_as_a_player_or_a_card(battle):
    shown = battle("aim at Ann\nfly\n")
    assert "Bolt now has Ann as its aim" in shown and "aim Ann┐" in shown
    assert "`fly` is not on offer. There is only one move, `rest`." in shown
    assert "aim Bob's Rat┐" in battle("1\n")


def test_a_held_card_out_of_sight_has_only_its_name(battle):
    shown = battle("5\n").split("Ann hides")[1]
    assert re.search(r"prey: Rat(\n|  )", shown) and "sick, blocking Rat┐" in shown


SHOP = """
format: 1
name: Shop
players: 2
deck:
  - {name: Penny, kind: ship}
  - {name: Trader, kind: ship, cost: 2, copies: 5}
  - {name: Sloop, kind: ship, faction: navy, cost: 3, pearls: 2}
  - {name: Fort, kind: base, cost: 4, defence: 5}
decks:
  poor: {Penny: 3}
  rich: {Penny: 1, Trader: 2}
zones:
  supply: {piles: [Trader], shows: {cost: price}}
  row: {shows: {cost: price}}
  bases: {per: player, shows: {defence: walls}}
counters:
  ally_used: {per: card, start: false}
terms: |
  price(c) = c.cost - 1
  walls(c) = c.defence
phases:
  game: |
    move deck to row
    for c in row if c.faction == navy: c.ally_used = true
    ask player 1:
      rest
    end drawn
"""


def test_prices_are_current_and_a_deck_can_be_read_before_it_is_taken(run, tmp_path):
    (tmp_path / "shop.yaml").write_text(SHOP, encoding="utf-8")
    shown = run("play", tmp_path / "shop.yaml", *ALONE, "--set", "deck_2=poor", typed="look rich\n1\n").stdout
    assert "look poor" in shown and "  Penny: ship, cost 0\n  Trader x2: ship, cost 2\n" in shown
    assert "Supply (cost)  Trader (1*) x5" in shown and "pearls 2, cost 2*" in shown and "/0" not in shown
    assert "Sloop: navy ship" in shown and 'Sloop is marked "ally used"' in shown


@pytest.mark.parametrize(("least", "fold"), [(200, "1"), (1, "5000001")])
def test_a_long_range_is_one_line_and_takes_a_number(run, small_game, least, fold):
    game = small_game(f"ask each p in players:\n  raise to n in {least}..5000000\n  fold\nend drawn")
    shown = run("play", game, *ALONE, typed=f"moves\n6000000\nfly\n{least}\n{fold}\n").stdout
    assert f"raise to {least}..5000000" in shown and f"`raise to` takes {least} to 5000000." in shown
    assert f"Ann raises to {least}.\n" in shown and "Bob folds." in shown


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


def test_slots_that_are_named_after_cards_are_drawn_as_supply_piles(run):
    game = Path(__file__).parents[3] / "benchmarks" / "port.yaml"
    shown = run("play", game, "--players", "human,random", "--seed", 1, typed="quit\n").stdout
    assert "Florin (3) x12" in shown and "Palace (8) x6" in shown
