"""Plots as SVG, small enough to be read on a phone. Text from a game file is never taken for markup or maths."""

import io
import math
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, ParamSpec

import matplotlib
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ...language.diagnostics import printable
from ..statistics import Estimate, Rate
from .formatting import value_of

Arguments = ParamSpec("Arguments")
Series = Mapping[str, Sequence[Estimate | None]]

_INK, _FAINT, _GRID = "#23272e", "#667080", "#e6e8ec"
_OF_PLAYERS = {"skilled": "#1f66ad", "random": "#d98521"}
COLOURS = ("#1f66ad", "#d98521", "#2a8f62", "#b8436f", "#7a5fb5", "#4fb0d4", "#8a6a3c", "#555b66")
_WIDTH = 4.6  # inches
_LONGEST_LABEL = 24
_LEAST_BARS, _MOST_BARS = 6, 24
_MOST_TICKS, _MOST_LABELLED_COLUMNS = 10, 9
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "rulesrun",
    "text.parse_math": False,
    "font.size": 10.5,
    "text.color": _INK,
    "axes.labelcolor": _FAINT,
    "axes.edgecolor": "#c3c8d0",
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": _GRID,
    "xtick.color": _FAINT,
    "ytick.color": _FAINT,
    "ytick.major.size": 0,
    "ytick.major.pad": 6,
    "legend.frameon": False,
}


def _as_svg(draw: Callable[Arguments, Figure]) -> Callable[Arguments, Markup]:
    @wraps(draw)
    def drawn(*arguments: Arguments.args, **options: Arguments.kwargs) -> Markup:
        text = io.StringIO()
        with matplotlib.rc_context(), warnings.catch_warnings():
            matplotlib.rcdefaults()  # the user's own settings may ask for TeX
            matplotlib.rcParams.update(_STYLE)
            warnings.filterwarnings(
                "ignore", "Glyph|Matplotlib currently does not support"
            )  # the browser sets the text
            metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
            draw(*arguments, **options).savefig(text, format="svg", transparent=True, metadata=metadata)
        return Markup("<svg" + text.getvalue().partition("<svg")[2])

    return drawn


def _axes(height: float = 2.7) -> tuple[Figure, Axes]:
    figure = Figure((_WIDTH, height), layout="constrained")
    return figure, figure.add_subplot()


