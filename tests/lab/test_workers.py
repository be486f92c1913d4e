"""However a run is spread, it gives the same result."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
import rulesrun
from rulesrun.lab import cluster as dask_cluster
from rulesrun.lab import processes, workers
from rulesrun.lab.simulation import Simulation

LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
PATIENCE = 120  # seconds
BOTS = """
import multiprocessing, os, time
from pathlib import Path

HERE = Path(__file__).parent

class Plain:
    def __init__(self):
        if multiprocessing.parent_process():
            (HERE / f"worker-{os.getpid()}").touch()
            self.in_a_worker()
        else:
            time.sleep(0.1)  # so that the games look slow enough to spread out

    def in_a_worker(self):
        pass

    def choose(self, view, history, moves):
        return moves[0]

class Stuck(Plain):
    def in_a_worker(self):
        while True:
            pass

class Deadly(Plain):
    def in_a_worker(self):
        os._exit(1)

class DeadlyOnce(Plain):
    def in_a_worker(self):
        try:
            (HERE / "died").touch(exist_ok=False)
        except FileExistsError:
            return
        os._exit(1)
"""


@pytest.fixture
def own_bots(tmp_path, monkeypatch):
    """The module `worker_bots`, for this process and any that it starts."""
    (tmp_path / "worker_bots.py").write_text(BOTS, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    yield
    sys.modules.pop("worker_bots", None)


def played_by(bot):
    return "kuhn_poker", "-n", "40", "--players", f"worker_bots:{bot},random"


def wait_until(is_so):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def result(run, *words):
    summary = json.loads(run("simulate", *words, "--seed", 1, "--json").stdout)
    return {key: value for key, value in summary.items() if key not in ("seconds", "engine")}


@pytest.mark.optimised  # as in its worker processes, which then find the code in the cache
@pytest.mark.parametrize("words", [("-n", 300), ("-n", 5, "--players", "mcts:5,random")])
def test_jobs_and_engines_change_no_result(run, monkeypatch, words):
    monkeypatch.setattr(workers, "_SECONDS_TO_START_PROCESSES", 0)
    monkeypatch.setattr(workers, "_BATCH_SECONDS", 0.0001)
    expected = result(run, "attack_and_defense", *words, "--jobs", 1, "--engine", "python")
    assert result(run, "attack_and_defense", *words, "--jobs", 2, "--engine", "python") == expected
    assert result(run, "attack_and_defense", *words, "--jobs", 3) == expected


def test_jobs_report_the_first_fault(run, small_game, tmp_path, monkeypatch):
    pytest.importorskip("llvmlite")
    monkeypatch.setenv("RULESRUN_CACHE", str(tmp_path / "cache"))
    game = small_game("points = 1 // random(0..2000)\nend drawn")
    ways = [("--engine", "python", "--jobs", 1), ("--engine", "native", "--jobs", 4)]
    first, second = (run("simulate", game, "-n", 10**6, "--seed", 1, *way) for way in ways)
    assert first.exit_code == second.exit_code == 1
    assert "divides by zero" in first.stderr and "--seed" in first.stderr
    lines = second.stderr.splitlines()
    lines.remove("Compiling the game for random play. This happens once.")
    assert lines == first.stderr.splitlines()


def test_ctrl_c_prints_what_it_has(tmp_path):
    lines = tmp_path / "games.jsonl"
    words = ["simulate", "kuhn_poker", "-n", str(10**12), "--json", "--games-out", lines]
    with subprocess.Popen(
        [sys.executable, "-m", "rulesrun", *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        while process.poll() is None and not (lines.exists() and lines.stat().st_size):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        try:
            out, err = process.communicate(timeout=120)
        finally:
            process.kill()
    assert process.returncode == 130 and b"Stopped after" in err and b"Traceback" not in err
    summary = json.loads(out)
    assert sum(summary["wins"]) == summary["games"] > 0


def test_ctrl_c_waits_until_a_process_has_started_and_is_then_obeyed():
    report = "import os, signal; os.kill(os.getpid(), signal.SIGINT); print('unharmed')"
    with pytest.raises(KeyboardInterrupt), workers._ctrl_c_put_off():
        os.kill(os.getpid(), signal.SIGINT)
        said = subprocess.check_output([sys.executable, "-c", report], text=True)
    assert said == "unharmed\n"


def test_a_cluster_gives_the_result_of_one_machine_even_if_a_worker_is_killed(run):
    distributed = pytest.importorskip("distributed")
    game, games = rulesrun.load("attack_and_defense"), 4000
    alone = result(run, "attack_and_defense", "-n", games, "--jobs", 1)
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK) as cluster:
        assert result(run, "attack_and_defense", "-n", games, "--cluster", cluster.scheduler_address) == alone
        for study in ("report",), ("sweep", "--vary", "ante=1,2"):
            words = *study, "kuhn_poker", "--players", "random", "--effort", 0.05, "--seed", 1, "--json"
            spread_out = run(*words, "--cluster", cluster.scheduler_address)
            assert json.loads(spread_out.stdout) == json.loads(run(*words, "--jobs", 1).stdout)
        simulation, victim = Simulation(game, ["random"] * 2, 1, "python"), cluster.workers[0].process.pid
        with workers.Workers(cluster=cluster.scheduler_address) as spread:
            for _ in simulation.run(games, spread):
                if victim and 100 < simulation.tally.games < games:
                    victim = os.kill(victim, signal.SIGKILL)
    assert victim is None
    assert {key: json.loads(json.dumps(simulation.summary()[key])) for key in alone} == alone


def test_the_workers_of_a_checkout_use_the_checkout(own_bots, tmp_path):
    (tmp_path / "path").mkdir()
    (tmp_path / "path" / "rulesrun.py").write_text("raise ImportError('as if it were not installed')")
    words = [sys.executable, Path(__file__).parents[2] / "cli.py", "simulate", *played_by("Plain"), "--jobs", "2"]
    done = subprocess.run(words, env=os.environ | {"PYTHONPATH": "path"}, capture_output=True, text=True)
    assert done.returncode == 0 and "lost" not in done.stderr, done.stderr
    assert list(tmp_path.glob("worker-*"))


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_a_killed_command_leaves_no_worker_behind(own_bots, tmp_path, ending):
    def has_ended(process):
        try:
            return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    command = psutil.Popen([sys.executable, "-m", "rulesrun", "simulate", *played_by("Stuck"), "--jobs", "2"])
    family = [command]
    try:
        wait_until(lambda: len(list(tmp_path.glob("worker-*"))) == 2)
        family += command.children(recursive=True)
        getattr(command, ending)()
        command.wait()
        wait_until(lambda: all(map(has_ended, family)))
    finally:
        for process in family:
            if not has_ended(process):
                process.kill()


def test_the_games_of_a_lost_process_are_played_again(run, own_bots, tmp_path, monkeypatch):
    spread_out = result(run, *played_by("DeadlyOnce"), "--jobs", 2)
    assert (tmp_path / "died").exists()
    assert spread_out == result(run, *played_by("DeadlyOnce"), "--jobs", 1)


@pytest.mark.parametrize(
    "words",
    [
        ("simulate", *played_by("Deadly")),
        ("report", "kuhn_poker", "--players", "worker_bots:Deadly"),
        ("sweep", "kuhn_poker", "--vary", "ante=1,2", "--players", "worker_bots:Deadly"),
    ],
    ids=lambda words: words[0],
)
def test_processes_that_keep_dying_are_a_clear_error(run, own_bots, monkeypatch, words):
    monkeypatch.setattr(workers, "_SECONDS_TO_START_PROCESSES", 0)
    monkeypatch.setattr(workers, "_MOST_RESTARTS", 1)
    failed = run(*words, "--jobs", 2)
    assert failed.exit_code == 1 and "error: A worker process was lost 2 times." in failed.stderr


@pytest.mark.parametrize(("platform", "size"), [("win32", 61), ("linux", 100)])
def test_windows_gets_no_more_processes_than_it_allows(monkeypatch, platform, size):
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", lambda size, *_: size)
    assert processes.start_pool(100) == size


def local_cluster(**options):
    return pytest.importorskip("distributed").LocalCluster(n_workers=1, threads_per_worker=1, **LOOPBACK, **options)


def test_a_cluster_does_not_try_a_fault_again(run, small_game, tmp_path):
    tries = tmp_path / "tries"

    def fail(first, games):
        with tries.open("a") as file:
            file.write("once")
        rulesrun.load(game).start(1)

    game = str(small_game("deal 30 to hand\nend drawn"))
    with local_cluster(processes=False, protocol="tcp") as cluster:
        with workers.Workers(cluster=cluster.scheduler_address) as spread, pytest.raises(rulesrun.GameError):
            list(spread.batches(fail, 0, 1))
        words = "simulate", game, "--seed", 1, "--engine", "python"
        assert run(*words, "--cluster", cluster.scheduler_address).stderr == run(*words).stderr
    assert tries.read_text() == "once"


def test_games_that_keep_killing_a_clusters_workers_are_a_clear_error(run, own_bots):
    with local_cluster(scheduler_kwargs={"allowed_failures": 1}) as cluster:
        failed = run("simulate", *played_by("Deadly"), "--cluster", cluster.scheduler_address)
    assert failed.exit_code == 1 and "were lost on the same games" in failed.stderr


@pytest.mark.parametrize(
    ("lose", "said"),
    [(lambda cluster: cluster.scale(0), "Every worker at"), (lambda cluster: cluster.close(), "The scheduler at")],
    ids=["workers", "scheduler"],
)
def test_a_cluster_that_goes_away_is_a_clear_error(monkeypatch, lose, said):
    with local_cluster(processes=False, protocol="tcp") as cluster:
        if said == "Every worker at":
            monkeypatch.setattr(dask_cluster, "_SECONDS_WITHOUT_WORKERS", 0)
        with workers.Workers(cluster=cluster.scheduler_address) as spread:
            batches = spread.batches(max, 0, 10**15)
            next(batches)
            lose(cluster)
            with pytest.raises(workers.WorkersLost, match=said):
                list(batches)


def after_each_fetch(monkeypatch, happen):
    """Puts a mishap into the moment between a result's arrival and its use."""
    client = pytest.importorskip("distributed").Client
    gather = client._gather

    async def fetch(self, tasks, *more, **options):
        results = await gather(self, tasks, *more, **options)
        happen(*tasks)
        return results

    monkeypatch.setattr(client, "_gather", fetch)


