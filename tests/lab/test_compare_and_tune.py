"""`compare` and `tune`, on a game whose odds are known."""

import json
import re

import pytest
import rulesrun

# Each rolls a die, and player 1 adds the bonus. Of the decided games, they win 1/2, 21/31, 26/32 and 30/33 at 0 to 3.
RULES = """for p in players: p.points = random(1..6)
player 1.points += bonus - handicap + sum(deck.help)
repeat rounds:
  ask player 1:
    wait
end with highest points"""
MORE = "params:\n  bonus: {default: 2, min: 0}\n  handicap: 0\n  rounds: 1\nvariants:\n  level: {bonus: 0}\n"
WORDS = "--seed", 1, "--jobs", 1, "--effort", 0.4, "--quick"
EVEN = "--want", "first_seat=44%..56%"


@pytest.fixture
def game(small_game):
    return small_game(RULES, MORE, "[{name: Old Owl, help: 0}, {name: Newt, help: 0}]")


def test_compare_tells_the_edit_what_moved_and_which_problem_is_gone(run, game):
    figures = json.loads(run("compare", game, "level", *WORDS, "--json").stdout)
    change = figures["measures"]["first_seat"]["change"]
    assert figures["edits"] == [{"kind": "param", "name": "bonus", "old": "2", "new": "0"}]
    assert change["low"] < 1 / 2 - 26 / 32 < change["high"] < 0
    assert "first_seat" in figures["moved"] and "moves" not in figures["moved"]
    assert figures["findings"][0]["text"].startswith("No longer found: Player 1")


def test_compare_lists_edits_of_cards_and_rules_but_not_of_comments(run, game, tmp_path):
    text = (
        game.read_text()
        .replace("{name: Newt, help: 0}", "{name: Toad, help: 0}")
        .replace("Owl, help: 0", "Owl, help: 1")
    )
    (tmp_path / "new.yaml").write_text(text.replace("    repeat rounds:", "    # twice\n    repeat rounds + 1:"))
    result = run("compare", f"{game}:level", f"{tmp_path / 'new.yaml'}:level", *WORDS)
    assert result.stdout.split("\n\n")[1].splitlines() == [
        "What changed:",
        "  Old Owl.help: 0 -> 1",
        "  Newt.quantity: 1 -> none",
        "  Toad.quantity: none -> 1",
        "  phases: game",
        "    - repeat rounds:",
        "    + repeat rounds + 1:",
    ]
    assert re.search(r"^problem +New: Player 1", result.stdout, re.MULTILINE)
    assert re.search(r"^moves +1.00 .* 2.00 .* moved$", result.stdout, re.MULTILINE)
    assert "To study both takes" in result.stderr


def test_nothing_moves_between_a_game_and_itself(run, game):
    assert "No figure moved" in run("compare", game, game, *WORDS).stdout


def test_tune_finds_the_smallest_change_and_its_lines_can_be_pasted(run, game):
    before = game.read_text()
    result = run("tune", game, "--vary", "bonus=1,3", "--vary", "handicap=0..4", *EVEN, *WORDS)
    assert game.read_text() == before
    assert "is `handicap=2`" in result.stdout
    game.write_text(before + re.search(r"^  tuned: .*\n", result.stdout, re.MULTILINE)[0])
    assert rulesrun.load(game, "tuned").params["handicap"] == 2


def test_tune_changes_a_card_and_meets_several_wishes_on_fresh_deals(run, game):
    vary = "--vary", "old_owl.help=-3..0", "--vary", "rounds=2..4"
    figures = json.loads(
        run("tune", game, *vary, "--want", "first_seat=44..56", "--want", "moves=3..", *WORDS, "--json").stdout
    )
    assert (figures["met"], figures["values"]) == (True, {"Old Owl.help": "-2", "rounds": "3"})
    assert figures["measures"]["moves"]["games"] == 4 * figures["tried"][0]["measures"]["moves"]["games"]


def test_tune_says_when_nothing_meets_the_wish_or_nothing_needs_to(run, game):
    text = run("tune", game, "--vary", "bonus=1..3", *EVEN, *WORDS).stdout
    assert "None of the 3 settings meets the wish.\nThe nearest is `bonus=1`" in text
    assert "already meets" in run("tune", game, "--variant", "level", "--vary", "bonus=1..3", *EVEN, *WORDS).stdout


@pytest.mark.parametrize(
    ("wish", "message"),
    [("moves", "not a measure with a range"), ("moves=9..1", "is empty"), ("mvoes=1..2", "Did you mean `moves`?")],
)
def test_a_wrong_wish_is_refused_before_any_play(run, game, wish, message):
    result = run("tune", game, "--vary", "bonus=1", "--want", wish)
    assert (result.exit_code, message in result.stderr, "takes" in result.stderr) == (2, True, False)


@pytest.mark.slow
@pytest.mark.optimised
def test_each_setting_is_trained_for_its_own_rules(run, small_game):
    """A player for the first setting would go on choosing `left`."""
    rules = "ask each p in players:\n  left: p.points += prize\n  right: p.points += 2\nend with highest points"
    game, words = small_game(rules, "params:\n  prize: 3\n", players=3), ("--effort", 0.03, "--seed", 1, "--json")
    figures = json.loads(run("tune", game, "--vary", "prize=1", "--want", "left=..10%", *words).stdout)
    assert (figures["met"], figures["values"], figures["provisional"]) == (True, {"prize": "1"}, False)
    assert figures["tried"][0]["measures"]["left chosen"]["value"] > 0.9
