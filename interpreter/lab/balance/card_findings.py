"""Findings about cards and decks."""

import math
import statistics
from collections.abc import Iterator

from ...language.diagnostics import counted
from ..statistics import Rate
from .formatting import gain, percent, told, value_of
from .judging import UNFAIR, Finding, Judge, first_few
from .tallies import Figures

_STRONG_CARD, _GOOD_CARD = 0.05, 0.02  # in the wins of whoever draws it
_FEWEST_PEERS, _FEWEST_DEALS = 3, 10
# A strong card is worth this many times the best of its peers, or more if none costs as much. In wins, it is also
# this far ahead of them.
_TIMES_THE_BEST, _TIMES_THE_BEST_IF_DEAREST, _FAR_AHEAD = 1.5, 2.5, 0.05
_SHARE_OF_THE_CHEAPER = 0.5  # a weak card is worth less than this much of a middling cheaper one


class CardJudge(Judge):
    def findings(self) -> Iterator[Finding]:
        measured = [card for card in self.figures["worth"] if card["worth"] and card["worth"].games >= _FEWEST_DEALS]
        for card in measured:
            others = [other for other in measured if other is not card]
            beside = [other for other in others if set(other["decks"]) & set(card["decks"])]
            yield from self._too_strong(card, beside if len(beside) > 2 * _FEWEST_PEERS else others)
            yield from self._too_weak(card, beside if len(beside) > 2 * _FEWEST_PEERS else others)
        yield from () if measured else self._by_who_draws_them()
        yield from self._decks()

    def _gain(self, card: Figures) -> str:
        return gain(card["worth"], self.figures)

    def _too_strong(self, card: Figures, others: list[Figures]) -> Iterator[Finding]:
        """Its peers cost up to the next price above its own."""
        next_cost = min((other["cost"] for other in others if other["cost"] > card["cost"]), default=card["cost"])
        peers = [other for other in others if other["cost"] <= next_cost]
        if len(peers) < _FEWEST_PEERS:
            return
        best = max(peers, key=lambda other: other["worth"].value)
        times = _TIMES_THE_BEST if any(each["cost"] >= card["cost"] for each in peers) else _TIMES_THE_BEST_IF_DEAREST
        bar = best["worth"].interval()[1]
        if self.above(card["worth"], max(times * bar, bar + _FAR_AHEAD * (not self.figures["plays_for_score"]), 0)):
            text = (
                f"`{card['name']}` is too strong for its cost of {card['cost']}: each use is worth {self._gain(card)}. "
                f"The best other card that costs up to {next_cost} is `{best['name']}`, with {self._gain(best)}."
            )
            yield Finding("problem", "cards", "strong_card", 5.5, text, card["name"])

    def _too_weak(self, card: Figures, others: list[Figures]) -> Iterator[Finding]:
        """Only a dear card is judged. A cheap one may be junk by design, or of use in a way that no bot found."""
        cheaper = sorted((each for each in others if each["cost"] < card["cost"]), key=lambda each: each["worth"].value)
        if len(cheaper) < max(_FEWEST_PEERS, 2 * len(others) / 3):
            return
        middling = cheaper[len(cheaper) // 2]
        if self.below(
            card["worth"], min(_SHARE_OF_THE_CHEAPER * middling["worth"].value, middling["worth"].interval()[0])
        ):
            text = (
                f"`{card['name']}` is never worth its cost of {card['cost']}: each use is worth {self._gain(card)}. "
                f"Half of the cheaper cards do as well as `{middling['name']}`, with {self._gain(middling)}."
            )
            yield Finding("problem", "cards", "weak_card", 4.5, text, card["name"])

    def _by_who_draws_them(self) -> Iterator[Finding]:
        """Where there was no experiment. A card that only happens to go with winning can pass for a cause of it."""
        best_cards: list[Finding] = []
        for players, sample in self.samples:
            cards = [card for card in sample["cards"] if card["wins_when_drawn"]]
            if len(cards) < 2:
                continue
            usual: Rate = sample["any_card_wins"]
            rates = [card["wins_when_drawn"] for card in cards for _ in range(card["copies"])]
            fence = max(_fence(rates), usual.value + _STRONG_CARD)
            cards.sort(key=lambda card: -card["wins_when_drawn"].value)
            if strong := [card for card in cards if self.above(card["wins_when_drawn"], fence)]:
                name, others = strong[0]["name"], [f"`{card['name']}`" for card in strong[1:]]
                text = f"`{name}` is far stronger than most cards: {self._held(strong[0], usual, players)}"
                more = f" So {'is' if len(others) == 1 else 'are'} {first_few(others)}." if others else ""
                yield Finding("problem", "cards", "strong_card", 5, text + more, name)
                return
            bar = max(usual.interval()[1], usual.value + _GOOD_CARD)
            if good := [card for card in cards if self.above(card["wins_when_drawn"], bar)]:
                text = f"`{good[0]['name']}` is a good card to draw: {self._held(good[0], usual, players)}"
                weight = min(20 * (good[0]["wins_when_drawn"].value - usual.value), 4.2)
                best_cards.append(Finding("note", "cards", "good_card", weight, text, good[0]["name"]))
        yield from best_cards[:1]

    def _held(self, card: Figures, usual: Rate, players: str) -> str:
        rate = card["wins_when_drawn"]
        return (
            f"whoever draws it wins {told(rate)}, against {value_of(usual)} for any card, "
            f"over {self.games(rate, players)}."
        )

    def _decks(self) -> Iterator[Finding]:
        decks = self.figures["decks"]
        for deck in (deck for deck in decks if self.above(deck["wins"], self.par)):
            wins, gap = deck["wins"], deck["wins"].value - self.par
            text = f"The deck `{deck['name']}` is ahead: it wins {told(wins)} of {counted(wins.games, 'game')} against "
            text += f"other decks. An even share is {percent(self.par)}%."
            yield Finding("problem" if gap >= UNFAIR else "note", "decks", "strong_deck", 6 + gap, text, deck["name"])
        if decks and all(
            self.is_near(deck["wins"], self.par) and not self.above(deck["wins"], self.par) for deck in decks
        ):
            best = max(decks, key=lambda deck: deck["wins"].value)
            text = f"The decks are close to even: the best, `{best['name']}`, wins {told(best['wins'])}."
            yield Finding("good", "decks", "even_decks", 4.8, text)


def _fence(rates: list[Rate]) -> float:
    """Tukey's, in log odds. A ladder of ranks is meant to be uneven, so a card is at fault only if it stands apart."""

    def quartiles(values: Iterator[float]) -> list[float]:
        bounded = (min(max(value, 0.005), 0.995) for value in values)
        return statistics.quantiles((math.log(value / (1 - value)) for value in bounded), method="inclusive")

    lower, _, upper = quartiles(rate.value for rate in rates)
    upper_at_most = quartiles(rate.interval()[1] for rate in rates)[2]
    return 1 / (1 + math.exp(-upper_at_most - 1.5 * (upper - lower)))
