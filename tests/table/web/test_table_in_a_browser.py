"""The page in real Chromium. Every test here also fails on an error in the console or a call to another host."""

import json
import re
from types import SimpleNamespace

import pytest
import rulesrun
from PIL import Image
from visiting import SPECTATOR

try:
    from playwright.sync_api import expect
except ImportError:  # the `chromium` fixture says so
    expect = None

MARKUP = "<img src=x onerror=a()>"
CARDS = """
gather to deck; shuffle deck; deal 4 to hand
ask player 1:
  lay s in subsets(hand[player 1], 2, 3): move s to table
  pass
ask player 1:
  play c in hand[player 1]: move c to table
end drawn
"""


@pytest.fixture
def holding_four_aces(serve, small_game):
    server = serve(small_game(CARDS))
    state = server.game().start(1, ["AC", "2C", "AD", "2D", "AH", "2H", "AS", "2S"])
    return server, f"/table/{server.deal(state=state)[0]}"


def test_two_browsers_play_attack_and_defense_to_the_end(serve, browse, run, tmp_path, monkeypatch):
    monkeypatch.setattr("rulesrun.table.web.rooms.secrets", SimpleNamespace(randbits=lambda _: 1))
    server = serve()
    ann = browse(server)
    ann.page.get_by_role("link", name="Attack and Defense").click()
    ann.page.get_by_label("Who plays seat 2").select_option("A person")
    ann.page.get_by_label("Name for seat 1").fill("Ann")
    ann.page.get_by_label("Name for seat 2").fill("Bob")
    ann.page.get_by_text("House rules").click()
    ann.page.get_by_label("Starting blood").fill("4")
    ann.press("Deal the cards")
    expect(ann.page.get_by_role("img", name="QR code for Bob")).not_to_have_js_property("naturalWidth", 0)
    links = [ann.page.get_by_label(f"Link for {name}").input_value() for name in ("Ann", "Bob")]
    ann.page.goto(links[0])
    bob = browse(server, links[1].removeprefix(server.url), phone=True)
    expect(bob.page.get_by_role("region", name="Ann")).to_contain_text("blood 4")
    expect(bob.page.get_by_role("group", name="Your hand, 4 cards").get_by_role("img")).to_have_count(4)
    expect(bob.page.get_by_role("group", name="Ann's hand, 4 cards").get_by_role("img")).to_have_count(0)

    played = []
    ann.wait_for_move(0)
    while not ann.page.locator(".result").count():
        mover = ann if ann.page.get_by_role("region", name="Ann, to move").count() else bob
        button = mover.button(re.compile("^(Attack|Fight|Counterattack)$"))
        played.append(button.inner_text().lower())
        mover.tap(button)
        for browser in (ann, bob):
            if played[-1] != "attack" and browser.wait_for_move_or_a_pause(len(played)):
                browser.go_on()
            browser.wait_for_move(len(played))

    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="Record").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert [turn["move"] for turn in json.loads(path.read_text("utf-8"))["log"][1:]] == played
    state = rulesrun.load_record(path)
    assert (state.outcome, min(state.scores)) == ("won", 0)
    verdict = f"{['Ann', 'Bob'][state.winners[0]]} wins!"
    assert verdict in run("replay", path).stdout
    for browser in (ann, bob):
        expect(browser.page.get_by_role("heading", name=verdict)).to_be_visible()

    ann.press("Rematch")
    bob.press("Join the rematch")
    for browser, other in ((ann, "Bob"), (bob, "Ann")):
        browser.wait_for_move(0)
        expect(browser.page.get_by_role("region", name=other)).to_contain_text("blood 4")
        expect(browser.page.get_by_role("region", name=other)).not_to_contain_text("away")


@pytest.mark.slow
@pytest.mark.optimised
def test_every_bundled_game_takes_a_few_moves_on_a_phone(serve, browse, stored, bundled):
    server = serve()
    game = server.game(bundled)
    keys = server.deal(bundled, players=["human", *["random"] * (game.players - 1)])
    ann, made = browse(server, f"/table/{keys[0]}", phone=True), 0
    while made < 3 and ann.wait_for_the_turn():
        assert not ann.is_too_wide()
        ann.make_any_move()
        made += 1
    state, own = game.start(1), 0
    for move in stored():
        own += state.player == 0
        state.play(move)
    assert own == made > 0
    assert made == 3 or state.over
    assert ann.unnamed() == []


