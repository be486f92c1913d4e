import csv
import json
from pathlib import Path

import pytest
import rulesrun
from rulesrun.engine.game import rules_of
from rulesrun.lab.balance.game_spec import GameSpec
from rulesrun.lab.balance.sweep import read_values

PLANTED = Path(__file__).parent / "planted"
HEAD_START = """
for p in players: p.points = random(1..6)
points[player 1] += bonus
if 6 // divisor == 0: say "{label}"
end with highest points
"""
PARAMS = "params:\n  bonus: {default: 0, min: 0, max: 6}\n  divisor: 1\n  label: plain\n"


@pytest.fixture
def sweep(run):
    def result(game, *words, effort=0.2, bot="random"):
        return run("sweep", game, "--seed", 1, "--jobs", 1, "--effort", effort, "--players", bot, *words)

    return result


@pytest.fixture
def head_start(small_game):
    return small_game(HEAD_START, PARAMS, players="2..4")


def deck_of(game, **changes):
    spec = GameSpec.of(rulesrun.load(game))
    changes = {spec.spelled(key): value for key, value in changes.items()}
    return rules_of(spec.changed(changes).subject().game).definition.deck


def test_ranges_and_lists():
    assert read_values("1..3, 10..30:10,-2..-1,2,left") == ["1", "2", "3", "10", "20", "30", "-2", "-1", "left"]


def test_a_param_moves_the_figures_and_the_difference_is_told(sweep, head_start):
    figures = json.loads(sweep(head_start, "--vary", "bonus=0,2,6", "--json").stdout)
    wins = [setting["measures"]["first_seat"] for setting in figures["settings"]]
    for measured, exact in zip(wins, (1 / 2, 26 / 32, 1), strict=True):
        assert measured["low"] <= exact <= measured["high"]
    assert any("at `bonus=0` to 100%" in found["text"] for found in figures["findings"])


def test_every_setting_has_the_same_deals(sweep):
    result = sweep("attack_and_defense", "--vary", "max_rounds=90,100", "--json", effort=0.05, bot="mcts:10")
    figures = json.loads(result.stdout)
    first, second = figures["settings"]
    assert first["measures"] == second["measures"]
    assert {"skill", "counterattack chosen", "counter: counter hit runs"} < set(first["measures"])
    assert not figures["findings"]


def test_a_much_longer_setting_gets_fewer_deals_and_the_next_gets_them_all(sweep, small_game):
    game = small_game("repeat turns:\n  ask player 1:\n    wait\nend drawn", "params:\n  turns: 1\n")
    figures = json.loads(sweep(game, "--vary", "turns=1,300,2", "--json", effort=0.02).stdout)
    assert [setting["figures"]["random"]["games"] for setting in figures["settings"]] == [20, 9, 20]
    assert "the first 9 or more" in figures["note"]


def test_players_and_a_param_make_a_grid_with_curves_and_heat_maps(sweep, head_start, tmp_path):
    result = sweep(head_start, "--vary", "bonus=0..1", "--vary", "players=2,4,5", "-o", tmp_path / "grid.html")
    rows = [line.split()[:3] for line in result.stdout.splitlines()[2:9]]
    assert rows[0] == ["bonus", "players", "first_seat"]
    assert [row[:2] for row in rows[1:]] == [[bonus, players] for bonus in "01" for players in "245"]
    assert 15 < int(rows[2][2].rstrip("%")) < 35
    page = (tmp_path / "grid.html").read_text(encoding="utf-8")
    assert page.count("<svg") == 2 * page.count('id="QuadMesh_1"') > 0
    assert page.count("Invalid.") == 2


def test_a_share_of_wins_that_only_follows_the_number_of_players_is_no_finding(sweep, small_game):
    rules = "ask each p in players:\n  left\n  right\nend with winner %s"
    for winner, is_found in ("random(players)", False), ("player 1", True):
        result = sweep(small_game(rules % winner, players="2..5"), "--vary", "players=2,5", "--json")
        assert ("first_seat" in [found["topic"] for found in json.loads(result.stdout)["findings"]]) == is_found


