"""Cards with state, supplies, decks and long ranges: what the server sends, and what a person can do with it."""

import json

import pytest
from visiting import SPECTATOR

try:
    from playwright.sync_api import expect
except ImportError:  # the `chromium` fixture says so
    expect = None

DUEL = """
format: 1
name: Duel
players: 2
deck:
  - {name: Imp, attack: 2, health: 3, text: It bites., copies: 4}
  - {name: Axe, attack: 1, text: It cuts., copies: 2}
  - {name: Banner, cost: 4, copies: 2}
  - {name: Wisp, cost: 1}
tokens: [Wisp]
zones:
  shop: {piles: [Banner]}
  board: {per: player, shows: {attack: power, health: health_left}, turned: tired}
  gear: {per: card}
  bin: {seen_by: top}
counters:
  life: {per: player, start: 9}
  tally: {bookkeeping: true, start: 77}
  damage: {per: card}
  age: {per: card, bookkeeping: true}
  tired: {per: card, start: false}
terms: |
  power(c) = c.attack + sum(c.gear.attack)
  health_left(c) = c.health - c.damage
  loose(name) = [c for c in deck if c.name == name]
  ours = board[player 1]
  theirs = board[player 2]
phases:
  game: |
    for p in players:
      move random(loose(Imp)) to p.board
      imp = random(loose(Imp))
      move imp to p.board
      move random(loose(Axe)) to imp.gear
      imp.age = 5
    take turns p in [player 1]:
      ask p:
        attack with c in ours at t in theirs + player 2 if not c.tired:
          c.tired = true
          if t in players: t.life -= power(c)
          else: t.damage += 1
        smash c in theirs.gear: move c to bin
        buy c in shop: move c to p.board; create Wisp in p.board
        wager n in 10..5000000: p.life = n
        stop: end with score tally
"""

BATTLE = """
format: 1
name: Battle
players: 2
deck:
  - {name: Bog, place: wild, type: land, cost: 0, text: It pays., copies: 7}
  - {name: Elk, cost: 2}
  - {name: Yak, cost: 3}
  - {name: Rat, place: wild, type: beast, cost: 1, toughness: 1, text: It gnaws., copies: 6}
zones:
  hand: {per: player, seen_by: owner}
  lands: {per: player, turned: tapped}
  army: {per: player, shows: {toughness: health, power: health}}
counters:
  hunted:
  tapped: {per: card, start: false}
  sick: {per: card, start: true}
  blocking: {per: card}
  aim: {per: card}
terms: |
  health(c) = c.toughness
  loose(name) = [c for c in deck if c.name == name]
phases:
  game: |
    ann = player 1
    bob = player 2
    repeat 7: move random(loose(Bog)) to ann.lands
    repeat 2: first([c for c in ann.lands if not c.tapped]).tapped = true
    repeat 3: move random(loose(Rat)) to bob.army
    bob.army.sick = false
    move random(loose(Rat)) to ann.army
    repeat 2: move random(loose(Rat)) to ann.hand
    turn of bob:
      repeat:
        ask ann:
          block with c in ann.army at t in bob.army: c.blocking = t
          aim t in bob.army + bob: first(ann.army).aim = t; hunted = t
          hunt: hunted = random(ann.hand)
          follow: hunted = first(ann.army)
          tap cs in subsets([c for c in ann.lands if not c.tapped], 1, 3): cs.tapped = true
          stop: end drawn
"""


@pytest.fixture
def battle(serve, tmp_path):
    (tmp_path / "battle.yaml").write_text(BATTLE, "utf-8")
    return serve(tmp_path / "battle.yaml")


@pytest.fixture
def duel(serve, tmp_path):
    (tmp_path / "duel.yaml").write_text(DUEL, "utf-8")
    return serve(tmp_path / "duel.yaml")


def test_no_byte_shows_which_copy_a_card_is(duel):
    sent = set()
    for seed in range(8):
        keys = duel.deal(state=duel.game().start(seed))
        ann, watcher = duel.sit(keys[0]), duel.sit(keys[SPECTATOR])
        for verb in ("attack with", "smash", "attack with"):
            ann.play(verb, watcher)
        sent.add((*ann.received, *watcher.received))
    assert len(sent) == 1
    armed = {"gear": {"count": 1, "cards": ["Axe"], "states": [{}]}}
    assert ann.table["piles"]["board/0/"]["states"] == [
        {"turned": True, "shows": [["attack", 2], ["health", 3]]},
        {"turned": True, "shows": [["attack", 3], ["health", 3]], "zones": armed},
    ]


