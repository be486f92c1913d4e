"""What `Driver.lacks` is told must be true, must follow from the spectator's history, and must leave play alone."""

import itertools
import json
import os
import random
import re
from contextlib import nullcontext, suppress
from functools import cache

import pytest
import rulesrun
from generated_games import generated_duel, generated_game, generated_secrets, secrets_game
from rulesrun.compiler.compiled import Compiled
from rulesrun.compiler.kernel.driver import Driver
from rulesrun.compiler.kernel.primitives import NO_CARDS, Cards, count, each, highest, wait
from rulesrun.compiler.kernel.progress import prepare
from rulesrun.engine.game import Game, log_of, rules_of
from rulesrun.language.deductions.voids import deduced_zones
from rulesrun.language.definition import Document
from rulesrun.language.diagnostics import Source
from rulesrun.language.files.sources import GameFiles

TRICK_GAMES = ["agram", "euchre", "hearts", "klaverjassen", "oh_hell", "pitch", "scarto", "sueca", "whist"]
WITH_DEDUCTIONS = [*TRICK_GAMES, "crazy_eights", "go_fish"]
GENERATED = int(os.environ.get("GENERATED_GAMES", 24))
ROOM = 4000  # for the outcomes of chance, and for the notes, of one turn
VOID = -1  # in place of the kind of an event


class Replaying(Driver):
    """Takes its chance and its moves from the host, and notes all that happens."""

    hears_events = True

    def __init__(self, machine):
        self.machine = machine
        self.chance, self.used = machine.buffers.array("chance"), machine.scratch.register("used")
        self.numbers, self.sets = machine.buffers.array("numbers"), machine.buffers.array("sets", wide=True)
        self.notes = machine.scratch.register("notes")

    def entries(self):
        return self.start, self.play

    def start(self) -> None:
        prepare(self.machine, 0)

    def play(self) -> None:
        self.machine.play()

    def choose(self, seat: int, ask: int, has_subsets: bool) -> None:
        wait()

    def draw_number(self, limit: int, drawn: int) -> int:
        self.used.value += 1
        return self.chance[self.used.value - 1]

    def draw_card(self, pool: Cards, drawn: int) -> int:
        return -1 - self.draw_number(0, 0) if count(pool) > 1 else highest(pool)

    def event(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards) -> None:
        self.note(kind, audience, a, b, c, cards, NO_CARDS)

    def lacks(self, pile: int, cards: Cards) -> None:
        self.note(VOID, 0, pile, 0, 0, cards, self.machine.table.held[pile])

    def note(self, kind: int, audience: int, a: int, b: int, c: int, cards: Cards, held: Cards) -> None:
        row = min(self.notes.value, ROOM - 1)
        self.notes.value += 1
        self.numbers[5 * row] = kind
        self.numbers[5 * row + 1] = audience
        self.numbers[5 * row + 2] = a
        self.numbers[5 * row + 3] = b
        self.numbers[5 * row + 4] = c
        self.sets[2 * row] = cards
        self.sets[2 * row + 1] = held


class Deducing(Replaying):
    hears_deductions = True


class Onlooker:
    def __init__(self, game, driver=Deducing, engine="python"):
        checked = rules_of(game).checked
        self.compiled, self.deck = Compiled(checked, driver), checked.definition.deck
        self.zones = deduced_zones(checked)
        self.compiled.insist_on(engine)

    def replay(self, state):
        """For each move, the voids as (zone, owner, names), which must be true. And all else that the rules did."""
        engine, driver = self.compiled.engine(), self.compiled.driver
        machine, offers = driver.machine, driver.machine.offers
        voids, deeds = [], []

        def note(pile, cards, held):
            zone, owner, _ = machine.table.pile_names[pile]
            names = frozenset(self.deck.names[card] for card in each(cards))
            assert cards and not cards & held and zone in self.zones
            assert cards.bit_count() == sum(len(self.deck.copies[name]) for name in names)
            voids[-1].append((zone.name, owner, names))

        for buffer, width in (driver.chance, 1), (driver.numbers, 5), (driver.sets, 2):
            engine.resize(buffer, width * ROOM)
        engine.use_block([0] * self.compiled.program.block_size)
        engine.call(Replaying.start)
        for choice, _, outcomes in log_of(state):
            voids.append([])
            engine.put(driver.chance, list(outcomes))
            engine.put(driver.used, [0])
            engine.put(driver.notes, [0])
            if choice:
                engine.put(offers.taken, [0])
                engine.put(offers.option, [choice.option])
                for index, (kind, value) in enumerate(
                    zip(offers.options[choice.option].types, choice.arguments, strict=True)
                ):
                    engine.put(offers.sets if kind.kind == "cards" else offers.numbers, [value], index)
                    engine.put(offers.taken_subset if kind.kind == "cards" else offers.taken_card, [value])
            engine.call(Replaying.play)
            assert engine.get(driver.used) == [len(outcomes)] and not engine.get(machine.fault)[0]
            [notes] = engine.get(driver.notes)
            assert notes <= ROOM
            for row in range(notes):
                numbers, (cards, held) = engine.get(driver.numbers, 5 * row, 5), engine.get(driver.sets, 2 * row, 2)
                if numbers[0] == VOID:
                    note(numbers[2], cards, held)
                else:
                    deeds.append((*numbers, cards))
            deeds.append([engine.get(array) for array in (machine.steps, machine.table.draws, machine.table.held)])
        return voids[1:], deeds

    def voids(self, state):
        return self.replay(state)[0]


