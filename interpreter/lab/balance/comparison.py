"""Whether an edit helped: two versions of a game, studied on the same deals."""

from collections.abc import Iterator

from ..statistics import Difference, Estimate, z_allowing_for
from ..workers import Workers
from .edits import edits_between
from .formatting import told
from .game_spec import GameSpec
from .judging import Finding, in_order
from .measures import HEADLINES, measures_of, titles_of
from .plans import StudyPlan
from .players import Progress
from .report import for_the_second_player, with_findings
from .series import Series
from .sweep import note_on
from .tallies import Figures

_MOST_CHANGES = 10


def comparison_of(old: GameSpec, new: GameSpec, plan: StudyPlan, workers: Workers, progress: Progress) -> Figures:
    """Both have players of their own, or the new one's would have had more training."""
    edits, series = edits_between(old.subject().game, new.subject().game), Series(plan, workers, trains_afresh=True)
    before = with_findings(series.figures(old, lambda part: progress(part / 2)))
    after = with_findings(series.figures(new, lambda part: progress((1 + part) / 2)))
    cards = {edit.name.rpartition(".")[0] for edit in edits if edit.kind == "card"}
    by_player = [_changes(measures_of(before, cards), measures_of(after, cards))]
    if before["second"] and after["second"]:
        by_player.append(_changes(*(measures_of(for_the_second_player(each), cards) for each in (before, after))))
    moved = sorted(_moved(by_player), key=lambda found: -found.weight)
    return {
        "game": after["game"],
        "findings": in_order([*_problems(before, after), *moved[:_MOST_CHANGES]]),
        "edits": [edit._asdict() for edit in edits],
        "measures": {name: {"old": each.old, "new": each.new, "change": each} for name, each in by_player[0].items()},
        "moved": [found.topic for found in moved],
        "seed": plan.seed,
        "note": note_on([before, after]),
        "provisional": before["provisional"] or after["provisional"],
        "old": before,
        "new": after,
    }


def _changes(old: dict[str, Estimate], new: dict[str, Estimate]) -> dict[str, Difference]:
    return {name: Difference.between(old[name], new[name]) for name in old if name in new}


def _moved(by_player: list[dict[str, Difference]]) -> Iterator[Finding]:
    """The same way for each player."""
    z = z_allowing_for(len(by_player[0]))
    for name, title in titles_of(by_player[0]).items():
        change, intervals = by_player[0][name], [changes[name].interval(z) for changes in by_player if name in changes]
        if all(low > 0 for low, _ in intervals) or all(high < 0 for _, high in intervals):
            size = abs(change.value) / max(abs(change.old.value), abs(change.new.value))
            weight = size + (2 if any(name == each.name for each in HEADLINES) else not name.endswith(" runs"))
            text = f"{title}: {'up' if change.value > 0 else 'down'} from {told(change.old)} to {told(change.new)}."
            yield Finding("note", name, "difference", weight, text)


def _problems(before: Figures, after: Figures) -> Iterator[Finding]:
    old, new = (
        {(each["kind"], each.get("subject")): each for each in figures["findings"] if each["level"] == "problem"}
        for figures in (before, after)
    )
    for (kind, subject), found in (old | new).items():
        if (kind, subject) not in new:
            yield Finding("good", found["topic"], "gone", 10, f"No longer found: {found['text']}", subject)
        else:
            start = "Still there" if (kind, subject) in old else "New"
            yield Finding("problem", found["topic"], kind, 10 + (start == "New"), f"{start}: {found['text']}", subject)
