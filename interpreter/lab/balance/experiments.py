"""Measures what a card or an option is worth: one side plays a deal with it, and then the same deal without it."""

import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...bots.playtests.overruling import Overrule
from ...bots.playtests.played import CardMove, Played, Result
from ...bots.policies.files import PolicyFile
from ...engine.game import rules_of
from ...engine.random_play import seed_of_game
from ..statistics import Ratio
from .deals import most_moves
from .game_spec import GameSpec

if TYPE_CHECKING:
    from ...bots.playtests.network_host import NetworkPlaytests


@dataclass
class Trials:
    """Of one deal."""

    work: int
    gains: defaultdict[Hashable, float] = field(default_factory=lambda: defaultdict(float))
    uses: Counter[Hashable] = field(default_factory=Counter)

    def add(self, key: Hashable, gain: float, uses: int = 1) -> None:
        self.gains[key] += gain
        self.uses[key] += uses


class Worths:
    """Adds the trials up."""

    def __init__(self) -> None:
        self.ratios: defaultdict[Hashable, Ratio] = defaultdict(Ratio)

    def add(self, trials: Trials) -> float:
        """Gives their work."""
        for key, uses in trials.uses.items():
            self.ratios[key].add(trials.gains[key], uses)
        return trials.work + 1


class _Deal:
    """As the player plays it freely, and as often again as an experiment asks."""

    def __init__(self, playtests: "NetworkPlaytests", spec: GameSpec, seed: int) -> None:
        self.playtests, self.subject, self.seed = playtests, spec.subject(), seed
        self.free: Played = playtests.play(seed)
        self.trials, self.chance = Trials(self.free.moves), random.Random(seed)

    def value(self, side: int, result: Result | None = None) -> float:
        return self.subject.value_of(result or self.free, side)

    def overruled(self, how: Overrule, side: int, about: Hashable, time: int = 0) -> float:
        result = self.playtests.overruled(self.seed, how, side, about, time)
        self.trials.work += result.moves + 1
        return self.value(side, result)


@dataclass(frozen=True)
class Experiments:
    """A task for workers."""

    spec: GameSpec
    player: PolicyFile
    seed: int

    def __call__(self, first: int, deals: int) -> list[Trials]:
        from ...bots.playtests.network_host import NetworkPlaytests

        game, trials = self.spec.subject().game, []
        playtests = NetworkPlaytests(rules_of(game), most_moves(), [self.player])
        playtests.seat([self.player] * game.players)
        for number in range(first, first + deals):
            self.run(deal := _Deal(playtests, self.spec, seed_of_game(self.seed, number)))
            trials.append(deal.trials)
        return trials

    def run(self, deal: _Deal) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class PricedCards(Experiments):
    """The card is taken when the player chose it, or else at an early chance."""

    moves: tuple[CardMove, ...]

    def run(self, deal: _Deal) -> None:
        for move, side in itertools.product(self.moves, range(deal.subject.sides)):
            if takings := deal.free.cards_taken[move, side]:
                time = deal.chance.randint(1, takings)
                without = deal.overruled(Overrule.DO_WITHOUT_WHEN_TAKING, side, move, time)
                deal.trials.add(move, deal.value(side) - without, takings - time + 1 if deal.playtests.forbade else 1)
            elif offers := deal.free.cards_offered[move, side]:
                time = deal.chance.randint(1, -(-offers // 3))  # late in a game, few cards have the time to pay
                with_it = deal.overruled(Overrule.TAKE_AT_AN_OFFER, side, move, time)
                deal.trials.add(move, with_it - deal.overruled(Overrule.DO_WITHOUT_AT_AN_OFFER, side, move, time))


@dataclass(frozen=True)
class Bans(Experiments):
    """A side may never take the card. One use says little of a card that is taken again and again."""

    moves: tuple[CardMove, ...]

    def run(self, deal: _Deal) -> None:
        for move, side in itertools.product(self.moves, range(deal.subject.sides)):
            is_taken, free = deal.free.cards_taken[move, side], deal.value(side)
            without = deal.overruled(Overrule.FORBID_A_CARD, side, move) if is_taken else free
            deal.trials.add(("banned", move), free - without)


@dataclass(frozen=True)
class DrawnCards(Experiments):
    """At one draw, a side is given each card that it could have drawn. Each is set against their average."""

    share_of_draws: float  # so that whether one is tested does not hang on how the game went on

    def run(self, deal: _Deal) -> None:
        for time, side, cards in deal.playtests.draws():
            if deal.chance.random() < self.share_of_draws and len(copies := deal.playtests.copies_in(cards)) > 1:
                values = {name: deal.overruled(Overrule.GIVE_A_CARD, side, name, time) for name in copies}
                average = sum(value * copies[name] for name, value in values.items()) / copies.total()
                for name, value in values.items():
                    deal.trials.add(name, value - average)


@dataclass(frozen=True)
class Options(Experiments):
    """A side is forbidden an option for the whole game, or made to take it once where it chose another."""

    def run(self, deal: _Deal) -> None:
        for (key, side), chances in deal.free.contested.items():
            free, takings = deal.value(side), deal.free.preferred[key, side]
            without = deal.overruled(Overrule.FORBID_AN_OPTION, side, key) if takings else free
            deal.trials.add(("worth", key), free - without)
            if takings < chances:
                time = deal.chance.randint(1, chances - takings)
                deal.trials.add(("forced", key), deal.overruled(Overrule.FORCE_AN_OPTION, side, key, time) - free)
