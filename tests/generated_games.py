"""Seeded, made-up games that use the language at random, faults and all."""

import random

HEAD = """format: 1
name: Made up
players: 3
max_moves: 40
deck: [{{rank: 1..{ranks}, suit: [clubs, hearts, spades]}}, {{rank: 1, suit: diamonds, copies: {copies}}}]
zones:
  hand: {{per: player, seen_by: owner}}
  pile:
  row: {{slots: 1..3, seen_by: nobody}}
counters:
  points: {{per: player}}
  clock: {{min: -5, max: 50}}
  trump: hearts
tables:
  worth(x): |
    | row  | whenever   | value |
    | big  | x > 3      | 2     |
    | even | x % 2 == 0 | x     |
"""

# The native engine keeps a set of cards in words of 64 bits.
DECK_SIZES = [*(size for words in range(1, 16) for size in (64 * words, 64 * words + 1)), 63, 130, 1000]

WIDE = """format: 1
name: Wide
players: 2
deck:
  - {{rank: 1..{kinds}, suit: clubs, copies: 3}}
  - {{rank: 1, suit: hearts, copies: {coins}}}
  - {{rank: 2, suit: spades}}
zones:
  hand: {{per: player, seen_by: owner}}
  supply:
  discard:
counters:
  points: {{per: player}}
  favourite: {{per: player}}
phases:
  game: |
    move bottom(deck) to supply
    move top(deck) to supply
    shuffle deck
    deal 5 to hand
    deal 4 to supply
    repeat 3:
      for p in players:
        led = max(supply).rank
        ask p:
          buy c in supply: move c to p.hand; p.favourite = c
          trade cs in subsets(p.hand, 1, 2): move cs under deck; deal 2 to p.hand
          show c in p.hand, d in supply if c.rank <= led: reveal c; move d to discard
        move random(deck) to supply
        p.points += count(of_rank(deck, led)) + count(of_suit(p.hand, hearts)) + max(p.hand).rank
    end with highest points
"""

FORMS = {
    "number": [
        *[
            "0",
            "1",
            "2",
            "7",
            "-3",
            "n",
            "n",
            "clock",
            "{player}.points",
            "count({cards})",
            "count({list})",
            "count({cards})",
        ],
        *["({number} + {number})", "({number} - {number})", "({number} * {number})", "({number} * 40000)"],
        *["({number} // ({number} or 2))", "({number} % ({number} or -3))", "({number} // {number})"],
        *["sum(c.rank for c in {cards})", "sum({list})", "(max({list}) or 0)", "min({number}, {number})"],
        *["({number} if {flag} else {number})", "{card}.rank", "worth({number})", "({list} + [4, 5])[{number} % 2]"],
        "count(subsets([c for c in {cards} if c.rank < 3], 2))",
    ],
    "flag": [
        *["true", "({number} < {number})", "({number} == {number})", "(not {flag})", "({flag} and {flag})"],
        *["({flag} or {flag})", "empty({cards})", "({card} in {cards})", "({card} > {card})", "face_up({card})"],
        *["any(c.suit == trump for c in {cards})", "all(c.rank > {number} for c in {cards})", "({number} in {list})"],
    ],
    "player": ["p", "p", "player 2", "next({player})", "next({player}, {number})", "(owner({card}) or p)"],
    "card": ["2H", "top(deck)", "bottom(deck)", "max({cards} or deck)", "first({cards} or deck)", "top(pile)"],
    "cards": [
        *[
            "deck",
            "hand",
            "{player}.hand",
            "{player}.hand",
            "pile",
            "row",
            "({cards} + {cards})",
            "({cards} - {cards})",
        ],
        *["of_suit({cards}, trump)", "[c for c in {cards} if c.rank > {number} or {flag}]", "({cards} or {cards})"],
    ],
    "list": [
        *["xs", "points", "[1, 5, 2]", "(1..min({number}, 9))", "[{number}, {number}]", "({list} + {list})"],
        *["sorted({list})", "[x * 2 for x in {list} if x != {number}]", "top(deck, 3).rank", "distinct({list})"],
    ],
    "zone": ["pile", "deck", "{player}.hand", "row[{number} % 3 + 1]"],
    "line": [
        *["n = {number} % 100", "{player}.points += {number}", "clock -= {number}", "xs = {list}", "p = {player}"],
        *["n = random(1..6)", "trump = {card}.suit", "move {card} to {zone}", "move {cards} under {zone}"],
        *["move {zone} to {zone}", "shuffle {zone}", "deal 1 to hand", "reveal {cards}", "reveal {card} to {player}"],
        *['say "{{{number}}} {{{list}}} {{{card}}}"', "gather to deck", "move random(deck) to {zone}"],
        *["move {cards} from {zone} to pile", "for c in {cards} if {flag}: n = c.rank"],
        *["n = min(c for c in {cards} or deck by c.rank % 3).rank", "for s in subsets(pile, 2): clock += count(s)"],
        "if n == 13: end with lowest points",
    ],
}
OPTIONS = [
    "play c in {player}.hand",
    "bid k in {list}",
    "give cs in subsets({player}.hand, 0, 2)",
    "swap c in p.hand, k in 1..2",
    "name s in {player}.hand.suit",
]


