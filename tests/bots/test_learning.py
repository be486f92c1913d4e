"""`train`, and the bots that play what it writes."""

import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
import rulesrun
from click.testing import CliRunner
from generated_games import generated_duel
from playing import play_out, seen
from rulesrun.bots.learning import trainer
from rulesrun.bots.learning.network import SPARE_LAYERS
from rulesrun.bots.learning.playing import Playing
from rulesrun.bots.learning.saved import body_of
from rulesrun.bots.learning.self_play import ENTROPY_BONUS, STRETCH
from rulesrun.bots.learning.shards import Shards
from rulesrun.bots.learning.training import make_policy
from rulesrun.bots.policies.files import policy_bytes
from rulesrun.bots.roster import SeatedBot
from rulesrun.commands import main
from rulesrun.engine.game import rules_of

pytest.importorskip("llvmlite")
LESSONS = Path(__file__).with_name("lessons.yaml")


@pytest.fixture(scope="module")
def lessons():
    return rulesrun.load(LESSONS)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    path = tmp_path_factory.mktemp("policy") / "lessons.policy"
    result = CliRunner().invoke(main, ["train", str(LESSONS), "--effort", "0.012", "--json", "-o", str(path)])
    return path, json.loads(result.stdout)


@pytest.fixture
def policy(written, tmp_path):
    return str(shutil.copy(written[0], tmp_path / "lessons.policy"))


def mean_score(game, player, games=40):
    return np.mean([play_out(game, [player] * game.players, seed).scores[0] for seed in range(games)])


def test_it_learns_to_remember_to_pick_a_subset_and_to_find_a_number(lessons, written, policy):
    """The two best of four cards make 11 or more in about 2 deals of 3."""
    assert mean_score(lessons, policy) > 3.4
    assert written[1]["how"] == "trained" and written[1]["decisions"] > 100_000 and written[1]["seconds"] > 0
    assert len(written[1]["curve"]) == 10


def test_the_gradient_is_that_of_the_network_as_the_manual_has_it(small_game):
    """One choice with no reward, so the advantage is minus the value. NumPy works the same sums out by differences."""
    rules = "move deck to player 1.hand\nask player 1:\n  play c in player 1.hand\nend drawn"
    game = rulesrun.load(small_game(rules, deck="{rank: [2..4], suit: hearts}\nranking: 2 < 3 < 4"))
    with Shards(game, 1) as shards:
        network, weights = shards.network, shards.weights[0]
        weights[:] = np.random.default_rng(1).normal(0, 0.15, weights.shape)
        shards.settings[ENTROPY_BONUS] = 0.3
        shards.restart(1)
        shards.train()
        engine = shards._engines[0]
        end = engine.get(network.end)[0]
        rows, values = engine.get(network.inputs.indices, 0, end), np.array(engine.get(network.inputs.values, 0, end))
        shares = np.bincount(engine.get(shards.driver.picked), minlength=3) / STRETCH
    assert network.relations.names == ["higher"]
    higher_in_hand = network.relation_row + network.relations.groups.index(("hand", True))

    def outputs(w):
        first = np.maximum(values @ w[rows], 0)
        both = first + np.maximum(first @ w[network.layer_row :][:64] + w[network.layer_row + 64], 0)
        both[-1] = 1
        scores = w[network.score_row + 1 : network.relation_row] @ both
        scores += np.array([2 / 3, 1 / 2, 0]) * (w[higher_in_hand] @ both)
        return scores - np.log(np.exp(scores).sum()), w[network.value_row] @ both

    def objective(w):
        (logs, value), advantage = outputs(w), -outputs(weights)[1]
        return advantage * (shares @ logs + value / 2) + 0.3 * (0.2 * logs.mean() - np.exp(logs) @ logs)

    for seed in range(5):
        step = np.random.default_rng(seed).normal(0, 1e-6, weights.shape)
        expected = (objective(weights + step) - objective(weights - step)) / 2
        assert (shards.gradients[0] * step).sum() / STRETCH == pytest.approx(expected, rel=1e-3)


CALLING = """shuffle deck
deal 13 to hand
repeat 4:
  called = random(ranks)
  ask each p in players:
    lay c in p.hand:
      if c.rank == called: move c to box
if count(player 1.hand) == count(player 2.hand): end drawn
end with winner (player 1 if count(player 1.hand) < count(player 2.hand) else player 2)"""


def test_with_no_score_it_soon_learns_to_shed_the_called_rank_and_its_units_stay_alive(small_game, tmp_path):
    path = small_game(CALLING)
    path.write_text(path.read_text().replace("  points: {per: player}", "  points: {per: player}\n  called:"))
    game, path = rulesrun.load(path), tmp_path / "calling.policy"
    with Shards(game, 1) as shards:
        learned = trainer.Trainer(game, shards, 1).run(0.012)
        shards.train()
        layers = np.array(shards._engines[0].get(shards.network.layers, SPARE_LAYERS, STRETCH * 192)).reshape(-1, 192)
    assert learned.stand_in == -1  # the first measure is the hand, and fewer cards win
    assert (layers[:, :128] > 0).any(axis=0).mean() > 0.8
    path.write_bytes(policy_bytes(game, "network", body_of(shards.network, learned)))
    chances = []
    for seed in range(30):
        view = (state := game.start(seed)).view(0)
        if called := [
            card for card in view["zones"]["hand"][0]["cards"] if card[:-1] == str(view["counters"]["called"])
        ]:
            chances.append(SeatedBot(str(path), game)(state).arguments[0] in called)
    assert len(chances) > 15 and np.mean(chances) > 0.9