def test_invalid_settings_are_marked_and_the_rest_run(sweep, head_start):
    result = sweep(head_start, "--vary", "bonus=-1,1", "--vary", "divisor=0..1", "--json")
    *invalid, faulty, valid = json.loads(result.stdout)["settings"]
    assert result.exit_code == 0
    assert all("`bonus` cannot be `-1`" in setting["error"] for setting in invalid)
    assert "fails in play, with seed" in faulty["error"]
    assert valid["error"] is None
    assert valid["figures"]["random"]["games"] == 200


def test_no_valid_setting_is_a_failure(sweep, head_start, tmp_path):
    result = sweep(head_start, "--vary", "bonus=7..8", "-o", tmp_path / "none.html")
    assert result.exit_code == 1
    assert result.stdout.count("invalid: ") == 2


def test_a_cards_value_and_quantity(sweep):
    words = "--vary", "dragon.gold=0,9", "--vary", "Dragon.quantity=0..1", "--json"
    settings = json.loads(sweep(PLANTED / "overpowered_card.yaml", *words).stdout)["settings"]
    absent, weak, _, strong = (setting["measures"].get("Dragon wins") for setting in settings)
    assert absent is None
    assert weak["high"] < 0.7 < strong["low"]


def test_a_change_to_one_card_leaves_the_others_alone():
    before = deck_of("hex_and_haggle")
    after = deck_of("hex_and_haggle", **{"love_potion.cost": "9", "Magpie.quantity": "5"})
    copies = {name: len(cards) for name, cards in before.copies.items()}
    assert {name: len(cards) for name, cards in after.copies.items()} == copies | {"Magpie": 5}
    costs = [dict(zip(deck.names, deck.attributes["cost"].values, strict=True)) for deck in (before, after)]
    assert costs[1] == costs[0] | {"Love Potion": 9}
    assert after.effects["effect"].keys() == before.effects["effect"].keys()


def test_a_value_from_the_values_table_can_change():
    deck = deck_of("hearts", **{"QS.penalty": "5", "2H.penalty": "0"})
    points = dict(zip(deck.names, deck.attributes["penalty"].values, strict=True))
    assert (points["QS"], points["2H"], sum(points.values())) == (5, 0, 17)


def test_text_stays_text_in_csv_and_html(sweep, head_start, tmp_path):
    labels = "label==1+1,@SUM(A1),+x;=y,-3,<script>$^$"
    sweep(head_start, "--vary", labels, "-o", tmp_path / "out.csv", effort=0.02)
    with (tmp_path / "out.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert [row["label"] for row in rows] == ["'=1+1", "'@SUM(A1)", "'+x;'=y", "-3", "<script>$^$"]
    assert float(rows[0]["draws low"]) <= float(rows[0]["draws"]) <= float(rows[0]["draws high"])
    assert rows[0]["draws games"] == "20"
    sweep(head_start, "--vary", "label=<script>$^$,b", "--vary", "bonus=0,6", "-o", tmp_path / "out.html", effort=0.02)
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert "&lt;script&gt;$^$</text>" in page


def test_show_chooses_the_columns(sweep):
    result = sweep("attack_and_defense", "--vary", "hit_cost=1", "--show", "yield", "--show", "moves", effort=0.02)
    assert result.stdout.splitlines()[2].split() == ["hit_cost", "yield", "chosen", "moves"]


@pytest.mark.parametrize(
    ("vary", "said"),
    [
        ("hit_cots=1..2", "`hit_cost`"),
        ("A9.attack=1..2", "There is no card `A9`"),
        ("A1.atack=1..2", "`attack`"),
        ("hit_cost", "needs values"),
        ("hit_cost=3..1", "is empty"),
        ("hit_cost=1..x", "is not a range"),
        ("hit_cost=1..9999999999", "more than 400 settings"),
    ],
)
def test_a_wrong_call_is_explained(sweep, vary, said):
    result = sweep("attack_and_defense", "--vary", vary)
    assert result.exit_code == 2
    assert said in result.stderr
