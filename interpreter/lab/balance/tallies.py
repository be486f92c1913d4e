"""Adds played games up into figures: nested plain data, with an `Estimate` wherever something was measured."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from typing import Any, TypeVar

from ...bots.playtests.played import STAGES, OptionKey, Played, keeps_a_lead, key_of
from ...engine.game import rules_of
from ..statistics import Mean, Rate, Ratio, deviation, per_game
from .coverage import place_of
from .deals import WORK_OF_A_CYCLE
from .game_spec import Subject
from .prices import prices_of

Figures = dict[str, Any]
Key = TypeVar("Key", bound=Hashable)
_OUTCOMES = ("won", "drawn", "lost", "scored", "unfinished", "cut_short")


class SelfPlay:
    """Games with the same bot in every seat."""

    def __init__(self, subject: Subject, bot: str) -> None:
        self.subject, self.bot = subject, bot
        self.prices = prices_of(rules_of(subject.game).checked)
        self.games = 0
        self.ratios: defaultdict[Hashable, Ratio] = defaultdict(Ratio)
        self.lengths: Counter[int] = Counter()
        self.widths: Counter[int] = Counter()
        self.starters: Counter[int] = Counter()

    @property
    def lineups(self) -> tuple[tuple[str, ...], ...]:
        return ((self.bot,) * self.subject.game.players,)

    def runs_of(self, rule: int) -> int:
        return int(self.ratios["rule", rule].amount)

    def add(self, deal: list[Played]) -> None:
        [game], ratios = deal, self.ratios
        self.games += 1
        for outcome in _OUTCOMES:
            ratios[outcome].add(game.outcome == outcome)
        self.lengths[game.moves] += 1
        self.widths.update(game.widths)
        ratios["moves"].add(game.moves)
        ratios["cycle work"].add(WORK_OF_A_CYCLE * game.went_in_circles)
        for period, count in game.periods.items():
            ratios[period].add(count)
        ratios["decisions"].add(game.moves - game.widths[1])
        ratios["forced"].add(game.widths[1], game.moves)
        ratios["choices"].add(sum(width * turns for width, turns in game.widths.items()), game.moves)
        self._add_counts("rule", game.rules)
        self._add_counts("offered", game.offered)
        self._add_counts("chosen", game.chosen)
        self._add_counts("played", game.played)
        draws, preferences = _without_sides(game.drawn), _without_sides(game.preferred)
        self._add_counts("drawn", draws)
        for key, times in _without_sides(game.contested).items():
            ratios["preferred", key].add(preferences[key], times)
        self._add_card_moves(game)
        self._add_decks(game)
        if game.outcome in ("unfinished", "cut_short"):
            return
        self._add_scores(game)
        if game.outcome == "won" or (self.subject.sides == 1 and not self.subject.is_only_scored):
            self._add_wins(game)
            for key, won in _without_sides(game.preferred, game.shares).items():
                ratios["after", key].add(won, preferences[key])
            wins_by_card = _without_sides(game.drawn, game.shares)
            for card, won in wins_by_card.items():
                ratios["holding", card].add(won, draws[card])
            ratios["any card"].add(sum(wins_by_card.values()), game.drawn.total())

    def _add_counts(self, name: str, counts: Mapping[Key, float]) -> None:
        for key, count in counts.items():
            self.ratios[name, key].add(count)

    def _add_card_moves(self, game: Played) -> None:
        takings = _without_sides(game.cards_taken)
        for move, offers in _without_sides(game.cards_offered).items():
            if self.prices and move.option in self.prices.options:
                self.ratios["offered", move].add(offers)
                self.ratios["chosen", move].add(takings[move])
                self.ratios["when", move].add(game.taken_when[move], takings[move])

    def _add_decks(self, game: Played) -> None:
        """A game in which all have the same deck says nothing of it. With teams, each seat counts its side's result."""
        if len(set(game.decks)) < 2 or self.subject.sides == 1:
            return
        shares = game.shares if any(game.shares) else [1 / self.subject.sides] * self.subject.sides
        for deck in set(game.decks):
            wins = [shares[seat % self.subject.sides] for seat, own in enumerate(game.decks) if own == deck]
            for key in [(deck,), *((deck, other) for other in set(game.decks) - {deck})]:
                self.ratios[("deck", *key)].add(sum(wins), len(wins))

    def _add_scores(self, game: Played) -> None:
        for side in range(self.subject.sides):
            own = game.scores[side :: self.subject.sides]
            self.ratios["score", side].add(sum(own) / len(own))
            self.ratios["score lead", side].add(sum(own) / len(own) - sum(game.scores) / len(game.scores))
        self.ratios["lead changes"].add(game.lead_changes)

    def _add_wins(self, game: Played) -> None:
        for side, share in enumerate(game.shares):
            self.ratios["wins", side].add(share)
            self.ratios["loses", side].add(share == 0)
        if game.starter is not None:
            self.starters[game.starter] += 1
            self.ratios["starter"].add(game.shares[game.starter])
        for stage, leader in enumerate(game.leaders, 1):
            if leader is not None:
                self.ratios["leader", stage].add(game.shares[leader])
        if (halfway := game.leaders[STAGES // 2 - 1]) is not None:
            self.ratios["comebacks"].add(game.shares[halfway] == 0)

    def per_game(self, *key: Hashable) -> Mean | None:
        return per_game(self.ratios[key].amount, self.ratios[key].amount_squares, self.games)

    def _deviation(self, *key: Hashable) -> float | None:
        return deviation(self.ratios[key].amount, self.ratios[key].amount_squares, self.ratios[key].games)

    def _in_games(self, *key: Hashable) -> Rate | None:
        games = self.ratios[key].games
        return Ratio(self.games, games, self.games, games, games, self.games).rate()

    def figures(self) -> Figures:
        ratios, sides = self.ratios, self.subject.sides
        noun = "Team" if rules_of(self.subject.game).definition.seating.teams else "Player"
        return {
            "bot": str(self.bot),
            "games": self.games,
            "outcomes": {
                outcome: ratios[outcome].rate() if outcome != "scored" or outcome in self.subject.endings else None
                for outcome in _OUTCOMES
            },
            "seats": [
                {
                    "name": f"{noun} {side + 1}" if sides > 1 else "Everyone",
                    "wins": ratios["wins", side].rate(),
                    "loses": ratios["loses", side].rate(),
                    "score": ratios["score", side].mean(),
                    "score_deviation": self._deviation("score", side),
                    "score_lead": ratios["score lead", side].mean(),
                }
                for side in range(sides)
            ],
            "starter": {
                "wins": ratios["starter"].rate() if sides > 1 else None,
                "always": next(iter(self.starters)) if len(self.starters) == 1 else None,
            },
            "length": {
                "moves": ratios["moves"].mean(),
                "decisions": ratios["decisions"].mean(),
                "turns": ratios["turns"].mean(),
                "rounds": ratios["rounds"].mean(),
                **{name: _quantile(self.lengths, at) for name, at in (("short", 0.1), ("median", 0.5), ("long", 0.9))},
                "games_by_moves": sorted(self.lengths.items()),
            },
            "choices": {
                "mean": ratios["choices"].mean(),
                "median": _quantile(self.widths, 0.5),
                "forced": ratios["forced"].rate(),
                "turns_by_choices": sorted(self.widths.items()),
            },
            "lead": self._lead() if keeps_a_lead(rules_of(self.subject.game).checked) else None,
            "options": list(self._options()),
            "rows": list(self._rows()),
            "cards": list(self._cards()),
            "any_card_wins": ratios["any card"].rate(),
        }

    def _lead(self) -> Figures:
        return {
            "changes": self.ratios["lead changes"].mean(),
            "comebacks": self.ratios["comebacks"].rate(),
            "leader_wins": [
                {"after": stage / STAGES, "wins": self.ratios["leader", stage].rate()} for stage in range(1, STAGES)
            ],
        }

    def _options(self) -> Iterator[Figures]:
        for (key, place), label in labels_of_options(self.subject).items():
            yield {
                "name": key[0],
                "place": place,
                "label": label,
                "does_nothing": key in self.subject.idle_options,
                "declines_cards": key in self.subject.declining_options,
                "offered_per_game": self.per_game("offered", key),
                "chosen_per_game": self.per_game("chosen", key),
                "chosen": self.ratios["preferred", key].rate(),
                "wins_when_chosen": self.ratios["after", key].rate(),
            }

    def _rows(self) -> Iterator[Figures]:
        for number, rule in enumerate(self.subject.rules):
            if rule.kind == "row":
                yield {
                    "table": rule.table,
                    "name": rule.name,
                    "runs": self.runs_of(number),
                    "per_game": self.per_game("rule", number),
                    "in_games": self._in_games("rule", number),
                }

    def _cards(self) -> Iterator[Figures]:
        for name, copies in rules_of(self.subject.game).definition.deck.copies.items():
            yield {
                "name": name,
                "copies": len(copies),
                "drawn_per_game": self.per_game("drawn", name),
                "played_per_game": self.per_game("played", name),
                "wins_when_drawn": self.ratios["holding", name].rate(),
            }


class Match:
    """A stronger bot against a weaker one. Each deal is played with the stronger on every side in turn.

    Where all play together, each bot plays the deal by itself, and the better result wins.
    """

    def __init__(self, subject: Subject, stronger: str, weaker: str) -> None:
        self.subject, self.stronger, self.weaker = subject, stronger, weaker
        self.games = 0
        self.wins, self.score_lead = Ratio(), Ratio()

    @property
    def lineups(self) -> tuple[tuple[str, ...], ...]:
        seats, sides = range(self.subject.game.players), self.subject.sides
        return tuple(
            tuple(self.stronger if seat % sides == side else self.weaker for seat in seats)
            for side in range(max(sides, 2))
        )

    def add(self, deal: list[Played]) -> None:
        checked, sides = rules_of(self.subject.game).checked, self.subject.sides
        sign = -1 if checked.lowest_wins else 1
        self.games += len(deal)
        if sides == 1:
            scores = [sign * sum(game.scores) / len(game.scores) for game in deal]
            wins = [0 if checked.definition.payoff else game.shares[0] for game in deal]
            stronger, weaker = zip(wins, scores, strict=True)
            self.wins.add(0.5 if stronger == weaker else stronger > weaker)
            self.score_lead.add(scores[0] - scores[1])
            return
        self.wins.add(sum(g.shares[side] if any(g.shares) else 1 / sides for side, g in enumerate(deal)), sides)
        leads = (game.scores[side] - sum(game.scores[:sides]) / sides for side, game in enumerate(deal))
        self.score_lead.add(sign * sum(leads) / (sides - 1))

    def figures(self) -> Figures:
        return {
            "stronger": str(self.stronger),
            "weaker": str(self.weaker),
            "games": self.games,
            "deals": self.wins.games,
            "par": 1 / max(self.subject.sides, 2),
            "wins": self.wins.rate(),
            "score_lead": self.score_lead.mean() if rules_of(self.subject.game).checked.score else None,
        }


def labels_of_options(subject: Subject) -> dict[tuple[OptionKey, str], str]:
    """By key and place, in the order of the file. An option that shares its name is told apart by its place."""
    rules = rules_of(subject.game)
    spans = {key_of(option.name, option.span): option.span for option in rules.stepper.options}
    main, names = rules.definition.document.files.main.name, Counter(name for name, _, _ in spans)
    ordered = sorted(spans, key=lambda key: (key[1] != main, key[1:]))
    places = ((key, place_of(spans[key], rules.checked)) for key in ordered)
    return {(key, place): key[0] if names[key[0]] == 1 else f"{key[0]} ({place})" for key, place in places}


def _without_sides(
    counts: Mapping[tuple[Key, int], int], weights: list[float] | None = None
) -> defaultdict[Key, float]:
    totals: defaultdict[Key, float] = defaultdict(float)
    for (key, side), count in counts.items():
        totals[key] += count * (weights[side] if weights else 1)
    return totals


def _quantile(counts: Counter[int], at: float) -> int:
    left = at * counts.total()
    for value in sorted(counts):
        left -= counts[value]
        if left <= 0:
            return value
    return 0


def estimates_in(figures: object) -> int:
    if isinstance(figures, dict | list):
        return sum(map(estimates_in, figures.values() if isinstance(figures, dict) else figures))
    return isinstance(figures, Mean | Rate)


def plain(figures: Any) -> Any:
    """Fit for JSON. An end of an interval that too few games leave open is null."""
    if isinstance(figures, Mean | Rate):
        low, high = (round(end, 6) if math.isfinite(end) else None for end in figures.interval())
        return {"value": round(figures.value, 6), "low": low, "high": high, "games": figures.games}
    if isinstance(figures, dict):
        return {key: plain(value) for key, value in figures.items()}
    return [plain(item) for item in figures] if isinstance(figures, list | tuple) else figures
