"""What a person at the page can follow, and what the host can put right there."""

import json
import threading

import pytest
from rulesrun.engine.game import position_of, rules_of
from rulesrun.engine.moves import random_move
from rulesrun.table.narration.naming import Naming
from rulesrun.table.narration.narrator import Narrator
from visiting import PATIENCE, SPECTATOR

try:
    from playwright.sync_api import expect
except ImportError:  # the `chromium` fixture says so
    expect = None

# The lines of the slip that lie wholly on the screen, with nothing in front of them.
IN_SIGHT = """() => [...document.querySelectorAll(".slip li")].filter((line) => {
    const {left, top, width, height} = line.getBoundingClientRect();
    return [top + 2, top + height - 2].every((y) => line.contains(document.elementFromPoint(left + width / 2, y)));
}).map((line) => [...line.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((n) => n.data).join(""))"""
MELDS = """
deal 4 to hand
ask player 1:
  meld cards in [[2C, 4C]]: move cards to table
  discard c in hand[player 1]: move c to box
end drawn
"""


def until_a_deal_ends(game):
    state, last = game.start(1), []
    narrator = Narrator(Naming(rules_of(game).checked, ["x"] * game.players), 0)
    while not (state.over or any(passage.pause for passage in last)) and state.moves_played < 400:
        state.play(random_move(position_of(state)))
        last = narrator.since(state, state.moves_played)
    return state


def moves_of(state):
    return [turn.text for turn in position_of(state).turn.since(1)]


def script_the_bots(monkeypatch, moves):
    """Each makes the next of these moves, when the test lets it."""
    allowed = threading.Semaphore(0)

    def bot(state):
        assert allowed.acquire(timeout=PATIENCE)
        return moves[state.moves_played]

    monkeypatch.setattr("rulesrun.table.web.room.SeatedBot", lambda *_: bot)
    return allowed


@pytest.mark.slow
@pytest.mark.optimised
def test_every_bundled_game_keeps_each_score_in_sight_on_a_phone(serve, browse, bundled, monkeypatch):
    """It watches the last moves of a deal, or of the game, from the first seat."""
    server = serve()
    state = until_a_deal_ends(server.game(bundled))
    allowed, turns = script_the_bots(monkeypatch, moves_of(state)), position_of(state).turn.since(1)
    keys, first = server.deal(bundled), max(len(turns) - 4, 0)
    table = server.store.find(keys[0])[0]
    for turn in turns[:first]:
        server.store.add_turn(table, turn, False)
    monkeypatch.setattr("rulesrun.table.web.room.Room._bot_to_move", lambda room: room.state.moves_played < len(turns))
    ann, sent, seen = browse(server, f"/table/{keys[0]}", phone=True), [], []
    ann.page.on("websocket", lambda socket: socket.on("framereceived", lambda text: sent.append(json.loads(text))))
    ann.page.reload()
    for number in range(first, len(turns) + 1):
        while ann.wait_for_move_or_a_pause(number):
            seen += ann.page.evaluate(IN_SIGHT)
            ann.go_on()
        seen += (lines := ann.page.evaluate(IN_SIGHT))
        assert len(lines) == ann.page.locator(".slip li").count() and not ann.is_too_wide()
        allowed.release()
    beats = [beat for frame in sent if frame["type"] == "turn" for beat in frame["beats"]]
    reckoned = [line for beat in beats if beat.get("reckoning") for line in beat["told"]]
    assert {"".join(word for word in line["words"] if isinstance(word, str)) for line in reckoned} <= set(seen)
    assert reckoned or not rules_of(state.game).checked.score


