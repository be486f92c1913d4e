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

from ..engine.episodes import Halted
from ..engine.game import Game, log_of
from ..engine.moves import IllegalMove
from ..language import limits
from .episodes import Episode, episode_after
from .parts import Floats, named_parts
from .tree import Node, check_arguments, tree_of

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
        check_arguments(game, observation)
        self._episode = Episode(game, observation)
        self._rendered: tuple[list[int], int, Node] | None = None  # an episode's actions, how many, and their node
        self._seeds = random.Random()
        self.action_names = list(self._episode.actions.names)
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}

    def _new_observation_space(self) -> spaces.Dict:
        size = sum(map(math.prod, self._episode.shapes.values()))
        low, high = np.full(size, -2, np.float32), np.full(size, 2, np.float32)
        if self._episode.observation == "plain":
            low.fill(0)
            high.fill(self._episode.actions.most_in_a_move + self._episode.actions.of_card.size)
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
        self._episode.begin(self._seeds.getrandbits(53) if seed is None else operator.index(seed))
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._arrive()

    def step(self, action: int | None) -> None:
        episode = self._current()
        if not self.agents:
            raise IllegalMove("The game is over. Call `reset` for a new one.")
        if episode.asked < 0:
            self._was_dead_step(action)
        elif action is None:
            raise IllegalMove(f"{self.agent_selection} must act. The legal actions are {episode.legal()}.")
        else:
            episode.act(operator.index(action))
            self._arrive()

    def _arrive(self) -> None:
        asked = self._episode.asked
        if asked < 0:
            self.rewards = dict(zip(self.agents, map(float, self._episode.returns()), strict=True))
            self._cumulative_rewards = self.rewards.copy()
            ended = self.truncations if asked == Halted.TRUNCATED else self.terminations
            ended.update(dict.fromkeys(self.agents, True))
        self.agent_selection = self.agents[max(asked, 0)]
        if self.render_mode == "human" and not self._node().is_within_a_move:
            self.render()

    def _current(self) -> Episode:
        if self._episode.seed is None:
            raise RuntimeError("Call `reset` first.")
        return self._episode

    def observe(self, agent: str) -> dict[str, Any]:
        tensor, mask = self._current().observe(self.possible_agents.index(agent))
        return {"observation": tensor, "action_mask": mask}

    def parts(self, observation: Floats) -> dict[str, Floats]:
        """The named parts of an observation's tensor, as views of it."""
        return named_parts(observation, self._episode.shapes)

    def render(self) -> str | None:
        """The table as a spectator sees it."""
        text = self._node().text(len(self.possible_agents), False)
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def _node(self) -> Node:
        """An episode keeps no views, so its actions are played again in the game's tree, from the last rendering."""
        episode, tree = self._current(), tree_of(self._episode.game)
        if self._rendered and self._rendered[0] is episode.taken:
            _, played, node = self._rendered
        else:
            played, node = 0, tree.node_at(tree.stepper.begin(episode.seed or 0))
        for action in episode.taken[played:]:
            node = node.after_seeded(action)
        self._rendered = episode.taken, len(episode.taken), node
        return node

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_rendered": None}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        """Released pickles hold a tree and a node in place of an episode."""
        if "_tree" in saved:
            tree, node = saved.pop("_tree"), saved.pop("_node")
            seed, taken = (node.state.seed, _actions_to(node)) if node else (None, [])
            saved |= {"_episode": episode_after(tree.game, "plain", seed, taken), "_rendered": None}
        self.__dict__.update(saved)

    def close(self) -> None:
        """There is nothing to release."""


def _actions_to(end: Node) -> list[int]:
    assert end.state and end.draft
    node, actions = end.tree.node_at(end.tree.stepper.begin(end.state.seed)), []
    for choice, _, _ in log_of(end.state)[1:]:
        assert choice and node.draft
        for action in node.draft.spelling(choice).taken:
            actions.append(action)
            node = node.after_seeded(action)
    return [*actions, *end.draft.taken]
