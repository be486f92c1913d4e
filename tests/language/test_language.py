"""Runs the small games in scenarios/, whose scenarios say what each feature of the language must do."""

from pathlib import Path

import pytest
from click.testing import CliRunner
from rulesrun.commands import main

FOLDER = Path(__file__).parent / "scenarios"
FILES = sorted(path.relative_to(FOLDER).as_posix() for path in FOLDER.rglob("*.yaml"))


def run(command, file):
    result = CliRunner().invoke(main, [command, str(FOLDER / file)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output.rstrip()


@pytest.mark.parametrize("file", FILES)
def test_its_scenarios_pass(file):
    assert run("test", file).endswith(" passed")


@pytest.mark.parametrize("file", FILES)
def test_it_is_a_valid_game_that_random_play_finishes(file):
    assert run("validate", file).endswith(": ok")