def test_the_end_of_a_deal_waits_for_each_reader_alone_and_survives_a_reload(serve, browse, small_game):
    rules = "repeat 2:\n  gather to deck; deal 1 to hand\n  ask player 1:\n    nod\n  reveal hand; player 2.points += 3"
    server = serve(small_game(rules + "\nend with highest points"))
    keys = server.set_table()
    ann, bob = (browse(server, f"/table/{keys[seat]}", phone=True) for seat in (0, 1))
    bob.wait_for_move(0)
    ann.press("Nod")
    for browser, line in (ann, "Bob shows  and scores 3 points."), (bob, "You show  and score 3 points."):
        assert browser.wait_for_move_or_a_pause(1) and line in browser.page.evaluate(IN_SIGHT)
        expect(browser.page.locator(".felt .card[data-name]")).to_have_count(2)
    ann.page.reload()
    expect(ann.page.locator(".slip")).to_contain_text("and scores 3 points.")
    ann.press("OK")
    ann.page.reload()
    expect(ann.button("Nod")).to_be_visible()
    expect(ann.page.locator(".slip")).to_be_hidden()
    ann.press("Nod")
    expect(ann.page.get_by_role("list", name="Scores")).to_have_text("Points:Ann 0Bob 6")
    bob.go_on()
    expect(bob.page.locator(".slip")).to_contain_text("score 3 points (6 in all).")


def test_a_tap_only_picks_a_card_while_the_cards_can_do_several_things(serve, browse, small_game, stored):
    server = serve(small_game(MELDS))
    ann = browse(server, f"/table/{server.set_table()[0]}", phone=True)
    ann.tap_card("6 of clubs")
    expect(ann.page.locator("button.move.primary")).to_contain_text("Discard")
    ann.tap_card("2 of clubs")
    expect(ann.page.locator("button.move")).to_have_count(2)
    expect(ann.page.locator("button.move.primary")).to_have_count(0)
    assert stored() == []


def test_by_keyboard_the_move_is_next_once_its_cards_are_picked_and_new_cards_are_marked(serve, browse):
    server = serve()
    keys = server.deal("hearts", players=["human", *["random"] * 3])
    ann = browse(server, f"/table/{keys[0]}")
    ann.wait_for_the_turn()
    for key in ["ArrowRight", "Enter"] * 3:
        ann.page.keyboard.press(key)
    expect(ann.page.locator(":focus")).to_contain_text("Pass")
    ann.page.keyboard.press("Enter")
    expect(ann.page.locator(".near .card .new")).to_have_count(3)


def test_a_replay_counts_each_tap_and_gives_the_log_back(serve, browse, counting):
    server = serve(counting)
    keys = server.set_table()
    ann, bob = server.sit(keys[0]), server.sit(keys[1])
    for mover, other in [(ann, bob), (bob, ann)] * 4:
        mover.play("tick", other)
    ann.play("stop")
    watcher = browse(server, f"/table/{keys[SPECTATOR]}", phone=True)
    watcher.press("Replay")
    watcher.press("Pause")
    watcher.page.get_by_role("slider").fill("1")
    watcher.button("Next").evaluate("(button) => { for (let taps = 0; taps < 5; taps++) button.click(); }")
    expect(watcher.page.get_by_text("Move 6 of 9")).to_be_visible()
    watcher.press("Done")
    watcher.press("Log")
    expect(watcher.page.locator("dialog .log .choice")).to_have_count(9)
    watcher.press("Close")
    watcher.button("More").dblclick()
    expect(watcher.page.locator("dialog")).to_have_count(1)


def test_guests_are_told_of_the_hosts_changes_and_follow_a_new_deal(serve, browse, counting):
    server = serve(counting)
    keys = server.set_table()
    host, bob = browse(server, f"/invite/{keys['host']}"), browse(server, f"/table/{keys[1]}", phone=True)
    watcher = browse(server, f"/table/{keys[SPECTATOR]}", phone=True)
    expect(watcher.page.get_by_text("You are watching.")).to_be_in_viewport()
    bob.wait_for_move(0)
    host.press("Change Ann's seat")
    host.page.get_by_label("New name").fill("Anna")
    host.press("Rename")
    expect(bob.page.get_by_text("Ann is now called Anna.")).to_be_visible()
    expect(bob.page.get_by_text("Waiting for Anna")).to_be_visible()
    host.press("Deal again")
    host.press("Yes, deal again")
    expect(bob.page).not_to_have_url(f"{server.url}/table/{keys[1]}")
    expect(bob.page.locator(".bulletin")).to_contain_text("The host has dealt again.")
    expect(host.page.get_by_label("Link for Bob")).to_have_value(bob.page.url)
    assert host.unnamed() == []


