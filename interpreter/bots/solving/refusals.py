"""Says why a game cannot be solved, and what to try instead."""

import math

from ...engine.game import Game, rules_of
from ...language import limits
from ...language.diagnostics import counted, printable
from .driver import LARGEST_ESTIMATE
from .shrinking import lower_values

_INSTEAD = "`rulesrun report` measures any game with bots in place of a solution."
_MOST_PARAMS = 8


class Unsolvable(ValueError):
    """The game is too large to solve, or is not a zero-sum game of two sides."""


def _refusal(game: Game, why: str, *hints: str) -> Unsolvable:
    name = " ".join(game.name.split())
    return Unsolvable(printable("\n".join([f"{name} cannot be solved: {why}", *filter(None, hints), _INSTEAD])))


def _ways(estimate: float) -> str:
    if estimate >= LARGEST_ESTIMATE / 1000:
        return "more than 10^97 ways"
    digits = int(math.log10(max(estimate, 1)))
    return f"about {round(estimate, 1 - digits):,.0f} ways" if digits < 12 else f"about 10^{digits} ways"


def _size(estimate: float) -> str:
    return f"can go in {_ways(estimate)}, and the limit is {limits.SOLVED_ENDS:,}."


def _what_to_shrink(game: Game) -> str:
    params = [rules_of(game).definition.settings.params[name] for name in lower_values(game)]
    general = "Fewer cards, smaller hands and fewer rounds make a game smaller."
    if not params:
        return f"{general} This file has no param to lower, so try them in a copy of it."
    lines = [
        f"  {each.name} is {game.params[each.name]}, and allows {each.allows}"
        + f": {' '.join(each.about.split())[:100]}" * bool(each.about)
        for each in params[:_MOST_PARAMS]
    ]
    return "\n".join([f"{general} With --set, you can lower:", *lines])


def too_large(game: Game, estimate: float, setting: str | None = None) -> Unsolvable:
    fits = f"It looks small enough with --set {setting}." if setting else ""
    return _refusal(game, f"it {_size(estimate)}", _what_to_shrink(game), fits)


def beyond(game: Game, limit: int, what: str) -> Unsolvable:
    return _refusal(game, f"it has more than the limit of {limit:,} {what}.", _what_to_shrink(game))


def _also_too_large(estimate: float) -> str:
    return f"It is too large as well: it {_size(estimate)}" if estimate > limits.SOLVED_ENDS else ""


def not_two_sides(game: Game, estimate: float) -> Unsolvable:
    definition = rules_of(game).definition
    teams, seats = definition.seating.teams, definition.settings.params["players"]
    sides = counted(teams, "team") if teams else counted(game.players, "player")
    allows_two = 2 in seats.choices if seats.choices else seats.least <= 2 <= seats.most
    could_be_two = allows_two and game.players > 2 and not teams
    return _refusal(
        game,
        f"it has {sides}, and the solver takes two players or two teams.",
        "For two players, add --set players=2." if could_be_two else "",
        _also_too_large(estimate),
        _what_to_shrink(game) if could_be_two and estimate > limits.SOLVED_ENDS else "",
    )


def not_zero_sum(game: Game, one: list[int], other: list[int], estimate: float) -> Unsolvable:
    return _refusal(
        game,
        f"one side's gain must be the other's loss, but one game pays {one} and another {other}.",
        "A game that always ends with a winner or a draw is zero-sum, unless it has a `payoff` that is not.",
        _also_too_large(estimate),
    )


def team_split(game: Game, paid: list[int], estimate: float) -> Unsolvable:
    return _refusal(game, f"teammates must win and lose together, but one game pays {paid}.", _also_too_large(estimate))


def forgetful(game: Game, seat: int, moves: list[str]) -> Unsolvable:
    """The guarantees of CFR and of the best response hold only with perfect recall."""
    choice = f"when player {seat + 1} chooses among {', '.join(f'`{move}`' for move in moves[:5])}"
    if game.players > 2:
        why = f"a team must know all that its members have known and done, but {choice}, it does not."
        return _refusal(game, why, "A game for two, in which each player holds a whole team's cards, can be solved.")
    why = f"{choice}, their history lacks something that their view or their moves told them at an earlier choice."
    return _refusal(game, why, "Where a player learns of a secret in that way, also tell them with `say` or `reveal`.")
