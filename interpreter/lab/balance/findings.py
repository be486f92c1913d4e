"""Says in sentences what the figures show. A claim must hold on an interval widened for every figure in the report."""

import math
import statistics
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...language.diagnostics import counted
from ..statistics import Estimate, Rate, z_allowing_for
from .formatting import number, percent, told, value_of
from .tallies import Figures

Level = Literal["problem", "note", "good"]

# What is large enough to matter, as a share of games or of choices.
_UNFAIR = 0.03
_CLOSE_TO_FAIR = 0.07
_OFTEN_UNFINISHED = 0.01
_OFTEN_DRAWN, _NEARLY_ALWAYS_DRAWN = 0.25, 0.9
_ALMOST_NEVER = 0.05
_PART_OF_MOST_GAMES = 0.5  # choices in a game: a knock is seldom right, and yet needed
_STRONG_CARD = 0.05
_FEW_COMEBACKS, _MANY_COMEBACKS = 0.1, 0.2
_LEAST_CASES = 2  # Wilson's interval makes too much of a single one
_LEAST_GAMES_OF_NEGLECT = 30
_MOST_NAMED = 3
_TRY_A_STRONGER_BOT = " Random play is close to even, so see whether this holds with `--players normal` too."


class Finding(NamedTuple):
    level: Level
    topic: str
    weight: float  # problems come first, and otherwise the heaviest
    text: str


def in_order(findings: Iterator[Finding]) -> list[Figures]:
    ordered = sorted(findings, key=lambda found: (found.level != "problem", -found.weight))
    return [{"level": found.level, "topic": found.topic, "text": found.text} for found in ordered]


def findings_of(figures: Figures, tests: int) -> list[Figures]:
    judge = _Judge(figures, z_allowing_for(tests))
    topics = judge.endings, judge.score, judge.seats, judge.starter, judge.skill, judge.options, judge.dead_rules
    return in_order(found for topic in (*topics, judge.cards, judge.lead) for found in topic())


def rule_named(rule: Figures) -> str:
    if rule["kind"] == "row":
        return f"the row `{rule['name']}` of `{rule['table']}`"
    return f"{'the option ' * (rule['kind'] == 'option')}`{rule['name']}` on {rule['place']}"


def _option_named(option: Figures) -> str:
    return f"`{option['name']}`{option['label'].removeprefix(option['name'])}"


def _taken(option: Figures) -> str:
    rate = option["chosen"]
    return f"{told(rate)} of the times that another option is open too, over {counted(rate.games, 'game')}."


def _edge(verb: str, rate: Rate, par: float) -> str:
    return "an edge" if (rate.value > par) == (verb == "wins") else "a handicap"


def _fence(rates: list[Rate]) -> float:
    """Tukey's, in log odds. A ladder of ranks is meant to be uneven, so a card is at fault only if it stands apart."""

    def quartiles(values: Iterator[float]) -> list[float]:
        bounded = (min(max(value, 0.005), 0.995) for value in values)
        return statistics.quantiles((math.log(value / (1 - value)) for value in bounded), method="inclusive")

    lower, _, upper = quartiles(rate.value for rate in rates)
    upper_at_most = quartiles(rate.interval()[1] for rate in rates)[2]
    return 1 / (1 + math.exp(-upper_at_most - 1.5 * (upper - lower)))