def test_a_child_taps_the_pile_and_sees_the_cards_fly(serve, browse, stored):
    server = serve()
    state = server.game("life_and_death").start(1)
    keys = server.deal("life_and_death", state, ["human", "random"])
    ann = browse(server, f"/table/{keys[0]}", phone=True, animated=True)
    expect(ann.page.get_by_text("Tap your pile to flip.").first).to_be_visible()
    ann.page.evaluate("""() => {
        window.flown = new Set();
        const note = (node) => node.matches?.(".flying") && flown.add(node.firstChild.dataset.name);
        new MutationObserver((changes) => changes.forEach((change) => change.addedNodes.forEach(note)))
            .observe(document.body, {childList: true});
    }""")
    ann.tap(ann.page.get_by_role("group", name="Your pile, 16 cards"))
    ann.wait_for_move(2)
    assert stored() == ["flip", "flip"]
    state.play("flip")
    state.play("flip")
    flipped = {card for event in state.history(0, since=1) for card in event.get("cards", [])}
    assert len(flipped) == 2
    assert flipped <= set(ann.page.evaluate("[...flown]"))


def test_a_subset_is_chosen_by_tapping(holding_four_aces, browse, stored):
    ann = browse(*holding_four_aces, phone=True)
    ann.tap_card("ace of clubs")
    expect(ann.button("ace of clubs")).to_have_attribute("aria-pressed", "true")
    expect(ann.button("Lay", exact=False)).to_have_count(0)
    for suit in ("diamonds", "hearts", "spades"):  # a fourth is one too many
        ann.tap_card(f"ace of {suit}")
    expect(ann.page.get_by_role("button", pressed=True)).to_have_count(3)
    ann.tap_card("ace of diamonds")
    assert stored() == []
    ann.press("Lay ace of clubs ace of hearts")
    ann.wait_for_move(1)
    ann.tap_card("ace of spades")
    ann.wait_for_move(2)
    assert stored() == ["lay AC AH", "play AS"]


def test_places_in_a_layout_are_tapped(serve, browse, stored):
    server = serve()
    ann = browse(server, f"/table/{server.deal('golf', players=['human', *['random'] * 3])[0]}")
    for place in (2, 6):
        ann.press(f"grid {place}, 1 card")
    ann.press("Turn up 2 6")
    expect(ann.page.get_by_role("group", name="Your grid").get_by_role("img")).to_have_count(2)
    assert "turn_up 2 6" in stored()


def test_a_game_is_played_by_keyboard_alone(holding_four_aces, browse, stored):
    ann = browse(*holding_four_aces)
    keyboard, focused = ann.page.keyboard, ann.page.locator(":focus")

    def press(*keys, then):
        for key in keys:
            keyboard.press(key)
        expect(focused).to_have_accessible_name(then)

    ann.wait_for_the_turn()
    press("Tab", "Tab", then="Rules")
    press("Enter", then="Close")
    press("Escape", then="Rules")
    press("ArrowRight", then="ace of clubs")
    press("Space", "Escape", "ArrowRight", then="ace of diamonds")
    press("Space", "ArrowRight", "ArrowRight", "Enter", then="ace of spades")
    press("ArrowRight", then="Lay ace of diamonds ace of spades")
    press("Enter", then="ace of clubs")
    press("Tab", then="ace of hearts")
    press("Enter", then="Rematch")
    assert stored() == ["lay AD AS", "play AH"]


def test_a_screen_reader_is_told_the_cards_the_turn_and_the_news(holding_four_aces, browse):
    server, path = holding_four_aces
    ann = browse(server, path)
    spoken = ann.page.locator("[aria-live]")
    expect(spoken).to_contain_text("Your turn. Tap 2 to 3 cards to lay.")
    hand = ann.page.get_by_role("region", name="Ann, to move").get_by_role("group", name="Your hand, 4 cards")
    for suit, sign in (("clubs", "♣"), ("diamonds", "♦"), ("hearts", "♥"), ("spades", "♠")):
        expect(hand.get_by_role("button", name=f"ace of {suit}")).to_contain_text(sign)
    ann.press("Pass")
    ann.wait_for_move(1)
    ann.tap_card("ace of hearts")
    expect(spoken).to_contain_text("You play ace of hearts.")
    expect(spoken).to_contain_text("The game is a draw.")
    ann.press("Replay")
    assert ann.unnamed() == []


def test_the_other_pages_name_their_controls_and_fit_a_phone(serve, browse):
    server = serve()
    ann = browse(server, phone=True)
    invitation = f"/invite/{server.set_table('hearts', ['human'] * 4)['host']}"
    for path, last in (("/", "Whist"), ("/new/attack_and_defense", "Deal the cards"), (invitation, "Watch")):
        ann.page.goto(server.url + path)
        ann.page.get_by_text(last, exact=True).wait_for()
        for summary in ann.page.locator("summary").all():
            summary.click()
        assert (ann.unnamed(), ann.is_too_wide()) == ([], False)


