"""Warns of what is legal but surely wrong. Where a rule could be meant as it stands, nothing is said."""

from collections import Counter
from collections.abc import Iterator

from ..checking import typed
from ..definition import Definition
from ..diagnostics import MOST_SHOWN, Diagnostic, Finding, closest, diagnose
from ..syntax import tree
from .card_state import counters_already_reset, pauses_in_vain, secrets_on_cards
from .hidden_order import orders_given_away
from .rows import faulty_rows
from .secret_counters import counters_given_away
from .secrets import leaks
from .unused import bookkeeping_columns, stray_variables, unused_names

_ABOUT_RUNS = {"in_sequence", "is_run", "is_meld", "runs", "melds", "leftovers"}


def warnings_for(game: typed.CheckedGame) -> Iterator[Diagnostic]:
    definition = game.definition
    nodes = list(tree.walk([routine.body for routine in definition.routines]))
    nodes += tree.walk([[trigger.source, trigger.target] for trigger in definition.document.triggers])
    yield from bookkeeping_columns(definition, nodes)
    for span, message, hint in (
        *unused_names(definition, nodes),
        *stray_variables(definition, nodes),
        *_half_tests(nodes),
        *_reversed_signs(nodes),
        *_near_names(game, nodes),
        *_words_never_given(game, nodes),
        *_shadowed_counters(definition, nodes),
        *(finding for routine in definition.routines for finding in _moves_of_every_copy(definition, routine)),
        *_firsts_of_shuffled_piles(nodes),
        *_effects_never_run(definition, nodes),
        *_runs_without_a_ranking(definition, nodes),
        *faulty_rows(game),
        *leaks(game),
        *orders_given_away(game),
        *counters_given_away(game),
        *secrets_on_cards(game),
        *counters_already_reset(game),
        *pauses_in_vain(game),
    ):
        yield diagnose(span, message, hint, "warning")


def _half_tests(nodes: list[tree.Part]) -> Iterator[Finding]:
    for node in nodes:
        match node:
            case tree.Binary(operator="or", left=tree.Comparison(operators=["=="]) as test, right=tree.Number() as n):
                subject, first = (operand.span.text for operand in test.operands)
                if n.value:
                    hint = f"Write `{subject} in [{first}, {n.value}]`."
                    yield n.span, f"`or {n.value}` makes this test always true.", hint


def _reversed_signs(nodes: list[tree.Part]) -> Iterator[Finding]:
    for node in nodes:
        if isinstance(node, tree.Assign) and node.span.text[len(node.target.span.text) :].startswith((" =-", "=- ")):
            message = f"`=-` sets `{node.target.span.text}` to a negative number."
            yield node.span, message, "To take away, write `-=`. If it is meant, put a space before the `-`."


def _near_names(game: typed.CheckedGame, nodes: list[tree.Part]) -> Iterator[Finding]:
    """A text that is handed on is compared with nothing on its own line, so the checker cannot refuse it."""
    texts = [node for node in nodes if isinstance(node, tree.Text)]
    uses, vocabulary = Counter(text.value for text in texts), game.vocabulary
    known = [word for words in vocabulary.domains.values() for word in words]
    unknown = [text for text in texts if uses[text.value] == 1 and not vocabulary.attribute_of(text.value)]
    for text in unknown[:MOST_SHOWN]:
        if (meant := closest(text.value, known)) and abs(len(meant) - len(text.value)) <= 2 < len(text.value):
            yield text.span, f"There is no {vocabulary.attribute_of(meant)} `{text.value}`.", f"Did you mean `{meant}`?"


def _words_never_given(game: typed.CheckedGame, nodes: list[tree.Part]) -> Iterator[Finding]:
    """A word of the author's own, such as a role, that is only ever tested for, and is very like one that is used."""
    operands = [operand for node in nodes if isinstance(node, tree.Comparison) for operand in node.operands]
    operands += [item for operand in operands if isinstance(operand, tree.ListOf) for item in operand.items]
    tested = dict.fromkeys(node for node in operands if isinstance(node, tree.Text))
    given = {node.value for node in nodes if isinstance(node, tree.Text) and node not in tested}
    given |= {counter.start.text.strip('"') for counter in game.counter_types if counter.start}
    given |= {str(value) for value in game.definition.settings.values.values()}
    for text in [text for text in tested if text.value not in given][:MOST_SHOWN]:
        if not game.vocabulary.attribute_of(text.value) and (meant := closest(text.value, sorted(given))):
            yield text.span, f"Nothing is ever set to `{text.value}`.", f"Did you mean `{meant}`?"


