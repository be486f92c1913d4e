"""Findings about options. How seldom one is chosen raises the question, and an experiment answers it."""

from collections.abc import Iterator

from ...language.diagnostics import counted
from .formatting import gain, told
from .judging import Finding, Judge
from .tallies import Figures

_ALMOST_NEVER = 0.05
_PART_OF_MOST_GAMES = 0.5  # choices in a game: a knock is seldom right, and yet needed
_MISSED = 0.01  # the share of wins that a side must lose without an option, for it to be needed
_LEAST_GAMES_OF_NEGLECT = 30


def option_named(option: Figures) -> str:
    return f"`{option['name']}`{option['label'].removeprefix(option['name'])}"


def how_often_taken(option: Figures) -> str:
    rate = option["chosen"]
    return f"{told(rate)} of the times that another option is open too, over {counted(rate.games, 'game')}."


class OptionJudge(Judge):
    def findings(self) -> Iterator[Finding]:
        if not self.figures["skilled"]:
            return
        options = [option for option in self.figures["skilled"]["options"] if option["chosen"]]
        for option in options:
            if self.below(option["chosen"], _ALMOST_NEVER):
                yield self._seldom_chosen(option)
            elif not option["chosen"].value and option["chosen"].games >= _LEAST_GAMES_OF_NEGLECT:
                yield _about(option, "unused_option", 8, "may never be worth choosing")
        if options and all(self.above(option["chosen"], _ALMOST_NEVER) for option in options):
            rarest = min(options, key=lambda option: option["chosen"].value)
            text = f"Skilled players use every option. They take the rarest, {option_named(rarest)},"
            yield Finding("good", "options", "live_options", 3.5, f"{text} {how_often_taken(rarest)}")

    def _seldom_chosen(self, option: Figures) -> Finding:
        tried = (each for each in self.figures["option_worth"] if each["label"] == option["label"])
        worth, forced = next(((each["worth"], each["forced"]) for each in tried), (None, None))
        if_forced = f" Making them take it once is worth {gain(forced, self.figures)}." if forced else ""
        if self.above(forced, 0):
            return _about(option, "overlooked_option", 4, "is better than these players think", if_forced)
        if worth and self.above(worth, 0 if self.figures["plays_for_score"] else _MISSED):
            more = f" A side that may never take it loses {gain(worth, self.figures)}."
            return _about(option, "rare_option", 2, "is for rare moments", more)
        if self.above(option["chosen_per_game"], _PART_OF_MOST_GAMES):
            more = f" With the times that nothing else is open, it is taken {told(option['chosen_per_game'])} a game."
            return _about(option, "rare_option", 2, "is for rare moments", more)
        if option["declines_cards"]:
            return _about(option, "rare_option", 1, "is only a way to use no card")
        found = _about(option, "dead_option", 4 - option["chosen"].value, "is almost never worth choosing", if_forced)
        return found._replace(level="problem")


def _about(option: Figures, kind: str, weight: float, verdict: str, more: str = "") -> Finding:
    text = f"{option_named(option)} {verdict}: skilled players take it {how_often_taken(option)}{more}"
    return Finding("note", "options", kind, weight, text, option["name"], option["place"])
