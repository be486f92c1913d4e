"""The memory of a guided game: one that follows a trace of moves and chance, for resampling and search.

A turn is a move and the chance that follows it; turn 0 is the start. The trace has two sides: one holds the
current world, and a proposal is written to the other as it is replayed.
"""

from collections.abc import Callable
from typing import Any

from ...language import limits
from ...language.checking import typed
from ..ir.operations import constants
from .machine import Machine

DRAWS_IN_A_TURN = 2**24  # a site is `turn * DRAWS_IN_A_TURN + draw`, where draw 0 is the move itself
EPOCHS = 6
REDRAWN_AT_ONCE = 3
TREE_SIZE = 2**18
WARM_UP_PLAYOUTS = 24
START, WORLD, EARLIER, TRUTH = 0, 1, 3, 5  # snapshots; WORLD and EARLIER take two, one for each side


class GuidedMachine(Machine):
    guided = True
    option_kinds: list[int]  # lowering supplies these
    secret_counts: Callable[[int, int], int]

    def __init__(self, game: typed.CheckedGame, reads_faces: bool, arguments: int) -> None:
        super().__init__(game, True, reads_faces, arguments)
        self.plays_for_score = game.definition.payoff is not None
        self.plays_in_deals = game.score is not None  # so the score can judge a playout that stops at the next deal
        self.score_sign = -1 if game.lowest_wins else 1
        self.most_turns = min(self.max_moves, limits.TRACED_MOVES) + 2
        self.most_draws = limits.TRACED_DRAWS
        flags = tuple(int(zone in self.face_down_stacks) for zone, _, _ in self.place_names)
        self.is_face_down_stack: Any = constants("is face-down stack", flags, False)
        self.heard: list[int] = self.array("heard", "state", self.seats)  # a digest of each seat's history
        self.paused: int = self.register("paused", "state")
        self.gathers: int = self.register("gathers", "state")
        self._allocate_trace()
        self._allocate_proposals()
        self._allocate_search()

    def _scratch(self, name: str, size: int = 1, wide: bool = False) -> Any:
        return self.array(name, "scratch", size, wide)

    def _allocate_trace(self) -> None:
        turns, draws = 2 * self.most_turns, 2 * self.most_draws
        self.viewer: int = self.register("viewer", "scratch")
        self.listeners = self.register("listeners", "scratch")
        self.turns: int = self.register("turns", "scratch")  # the last one of the trace
        self.unseen_moves: int = self.register("unseen moves", "scratch")  # at its end; EARLIER is before them
        self.side: int = self.register("side", "scratch")
        self.pause_at: int = self.register("pause at", "scratch")
        self.purpose: int = self.register("purpose", "scratch")
        self.fitted: int = self.register("fitted", "scratch")  # how many turns the viewer could not tell from the truth
        self.expected: list[int] = self._scratch("expected", self.most_turns)
        self.seen: list[int] = self._scratch("seen", self.most_turns, wide=True)
        self.traced_option: list[int] = self._scratch("traced option", turns)
        self.traced_moves: list[int] = self._scratch("traced moves", turns)  # how many were on offer
        self.traced_numbers: list[int] = self._scratch("traced numbers", turns * self.arguments)
        self.traced_sets: list[int] = self._scratch("traced sets", turns * self.arguments, wide=True)
        self.first_draw: list[int] = self._scratch("first draw", turns)
        self.drawn: list[int] = self._scratch("drawn", draws)
        self.drawn_below: list[int] = self._scratch("drawn below", draws)
        self.drawn_from: list[int] = self._scratch("drawn from", draws, wide=True)  # empty for a number

    def _allocate_proposals(self) -> None:
        self.key: int = self.register("key", "scratch")
        self.rolls: int = self.register("rolls", "scratch")
        self.renamed: list[int] = self._scratch("renamed", self.cards)
        self.touched: int = self.register("touched", "scratch", wide=True)
        self.rename_from: int = self.register("rename from", "scratch")
        self.rename_until: int = self.register("rename until", "scratch")
        self.redrawn: list[int] = self._scratch("redrawn", REDRAWN_AT_ONCE)
        self.uncertain: int = self.register("uncertain", "scratch", wide=True)
        self.epochs: int = self.register("epochs", "scratch")
        self.epoch_turn: list[int] = self._scratch("epoch turn", EPOCHS)
        self.epoch_unseen: list[int] = self._scratch("epoch unseen", EPOCHS, wide=True)
        self.sites: int = self.register("sites", "scratch")
        self.site: list[int] = self._scratch("site", self.most_turns + self.most_draws)

    def _allocate_search(self) -> None:
        self.tree_size: int = self.register("tree size", "scratch")
        self.edges: int = self.register("edges", "scratch")
        self.edge_key: list[int] = self._scratch("edge key", TREE_SIZE)
        self.edge_visits: list[int] = self._scratch("edge visits", TREE_SIZE)
        self.edge_total: list[int] = self._scratch("edge total", TREE_SIZE)
        self.in_tree: int = self.register("in tree", "scratch")
        self.in_first_round: int = self.register("in first round", "scratch")
        self.have_chosen: int = self.register("have chosen", "scratch")  # the seats, in that round
        self.meets_the_root: int = self.register("meets the root", "scratch")
        self.depth: int = self.register("depth", "scratch")
        self.path_edge: list[int] = self._scratch("path edge", limits.SEARCH_HORIZON)
        self.path_seat: list[int] = self._scratch("path seat", limits.SEARCH_HORIZON)
        self.tried: int = self.register("tried", "scratch")  # of the actions at one node
        self.untried: int = self.register("untried", "scratch")
        self.action_row: list[int] = self._scratch("action row", TREE_SIZE)
        self.action_card: list[int] = self._scratch("action card", TREE_SIZE)
        self.action_key: list[int] = self._scratch("action key", TREE_SIZE)
        self.action_edge: list[int] = self._scratch("action edge", TREE_SIZE)
        self.begun_row: int = self.register("begun row", "scratch")  # of a subset that is already partly chosen, or -1
        self.begun_cards: int = self.register("begun cards", "scratch", wide=True)
        self.root_gathers: int = self.register("root gathers", "scratch")
        self.leads: list[int] = self._scratch("leads", WARM_UP_PLAYOUTS * self.seats)
        self.usual_lead: list[int] = self._scratch("usual lead", self.seats)
        self.spread: list[int] = self._scratch("spread", self.seats)
        self.reward: list[int] = self._scratch("reward", self.seats)
