"""That they depend on nothing but the view and the history is among the conformance tests."""

import pickle
import random

import numpy as np
import pytest
import rulesrun
from rulesrun.adapters.pettingzoo import env
from rulesrun.adapters.tree import tree_of
from rulesrun.engine.game import rules_of


class Table:
    def __init__(self, game, seed=1):
        self.game = rulesrun.load(game) if not isinstance(game, rulesrun.Game) else game
        self.env, self.rng = env(self.game, observation="relative"), random.Random(seed)
        self.env.reset(seed=seed)
        self.names = list(rules_of(self.game).definition.deck.copies)
        zones = rules_of(self.game).definition.zones.values()
        self.rows = [(zone.name, cell) for zone in zones for cell in range(zone.size)]

    @property
    def state(self):
        return self.env._node().state

    def act(self, *names):
        legal = np.flatnonzero(self.env.last()[0]["action_mask"])
        for action in map(self.env.action_names.index, names) if names else [self.rng.choice(legal)]:
            self.env.step(action)

    def parts(self, seat):
        return self.env.parts(self.env.observe(f"player_{seat}")["observation"])

    def named(self, row):
        return {self.names[column]: float(row[column]) for column in np.flatnonzero(row)}

    def cards(self, seat, zone, cell=0):
        return self.named(self.parts(seat)["cards"][self.rows.index((zone, cell))])


def test_a_seat_sees_its_own_things_first(small_game):
    rules = "move [AS] to player 1.hand\nmove [KS, QS] to player 3.hand\nplayer 3.points = 4\nask player 1:\n"
    table = Table(small_game(rules + "  blame q in players\nask player 2:\n  go\nend drawn", players=3))
    table.act("player 3")
    assert table.cards(2, "hand") == {"KS": 1, "QS": 1}
    parts, blamed = table.parts(2), 3 + table.env.action_names.index("player 1")
    assert parts["counts"][1:4, 0].tolist() == [0.5, 0.25, 0]
    assert parts["player"].tolist() == [0, 0, 1]
    assert parts["counters"].reshape(3, -1)[:, 0].tolist() == [0.5, 0, 0]
    assert (parts["choices"][0, :3].tolist(), parts["choices"][0, blamed]) == ([0, 1, 0], 1)


def test_huge_numbers_stay_small(small_game):
    rules = "player 1.points = 1000000000\nplayer 2.points = -1000000000\nask player 1:\n  go\nend drawn"
    counters = Table(small_game(rules)).parts(0)["counters"]
    assert (counters.min(), counters.max()) == pytest.approx((-2, 2))


def test_hearts_remembers_the_cards_passed_the_suits_not_followed_and_who_played_what():
    table, found = Table("hearts"), 0
    while table.state.moves_played < 4:
        table.act()
    passed = next(
        e["cards"]
        for e in table.state.history(0)
        if e["event"] == "move" and e["to"]["zone"] == "passed" and e["cards"]
    )
    assert table.cards(0, "hand", 1) == dict.fromkeys(passed, 1)
    assert table.cards(0, "hand", 2) == {}
    while table.state.moves_played < 40:
        table.act()
    plays = [e for e in table.state.history(0) if e["event"] == "move" and e["to"]["zone"] == "played"]
    parts = table.parts(0)
    for number, play in enumerate(plays):
        seat, [card], [lead] = play["from"]["seat"], play["cards"], plays[number // 4 * 4]["cards"]
        assert parts["chosen"][seat, table.env.action_names.index(card)] == 1
        if card[-1] != lead[-1]:
            assert {name for name in table.names if name[-1] == lead[-1]} <= table.named(parts["lacks"][seat]).keys()
            found += 1
    hands = table.state.view("all")["zones"]["hand"]
    assert found
    assert not any(table.named(row).keys() & hand["cards"] for row, hand in zip(parts["lacks"], hands, strict=True))
    unseen = {card for hand in hands[1:] for card in hand["cards"]} - set(passed)
    assert table.named(parts["last_known"][0]).keys() == unseen


def test_a_deck_builder_knows_its_own_face_down_deck_once_it_has_been_through_it():
    table, checked = Table("river_guilds"), 0
    copies = rules_of(table.game).definition.deck.copies
    while sum(e["event"] == "shuffle" and e["at"].get("seat") == 0 for e in table.state.history(0)) < 2:
        table.act()
    while not table.state.over:
        table.act()
        pile = table.state.view("all")["zones"]["draw_pile"][0]["cards"]
        units = {name: min(len(copies[name]), 4) for name in pile}
        counts = {n: c / units[n] if (c := pile.count(n)) <= units[n] else 2 - units[n] / c for n in pile}
        assert table.cards(0, "draw_pile") == pytest.approx(counts)
        checked += len(counts) > 2
    assert checked


@pytest.mark.parametrize("way", ["move cards to player 2.hand", "for c in cards: move c to player 2.hand"])
def test_what_is_sure_survives_only_if_the_whole_pile_moves(small_game, way):
    rules = f"move [AS, KS] to table\nmove table to box\ncards = [c for c in box]\n{way}\nask player 1:\n  go\n"
    table = Table(small_game(rules + "move first(player 2.hand) to box\nask player 1:\n  go\nend drawn"))
    assert table.cards(0, "hand", 1) == {"AS": 1, "KS": 1}
    table.act("go")
    assert table.cards(0, "hand", 1) == table.cards(0, "box") == {}
    assert table.named(table.parts(0)["last_known"][2]) == {"AS": 1, "KS": 1}


def test_what_was_said_is_remembered_unless_two_lines_may_read_alike(small_game):
    table = Table(small_game('say "Beware of {player 2}!"\nask player 1:\n  go\nask player 1:\n  go\nend drawn'))
    assert table.parts(1)["said"].tolist() == [1, 1, 0]
    table.act("go")
    assert table.parts(0)["said"].tolist() == [0.5, 0, 1]
    rules = 'n = 3\nif random(1..2) == 1: say "{n}"\nelse: say "3"\nask player 1:\n  go\nend drawn'
    assert Table(small_game(rules)).parts(0)["said"].size == 0


def test_the_adapters_offer_it_as_an_option():
    pyspiel = pytest.importorskip("pyspiel")
    from open_spiel.python import policy
    from rulesrun.adapters.openspiel import OpenSpielGame

    kuhn = rulesrun.load("kuhn_poker")
    game, table = OpenSpielGame(kuhn, observation="relative"), Table(kuhn).env
    size = len(table.last()[0]["observation"])
    assert table.observation_space("player_0").contains(table.last()[0])
    assert len(pickle.loads(pickle.dumps(table)).last()[0]["observation"]) == size
    for twin in game, pickle.loads(pickle.dumps(game)), pyspiel.load_game(str(game)):
        assert twin.information_state_tensor_size() == size != OpenSpielGame(kuhn).information_state_tensor_size()
    assert len({tuple(state.information_state_tensor()) for state in policy.TabularPolicy(game).states}) == 12
    with pytest.raises(ValueError, match="'plain' or 'relative'"):
        tree_of(kuhn, "scaled")