class _Judge:
    def __init__(self, figures: Figures, z: float) -> None:
        self.figures, self.z = figures, z
        self.par = 1 / figures["sides"]
        # Skilled play says more about a game, so it is heard first.
        self.samples = [(name, figures[name]) for name in ("skilled", "random") if figures[name]]
        self.has_choices = bool(figures["random"]["length"]["decisions"].value)

    def above(self, estimate: Estimate | None, bar: float) -> bool:
        return estimate is not None and estimate.interval(self.z)[0] > bar

    def below(self, estimate: Estimate | None, bar: float) -> bool:
        return estimate is not None and estimate.interval(self.z)[1] < bar

    def is_near(self, estimate: Estimate | None, par: float) -> bool:
        return self.above(estimate, par - _CLOSE_TO_FAIR) and self.below(estimate, par + _CLOSE_TO_FAIR)

    def games(self, estimate: Estimate, players: str, kind: str = "") -> str:
        return counted(estimate.games, f"{kind}game") + f" between {players} players" * self.has_choices

    def endings(self) -> Iterator[Finding]:
        for outcome, bar, level, weight, lead, verb in (
            ("unfinished", _OFTEN_UNFINISHED, "problem", 10, "The game does not always end", "stop unfinished"),
            ("cut_short", _OFTEN_UNFINISHED, "note", 10, "Some games are too long to follow", "were cut short"),
            ("drawn", _OFTEN_DRAWN, "note", 3, "Draws are common", "are drawn"),
            ("lost", _OFTEN_DRAWN, "note", 3, "Often nobody wins", "are lost by all"),
        ):
            if outcome == "lost" and (self.figures["sides"] == 1 or self.figures["plays_for_score"]):
                continue
            for players, sample in self.samples:
                rate = sample["outcomes"][outcome]
                if self.above(rate, bar) and round(rate.value * rate.games) >= _LEAST_CASES:
                    lead = (
                        "The game seldom or never ends" if outcome == "unfinished" and self.above(rate, 0.5) else lead
                    )
                    text = f"{lead}: {told(rate)} of {self.games(rate, players)} {verb}."
                    is_a_problem = level == "problem" or (
                        bar == _OFTEN_DRAWN and self.above(rate, _NEARLY_ALWAYS_DRAWN)
                    )
                    yield Finding("problem" if is_a_problem else "note", "fairness", weight, text)
                    break
        players, sample = self.samples[0]
        if self.figures["sides"] == 1 and not self.figures["plays_for_score"]:
            rate = sample["outcomes"]["won"]
            yield Finding("note", "fairness", 8, f"{told(rate)} of {self.games(rate, players)} are won.")

    def score(self) -> Iterator[Finding]:
        for players, sample in self.samples if self.figures["sides"] == 1 else ():
            [everyone] = sample["seats"]
            if sample["outcomes"]["scored"] and (score := everyone["score"]):
                spread = everyone["score_deviation"]
                text = (
                    f"The mean score is {told(score)} in `{self.figures['score']}`, over {self.games(score, players)}."
                )
                more = "" if spread is None else f" Its standard deviation is {number(spread)}."
                yield Finding("note", "score", 8, text + more)

    def seats(self) -> Iterator[Finding]:
        if self.figures["sides"] == 1:
            return
        for players, sample in self.samples:
            unfair = self._unfair_score if self.figures["plays_for_score"] else self._unfair_seat
            if found := unfair(players, sample):
                is_the_bots_alone = players == "skilled" and self._is_even(self.figures["random"])
                yield found._replace(text=found.text + _TRY_A_STRONGER_BOT * is_the_bots_alone)
                return
        for players, sample in self.samples:
            if self._is_even(sample):
                verb, _ = self._measure_of(sample)
                most = max((seat[verb] for seat in sample["seats"]), key=lambda rate: rate.value)
                text = f"The seats are close to even: the {'best' if verb == 'wins' else 'worst'} {verb} {told(most)}"
                yield Finding("good", "fairness", 5, f"{text} of {self.games(most, players, 'decided ')}.")
                return

    def _is_even(self, sample: Figures) -> bool:
        verb, par = self._measure_of(sample)
        return not self.figures["plays_for_score"] and all(self.is_near(seat[verb], par) for seat in sample["seats"])

    def _measure_of(self, sample: Figures) -> tuple[str, float]:
        """With its even share. Where most sides share each win, a split win would hide who keeps losing."""
        losses = [seat["loses"].value for seat in sample["seats"] if seat["loses"]]
        return ("loses", statistics.mean(losses)) if losses and statistics.mean(losses) < 0.45 else ("wins", self.par)

    def _unfair_seat(self, players: str, sample: Figures) -> Finding | None:
        verb, par = self._measure_of(sample)
        uneven = [seat for seat in sample["seats"] if self.above(seat[verb], par) or self.below(seat[verb], par)]
        if not uneven:
            return None
        seat = max(uneven, key=lambda seat: (round(abs(seat[verb].value - par), 6), seat[verb].value))
        rate, starts = seat[verb], sample["starter"]["always"] == sample["seats"].index(seat)
        gap, name = abs(rate.value - par), f"{seat['name']}{', who moves first,' * starts}"
        text = f"{name} has {_edge(verb, rate, par)}, and {self._share(verb, rate, par, players)}"
        return Finding("problem" if gap >= _UNFAIR else "note", "fairness", 7 + gap, text)

    def _share(self, verb: str, rate: Rate, par: float, players: str) -> str:
        return f"{verb} {told(rate)} of {self.games(rate, players, 'decided ')}. An even share is {percent(par)}%."

    def _unfair_score(self, players: str, sample: Figures) -> Finding | None:
        is_ahead = self.below if self.figures["lowest_wins"] else self.above
        ahead = [seat for seat in sample["seats"] if is_ahead(seat["score_lead"], 0)]
        if not ahead:
            return None
        seat = max(ahead, key=lambda seat: abs(seat["score_lead"].value))
        text = (
            f"{seat['name']} has an edge, and ends {told(seat['score_lead'])} from the table's average score, "
            f"over {self.games(seat['score_lead'], players)}."
        )
        return Finding("problem", "fairness", 7, text)

    def starter(self) -> Iterator[Finding]:
        for players, sample in self.samples:
            rate = sample["starter"]["wins"]
            if sample["starter"]["always"] is not None or self.figures["plays_for_score"]:
                return
            if self.above(rate, self.par) or self.below(rate, self.par):
                gap = abs(rate.value - self.par)
                share = self._share("wins", rate, self.par, players)
                text = f"Moving first is {_edge('wins', rate, self.par)}: whoever starts {share}"
                yield Finding("problem" if gap >= _UNFAIR else "note", "fairness", 6 + gap, text)
                return
        for players, sample in self.samples:
            if self.is_near(rate := sample["starter"]["wins"], self.par):
                text = f"Moving first matters little: whoever starts wins {told(rate)}"
                yield Finding("good", "fairness", 4.5, f"{text} of {self.games(rate, players, 'decided ')}.")
                return

    def skill(self) -> Iterator[Finding]:
        if not self.has_choices:
            games = counted(self.figures["random"]["games"], "game")
            yield Finding("note", "skill", 9, f"The game is pure luck: in {games}, nobody ever had a choice.")
        if not self.figures["skill"]:
            return
        match = self.figures["skill"][0]
        wins, par, lead, games = match["wins"], match["par"], match["score_lead"], counted(match["games"], "game")
        if self.figures["sides"] == 1:
            result = f"skilled play does better than random play on {told(wins)} of {counted(match['deals'], 'deal')}"
        else:
            result = f"a skilled side wins {told(wins)} of {games} against random play"
        result += f", where luck alone gives {percent(par)}%."
        if self.above(wins, par) and not self.figures["plays_for_score"]:
            yield Finding("good", "skill", 9, f"Skill counts: {result}")
        elif self.above(lead, 0):
            text = f"Skill counts: over {games}, skilled play beats random play by {told(lead)} in"
            yield Finding("good", "skill", 9, f"{text} `{self.figures['score']}`.")
        elif self.is_near(wins, par) and not self.figures["plays_for_score"]:
            yield Finding("note", "skill", 9, f"The game is nearly all luck, as far as these bots can tell: {result}")
        else:
            yield Finding("note", "skill", 0, f"These games do not settle whether skill counts: {result}")

    def options(self) -> Iterator[Finding]:
        if not self.figures["skilled"]:
            return
        options = [option for option in self.figures["skilled"]["options"] if option["chosen"]]
        for option in options:
            if self.below(option["chosen"], _ALMOST_NEVER) and self.above(
                option["chosen_per_game"], _PART_OF_MOST_GAMES
            ):
                text = f"{_option_named(option)} is for rare moments: skilled players take it {_taken(option)}"
                yield Finding("note", "options", 2, f"{text} That comes to {told(option['chosen_per_game'])} a game.")
            elif self.below(option["chosen"], _ALMOST_NEVER):
                text = (
                    f"{_option_named(option)} is almost never worth choosing: skilled players take it {_taken(option)}"
                )
                yield Finding("problem", "options", 4 - option["chosen"].value, text)
            elif not option["chosen"].value and option["chosen"].games >= _LEAST_GAMES_OF_NEGLECT:
                text = f"{_option_named(option)} may never be worth choosing: skilled players take it {_taken(option)}"
                yield Finding("note", "options", 8, text)
        if options and all(self.above(option["chosen"], _ALMOST_NEVER) for option in options):
            rarest = min(options, key=lambda option: option["chosen"].value)
            text = f"Skilled players use every option. They take the rarest, {_option_named(rarest)}, {_taken(rarest)}"
            yield Finding("good", "options", 3.5, text)

    def dead_rules(self) -> Iterator[Finding]:
        rules, games = self.figures["never_ran"]["rules"], counted(self.figures["never_ran"]["games"], "game")
        if dead := [rule_named(rule) for rule in rules if not rule["params"]]:
            text = f"{counted(len(dead), 'rule')} never ran in {games}: {_first_few(dead)}."
            yield Finding("problem" if self.figures["never_ran"]["thorough"] else "note", "rules", 3, text)
        elif not rules:
            yield Finding("good", "rules", 1, "Every row, option and branch of the rules came up in play.")

    def cards(self) -> Iterator[Finding]:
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
                others = [f"`{card['name']}`" for card in strong[1:]]
                text = f"`{strong[0]['name']}` is far stronger than most cards: {self._held(strong[0], usual, players)}"
                more = f" So {'is' if len(others) == 1 else 'are'} {_first_few(others)}." if others else ""
                yield Finding("problem", "cards", 5, text + more)
                return
            if good := [card for card in cards if self.above(card["wins_when_drawn"], usual.interval()[1])]:
                text = f"`{good[0]['name']}` is a good card to draw: {self._held(good[0], usual, players)}"
                weight = min(20 * (good[0]["wins_when_drawn"].value - usual.value), 4.2)
                best_cards.append(Finding("note", "cards", weight, text))
        yield from best_cards[:1]

    def _held(self, card: Figures, usual: Rate, players: str) -> str:
        rate = card["wins_when_drawn"]
        return (
            f"whoever draws it wins {told(rate)}, against {value_of(usual)} for any card, "
            f"over {self.games(rate, players)}."
        )

    def lead(self) -> Iterator[Finding]:
        players, sample = self.samples[0]
        rate = sample["lead"] and sample["lead"]["comebacks"]
        if not rate or rate.games < sample["games"] / 4 or sample["length"]["median"] < 2:
            return
        result = f"whoever leads halfway goes on to lose {told(rate)} of {self.games(rate, players)}."
        if self.below(rate, _FEW_COMEBACKS):
            yield Finding("note", "lead", 4, f"Comebacks are rare: {result}")
        elif self.above(rate, 1 - self.par):
            yield Finding("note", "lead", 4, f"An early lead is a handicap: {result}")
        elif self.above(rate, _MANY_COMEBACKS) and rate.value < 1 - self.par + _CLOSE_TO_FAIR:
            yield Finding("good", "lead", 3, f"The game stays open: {result}")


def _first_few(phrases: list[str]) -> str:
    more = len(phrases) - _MOST_NAMED
    *most, last = [*phrases[:_MOST_NAMED], f"{more} more"] if more > 0 else phrases
    return f"{', '.join(most)} and {last}" if most else last