DUEL = """format: 1
name: Made up
players: {seats}
max_moves: 60
deck:
  - {{name: Wolf, copies: 4, rank: 2, effect: "{effects[0]}"}}
  - {{name: Owl, copies: 3, rank: 1, effect: "{effects[1]}"}}
  - {{name: [Axe, Orb], copies: 2, rank: 3, effect: "{effects[2]}"}}
  - {{name: Imp, copies: 5, rank: 1}}
decks: {{pack: [Wolf, Axe], flock: {{Owl: 3, Wolf: 2, Orb: 2}}}}
decks_by: {decks_by}
tokens: [Imp]
effects: [effect(p)]
zones:
  library: {{per: player, seen_by: nobody}}
  hand: {{per: player, seen_by: owner}}
  board: {{per: player, shows: {{rank: power}}, turned: tired}}
  gear: {{per: card, {gear}}}
  grave: {{per: player, tokens: vanish, seen_by: {grave}}}
counters:
  life: {{per: player, start: 9}}
  damage: {{per: card, lasts: {damage}}}
  boost: {{per: card, lasts: turn, bookkeeping: true}}
  tired: {{per: card, start: false}}
  mark: {{per: card}}
terms: |
  power(c) = c.rank + c.boost + count(c.gear) - c.damage
"""
DUEL_FORMS = {
    "card": ["first({cards})", "random({cards})", "max({cards})"],
    "cards": ["(p.board or board or all_cards)", "(board or all_cards)", "(next(p).board or gear or all_cards)"],
    "zone": ["p.board", "p.board", "next(p).board", "p.grave", "p.hand", "p.library"],
    "line": [
        *["{card}.damage += 1", "p.board.boost += 1", "{card}.tired = true", "create 2 Imp in p.board", "draw(p)"],
        *["move {card} to {zone}", "for d in board if d.tired: move d to whose(d).hand", "next(p).life -= 1"],
        *["for d in p.board: d.damage += count(p.hand) % 2", "reveal p.hand to next(p)", "shuffle p.library"],
        *["if p.board and p.hand: move random(p.hand) to first(p.board).gear", "swap p.board with next(p).board"],
        "if can(aim(p)): aim(p)",
    ],
}
DUEL_OPTIONS = [
    "play c in p.hand: move c to p.board; c.effect(p)",
    "play c in p.hand on d in p.board: move c to d.gear",
    "hit with c in p.board at t in next(p).board + next(p) if not c.tired: c.tired = true; c.mark = t; hurt(c.mark)",
    "bless cs in subsets(p.board, 1, 2): cs.boost += 1",
    "bid n in 1..150: p.life += n % 2",
]
DUEL_TRIGGERS = [
    "when c enters p.board if c.rank == 2: {line}",
    "when c leaves p.board to grave: {line}",
    "when p in players has p.life < 8: {line}",
    "at turn_end(p): {line}",
]


