"""Changes that take only an edit of the file, or a param."""

import rulesrun
from playing import play_out

SHORT_DECK = "deck:\n  rank: [7..10, J, Q, K, A]\n  suit: [clubs, diamonds, hearts, spades]"


def finished(game, seed=1):
    return play_out(game, ["random"] * game.players, seed)


def after(state, *moves):
    for move in moves:
        state.play(move)
    return state


def test_best_of_three(edited):
    game = rulesrun.load(edited("life_and_death", ("first_to: {default: 0", "first_to: {default: 2")))
    assert {max(finished(game, seed).scores) for seed in range(10)} == {2}
    assert "The first to win 2 rounds" in game.rules


def test_three_rounds():
    history = finished(rulesrun.load("life_and_death", params={"rounds": 3})).history(None)
    assert sum(event.get("table") == "tally" for event in history) == 3


def test_a_deck_of_52(edited):
    state = finished(rulesrun.load(edited("life_and_death", (SHORT_DECK, "deck: standard"))))
    assert sum(pile["count"] for pile in state.view(0)["zones"]["won"]) == 52


def test_aces_low(edited):
    low = edited("life_and_death", ("ranking: A > K", "ranking: K"), ("> 3 > 2", "> 3 > 2 > A"))
    deck = [rank + suit for suit in "CDHS" for rank in ("7", "8", "9", "10", "J", "Q", "K", "A")]
    others = deck[1:-1]  # the cards dealt last lie on top
    for game, beaten in (("life_and_death", "AS beats 7C."), (low, "7C beats AS.")):
        state = after(rulesrun.load(game).start(1, stack=[*others, "AS", "7C"]), "flip", "flip")
        assert beaten in [event.get("text") for event in state.history(0)]


def test_five_blood():
    game = rulesrun.load("attack_and_defense", params={"starting_blood": 5})
    assert game.start(1).scores == [5, 5]
    assert "starts with 5 blood" in game.rules


CUT, WHITES = ["A5", "A4"], ["A1/D2", "A1/D3", "A2/D1", "A3/D1"] * 2
WEAK_ATTACK = [*CUT, *WHITES, "A1", "A2", "A1", "A2", "D1", "D5", "D1", "D5"]  # 2 against a defense of 10


def test_other_blood_costs():
    for cost in 1, 2, 3:
        state = rulesrun.load("attack_and_defense", params={"repelled_cost": cost}).start(1, stack=WEAK_ATTACK)
        assert after(state, "attack", "fight").scores == [3 - cost, 3]


def test_no_counterattack():
    for allowed in True, False:
        game = rulesrun.load("attack_and_defense", params={"allow_counterattack": allowed})
        options = {event.get("option") for seed in range(20) for event in finished(game, seed).history(None)}
        assert ("counterattack" in options) == allowed == ("counterattack" in game.rules)


def test_other_card_values(edited):
    game = rulesrun.load(edited("attack_and_defense", ("attack: 1..5, copies: 4", "attack: 20..21, copies: 10")))
    rows = {event.get("row") for seed in range(20) for event in finished(game, seed).history(None)}
    assert "pressed" in rows
    assert {"A20", "A21"} <= set(game.start(1).view("all")["zones"]["attack_pile"]["cards"])
