"""Measures what a card is worth: one side plays a deal with it, and then the same deal without it."""

import itertools
import random
from collections import defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...bots.playtests.played import CardMove, Played, Result
from ...bots.policies.files import PolicyFile
from ...engine.game import rules_of
from ...engine.inner import bits_of
from ...engine.random_play import seed_of_game
from ..statistics import Ratio
from .deals import most_moves
from .game_spec import GameSpec, Subject
from .tallies import Figures, SelfPlay

if TYPE_CHECKING:
    from ...bots.playtests.network_host import NetworkPlaytests


@dataclass
class Trials:
    """Of one deal."""

    work: int
    gains: defaultdict[CardMove, float] = field(default_factory=lambda: defaultdict(float))
    uses: defaultdict[CardMove, int] = field(default_factory=lambda: defaultdict(int))


@dataclass(frozen=True)
class Experiments:
    """A task for workers. The card is taken when the player chose it, or else at an early chance."""

    spec: GameSpec
    player: PolicyFile
    moves: tuple[CardMove, ...]
    seed: int

    def __call__(self, first: int, deals: int) -> list[Trials]:
        from ...bots.playtests.network_host import NetworkPlaytests

        subject = self.spec.subject()
        playtests = NetworkPlaytests(rules_of(subject.game), most_moves(), [self.player])
        playtests.seat([self.player] * subject.game.players)
        return [self._deal(playtests, subject, seed_of_game(self.seed, n)) for n in range(first, first + deals)]

    def _deal(self, playtests: "NetworkPlaytests", subject: Subject, seed: int) -> Trials:
        from ...bots.playtests.networks import Overrule

        free: Played = playtests.play(seed)
        trials, chance = Trials(free.moves), random.Random(seed)
        for move, side in itertools.product(self.moves, range(subject.sides)):
            if not (offers := free.cards_offered[move, side]):
                continue
            with_it: Result = free
            if takings := free.cards_taken[move, side]:
                time = chance.randint(1, takings)
                without, is_for_good = playtests.overruled(seed, Overrule.DO_WITHOUT_WHEN_TAKING, side, move, time)
                trials.uses[move] += takings - time + 1 if is_for_good else 1
            else:
                time = chance.randint(1, -(-offers // 3))  # late in a game, few cards have the time to pay
                with_it, _ = playtests.overruled(seed, Overrule.TAKE_AT_AN_OFFER, side, move, time)
                without, _ = playtests.overruled(seed, Overrule.DO_WITHOUT_AT_AN_OFFER, side, move, time)
                trials.uses[move] += 1
                trials.work += with_it.moves
            trials.gains[move] += subject.value_of(with_it, side) - subject.value_of(without, side)
            trials.work += without.moves
        return trials


class Worths:
    """Adds the trials up."""

    def __init__(self) -> None:
        self.deals = 0
        self.ratios: defaultdict[CardMove, Ratio] = defaultdict(Ratio)

    def add(self, trials: Trials) -> float:
        """Gives their work."""
        self.deals += 1
        for move, uses in trials.uses.items():
            self.ratios[move].add(trials.gains[move], uses)
        return trials.work + 1


def priced_moves(sample: SelfPlay) -> tuple[CardMove, ...]:
    """For each card that was on offer at its cost, the move by which it most often was. The cheapest come first."""
    if not (prices := sample.prices):
        return ()
    offers = {
        move: sample.ratios["offered", move].amount
        for move in itertools.starmap(CardMove, itertools.product(sorted(prices.options), prices.of_cards))
    }
    usual = {move.card: move for move in sorted(offers, key=offers.__getitem__) if offers[move]}
    return tuple(usual[card] for card in sorted(prices.of_cards, key=prices.of_cards.__getitem__) if card in usual)


def worth_figures(sample: SelfPlay, moves: tuple[CardMove, ...], by_player: list[Worths]) -> list[Figures]:
    definition, costs = rules_of(sample.subject.game).definition, sample.prices.of_cards if sample.prices else {}
    lists = definition.lists.decks if len(definition.lists.decks) > 1 else {}
    decks = {name: {definition.deck.names[card] for card in bits_of(seats[0])} for name, seats in lists.items()}
    return [
        {
            "name": move.card,
            "option": move.option,
            "cost": costs[move.card],
            "decks": [name for name, cards in decks.items() if move.card in cards],
            "offered_per_game": sample.per_game("offered", move),
            "taken_per_game": sample.per_game("chosen", move),
            "taken_on": sample.ratios["when", move].mean(),
            "worth": by_player[0].ratios[move].mean() if by_player else None,
            "second_worth": by_player[1].ratios[move].mean() if by_player[1:] else None,
        }
        for move in moves
    ]
