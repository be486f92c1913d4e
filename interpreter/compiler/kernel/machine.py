"""The parts of one game that is being lowered, as kernel code and drivers see them."""

from ...language import limits
from ...language.checking import typed
from ...language.checking.types import Type
from ..ir.nodes import Function
from .memory import Memory
from .offers import Offers
from .table import Table


class Machine:
    play: Function  # runs the rules from the start, or from where they last waited
    score: Function  # of a seat

    def __init__(self, game: typed.CheckedGame, most_arguments: int) -> None:
        self.game = game
        self.state, self.scratch = Memory("state"), Memory("scratch")
        self.table = Table(game, self.state)
        self.offers = Offers(self.table, self.scratch, most_arguments)
        self.sayings: list[list[str | Type]] = []  # the pieces of each `say`; lowering adds them
        self.max_moves = game.definition.max_moves
        self.status, self.winners = self.state.register("status"), self.state.register("winners")
        self.moves, self.decisions = self.state.register("moves"), self.state.register("decisions")
        self.choice_key = self.state.register("choice key")
        self.steps = self.scratch.register("steps")  # since the last move
        self.step_debt = self.state.register("step debt")  # steps taken beyond what the moves allow
        self.fault = self.scratch.array("fault", 2)

    def values_of(self, kind: Type | None) -> range:
        """The numbers that can stand for a value of this type, where -1 is `nothing`."""
        table = self.table
        if kind is None or kind.kind == "nothing":
            return range(-1, 0)
        if kind.kind == "word":
            ids = self.game.vocabulary.ids_of(kind.attribute) or [0]
            low, end = min(ids), max(ids) + 1
        elif kind.kind == "zone":
            low = min(table.first_pile[zone] for zone in kind.zones)
            end = max(table.first_pile[zone] + zone.size for zone in kind.zones)
        else:
            sizes = {"flag": 2, "player": table.seats, "team": table.sides, "card": table.cards}
            low, end = (0, sizes[kind.kind]) if kind.kind in sizes else (-limits.NUMBER, limits.NUMBER + 1)
        return range(-1 if kind.maybe else low, end)
