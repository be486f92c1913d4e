"""What the commands that make a policy share."""

import logging
import os
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from ..bots.policies.files import SUFFIX, PolicyFile, is_a_policy, is_free_for_a_policy
from ..console import drop_typed_keys, is_terminal
from ..engine.game import Game
from ..language.diagnostics import printable
from .common import Command, progress_bar

_STEPS_OF_PROGRESS = 1000
_log = logging.getLogger("rulesrun")


def _as_output(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    """Now, and not after minutes of work."""
    if path and not is_a_policy(path.name):
        raise click.BadParameter(f"The name must end in `{SUFFIX}`.")
    if path and not (os.path.isdir(path.parent) and os.access(path.parent, os.W_OK)):
        raise click.BadParameter(f"There is no folder `{printable(str(path.parent))}` that can be written to.")
    if path and not is_free_for_a_policy(path):
        raise click.BadParameter(f"{printable(str(path))} exists and is not a policy, so it is left alone.")
    return path


def policy_output_option(help_text: str) -> Callable[[Command], Command]:
    path = click.Path(dir_okay=False, writable=True, path_type=Path)
    return click.option("-o", "--output", type=path, metavar="FILE.policy", callback=_as_output, help=help_text)


@contextmanager
def showing_progress() -> Iterator[Callable[[str, float], None]]:
    """A bar for each stage in turn."""
    with ExitStack() as stack:
        bars: dict[str, Callable[[int], None]] = {}

        def show(stage: str, share: float) -> None:
            if stage not in bars:
                stack.close()
                bars.clear()  # a stage may come round again
                bars[stage] = stack.enter_context(progress_bar(stage, _STEPS_OF_PROGRESS))
            bars[stage](round(share * _STEPS_OF_PROGRESS))

        yield show


def awaited_policy(name: str, game: Game, way_out: str) -> PolicyFile:
    """The policy of `trained` and `expert`, for a person who waits. `way_out` says what Ctrl-C does."""
    from ..bots.learning.training import cached_policy, notice_of_learning, trained_policy

    if policy := cached_policy(name, game):
        return policy
    if not is_terminal(sys.stderr):
        return trained_policy(name, game)
    notice = f"{notice_of_learning(name, game)} {way_out}"
    click.echo(textwrap.fill(notice, shutil.get_terminal_size().columns, break_on_hyphens=False), err=True)
    level = _log.level
    _log.setLevel(logging.WARNING)  # the notice covers the compiling too
    try:
        with showing_progress() as progress:
            return trained_policy(name, game, progress)
    finally:
        _log.setLevel(level)
        if is_terminal(sys.stdin):
            drop_typed_keys()  # or they would be taken for moves
