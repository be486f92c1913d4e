"""Figures as text."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..statistics import Estimate, Mean, Rate


def number(value: float) -> str:
    size = abs(value)
    return f"{value:,.{0 if size >= 100 or not size else 1 if size >= 10 else 2 if size >= 0.01 else 3}f}"


def percent(value: float) -> str:
    """Without the sign. Only all or nothing is written as 100 or 0."""
    if 0 < value < 0.0005 or 0.9995 <= value < 1:
        return "0.1" if value < 0.5 else "99.9"
    return f"{100 * value:.{1 if 0 < value < 0.0995 or 0.99 < value < 1 else 0}f}"


def value_of(estimate: Estimate | None) -> str:
    if estimate is None:
        return "-"
    return f"{percent(estimate.value)}%" if isinstance(estimate, Rate) else number(estimate.value)


def interval_of(estimate: Estimate | None) -> str:
    if estimate is None:
        return ""
    low, high = estimate.interval()
    if not math.isfinite(low):
        return "unsure"
    written = percent if isinstance(estimate, Rate) else number
    return f"{written(low)} to {written(high)}"


def told(estimate: Estimate | None) -> str:
    """As in `56% (55 to 57)`."""
    return f"{value_of(estimate)} ({interval_of(estimate)})" if estimate else "-"


def in_its_unit(change: Mean | None, report: Mapping[str, Any]) -> Mean | None:
    """A change in the score stays as it is. One in the share of wins is told for 100 games."""
    scale = 1 if report["plays_for_score"] else 100
    return change and replace(change, value=scale * change.value, error=scale * change.error)


def gain(change: Mean, report: Mapping[str, Any]) -> str:
    unit = f"in `{report['score']}`" if report["plays_for_score"] else "wins in 100 games"
    return f"{told(in_its_unit(change, report))} {unit}"
