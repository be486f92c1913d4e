"""The tasks that play a study's games."""

from dataclasses import dataclass

from ...bots.playtests.host import Playtests, Script
from ...bots.playtests.played import Played
from ...bots.policies.files import open_policy
from ...bots.roster import SeatedBot, is_a_network, iterations_of
from ...bots.search.driver import Search
from ...engine.events import Gathered
from ...engine.faults import PlayFault
from ...engine.game import Game, position_of, rules_of
from ...engine.offers import Choice, Offer
from ...engine.random_play import RandomPlay, Tally, play_at_random, seed_of_game
from .game_spec import GameSpec

Lineup = tuple[str, ...]

# Work is counted, never timed, so that a seed gives one report on any machine. The unit is one random move.
_WORK_OF_A_GAME = 5
_WORK_OF_A_SEARCH = 9
_WORK_OF_A_WORLD = 25  # for a bot that does not search
_WORK_TO_IMAGINE_A_MOVE = 0.002
WORK_OF_A_CYCLE = 5_000  # an endless loop runs on to the limit of steps
_MOST_MOVES_IMAGINED = 300  # in one iteration
_MOST_WORK_IN_A_GAME = 300_000
_FEW_MOVES = 10  # that a game is taken to have, before any is played
_PYTHON_SECONDS_FOR_A_BOT, _PYTHON_SECONDS_FOR_AN_ITERATION = 0.1, 0.005  # over a whole game


def most_moves() -> int:
    return _MOST_WORK_IN_A_GAME - _WORK_OF_A_GAME


@dataclass(frozen=True)
class Deals:
    """A task for workers: each deal is played once by each line-up of bots."""

    spec: GameSpec
    lineups: tuple[Lineup, ...]
    seed: int

    @property
    def _players(self) -> list[str]:
        return [name for lineup in self.lineups for name in lineup]

    @property
    def is_native(self) -> bool:
        """Whether kernel code makes every move."""
        return all(name == "random" or is_a_network(name) for name in self._players)

    @property
    def _is_between_networks(self) -> bool:
        return self.is_native and any(map(is_a_network, self._players))

    def expect(self, deals: int) -> None:
        """Compiles the game for its bots now, if so many deals make that pay."""
        rules = rules_of(self.spec.subject().game)
        if budgets := [iterations for name in self._players if (iterations := iterations_of(name))]:
            seconds = sum(_PYTHON_SECONDS_FOR_A_BOT + each * _PYTHON_SECONDS_FOR_AN_ITERATION for each in budgets)
            rules.compiled(Search).expect(deals * seconds)
        if self._is_between_networks:
            from ...bots.playtests.network_host import NetworkPlaytests

            NetworkPlaytests.compile(rules)
        else:
            Playtests.expect(rules, deals * len(self.lineups) * _FEW_MOVES)

    def __call__(self, first: int, deals: int) -> list[list[Played]]:
        seeds, game = (
            [seed_of_game(self.seed, number) for number in range(first, first + deals)],
            self.spec.subject().game,
        )
        if self._is_between_networks:
            return self._between_networks(game, seeds)
        playtests = Playtests(Playtests.expect(rules_of(game), 0), most_moves())
        played = [[self._play(playtests, game, lineup, seed) for lineup in self.lineups] for seed in seeds]
        Playtests.expect(rules_of(game), sum(each.moves for deal in played for each in deal))  # a worker's own count
        return played

    def _between_networks(self, game: Game, seeds: list[int]) -> list[list[Played]]:
        """A fault here cannot be repeated by `play`, whose networks draw their moves by other keys."""
        from ...bots.playtests.network_host import NetworkPlaytests

        policies = {name.data: open_policy(name, game) for name in self._players if is_a_network(name)}
        playtests, games = NetworkPlaytests(rules_of(game), most_moves(), list(policies.values())), []
        for lineup in self.lineups:
            playtests.seat(lineup)
            games.append([_with_its_work(playtests.play(seed)) for seed in seeds])
        return list(map(list, zip(*games, strict=True)))

    def _play(self, playtests: Playtests, game: Game, lineup: Lineup, seed: int) -> Played:
        try:
            if self.is_native:
                return _with_its_work(playtests.play(seed))
            bots = [SeatedBot(name, game) for name in lineup]
            script, work = _played_by(bots, game, seed)
        except PlayFault as fault:
            raise FaultInPlay(fault, self.spec, lineup) from None
        played = _with_its_work(playtests.replay(seed, script), work)
        played.searches = sum(bot.searches for bot in bots)
        played.without_a_world = sum(bot.without_a_world for bot in bots)
        return played


def _with_its_work(played: Played, of_the_bots: float = 0) -> Played:
    played.work = _WORK_OF_A_GAME + played.moves + of_the_bots + WORK_OF_A_CYCLE * played.went_in_circles
    return played


def _played_by(bots: list[SeatedBot], game: Game, seed: int) -> tuple[Script, float]:
    """With the work of the bots."""
    state, script, work, dealt_at = game.start(seed), list[tuple[list[Offer], Choice]](), 0.0, 0
    while (seat := state.player) is not None and len(script) + work < most_moves():
        bot, offers, searches = bots[seat], position_of(state).offers, bots[seat].searches
        state.play(bot(state))
        turn = position_of(state).turn
        assert turn.choice
        script.append((offers, turn.choice))
        dealt_at = turn.number if any(isinstance(event, Gathered) for event in turn.events) else dealt_at
        if bot.searches > searches:
            imagined = (bot.iterations + 100) * min(2 * (turn.number - dealt_at) + 2, _MOST_MOVES_IMAGINED)
            work += _WORK_OF_A_SEARCH + _WORK_TO_IMAGINE_A_MOVE * imagined if bot.iterations else _WORK_OF_A_WORLD
    return script, work


@dataclass(frozen=True)
class BulkDeals:
    """A task for workers: random games, far faster, of which only tallies are kept."""

    spec: GameSpec
    seed: int

    def __call__(self, first: int, deals: int) -> Tally:
        bulk = rules_of(self.spec.subject().game).compiled(RandomPlay)
        bulk.expect(deals / 100)
        return play_at_random(bulk, self.seed, first, deals)


class FaultInPlay(Exception):
    """The rules failed in a game between these players."""

    def __init__(self, fault: PlayFault, spec: GameSpec, players: Lineup) -> None:
        super().__init__(fault, spec, players)
        self.fault, self.spec, self.players = fault, spec, players


def rounded(count: float) -> int:
    """Down to two figures, which read better and keep a last round from being tiny."""
    whole = int(count + 1e-9)
    unit: int = 10 ** max(len(str(whole)) - 2, 0)
    return whole // unit * unit