def test_a_counter_says_which_open_copy_it_holds(battle):
    sent = set()
    for seed in range(3):
        ann = battle.sit(battle.deal(state=battle.game().start(seed))[0])
        assert ann.play("hunt")["held"] == {}  # nothing sets apart a copy in a hand
        ann.play("follow")
        table = ann.play("block with")
        sent.add(tuple(ann.received))
    assert len(sent) == 1
    assert table["held"] == {"hunted//": "Ann's Rat"}
    assert table["piles"]["army/0/"]["states"][0]["counters"] == [["sick", True], ["blocking", "Bob's Rat #1"]]
    theirs = [(rat["number"], rat.get("held"), rat.get("counters")) for rat in table["piles"]["army/1/"]["states"]]
    assert theirs == [(1, True, None), (2, None, None), (3, None, None)]
    assert table["piles"]["hand/0/"]["states"] == [{}, {}]
    at_bob = {"joiner": "", "text": "Bob", "seat": 1}
    ann.send(type="move", number=3, offer=[o["arguments"] for o in table["offers"]].index([at_bob]))
    assert ann.next("turn")["piles"]["army/0/"]["states"][0]["counters"][-1] == ["aim", "Bob"]


def test_a_phone_stacks_copies_and_scrolls_to_the_targets(battle, browse):
    ann = browse(battle, f"/table/{battle.deal()[0]}", phone=True)
    ann.page.set_viewport_size({"width": 375, "height": 420})
    lands, ours, theirs = (ann.page.get_by_role("group", name=n) for n in ("Your lands", "Your army", "Bob's army"))
    expect(ann.page.locator(".prompt")).to_contain_text("Your move.")
    expect(lands.locator(".left")).to_have_text(["×2", "×5"])
    expect(ann.page.locator(".near .field-zone").first).to_have_attribute("data-zone", "army")
    expect(lands.locator(".sort").first).to_have_text("land")
    expect(lands.locator(".values > span").first).to_have_css("display", "none")
    assert ours.locator(".stat").evaluate_all("all => all.map(e => e.scrollWidth <= e.clientWidth)") == [True, True]

    targets = theirs.get_by_role("button", name="3 of Rat.")
    expect(theirs.locator(".card").first).not_to_be_in_viewport(ratio=1)
    ours.get_by_role("button", name="Rat.").dispatch_event("click")
    expect(targets).to_be_in_viewport(ratio=1)
    ann.tap(targets)
    ann.tap(ann.button("Block with", exact=False))
    ann.wait_for_move(1)
    expect(ours.locator(".marks span")).to_have_text(["sick", "blocking Bob's Rat #1"])
    expect(theirs.locator(".number, .left")).to_have_text(["#1", "×2"])

    for left in (5, 4):
        ann.tap(lands.get_by_role("button", name=f"{left} of Bog."))
    ann.press("Tap Bog Bog")
    expect(lands.locator(".left")).to_have_text(["×4", "×3"])
    ann.press("Aim Bob")
    expect(ann.page.locator(".middle .counter")).to_have_text("hunted Bob")


def test_a_long_range_is_not_listed_and_takes_only_its_numbers(duel, stored):
    keys = duel.deal()
    ann = duel.sit(keys[0])
    wager = ann.offer("wager")
    assert ann.table["offers"][wager]["range"] == {"joiner": "", "least": 10, "most": 5_000_000}
    for amount in (9, 5_000_001, None, "12", 12.5, True):
        ann.send(type="move", number=0, offer=wager, amount=amount)
        assert ann.next("refused")["text"] == "The number must be from 10 to 5,000,000."
    ann.send(type="move", number=0, offer=wager, amount=5_000_000)
    assert ann.next("turn")["counts"]["life/0/"] == 5_000_000
    assert stored() == ["wager 5000000"]


def test_a_stored_table_reopens_with_the_state_of_its_cards(duel):
    keys = duel.deal()
    ann = duel.sit(keys[0])
    for verb in ("attack with", "buy", "smash"):
        before = ann.play(verb)
    duel.stop()
    duel.start()
    after = duel.sit(keys[0]).table
    assert '["damage", 1]' in json.dumps(after["piles"])
    assert [after[part] for part in ("piles", "counts", "offers")] == [
        before[part] for part in ("piles", "counts", "offers")
    ]