def test_a_result_outlives_a_worker_that_is_lost_as_it_arrives(monkeypatch):
    lost = []
    after_each_fetch(monkeypatch, lambda task: lost.append(task._state.lose()))
    with (
        local_cluster(processes=False, protocol="tcp") as cluster,
        workers.Workers(cluster=cluster.scheduler_address) as spread,
    ):
        assert [batch.result for batch in spread.batches(min, 0, 2)] == [0, 1]
    assert len(lost) == 2


def test_a_line_that_breaks_before_the_client_knows_is_a_lost_scheduler(monkeypatch):
    def break_the_line(_):
        raise pytest.importorskip("distributed.comm").CommClosedError

    after_each_fetch(monkeypatch, break_the_line)
    with (
        local_cluster(processes=False, protocol="tcp") as cluster,
        workers.Workers(cluster=cluster.scheduler_address) as spread,
        pytest.raises(workers.WorkersLost, match="The scheduler at"),
    ):
        list(spread.batches(min, 0, 1))


def test_a_cluster_that_cannot_load_the_work_is_a_clear_error():
    class Unloadable:
        def __reduce__(self):
            return __import__, ("a_module_that_the_cluster_lacks",)

    with (
        local_cluster(processes=False, protocol="tcp") as cluster,
        workers.Workers(cluster=cluster.scheduler_address) as spread,
        pytest.raises(workers.WorkersLost, match="needs the same rulesrun"),
    ):
        list(spread.batches(Unloadable(), 0, 1))
