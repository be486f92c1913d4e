"""Histories in sentences, for games whose cards have state."""

import rulesrun
from rulesrun.engine.game import rules_of
from rulesrun.table.narration import Narrator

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


def told(tmp_path, *moves, viewer=0, with_bookkeeping=False):
    """From the first of the moves, which follow the taking of the decks."""
    path = tmp_path / "duel.yaml"
    path.write_text(DUEL, encoding="utf-8")
    state = rulesrun.load(path, params={"deck_1": "red", "deck_2": "blue"}).start(1)
    for move in moves:
        state.play(move)
    narrator = Narrator(rules_of(state.game).checked, ["Ann", "Bob"], False, with_bookkeeping)
    sentences = narrator.sentences(state.history(viewer))
    return ["".join(getattr(word, "name", word) for word in sentence.words) for sentence in sentences]


def test_a_duel_is_told_by_turns_and_names_whose_card_changes(tmp_path):
    assert told(tmp_path, "summon Wolf", "summon Wolf", "equip Axe on Wolf", "bite Wolf", "conjure", "stop") == [
        "Ann takes the deck red",
        "Bob takes the deck blue",
        "Wolf x2, Axe to Ann's hand",
        "2 cards to Bob's hand",
        "Round 1: Ann's turn",
        "Ann: summon Wolf",
        "Ann's mana: 2 (-1)",
        "Bob's turn",
        "Bob: summon Wolf",
        "Bob's mana: 2 (-1)",
        "Round 2: Ann's turn",
        "Ann: equip Axe on Wolf",
        "Bob's turn",
        "Bob: bite Ann's Wolf",
        "Ann's Wolf gets 2 damage",
        "Round 3: Ann's turn",
        "Ann: conjure",
        "Imp x2 are created in Ann's board",
        "Ann's Wolf and Imp x2 are tired",
        "Bob's turn",
        "Bob: stop",
        "The game is over.",
    ]


def test_tokens_vanish_and_a_top_card_is_told_with_its_move(tmp_path):
    lines = told(tmp_path, "conjure", "throw", "clear")
    assert "2 cards from Bob's hand to Bob's grave, with Wolf on top" in lines
    assert any(line.endswith("vanish from Ann's grave") for line in lines)
    assert not any("shown" in line or "reserve" in line for line in lines)


def test_bookkeeping_is_told_only_on_request(tmp_path):
    moves = "summon Wolf", "throw", "banish"
    quiet, traced = ("\n".join(told(tmp_path, *moves, with_bookkeeping=wanted)) for wanted in (False, True))
    assert "Wolf is taken from Ann's board" in quiet
    for word in ("steps", "limbo", "reserve", "turn number"):
        assert word in traced and word not in quiet
