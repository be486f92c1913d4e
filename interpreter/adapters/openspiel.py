"""A rulesrun game as an OpenSpiel game."""

from __future__ import annotations

import base64
import json
import math
import zlib
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..engine.game import rules_of
from .extras import needing

with needing("openspiel"):
    import pyspiel

from ..engine.game import Game, game_from_text
from ..engine.inner import SEEDS
from ..language import limits
from .parts import named_parts
from .tree import Node, Tree, tree_of

__all__ = ["OpenSpielGame"]

_LONGEST_GAME = 2**30 - 1  # OpenSpiel doubles it, in 32 bits
_UTILITIES = {
    "zero sum": pyspiel.GameType.Utility.ZERO_SUM,
    "identical": pyspiel.GameType.Utility.IDENTICAL,
    "general": pyspiel.GameType.Utility.GENERAL_SUM,
}


def _game_type(name: str, utility: str, least_players: int, most_players: int) -> Any:
    return pyspiel.GameType(
        short_name="rulesrun",
        long_name=name,
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=_UTILITIES[utility],
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=most_players,
        min_num_players=least_players,
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"rules": "", "observation": "plain"},
        default_loadable=False,
    )


class OpenSpielGame(pyspiel.Game):
    """Takes a game from `rulesrun.load`."""

    def __init__(self, game: Game, observation: str = "plain") -> None:
        tree = self._tree = tree_of(game, observation)
        payoffs = tree.payoffs
        info = pyspiel.GameInfo(
            num_distinct_actions=len(tree.actions.names),
            max_chance_outcomes=tree.chance_outcomes,
            num_players=game.players,
            min_utility=payoffs.least,
            max_utility=payoffs.most,
            utility_sum=0.0 if payoffs.utility == "zero sum" else None,
            max_game_length=min(rules_of(game).definition.max_moves * tree.actions.most_in_a_move, _LONGEST_GAME),
        )
        kind = _game_type(game.name, payoffs.utility, game.players, game.players)
        super().__init__(kind, info, {"rules": _packed(game)} | ({"observation": observation} if tree.tensor else {}))

    def new_initial_state(self) -> _State:
        return _State(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Mapping[str, Any] | None = None) -> _Observer:
        if isinstance(iig_obs_type, Mapping):  # OpenSpiel passes the params first when it has no type
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ValueError(
                "An observation takes no params, and shows what is public, with one seat's secrets or none."
            )
        return _Observer(self._tree, kind.perfect_recall, kind.private_info == pyspiel.PrivateInfoType.NONE)

    def __reduce__(self) -> tuple[Any, ...]:
        return OpenSpielGame, (self._tree.game, self._tree.observation)

    def __deepcopy__(self, _: object) -> OpenSpielGame:
        return self


def _packed(game: Game) -> str:
    """OpenSpiel saves a game as its name and params. So the one param holds the files, in letters that it can parse."""
    _, sources = game.__reduce__()
    return base64.b32encode(zlib.compress(json.dumps(sources).encode())).decode().rstrip("=")


class _LoadedGame(OpenSpielGame):
    def __init__(self, params: Mapping[str, str]) -> None:
        packed = params["rules"]
        try:
            unpacked = json.loads(zlib.decompress(base64.b32decode(packed + "=" * (-len(packed) % 8))))
        except (ValueError, zlib.error):
            raise ValueError("This is not a saved game. Make one with `OpenSpielGame(rulesrun.load(...))`.") from None
        file, text, included, variant, settings, *reading = unpacked  # the first release saved no `reading`
        game = game_from_text(file, text, tuple(map(tuple, included)), variant, tuple(map(tuple, settings)), *reading)
        super().__init__(game, params.get("observation", "plain"))


class _State(pyspiel.State):
    def __init__(self, game: OpenSpielGame) -> None:
        super().__init__(game)
        self._node: Node = game._tree.root

    def current_player(self) -> Any:
        node = self._node
        return pyspiel.PlayerId.CHANCE if node.outcomes else pyspiel.PlayerId.TERMINAL if node.over else node.mover

    def is_terminal(self) -> bool:
        return self._node.over

    def returns(self) -> list[float]:
        return self._node.returns()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        node = self._node
        return [(action, len(left) / len(node.outcomes)) for action, left in node.chances.items()]

    def _legal_actions(self, player: int) -> list[int]:
        return self._node.legal

    def _apply_action(self, action: int) -> None:
        self._node = self._node.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        node, by_chance = self._node, player == pyspiel.PlayerId.CHANCE
        if not 0 <= action < (node.tree.chance_outcomes if by_chance else len(node.tree.actions.names)):
            raise ValueError(f"There is no action {action}.")
        if by_chance:
            return node.tree.outcome_name(action)
        draft = node.own_draft(player)
        return draft.name_of(action) if draft and action in draft.legal else node.tree.actions.names[action]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> _State:
        """Another seat's half-made move, and chance that has not been played out yet, start afresh."""
        node, resampled = self._node, _State(self.get_game())
        if node.state is None:
            return resampled
        world = node.state.resample(player, int(sampler() * SEEDS))
        own = node.own_draft(player)
        for action in (*node.tree.actions_to(world), *(own.taken if own else ())):
            resampled.apply_action(action)
        return resampled

    def __str__(self) -> str:
        """OpenSpiel tells states apart by this text, so it ends with every action."""
        node = self._node
        referee = node.tree.stepper.table.referee
        return f"{node.tree.texts.text(node.position, referee, node.draft, False)}\n{self.history_str()}".lstrip()

    def __reduce__(self) -> tuple[Any, ...]:
        return _deserialized, (self.get_game(), self.serialize())

    def __copy__(self) -> Any:
        return self.clone()

    def __deepcopy__(self, _: object) -> Any:
        return self.clone()


def _deserialized(game: OpenSpielGame, text: str) -> Any:
    return game.deserialize_state(text)


class _Observer:
    def __init__(self, tree: Tree, recall: bool, public: bool) -> None:
        self._recall = recall
        self._spectator = tree.game.players if public else None
        self._seats = tree.game.players
        self._which = tree.tensor if recall and not public else 0
        shapes = {name: shape for name, shape in tree.actor.shapes[self._which].items() if recall or name != "choices"}
        self.tensor = np.zeros(sum(map(math.prod, shapes.values())), np.float32)
        self.dict = named_parts(self.tensor, shapes)

    def _viewer(self, player: int) -> int:
        if not 0 <= player < self._seats:
            raise ValueError(f"There is no seat {player}: they count from 0 to {self._seats - 1}.")
        return player if self._spectator is None else self._spectator

    def set_from(self, state: _State, player: int) -> None:
        self.tensor[:] = state._node.tensor(self._viewer(player), self._which)[: len(self.tensor)]  # `choices` is last

    def string_from(self, state: _State, player: int) -> str:
        return state._node.text(self._viewer(player), self._recall)


pyspiel.register_game(_game_type("A rulesrun game", "general", 1, limits.SEATS), _LoadedGame)
