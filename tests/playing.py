"""Ways to play a game that several tests share."""

from unittest import mock

from rulesrun.bots.roster import SeatedBot
from rulesrun.bots.search.driver import Search
from rulesrun.engine.game import rules_of
from rulesrun.engine.inner import has_native_engine
from rulesrun.engine.sampling.worlds import Sampler
from rulesrun.lab import simulation


def play_out(game, players, seed):
    return simulation.play_out(game, [SeatedBot(name, game) for name in players], seed)


def seen(state, seat):
    """All that a bot in this seat is given."""
    return state.view(seat), state.history(seat), state.moves() if seat == state.player else []


def unoptimised():
    """Machine code that is made in here takes a seventh of the time to compile."""
    return mock.patch("rulesrun.compiler.backends.native_engine._MOST_LINES_OPTIMISED", 0)


def compiled_quickly(game, engine="native"):
    """Makes one program ready for both the bots and `resample`, since a search is a sampler too."""
    compiled = rules_of(game)._compiled[Sampler] = rules_of(game).compiled(Search)
    compiled.insist_on(engine if has_native_engine() else "python")
    return game