@cache
def bundled_with_onlooker(name):
    game = rulesrun.load(name)
    return game, Onlooker(game)


def from_text(text):
    return Game(Document(GameFiles(Source("made_up.yaml", text), None, {})), None, {})


def states(game, seed, most):
    """Copies of one random game after each of its first moves, until the rules fail."""
    chooser, found = random.Random(seed), []
    with suppress(rulesrun.GameError) if game.name == "Made up" else nullcontext():
        state = game.start(seed)
        while not state.over and len(found) < most:
            state.play(chooser.choice(state.moves()))
            found.append(state.copy())
    return found


def voids_by_history(game, games):
    """Fails if two games that look alike to the spectator differ in their voids. Gives those of each history."""
    onlooker, found = Onlooker(game), {}
    for seed in range(games):
        played = states(game, seed, 6)
        voids = onlooker.voids(played[-1]) if played else []
        for moves, state in enumerate(played, 1):
            history = json.dumps(state.history(None))
            assert found.setdefault(history, voids[:moves]) == voids[:moves], history
    return found


def all_voids(game):
    found = voids_by_history(game, 30)
    assert found
    return {void for moves in found.values() for voids in moves for void in voids}


# The bundled games


def test_which_bundled_games_have_deductions(bundled):
    zones = deduced_zones(rules_of(rulesrun.load(bundled)).checked)
    assert {zone.name for zone in zones} == ({"hand"} if bundled in WITH_DEDUCTIONS else set())


@pytest.mark.parametrize("name", WITH_DEDUCTIONS)
def test_voids_are_true_and_change_nothing(name):
    game, onlooker = bundled_with_onlooker(name)
    deaf, told = Onlooker(game, Replaying), []
    for seed in range(2):
        state = states(game, seed, 130)[-1]
        voids, deeds = onlooker.replay(state)
        assert deaf.replay(state) == ([[]] * len(voids), deeds)
        told += voids
    assert any(told)


@pytest.mark.parametrize("name", ["hearts", "go_fish"])
def test_both_engines_deduce_alike(name):
    pytest.importorskip("llvmlite")
    game, onlooker = bundled_with_onlooker(name)
    state = states(game, 0, 60)[-1]
    assert Onlooker(game, engine="native").replay(state) == onlooker.replay(state)


@pytest.mark.parametrize("name, moves", [("agram", 15), ("euchre", 18), ("hearts", 36), ("go_fish", 8)])
def test_a_world_that_fits_has_the_same_voids(name, moves, little_mixing):
    game, onlooker = bundled_with_onlooker(name)
    state = states(game, 1, moves)[-1]
    world = state.resample(state.player, seed=1)
    assert world.history("all") != state.history("all")
    assert onlooker.voids(world) == onlooker.voids(state)
    assert any(onlooker.voids(state))


def cards_of(ranks, suits):
    return {rank + suit for rank in ranks for suit in suits}


RANKS = [*map(str, range(2, 11)), *"JQKA"]
DECK = cards_of(RANKS, "CDHS")


def plays(history):
    """Each choice with its seat, its card if it is a play, the trick before it, and the events before it."""
    trick = []
    for index, entry in enumerate(history):
        if entry["event"] == "choice":
            [card] = history[index + 1]["cards"] if entry["option"] == "play" else [None]
            yield entry["seat"], card, list(trick), history[:index]
            trick += [card] if card else []
        elif entry["event"] == "move" and entry["from"]["zone"] == "played":
            trick = []


def voids_in_hearts(history):
    penalties = cards_of(RANKS, "H") | {"QS"}
    for seat, card, trick, before in plays(history):
        deal = before[max(index for index, entry in enumerate(before) if entry["event"] == "gather") :]
        taken = {c for e in deal if e["event"] == "move" and e["to"]["zone"] == "taken" for c in e["cards"]}
        lacked = set()
        if card and not trick and card != "2C":
            lacked = {"2C"} | (cards_of(RANKS, "CDS") if card[-1] == "H" and not taken & penalties else set())
        elif card and trick and card[-1] != trick[0][-1]:
            lacked = cards_of(RANKS, trick[0][-1]) | (DECK - penalties if card in penalties and not taken else set())
        yield [("hand", seat, lacked)] if lacked else []


