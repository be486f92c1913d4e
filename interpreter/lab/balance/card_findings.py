"""Findings about cards and decks."""

import math
import statistics
from collections.abc import Iterator
from typing import NamedTuple

from ...language.diagnostics import counted
from ..statistics import Z_95, Rate
from .formatting import gain, percent, told, value_of
from .judging import UNFAIR, Finding, Judge, first_few
from .tallies import Figures

_STRONG_CARD, _GOOD_CARD = 0.05, 0.02  # in the wins of whoever draws it
_FEWEST_PEERS, _FEWEST_DEALS = 3, 10
# A strong card is worth this many times the best of its peers, or more if none costs as much. In wins, it is also
# this far ahead of them.
_TIMES_THE_BEST, _TIMES_THE_BEST_IF_DEAREST, _FAR_AHEAD = 1.5, 2.5, 0.05
_SHARE_OF_THE_CHEAPER = 0.25  # a weak card is worth less than this much of a middling cheaper one
# A card that is taken again and again is strong if a side without it loses this much of its even share of wins, and
# if one use is worth this much of the best dearer card's. The second test spares the cheap money that all need.
_SHARE_LOST, _SHARE_OF_THE_DEARER = 0.8, 2 / 3


class Comparison(NamedTuple):
    """A card with a cost is at fault if its worth is surely beyond the bar that other cards set."""

    kind: str
    card: Figures
    bar: float
    others: list[Figures]  # which set it
    up_to: int = 0  # the cost of those that were looked at


def suspects_among(cards: list[Figures], in_wins: bool) -> set[str]:
    """Those that would be at fault if their figures were exact, with the cards that they are set against."""
    compared = _comparisons(cards, in_wins, z=0)
    beyond = (each for each in compared if (each.card["worth"].value > each.bar) == (each.kind == "strong_card"))
    return {card["name"] for each in beyond for card in (each.card, *each.others)}


def _comparisons(cards: list[Figures], in_wins: bool, z: float = Z_95) -> Iterator[Comparison]:
    """With the cards of its own deck, if there are enough. The bar allows for the error of those that set it."""
    measured = [card for card in cards if card["worth"] and card["worth"].games >= _FEWEST_DEALS]
    for card in measured:
        others = [other for other in measured if other is not card]
        beside = [other for other in others if set(other["decks"]) & set(card["decks"])]
        others = beside if len(beside) > 2 * _FEWEST_PEERS else others
        yield from _with_the_best(card, others, in_wins, z)
        yield from _with_the_cheaper(card, others, z)


def _with_the_best(card: Figures, others: list[Figures], in_wins: bool, z: float) -> Iterator[Comparison]:
    """Its peers cost up to the next price above its own. Among many, one that is good too does not excuse it."""
    next_cost = min((other["cost"] for other in others if other["cost"] > card["cost"]), default=card["cost"])
    peers = [other for other in others if other["cost"] <= next_cost]
    if len(peers) >= _FEWEST_PEERS:
        best = sorted(peers, key=lambda other: -other["worth"].value)[: 1 + (len(peers) > 2 * _FEWEST_PEERS)]
        times = _TIMES_THE_BEST if any(each["cost"] >= card["cost"] for each in peers) else _TIMES_THE_BEST_IF_DEAREST
        first, last = (each["worth"].interval(z)[1] for each in (best[0], best[-1]))
        yield Comparison("strong_card", card, max(times * last, first + _FAR_AHEAD * in_wins, 0), best, next_cost)


