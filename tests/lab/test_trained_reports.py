"""What a report learns from trained players, from experiments on cards, and from a file's decks and strategies."""

import json
from pathlib import Path

import numpy as np
import pytest
import rulesrun
from rulesrun.bots.learning.network import UNITS
from rulesrun.bots.learning.saved import body_of
from rulesrun.bots.learning.trainer import Learned
from rulesrun.bots.playtests.networks import NetworkPlaytest
from rulesrun.bots.playtests.played import CardMove
from rulesrun.bots.policies.files import policy_bytes, policy_from
from rulesrun.engine.game import rules_of
from rulesrun.lab.balance.card_findings import CardJudge
from rulesrun.lab.balance.deals import Deals
from rulesrun.lab.balance.experiments import Bans, DrawnCards, Options, PricedCards, Worths
from rulesrun.lab.balance.game_spec import GameSpec
from rulesrun.lab.balance.option_findings import OptionJudge
from rulesrun.lab.balance.plans import StudyPlan
from rulesrun.lab.balance.report import with_findings
from rulesrun.lab.balance.study import Study
from rulesrun.lab.statistics import Mean, Rate
from rulesrun.lab.workers import Workers

PLANTED = Path(__file__).parent / "planted"


@pytest.fixture
def report(run):
    def figures(game, *words):
        result = run("report", game, "--json", "--jobs", 1, "--seed", 1, *words)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return figures


def subjects(figures, kind):
    return [found.get("subject") for found in figures["findings"] if found["kind"] == kind]


def test_a_card_is_drawn_when_it_comes_to_a_hand_and_not_to_a_face_down_pile(report, small_game):
    rules = (
        "move deck to player 1.stock\nshuffle player 1.stock\ndeal 1 from player 1.stock to player 1.hand\n"
        "if Crown in hand: end with winner player 1\nend with winner player 2"
    )
    path = small_game(rules, deck="[{name: Crown}, {name: Dud, copies: 9}]")
    path.write_text(path.read_text().replace("  table:", "  stock: {per: player, seen_by: nobody}"))
    crown, dud = report(path, "--effort", 0.2, "--quick")["random"]["cards"]
    assert crown["drawn_per_game"]["low"] < 0.1 < crown["drawn_per_game"]["high"]
    assert (crown["wins_when_drawn"]["value"], dud["wins_when_drawn"]["value"]) == (1, 0)


def test_a_game_that_bots_play_is_tallied_as_one_that_kernel_code_plays(monkeypatch):
    spec = GameSpec.of(rulesrun.load("three_banners"))
    at_once = Deals(spec, (("random", "random"),), 1)(0, 2)
    monkeypatch.setattr(Deals, "is_native", False)
    assert Deals(spec, (("random", "random"),), 1)(0, 2) == at_once
    assert all(game.moves == game.chosen.total() == game.widths.total() > 20 for [game] in at_once)


def with_a_blank_network(path):
    """It chooses at random."""
    pytest.importorskip("llvmlite")
    spec = GameSpec.of(game := rulesrun.load(path))
    network = rules_of(spec.subject().game).compiled(NetworkPlaytest).driver.network
    body = body_of(network, Learned(np.zeros((network.rows, UNITS), np.float32), 0))
    return spec, policy_from("blank", policy_bytes(game, "network", body))


def worths_from(experiments, deals):
    worths = Worths()
    for trials in experiments(0, deals):
        worths.add(trials)
    return {key: ratio.mean().value for key, ratio in worths.ratios.items()}


def test_a_cards_worth_is_what_one_use_of_it_brings(small_game):
    """A card from the table is missed once, and one's own card for good."""
    rules = (
        "move Ring to player 1.hand\nmove deck to table\n"
        "ask player 1:\n  buy c in table if c.cost < 9: points += c.worth\n  save\n"
        "repeat 2:\n  ask player 1:\n    wear c in hand if c.cost < 9: points += c.worth; move c to box\n    wait\n"
        "end with score points"
    )
    deck = "[{name: Hut, cost: 1, worth: 2, copies: 2}, {name: Mill, worth: 30}, {name: Ring, worth: 400}]"
    spec, player = with_a_blank_network(small_game(rules, deck=deck, players=1))
    moves = CardMove("buy", "Hut"), CardMove("buy", "Mill"), CardMove("wear", "Ring")
    assert worths_from(PricedCards(spec, player, 1, moves), 40) == dict(zip(moves, [2, 30, 400], strict=True))
    lost = worths_from(Bans(spec, player, 1, moves[2:]), 200)["banned", moves[2]]
    assert lost == pytest.approx(400 * 3 / 4, abs=40)  # it has two chances to wear the Ring
    with pytest.raises(ValueError, match="other rules or cards"):
        Deals(spec.changed({"Hut.worth": "3"}), ((player,),), 1)(0, 1)