def voids_in_euchre(history):
    left_bowers = {"C": "JS", "S": "JC", "D": "JH", "H": "JD"}
    for seat, card, trick, before in plays(history):
        if not card or not trick:
            yield []
            continue
        trump = [entry["value"] for entry in before if entry.get("counter") == "trump"][-1][0].upper()
        suit_of = {each: trump if each == left_bowers[trump] else each[-1] for each in cards_of(RANKS[7:], "CDHS")}
        led = {each for each, suit in suit_of.items() if suit == suit_of[trick[0]]}
        yield [] if card in led else [("hand", seat, led)]


def voids_in_go_fish(history):
    for entry in history:
        if entry["event"] == "choice":
            _, rank, _, _, player = entry["text"].split()
            yield [("hand", int(player) - 1, cards_of([rank], "CDHS"))]


@pytest.mark.parametrize(
    "name, read", [("hearts", voids_in_hearts), ("euchre", voids_in_euchre), ("go_fish", voids_in_go_fish)]
)
def test_the_voids_are_those_that_a_player_would_note(name, read):
    game, onlooker = bundled_with_onlooker(name)
    for seed in range(4):
        state = states(game, seed, 120)[-1]
        assert onlooker.voids(state) == list(read(state.history(None)))


# Small games, in which many deals look alike

FOLLOW = "play c in of_suit(p.hand, s) or p.hand: move c to pile"
SECRET = "3H in q.hand"
HEARTS, CLUBS = ({("hand", 0, frozenset(cards_of("123", suit)))} for suit in "HC")

SOUND = {
    "a fallback": (f"ask p: {FOLLOW}", HEARTS),
    "a card that is revealed": ("ask p: show c in of_suit(p.hand, s) or p.hand: reveal c", HEARTS),
    "a card that a phase lays down": ("ask p: play c in of_suit(p.hand, s) or p.hand: lay(c)", HEARTS),
    "a last resort": ("ask p:\n  play c in of_suit(p.hand, s): move c to box\n  otherwise pass", HEARTS),
    "a last resort after a guard": (
        "ask p:\n  play c in p.hand if c.suit == s: move c to box\n  otherwise pass",
        HEARTS,
    ),
    "a guard with empty": ("ask p:\n  wait\n  pass if empty(of_suit(p.hand, s))", HEARTS),
    "a guard with count": ("ask p:\n  wait\n  pass if count(of_suit(p.hand, s)) == 0", HEARTS),
    "a guard with all": ("ask p:\n  wait\n  boast if all(c.suit == s for c in p.hand)", CLUBS),
    "taking all of a kind": ("ask q: take: move of_suit(p.hand, s) to q.hand", HEARTS),
    "taking them if there are any": (
        'ask q:\n  take:\n    if of_suit(p.hand, s): move of_suit(p.hand, s) to box\n    else: say "None."',
        HEARTS,
    ),
    "the only option of its name under a secret test": (
        f"if {SECRET}:\n  ask p: play c in of_suit(p.hand, hearts) or p.hand: move c to pile",
        HEARTS,
    ),
    "a secret player, once asked": (
        f"p = owner(3C) or q\nask p: {FOLLOW}",
        HEARTS | {("hand", 1, frozenset(cards_of("123", "H")))},
    ),
    "a secret counter, once someone is asked": (
        f"trump = first(q.hand).suit\nask q: wait\ns = trump\nask p: {FOLLOW}",
        HEARTS | CLUBS,
    ),
}