def _with_the_cheaper(card: Figures, others: list[Figures], z: float) -> Iterator[Comparison]:
    """Only a dear card. A cheap one may be junk by design, or of use in a way that no bot found."""
    cheaper = sorted((each for each in others if each["cost"] < card["cost"]), key=lambda each: each["worth"].value)
    if len(cheaper) >= max(_FEWEST_PEERS, 2 * len(others) / 3):
        middling = cheaper[len(cheaper) // 2]
        worth = middling["worth"]
        yield Comparison("weak_card", card, min(_SHARE_OF_THE_CHEAPER * worth.value, worth.interval(z)[0]), [middling])


class CardJudge(Judge):
    def findings(self) -> Iterator[Finding]:
        if self.figures["draw_worth"]:
            yield from self._by_giving_them()
        elif any(card["worth"] for card in self.figures["worth"]):
            yield from self._beside_their_costs()
        else:
            yield from self._by_who_draws_them()
        yield from self._decks()

    def _gain(self, card: Figures) -> str:
        return gain(card["worth"], self.figures)

    def _beside_their_costs(self) -> Iterator[Finding]:
        named = set()
        for kind, card, bar, (other, *_), up_to in _comparisons(
            self.figures["worth"], not self.figures["plays_for_score"]
        ):
            name, result = card["name"], f"its cost of {card['cost']}: each use is worth {self._gain(card)}."
            beside = f"`{other['name']}`, with {self._gain(other)}."
            if kind == "strong_card" and self.above(card["worth"], bar):
                named.add(name)
                text = f"`{name}` is too strong for {result} The best other card that costs up to {up_to} is {beside}"
                yield Finding("problem", "cards", kind, 5.5, text, name)
            elif kind == "weak_card" and self.below(card["worth"], bar):
                named.add(name)
                text = f"`{name}` is never worth {result} Half of the cheaper cards do as well as {beside}"
                yield Finding("problem", "cards", kind, 4.5, text, name)
        for card in (card for card in self.figures["worth"] if card["name"] not in named):
            yield from self._cannot_be_done_without(card)
            if card["cost"] and self.below(card["worth"], 0):
                text = f"`{card['name']}` does these players harm: each use is worth {self._gain(card)}. "
                text += "It may be weak, or need a plan that they have not found."
                yield Finding("note", "cards", "doubtful_card", 1.8, text, card["name"])

    def _cannot_be_done_without(self, card: Figures) -> Iterator[Finding]:
        dearer = [other for other in self.figures["worth"] if other["worth"] and other["cost"] > card["cost"]]
        if self.figures["plays_for_score"] or not (dearer and card["worth"]):
            return
        best, lost = max(dearer, key=lambda other: other["worth"].value), card["lost_if_banned"]
        rivals_it = card["worth"].value > _SHARE_OF_THE_DEARER * best["worth"].value
        if rivals_it and self.above(lost, _SHARE_LOST * self.par):
            text = (
                f"`{card['name']}` is too strong for its cost of {card['cost']}: a side that may never take it loses "
                f"{gain(lost, self.figures)}. Each use is worth {self._gain(card)}, and the best dearer card is "
                f"`{best['name']}`, with {self._gain(best)}."
            )
            yield Finding("problem", "cards", "strong_card", 5.5, text, card["name"])

    def _by_giving_them(self) -> Iterator[Finding]:
        """Cards with no cost. Luck of the draw is part of such a game, so none is too weak."""
        cards = [card for card in self.figures["draw_worth"] if card["worth"] and card["worth"].games >= _FEWEST_DEALS]
        cards.sort(key=lambda card: -card["worth"].value)
        if len(cards) < 2:
            return
        best, in_wins = cards[0], not self.figures["plays_for_score"]
        result = f"a side that is given it gains {self._gain(best)}, beside an average card in its place."
        worths = [card["worth"] for card in cards for _ in range(card["copies"])]
        fence = _fence([each.value for each in worths], [each.interval()[1] for each in worths])
        if strong := [card for card in cards if self.above(card["worth"], max(fence, _STRONG_CARD * in_wins))]:
            text = f"`{best['name']}` is far stronger than most cards: {result}{_so_are(strong, best)}"
            yield Finding("problem", "cards", "strong_card", 5, text, best["name"])
        elif self.above(best["worth"], _GOOD_CARD * in_wins):
            text = f"`{best['name']}` is a good card to draw: {result}"
            yield Finding("note", "cards", "good_card", 2, text, best["name"])

    def _by_who_draws_them(self) -> Iterator[Finding]:
        """Where there was no experiment. A card that only happens to go with winning can pass for a cause of it."""
        best_cards: list[Finding] = []
        for players, sample in self.samples:
            cards = [card for card in sample["cards"] if card["wins_when_drawn"]]
            if len(cards) < 2:
                continue
            usual: Rate = sample["any_card_wins"]
            rates = [card["wins_when_drawn"] for card in cards for _ in range(card["copies"])]
            fence = max(_fence_of_rates(rates), usual.value + _STRONG_CARD)
            cards.sort(key=lambda card: -card["wins_when_drawn"].value)
            if strong := [card for card in cards if self.above(card["wins_when_drawn"], fence)]:
                name = strong[0]["name"]
                text = f"`{name}` is far stronger than most cards: {self._held(strong[0], usual, players)}"
                yield Finding("problem", "cards", "strong_card", 5, text + _so_are(strong, strong[0]), name)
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
        best = max((deck for deck in decks if deck["wins"]), key=lambda deck: deck["wins"].value, default=None)
        if not best or any(self.above(deck["wins"], self.par) for deck in decks):
            return
        if all(self.is_near(deck["wins"], self.par) for deck in decks):
            text = f"The decks are close to even: the best, `{best['name']}`, wins {told(best['wins'])}."
            yield Finding("good", "decks", "even_decks", 4.8, text)
        else:
            text = f"The deck `{best['name']}` wins the most, {told(best['wins'])}, but that may be luck."
            yield Finding("note", "decks", "leading_deck", 4.8, text, best["name"])


def _so_are(cards: list[Figures], named: Figures) -> str:
    others = [f"`{card['name']}`" for card in cards if card is not named]
    return f" So {'is' if len(others) == 1 else 'are'} {first_few(others)}." if others else ""


def _fence(values: list[float], at_most: list[float]) -> float:
    """Tukey's. A ladder of ranks is meant to be uneven, so a card is at fault only if it stands apart."""
    lower, _, upper = statistics.quantiles(values, method="inclusive")
    return statistics.quantiles(at_most, method="inclusive")[2] + 1.5 * (upper - lower)


def _fence_of_rates(rates: list[Rate]) -> float:
    def log_odds(share: float) -> float:
        share = min(max(share, 0.005), 0.995)
        return math.log(share / (1 - share))

    fence = _fence([log_odds(rate.value) for rate in rates], [log_odds(rate.interval()[1]) for rate in rates])
    return 1 / (1 + math.exp(-fence))
