"""Findings about how the game plays: its endings, its seats, skill, its length and its rules."""

import statistics
from collections.abc import Iterator

from ...language.diagnostics import counted
from ..statistics import Rate
from .formatting import number, percent, told, value_of
from .judging import CLOSE_TO_FAIR, UNFAIR, Finding, Judge, first_few
from .option_findings import how_often_taken, option_named
from .tallies import Figures

# What is large enough to matter, as a share of games or of choices.
_OFTEN_UNFINISHED = 0.01
_OFTEN_DRAWN, _NEARLY_ALWAYS_DRAWN = 0.25, 0.9
_MOSTLY, _TIMES_AS_LONG = 0.75, 2  # a game stalls if players mostly wait, and it takes so much longer
_FEW_COMEBACKS, _MANY_COMEBACKS = 0.1, 0.2
_LEAST_CASES = 2  # Wilson's interval makes too much of a single one
_TRY_A_STRONGER_BOT = " Random play is close to even, so see whether this holds with trained players too."


def rule_named(rule: Figures) -> str:
    if rule["kind"] == "row":
        return f"the row `{rule['name']}` of `{rule['table']}`"
    return f"{'the option ' * (rule['kind'] == 'option')}`{rule['name']}` on {rule['place']}"


def _edge(verb: str, rate: Rate, par: float) -> str:
    return "an edge" if (rate.value > par) == (verb == "wins") else "a handicap"


