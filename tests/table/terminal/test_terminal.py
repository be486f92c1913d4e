"""`play` as a person meets it: through a pipe, and on a real terminal."""

import os
import re
import select
import signal
import subprocess
import sys

import pytest
import rulesrun

YOU_AND_A_BOT = "--players", "human,random", "--seed", 1
CLEAR = "\x1b[3J"
TWO_HANDS = "deal 1 to hand\nrepeat 2:\n  ask each p in players:\n    wait\n    nod\nend drawn"


def test_enter_plays_life_and_death_to_its_end(run):
    shown = run("play", "life_and_death", *YOU_AND_A_BOT, "--names", "Ann,Bob", typed="\n" * 16).stdout
    assert shown.count("Press Enter to flip") == 16
    assert "Scores: Ann" in shown and "trick: " not in shown and "flipped" not in shown.split("A tie!")[0]
    last = shown.split("The end")[1]
    assert "You flip J♣. Bob flips Q♦ and takes both.\n" in last and "You │J♣ │  Bob │Q♦ │" in last
    assert "Cards won: you have 10, Bob has 22.\n  Bob wins the round." in last


def test_at_a_keyboard_the_end_of_a_deal_waits_with_its_cards(small_game):
    rules = "repeat 2:\n  gather to deck; deal 1 to hand\n  ask player 1:\n    nod\n  reveal hand; player 2.points += 3"
    game = small_game(rules + "\nend with highest points", deck="{name: [Owl, Fox]}")
    with Keyboard(game, *YOU_AND_A_BOT, NO_COLOR="1") as keyboard:
        keyboard.until("Press Enter to nod")
        waiting = re.sub(r"\x1b\[[0-9;]*m", "", keyboard.until("Press Enter to go on", "\n"))
        assert "Player 2 shows Fox and scores 3 points." in waiting and "│Fox│" in waiting and "gathered" not in waiting
        following = keyboard.until("Press Enter to nod", "\n")
        assert "gathered" in following and "scores" not in following and "Fox" not in following
        assert "go on" not in keyboard.until("Scores", "\n")


def test_piped_input_is_one_move_a_line_and_a_drawn_card_is_marked(run, small_game):
    rules = "repeat 2:\n  gather to deck; deal 1 to hand\n  repeat 2:\n    ask player 1:\n      draw: deal 1 to hand"
    game = small_game(rules + "\n  player 1.points += 1\nend with highest points", deck="{name: [A, B, C, D, E, F]}")
    shown = run("play", game, *YOU_AND_A_BOT, typed="\n" * 4).stdout
    assert "go on" not in shown and "Scores: Player 1 2" in shown
    assert "┌───┐┌new┐" in shown.split("to move")[2]


def test_auto_plays_forced_moves(run):
    shown = run("play", "life_and_death", *YOU_AND_A_BOT, "--auto", typed="").stdout
    assert "Scores:" in shown and "Press Enter" not in shown


def test_every_game_fits_80_columns(run, bundled):
    seats = ",".join(["human"] + ["random"] * (rulesrun.load(bundled).players - 1))
    result = run("play", bundled, "--players", seats, "--seed", 1, typed="rules\nlook\n" + "1\n" * 25)
    assert result.exit_code == 0
    assert max(map(len, result.stdout.splitlines())) <= 80


def test_a_wrong_entry_asks_again(run, tmp_path):
    record = tmp_path / "game.json"
    shown = run(
        "play", "attack_and_defense", "--players", "human", "--record", record, typed="7\ndance\n\npass\n"
    ).stdout
    assert "numbered from 1 to 2" in shown and "`dance` is not one of the moves" in shown
    assert rulesrun.load_record(record).moves_played == 1


def test_undo_takes_back_the_bots_moves_too(run, tmp_path):
    record = tmp_path / "game.json"
    shown = run("play", "life_and_death", *YOU_AND_A_BOT, "--record", record, typed="undo\n\n\nundo\nquit\n").stdout
    assert "no move to take back" in shown
    assert rulesrun.load_record(record).moves_played == 2


