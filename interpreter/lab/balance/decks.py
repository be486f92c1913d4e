"""How the decks of a game do against each other."""

from ...engine.game import rules_of
from ...language.files.params import deck_param
from .game_spec import GameSpec
from .tallies import Figures, SelfPlay


def by_lot(spec: GameSpec) -> GameSpec:
    """The game in which no seat chooses its deck."""
    game = spec.subject().game
    if len(rules_of(game).definition.lists.decks) < 2 or spec.subject().sides < 2:
        return spec
    return spec.changed({key: "lot" for key in map(deck_param, range(game.players)) if game.params[key] == "choice"})


def deck_figures(samples: list[SelfPlay]) -> list[Figures]:
    """There are none if some seat always has the same deck, since the seat's edge would pass for the deck's."""
    game = samples[0].subject.game
    names = list(rules_of(game).definition.lists.decks)
    if len(names) < 2 or any(game.params[deck_param(seat)] != "lot" for seat in range(game.players)):
        return []
    first, *second = (sample.ratios for sample in samples)
    return [
        {
            "name": name,
            "wins": first["deck", name].rate(),
            "second_wins": second[0]["deck", name].rate() if second else None,
            "against": {other: first["deck", name, other].rate() for other in names if other != name},
        }
        for name in names
        if first["deck", name].games
    ]