def test_markup_stays_text(serve, browse, small_game):
    deck = json.dumps([{"name": "<b>Imp</b>", "kind": "<i>k</i>", "text": MARKUP, "copies": 4}])
    rules = (
        f'gather to deck; deal 1 to hand; say "{MARKUP}"\n'
        "ask player 1:\n  play c in hand[player 1]: move c to table; points[player 1] = 1\nend with highest points"
    )
    path = small_game(rules, f"about: {MARKUP}\nrules: {MARKUP}\n", deck)
    path.write_text(path.read_text("utf-8").replace("Small", MARKUP), "utf-8")
    ann = browse(serve(path))

    def shows_as_text(*selectors):
        for selector in selectors:
            expect(ann.page.locator(selector).first).to_contain_text(MARKUP)
        assert ann.page.locator("img[src=x]").count() == 0

    shows_as_text(".tiles strong", ".tiles .text span")
    ann.page.get_by_role("link", name=MARKUP).click()
    ann.page.get_by_label("Who plays seat 2").select_option("A person")
    ann.page.get_by_label("Name for seat 1").fill(MARKUP)
    shows_as_text("h1", ".about")
    ann.press("Deal the cards")
    shows_as_text(".invitations h2")
    ann.page.goto(ann.page.get_by_label(f"Link for {MARKUP}").input_value())
    shows_as_text("h1", ".near h2", ".card .text", ".news", ".log")
    expect(ann.page.locator(".card .title")).to_have_text("<b>Imp</b>")
    ann.press("Rules")
    shows_as_text("dialog .rules")
    ann.press("Close")
    ann.tap(ann.button("<b>Imp</b>", exact=False))
    shows_as_text(".result h2", ".scores")


def test_a_custom_card_shows_its_values_text_and_picture(serve, browse, small_game, tmp_path, stored):
    (tmp_path / "art").mkdir()
    Image.new("RGB", (31, 20), "orange").save(tmp_path / "art" / "miner.png")
    (tmp_path / "cards.csv").write_text(
        "name,quantity,cost,text,image\nMiner,4,7,Gain 2 gold.,art/miner.png\n", "utf-8"
    )
    rules = "gather to deck; deal 1 to hand\nask player 1:\n  play c in hand[player 1]: move c to table\nend drawn"
    server = serve(small_game(rules, deck="cards.csv"))
    keys = server.set_table()
    (tmp_path / "art" / "miner.png").unlink()  # the table keeps its own
    ann = browse(server, f"/table/{keys[0]}", phone=True)
    card = ann.button("Miner. Cost 7. Gain 2 gold.")
    expect(card.locator("img")).to_have_js_property("naturalWidth", 31)
    for part in (card.locator("img"), *(card.get_by_text(text, exact=True) for text in ("Miner", "7", "Gain 2 gold."))):
        expect(part).to_be_visible()
    # On a phone the print is small, so the first tap only shows it.
    ann.tap(card)
    expect(ann.page.get_by_role("region", name="Your moves")).to_contain_text("Miner Cost 7. Gain 2 gold.")
    ann.press("Play Miner")
    ann.wait_for_move(1)
    assert stored() == ["play Miner"]


def test_the_page_follows_the_description_of_a_face(serve, browse, small_game, tmp_path):
    Image.new("RGB", (12, 12), "gold").save(tmp_path / "coin.png")
    (tmp_path / "cards.csv").write_text(
        "name,side,hit,life,id,text\nElf,a,+2,0,71,**Pay** {hit} [gold]\nElf,b,1,1,72,\n"
    )
    more = "decks: {a: side == a, b: side == b}\nface: {bottom_left: hit, bottom_right: life, hide: id,\n"
    more += "  icons: {gold: coin.png}, colours: {a: '#00ff00'}, backs: {b: '#ff0000'}}\n"
    rules = "for p in players: move p.deck to p.hand\nask player 1:\n  stop\nend drawn"
    server = serve(small_game(rules, more, "cards.csv"))
    ann = browse(server, f"/table/{server.set_table(params={'deck_1': 'a', 'deck_2': 'b'})[0]}")
    card = ann.page.locator('.card[data-name="Elf (a)"]')
    expect(card.locator(".title, .stat, [data-bold]")).to_have_text(["+2hit", "0life", "Elf", "Pay"])
    expect(card.locator(".text img")).to_have_js_property("naturalWidth", 12)
    expect(card).not_to_contain_text("71")
    expect(card).to_have_css("--colour", "#00ff00")
    expect(ann.page.locator('.back[data-at="hand/1/"]')).to_have_css("--back", "#ff0000")


