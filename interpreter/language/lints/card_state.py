"""Warns of a card that shows a secret, and of triggers that do not do what they seem to."""

from collections.abc import Iterator

from ..checking import typed
from ..diagnostics import Finding
from .origins import Tracer


def secrets_on_cards(game: typed.CheckedGame) -> Iterator[Finding]:
    tracer = Tracer()
    for shown in (each for each in game.shown if each.zone.seen_by == "everyone"):
        term = shown.routine
        call = typed.Invoke(
            term.span, term.result, term, [typed.Value(term.span, each.type) for each in term.parameters]
        )
        zones = [piles.zone for piles in tracer.of(call).facts if not piles.zone.shows_top]
        rules = typed.walk([routine.body for routine in typed.reached_from(term)])
        holders = [*zones, *(node.counter for node in rules if isinstance(node, typed.Cells))]
        if hidden := [holder.name for holder in holders if holder.seen_by != "everyone"]:
            message = f"Everyone sees `{term.name}` on these cards, and it depends on `{min(hidden)}`, which is hidden."
            yield term.span, message, "Show a term that leaves that out."


def pauses_in_vain(game: typed.CheckedGame) -> Iterator[Finding]:
    for node in typed.walk([routine.body for routine in game.routines]):
        if isinstance(node, typed.RunTriggers) and not node.calls:
            hint = "The others run once it is over. To pause in between, do this work in a phase or at a moment."
            yield node.span, "This does nothing when a `when` trigger runs it.", hint


def counters_already_reset(game: typed.CheckedGame) -> Iterator[Finding]:
    for trigger in (each for each in game.triggers if each.source and not each.test):
        card, nodes = trigger.routine.parameters[0], list(typed.walk(trigger.routine.body))
        changed = {n.target.counter for n in nodes if isinstance(n, typed.Assign) and isinstance(n.target, typed.Cells)}
        for node in nodes:
            if isinstance(node, typed.Cells) and node.counter.per == "card" and node.counter not in changed:
                is_its_own = any(getattr(part, "variable", None) is card for part in typed.walk(node.offset))
                if is_its_own and node.counter.lasts != "game":
                    hint = "Give it `lasts: game`, or read it before the card is moved."
                    yield node.span, f"`{node.span.text}` has started afresh by the time this trigger runs.", hint
