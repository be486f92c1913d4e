"""Finds the smallest change that brings some measures into wanted ranges."""

import itertools
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from ...engine.game import rules_of
from ...engine.random_play import seed_of_game
from ...language.files.params import written
from ..statistics import Estimate, Rate
from ..workers import Workers
from .game_spec import QUANTITY, GameSpec, cards_among
from .plans import StudyPlan
from .players import Progress
from .series import Series
from .sweep import SHARE_OF_A_REPORT
from .tallies import Figures

_END = r" *(?:(-?[0-9]{1,10}(?:\.[0-9]{1,10})?) *(%?))? *"
_RANGE = re.compile(rf"{_END}\.\.{_END}")
_WHOLE = re.compile(r"-?[0-9]{1,10}")


@dataclass(frozen=True)
class Wish:
    measure: str
    low: float
    high: float

    @classmethod
    def read(cls, text: str) -> "Wish":
        """`moves=10..30`, `first_seat=45%..55%` or `unfinished=..0.01`. Raises ValueError."""
        measure, _, ends = text.rpartition("=")
        found = _RANGE.fullmatch(ends)
        if not (measure.strip() and found and (found[1] or found[3])):
            raise ValueError(f"`{text}` is not a measure with a range, such as moves=10..30 or first_seat=45%..55%.")
        unit = 100 if found[2] or found[4] else 1
        low, high = float(found[1] or -math.inf) / unit, float(found[3] or math.inf) / unit
        if low > high:
            raise ValueError(f"The range in `{text}` is empty. Write the lower number first.")
        return cls(measure.strip(), low, high)

    def for_a_share(self) -> "Wish":
        """No share is above 1, so `45..55` means percent."""
        is_percent = any(1 < end < math.inf for end in (self.low, self.high))
        return replace(self, low=self.low / 100, high=self.high / 100) if is_percent else self

    def miss(self, estimate: Estimate | None) -> float:
        """How far it lies outside: as a share of the games, or else of its own size."""
        if estimate is None:
            return math.inf
        wish = self.for_a_share() if isinstance(estimate, Rate) else self
        gap = max(wish.low - estimate.value, estimate.value - wish.high, 0)
        return gap if isinstance(estimate, Rate) or not gap else gap / (abs(estimate.value) + gap)


def present_value(spec: GameSpec, key: str) -> str:
    game = spec.subject().game
    card, _, attribute = key.rpartition(".")
    if not card:
        return written(game.params[key])
    deck = rules_of(game).definition.deck
    if attribute in QUANTITY:
        return str(spec.quantity_of(card))
    value = deck.attributes[attribute].values[deck.copies[card][0]] if card in deck.copies else None
    return "" if value is None else written(value)


def candidates(spec: GameSpec, varied: dict[str, list[str]]) -> list[dict[str, str]]:
    """The game as it is, and then the changes: those of fewer keys first, and of those the shorter steps."""
    now = {key: present_value(spec, key) for key in varied}
    choices = {key: list(dict.fromkeys([now[key], *values])) for key, values in varied.items()}

    def step(key: str, value: str) -> float:
        if not all(map(_WHOLE.fullmatch, choices[key])):
            return 1
        numbers = list(map(int, choices[key]))
        return abs(int(value) - int(now[key])) / max(max(numbers) - min(numbers), 1)

    mixes = (zip(choices, mix, strict=True) for mix in itertools.product(*choices.values()))
    changes = [{key: value for key, value in mix if value != now[key]} for mix in mixes]
    return sorted(changes, key=lambda change: (len(change), sum(itertools.starmap(step, change.items()))))


def plan_to_confirm(plan: StudyPlan) -> StudyPlan:
    """With other deals, more of them, and a player that owes nothing to those of the search."""
    training = plan.training and replace(plan.training, seeds=(1,), earlier=())
    return StudyPlan(seed_of_game(plan.seed, -2), plan.effort / SHARE_OF_A_REPORT, plan.skilled, False, training)


def tuned(
    spec: GameSpec,
    varied: dict[str, list[str]],
    wishes: list[Wish],
    plan: StudyPlan,
    workers: Workers,
    progress: Progress,
    tell: Callable[[Figures], None],
) -> Figures:
    """`tell` hears of each setting that is tried. If none meets the wishes, the result is the nearest."""
    series, changes, tried = Series(plan, workers), candidates(spec, varied), list[Figures]()

    def show(part: float) -> None:
        progress((len(tried) + part) / len(changes))

    def attempt(series: Series, change: dict[str, str], is_a_confirmation: bool) -> Figures:
        setting = series.add(spec, change, show, cards_among(varied))
        miss = sum(wish.miss(setting["measures"].get(wish.measure)) for wish in wishes)
        tell(result := setting | {"miss": miss, "is_a_confirmation": is_a_confirmation})
        return result

    for change in changes:
        result = attempt(series, change, False)
        tried.append(result if result["miss"] else attempt(Series(plan_to_confirm(plan), workers), change, True))
        if not tried[-1]["miss"]:
            break
    best = min(tried, key=lambda each: (each["miss"], bool(each["error"])))
    return {
        "game": spec.document().name,
        "met": not best["miss"],
        "values": {key: present_value(spec, key) for key in varied} | best["values"],
        "changes": best["values"],
        "measures": best["measures"],
        "wanted": [wish.measure for wish in wishes],
        "tried": [{key: each[key] for key in ("values", "error", "measures")} for each in tried],
        "seed": plan.seed,
        "provisional": bool(best["figures"] and best["figures"]["provisional"]),
    }