def test_a_second_save_leaves_the_first_as_it_was(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("play", "life_and_death", *YOU_AND_A_BOT, typed="\nsave first.json\nsave second.json\n\n\nquit\n")
    assert [rulesrun.load_record(name).moves_played for name in ("first.json", "second.json")] == [2, 6]


def test_undo_says_whose_move_it_takes_back(run):
    shown = run("play", "kuhn_poker", "--players", "human", "--names", "Ann,Ben", typed="bet\nundo\n").stdout
    assert "Ann's move is taken back." in shown


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("move c to hand[player 1]", ["Player 2 trades 3♣ to you."]),
        (
            "move p.spare to p.hand; move c to p.spare",
            ["Player 2 trades a card, draws a card and puts a card in the spare."],
        ),
    ],
)
def test_a_gift_and_both_halves_of_a_swap_are_told(run, small_game, body, told):
    rules = f"deal 1 to hand; deal 1 to spare\np = player 2\nask p:\n  trade c in p.hand: {body}\nend drawn"
    game = small_game(rules)
    game.write_text(game.read_text().replace("  table:", "  spare: {per: player, seen_by: nobody}"))
    shown = run("play", game, *YOU_AND_A_BOT).stdout
    assert all(line in shown for line in told)


@pytest.mark.parametrize(
    ("body", "is_named"),
    [
        ("move c to table", True),
        ("lay(c, p)", True),
        ("move p.hand - c to table", False),
        ("lay(first(p.hand - c), p)", False),
        ("move c to box; move p.hand to table", False),
    ],
)
def test_a_hidden_choice_is_named_only_if_that_very_card_is_laid_open(run, small_game, body, is_named):
    rules = f"deal 2 to hand\np = player 2\nask p:\n  pick c in p.hand: {body}\nend drawn"
    shown = run("play", small_game(rules, "  lay(c, p): |\n    move c to table\n"), *YOU_AND_A_BOT).stdout
    assert re.search("Player 2 picks [35]♣" if is_named else "Player 2 picks a card", shown)


@pytest.mark.parametrize(("times", "kept"), [(1, "Kuhn Poker"), (2, "Life and Death")])
def test_save_replaces_another_game_only_when_told_twice(run, tmp_path, monkeypatch, times, kept):
    monkeypatch.chdir(tmp_path)
    rulesrun.save_record(rulesrun.load("kuhn_poker").start(1), "our game.json")
    shown = run("play", "life_and_death", *YOU_AND_A_BOT, typed='save "our game.json"\n' * times).stdout
    assert "holds another game" in shown
    assert rulesrun.load_record("our game.json").game.name == kept


def test_a_player_who_is_a_team_alone_is_drawn_once(run):
    shown = run("play", "cribbage", *YOU_AND_A_BOT).stdout
    assert shown.count("Player 1 (you)") == 1 and shown.count("points: 0") == 2


def test_cards_turned_up_in_a_face_down_pile_are_drawn_where_they_lie(run, small_game):
    rules = "deal 2 to box\nfor c in [KS, 9H]: move c to box; reveal top(box)\ndeal 1 to box\n"
    rules += "ask player 1:\n  go\nend drawn"
    assert "│░░░│x2│K♠ ││9♥ ││░░░│\n" in run("play", small_game(rules), *YOU_AND_A_BOT).stdout


def test_a_long_menu_shows_every_option(run, small_game):
    game = small_game("ask player 1:\n  bid a in 1..20, b in 1..10\n  sell a in 1..20, b in 1..10\n  fold\nend drawn")
    shown = run("play", game, *YOU_AND_A_BOT).stdout
    assert all(entry in shown for entry in (" 1) bid 1 1", "201) sell 1 1", "401) fold", "more."))


def test_what_people_were_told_in_private_at_the_end_is_not_lost(run, small_game):
    game = small_game('ask player 1:\n  go\nsay "It was the owl." to player 2\nend drawn')
    assert "It was the owl." in run("play", game, "--players", "human", typed="\n").stdout


def test_save_picks_a_free_name(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "life_and_death.json").write_text("mine")
    run("play", "life_and_death", *YOU_AND_A_BOT, typed="\nsave\nsave missing/folder.json\nquit\n")
    assert (tmp_path / "life_and_death.json").read_text() == "mine"
    assert rulesrun.load_record(tmp_path / "life_and_death-2.json").moves_played == 2