def test_one_seed_gives_one_policy_whatever_the_jobs_or_the_cache(lessons, tmp_path, monkeypatch):
    made = []
    for jobs in 1, 3, 3:
        monkeypatch.setattr("rulesrun.bots.learning.training._recipe", lambda jobs=jobs: f"{tmp_path} {jobs}")
        made.append(make_policy(lessons, 0.001, 5, jobs))
    assert [each.how for each in made] == ["trained", "trained", "cached"]
    assert len({each.data for each in made}) == 1
    assert make_policy(lessons, 0.001, 6).data != made[0].data


def test_it_cannot_peek_and_both_engines_choose_alike(policy, little_mixing):
    games = rulesrun.load(LESSONS), rulesrun.load(LESSONS)
    for game, engine in zip(games, ("python", "native"), strict=True):
        rules_of(game).compiled(Playing).insist_on(engine)
    for seed in range(3):
        state = games[0].start(seed)
        while not state.over:
            twin = state.resample(state.player, seed)
            chosen = {
                str(rulesrun.bot(policy, game, seed).choose(*seen(each, state.player)))
                for game, each in zip(games, (state, twin), strict=True)
            }
            assert len(chosen) == 1
            state.play(chosen.pop())


def test_ctrl_c_keeps_what_was_learned_and_says_how_to_go_on(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("lessons.policy").write_text("precious")
    count = trainer.Trainer._count

    def count_until_half(self, totals):
        if self.done > 0.5:
            raise KeyboardInterrupt
        return count(self, totals)

    with monkeypatch.context() as patch:
        patch.setattr(trainer.Trainer, "_count", count_until_half)
        stopped = run("train", LESSONS, "--effort", 0.002, "--seed", 9)
    assert stopped.exit_code == 130
    assert "--from lessons-2.policy --effort 0.00" in stopped.stderr
    assert Path("lessons.policy").read_text() == "precious"
    assert run("train", LESSONS, "--from", "lessons-2.policy", "--effort", 0.001, "-o", "on.policy").exit_code == 0


def test_training_goes_on_from_a_policy_for_other_cards(run, policy, tmp_path):
    edited = tmp_path / "edited.yaml"
    edited.write_text(LESSONS.read_text().replace("2..7", "A, 2..7"))
    refused = run("simulate", edited, "--players", policy)
    assert (refused.exit_code, "other rules or cards" in refused.stderr) == (2, True)
    assert run("train", edited, "--from", policy, "--effort", 0.001, "-o", tmp_path / "new.policy").exit_code == 0
    assert mean_score(rulesrun.load(edited), str(tmp_path / "new.policy"), 25) > 2.8


@pytest.mark.parametrize(
    "body",
    [b"", b"[]\n", b'{"units": -2, "entropy_bonus": 0, "decisions": 0}\n', b"\xff" * 300, "short", "not numbers"],
)
def test_a_damaged_network_is_a_clear_error(lessons, policy, body):
    whole = Path(policy).read_bytes().partition(b"\n")[2]
    body = {"short": whole[:-4], "not numbers": whole[:-4] + b"\xff" * 4}.get(body, body)
    Path(policy).write_bytes(policy_bytes(lessons, "network", body))
    with pytest.raises(ValueError, match="is damaged"):
        rulesrun.bot(policy, lessons)


def test_trained_is_announced_then_cached_and_travels_with_its_name(run, tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "_WORK_FOR_EFFORT", 1e7)
    monkeypatch.setattr("rulesrun.bots.learning.training._recipe", lambda: str(tmp_path))
    first, second = (run("simulate", LESSONS, "--players", "trained", "-n", 2, "--seed", 1, "--json") for _ in "12")
    assert "`trained` is learning Lessons" in first.stderr and "learning" not in second.stderr
    assert json.loads(first.stdout)["mean_scores"] == json.loads(second.stdout)["mean_scores"]
    name = pickle.loads(pickle.dumps(SeatedBot("trained", rulesrun.load(LESSONS)).name))
    assert (name, name.head["kind"]) == ("trained", "network")


def test_a_small_game_is_solved():
    assert rulesrun.nash_conv(rulesrun.load("kuhn_poker"), "trained") < 0.001


def test_a_game_without_choices_has_nothing_to_learn(run, small_game, tmp_path):
    game = small_game("ask player 1:\n  flip\nend drawn", players=3)
    assert "nothing to learn" in run("train", game, "-o", tmp_path / "flip.policy").stdout


def test_a_fault_in_the_rules_is_an_error_of_the_game(run, small_game):
    result = run("train", small_game("ask player 1:\n  safe\n  greedy: deal 60 to table\nend drawn", players=3))
    assert (result.exit_code, "too few cards" in result.stderr) == (1, True)


@pytest.mark.slow
def test_it_trains_and_plays_a_generated_duel(tmp_path, monkeypatch):
    monkeypatch.setenv("RULESRUN_CHECKED", "1")
    (tmp_path / "duel.yaml").write_text(generated_duel(2))
    game = rulesrun.load(tmp_path / "duel.yaml")
    (tmp_path / "duel.policy").write_bytes(make_policy(game, 0.002).data)
    monkeypatch.setattr("rulesrun.bots.learning.expert._MOST_ROUNDS", 1)
    state, kinds = game.start(1), ["expert:", *[""] * (game.players - 1)]
    bots = [SeatedBot(f"{kind}{tmp_path / 'duel.policy'}", game) for kind in kinds]
    while not state.over and state.moves_played < 60:
        state.play(bots[state.player](state))
    assert sum(bot.searches for bot in bots) > 0 == sum(bot.without_a_world for bot in bots)
