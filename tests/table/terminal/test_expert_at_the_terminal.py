"""The expert at `play`: the wait while it learns, and its hints."""

import json
import logging
import re
import signal
import sys

import pytest
import rulesrun
from rulesrun.bots.learning import trainer, training
from rulesrun.bots.roster import SeatedBot
from rulesrun.bots.search.searcher import Estimate
from rulesrun.commands.common import _notices_shown
from rulesrun.commands.policy_options import showing_progress
from test_terminal import Keyboard

pytest.importorskip("llvmlite")
YOU_AND_A_BOT = "--players", "human,random", "--seed", 1
EACH_PICKS = "for p in players:\n  ask p:\n    left: p.points += 1\n    right\nend with highest points"
LEARNING = "is learning"


@pytest.fixture(autouse=True)
def little_learned(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "_WORK_FOR_EFFORT", 1e7)
    monkeypatch.setattr(training, "_recipe", lambda: str(tmp_path))


def test_the_help_and_an_ordinary_hint_name_the_expert(run):
    assert "human,expert" in run("play", "--help").stdout
    result = run("play", "kuhn_poker", *YOU_AND_A_BOT, typed="help\nhint\n")
    assert "hint expert  what" in result.stdout and "`hint expert` asks" in result.stdout
    assert LEARNING not in result.stderr


def test_an_ordinary_hint_is_the_same_whether_or_not_the_expert_has_learned(run):
    result = run("play", "kuhn_poker", *YOU_AND_A_BOT, typed="hint\nHint  Expert\nhint\n")
    _, before, expert, after, _ = result.stdout.split("Your move:")
    assert before == after and "The bot's outlook" in before and "solved this game" in expert


def test_a_solved_game_shows_how_often_each_move_is_made(run):
    """With the best card, a bet is always called."""
    game = rulesrun.load("kuhn_poker")
    seed = next(seed for seed in range(99) if "K" in str(game.start(seed).view(1)["zones"]["hand"][1]))
    typed = "bet\nhint expert\nhint expert\n"
    first, second = (run("play", "kuhn_poker", "--players", "human", "--seed", seed, typed=typed) for _ in "12")
    assert re.findall(r"(\d+)%  (\w+)", first.stdout) == [("100", "call"), ("0", "fold")] * 2
    assert first.stderr.count("`expert` is learning Kuhn Poker. That takes up to a few minutes") == 1
    assert second.stdout == first.stdout and LEARNING not in second.stderr


def test_a_seated_expert_learns_once_and_gives_the_hints(run, small_game, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "keep", lambda *_: None)
    monkeypatch.setattr(trainer, "_WORK_FOR_EFFORT", 2e8)  # enough to learn what follows a poor first move
    game, record = small_game(EACH_PICKS, players=3), tmp_path / "game.json"
    players = "--players", "human,expert,trained", "--seed", 1
    result = run("play", game, *players, "--record", record, typed="hint\nright\n")
    assert result.stderr.count(LEARNING) == 1 and "80% learned." in result.stderr
    assert re.search(r"The expert's outlook.*\n.*of its search  left", result.stdout)
    assert "`hint expert`" not in result.stdout and "Player 1 0, Player 2 1, Player 3 1" in result.stdout
    assert json.loads(record.read_text())["players"] == ["human", "expert", "trained"]


def test_every_estimate_of_the_expert_is_shown(run, small_game, monkeypatch):
    def estimates(bot, state, most):
        assert bot.name == "expert"
        return [Estimate(state.moves()[1], 0.75, 0.5), Estimate(state.moves()[0], 0.25, -0.2)]

    monkeypatch.setattr(SeatedBot, "estimates", estimates)
    shown = run("play", small_game(EACH_PICKS, players=3), "--players", "human", typed="hint expert\n").stdout
    assert "+50   75% of its search  right\n   -20   25% of its search  left" in shown


@pytest.mark.parametrize("wrong", [("--players", "expert,nobody"), ("--players", "expert", "--record", __file__)])
def test_a_wrong_call_is_refused_before_any_learning(run, wrong):
    result = run("play", "kuhn_poker", *wrong)
    assert result.exit_code == 2 and LEARNING not in result.stderr


def test_ctrl_c_in_the_midst_of_training_keeps_the_game_and_no_half_policy(run, small_game, monkeypatch):
    count, interrupts = trainer.Trainer._count, [KeyboardInterrupt]

    def count_until_interrupted(self, totals):
        if self.learned.decisions and interrupts:
            raise interrupts.pop()
        return count(self, totals)

    monkeypatch.setattr(trainer.Trainer, "_count", count_until_interrupted)
    typed = "left\nhint expert\nhint expert\nright\nright\n"
    result = run("play", small_game(EACH_PICKS, players=3), "--players", "human", typed=typed)
    assert result.stdout.index("It is still your move.") < result.stdout.index("The expert's outlook")
    assert result.stderr.count(LEARNING) == 2
    assert result.exit_code == 0 and "Player 1 1, Player 2 0, Player 3 0" in result.stdout


@pytest.mark.parametrize(("has_llvmlite", "why"), [(True, "small.yaml:15"), (False, "needs llvmlite")])
def test_the_game_goes_on_if_the_expert_cannot_learn(run, small_game, monkeypatch, has_llvmlite, why):
    monkeypatch.setattr(training, "has_native_engine", lambda: has_llvmlite)
    right = "player 1.points = 1 // player 2.points" if has_llvmlite else "points = 1"
    game = small_game(f"ask player 1:\n  left\n  right: {right}\nend drawn", players=3)
    result = run("play", game, "--players", "human", typed="hint expert\nleft\n")
    assert "could not learn this game" in result.stdout and why in result.stdout.replace("\n  ", "")
    assert result.exit_code == 0 and "Scores" in result.stdout


def test_at_a_terminal_there_is_one_notice_and_a_bar_and_ctrl_c_goes_back(tmp_path):
    """It is stopped as soon as the bar shows, long before any training."""
    with Keyboard("hearts", "--players", "human", "--seed", 1, RULESRUN_CACHE=str(tmp_path)) as keyboard:
        keyboard.until("Press Enter when ready")
        keyboard.until("Your move", "\n")
        shown = keyboard.until("Sizing the game up", "hint expert\n")
        assert shown.count(LEARNING) == 1 and "goes back to your move." in shown
        keyboard.process.send_signal(signal.SIGINT)
        assert "It is still your move." in keyboard.until("Your move:")
        keyboard.until("left before its end", "quit\n")
        assert keyboard.process.wait(60) == 0


def test_a_notice_does_not_tear_a_bar(capsys, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("rulesrun.commands.common.is_terminal", lambda _: True)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with _notices_shown():
        with showing_progress() as progress:
            progress("Training", 0.5)
            logging.getLogger("rulesrun").info("During.")
        logging.getLogger("rulesrun").info("After.")
    shown = capsys.readouterr().err
    assert "\r\x1b[2KDuring.\n" in shown and shown.endswith("After.\n")
