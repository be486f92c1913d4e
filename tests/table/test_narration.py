"""Games in sentences."""

import re

import pytest
import rulesrun
from rulesrun.engine.game import narrated, position_of, rules_of
from rulesrun.engine.moves import random_move
from rulesrun.table.narration.naming import Naming
from rulesrun.table.narration.narrator import Narrator
from rulesrun.table.narration.trace import trace_of

NAMES = ["Ann", "Bob", "Cyd", "Dee", "Eve", "Fay"]

DUEL = """
format: 1
name: Duel
players: 2
deck:
  - {name: Wolf, copies: 2}
  - {name: Axe}
  - {name: Imp, copies: 2}
decks:
  red: [Wolf, Axe]
  blue: [Wolf]
tokens: [Imp]
zones:
  hand: {per: player, seen_by: owner}
  board: {per: player}
  gear: {per: card, goes_to: grave}
  grave: {per: player, seen_by: top, tokens: vanish}
  limbo: {bookkeeping: true}
counters:
  mana: {per: player, start: 3}
  steps: {bookkeeping: true}
  damage: {per: card}
  tired: {per: card, start: false}
phases:
  game: |
    for p in players: move p.deck to p.hand
    take turns p in players:
      steps += 1
      ask p:
        summon c in p.hand: p.mana -= 1; move c to p.board
        equip c in p.hand on bearer in p.board: move c to bearer.gear
        bite c in next(p).board: c.damage += 2
        conjure: create 2 Imp in p.board; p.board.tired = true
        clear: move p.board to p.grave
        throw: move p.hand to p.grave
        banish: move p.board to limbo
        stop: end with score steps
"""


def text(sentences):
    return ["".join(getattr(word, "name", word) for word in sentence.words) for sentence in sentences]


def played(game, *moves, stack=None, **params):
    state = narrated(rulesrun.load(game, params=params)).start(1, stack)
    for move in moves:
        state.play(move)
    return state


def passages(state, viewer=0, since=0):
    naming = Naming(rules_of(state.game).checked, NAMES[: state.game.players], viewer)
    return Narrator(naming, viewer).since(state, since)


def told(state, viewer=0, since=0):
    return [line for passage in passages(state, viewer, since) for line in text(passage.sentences)]


@pytest.fixture
def duel(tmp_path):
    (path := tmp_path / "duel.yaml").write_text(DUEL, encoding="utf-8")
    return lambda *moves: played(path, *moves, deck_1="red", deck_2="blue")


def test_a_duel_is_told_by_turns_and_names_whose_card_changes(duel):
    assert told(duel("summon Wolf", "summon Wolf", "equip Axe on Wolf", "bite Wolf", "conjure", "stop")) == [
        "You take the deck red.",
        "Bob takes the deck blue.",
        "Each player gets 2 or 3 cards.",
        "Round 1: your turn",
        "You summon Wolf for 1 mana.",
        "Bob's turn",
        "Bob summons Wolf for 1 mana.",
        "Round 2: your turn",
        "You equip Axe on Wolf.",
        "Bob's turn",
        "Bob bites your Wolf. Your Wolf gets 2 damage.",
        "Round 3: your turn",
        "You conjure and get Imp x2. Your Wolf and Imp x2 are tired.",
        "Bob's turn",
        "Bob stops.",
    ]


def test_tokens_vanish(duel):
    lines = "\n".join(told(duel("conjure", "throw", "clear")))
    assert "Bob throws and discards 2 cards." in lines and "You clear and discard Imp x2.\n2 cards vanish." in lines
    assert "shown" not in lines and "reserve" not in lines


def test_bookkeeping_is_told_only_in_a_trace(duel):
    state = duel("summon Wolf", "throw", "banish")
    quiet = "\n".join(told(state))
    traced = "\n".join(text(trace_of(Naming(rules_of(state.game).checked, NAMES[:2], None, True), state.history(0))))
    assert "Wolf is put away." in quiet
    for word in ("steps", "limbo", "reserve", "turn number"):
        assert word in traced and word not in quiet


# The last two cards dealt lie on top.
STACK = [rank + suit for suit in "CHSD" for rank in ["7", "8", "9", "10", "J", "Q", "K", "A"]]


@pytest.mark.parametrize(
    ("viewer", "line"),
    [
        (0, "You flip KD. Bob flips AD and takes both."),
        (1, "Ann flips KD. You flip AD and take both."),
        (None, "Ann flips KD. Bob flips AD and takes both."),
    ],
)
def test_a_trick_of_life_and_death_is_one_line_for_each_viewer(viewer, line):
    state = played("life_and_death", stack=STACK)
    state.play("flip")
    assert told(state, viewer, since=1) == []
    state.play("flip")
    assert told(state, viewer, since=1) == [line]
    assert passages(state, viewer, since=1)[0].taken == [(0, ["KD"]), (1, ["AD"])]


def test_a_change_is_joined_to_its_cause_and_not_to_what_came_before(small_game):
    rules = "ask player 1:\n  nod: player 1.points += 1\nplayer 2.points += 2\ncheer\nplayer 1.points += 1\nend drawn"
    game = small_game(rules, """  cheer: |\n    say "{player 2} cheers."\n    player 2.points += 1\n""")
    assert told(played(game, "nod"), None, since=1) == [
        "Ann nods and scores 1 point.",
        "Bob scores 2 points.",
        "Bob cheers. Bob scores 1 point (3 in all).",
        "Ann scores 1 point (2 in all).",
    ]


