"""Tables with which kernel code tells a `say` or a choice in the tokens that a history's parts come to."""

from itertools import accumulate

from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import constant
from ...language.checking.types import Type
from ..histories import part_of, template_of
from .tokens import token_of, token_of_part

# How a piece of a template is told. A form of 0 or more is where its values start in `tokens`, from `nothing` on.
AS_TEXT, AS_NUMBER, AS_CARDS, AS_CARD = -1, -2, -3, -4


class Templates:
    """The templates of all the sayings come first, and then those of the options."""

    def __init__(self, machine: Machine) -> None:
        self._machine, self._tokens, self._forms = machine, list[int](), dict[str, int]()
        options, rows = machine.offers.options, machine.game.definition.document.rows
        templates = [*machine.sayings, *map(template_of, options)]
        pieces = [piece for template in templates for piece in template]
        self.sayings = len(machine.sayings)
        self.first_piece = constant("first piece", [0, *accumulate(map(len, templates))])
        self.text = constant("text", (token_of(piece) if isinstance(piece, str) else 0 for piece in pieces))
        self.form = constant("form", (AS_TEXT if isinstance(p, str) else self._form(p.item or p) for p in pieces))
        self.tokens = constant("tokens", self._tokens)
        self.option = constant("option token", (token_of(option.name) for option in options))
        self.row = constant("row token", (token_of(repr((row.table, row.name, row.when))) for row in rows))
        self.none, self.comma, self.nothing = token_of("none"), token_of(", "), token_of("nothing")

    def _form(self, kind: Type) -> int:
        game, table = self._machine.game, self._machine.table
        sizes = {
            "flag": 2,
            "player": table.seats,
            "team": table.sides,
            "word": len(game.vocabulary.words),
            "nothing": 0,
        }
        if kind.kind not in sizes:
            return {"cards": AS_CARDS, "card": AS_CARD}.get(kind.kind, AS_NUMBER)
        if kind.kind not in self._forms:
            self._forms[kind.kind] = len(self._tokens)
            self._tokens += (token_of_part(part_of(game, kind, value, 0)) for value in range(-1, sizes[kind.kind]))
        return self._forms[kind.kind]