def test_the_copy_that_is_tapped_is_the_one_that_is_played(duel, browse):
    ann = browse(duel, f"/table/{duel.deal()[0]}")
    ours, theirs = (ann.page.get_by_role("group", name=name) for name in ("Your board", "Bob's board"))
    ann.wait_for_the_turn()
    expect(theirs.get_by_role("button", name="Imp.")).to_have_count(0)  # a target waits for its attacker
    ann.tap(ours.get_by_role("button", name="With Axe"))
    ann.tap(theirs.get_by_role("button", name="With Axe"))
    ann.wait_for_move(1)
    tired = ours.locator(".card[data-turned]")
    expect(tired).to_have_accessible_name("Imp. Attack 3 (printed 2), health 3. Turned, with Axe. It bites.")
    expect(tired).to_have_css("rotate", "90deg")
    hurt = theirs.locator(".piece")
    expect(hurt.locator("[data-change=down]")).to_have_text("2health")
    expect(hurt.locator(".marks span")).to_have_text(["damage 1"])

    ann.tap(ours.get_by_role("button", name="Imp."))
    ann.press("Bob")
    ann.wait_for_move(2)
    expect(ann.page.get_by_role("region", name="Bob")).to_contain_text("life 7")

    ann.tap(hurt.get_by_role("button", name="Axe. Attack 1"))
    ann.tap(ann.page.locator("button.move.primary"))
    ann.wait_for_move(3)
    expect(theirs.locator('[data-name="Axe"]')).to_have_count(0)
    expect(ann.page.get_by_role("group", name="Bin, 1 card").get_by_role("img")).to_have_accessible_name(
        "Axe. Attack 1, health 0. It cuts."
    )

    ann.tap(ann.page.get_by_role("group", name="Banner, 2 left").get_by_role("button"))
    ann.wait_for_move(4)
    expect(ann.page.get_by_role("group", name="Banner, 1 left")).to_contain_text("4cost")
    expect(ours.locator('[data-name="Wisp"]')).to_have_count(1)
    expect(ours.locator('[data-name="Wisp"] .stat')).to_have_count(0)
    expect(ann.page.locator(".felt")).not_to_contain_text("tally")
    expect(ann.page.locator('[data-zone="reserve"]')).to_have_count(0)
    expect(ann.page.locator(".progress")).to_have_text("Round 5, turn 5")


def test_a_phone_reads_a_card_changes_its_target_and_names_a_number(duel, browse, stored):
    ann = browse(duel, f"/table/{duel.deal()[0]}", phone=True)
    ours, theirs = (ann.page.get_by_role("group", name=name) for name in ("Your board", "Bob's board"))
    ann.wait_for_the_turn()
    ann.tap(theirs.get_by_role("img", name="With Axe"))
    expect(ann.page.locator("dialog .card .text")).to_have_text(["It bites.", "It cuts."])
    ann.press("Close")
    ann.tap(ours.get_by_role("button", name="With Axe"))
    ann.tap(theirs.get_by_role("button", name="With Axe"))
    ann.tap(theirs.get_by_role("button", name="Imp. Attack 2"))
    expect(ann.page.locator(".reading")).to_have_text("Imp Attack 2, health 3. It bites.")
    ann.tap(ann.button("Attack with", exact=False))
    ann.wait_for_move(1)
    assert stored() == ["attack with Imp (with Axe) at Imp (no gear)"]

    field = ann.page.get_by_role("spinbutton", name="Wager")
    field.fill("9")
    ann.press("Wager")
    ann.page.get_by_role("slider").fill("4000")
    expect(field).to_have_value("4000")
    field.fill("4321")
    assert (ann.unnamed(), ann.is_too_wide()) == ([], False)
    ann.press("Wager 4,321")
    ann.wait_for_move(2)
    assert stored()[1:] == ["wager 4321"]
    ann.press("Stop")
    expect(ann.page.get_by_role("heading", name="The game is over, with a score of 77.")).to_be_visible()


def test_the_form_offers_a_deck_to_each_seat_that_exists(serve, browse, small_game):
    rules = "for p in players: move p.deck to p.hand\nask player 1:\n  stop: end drawn"
    decks = "decks: {red: suit == hearts, black: suit == spades}\n"
    server = serve(small_game(rules, decks, players="{default: 3, min: 2, max: 3}"))
    ann = browse(server, f"/new/{server.own_game()}")
    for seat, deck in enumerate(("Deck: Black", "Deck: Red", "Deck: Red"), 1):
        ann.page.get_by_label(f"Deck for seat {seat}").select_option(label=deck)
    expect(ann.page.get_by_text("House rules")).to_have_count(0)
    ann.page.get_by_role("combobox", name="Players").select_option("2")
    expect(ann.page.get_by_label("Deck for seat")).to_have_count(2)
    ann.press("Deal the cards")
    expect(ann.page.get_by_role("region", name="Player 1")).to_contain_text("deck black")
    expect(ann.page.get_by_role("region", name="Owl")).to_contain_text("deck red")


def test_a_hidden_card_that_is_paid_for_stays_with_its_choice(serve, small_game):
    rules = "p = player 1; deal 1 to p.hand\nask p:\n  play c in p.hand: p.points -= 2; move c to table\nend drawn"
    server = serve(small_game(rules))
    keys = server.set_table()
    ann, bob = server.sit(keys[0]), server.sit(keys[1])
    ann.play("play", bob)
    beat = bob.table["beats"][0]
    assert [event["event"] for event in beat["events"]] == ["choice", "count", "move"]
    assert {"card": "2C"} in beat["told"][0]["words"]
