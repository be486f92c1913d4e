"""Says rules in words for a player, with the params filled in and whatever they rule out left away."""

from ...language.checking import typed
from ...language.diagnostics import Span
from ...language.syntax import tree
from ..faces import SUIT_SIGNS, faces_of, spoken
from .constant_folding import ConstantFolder

_COMPARED = {
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
    "==": "is",
    "!=": "is not",
    "in": "is among",
    "not in": "is not among",
    "is": "is",
    "is not": "is not",
}
# How tightly each operator binds, and its word.
_JOINED = {
    "or": (1, "or"),
    "and": (2, "and"),
    "..": (5, "to"),
    "+": (6, "+"),
    "-": (6, "−"),
    "*": (7, "×"),
    "//": (7, "÷"),
    "%": (7, "modulo"),
}
_NEGATION, _COMPARISON, _TIGHTEST = 3, 4, 8
_FUNCTIONS = {
    ("count", 1): "the number of {}",
    ("sum", 1): "the sum of {}",
    ("max", 1): "the highest of {}",
    ("min", 1): "the lowest of {}",
    ("max", 2): "the higher of {} and {}",
    ("min", 2): "the lower of {} and {}",
    ("first", 1): "the first of {}",
    ("last", 1): "the last of {}",
    ("top", 1): "the top card of {}",
    ("top", 2): "the top {1} cards of {0}",
    ("bottom", 1): "the bottom card of {}",
    ("random", 1): "one at random from {}",
    ("owner", 1): "the owner of {}",
    ("next", 1): "the next after {}",
    ("partner", 1): "the partner of {}",
    ("subsets", 2): "groups of {1} from {0}",
    ("subsets", 3): "groups of {1} to {2} from {0}",
    ("previous", 1): "the one before {}",
    ("others", 1): "everyone but {}",
    ("holding", 1): "those with cards in {}",
    ("of_suit", 2): "the cards in {} whose suit is {}",
    ("of_rank", 2): "the cards in {} whose rank is {}",
    ("runs", 2): "runs of {1} or more in {0}",
    ("sets", 2): "sets of {1} or more in {0}",
    ("whose", 1): "the first owner of {}",
    ("slots", 1): "the piles of {}",
}
_TESTS = {
    "empty": "{} is {}empty",
    "same_suit": "{} are {}all of one suit",
    "same_rank": "{} are {}all of one rank",
    "in_sequence": "{} are {}in sequence",
    "is_run": "{} are {}a run",
    "is_set": "{} are {}a set",
    "is_meld": "{} are {}a meld",
}
_ENDINGS = {
    "highest": "the highest {} wins",
    "lowest": "the lowest {} wins",
    "winner": "{} wins",
    "winners": "{} win",
    "loser": "{} loses",
    "losers": "{} lose",
    "score": "the score is {}",
}


