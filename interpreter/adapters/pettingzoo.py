"""A rulesrun game as a PettingZoo environment."""

from __future__ import annotations

import math
import operator
import random
from typing import Any, ClassVar

from .extras import needing

with needing("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv

from ..engine.game import Game
from ..engine.moves import IllegalMove
from ..language import limits
from .parts import Floats, named_parts
from .tree import Node, tree_of

__all__ = ["env"]


def env(game: Game, render_mode: str | None = None, observation: str = "plain") -> AECEnv:
    """Takes a game from `rulesrun.load`. Its agents are `player_0` onwards."""
    return _Environment(game, render_mode, observation)


class _Environment(AECEnv):
    metadata: ClassVar[dict[str, Any]] = {
        "name": "rulesrun",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, game: Game, render_mode: str | None, observation: str) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"`render_mode` is None, 'ansi' or 'human', not {render_mode!r}.")
        self.render_mode = render_mode
        self._tree = tree_of(game, observation)
        self._node: Node | None = None
        self._seeds = random.Random()
        self.action_names = list(self._tree.actions.names)
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}

    def _new_observation_space(self) -> spaces.Dict:
        size = sum(map(math.prod, self._tree.actor.shapes[self._tree.tensor].values()))
        low, high = np.full(size, -2, np.float32), np.full(size, 2, np.float32)
        if self._tree.observation == "plain":
            low.fill(0)
            high.fill(self._tree.actions.most_in_a_move + len(self._tree.deck.names))
            for part in self.parts(low).keys() & {"counters", "states"}:
                self.parts(low)[part].fill(-limits.NUMBER)
                self.parts(high)[part].fill(limits.NUMBER)
        mask = spaces.Box(0, 1, (len(self.action_names),), np.int8)
        return spaces.Dict({"observation": spaces.Box(low, high, dtype=np.float32), "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals as `game.start(seed)` does, and also settles the games that follow without one."""
        if seed is not None:
            self._seeds.seed(operator.index(seed))
        position = self._tree.stepper.begin(self._seeds.getrandbits(53) if seed is None else operator.index(seed))
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._arrive(self._tree.node_at(position))

    def step(self, action: int | None) -> None:
        node = self._current()
        if not self.agents:
            raise IllegalMove("The game is over. Call `reset` for a new one.")
        if node.over:
            self._was_dead_step(action)
            return
        assert node.position and node.draft
        if action is None:
            raise IllegalMove(f"{self.agent_selection} must act. The legal actions are {node.legal}.")
        draft = node.draft.after(operator.index(action))
        if draft.choice:
            self._arrive(self._tree.node_at(self._tree.stepper.advance(node.position, draft.choice)))
        else:
            self._node = Node(self._tree, node.position, draft)

    def _arrive(self, node: Node) -> None:
        if node.over and node.state:
            self.rewards = dict(zip(self.agents, node.returns(), strict=True))
            self._accumulate_rewards()
            ended = self.truncations if node.state.outcome == "unfinished" else self.terminations
            ended.update(dict.fromkeys(self.agents, True))
        self._node = node
        self.agent_selection = self.agents[node.mover or 0]
        if self.render_mode == "human":
            self.render()

    def _current(self) -> Node:
        if self._node is None:
            raise RuntimeError("Call `reset` first.")
        return self._node

    def observe(self, agent: str) -> dict[str, Any]:
        node, seat = self._current(), self.possible_agents.index(agent)
        mask = np.zeros(len(self.action_names), np.int8)
        for action in node.legal if seat == node.mover else ():
            mask[action] = 1
        return {"observation": node.tensor(seat, self._tree.tensor), "action_mask": mask}

    def parts(self, observation: Floats) -> dict[str, Floats]:
        """The named parts of an observation's tensor, as views of it."""
        return named_parts(observation, self._tree.actor.shapes[self._tree.tensor])

    def render(self) -> str | None:
        """The table as a spectator sees it."""
        text = self._tree.texts.text(self._current().position, len(self.possible_agents), None, False)
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