def test_a_card_with_no_cost_is_worth_what_it_brings_and_not_what_it_goes_with(small_game):
    """Only a player who is ahead draws a Flag, which does nothing. Gold brings 8, where the average card brings 2."""
    rules = (
        "move [c for c in deck if c.is_late] to table\nshuffle deck\nshuffle table\n"
        "deal 1 from deck to player 1.hand\npoints = sum(hand.worth)\n"
        "if sum(points) > 0: deal 1 from table to player 1.hand\n"
        "ask player 1:\n  smile\n  frown\nend with score points"
    )
    deck = "[{name: Gold, worth: 8}, {name: Tin, copies: 3}, {name: Flag, is_late: true}, {name: Rag, is_late: true}]"
    path = small_game(rules, deck=deck, players=1)
    path.write_text(path.read_text().replace("  table:", "  table: {seen_by: nobody}"))
    assert worths_from(DrawnCards(*with_a_blank_network(path), 1, 1), 40) == {"Gold": 6, "Tin": -2, "Flag": 0, "Rag": 0}


def test_an_option_is_forbidden_for_a_whole_game_and_forced_once(small_game):
    """Half of the four choices are `dig`, which brings 3."""
    rules = "repeat 4:\n  ask player 1:\n    dig: points += 3\n    nap\nend with score points"
    worths = worths_from(Options(*with_a_blank_network(small_game(rules, players=1)), 1), 400)
    worths = {(how, key[0]): value for (how, key), value in worths.items()}
    assert (worths["forced", "dig"], worths["forced", "nap"]) == (3, -3)
    assert (worths["worth", "dig"], worths["worth", "nap"]) == pytest.approx((6, -6), abs=0.5)


@pytest.mark.parametrize(
    ("worth", "forced", "declines_cards", "kind"),
    [
        (0, -20, False, "dead_option"),
        (8, -20, False, "rare_option"),
        (0, 8, False, "overlooked_option"),
        (0, -20, True, "rare_option"),
    ],
)
def test_an_option_that_is_seldom_chosen_is_dead_only_if_the_experiments_agree(worth, forced, declines_cards, kind):
    named = {"name": "beg", "label": "beg", "place": "line 1", "declines_cards": declines_cards}
    option = named | {"chosen": Rate(0.01, 1000, 1000, 1000), "chosen_per_game": Mean(0.1, 1000, 0.01)}
    tried = named | {"worth": Mean(worth / 100, 1000, 0.004), "forced": Mean(forced / 100, 1000, 0.004)}
    sample = {"length": {"decisions": Mean(1, 1, 0)}, "options": [option]}
    figures = {"sides": 2, "random": sample, "skilled": sample, "plays_for_score": False, "option_worth": [tried]}
    assert [found.kind for found in OptionJudge(figures, 3).findings()] == [kind]


def test_a_cost_of_any_name_is_known_by_being_paid_and_length_is_told_in_turns(report, small_game):
    rules = (
        "move deck to table\npoints = 5\ntake turns p in players:\n  if turn_number == 3: end with highest points\n"
        "  ask p:\n    buy c in table if c.size < 9 and c.gold <= p.points: p.points -= c.gold\n    save"
    )
    path = small_game(rules, deck="[{name: Hut, size: 3, gold: 1}, {name: Mill, size: 4, gold: 2}]")
    figures = report(path, "--players", "random", "--effort", 0.05)
    assert [(card["name"], card["cost"]) for card in figures["worth"]] == [("Hut", 1), ("Mill", 2)]
    assert any(found["text"].startswith("A game takes 3.00 (") for found in figures["findings"])