def test_a_reload_a_double_tap_and_a_lost_connection_change_nothing(serve, browse, counting, stored):
    server = serve(counting)
    ann = browse(server, f"/table/{server.deal(players=['human', 'human'])[0]}")
    bob_key, hand = server.store.keys(1)[1], ann.page.get_by_role("group", name="Your hand")
    ann.wait_for_the_turn()
    cards = hand.aria_snapshot()
    ann.button("Tick").evaluate("(button) => { button.click(); button.click(); }")
    ann.wait_for_move(1)
    server.sit(bob_key).play("tick")

    ann.page.reload()
    ann.wait_for_the_turn()
    assert hand.aria_snapshot() == cards
    expect(ann.page.locator(".log .choice")).to_have_text(
        ["You tick and score 1 point.", "Bob ticks and scores 1 point."]
    )

    server.stop()
    expect(ann.page.get_by_role("alert")).to_have_text("The connection is lost. Trying again…")
    ann.press("Tick")
    server.start()
    ann.wait_for_move(3)
    expect(ann.page.get_by_role("alert")).to_be_hidden()
    assert stored() == ["tick"] * 3


def test_a_tap_counts_though_someone_arrives_during_it(serve, browse, counting, stored):
    server = serve(counting)
    keys = server.deal()
    ann = browse(server, f"/table/{keys[0]}")
    ann.button("Tick").hover()
    ann.page.evaluate("""() => {
        const parse = JSON.parse;
        window.arrival = new Promise((resolve) => {
            JSON.parse = (text) => (text?.includes("[0,1]") && setTimeout(resolve), parse(text));
        });
    }""")
    ann.page.mouse.down()
    bob = server.sit(keys[1])
    ann.page.evaluate("arrival")
    ann.page.mouse.up()
    bob.next("turn")
    assert stored() == ["tick"]


def test_a_spectator_sees_no_hand_until_the_replay(serve, browse, counting):
    server = serve(counting)
    keys = server.deal(state=server.game().start(1, ["AC", "2C", "AD", "2D"]))
    watcher = browse(server, f"/table/{keys[SPECTATOR]}")
    faces = watcher.page.locator(".felt").get_by_role("img")
    expect(watcher.page.get_by_text("Waiting for Ann")).to_be_visible()
    server.sit(keys[0]).play("tick")
    server.sit(keys[1]).play("stop")
    expect(watcher.page.get_by_role("heading", name="Ann wins!")).to_be_visible()
    expect(faces).to_have_count(0)
    watcher.press("Replay")
    expect(watcher.page.get_by_text("Move 2 of 2")).to_be_visible()
    watcher.press("Back")
    expect(watcher.page.get_by_text("Move 1 of 2")).to_be_visible()
    expect(watcher.page.get_by_role("group", name="Bob's hand").get_by_role("img", name="2 of clubs")).to_be_visible()
    watcher.press("Done")
    expect(watcher.page.get_by_role("heading", name="Ann wins!")).to_be_visible()
    expect(faces).to_have_count(0)


def test_the_author_sees_a_fault_and_then_the_mended_game(serve, browse, counting, run):
    sound = counting.read_text("utf-8")
    counting.write_text(sound.replace("p.points", "p.pionts"), "utf-8")
    author = browse(serve(counting))
    author.page.get_by_role("link", name="Your file").click()
    assert author.page.locator(".problem").text_content() == run("validate", counting).stdout.split("\n\n")[0]
    counting.write_text(sound.replace("tick", "tock").replace("counters:", "counters:\n  idle:"), "utf-8")
    author.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(author.page.get_by_text("The game file has")).to_contain_text("warning")
    expect(author.page.locator(".problem")).to_be_hidden()
    author.page.get_by_label("Who plays seat 2").select_option("Random bot")
    author.press("Deal the cards")
    expect(author.button("Tock")).to_be_visible()


def test_a_wrong_link_says_so(serve, browse):
    lost = browse(serve(), "/table/nonsense")
    expect(lost.page.get_by_role("alert")).to_contain_text("There is no table at this link.")
    expect(lost.page.get_by_role("link", name="All games")).to_be_visible()


def test_cards_turned_up_in_a_face_down_pile_are_drawn_where_they_lie(serve, browse, small_game):
    rules = "deal 1 to box\nfor c in [KS, 9H]: move c to box; reveal top(box)\ndeal 1 to box\n"
    server = serve(small_game(rules + "ask player 1:\n  go\nend drawn"))
    ann = browse(server, f"/table/{server.deal()[0]}")
    ann.wait_for_the_turn()
    cards = ann.page.locator('[data-zone="box"] .card').all()
    assert [card.get_attribute("data-name") for card in cards] == [None, "KS", "9H", None]
