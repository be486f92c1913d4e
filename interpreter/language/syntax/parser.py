"""Builds the syntax tree. Each line is parsed alone, so one mistake never hides the next.

The methods of `_Builder` are named after the rules of grammar.lark.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lark import Token, Tree

from .. import limits
from ..diagnostics import Code, Mistake, Problems, Span
from ..nodes import Node
from . import tree, triggers
from .grammar import RESERVED, parse_words
from .habits import LAST_RESORT
from .lexer import Line, Word, nested_lines
from .syntax_errors import FORMS

Signature = tuple[tree.Name, list[tree.Name]]
_Members = tuple[tree.Expression, tree.Expression | None]  # a group, and the test that each must pass


def parse_block(node: Node, problems: Problems) -> tree.Block | None:
    """The statements of a phase, or None if any of them is at fault."""
    errors = problems.errors
    with problems.catching():
        block = _block(lines_of(node, problems), problems)
    return block if problems.errors == errors else None


def parse_terms(node: Node, problems: Problems) -> list[tree.Routine]:
    terms = []
    for line in lines_of(node, problems):
        errors = problems.errors
        with problems.catching():
            (name, parameters), body = _parse(line, "term", problems)
            terms.append(tree.Routine(name, "term", parameters, body if problems.errors == errors else None, pure=True))
            continue
        # Without its `(`, the name has run into that of a value. The `)` keeps it from passing for a real name.
        lost = line.words[0].text + ")" * ([word.text for word in line.words[1:2]] in ([")"], [","]))
        terms.append(tree.Routine(tree.Name(line.span, lost), "term", [], None, pure=True))
    return terms


def parse_triggers(node: Node, problems: Problems) -> list[tree.Trigger]:
    found = []
    for line in lines_of(node, problems):
        errors = problems.errors
        with problems.catching():
            found.append(_parse(line, "trigger", problems))
            if problems.errors > errors:
                found[-1].routine.body = None
    if len(found) > limits.TRIGGERS:
        raise Mistake(node.span, f"The game has more than the limit of {limits.TRIGGERS} triggers.")
    return found


def parse_signature(node: Node, problems: Problems) -> Signature:
    if re.fullmatch(r"\w+([ -]\w+)+", name := node.text.partition("(")[0].strip()):
        raise Mistake(node.span, "A name is one word.", f"Write `{re.sub('[ -]', '_', name)}`.")
    signature: Signature = _parse(_only_line(node.text, node.origin or node.span, problems), "signature", problems)
    return signature


def parse_expression(text: str, start: Span, problems: Problems) -> tree.Expression:
    expression: tree.Expression = _parse(_only_line(text, start, problems), "expr", problems)
    return expression


def parse_formula(words: list[Word], problems: Problems) -> tree.Expression:
    expression: tree.Expression = _parse(Line(words), "expr", problems)
    return expression


def parse_inline(text: str, start: Span, problems: Problems) -> tree.Block:
    return _block(nested_lines([(text, start)], problems), problems)


def lines_of(node: Node, problems: Problems) -> list[Line]:
    if node.folded:
        hint = "Write `|` after the colon, and start the rules on the next line."
        raise Mistake(node.span, "YAML has joined these lines of rules into one.", hint)
    return nested_lines(node.lines(), problems)


def _only_line(text: str, start: Span, problems: Problems) -> Line:
    lines = nested_lines([(text, start)], problems)
    if not lines:
        raise Mistake(start, "A value is needed here.")
    return lines[0]


def _parse(line: Line, start: str, problems: Problems) -> Any:
    if line.mistake:
        raise line.mistake
    line = _with_its_option_under_it(line, start)
    builder = _Builder(line, problems)
    built = builder.build(parse_words(line.words, start))
    if line.under and not builder.took_block:
        if line.under[0].mistake:
            raise line.under[0].mistake
        if start == "option" and line.words[-1].text != ":" and ":" not in [word.text for word in line.words]:
            end = line.words[-1].span
            raise Mistake(end.part(end.length, 1), "A colon is missing here.", "The lines under an option need a `:`.")
        hint = "Line it up with the line above. Only a line that ends in `:` has lines under it."
        raise Mistake(line.under[0].span, "This line is indented, but nothing opens a block for it.", hint)
    return built


def _with_its_option_under_it(line: Line, start: str) -> Line:
    """An `ask` with one option may stand on one line."""
    texts = [":" if start == "statement" else "", *(word.text for word in line.words)]
    asks = (at for at in range(1, len(texts)) if texts[at] == "ask" and texts[at - 1] in (":", ";"))
    end = texts.index(":", at) if (at := next(asks, 0)) and ":" in texts[at:] else len(line.words)
    return Line(line.words[:end], [Line(line.words[end:], line.under)]) if line.words[end:] else line


def _block(lines: list[Line], problems: Problems) -> tree.Block:
    block: tree.Block = []
    intact = True
    for line in lines:
        errors = problems.errors
        with problems.catching():
            statements = _parse(line, "statement", problems)
            if line.words[0].text not in ("elif", "else"):
                block += statements
            elif block and isinstance(last := block[-1], tree.If) and last.branches[-1][0] is not None:
                last.branches += statements[0].branches
            elif intact:
                hint = "Put it directly after an `if` block, at the same indentation."
                message = f"This `{line.words[0].text}` has no `if`."
                raise Mistake(line.words[0].span, message, hint, code=Code.ELSE_WITHOUT_IF)
        intact = intact and problems.errors == errors
    return block


class _Builder:
    def __init__(self, line: Line, problems: Problems) -> None:
        self.line = line
        self.span = line.span
        self.problems = problems
        self.took_block = False

    def build(self, node: Tree[Token] | Token | None) -> Any:
        if not isinstance(node, Tree):
            return None if node is None else node.value
        rule: Callable[..., Any] = getattr(self, node.data)
        return rule(*map(self.build, node.children))

    def lines_under(self, what: str) -> list[Line]:
        if not self.line.under:
            raise Mistake(self.line.words[-1].span, "Nothing follows this colon.", f"Indent {what} under this line.")
        self.took_block = True
        return self.line.under

    # Blocks

    def statement(self, built: tree.Statement | tree.Block) -> tree.Block:
        return built if isinstance(built, list) else [built]

    def simples(self, *statements: tree.Statement) -> tree.Block:
        return list(statements)

    def body(self, inline: tree.Block | None) -> tree.Block:
        return inline or _block(self.lines_under("what should happen"), self.problems)

    def options(self) -> list[tree.Option]:
        options = []
        for line in self.lines_under("the options"):
            with self.problems.catching():
                options.append(_parse(line, "option", self.problems))
        return options

    def if_(self, test: tree.Expression, body: tree.Block) -> tree.If:
        return tree.If(self.span, [(test, body)])

    def elif_(self, test: tree.Expression | None, body: tree.Block) -> tree.If:
        if sum(word.text == "elif" for word in self.line.words[1:]) or self.line.words[0].text not in ("elif", "else"):
            raise Mistake(self.span, "`elif` and `else` start a line of their own.")
        return tree.If(self.span, [(test, body)])

    def else_(self, body: tree.Block) -> tree.If:
        return self.elif_(None, body)

    def while_(self, test: tree.Expression, body: tree.Block) -> tree.While:
        return tree.While(self.span, test, body)

    def until(self, test: tree.Expression, body: tree.Block) -> tree.While:
        return tree.While(self.span, tree.Unary(test.span, "not", test), body)

    def repeat(self, times: tree.Expression | None, body: tree.Block) -> tree.Statement:
        return tree.Repeat(self.span, times, body) if times else tree.While(self.span, None, body)

    def members(self, source: tree.Expression, test: tree.Expression | None = None) -> _Members:
        return source, test

    def for_(self, name: Word, members: _Members, body: tree.Block) -> tree.For:
        source, test = members
        return tree.For(self.span, self.name(name), source, [tree.If(self.span, [(test, body)])] if test else body)

    def ask(
        self, who: tree.Expression, secretly: Word | None, text: Word | None, options: list[tree.Option]
    ) -> tree.Ask:
        return tree.Ask(self.span, who, None, bool(secretly), options, self.say(text, None) if text else None)

    def ask_each(self, name: Word, members: _Members, together: Word | None, *rest: Any) -> tree.Statement:
        if not together:
            return self.for_(name, members, [self.ask(self.name(name), *rest)])
        who, test = members
        if test:
            who = tree.Comprehension(who.span.through(test.span), self.name(name), [self.clause(name, who, test)], None)
        return replace(self.ask(who, *rest), each=self.name(name))

    def turn(self, who: tree.Expression, body: tree.Block) -> tree.Turn:
        return tree.Turn(self.span, who, body)

    def round(self, body: tree.Block) -> tree.Round:
        return tree.Round(self.span, body)

    def take_turns(self, name: Word, members: _Members, body: tree.Block) -> tree.TakeTurns:
        return tree.TakeTurns(self.span, self.name(name), *members, body)

    def option(
        self,
        label: list[Word],
        sources: list[tree.Clause] | None,
        guard: tree.Expression | None,
        body: tree.Block | None,
    ) -> tree.Option:
        """The label's last word names the first argument, if there is one."""
        if is_last_resort := label[0].text == "otherwise":
            word, *label = label
            if not label:
                raise Mistake(word.span, "The move after `otherwise` needs a name.", LAST_RESORT)
        if sources and (len(label) == 1 or label[-1].text in RESERVED):
            hint = "An option reads like `play c in p.hand`."
            raise Mistake(label[-1].span, "A name for what is chosen is missing.", hint)
        if sources:
            sources[0].name = self.name(label.pop())
        elif len(label) > 2 and len(label[1].text) == 1 and label[2].text in ("from", "of"):
            hint = f"Write `{label[0].text} {label[1].text} in ...`."
            raise Mistake(label[2].span, "An option picks with `in`.", hint)
        elif len(label) > 1 and label[0].text in FORMS and body is None:
            hint = f"Give the choice a name first, as in `draw: {label[0].text} ...`"
            raise Mistake(label[0].span, "Only options can stand directly under `ask`.", hint)
        name = tree.Name(label[0].span.through(label[-1].span), " ".join(word.text for word in label))
        return tree.Option(name, sources or [], guard, body or [], is_last_resort)

    def label(self, *words: Word) -> list[Word]:
        return list(words)

    def sources(self, first: tree.Expression, *rest: Any) -> list[tree.Clause]:
        if isinstance(first, tree.Binary) and getattr(first.right, "operators", None) == ["in"]:
            hint = f"Write `{first.left.span.text}, {first.right.span.text}`."
            raise Mistake(first.span, f"A comma stands between an option's choices, not `{first.operator}`.", hint)
        if isinstance(first, tree.Comparison) and first.operators == ["in", "in"]:
            hint = f"Use another word, as in `{first.operands[0].span.text} at {first.operands[1].span.text} in ...`."
            raise Mistake(first.span, "`in` cannot stand between an option's choices.", hint)
        for joiner, clause in zip(rest[::2], rest[1::2], strict=True):
            clause.joiner = joiner
        return [tree.Clause(tree.Name(first.span, ""), first), *rest[1::2]]

    def joiner(self, word: Word) -> str:
        return word.text.strip(",")

    def binding(self, name: Word, source: tree.Expression) -> tree.Clause:
        return tree.Clause(self.name(name), source)

    # Triggers

    def when(self, test: tree.Expression, body: tree.Block) -> tree.Trigger:
        return triggers.on_condition(self.span, test, body)

    def when_each(self, members: tree.Expression, test: tree.Expression, body: tree.Block) -> tree.Trigger:
        return triggers.on_condition_of_each(self.span, members, test, body)

    def when_entering(self, card: tree.Expression, target: Any, source: Any, *rest: Any) -> tree.Trigger:
        return triggers.on_move(self.span, card, source, target, *rest)

    def when_leaving(self, card: tree.Expression, source: Any, target: Any, *rest: Any) -> tree.Trigger:
        return triggers.on_move(self.span, card, source, target, *rest)

    def at(self, signature: Signature, test: tree.Expression | None, body: tree.Block) -> tree.Trigger:
        return triggers.at_moment(self.span, *signature, test, body)

    # Terms

    def formula(self, signature: Signature, sign: Word, value: tree.Expression) -> tuple[Signature, tree.Block]:
        if sign.text != "=":
            raise Mistake(sign.span, "A term is defined with `=`.")
        return signature, [tree.Return(value.span, value)]

    def procedure(self, signature: Signature, body: tree.Block) -> tuple[Signature, tree.Block]:
        if len(body) == 1 and isinstance(body[0], tree.Do) and not self.line.under:
            colon = next(word for word in self.line.words if word.text == ":")
            raise Mistake(colon.span, "A term is defined with `=`.", "Write `=` in place of this colon.")
        return signature, body

    def signature(self, name: Word, *parameters: Word) -> Signature:
        return self.name(name), [self.name(parameter) for parameter in parameters]

    # Simple statements

    def assign(self, target: tree.Expression, sign: Word, value: tree.Expression) -> tree.Assign:
        return tree.Assign(target.span.through(value.span), target, sign.text[:-1], value)

    def do(self, call: tree.Expression) -> tree.Do:
        return tree.Do(call.span, call)

    def return_(self, value: tree.Expression | None) -> tree.Return:
        return tree.Return(self.from_word("return"), value)

    def break_(self) -> tree.Jump:
        return tree.Jump(self.from_word("break"), "break")

    def continue_(self) -> tree.Jump:
        return tree.Jump(self.from_word("continue"), "continue")

    def gather(self, zone: tree.Expression) -> tree.Gather:
        return tree.Gather(self.from_word("gather", zone), zone)

    def shuffle(self, zone: tree.Expression) -> tree.Shuffle:
        return tree.Shuffle(self.from_word("shuffle", zone), zone)

    def deal(
        self,
        count: tree.Expression,
        source: tree.Expression | None,
        target: tree.Expression,
        first: tree.Expression | None,
    ) -> tree.Deal:
        return tree.Deal(self.from_word("deal", target), count, source, target, first)

    def move(
        self, cards: tree.Expression, source: tree.Expression | None, where: Word, target: tree.Expression
    ) -> tree.Move:
        return tree.Move(self.from_word("move", target), cards, target, where.text == "under", source)

    def where(self, word: Word) -> Word:
        return word

    def reveal(self, cards: tree.Expression, audience: tree.Expression | None) -> tree.Reveal:
        return tree.Reveal(self.from_word("reveal", cards), cards, audience)

    def say(self, text: Word, audience: tree.Expression | None) -> tree.Say:
        parts: list[str | tree.Expression] = []
        for match in re.finditer(r"\{([^{}]*)\}|[^{}]+|.", text.text[1:-1]):
            span = text.span.part(match.start() + 1, len(match[0]))
            if match[0] in "{}":
                hint = 'A value in text stands in braces: "{p} wins"'
                raise Mistake(span, f"This `{match[0]}` has no partner.", hint)
            parts.append(match[0] if match[1] is None else parse_expression(match[1], span.part(1, 1), self.problems))
        return tree.Say(text.span, parts, audience)

    def explain(self, text: Word, audience: tree.Expression | None) -> tree.Explain:
        return tree.Explain(text.span, self.say(text, audience).parts, audience)

    def end(self, how: Word, value: tree.Expression | None = None, *tie_breaks: Any) -> tree.End:
        return tree.End(self.from_word("end", value), self.name(how), value, list(tie_breaks))

    def tie_break(self, how: Word, value: tree.Expression) -> tuple[tree.Name, tree.Expression]:
        return self.name(how), value

    def create(self, first: tree.Expression, second: tree.Expression | None, target: tree.Expression) -> tree.Create:
        span = self.from_word("create", first).through(target.span)
        return tree.Create(span, first if second else None, second or first, target)

    def swap(self, one: tree.Expression, other: tree.Expression) -> tree.Swap:
        return tree.Swap(self.from_word("swap", one).through(other.span), one, other)

    def announce(self, call: tree.Expression) -> tree.Announce:
        moment, arguments = (call.callee, call.arguments) if isinstance(call, tree.Call) else (call, [])
        if not isinstance(moment, tree.Name):
            raise Mistake(call.span, "`announce` takes the name of a moment.", "It reads like `announce dawn(p)`.")
        return tree.Announce(self.from_word("announce", call), moment, arguments)

    def run_triggers(self) -> tree.RunTriggers:
        return tree.RunTriggers(self.from_word("run").through(self.from_word("triggers")))

    def from_word(self, keyword: str, last: tree.Expression | None = None) -> Span:
        """Lark drops keywords, so a statement's start is the nearest such word before its operand."""
        spans = [word.span for word in self.line.words if word.text == keyword]
        if last is None:
            return spans[-1]
        before = [span for span in spans if (span.line, span.column) < (last.span.line, last.span.column)]
        return before[-1].through(last.span)

    # Expressions

    def conditional(self, then: tree.Expression, test: tree.Expression, otherwise: tree.Expression) -> tree.Conditional:
        return tree.Conditional(then.span.through(otherwise.span), test, then, otherwise)

    def binary(self, left: tree.Expression, operator: Word, right: tree.Expression) -> tree.Binary:
        return tree.Binary(left.span.through(right.span), operator.text, left, right)

    def unary(self, operator: Word, operand: tree.Expression) -> tree.Expression:
        span = operator.span.through(operand.span)
        if operator.text == "-" and isinstance(operand, tree.Number):
            return tree.Number(span, -operand.value)
        return tree.Unary(span, operator.text, operand)

    def comparison(self, *parts: Any) -> tree.Comparison:
        return tree.Comparison(parts[0].span.through(parts[-1].span), list(parts[1::2]), list(parts[::2]))

    def comparator(self, *words: Word) -> str:
        return " ".join(word.text for word in words)

    def attribute(self, owner: tree.Expression, name: Word) -> tree.Attribute:
        return tree.Attribute(owner.span.through(name.span), owner, self.name(name))

    def index(self, group: tree.Expression, _opener: Word, index: tree.Expression, closer: Word) -> tree.Index:
        return tree.Index(group.span.through(closer.span), group, index)

    def call(self, callee: tree.Expression, inside: Any, closer: Word) -> tree.Call:
        arguments = [inside] if isinstance(inside, tree.Comprehension) else inside or []
        return tree.Call(callee.span.through(closer.span), callee, arguments)

    def number(self, word: Word) -> tree.Number:
        if len(word.text) > 18 or int(word.text) > limits.NUMBER:
            raise Mistake(word.span, f"Numbers are limited to {limits.NUMBER:,}.")
        return tree.Number(word.span, int(word.text))

    def text(self, word: Word) -> tree.Text:
        return tree.Text(word.span, word.text[1:-1])

    def name(self, word: Word) -> tree.Name:
        return tree.Name(word.span, word.text)

    def numbered(self, noun: Word, number: Word) -> tree.Numbered:
        return tree.Numbered(noun.span.through(number.span), self.name(noun), self.number(number).value)

    def bracketed(self, inside: tree.Expression, _closer: Word) -> tree.Expression:
        return inside

    def list_(self, opener: Word, inside: Any, closer: Word) -> tree.Expression:
        span = opener.span.through(closer.span)
        if isinstance(inside, tree.Comprehension):
            return tree.Comprehension(span, inside.item, inside.clauses, inside.key)
        items = inside or []
        is_range = len(items) == 1 and isinstance(items[0], tree.Binary) and items[0].operator == ".."
        return items[0] if is_range else tree.ListOf(span, items)

    def items(self, *items: tree.Expression) -> list[tree.Expression]:
        return list(items)

    def generator(self, item: tree.Expression, *rest: Any) -> tree.Comprehension:
        *clauses, key = rest
        last = key or clauses[-1].test or clauses[-1].source
        return tree.Comprehension(item.span.through(last.span), item, clauses, key)

    def clause(self, name: Word, source: tree.Expression, test: tree.Expression | None) -> tree.Clause:
        return tree.Clause(self.name(name), source, test)