def _short(label: str) -> str:
    return printable(label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…")


def _colour(name: str, number: int) -> str:
    return _OF_PLAYERS.get(name, COLOURS[number % len(COLOURS)])


def _legend(figure: Figure, handles: Mapping[str, Any], title: str = "") -> None:
    if len(handles) > 1:
        labels = [_short(name) for name in handles]
        columns = max(1, min(len(labels), 44 // (max(map(len, labels)) + 6)))
        style: Any = {"handlelength": 1.2, "columnspacing": 1.2, "handletextpad": 0.5, "borderpad": 0}
        figure.legend(handles.values(), labels, loc="outside upper center", ncols=columns, title=title or None, **style)


def _ends(estimate: Estimate) -> tuple[float, float]:
    low, high = estimate.interval()
    return (low, high) if math.isfinite(low) else (estimate.value, estimate.value)


def _are_rates(series: Series) -> bool:
    return any(isinstance(estimate, Rate) for estimates in series.values() for estimate in estimates)


def _as_percent(axis: Any) -> None:
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda value, _: f"{100 * value:.3g}%")


@_as_svg
def dots(labels: Sequence[str], series: Series, par: float | None = None, whole_range: bool = False) -> Figure:
    """A row for each label, with a dot and its interval for each series."""
    figure, axes = _axes(0.5 + 0.3 * (len(series) > 1) + len(labels) * (0.5 if len(labels) < 10 else 0.3))
    handles = {}
    for number, (name, estimates) in enumerate(series.items()):
        shift, colour = 0.28 * (number - (len(series) - 1) / 2), _colour(name, number)
        known = {row + shift: estimate for row, estimate in enumerate(estimates) if estimate}
        ends = [_ends(estimate) for estimate in known.values()]
        axes.hlines(list(known), [low for low, _ in ends], [high for _, high in ends], color=colour, linewidth=1.8)
        values = [estimate.value for estimate in known.values()]
        [handles[name]] = axes.plot(values, list(known), "o", color=colour, markersize=5.5, clip_on=not values)
    if par is not None:
        axes.axvline(par, color=_FAINT, linestyle=(0, (3, 3)), linewidth=1)
    if _are_rates(series):
        low, high = axes.get_xlim()
        low, high = (low, high) if par is None else (min(low, par - 0.1), max(high, par + 0.1))
        axes.set_xlim((0, 1) if whole_range else (max(low, 0), min(high, 1)))
        _as_percent(axes.xaxis)
    axes.set_yticks(range(len(labels)), [_short(label) for label in labels], color=_INK)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.grid(axis="x")
    _legend(figure, handles)
    return figure


@_as_svg
def histogram(series: Mapping[str, Sequence[tuple[int, int]]], label: str) -> Figure:
    """Each series is pairs of a value and its count. The longest few share the last bar."""
    figure, axes = _axes()
    first = min((counts[0][0] for counts in series.values() if counts), default=0)
    last = max((_nearly_all(counts) for counts in series.values() if counts), default=0)
    last = max(last, first + _LEAST_BARS - 1)
    step = math.ceil((last - first + 1) / _MOST_BARS)
    bars, width = (last - first) // step + 1, 0.8 * step / len(series)
    handles = {}
    for number, (name, counts) in enumerate(series.items()):
        shares, total = [0.0] * bars, sum(count for _, count in counts)
        for value, count in counts:
            shares[min((value - first) // step, bars - 1)] += count / total
        start = first + (step - 1) / 2 + width * (number - (len(series) - 1) / 2)
        handles[name] = axes.bar(
            [start + bar * step for bar in range(bars)], shares, width, color=_colour(name, number)
        )
    axes.set_xlim(max(first - step, -0.5), first + (bars + 0.5) * step - 0.5)
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, min_n_ticks=1))
    is_cut = any(counts[-1][0] >= first + bars * step for counts in series.values() if counts)
    axes.set_xlabel(label + " (last bar: and more)" * is_cut)
    axes.set_ylim(bottom=0)
    _as_percent(axes.yaxis)
    axes.grid(axis="y")
    _legend(figure, handles)
    return figure


def _nearly_all(counts: Sequence[tuple[int, int]]) -> int:
    left = 0.98 * sum(count for _, count in counts)
    return next(value for value, count in counts if (left := left - count) <= 0)


def _ticks(labels: Sequence[str]) -> tuple[range, list[str]]:
    most = min(_MOST_TICKS, max(2, 44 // (max(len(_short(label)) for label in labels) + 1)))
    positions = range(0, len(labels), math.ceil(len(labels) / most))
    return positions, [_short(labels[position]) for position in positions]


@_as_svg
def curves(labels: Sequence[str], series: Series, label: str, par: float | None = None, title: str = "") -> Figure:
    """A line for each series, in a band for its intervals. A gap is a value that could not be measured."""
    figure, axes = _axes(2.7 + 0.25 * bool(title))
    are_numbers = all(text.lstrip("-").isdecimal() for text in labels)
    positions = [int(text) for text in labels] if are_numbers else list(range(len(labels)))
    order, handles = sorted(range(len(labels)), key=positions.__getitem__), {}
    for number, (name, estimates) in enumerate(series.items()):
        points = [(e.value, *_ends(e)) if (e := estimates[index]) else (math.nan,) * 3 for index in order]
        (values, lows, highs), colour = zip(*points, strict=True), _colour(name, number)
        axes.fill_between(sorted(positions), lows, highs, color=colour, alpha=0.13, linewidth=0)
        axes.vlines(sorted(positions), lows, highs, color=colour, alpha=0.35, linewidth=1)
        [handles[name]] = axes.plot(sorted(positions), values, "o-", color=colour, markersize=4, linewidth=1.7)
    if par is not None:
        axes.axhline(par, color=_FAINT, linestyle=(0, (3, 3)), linewidth=1)
    if not are_numbers:
        axes.set_xticks(*_ticks(labels))
    elif len(labels) <= _MOST_TICKS:
        axes.set_xticks(positions, labels)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(7, integer=True))
    if _are_rates(series):
        _as_percent(axes.yaxis)
    axes.set_xlabel(_short(label) if title else printable(label))
    axes.grid(axis="y")
    _legend(figure, handles, _short(title))
    return figure


@_as_svg
def heat_map(labels: Sequence[str], series: Series, label: str, title: str) -> Figure:
    """A column for each label and a row for each series."""
    figure, axes = _axes(min(0.9 + 0.5 * len(series), 4.5))
    values = [[e.value if e else math.nan for e in estimates] for estimates in series.values()]
    ends = [end for estimates in series.values() for e in estimates if e for end in _ends(e)]
    # The scale takes in the intervals, so that noise does not look like a pattern.
    mesh: Any = axes.pcolormesh(values, cmap="Blues", vmin=min(ends), vmax=max(ends), edgecolors="white", linewidth=1.5)
    if max(len(labels), len(series)) <= _MOST_LABELLED_COLUMNS:
        for row, estimates in enumerate(series.values()):
            for column, estimate in enumerate(estimates):
                colour = "white" if estimate and mesh.norm(estimate.value) > 0.62 else _INK
                axes.text(column + 0.5, row + 0.5, value_of(estimate), ha="center", va="center", color=colour)
    else:
        scale: Any = figure.colorbar(mesh, format=PercentFormatter(1) if _are_rates(series) else None)
        scale.solids.set_rasterized(False)
    for axis, names, name in ((axes.xaxis, labels, label), (axes.yaxis, list(series), title)):
        positions, texts = _ticks(names)
        axis.set_ticks([position + 0.5 for position in positions], texts)
        axis.set_label_text(_short(name))
    axes.tick_params(length=0)
    axes.spines["bottom"].set_visible(False)
    return figure