def _shadowed_counters(definition: Definition, nodes: list[tree.Part]) -> Iterator[Finding]:
    for node in nodes:
        if isinstance(node, tree.For) and (name := node.name.name) in definition.counters:
            how = f"Rename the loop's, and set `{name} = ...` inside it."
            hint = f"Other phases, and the players, see the counter. {how}"
            yield node.name.span, f"This loop has a `{name}` of its own, and does not set the counter `{name}`.", hint
        options = node.options if isinstance(node, tree.Ask) else []
        bound = [binding.name for option in options for binding in option.bindings]
        for own in (each for each in bound if each.name in definition.counters):
            hint = f"Give it another name, and set `{own.name} = ...` after the colon."
            yield own.span, f"This option has a `{own.name}` of its own, and does not set the counter.", hint


def _firsts_of_shuffled_piles(nodes: list[tree.Part]) -> Iterator[Finding]:
    shuffled = {node.zone.span.text for node in nodes if isinstance(node, tree.Shuffle)}
    for node in nodes:
        match node:
            case tree.Call(callee=tree.Name(name="first"), arguments=[pile]) if pile.span.text in shuffled:
                hint = f"For the top card, write `top({pile.span.text})`."
                yield node.span, "`first` goes by the order in which the deck is listed, not by the shuffle.", hint


def _moves_of_every_copy(definition: Definition, routine: tree.Routine) -> Iterator[Finding]:
    """Whoever moves a card by name means the one that was just tested for, or any that is spare."""

    def name_in(node: tree.Expression) -> str:
        if isinstance(node, tree.Call) and node.callee.span.text == "card" and node.arguments:
            node = node.arguments[0]
        name = node.value if isinstance(node, tree.Text) else node.name if isinstance(node, tree.Name) else ""
        return name if len(definition.deck.copies.get(name, ())) > 1 else ""

    nodes = list(tree.walk(routine.body))
    tests = [node.operands for node in nodes if isinstance(node, tree.Comparison) and node.operators == ["in"]]
    places = {name_in(member): group.span.text for member, group in tests}
    for node in nodes:
        if not isinstance(node, tree.Move) or node.source or not (name := name_in(node.cards)):
            continue
        written, is_one_copy = name if name.isidentifier() else f'"{name}"', isinstance(node.cards, tree.Call)
        if name in places and places[name] != node.target.span.text:
            which = "a `{}` from anywhere" if is_one_copy else "every `{}`, wherever it lies"
            hint = f"For the one that was tested, write `move {written} from {places[name]} to ...`."
            yield node.cards.span, f"This moves {which.format(name)}.", hint
        elif is_one_copy:
            hint = f"For another each time, say where it lies: `move {written} from deck to ...`."
            yield node.cards.span, f"This always moves the very same `{name}`, wherever it lies.", hint


def _effects_never_run(definition: Definition, nodes: list[tree.Part]) -> Iterator[Finding]:
    callees = [node.callee for node in nodes if isinstance(node, tree.Call)]
    run = {callee.name.name for callee in callees if isinstance(callee, tree.Attribute)}
    starts = [scenario.section("start").text for _, scenario in definition.document.scenarios]
    for name, effect in definition.effects.items():
        if name not in run and not any(f".{name}(" in start for start in starts):
            call = f"c.{name}({', '.join(parameter.name for parameter in effect.parameters[1:])})"
            hint = f"Write `{call}` where a card `c` is played."
            yield effect.name.span, f"No rule ever runs a card's `{name}`.", hint


def _runs_without_a_ranking(definition: Definition, nodes: list[tree.Part]) -> Iterator[Finding]:
    own = {routine.name.name for routine in definition.document.routines}
    strengths = definition.deck.strengths
    if definition.document.root.get("ranking") or not 0 < strengths.get("K", 0) < strengths.get("A", 0):
        return
    for node in nodes:
        if isinstance(node, tree.Call) and isinstance(node.callee, tree.Name) and node.callee.name in _ABOUT_RUNS - own:
            hint = "Say which it is. For A-2-3: ranking: K > Q > J > 10 > 9 > 8 > 7 > 6 > 5 > 4 > 3 > 2 > A"
            message = "Runs follow the ranking, and the game does not say whether aces are high or low."
            yield node.callee.span, message, hint
            return
