"""A small seeded sample of benchmarks/mistakes.py."""

import runpy
from pathlib import Path

BENCHMARK = Path(__file__).parents[2] / "benchmarks" / "mistakes.py"


def test_single_mistakes_are_pinpointed():
    made = list(runpy.run_path(str(BENCHMARK))["trials"](each=12, seed=0))
    assert [str(trial) for trial in made if trial.crash] == []
    broke = [trial for trial in made if trial.broke]
    missed = [str(trial) for trial in broke if not trial.pinpointed]
    assert len(broke) > len(made) // 2
    # Any edit of a game draws a new sample, so this leaves room for chance below the benchmark's 95%.
    assert len(missed) <= len(broke) // 10, "\n".join(missed)