@pytest.mark.parametrize(
    ("worths", "found"),
    [
        ([3, 5, 6, 9, 10, 14, 20], []),
        (
            [-9, 0, 6, 9, 10, 14, 30],
            [("doubtful_card", "0")],
        ),  # junk is cheap, and the dearest card is meant to be the best
        ([3, 5, 30, 9, 10, 14, 20], [("strong_card", "2")]),
        ([3, 5, 11, 9, 10, 14, 20], []),  # nobody wins without the card of 11, or that of 18
        ([3, 5, 6, 9, 18, 14, 20], [("strong_card", "4")]),
        ([3, 5, 6, 9, 10, 14, 0], [("weak_card", "6")]),
        ([3, 5, 6, 9, 10, 14, -9], [("weak_card", "6")]),
    ],
)
def test_a_card_is_judged_beside_those_of_its_cost(worths, found):
    cards = [
        {"name": str(number), "cost": cost, "decks": [], "worth": Mean(worth / 100, 1000, 0.004)}
        | {"lost_if_banned": Mean(0.48, 1000, 0.004) if worth in (11, 18) else None}
        for number, (cost, worth) in enumerate(zip([1, 2, 3, 3, 4, 5, 7], worths, strict=True))
    ]
    sample = {"length": {"decisions": Mean(1, 1, 0)}}
    figures = {"sides": 2, "random": sample, "skilled": None, "plays_for_score": False, "worth": cards, "decks": []}
    figures["draw_worth"] = []
    assert [(each.kind, each.subject) for each in CardJudge(figures, 3).findings()] == found


@pytest.mark.parametrize(
    ("games", "share", "kind"), [(9000, 0.5, "even_decks"), (100, 0.55, "leading_deck"), (9000, 0.55, "strong_deck")]
)
def test_decks_always_get_a_verdict(games, share, kind):
    decks = [
        {"name": name, "wins": Rate(wins, games, games, games)} for name, wins in (("red", share), ("blue", 1 - share))
    ]
    sample = {"length": {"decisions": Mean(1, 1, 0)}, "cards": []}
    figures = {"sides": 2, "random": sample, "skilled": None, "decks": decks}
    figures |= {"plays_for_score": False, "worth": [], "draw_worth": []}
    assert [each.kind for each in CardJudge(figures, 3).findings()] == [kind]


def test_a_deck_that_is_ahead_is_named_with_its_match_ups(report, small_game):
    """Gold always beats the others, which draw."""
    rules = "for p in players: p.points = sum(p.deck.power)\nend with highest points"
    deck = "[{name: Lion, power: 2}, {name: Cat, power: 1}, {name: Rat, power: 1}]"
    more = "decks: {gold: [Lion], red: [Cat], blue: [Rat]}\n"
    figures = report(small_game(rules, more, deck), "--players", "random", "--effort", 0.1)
    gold, red, _ = figures["decks"]
    assert subjects(figures, "strong_deck") == ["gold"]
    assert (gold["wins"]["value"], red["against"]["gold"]["value"], red["against"]["blue"]["value"]) == (1, 0, 0.5)


def test_strategies_meet_each_other_and_one_that_beats_all_is_dominant(report, small_game):
    rules = "ask each p in players:\n  dig: p.points += 2\n  nap: p.points += 1\nend with highest points"
    more = "strategies:\n  lazy: |\n    nap\n  busy: |\n    dig\n"
    figures = report(small_game(rules, more), "--players", "mcts:10", "--effort", 0.2)
    results = [(match["a"], match["b"], match["wins"]["value"]) for match in figures["strategies"]]
    assert results == [("lazy", "busy", 0), ("lazy", "mcts:10", 0), ("busy", "mcts:10", 0.5)]
    assert subjects(figures, "dominant_strategy") + subjects(figures, "best_strategy") == ["busy"]


WAITING = """repeat 5:
  for p in players:
    luck = random(1..10)
    say "Your luck is {luck}." to p
    ask p:
      strike: end with winner (p if luck == 10 else next(p))
      wait
end unfinished"""
PATIENT = "strategies:\n  patient(p): |\n    wait\n"


def figures_of(path, player):
    with Workers(1) as workers:
        return Study(GameSpec.of(rulesrun.load(path)), StudyPlan(1, 0.1, player, False), workers).run()