@pytest.mark.parametrize(
    ("said", "heard"),
    [
        ("{p} has 3, and goes again.", "You have 3, and go again."),
        ("It is {p}'s crib.", "It is your crib."),
        ("{next(p)} wins 2 from {p}.", "Bob wins 2 from you."),
        ("{p} tries, and {next(p)} misses.", "You try, and Bob misses."),
        ("{p} keeps their card.", "You keep your card."),
        ("{p} took 3 hearts and spades.", "You took 3 hearts and spades."),
        ("{p} gewinnt den Stich.", "Ann gewinnt den Stich."),
        ("{p} and {next(p)} tie.", "Ann and Bob tie."),
        ("{p} shouts, and dances.", "Ann shouts, and dances."),
        ("{p} draws breath, scores {1 + 1} and smiles.", "Ann draws breath, scores 2 and smiles."),
        ("{p} tries hard, scores {1 + 1} and goes home.", "You try hard, score 2 and go home."),
        ("{next(p)} robs {p}.", "Bob robs you."),
    ],
)
def test_the_hearer_is_you_only_where_the_grammar_stays_right(small_game, said, heard):
    assert told(played(small_game(f'p = player 1\nsay "{said}"\nend drawn'))) == [heard]


@pytest.mark.parametrize(
    ("said", "heard"),
    [
        ("{p} wins {n}.", "You win 2. That makes 7 points."),
        ("{p} finds {n} points.", "You find 2 points. That makes 7 points."),
        ("{p} has 9, and the house has {n}.", "You have 9, and the house has 2. You score 2 points (7 in all)."),
    ],
)
def test_a_change_is_told_unless_the_saying_gave_its_amount(small_game, said, heard):
    game = small_game(f'p = player 1; n = 2; p.points = 5\nsay "{said}"\np.points += n\nend drawn')
    assert told(played(game))[-1] == heard


EXPLAINED = """
p = player 1
ask p:
  alone: explain "{p} goes alone."; deal 1 to table
explain "Only you hear of {p.points + 5}." to p
p.points += 5
explain ""
say "Dull."
end with highest points
"""


def test_explain_stands_for_its_choice_and_the_next_line_for_those_who_hear_it(small_game):
    state = played(small_game(EXPLAINED), "alone")
    assert told(state) == ["You go alone.", "Only you hear of 5."]
    assert told(state, 1) == ["Ann goes alone.", "Ann scores 5 points."]
    assert [entry["text"] for entry in state.history(0) if entry["event"] == "say"] == ["Dull."]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('explain "{top(deck)}" to []', "`explain` cannot use chance, or the order of a pile that is shuffled."),
        ('explain "{random(1..6)}"', "`random` cannot be used in `explain`"),
        ('explain "{max(table)}"', "small.yaml:14"),
        ('explain "{player 1} has {player 1.hand}."', "This tells everyone about hidden cards of `hand`."),
    ],
)
def test_validate_finds_an_explanation_that_draws_fails_or_leaks(run, small_game, line, complaint):
    result = run("validate", small_game(f"shuffle deck; deal 1 to hand\n{line}\nend drawn"))
    assert complaint in result.output


def test_explain_is_still_a_name_in_an_older_file(small_game):
    game = small_game("explain = 2\nask player 1:\n  explain: player 1.points += explain\nend with highest points")
    assert played(game, "explain").scores == [2, 0]


def test_cribbage_names_the_cards_of_each_count():
    state = narrated(rulesrun.load("cribbage")).start(1)
    while not any(passage.pause for passage in passages(state, since=state.moves_played)):
        state.play(random_move(position_of(state)))
    pips = {"A": 1, "J": 10, "Q": 10, "K": 10}
    found = [re.fullmatch(r"Fifteens, 2 each: (.*)\. \w+ scores? (\d+) points.*", line) for line in told(state)]
    assert any(found)
    for groups, points in (match.groups() for match in found if match):
        sums = [sum(pips.get(card[0]) or int(card[:-1]) for card in group.split()) for group in groups.split(", ")]
        assert sums == [15] * (int(points) // 2)


def test_every_bundled_game_plays_the_same_when_narrated_and_tells_each_score(bundled):
    game = rulesrun.load(bundled)
    plain, state, checked = game.start(2), narrated(game).start(2), rules_of(game).checked
    while not plain.over and plain.moves_played < 150:
        move = str(random_move(position_of(plain)))
        plain.play(move)
        state.play(move)
    for viewer in 0, None, "all":
        assert state.history(viewer) == plain.history(viewer)
    private = [f"{row.table.replace('_', ' ')}: {row.name}" for row in checked.definition.document.rows]
    for passage in passages(state, since=1):
        lines = text(passage.sentences)
        assert not any(name in line or "_" in line for line in lines for name in [*private, "None"])
        scores = [e for e in passage.entries if checked.score and e.get("counter") == checked.score.name]
        assert not scores or (lines and passage.is_a_reckoning)