@pytest.mark.parametrize("typed", ["a c d", "acd", "pass d a c", "2c 4C 5♣", "pass 5C, 2C, 4C"])
def test_a_subset_is_picked_by_letters_or_names(run, small_game, typed):
    game = small_game("deal 13 to hand[player 1]\nask player 1:\n  pass cards in subsets(hand, 3)\nend drawn")
    assert "pass 2♣ 4♣ 5♣" in run("play", game, *YOU_AND_A_BOT, typed=f"a b\n{typed}\n").stdout


@pytest.mark.parametrize(
    ("deck", "shown"),
    [
        ('{name: "Ant {cost}", cost: 0..3}', "Ant 0: cost 0"),
        ("[{name: Guard, rank: 1}, {name: King, rank: 6}]", "King: rank 6"),
        ("[{name: Ant, number: 9, notes: weak}, {name: Bee}]", "Ant: number 9\n"),
    ],
)
def test_a_card_shows_the_values_that_it_is_printed_with(run, small_game, deck, shown):
    game = small_game("move deck to table\nask player 1:\n  stop\nend drawn", deck=deck)
    assert shown in run("play", game, "--players", "human", typed="look\n").stdout


def test_text_from_a_game_is_never_markup_or_control(run, small_game):
    game = small_game('say "[bold red]hi[/] :smile:"\nend drawn', more='about: "\\e[2J\\x9b1m"\n')
    shown = run("play", game).stdout
    assert "[bold red]hi[/] :smile:" in shown
    assert "\x1b" not in shown and "\x9b" not in shown


def test_it_plays_where_the_encoding_has_no_suit_signs():
    command = [sys.executable, "-m", "rulesrun", "play", "life_and_death", "--seed", "1"]
    shown = subprocess.check_output(command, stdin=subprocess.DEVNULL, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert b"AS" in shown and b"?" not in shown


class Keyboard:
    """`play` on a pseudo-terminal."""

    def __init__(self, *words, **environment):
        self.terminal, inside = pytest.importorskip("pty").openpty()
        command = [sys.executable, "-m", "rulesrun", "play", *map(str, words)]
        inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        environment = inherited | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | environment
        self.process = subprocess.Popen(command, stdin=inside, stdout=inside, stderr=inside, env=environment)
        os.close(inside)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.terminal)

    def until(self, text, typed=""):
        os.write(self.terminal, typed.encode())
        shown = b""
        while text.encode() not in shown:
            assert select.select([self.terminal], [], [], 60)[0], shown
            shown += os.read(self.terminal, 65536)
        return shown.decode()


def test_the_screen_is_wiped_and_waits_between_hidden_hands(small_game):
    game = small_game(TWO_HANDS, deck="{name: [Owl, Fox]}")
    with Keyboard(game, "--players", "human", "--names", "Ann,Bob") as keyboard:
        assert "Owl" not in keyboard.until("Only Ann may look")
        anns = keyboard.until("Your move", "\n")
        assert "Owl" in anns and "Fox" not in anns
        between = keyboard.until("Only Bob may look", "1\n")
        assert CLEAR in between and "Fox" not in between and "Owl" not in between.split(CLEAR)[1]
        bobs = keyboard.until("Your move", "\n")
        assert "Fox" in bobs and "Owl" not in bobs


def test_a_card_just_drawn_is_shown_before_the_screen_is_wiped(small_game):
    game = small_game("ask each p in players:\n  draw: deal 1 to p.hand\n  pass\nend drawn", deck="{name: [Owl, Fox]}")
    game.write_text(game.read_text().replace("    ask", '    say "Ready." to player 1\n    ask'))
    with Keyboard(game, "--players", "human", "--names", "Ann,Bob") as keyboard:
        keyboard.until("Only Ann may look")
        keyboard.until("Your move", "\n")
        drawn = keyboard.until("pass the keyboard", "draw\n")
        assert "Owl" in drawn and CLEAR not in drawn
        assert CLEAR in keyboard.until("Only Bob may look", "\n")


