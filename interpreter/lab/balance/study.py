"""Decides which games to play and with which bots, plays them, and gives their figures."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from ...bots.playtests.played import CardMove, Played
from ...bots.policies.files import PolicyFile
from ...bots.roster import is_a_network, iterations_of, strategies_of
from ...engine.game import rules_of
from ...engine.inner import has_native_engine
from ..simulation import blind_choices
from ..workers import Task, Workers
from .card_findings import suspects_among
from .dead_rules import never_ran
from .deals import Deals, FaultInPlay, rounded
from .decks import by_lot, deck_figures
from .experiments import Bans, DrawnCards, Experiments, Options, PricedCards, Worths
from .game_spec import GameSpec
from .plans import TRAINING_BY_LOT, Budget, StudyPlan
from .players import Progress, Training, gain_over, trained_players
from .tallies import Figures, Match, SelfPlay
from .worth import drawn_card_figures, draws_in_a_game, is_a_staple, option_figures, priced_card_figures, priced_moves

T = TypeVar("T")

_SEARCH, _SEARCH_IN_LONG_GAMES = "mcts:500", "mcts:200"
_DECISIONS_OF_A_LONG_GAME = 60
_MOVES_OF_AN_ENDLESS_GAME = 1_000
_LEAST_DEALS = 2
_MOST_DEALS_A_PAIR = 0.25  # as a share of those for all the strategies
_SHARE_OF_TRAINING = 0.6  # of the progress bar


class Study:
    def __init__(self, spec: GameSpec, plan: StudyPlan, workers: Workers, progress: Progress = lambda _: None) -> None:
        self.spec, self.plan, self.workers, self.progress = spec, plan, workers, progress
        self.subject = spec.subject()
        self.remarks: list[str] = []
        self.deals: dict[str, int] = {}  # by the name of a budget
        self.trained: list[PolicyFile] = []
        self.searches = self.without_a_world = 0
        self._done = 0.0

    def run(self) -> Figures:
        """Raises FaultInPlay or PlayFault if the rules fail."""
        at_random = self._self_play(self.spec, "random", 0.05)
        search = self._search_for(at_random.figures())
        players = self._skilled_players(at_random.figures(), search)
        samples = [self._self_play(self.spec, player, 0.4 / len(players)) for player in players]
        ladder = [self._match(*pair, self.plan.budgets["match"], 0.2) for pair in self._ladder(players, search)]
        if ladder:
            self.deals["match"] = ladder[-1]["deals"]
        figures: Figures = self._settings() | {
            "random": at_random.figures(),
            "skilled": samples[0].figures() if samples else None,
            "second": samples[1].figures() if samples[1:] else None,
            "skill": ladder,
            "training": self._training(),
            "option_worth": self._options(players, samples[0]) if samples else [],
            **self._cards_and_decks(players, samples or [at_random]),
            "strategies": self._strategies(players) if self.plan.thorough and players else [],
            "never_ran": never_ran(self.spec, self.plan, self.workers, [at_random, *samples]),
        }
        if self.without_a_world:
            self.remarks.append(blind_choices(self.without_a_world, self.searches))
        figures |= {"searches": self.searches, "without_a_world": self.without_a_world, "remarks": self.remarks}
        return figures | {"provisional": not self.trained and bool(figures["random"]["length"]["decisions"].value)}

    def _settings(self) -> Figures:
        subject, game = self.subject, self.subject.game
        checked, settings = rules_of(game).checked, rules_of(game).definition.settings
        return {
            "game": game.name,
            "about": game.about,
            "players": game.players,
            "sides": subject.sides,
            "variant": game.variant,
            "params": game.params,
            "changed_params": [name for name, value in game.params.items() if value != settings.params[name].default],
            "score": checked.score.name if checked.score else None,
            "lowest_wins": checked.lowest_wins,
            "plays_for_score": subject.plays_for_score,
            "only_scored": subject.is_only_scored,
            "seed": self.plan.seed,
            "effort": self.plan.effort,
        }

    # Who plays

    def _search_for(self, at_random: Figures) -> str | None:
        """A searching bot, unless it would never finish."""
        length = at_random["length"]
        if at_random["outcomes"]["unfinished"].value > 0.5 and length["median"] >= _MOVES_OF_AN_ENDLESS_GAME:
            return None
        return _SEARCH if length["decisions"].value < _DECISIONS_OF_A_LONG_GAME else _SEARCH_IN_LONG_GAMES

    def _skilled_players(self, at_random: Figures, search: str | None) -> list[str]:
        asked_for = self.plan.skilled
        if asked_for == "random":
            self.remarks.append("Only random players were asked for, so nothing is known of skilled play.")
        elif not at_random["length"]["decisions"].value:
            self.remarks.append("Nobody ever had a choice, so skilled players would play just as random ones do.")
        elif asked_for:
            return [asked_for]
        elif not has_native_engine():
            self.remarks.append(
                "Skilled players are too slow without llvmlite. To wait for them, add `--players easy`."
            )
        elif self.plan.training:
            self.trained = self._train(self.spec, self.plan.training, _SHARE_OF_TRAINING)
            return list(self.trained)
        elif search:
            self.remarks.append(
                "No player was trained, so these verdicts are provisional. Leave out `--quick` for more."
            )
            return [search]
        else:
            self.remarks.append("Most games never end, so no skilled players were tried.")
        return []

    def _ladder(self, players: list[str], search: str | None) -> Iterator[tuple[str, str]]:
        for best in players[:1]:
            yield best, "random"
            searches_more = (iterations_of(best) or 0) > (iterations_of("easy") or 0)
            between = search if self.trained else "easy" if searches_more else None
            if between and self.plan.thorough:
                yield from ((between, "random"), (best, between))

    @property
    def _jobs(self) -> int | None:
        """Training is done here, even if the games are played on a cluster."""
        return None if self.workers.cluster else self.workers.jobs

    def _train(self, spec: GameSpec, training: Training, share: float) -> list[PolicyFile]:
        with self._part(share) as show:
            return trained_players(spec.game(), training, self._jobs, show)

    # What is measured

    def _training(self) -> Figures | None:
        if not (self.trained and self.plan.training):
            return None
        player, effort, gains = self.trained[0], self.plan.training.effort, dict.fromkeys(["further", "rival"])
        if is_a_network(player) and self.plan.thorough:
            game, in_points = self.spec.game(), self.subject.plays_for_score
            for name in ["further", "rival"] if self.subject.sides > 1 else ["further"]:
                with self._part(0.25) as show:
                    gains[name] = gain_over(game, player, name == "rival", in_points, effort, self._jobs, show)
        return {"effort": effort, "solved": not is_a_network(player), **gains}

    def _cards_and_decks(self, players: list[str], samples: list[SelfPlay]) -> Figures:
        """Players who choose their decks would leave the weak ones untried, so here all are drawn by lot."""
        spec, training = by_lot(self.spec), self.plan.training
        if not self.plan.experiments:
            return {"worth": [], "draw_worth": [], "decks": deck_figures(samples)}
        if spec != self.spec:
            if self.trained and training:
                players = list(self._train(spec, replace(training, effort=training.effort * TRAINING_BY_LOT), 0.3))
            samples = [self._self_play(spec, player, 0.1) for player in players or ["random"]]
        networks, moves = list(filter(is_a_network, players)), priced_moves(samples[0])  # other bots are far too slow
        return {
            "worth": self._priced_cards(spec, networks, samples[0], moves) if moves else [],
            "draw_worth": [] if moves else self._drawn_cards(spec, networks, samples[0]),
            "decks": deck_figures(samples),
        }

    def _priced_cards(
        self, spec: GameSpec, networks: list[PolicyFile], sample: SelfPlay, moves: tuple[CardMove, ...]
    ) -> list[Figures]:
        """Those that look out of line are then tried on more deals, with the cards that they are set against."""
        worths = [self._experiment(PricedCards(spec, each, self.plan.seed, moves), "cards") for each in networks]
        names = suspects_among(priced_card_figures(sample, moves, worths), not self.subject.plays_for_score)
        if suspects := tuple(move for move in moves if move.card in names):
            for network, so_far in zip(networks, worths, strict=True):
                self._experiment(PricedCards(spec, network, self.plan.seed + 1, suspects), "suspects", so_far)
        if staples := tuple(move for move in moves if is_a_staple(move, sample)):
            for network, so_far in zip(networks, worths, strict=True):
                self._experiment(Bans(spec, network, self.plan.seed, staples), "options", so_far)
        return priced_card_figures(sample, moves, worths)

    def _drawn_cards(self, spec: GameSpec, networks: list[PolicyFile], sample: SelfPlay) -> list[Figures]:
        draws = draws_in_a_game(sample)
        tasks = (DrawnCards(spec, each, self.plan.seed, 1 / draws) for each in networks if draws)
        return drawn_card_figures(sample, [self._experiment(task, "cards") for task in tasks])

    def _options(self, players: list[str], sample: SelfPlay) -> list[Figures]:
        is_wanted = self.plan.experiments and any(option["chosen"] for option in sample.figures()["options"])
        tasks = (Options(self.spec, each, self.plan.seed) for each in players if is_wanted and is_a_network(each))
        return option_figures(sample, [self._experiment(task, "options") for task in tasks])

    def _experiment(self, task: Experiments, budget: str, so_far: Worths | None = None) -> Worths:
        worths = so_far or Worths()
        self._in_rounds(task, worths.add, self.plan.budgets[budget], 0.15)
        return worths

    def _strategies(self, players: list[str]) -> list[Figures]:
        names = strategies_of(self.subject.game)
        pairs = [*itertools.combinations(names, 2), *itertools.product(names, players)]
        budget = self.plan.budgets["strategies"].times(min(1 / max(len(pairs), 1), _MOST_DEALS_A_PAIR))
        matches = (self._match(a, b, budget, 0.9 / len(pairs)) for a, b in pairs)
        return [{"a": each.pop("stronger"), "b": each.pop("weaker")} | each for each in matches]

    # Playing

    def _self_play(self, spec: GameSpec, player: str, share: float) -> SelfPlay:
        sample = SelfPlay(spec.subject(), player)
        is_trained = is_a_network(player) or player in self.trained
        name = "random" if player == "random" else "trained" if is_trained else "skilled"
        self.deals[name] = self._play(spec, sample, self.plan.budgets[name], share)
        return sample

    def _match(self, one: str, other: str, budget: Budget, share: float) -> Figures:
        self._play(self.spec, match := Match(self.subject, one, other), budget, share)
        return match.figures()

    def _play(self, spec: GameSpec, tally: SelfPlay | Match, budget: Budget, share: float) -> int:
        def add(deal: list[Played]) -> float:
            tally.add(deal)
            self.searches += sum(game.searches for game in deal)
            self.without_a_world += sum(game.without_a_world for game in deal)
            return sum(game.work for game in deal)

        task = Deals(spec, tally.lineups, self.plan.seed)
        task.expect(int(budget.deals))  # here, so that the workers find the code in the cache
        try:
            return self._in_rounds(task, add, budget, share)
        except FaultInPlay as failure:
            if any(player in self.trained for player in failure.players):  # no command could seat them again
                raise failure.fault from None
            raise

    def _in_rounds(self, task: Task[list[T]], add: Callable[[T], float], budget: Budget, share: float) -> int:
        """Each is sized by the work that the deals so far have taken, which `add` gives. Gives their number."""
        deals, work, wanted = 0, 0.0, _LEAST_DEALS
        with self._part(share) as show:
            while deals < wanted:
                for batch in self.workers.batches(task, deals, min(wanted, max(10 * deals, _LEAST_DEALS))):
                    deals, work = deals + len(batch.result), work + sum(map(add, batch.result))
                    show(min(1, max(deals / budget.deals, work / budget.work)))
                wanted = rounded(min(budget.deals, budget.work * deals / work))
        return deals

    @contextmanager
    def _part(self, share: float) -> Iterator[Progress]:
        """Of the progress that is still to come, since what a game needs is found out on the way."""
        before = self._done
        yield lambda part: self.progress(before + (1 - before) * share * part)
        self._done = before + (1 - before) * share