LEAKY = {
    "a card that stays hidden": "ask p: play c in of_suit(p.hand, s) or p.hand: move c to box",
    "a card shown to one player": "ask p: show c in of_suit(p.hand, s) or p.hand: reveal c to q",
    "a card shown only later": "ask p:\n  play c in of_suit(p.hand, s) or p.hand:\n    ask q: wait\n    move c to pile",
    "a secret suit": f"s = first(q.hand).suit\nask p: {FOLLOW}",
    "a suit drawn by lot": f"s = random(suits)\nask p: {FOLLOW}",
    "a suit set under a secret test": f"if {SECRET}: s = clubs\nask p: {FOLLOW}",
    "a suit set after a secret break": f"repeat 1:\n  if {SECRET}: break\n  s = clubs\nask p: {FOLLOW}",
    "a suit from a secret return": f"s = peek(q)\nask p: {FOLLOW}",
    "a suit chosen in secret": f"ask q secretly: name t in suits: s = t\nask p: {FOLLOW}",
    "a suit in a hidden counter": f"q.plan = first(q.hand).suit\ns = q.plan\nask p: {FOLLOW}",
    "a suit that turns secret in a loop": f"repeat 2:\n  ask p: {FOLLOW}\n  s = first(q.hand).suit",
    "a secret pile": "r = owner(3H) or q\nask p: take: move of_suit(r.hand, s) to box",
    "a secret ask": "ask p secretly:\n  wait\n  pass if empty(of_suit(p.hand, s))",
    "two asks that read alike": f"if {SECRET}:\n  ask p: {FOLLOW}\nelse:\n  ask p: play c in p.hand: move c to pile",
    "an ask that reads like one that may come before it": (
        f"if {SECRET}:\n  ask p: play c in p.hand: move c to pile\nask p: {FOLLOW}"
    ),
    "two options that read alike": "ask p:\n  pass if empty(of_suit(p.hand, s))\n  pass if of_suit(p.hand, s)",
    "a secret choice of fallbacks": (
        f"ask p: play c in ((of_suit(p.hand, s) or p.hand) if {SECRET} else p.hand): move c to pile"
    ),
    "a secret condition beside the guard": f"ask p:\n  wait\n  pass if {SECRET} or empty(of_suit(p.hand, s))",
    "taking under a secret test": f"ask q:\n  take:\n    if {SECRET}: move of_suit(p.hand, s) to box",
    "taking into the same pile": "ask q: take: move of_suit(p.hand, s) to p.hand",
    "a count read between two secret moves": (
        f"move of_suit(q.hand, clubs) to box\nif count(box) == 1: s = clubs\nmove q.hand to box\nask p: {FOLLOW}"
    ),
    "a counter read between two secret changes": (
        f"trump = first(q.hand).suit\ns = trump\ntrump = clubs\nask p: {FOLLOW}"
    ),
    "a card that may have gone under the pile": (
        f"deal 1 to pile\nif {SECRET}: move top(deck) under pile\nelse: move top(deck) to pile\n"
        "ask p: play c in of_suit(p.hand, top(pile).suit) or p.hand: move c to pile"
    ),
    "the top of a shuffled pile": (
        "deal 2 to pile\nshuffle pile\nask p: play c in of_suit(p.hand, top(pile).suit) or p.hand: move c to pile"
    ),
}


@pytest.mark.parametrize("rules, expected", SOUND.values(), ids=SOUND)
def test_what_is_deduced(rules, expected):
    assert all_voids(from_text(secrets_game(rules))) == expected


@pytest.mark.parametrize("rules", LEAKY.values(), ids=LEAKY)
def test_a_secret_is_not_given_away(rules):
    assert all_voids(from_text(secrets_game(rules))) == set()


def test_a_void_has_every_copy():
    game = from_text(secrets_game(f"ask p: {FOLLOW}", copies=2))
    assert all_voids(game) == HEARTS


def test_nobody_can_tell_which_copy_is_in_a_hand():
    rules = "x = first(p.hand)\nmove x to pile\nmove x to p.hand\nshuffle p.hand\nmove random(p.hand) to box\n"
    game = from_text(secrets_game(rules + "ask p:\n  wait\n  pass if empty([c for c in p.hand if c is x])", copies=2))
    assert not deduced_zones(rules_of(game).checked)


def test_a_void_that_cannot_be_worked_out_is_no_fault():
    """The test divides by zero for 3C, which is never in the hand."""
    picked = "[c for c in p.hand if 6 // (c.rank - (3 if c.suit == clubs else 0)) > 0]"
    rules = f"move 3C to box\nask p: play c in {picked} or p.hand: move c to pile"
    game = from_text(secrets_game(rules))
    assert deduced_zones(rules_of(game).checked)
    assert all_voids(game) == set()


@pytest.mark.parametrize("seed", range(GENERATED // 3))
def test_a_generated_game_of_secrets(seed):
    game = from_text(generated_secrets(seed))
    assert voids_by_history(game, 40)
    assert_that_play_is_the_same(game)


@pytest.mark.parametrize("write, test", [(generated_game, "c.suit == trump"), (generated_duel, "c.rank > 1")])
def test_other_generated_games(write, test):
    """They have no deductions of their own, so each `ask` gets an option that does."""
    numbers, found = itertools.count(), []

    def with_an_option(ask):
        return f"{ask[0]}{ask[1]}  refuse_{next(numbers)} if not any({test} for c in hand[player 1])\n"

    for seed in range(GENERATED // 8):
        game = from_text(re.sub(r"( +)ask .*:\n", with_an_option, write(seed)))
        found += deduced_zones(rules_of(game).checked)
        assert_that_play_is_the_same(game)
    assert found


def assert_that_play_is_the_same(game):
    for state in states(game, 0, 40)[-1:]:
        assert Onlooker(game).replay(state)[1] == Onlooker(game, Replaying).replay(state)[1]