def test_a_game_in_which_good_players_wait_stalls_unless_a_second_player_disagrees(small_game):
    path = small_game(WAITING, PATIENT + "  rash(p): |\n    strike\n")
    patient, rash = figures_of(path, "patient"), figures_of(path, "rash")
    assert subjects(with_findings(patient), "stalling") == ["wait"]
    assert subjects(with_findings(patient | {"second": patient["skilled"]}), "stalling") == ["wait"]
    disputed = with_findings(patient | {"second": rash["skilled"]})
    assert not subjects(disputed, "stalling")
    assert any("stalls" in each["text"] for each in disputed["findings"] if each["kind"] == "unconfirmed")


def test_random_play_proves_no_seats_even_where_skilled_play_looks_otherwise(small_game):
    rules = "ask player 1:\n  win: end with winner player 1\n  lose: end with winner player 2"
    with Workers(1) as workers:
        plan = StudyPlan(1, 0.5, "keen", False)
        plan.budgets |= dict.fromkeys(["skilled", "match"], plan.budgets["skilled"].times(0.01))
        spec = GameSpec.of(rulesrun.load(small_game(rules, "strategies:\n  keen: |\n    win\n")))
        figures = with_findings(Study(spec, plan, workers).run())
    assert figures["skilled"]["games"] == 4
    assert not subjects(figures, "even_seats") + subjects(figures, "even_start")


def test_a_small_game_is_solved_after_a_first_look_and_quick_trains_nothing(run, small_game):
    pytest.importorskip("llvmlite")
    path = small_game("ask each p in players:\n  dig: p.points += 2\n  nap: p.points += 1\nend with highest points")
    words = "report", path, "--effort", 0.15, "--seed", 1, "--jobs", 1, "--json"
    full, quick = run(*words), json.loads(run(*words, "--quick").stdout)
    figures = json.loads(full.stdout)
    assert full.stderr.index("Provisional findings") < full.stderr.index("with trained players takes")
    assert (figures["skilled"]["bot"], figures["training"]["solved"], figures["provisional"]) == (
        "trained",
        True,
        False,
    )
    assert subjects(figures, "dead_option") == ["nap"]
    assert (quick["training"], quick["provisional"]) == (None, True)
    assert "provisional" in quick["remarks"][0]
    assert run(*words, "--quick", "--players", "trained").exit_code == 2


@pytest.mark.slow
@pytest.mark.optimised
def test_trained_players_name_the_planted_cards_and_no_other(report, tmp_path):
    figures = report(PLANTED / "market.yaml", "--effort", 0.1, "-o", tmp_path / "page.html")
    assert (subjects(figures, "strong_card"), subjects(figures, "weak_card")) == (["Jewel"], ["Folly"])
    assert figures["second"]["games"] and figures["training"]["rival"]["high"] < 0.1
    assert "To the second player" in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.optimised
def test_players_who_would_all_choose_one_deck_are_trained_again_with_decks_by_lot(report, small_game, tmp_path):
    """The better of two cards wins, if it is played. Gold has the Lion."""
    rules = (
        "for p in players:\n  move p.deck to p.stock\n  shuffle p.stock\n  deal 1 from p.stock to p.hand\n"
        "repeat 12:\n  ask each p in players:\n    fight: p.points += sum(p.hand.power)\n    nap\n"
        "end with highest points"
    )
    deck = "[{name: Lion, power: 3}, {name: Cat, power: 2}, {name: Rat, power: 1}]"
    path = small_game(rules, "decks: {gold: [Lion, Cat], red: [Cat, Rat]}\n", deck)
    path.write_text(path.read_text().replace("  table:", "  stock: {per: player, seen_by: nobody}"))
    figures = report(path, "--effort", 0.05, "-o", tmp_path / "page.html")
    gold = figures["decks"][0]
    assert subjects(figures, "strong_deck") == ["gold"]
    assert [gold[key]["value"] for key in ("wins", "second_wins")] == pytest.approx([7 / 8, 7 / 8], abs=0.12)
    assert figures["draw_worth"][0]["name"] == "Lion" and figures["option_worth"][0]["worth"]["low"] > 0.3
    assert "Lost if it is forbidden" in (tmp_path / "page.html").read_text(encoding="utf-8")
