"""A game as a tree of single actions and single outcomes of chance."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, reduce
from typing import Any, TypeVar

import numpy as np

from ..engine.acting import Acting, ActingWithMemory
from ..engine.game import Game, Origin, State, log_of, replayed, rules_of
from ..engine.moves import IllegalMove
from ..engine.payoffs import Payoffs
from ..engine.stepping import Position, ScriptEnded, Stepper
from .drafts import Actor, Draft
from .parts import Floats
from .texts import Texts

T = TypeVar("T")
OBSERVATIONS = "plain", "relative"  # in the order of the driver's observers
_MOST_NUMBERS = 1_000  # at one chance node; a draw among more is narrowed down over several
# Solvers walk a small game's whole tree again and again, so the nodes near the root are kept.
_MOST_KEPT_NODES, _DEEPEST_KEPT_NODE = 20_000, 16


class Tree:
    """What the adapters work out once for a game. As outcomes of chance, the cards come first and then the numbers."""

    def __init__(self, game: Game, observation: str) -> None:
        self.game, self.observation, self.tensor = game, observation, OBSERVATIONS.index(observation)
        self.stepper = Stepper(rules_of(game).checked, driver=ActingWithMemory if self.tensor else Acting)
        self.actor, self.texts = Actor(self.stepper), Texts(self.stepper)
        self.actions = self.actor.actions
        self.payoffs = Payoffs(rules_of(game).checked)
        self.deck = rules_of(game).definition.deck
        self.kept_nodes = 0

    @cached_property
    def root(self) -> Node:
        root = self.run(None, None, ())
        root.kept, root.depth = {}, 0
        return root

    @cached_property
    def chance_outcomes(self) -> int:
        return len(self.deck.names) + min(self.stepper.lowered.widest_draw, _MOST_NUMBERS)

    def outcome_name(self, action: int) -> str:
        if action >= len(self.deck.names):
            return f"random {action - len(self.deck.names) + 1}"
        copies = self.deck.copies[name := self.deck.names[action]]
        return name if len(copies) == 1 else f"{name} (copy {action - copies[0] + 1})"

    def node_at(self, position: Position) -> Node:
        return Node(self, position, self.actor.begin(position))

    def run(self, position: Position | None, draft: Draft | None, script: tuple[int, ...]) -> Node:
        """Starts the game or makes a move, and stops at the first chance that the script does not settle."""
        try:
            if position and draft and draft.choice:
                return self.node_at(self.stepper.advance(position, draft.choice, script))
            return self.node_at(self.stepper.begin(0, (), script))
        except ScriptEnded as ended:
            return Node(self, position, draft, script, ended.outcomes)

    def actions_to(self, state: State) -> Iterator[int]:
        node = self.root
        for choice, _, outcomes in log_of(state):
            for action in node.draft.spelling(choice).taken if choice and node.draft else ():
                yield action
                node = node.after(action)
            for outcome in outcomes:
                for action in node.actions_for(outcome):
                    yield action
                    node = node.after(action)

    def __reduce__(self) -> tuple[Any, ...]:
        return tree_of, (self.game, self.observation)

    def __deepcopy__(self, _: object) -> Tree:
        return self


def check_arguments(game: Game, observation: str) -> None:
    if not isinstance(game, Game):
        raise TypeError(f"An adapter takes a game from `rulesrun.load`, not {type(game).__name__}.")
    if observation not in OBSERVATIONS:
        raise ValueError(f"`observation` is 'plain' or 'relative', not {observation!r}.")


def tree_of(game: Game, observation: str = "plain") -> Tree:
    check_arguments(game, observation)
    return _tree_of(game, observation)


_tree_of = lru_cache(maxsize=8)(Tree)


class Node:
    """It never changes. While chance is being settled, it holds the position from before the move."""

    kept: dict[object, Any] | None = None  # its children, texts and returns, if the node itself is kept
    depth: int

    def __init__(
        self,
        tree: Tree,
        position: Position | None,
        draft: Draft | None,
        script: tuple[int, ...] = (),
        outcomes: Sequence[int] = (),
    ) -> None:
        self.tree = tree
        self.position = position
        self.draft = draft
        self.script = script
        self.outcomes = outcomes  # of chance, all as likely; none unless this is a chance node
        self.mover = position.asked if position and position.move_count else None
        self.over = self.mover is None and not outcomes

    @property
    def state(self) -> State | None:
        return State(self.tree.game, Origin(), self.position) if self.position else None

    @property
    def chances(self) -> dict[int, Sequence[int]]:
        """The actions of chance, each with the outcomes that it leaves."""
        outcomes, cards = self.outcomes, len(self.tree.deck.names)
        if not isinstance(outcomes, range):
            return {~outcome: (outcome,) for outcome in outcomes}
        size = math.ceil(len(outcomes) / _MOST_NUMBERS)
        return {cards + start // size: outcomes[start : start + size] for start in range(0, len(outcomes), size)}

    @property
    def legal(self) -> list[int]:
        return self.draft.legal if self.draft and not self.outcomes else list(self.chances)

    def own_draft(self, viewer: int) -> Draft | None:
        return self.draft if viewer == self.mover else None

    def tensor(self, viewer: int, which: int) -> Floats:
        """By its place in `OBSERVATIONS`."""
        if self.draft:
            return self.tree.actor.tensor(which, self.draft, viewer)
        tensor = np.zeros(sum(map(math.prod, self.tree.actor.shapes[which].values())), np.float32)
        tensor[viewer] = viewer < self.tree.game.players  # each starts with `seat`
        return tensor

    def text(self, viewer: int, recall: bool) -> str:
        if self.kept and (viewer, recall) in self.kept:
            return str(self.kept[viewer, recall])
        return self._keep((viewer, recall), self.tree.texts.text(self.position, viewer, self.own_draft(viewer), recall))

    def _keep(self, key: object, value: T) -> T:
        if self.kept is not None:
            self.kept[key] = value
        return value

    def after(self, action: int) -> Node:
        child: Node | None = self.kept.get(action) if self.kept else None
        if child:
            return child
        child = self._child(action)
        if self.kept is not None and self.depth < _DEEPEST_KEPT_NODE and self.tree.kept_nodes < _MOST_KEPT_NODES:
            self.kept[action], child.kept, child.depth = child, {}, self.depth + 1
            self.tree.kept_nodes += 1
        return child

    def after_seeded(self, action: int) -> Node:
        """Leaves chance to the position's seed."""
        assert self.draft and self.position
        if (draft := self.draft.after(action)).choice:
            return self.tree.node_at(self.tree.stepper.advance(self.position, draft.choice))
        return Node(self.tree, self.position, draft)

    @property
    def is_within_a_move(self) -> bool:
        return bool(self.draft and self.draft.taken)

    def _child(self, action: int) -> Node:
        if self.over:
            raise IllegalMove("The game is over.")
        if self.draft and not self.outcomes:
            draft = self.draft.after(action)
            return self.tree.run(self.position, draft, ()) if draft.choice else Node(self.tree, self.position, draft)
        left = self.chances.get(action)
        if left is None:
            raise IllegalMove(f"Action {action} is not an outcome of this chance node.")
        if len(left) > 1:
            return Node(self.tree, self.position, self.draft, self.script, left)
        return self.tree.run(self.position, self.draft, (*self.script, left[0]))

    def actions_for(self, outcome: int) -> Iterator[int]:
        node = self
        while True:
            action, left = next((action, left) for action, left in node.chances.items() if outcome in left)
            yield action
            if len(left) == 1:
                return
            node = node.after(action)

    def returns(self) -> list[float]:
        if not (self.over and (state := self.state)):
            return [0.0] * self.tree.game.players
        return list((self.kept or {}).get("returns") or self._keep("returns", self.tree.payoffs.of(state)))

    def __deepcopy__(self, _: object) -> Node:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self.tree, self.state, self.draft.taken if self.draft else (), self.script, self.outcomes)


def _restored(
    tree: Tree, state: State | None, taken: Sequence[int], script: tuple[int, ...], outcomes: Sequence[int]
) -> Node:
    if state is None:
        return Node(tree, None, None, script, outcomes)
    position = replayed(tree.stepper, state.seed, (), log_of(state))
    return Node(tree, position, reduce(Draft.after, taken, tree.actor.begin(position)), script, outcomes)