# So few cards that many deals look alike to the spectator.
SECRETS = """format: 1
name: Made up
players: 2
deck: [{{rank: 1..3, suit: [clubs, hearts], copies: {copies}}}]
zones:
  hand: {{per: player, seen_by: owner}}
  pile:
  box: {{seen_by: nobody}}
counters:
  trump: hearts
  plan: {{per: player, seen_by: owner, start: hearts}}
phases:
  lay(c): move c to pile
  peek(q): |
    if 3H in q.hand: return clubs
    return hearts
  game: |
    shuffle deck
    deal 2 to hand
    p = player 1; q = player 2; s = hearts
"""
SECRET_FORMS = {
    "player": ["p", "p", "q", "player 1"],
    "suit": ["s", "s", "s", "trump", "hearts", "(first(pile.suit) or clubs)", "(first({player}.hand.suit) or clubs)"],
    "flag": [
        *["3H in {player}.hand", "of_suit({player}.hand, {suit})", "count({player}.hand) == 2", "{suit} == hearts"],
        *["empty(pile)", "empty(box)", "(not {flag})", "({flag} and {flag})", "({flag} or {flag})"],
    ],
    "cards": [
        *["p.hand", "of_suit(p.hand, {suit})", "(of_suit(p.hand, {suit}) or {cards})", "({cards} or p.hand)"],
        *["({cards} if {flag} else {cards})", "({cards} + of_rank(p.hand, 1))", "({cards} - of_rank(p.hand, 2))"],
    ],
    "zone": ["pile", "pile", "box", "{player}.hand"],
    "line": [
        *[
            "s = {suit}",
            "trump = {suit}",
            "s = peek({player})",
            "p = next(p)",
            "q = p if p.hand else q",
            "shuffle deck",
        ],
        *["move {cards} to {zone}", "if deck: deal 1 to {zone}", "if {flag}: s = clubs", "if {flag}: p = q"],
    ],
}
SECRET_OPTIONS = [
    *["play c in {cards} or p.hand: move c to {zone}", "lead c in {cards}: lay(c)", "pass if not {flag}"],
    *["take t in suits: move of_suit({player}.hand, t) to {zone}", "name t in suits: s = t", "wait if {flag}"],
]


class Writer:
    def __init__(self, seed, forms=FORMS):
        self.random, self.forms = random.Random(seed), forms

    def fill(self, form, depth):
        while "{" in form.replace("{{", ""):
            for kind in self.forms:
                if f"{{{kind}}}" in form:
                    form = form.replace(f"{{{kind}}}", self.value(kind, depth), 1)
                    break
            else:
                break
        return form

    def value(self, kind, depth):
        forms = [form for form in self.forms[kind] if depth > 0 or "{" not in form]
        return self.fill(self.random.choice(forms), depth - 1)

    def block(self, depth, may_call, in_loop=False):
        lines = []
        for _ in range(self.random.randint(1, 4)):
            kind = self.random.choice(["line"] * 3 + ["if", "for", "ask", "call", "jump"] if depth else ["line"])
            if kind in ("if", "for"):
                heads = (
                    ["if {flag}:"] if kind == "if" else ["repeat 2:", "for q in others({player}):", "for y in {list}:"]
                )
                lines += self.under(
                    self.fill(self.random.choice(heads), 2), self.block(depth - 1, may_call, in_loop or kind == "for")
                )
            elif kind == "ask":
                together = self.random.random() < 0.3
                options = ["pass", *(self.fill(option, 1) for option in self.random.sample(OPTIONS, 2))]
                bodies = [
                    line
                    for option in options
                    for line in self.under(f"{option}:", self.block(depth - 1, may_call, in_loop and not together))
                ]
                lines += self.under(
                    "ask each q in players together:" if together else self.fill("ask {player}:", 1), bodies
                )
            elif kind == "call" and may_call:
                lines.append(self.fill("n = helper({number}, {player}, {list})", 1))
            elif kind == "jump" and in_loop:
                lines.append(self.fill("if {flag}: " + self.random.choice(["break", "continue"]), 1))
            else:
                lines.append(self.value("line", 3).replace("{{", "{").replace("}}", "}"))
        return lines

    def under(self, head, lines):
        return [head, *(f"  {line}" for line in lines)]