class PlayJudge(Judge):
    def findings(self) -> Iterator[Finding]:
        for topic in self.stalling, self.endings, self.score, self.seats, self.starter, self.skill, self.length:
            yield from topic()
        yield from self.dead_rules()
        yield from self.lead()

    def stalling(self) -> Iterator[Finding]:
        skilled, at_random = self.figures["skilled"], self.figures["random"]
        if not skilled or self.figures["sides"] == 1:
            return
        moves, usual = skilled["length"]["moves"], at_random["length"]["moves"]
        unfinished, usually = (sample["outcomes"]["unfinished"] for sample in (skilled, at_random))
        unit = "turns" if skilled["length"]["turns"] and at_random["length"]["turns"] else "moves"
        text = f"Good play stalls: a game takes {told(skilled['length'][unit])} {unit}, "
        text += f"against {value_of(at_random['length'][unit])} between random players."
        text += f" {told(unfinished)} of them never finish." if self.above(unfinished, _OFTEN_UNFINISHED) else ""
        for option in skilled["options"] if self.above(moves, _TIMES_AS_LONG * usual.interval()[1]) else ():
            is_the_rule = self.above(option["chosen"], _MOSTLY) and option["chosen_per_game"].value > moves.value / 2
            if option["does_nothing"] and is_the_rule:
                text += f" Skilled players wait with {option_named(option)}, and take it {how_often_taken(option)}"
                yield Finding("problem", "options", "stalling", 11, text, option["name"])
                return
        if self.above(unfinished, max(_OFTEN_UNFINISHED, _TIMES_AS_LONG * usually.interval()[1])):
            yield Finding("problem", "fairness", "stalling", 11, text)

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
                    yield Finding("problem" if is_a_problem else "note", "fairness", outcome, weight, text)
                    break
        players, sample = self.samples[0]
        if self.figures["sides"] == 1 and not self.figures["plays_for_score"]:
            rate = sample["outcomes"]["won"]
            yield Finding("note", "fairness", "won", 8, f"{told(rate)} of {self.games(rate, players)} are won.")

    def score(self) -> Iterator[Finding]:
        for players, sample in self.samples if self.figures["sides"] == 1 else ():
            [everyone] = sample["seats"]
            if sample["outcomes"]["scored"] and (score := everyone["score"]):
                spread = everyone["score_deviation"]
                text = (
                    f"The mean score is {told(score)} in `{self.figures['score']}`, over {self.games(score, players)}."
                )
                more = "" if spread is None else f" Its standard deviation is {number(spread)}."
                yield Finding("note", "score", "score", 8, text + more)

    def seats(self) -> Iterator[Finding]:
        if self.figures["sides"] == 1:
            return
        for players, sample in self.samples:
            unfair = self._unfair_score if self.figures["plays_for_score"] else self._unfair_seat
            if found := unfair(players, sample):
                is_the_bots_alone = (
                    players == "skilled" and self.figures["provisional"] and self._is_even(self.figures["random"])
                )
                if players == "random" and not self.figures["provisional"] and self._skilled_play_is_even():
                    found = found._replace(level="note", text=f"{found.text} Between skilled players it is gone.")
                yield found._replace(text=found.text + _TRY_A_STRONGER_BOT * is_the_bots_alone)
                return
        for players, sample in self.samples:
            if self._is_even(sample) and self._looks_even(self.samples[0][1]):
                verb, _ = self._measure_of(sample)
                most = max((seat[verb] for seat in sample["seats"]), key=lambda rate: rate.value)
                text = f"The seats are close to even: the {'best' if verb == 'wins' else 'worst'} {verb} {told(most)}"
                yield Finding(
                    "good", "fairness", "even_seats", 5, f"{text} of {self.games(most, players, 'decided ')}."
                )
                return

    def _skilled_play_is_even(self) -> bool:
        return bool(self.figures["skilled"]) and self._is_even(self.figures["skilled"])

    def _is_even(self, sample: Figures) -> bool:
        verb, par = self._measure_of(sample)
        return not self.figures["plays_for_score"] and all(self.is_near(seat[verb], par) for seat in sample["seats"])

    def _looks_even(self, sample: Figures) -> bool:
        """Without proof. Random play may supply that, but only if skilled play does not look otherwise."""
        verb, par = self._measure_of(sample)
        return all(seat[verb] and abs(seat[verb].value - par) < CLOSE_TO_FAIR for seat in sample["seats"])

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
        return Finding(
            "problem" if gap >= UNFAIR else "note", "fairness", "uneven_seats", 7 + gap, text, detail=seat["name"]
        )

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
        return Finding("problem", "fairness", "uneven_seats", 7, text, detail=seat["name"])

    def starter(self) -> Iterator[Finding]:
        for players, sample in self.samples:
            rate = sample["starter"]["wins"]
            if sample["starter"]["always"] is not None or self.figures["plays_for_score"]:
                return
            if self.above(rate, self.par) or self.below(rate, self.par):
                gap = abs(rate.value - self.par)
                share = self._share("wins", rate, self.par, players)
                text = f"Moving first is {_edge('wins', rate, self.par)}: whoever starts {share}"
                yield Finding(
                    "problem" if gap >= UNFAIR else "note",
                    "fairness",
                    "uneven_start",
                    6 + gap,
                    text,
                    detail=rate.value > self.par,
                )
                return
        best = self.samples[0][1]["starter"]["wins"]
        for players, sample in self.samples if best and abs(best.value - self.par) < CLOSE_TO_FAIR else ():
            if self.is_near(rate := sample["starter"]["wins"], self.par):
                text = f"Moving first matters little: whoever starts wins {told(rate)}"
                yield Finding(
                    "good", "fairness", "even_start", 4.5, f"{text} of {self.games(rate, players, 'decided ')}."
                )
                return

    def skill(self) -> Iterator[Finding]:
        if not self.has_choices:
            games = counted(self.figures["random"]["games"], "game")
            yield Finding("note", "skill", "luck", 9, f"The game is pure luck: in {games}, nobody ever had a choice.")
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
            yield Finding("good", "skill", "skill", 9, f"Skill counts: {result}")
        elif self.above(lead, 0):
            text = f"Skill counts: over {games}, skilled play beats random play by {told(lead)} in"
            yield Finding("good", "skill", "skill", 9, f"{text} `{self.figures['score']}`.")
        elif self.is_near(wins, par) and not self.figures["plays_for_score"]:
            yield Finding(
                "note", "skill", "luck", 9, f"The game is nearly all luck, as far as these bots can tell: {result}"
            )
        else:
            yield Finding(
                "note", "skill", "unsettled_skill", 0, f"These games do not settle whether skill counts: {result}"
            )

    def length(self) -> Iterator[Finding]:
        players, sample = self.samples[0]
        if turns := sample["length"]["turns"]:
            text = f"A game takes {told(turns)} turns and {value_of(sample['length']['moves'])} moves"
            yield Finding("note", "length", "length", 2.5, f"{text}, over {self.games(turns, players)}.")

    def dead_rules(self) -> Iterator[Finding]:
        rules, games = self.figures["never_ran"]["rules"], counted(self.figures["never_ran"]["games"], "game")
        if dead := [rule_named(rule) for rule in rules if not rule["params"]]:
            text = f"{counted(len(dead), 'rule')} never ran in {games}: {first_few(dead)}."
            yield Finding("problem" if self.figures["never_ran"]["thorough"] else "note", "rules", "dead_rule", 3, text)
        elif not rules:
            yield Finding(
                "good", "rules", "live_rules", 1, "Every row, option and branch of the rules came up in play."
            )

    def lead(self) -> Iterator[Finding]:
        players, sample = self.samples[0]
        rate = sample["lead"] and sample["lead"]["comebacks"]
        if not rate or rate.games < sample["games"] / 4 or sample["length"]["median"] < 2:
            return
        result = f"whoever leads halfway goes on to lose {told(rate)} of {self.games(rate, players)}."
        if self.below(rate, _FEW_COMEBACKS):
            yield Finding("note", "lead", "few_comebacks", 4, f"Comebacks are rare: {result}")
        elif self.above(rate, 1 - self.par):
            yield Finding("note", "lead", "costly_lead", 4, f"An early lead is a handicap: {result}")
        elif self.above(rate, _MANY_COMEBACKS) and rate.value < 1 - self.par + CLOSE_TO_FAIR:
            yield Finding("good", "lead", "open_game", 3, f"The game stays open: {result}")