def test_the_hosts_page_shows_a_note_as_it_comes_and_keeps_it_after_a_rematch(serve, browse, counting):
    server = serve(counting)
    keys = server.set_table()
    host, ann = browse(server, f"/invite/{keys['host']}"), browse(server, f"/table/{keys[0]}", phone=True)
    expect(host.button("End the game")).to_be_visible()
    ann.press("Stop")
    ann.press("Rate it")
    ann.page.get_by_label("What worked").fill("Too <b>short</b>.")
    ann.press("Send to the host")
    expect(host.page.locator(".notes")).to_contain_text("Too <b>short</b>.")
    ann.press("Close")
    ann.press("Rematch")
    expect(ann.page).not_to_have_url(f"{server.url}/table/{keys[0]}")
    host.page.reload()
    expect(host.page.get_by_role("link", name="The next table")).to_be_visible()
    expect(host.page.locator(".notes")).to_contain_text("Too <b>short</b>.")


def test_the_form_remembers_and_the_list_loses_no_table(serve, browse):
    server = serve()
    ann = browse(server, "/new/life_and_death")
    ann.page.get_by_label("Name for seat 2").fill("Bob")
    expect(ann.page.get_by_label("Who plays seat 2")).to_have_value("human")
    ann.page.get_by_text("House rules").click()
    ann.page.get_by_role("spinbutton", name="First to").fill("3")
    ann.page.get_by_label("Variant").select_option("most_of_11")
    expect(ann.page.get_by_role("spinbutton", name="First to")).to_have_value("0")
    for _ in range(8):
        ann.press("Deal the cards")
        ann.page.get_by_label("Link for Bob").wait_for()
        ann.page.goto(f"{server.url}/new/life_and_death")
        expect(ann.page.get_by_label("Variant")).to_have_value("most_of_11")
    ann.page.goto(server.url)
    ann.page.locator(".own-tables a").first.click()
    ann.press("End the game")
    ann.press("Yes, end the game")
    expect(ann.page.get_by_role("heading", name="Life and Death is over")).to_be_visible()
    ann.page.goto(server.url)
    expect(ann.page.get_by_text("Finished: 1 game")).to_be_visible()
    ann.page.get_by_role("button", name="Remove").first.click()
    expect(ann.page.locator(".own-tables li")).to_have_count(7)


def test_the_form_shows_partners_and_no_variant_for_research(serve, browse):
    ann = browse(serve(), "/new/euchre")
    expect(ann.page.get_by_text("Partners: seat 1 and seat 3, against seat 2 and seat 4.")).to_be_visible()
    expect(ann.page.get_by_role("option", name="Openspiel")).to_have_count(0)


def test_typed_rules_outlast_a_save_and_a_failed_rematch_leads_to_the_form(serve, browse, small_game):
    game = small_game("ask player 1:\n  stop: player 1.points += prize\nend with highest points", "params: {prize: 1}")
    ann = browse(serve(game))
    ann.page.get_by_role("link", name="Small").click()
    ann.page.get_by_text("House rules").click()
    ann.page.get_by_label("Prize").fill("7")
    game.write_text(game.read_text().replace("name: Small", "name: Smaller"))
    ann.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(ann.page.get_by_role("heading", name="Smaller")).to_be_visible()
    expect(ann.page.get_by_label("Prize")).to_have_value("7")
    ann.press("Deal the cards")
    ann.press("Stop")
    game.write_text(game.read_text().replace("prize", "reward"))
    ann.press("Rematch")
    ann.page.get_by_role("link", name="Set the table afresh").click()
    expect(ann.page.get_by_text("The game no longer allows what you chose for prize.")).to_be_visible()
    assert ["400" in complaint for complaint in ann.complaints] == [True]
    ann.complaints.clear()