def generated_game(seed, cards=None):
    writer = Writer(seed)
    start = ["n = 1", "p = player 1", "xs = [3, 1]", "shuffle deck", "deal 2 to hand", "deal 2 to pile"]
    game = writer.under("game: |", [*start, *writer.block(2, True), *writer.block(2, True), "end with highest points"])
    helper = writer.under("helper(n, p, xs): |", [*writer.block(1, False), "return n"])
    ranks = cards // 4 if cards else writer.random.choice([8, 30])
    head = HEAD.format(ranks=ranks, copies=cards - 3 * ranks if cards else 3)
    return head + "\n".join(writer.under("phases:", game + helper)) + "\n"


def generated_duel(seed):
    """Its cards have state, and many copies that come to differ."""
    writer = Writer(seed, DUEL_FORMS)
    pick = writer.random.choice
    head = DUEL.format(
        seats=pick([2, 2, 3]),
        effects=[
            writer.value("line", 3),
            writer.value("line", 3),
            "if p.hand and p.life % 2: p.life -= 1; max(p.hand).effect(p)",
        ],
        decks_by=pick(["choice", "lot"]),
        gear=pick(["goes_to: grave", "lasts: game", "seen_by: owner", "seen_by: nobody"]),
        grave=pick(["everyone", "top"]),
        damage=pick(["game", "round"]),
    )
    triggers = ["when c in board has power(c) <= 0: move c to whose(c).grave"]
    triggers += [writer.fill(trigger, 3) for trigger in writer.random.sample(DUEL_TRIGGERS, 2)]
    options = [DUEL_OPTIONS[0], *writer.random.sample(DUEL_OPTIONS[1:], 3), writer.fill("use: {line}", 3)]
    turn = ["p.board.tired = false", "draw(p)", *writer.under("repeat 3:", writer.under("ask p:", options))]
    turn.append("if round_number == 6: end with highest life")
    start = ["for p in players: move p.deck to p.library; shuffle p.library; repeat 3: draw(p)"]
    phases = writer.under("game: |", [*start, *writer.under("take turns p in players:", turn)])
    phases += writer.under("aim(p): |", ["ask p:", "  aim c in board: c.damage += 1"])
    phases += writer.under("hurt(t): |", ["if t in players: t.life -= 1", "else: t.damage += 1"])
    phases += writer.under("draw(p): |", ["if p.library: deal 1 from p.library to p.hand"])
    return head + "\n".join([*writer.under("triggers: |", triggers), *writer.under("phases:", phases), ""])


def wide_game(cards):
    """It moves cards from all over a deck of this size, so that each word of a set of cards is used."""
    return WIDE.format(kinds=cards // 8, coins=cards - 3 * (cards // 8) - 1)


def secrets_game(rules, copies=1):
    lines = [*rules.split("\n"), "ask q: finish", "end with winner p"]
    return SECRETS.format(copies=copies) + "".join(f"    {line}\n" for line in lines)


def generated_secrets(seed):
    """Its options tell what a hand lacks, or would if it were not for the secrets around them."""
    writer = Writer(seed, SECRET_FORMS)
    pick = writer.random.choice

    def ask():
        options = [writer.fill(option, 2) for option in writer.random.sample(SECRET_OPTIONS, 2)]
        return writer.under("ask p:", [*options, f"otherwise {pick(['rest', 'yield', 'fold'])}"])

    def lines():
        return [writer.value("line", 2) for _ in range(pick([0, 1, 2]))]

    def part():
        head = pick(["", "", "if {flag}:", "repeat 2:"])
        body = [*lines(), *ask(), *lines()]
        body += [writer.fill("if {flag}: break", 1)] if head == "repeat 2:" and pick([0, 0, 1]) else []
        return writer.under(writer.fill(head, 1), body) if head else body

    return secrets_game("\n".join([*part(), *part()]), copies=pick([1, 1, 1, 2]))
