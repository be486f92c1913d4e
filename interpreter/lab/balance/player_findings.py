"""Findings about the file's strategies, and about how far the report's own players can be trusted."""

from collections.abc import Iterator

from ...language.diagnostics import counted, listing
from ..statistics import Estimate
from .formatting import gain, told
from .judging import CLOSE_TO_FAIR, UNFAIR, Finding, Judge
from .tallies import Figures

_LEVELLED_OFF = 0.05  # a gain in wins


class PlayerJudge(Judge):
    def findings(self) -> Iterator[Finding]:
        yield from self._strategies()
        if training := self.figures["training"]:
            yield from self._ladder()
            yield from self._training(training)

    def _measure(self, match: Figures) -> tuple[Estimate | None, float]:
        """With what equal players would get."""
        return (match["score_lead"], 0) if self.figures["plays_for_score"] else (match["wins"], match["par"])

    def _result(self, match: Figures) -> str:
        games = counted(match["games"], "game")
        if self.figures["plays_for_score"]:
            return f"ends {told(match['score_lead'])} ahead in `{self.figures['score']}`, over {games}"
        return f"wins {told(match['wins'])} of {games}"

    def _strategies(self) -> Iterator[Finding]:
        matches = self.figures["strategies"]
        names = list(dict.fromkeys(match["a"] for match in matches))
        for name in names:
            duels = [match for match in matches if name in (match["a"], match["b"]) and match["b"] in names]
            if not all((self.above if match["a"] == name else self.below)(*self._measure(match)) for match in duels):
                continue
            with_bots = [match for match in matches if match["a"] == name and match["b"] not in names]
            rivals = listing([other for other in names if other != name], "and")
            start = f"The strategy `{name}` " + (f"beats {rivals}, and against" if rivals else "meets")
            text = f"{start} the skilled player{' it' if rivals else ', and'} {self._result(with_bots[0])}."
            margin = CLOSE_TO_FAIR * bool(rivals) * (not self.figures["plays_for_score"])
            if all(self.above(measure, par - margin) for measure, par in map(self._measure, with_bots)):
                text += " So that one plan may be all there is to the game."
                yield Finding("problem", "strategies", "dominant_strategy", 6.5, text, name)
            elif rivals:
                yield Finding("note", "strategies", "best_strategy", 4.4, text, name)

    def _ladder(self) -> Iterator[Finding]:
        for match in self.figures["skill"]:
            if match["stronger"] == self.figures["skilled"]["bot"] and self.below(*self._measure(match)):
                result = f"against `{match['weaker']}`, its trained player only {self._result(match)}"
                text = f"Do not trust this report: {result}. Try a higher `--effort`."
                yield Finding("problem", "players", "weak_players", 20, text)
                return

    def _training(self, training: Figures) -> Iterator[Finding]:
        if training["solved"]:
            yield Finding(
                "good",
                "players",
                "strong_players",
                2,
                "The game is small enough to solve, so its players are next to perfect.",
            )
        in_wins = not self.figures["plays_for_score"]
        challengers = {"further": "a player that trains a quarter longer", "rival": "a rival that trains against them"}
        gains = {name: training[name] for name in challengers if training[name]}
        if not gains:
            return
        text = ", and ".join(f"{challengers[name]} gains {gain(each, self.figures)}" for name, each in gains.items())
        if self.above(gains["further"], UNFAIR * in_wins):
            text = f"The players were still learning: {text}. A higher `--effort` may change the verdicts."
            yield Finding("note", "players", "still_learning", 9.5, text)
        elif self.above(gains.get("rival"), _LEVELLED_OFF * in_wins):
            yield Finding("note", "players", "exploitable_players", 9.5, f"The players have a blind spot: {text}.")
        elif all(self.below(each, _LEVELLED_OFF) for each in gains.values()) and in_wins:
            yield Finding("good", "players", "strong_players", 2, f"Learning had levelled off: {text}.")
        else:
            yield Finding(
                "note", "players", "player_strength", 0.5, f"The players may be a little short of their best: {text}."
            )