@pytest.mark.parametrize(("typed", "move"), [("2", "bid 2"), ("0", "bid 0"), ("4", "pass")])
def test_at_a_keyboard_a_bid_has_its_own_number(small_game, typed, move):
    with Keyboard(small_game("ask player 1:\n  bid n in 0..3\n  pass\nend drawn"), *YOU_AND_A_BOT) as keyboard:
        assert f"{typed}) {move}" in re.sub(r"\x1b\[[\d;]*m", "", keyboard.until("Your move"))
        assert f"You {move}" in keyboard.until("Scores", f"{typed}\n")


def test_at_a_keyboard_a_game_that_is_not_over_is_not_recorded_over_unasked(run, tmp_path):
    words = "life_and_death", *YOU_AND_A_BOT, "--record", tmp_path / "game.json"
    run("play", *words, typed="\n")
    with Keyboard(*words) as keyboard:
        assert "--resume" in keyboard.until("Replace it?")
        keyboard.until("Aborted", "\n")
    assert rulesrun.load_record(tmp_path / "game.json").moves_played == 2


def test_a_game_without_secrets_is_never_wiped():
    with Keyboard("life_and_death", "--players", "human") as keyboard:
        shown = keyboard.until("to flip") + keyboard.until("to flip", "\n") + keyboard.until("to flip", "\n")
    assert CLEAR not in shown and "may look" not in shown


def test_ctrl_c_leaves_cleanly_with_every_move_recorded(tmp_path):
    with Keyboard("life_and_death", *YOU_AND_A_BOT, "--record", tmp_path / "game.json") as keyboard:
        keyboard.until("to flip")
        keyboard.until("to flip", "\n")
        keyboard.process.send_signal(signal.SIGINT)
        assert "Traceback" not in keyboard.until("--resume")
        assert keyboard.process.wait(60) == 130
    assert rulesrun.load_record(tmp_path / "game.json").moves_played == 2


@pytest.mark.parametrize(("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_follows_no_color(environment, coloured):
    with Keyboard("life_and_death", *YOU_AND_A_BOT, **environment) as keyboard:
        assert ("[33m" in keyboard.until("to flip")) == coloured


@pytest.mark.parametrize(("typed", "chosen"), [("20", "bet 20 on hearts"), ("10 clubs", "bet 10 on clubs")])
def test_enough_of_a_move_will_do(run, small_game, typed, chosen):
    game = small_game(
        "ask player 1:\n  fold\n  bet n in [10, 20] on s in [clubs, hearts] if n == 10 or s == hearts\nend drawn"
    )
    assert f"You {chosen}." in run("play", game, *YOU_AND_A_BOT, typed=typed + "\n").stdout


def test_a_deal_to_some_is_not_told_as_a_deal_to_each(run, small_game):
    game = small_game("deal 1 to hand\ndeal 1 to hand[player 1]\nend drawn", players=3)
    assert "each" not in run("play", game, "--players", "human,random,random", typed="").stdout


@pytest.mark.parametrize(
    ("game", "seats"), [("hearts", 4), ("golf", 4), ("attack_and_defense", 2), ("river_guilds", 3)]
)
def test_every_seat_and_the_menu_fit_a_screen_of_24_lines(run, monkeypatch, game, seats):
    for name, value in {"FORCE_COLOR": "1", "NO_COLOR": "1", "TERM": "xterm", "COLUMNS": "80", "LINES": "24"}.items():
        monkeypatch.setenv(name, value)
    players = ",".join(["human", *["random"] * (seats - 1)])
    output = run("play", game, "--players", players, "--seed", 2, typed="1\n" * 8).stdout
    screens = re.split(r"(?:Your move|Press Enter to [^:]*):", re.sub(r"\x1b\[[0-9;]*m", "", output))[:-1]
    assert len(screens) > 2
    for screen in screens:
        in_sight = "\n".join(screen.split("\n")[-24:])
        for seat in range(seats):
            assert re.search(rf"^Player {seat + 1}\b(?!:|')", in_sight, re.MULTILINE), in_sight
