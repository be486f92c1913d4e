"""Says a game's triggers in words."""

from collections.abc import Iterator

from ...language.checking.typed import CheckedGame
from ...language.syntax import tree
from ..faces import spoken
from .rule_text import RuleText, capitalised, sentence

_MOMENTS = {
    "turn_start": "at the start of a turn",
    "turn_end": "at the end of a turn",
    "round_start": "at the start of a round",
    "round_end": "at the end of a round",
}


def trigger_rows(game: CheckedGame, terms_used: list[str]) -> Iterator[tuple[str, str]]:
    """When each runs, and what it does, without those that the params rule out. It adds to `terms_used`."""
    for trigger in game.definition.document.triggers:
        rule_text = RuleText(game, trigger.routine, trigger.test)
        when, then = _heading(trigger, rule_text), rule_text.block(trigger.routine.body or [])
        if when and then:
            terms_used += [term for term in rule_text.terms_used if term not in terms_used]
            yield capitalised(when), sentence(then)


def _heading(trigger: tree.Trigger, rule_text: RuleText) -> str:
    names, moment = [rule_text.name(each.name) for each in trigger.routine.parameters], trigger.routine.name.name
    match trigger.test.body if trigger.test else None:
        case [tree.Return(value=tree.Comprehension(clauses=[tree.Clause(test=tree.Expression() as test) as clause]))]:
            return f"when, for {_any(names[0])} in {rule_text.value(clause.source)}, {rule_text.test(test)}"
        case [tree.Return(value=tree.Unary(operand=tree.Unary(operand=test)))]:
            words = rule_text.test(test)
            return "" if rule_text.decide(test) is False else f"when{',' * words.startswith('for ')} {words}"
    if trigger.kind == "move":
        source, target = (_any(rule_text.value(end)) if end else "" for end in (trigger.source, trigger.target))
        goes = (
            f"goes from {source} to {target}"
            if source and target
            else f"leaves {source}"
            if source
            else f"enters {target}"
        )
        return f"when {_any(names[0])} {goes}"
    if moment in _MOMENTS:
        return _MOMENTS[moment].replace("a turn", f"{_any(names[0])}’s turn") if names else _MOMENTS[moment]
    return f"at “{spoken(moment)}”" + f", for {', '.join(map(_any, names))}" * bool(names)


def _any(thing: str) -> str:
    """The heading brings in what the rule then calls "the card"."""
    return "a " + thing.removeprefix("the ") if thing.startswith(("the card", "the player", "the team")) else thing
