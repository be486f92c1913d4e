"""How many games a study plays, with which players, and about how long that takes."""

from dataclasses import dataclass, field

from ...engine.game import Game, rules_of
from .players import FURTHER, Training
from .prices import prices_of

# Of the effort. It starts afresh, or the deck that the players chose would be the one that they know.
TRAINING_BY_LOT = 0.5

# On one core.
_SECONDS_TO_TRAIN, _SECONDS_TO_COMPILE, _SECONDS_TO_SEARCH, _SECONDS_TO_PLAY = 160, 15, 60, 20
_SECONDS_FOR_PRICED_CARDS = 450


@dataclass(frozen=True)
class Budget:
    """Play stops at whichever runs out first. Work is counted in random moves, as in `deals.py`."""

    deals: float
    work: float

    def times(self, effort: float) -> "Budget":
        return Budget(self.deals * effort, self.work * effort)


@dataclass
class StudyPlan:
    seed: int
    effort: float = 1
    skilled: str | None = None  # None: trained, or with no `training` a search that suits the game
    thorough: bool = True  # with the ladder of bots, the strategies, and a long search for dead rules
    training: Training | None = None
    experiments: bool = False  # on cards, options and decks. A thorough study always has them.
    budgets: dict[str, Budget] = field(default_factory=dict)

    def __post_init__(self) -> None:
        usual = {
            "random": Budget(4_000, 200_000),
            "skilled": Budget(800, 700_000),
            "trained": Budget(4_000, 2_000_000),
            "match": Budget(120, 330_000) if self.thorough else Budget(400, 600_000),
            "strategies": Budget(600, 1_500_000),  # for all the pairs together
            "cards": Budget(4_000, 6_000_000),
            "suspects": Budget(20_000, 5_000_000),
            "options": Budget(2_000, 1_000_000),
        }
        self.experiments |= self.thorough
        self.budgets = {name: each.times(self.effort) for name, each in usual.items()} | self.budgets

    def seconds(self, game: Game, jobs: int) -> float:
        """Roughly, if nothing comes from the cache."""
        if self.skilled == "random":
            return _SECONDS_TO_COMPILE / 4 + _SECONDS_TO_PLAY * self.effort / jobs
        if not self.training:
            return _SECONDS_TO_COMPILE / 2 + _SECONDS_TO_SEARCH * self.effort / jobs
        training = self.training.amount + 2 * FURTHER * self.training.effort * self.thorough
        games = (_SECONDS_TO_PLAY + _SECONDS_TO_SEARCH * self.experiments) * self.effort
        if self.experiments:
            games += _SECONDS_FOR_PRICED_CARDS * self.effort * bool(prices_of(rules_of(game).checked))
            training += TRAINING_BY_LOT * self.training.amount * (len(rules_of(game).definition.lists.decks) > 1)
        return _SECONDS_TO_COMPILE * (1 + self.thorough) + (_SECONDS_TO_TRAIN * training + games) / min(jobs, 8)


def about(seconds: float) -> str:
    minutes = round(seconds / 60)
    if minutes < 2:
        return "about a minute" if minutes else "under a minute"
    return f"about {minutes} minutes" if minutes < 120 else f"about {round(minutes / 60)} hours"
