"""What reaches a socket depends only on what its seat may know."""

import itertools
import json
import random

import pytest
from rulesrun.engine.game import Origin, State, position_of, rules_of
from rulesrun.engine.moves import choice_of, moves_of
from rulesrun.table.web.offers import Offers
from visiting import NAMES, SPECTATOR

SECRETS = """
gather to deck; shuffle deck
deal 2 to hand; deal 1 to box
for p in players: say "You hold {p.hand}." to p
ask each p in players secretly:
  bury c in p.hand: move c to box
  keep
for p in players:
  ask p:
    play c in p.hand: move c to table
ask player 1:
  stop: end drawn
"""


def answers_to(frame, text):
    """Of a range, only the number in which the text ends."""
    for number, offer in enumerate(frame["offers"]):
        if subset := offer.get("subset"):
            for size in range(subset["least"], subset["most"] + 1):
                pool = range(len(subset["pool"]))
                yield from ((number, list(cards), None) for cards in itertools.combinations(pool, size))
        elif "range" not in offer:
            yield number, None, None
        elif text.startswith(offer["verb"]):
            yield number, None, int(text.split()[-1])


def bytes_received(server, key, world):
    """Plays a known game through the sockets. Gives all that each viewer was sent, and then again on reconnecting."""
    game = server.game(key)
    turns = position_of(world).turn.since()
    state = State(game, Origin(), rules_of(game).stepper.begin(world.seed, (), turns[0].outcomes))
    loaded = server.catalogue.load(server.catalogue.rules(key, None, {}))

    def play_with_the_same_chance(self, move):
        outcomes = turns[self.moves_played + 1].outcomes
        self._position = rules_of(game).stepper.advance(position_of(self), choice_of(move), outcomes, str(move))

    keys = server.deal(key, state)
    sockets = {viewer: server.sit(keys[viewer]) for viewer in (*range(game.players), SPECTATOR)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(State, "play", play_with_the_same_chance)
        for turn in turns[1:]:
            mover, offers = sockets[turn.seat], Offers(position_of(state), loaded.arrangement, NAMES)
            answers = answers_to(mover.table, turn.text)
            offer, cards, amount = next(each for each in answers if str(offers.move(*each)) == turn.text)
            mover.send(type="move", number=turn.number - 1, offer=offer, cards=cards, amount=amount)
            for socket in sockets.values():
                socket.next("turn")
            state.play(moves_of(position_of(state)).find(turn.text))
    return {viewer: socket.received + server.sit(keys[viewer]).received for viewer, socket in sockets.items()}


def test_hidden_cards_and_secret_choices_change_no_byte(serve, small_game):
    server = serve(small_game(SECRETS))
    received = []
    for seed, stack, secret in (
        (1, ["AS", "2C", "KS", "3C", "4C"], "bury 3C"),
        (2, ["AS", "9H", "KS", "2C", "QD"], "bury 9H"),
    ):
        world = server.game().start(seed, stack)
        assert sorted(world.view(0)["zones"]["hand"][0]["cards"]) == ["AS", "KS"]
        for move in ("keep", secret, "play KS", "play 2C"):
            world.play(move)
        received.append(bytes_received(server, server.catalogue.own, world))
    one, other = received
    assert one[0] == other[0]
    assert one[SPECTATOR] == other[SPECTATOR]
    assert one[1] != other[1]
    in_play = {viewer: "".join(text for text in one[viewer] if '"welcome"' not in text) for viewer in one}
    assert {viewer: '"AS"' in text for viewer, text in in_play.items()} == {0: True, 1: False, SPECTATOR: False}
    assert all('"KS"' in text and '"4C"' not in text for text in in_play.values())


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("attack_and_defense", 5),
        ("cheat", 8),
        ("cribbage", 5),
        ("golf", 10),
        ("hearts", 8),
        ("hex_and_haggle", 16),
        ("river_guilds", 20),
        ("texas_holdem", 3),
        ("three_banners", 24),
    ],
)
def test_worlds_that_a_seat_cannot_tell_apart_send_it_the_same_bytes(serve, game, moves):
    server = serve()
    world, chooser = server.game(game).start(5), random.Random(5)
    for _ in range(moves):
        world.play(chooser.choice(world.moves()))
    assert not world.over
    seat, twin = world.player, world.resample(world.player, seed=6)
    one, other = (bytes_received(server, game, each) for each in (world, twin))
    assert len(one[seat]) > moves
    assert one[seat] == other[seat]
    assert one[SPECTATOR] == other[SPECTATOR]
    assert world.view("all") != twin.view("all")


def seen_by_the_first(world):
    return [card for event in world.history(0) for card in event.get("cards", [])]


def test_copies_of_a_card_cannot_be_told_apart(serve, small_game):
    rules = (
        "gather to deck; shuffle deck; deal 2 to hand; deal 1 to table\n"
        "ask player 1:\n  bury c in hand[player 1] + table: move c to box\nend drawn"
    )
    server = serve(small_game(rules, deck="{rank: [1, 2], copies: 6}"))
    worlds = [world for world in map(server.game().start, range(99)) if seen_by_the_first(world) == ["1", "2", "1"]]
    assert len({str(world.moves()[0]) for world in worlds}) == 2  # the engine lists the lower copy first
    assert len({tuple(bytes_received(server, server.catalogue.own, world)[0]) for world in worlds}) == 1


def test_the_seed_the_record_and_the_replay_wait_for_the_end(serve, counting):
    server = serve(counting)
    keys = server.set_table()
    ann, bob, watcher = sockets = [server.sit(keys[viewer]) for viewer in (0, 1, SPECTATOR)]
    ann.play("tick", bob, watcher)
    answers = []
    for key in keys.values():
        for path, body in (("record", None), ("rematch", {})):
            answers.append(server.request(f"/api/tables/{key}/{path}", body))
            assert (answers[-1].status, answers[-1].json) == (403, {"error": "That must wait until the game is over."})
        answers.append(server.request(f"/api/tables/{key}/links"))
    for socket in sockets:
        socket.send(type="replay", number=0)
        assert socket.next("refused")["text"] == "That must wait until the game is over."
    before_the_end = "".join([*(text for socket in sockets for text in socket.received), str(answers)])
    bob.play("stop")
    seed = server.request(f"/api/tables/{keys[SPECTATOR]}/record").json["seed"]
    assert seed > 2**32  # too many to try against one's own hand; this fails one time in 2**31
    assert str(seed) not in before_the_end


def test_a_link_shows_no_other_seats_link(serve, counting):
    server = serve(counting)
    keys = server.set_table()
    assert server.links(keys[1]) == {1: keys[1], SPECTATOR: keys[SPECTATOR]}
    assert server.links(keys[SPECTATOR]) == {SPECTATOR: keys[SPECTATOR]}
    sent = "".join(server.sit(keys[1]).received)
    assert not any(key in sent for key in keys.values())


def test_the_host_sees_no_more_than_a_spectator(serve, counting):
    server = serve(counting)
    keys = server.set_table()
    host, watcher = server.sit(keys["host"]), server.sit(keys[SPECTATOR])
    assert host.received == watcher.received
    assert json.loads(host.received[-1])["piles"]["hand/0/"] == {"count": 2, "cards": []}
