"""The parts of one game that is being lowered, as kernel code and drivers see them."""

from ...language.checking import typed
from ...language.checking.types import Type
from ..ir.nodes import Function
from .memory import Memory
from .offers import Offers
from .table import Table


class Formula:
    """What a formula of a strategy is given, and its value, which is `cards` or `number`."""

    def __init__(self, scratch: Memory) -> None:
        self.index, self.seat = scratch.register("formula"), scratch.register("formula seat")
        self.least, self.most = scratch.register("formula least"), scratch.register("formula most")
        self.cards, self.number = scratch.register("formula cards", wide=True), scratch.register("formula number")


class Machine:
    play: Function  # runs the rules from the start, or from where they last waited
    score: Function  # of a seat
    show: Function  # works out `shown_value`, from `shown_card` and the `shown_index` in the game's `shown`
    formula: Formula
    work_out: Function  # the `formula`

    def __init__(self, game: typed.CheckedGame, most_arguments: int) -> None:
        self.game = game
        self.state, self.scratch, self.buffers = Memory("state"), Memory("scratch"), Memory("buffer")
        self.table = Table(game, self.state)
        self.offers = Offers(self.table, self.scratch, most_arguments)
        self.sayings: list[list[str | Type]] = []  # the pieces of each `say`; lowering adds them
        self.max_moves = game.definition.max_moves
        self.status, self.winners = self.state.register("status"), self.state.register("winners")
        self.moves, self.decisions = self.state.register("moves"), self.state.register("decisions")
        self.start = self.state.register("start")  # which scenario this is
        self.choice_key = self.state.register("choice key")
        self.steps = self.scratch.register("steps")  # since the last move
        self.step_debt = self.state.register("step debt")  # steps taken beyond what the moves allow
        self.fault = self.scratch.array("fault", 2)
        registers = (self.scratch.register(f"shown {name}") for name in ("index", "card", "value"))
        self.shown_index, self.shown_card, self.shown_value = registers