class RuleText:
    """Words for the rules of one term, table, trigger or column of effects."""

    def __init__(self, game: typed.CheckedGame, routine: tree.Routine, test: tree.Routine | None = None) -> None:
        self.definition = game.definition
        self.routines = {each.name.name: each for each in game.definition.document.routines}
        self.faces = faces_of(game.definition)
        self.card_counters = {each.name: kind.kind for each, kind in game.counter_types.items() if each.per == "card"}
        self.results = {each.name: each.result for each in game.routines}
        self.variables: dict[str, str] = {name.name: "" for name in routine.parameters}  # to their kinds
        self.parameters = set(self.variables)
        self.kinds: dict[tuple[int, int, int], str] = {}  # of values, by their span
        for checked in (
            each for each in game.routines if any(_is_made_from(each, own) for own in (routine, test) if own)
        ):
            self.variables |= {variable.name: variable.type.kind for variable in checked.parameters}
            for node in typed.walk(checked.body):
                if isinstance(node, typed.Local) and node.variable.name.isidentifier():
                    self.variables.setdefault(node.variable.name, node.variable.type.kind)
                # A value that is used as a test is wrapped in a flag with the same span.
                if isinstance(node, typed.Value) and node.type.kind != "flag":
                    self.kinds.setdefault(_span_key(node.span), node.type.kind)
        self.terms_used: dict[str, None] = {}
        folder = ConstantFolder(game.definition.settings, self.variables)
        self.constant, self.decide = folder.constant, folder.decide

    # Values

    def value(self, node: tree.Expression, binding: int = 0, as_test: bool = False) -> str:
        """`binding` is that of the operator around it, which decides on brackets."""
        if (value := self.constant(node)) is not None:
            return ("yes" if value else "no") if isinstance(value, bool) else str(value)
        if as_test and self._is_group(node) and not _is_logic(node):
            group = self.value(node, _TIGHTEST)
            if self._kind(node) == "zone" or group.startswith("("):
                return f"{group} is not empty"
            return f"there are {group.removeprefix('the ') if group.startswith('the cards in') else group}"
        match node:
            case tree.Binary(operator="and" | "or") if self.decide(node.left) is not None:
                return self.value(node.right, binding, as_test)
            case tree.Binary(operator="and" | "or") if isinstance(self.constant(node.right), bool):
                return self.value(node.left, binding, as_test)
            case tree.Conditional() if (holds := self.decide(node.test)) is not None:
                return self.value(node.then if holds else node.otherwise, binding, as_test)
        own, words = self._operation(node, as_test)
        return f"({words})" if own < binding else words

    def test(self, node: tree.Expression) -> str:
        return self.value(node, as_test=True)

    def _is_group(self, node: tree.Expression) -> bool:
        return self._kind(node) in ("cards", "zone", "list")

    def _kind(self, node: tree.Expression) -> str:
        if isinstance(node, tree.Name) and node.name in self.variables:
            return self.variables[node.name]
        if isinstance(node, tree.Attribute) and node.name.name in self.definition.all_zones:
            return "zone"
        if isinstance(node, tree.Name) and node.name in ("players", "teams"):
            return "list"
        if isinstance(node, tree.Binary) and node.operator in ("+", "-") and self._is_group(node.left):
            return "list"
        if isinstance(node, tree.Comparison | tree.Unary) or _callee(node) in ("all", "any", *_TESTS):
            return ""
        return self.kinds.get(_span_key(node.span), "")

    def _operation(self, node: tree.Expression, as_test: bool) -> tuple[int, str]:
        match node:
            case tree.Binary():
                own, word = _JOINED[node.operator]
                as_test = as_test and _is_logic(node)
                if not as_test and self._is_group(node):
                    word = {"or": "or else", "-": "without"}.get(node.operator, word)
                words = f"{self.value(node.left, own, as_test)} {word} {self.value(node.right, own + 1, as_test)}"
                return (0, f"{words}, rounded down") if node.operator == "//" else (own, words)
            case tree.Comparison():
                sides = [self.value(operand, _COMPARISON + 1) for operand in node.operands]
                steps = zip(sides, node.operators, sides[1:], strict=False)
                are_figures = all(
                    self._kind(each) == "number" and self.constant(each) is None for each in node.operands
                )
                verbs = _COMPARED | {"==": "equals"} if are_figures else _COMPARED
                return _COMPARISON, " and ".join(f"{left} {verbs[sign]} {right}" for left, sign, right in steps)
            case tree.Unary(operator="not"):
                return _NEGATION, self._denied(node.operand)
            case tree.Unary():
                return _TIGHTEST, f"−{self.value(node.operand, _TIGHTEST)}"
            case tree.Conditional():
                return 0, f"{self.value(node.then, 1)} if {self.test(node.test)}, or else {self.value(node.otherwise)}"
            case tree.Call(callee=tree.Name(name="all" | "any" as name), arguments=[tree.Comprehension() as each]):
                return 0, f"{self._clauses(each, 'every' if name == 'all' else 'some')}, {self.test(each.item)}"
            case tree.Comprehension():
                return _TIGHTEST, self._each(node)
        return _TIGHTEST, self._thing(node)

    def _denied(self, node: tree.Expression) -> str:
        match node:
            case tree.Call(callee=tree.Name(name=name), arguments=[only]) if name in _TESTS.keys() - self.routines:
                return _TESTS[name].format(self.value(only, _TIGHTEST), "not ")
            case tree.Call(callee=tree.Name(name=name), arguments=[only]) if self.is_test(name):
                return f"“{self.name(name)}” does not hold for {self.value(only, _TIGHTEST)}"
        return f"{'there are no' if self._is_group(node) else 'not'} {self.value(node, _TIGHTEST)}"

    def _each(self, node: tree.Comprehension) -> str:
        first, key = node.clauses[0], f", by {self.value(node.key)}" if node.key else ""
        if len(node.clauses) == 1:
            match node.item:
                case tree.Name(name=first.name.name):
                    return self._source(first) + key
                case tree.Attribute(owner=tree.Name(name=first.name.name)):
                    return f"{spoken(node.item.name.name)} in {self._source(first)}{key}"
        return f"({self.value(node.item, 1)} {self._clauses(node, 'each')}{key})"

    def _clauses(self, node: tree.Comprehension, which: str) -> str:
        return " ".join(f"for {which} {self._bare(each.name)} among {self._source(each)}" for each in node.clauses)

    def _source(self, clause: tree.Clause) -> str:
        source = self.value(clause.source, _TIGHTEST)
        return f"{source} (where {self.test(clause.test)})" if clause.test and not self.decide(clause.test) else source

    def _bare(self, name: tree.Name) -> str:
        return self.name(name.name).removeprefix("the ")

    def _thing(self, node: tree.Expression) -> str:
        match node:
            case tree.Name():
                return self.name(node.name)
            case tree.Numbered():
                return f"{node.noun.name} {node.number}"
            case tree.Attribute():
                return self._owned(node.owner, self._held(node.name.name))
            case tree.Index():
                return f"{self.value(node.group, _TIGHTEST)} at {self.value(node.index, _TIGHTEST)}"
            case tree.ListOf():
                return ", ".join(self.value(item, 1) for item in node.items) or "none"
            case tree.Call():
                return self._call(node)
        return node.span.text

    def _owned(self, owner: tree.Expression, what: str) -> str:
        whose = self.value(owner, _TIGHTEST)
        what = what.removesuffix(" of")
        if isinstance(owner, tree.Name) and self._kind(owner) in ("player", "team", "card"):
            return f"{whose}’{'' if whose.endswith('s') else 's'} {what}"
        return f"the {what} of {whose}"

    def _held(self, name: str) -> str:
        """A zone that is named for what befell its cards, as in `taken`, is no noun."""
        is_participle = name in self.definition.all_zones and name.endswith(("ed", "en", "won"))
        return spoken(name) + " cards" * is_participle

    def _call(self, node: tree.Call) -> str:
        name = _callee(node)
        if name == "can" and name not in self.routines:
            return f"there is a choice for {self.value(node.arguments[0])}"
        arguments = [
            self.value(argument, _TIGHTEST if self._is_group(argument) else _COMPARISON + 1)
            for argument in node.arguments
        ]
        if name not in self.routines:
            if name in _TESTS:
                return _TESTS[name].format(*arguments, "")
            if name == "count" and self._kind(node.arguments[0]) == "zone" and not arguments[0].endswith("cards"):
                return f"the number of cards in {arguments[0]}"
            if (name, len(arguments)) in _FUNCTIONS:
                return _FUNCTIONS[name, len(arguments)].format(*arguments)
        if isinstance(node.callee, tree.Attribute) and (column := node.callee.name.name) in self.definition.effects:
            effect = self._owned(node.callee.owner, "effect" if column == "effect" else f"“{spoken(column)}” effect")
            return effect + f" for {', '.join(arguments)}" * bool(arguments)
        called, kinds = self.value(node.callee), [self._kind(argument) for argument in node.arguments]
        if kinds in (["player", "number"], ["team", "number"]):
            return f"{called} {arguments[1]} for {arguments[0]}"
        if len(arguments) == 1 and name in self.routines and self.routines[name].pure:
            is_test = self.is_test(name)
            return f"“{called}” holds for {arguments[0]}" if is_test else self._owned(node.arguments[0], called)
        return f"{called} ({', '.join(arguments)})" if arguments else called

    def is_test(self, name: str) -> bool:
        return name in self.routines and name in self.results and self.results[name].kind == "flag"

    def name(self, name: str) -> str:
        """A variable of one letter is called by its kind: `p` is "the player", or "player P" beside another."""
        if name in self.variables:
            kind = self.variables[name]
            if len(name) > 1:
                return "this card" if name == "card" else spoken(name)
            if kind not in ("player", "team", "card"):
                return name.upper()
            alike = [other for other, its_kind in self.variables.items() if its_kind == kind and len(other) == 1]
            return (
                f"the {kind}"
                if [name] == ([each for each in alike if each in self.parameters] or alike)
                else f"{kind} {name.upper()}"
            )
        if name in self.routines and self.routines[name].kind == "term":
            self.terms_used[name] = None
        face = self.faces.get(name)
        return face.rank + SUIT_SIGNS[face.suit] if face and face.rank else self._held(name)

    # Statements

    def block(self, block: tree.Block) -> str:
        return "; ".join(filter(None, map(self._statement, block)))

    def _body(self, block: tree.Block) -> str:
        words = self.block(block) or "nothing happens"
        return f"({words})" if len(block) > 1 else words

    def _statement(self, node: tree.Statement) -> str:
        match node:
            case tree.Assign():
                return self._change(node)
            case tree.Do(call=tree.Call(callee=tree.Attribute(name=name))) if name.name in self.definition.effects:
                return f"carry out {self.value(node.call)}"
            case tree.Do():
                return self.value(node.call)
            case tree.Return():
                return self.value(node.value) if node.value else "stop"
            case tree.Jump():
                return "stop repeating" if node.word == "break" else "go on to the next"
            case tree.If():
                return self._branches(node)
            case tree.While():
                return f"{f'while {self.test(node.test)},' if node.test else 'repeat:'} {self._body(node.body)}"
            case tree.Repeat():
                return f"{self.value(node.times)} times: {self._body(node.body)}"
            case tree.For():
                return f"for each {self._bare(node.name)} among {self.value(node.source)}, {self._body(node.body)}"
            case tree.Ask():
                options = [self._option(each) for each in node.options if self.decide(each.guard) is not False]
                return f"{'each of ' * bool(node.each)}{self.value(node.who)} chooses: {'; or '.join(options)}"
            case tree.Explain():
                return ""
            case tree.Say():
                said = "".join(part if isinstance(part, str) else self.value(part) for part in node.parts)
                return said.removesuffix(".") + self.told(node.audience)
            case tree.End() if node.value:
                ties = ", then the ".join(f"{word.name} {self.value(key)}" for word, key in node.tie_breaks)
                ending = _ENDINGS[node.how.name].format(self.value(node.value))
                return f"the game ends, and {ending}" + f" (in a tie, the {ties})" * bool(ties)
            case tree.End():
                return f"the game ends, {node.how.name}"
        return self._timing(node) or self._handling(node)

    def _timing(self, node: tree.Statement) -> str:
        match node:
            case tree.Announce():
                values = f" for {', '.join(map(self.value, node.arguments))}" * bool(node.arguments)
                return f"it is “{spoken(node.moment.name)}”{values}"
            case tree.RunTriggers():
                return "settle all that this has set off"
            case tree.Turn():
                return f"{self.value(node.who)} takes a turn: {self._body(node.body)}"
            case tree.Round():
                return f"play a round: {self._body(node.body)}"
            case tree.TakeTurns():
                who = self._source(tree.Clause(node.name, node.source, node.test))
                return (
                    f"round after round, each {self._bare(node.name)} among {who} takes a turn: {self._body(node.body)}"
                )
        return ""

    def _handling(self, node: tree.Statement) -> str:
        match node:
            case tree.Gather():
                return f"gather all cards to {self.value(node.zone)}"
            case tree.Shuffle():
                return f"shuffle {self.value(node.zone)}"
            case tree.Deal():
                source = f" from {self.value(node.source)}" if node.source else ""
                first = f", starting at {self.value(node.first)}" if node.first else ""
                return f"deal {self.value(node.count)}{source} to {self.value(node.target)}{first}"
            case tree.Move():
                cards = self.value(node.cards) + (f" from {self.value(node.source)}" if node.source else "")
                return f"move {cards} {'under' if node.under else 'to'} {self.value(node.target)}"
            case tree.Create():
                tokens = f"{self.value(node.count, _TIGHTEST)} × " if node.count else ""
                return f"create {tokens}{self.value(node.token)} in {self.value(node.target)}"
            case tree.Swap():
                return f"swap {self.value(node.one)} with {self.value(node.other)}"
            case tree.Reveal():
                return f"show {self.value(node.cards)}" + (f" to {self.value(node.audience)}" if node.audience else "")
        return ""

    def told(self, audience: tree.Expression | None) -> str:
        return f" (told only to {self.value(audience)})" if audience else ""

    def _change(self, node: tree.Assign) -> str:
        target, amount = node.target, self.value(node.value)
        on_cards = self.card_counters.get(target.name.name) if isinstance(target, tree.Attribute) else None
        if isinstance(target, tree.Attribute) and on_cards == "flag":
            cards, flag, name = self._each_of(target.owner), self.constant(node.value), spoken(target.name.name)
            if flag is None:
                return f"{cards} is {name} only if {self.test(node.value)}"
            return f"{cards} is {'now' if flag else 'no longer'} {name}"
        if node.operator not in ("+", "-"):
            return f"{self.value(target)} {'is multiplied by' if node.operator else 'becomes'} {amount}"
        if not isinstance(target, tree.Attribute) or "_" in target.name.name:
            return f"{self.value(target)} goes {'up' if node.operator == '+' else 'down'} by {amount}"
        owner = self._each_of(target.owner) if on_cards else self.value(target.owner)
        change = f"{owner} {'gains' if node.operator == '+' else 'loses'}"
        counter = spoken(target.name.name)
        if self.constant(node.value) is None:
            return f"{change} {counter} equal to {amount}"
        is_plain_plural = counter.endswith("s") and not counter.endswith(("ss", "us", "es"))
        return f"{change} {amount} {counter[:-1] if amount == '1' and is_plain_plural else counter}"

    def _each_of(self, cards: tree.Expression) -> str:
        is_a_zone = isinstance(cards, tree.Name) and cards.name in self.definition.all_zones
        return "each card in " * (is_a_zone or self._is_group(cards)) + self.value(cards, _TIGHTEST)

    def _branches(self, node: tree.If) -> str:
        parts: list[str] = []
        for test, body in node.branches:
            holds, opening = self.decide(test), "otherwise " * bool(parts)
            if holds:
                parts.append(opening + (self._body(body) if parts else self.block(body)))
                break
            if test and holds is None:
                parts.append(f"{opening}if {self.test(test)}, {self._body(body)}")
        return "; ".join(parts)

    def _option(self, option: tree.Option) -> str:
        arguments = [f"{each.joiner} {self._bare(each.name)} among {self._source(each)}" for each in option.bindings]
        guard = f" if {self.test(option.guard)}" if option.guard and not self.decide(option.guard) else ""
        body = f", then {self._body(option.body)}" if option.body else ""
        name = "if nothing else is possible, " * option.is_last_resort + spoken(option.name.name)
        return " ".join([name, *map(str.strip, arguments)]) + guard + body


def _is_made_from(checked: typed.Routine, routine: tree.Routine) -> bool:
    """Triggers share their names."""
    return checked.name == routine.name.name and (routine.kind != "trigger" or checked.span == routine.name.span)


def _span_key(span: Span) -> tuple[int, int, int]:
    return span.line, span.column, span.length


def _callee(node: tree.Expression) -> str:
    return node.callee.name if isinstance(node, tree.Call) and isinstance(node.callee, tree.Name) else ""


def _is_logic(node: tree.Expression) -> bool:
    return isinstance(node, tree.Binary) and node.operator in ("and", "or")


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    return capitalised(words) + ("" if words.endswith((".", "!", "?")) else ".")
