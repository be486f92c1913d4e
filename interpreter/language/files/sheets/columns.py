"""Decides what each column of a sheet is: the names, the quantities, or an attribute. Where it cannot tell, it asks."""

import difflib
import itertools
from collections import Counter
from dataclasses import dataclass, field

from ... import limits
from ...diagnostics import Mistake, suggest
from ...nodes import Node, as_number
from ..roles import Role, is_a_kind, is_for_the_author, is_prose, role_of
from .cells import quantity_in
from .headings import is_a_quantity, is_a_serial, is_seldom_a_quantity, key_of, may_be_a_quantity, name_rank
from .mentions import Mentions
from .options import NONE, Options
from .rows import Row, column_of, letters_of

_RELEASED_NAMES, _RELEASED_QUANTITIES = ("name", "card", "card_name"), ("quantity", "qty", "count", "copies")
_NAME_ABROAD = ("nombre", "nom", "nome", "naam", "namn", "navn", "nazwa", "имя", "название", "名称", "名前")
_WORDS_OF_A_NAME = 5
_MOST_CARDS = 0.6
_MOST_COPIES = 200  # that a vague heading is asked about


@dataclass(eq=False)
class Column:
    index: int
    heading: Node  # blank, at its first cell, if it has none
    key: str
    cells: dict[int, Node] = field(default_factory=dict)  # by the number of the row
    shares_its_heading: bool = False
    is_of_words: bool = False  # as the game file says

    @property
    def named(self) -> str:
        return " ".join(self.heading.text.split()) or letters_of(self.index)

    @property
    def reference(self) -> str:
        """As the game file calls it."""
        return letters_of(self.index) if self.shares_its_heading else self.named

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells.values()]

    @property
    def holds_numbers(self) -> bool:
        """Apart from a few cells, which may be in rows that are no cards."""
        return 2 * sum(as_number(quantity_in(text)) is not None for text in self.texts) > len(self.cells)

    @property
    def counts_the_rows(self) -> bool:
        numbers = [number for text in self.texts if (number := as_number(text)) is not None]
        return len(numbers) > 1 and all(b == a + 1 for a, b in itertools.pairwise(numbers))


class Columns:
    def __init__(self, header: Row, rows: list[Row], options: Options, mentions: Mentions) -> None:
        self.options, self.mentions = options, mentions
        self.every = _columns(header, rows)
        self.name, self.quantity = self._stated("name"), self._stated("quantity")
        stated = [(self._stated("picture"), Role.PICTURE), *((each, Role.WORDING) for each in self.listed("text"))]
        self.roles = {column: role for column, role in stated if column}
        wanted = {self.name, self.quantity, *self.roles}
        own = [each for each in self.every if each.heading.text.startswith("_") and each not in wanted]
        self.left_out = [*own, *self.listed("ignore")]
        self._leave_out_the_unheaded([each for each in self.read if each not in wanted], header.width, len(rows))
        self.meant = self.read  # before any is left out for its heading
        for column in self.listed("words"):
            column.is_of_words = True
        if not options.text("name"):
            self.name = self._guess_the_name()
        if not options.text("quantity"):
            self.quantity = self._guess_the_quantity()
        self._settle_the_keys()

    @property
    def read(self) -> list[Column]:
        return [column for column in self.every if column not in self.left_out]

    @property
    def attributes(self) -> list[Column]:
        """The game file may make a column the quantity although the rules read it. It is then both."""
        taken = [
            each for each in (self.name, self.quantity) if each and not (self._is_read(each) and each.key != "name")
        ]
        return [column for column in self.read if column not in taken]

    @property
    def unread(self) -> list[Column]:
        """The attributes that neither the rules nor the faces mention."""
        return [each for each in self.attributes if not (self._is_read(each) or each.key in self.mentions.on_faces)]

    def _is_read(self, column: Column) -> bool:
        return column.key in self.mentions.attributes | self.mentions.effects

    def _free(self) -> list[Column]:
        return [each for each in self.read if each not in (self.name, self.quantity) and each not in self.roles]

    # What the game file says

    def _stated(self, key: str) -> Column | None:
        return next(iter(self.listed(key)), None)

    def listed(self, key: str) -> list[Column]:
        return [self._find(node) for node in self.options.many(key) if node.text != NONE]

    def _find(self, node: Node) -> Column:
        for fits in (
            lambda column: column.named == node.text,
            lambda column: column.named.casefold() == node.text.casefold(),
            lambda column: key_of(column.named) == key_of(node.text) != "",
            lambda column: column.index == column_of(node.text),
        ):
            if found := next(filter(fits, self.every), None):
                return found
        hint = suggest(node.text, [column.named for column in self.every])
        raise Mistake(node.span, f"`{self.options.file.text}` has no column `{node.text}`.", hint)

    # Guesses

    def _leave_out_the_unheaded(self, columns: list[Column], width: int, rows: int) -> None:
        for column in (column for column in columns if not column.heading.text):
            self.left_out.append(column)
            first, *others = (cell.span for cell in column.cells.values())
            advice = "If the cell before it holds the separator, that cell needs quotes." * (column.index >= width)
            self.options.ask(
                first,
                "This cell has no heading above it" + ("." if advice else f", so column {column.named} is left out."),
                ("To leave the column out", {"ignore": [column.named]}),
                *[("If it has the names", {"name": column.named})]
                * (not (advice or column.holds_numbers) and 2 * len(column.cells) > rows),
                severity="error" if advice else "warning",
                also_on=others if advice else (),
                advice=advice,
            )

    def _guess_the_name(self) -> Column | None:
        free = [column for column in self._free() if column.key == "name" or not self._is_read(column)]
        ranks = {column: rank for column in free if (rank := name_rank(column.heading.text)) is not None}
        headed = sorted(ranks, key=lambda column: (column.key != "name" and column.holds_numbers, ranks[column]))
        has_ranks = any(column.key == "rank" for column in self.read)
        best = next((each for each in headed if each.key in _RELEASED_NAMES or not has_ranks), None)
        if best and (best.key == "name" or not best.holds_numbers):
            return best
        rivals = headed if has_ranks and not best else [] if has_ranks else list(filter(_looks_like_names, free))
        for rival in [each for each in rivals if each is not best][:1]:
            answers = ("If so", {"name": rival.named}), ("If not", {"name": best.named if best else NONE})
            is_taken = not (best or has_ranks)
            message = f"`{rival.named}` is taken for" if is_taken else f"`{rival.named}` may hold"
            if not (is_taken and rival.key in _NAME_ABROAD):
                self.options.ask(rival.heading.span, f"{message} the names of the cards. Is that right?", *answers)
            return rival if is_taken else best
        wording = (each for each in free if role_of(each.key, each.texts) is Role.WORDING)
        if not (best or has_ranks) and (column := next(wording, None)) and _may_be_names(column):
            message = f"`{column.named}` is read as the wording, and the cards are named by their other values."
            answers = ("If it has the names", {"name": column.reference}), ("If not", {"name": NONE})
            self.options.ask(column.heading.span, message, *answers)
        return best

    def _guess_the_quantity(self) -> Column | None:
        free = [each for each in self._free() if each.key in _RELEASED_QUANTITIES or each.holds_numbers]
        unread = [each for each in free if not self._is_read(each)]
        headed = [each for each in free if is_a_quantity(each.heading.text)]
        headed.sort(key=lambda each: each.key not in _RELEASED_QUANTITIES)
        on_faces = self.mentions.on_faces.difference(_RELEASED_QUANTITIES)
        if sure := [each for each in headed if each in unread and each.key not in on_faces]:
            for rival in sure[1:2]:
                message = f"`{sure[0].reference}` and `{rival.reference}` both look like quantities. The first is used."
                answers = (
                    ("For the first", {"quantity": sure[0].reference}),
                    ("For the second", {"quantity": rival.reference}),
                )
                self.options.ask(rival.heading.span, message, *answers)
            return sure[0]
        vague = [each for each in unread if each.key not in on_faces and _may_be_quantities(each)]
        vague.sort(key=lambda each: is_seldom_a_quantity(each.named) and not may_be_a_quantity(each.named))
        for column in [*headed, *vague][:1]:
            is_taken = column in vague and not key_of(column.heading.text)  # a bare sign can be no attribute
            why = " The rules read it." * self._is_read(column)
            self.options.ask(
                column.heading.span,
                f"`{column.named}` is taken for the number of copies. Is that right?"
                if is_taken
                else f"`{column.named}` is read as an attribute, not as the number of copies.{why}",
                ("If it is the number of copies", {"quantity": column.named}),
                ("If there is one of each card", {"quantity": NONE}),
            )
            return column if is_taken else None
        return None

    def _settle_the_keys(self) -> None:
        taken: dict[str, Column] = {}
        for column in self.attributes:
            if is_a_serial(column.heading.text) or (column.counts_the_rows and column.heading.text == "#"):
                column.key = (
                    "card_number"
                    if column.key in ("card", f"column_{letters_of(column.index).lower()}")
                    else column.key
                )
                self.roles.setdefault(column, Role.HIDDEN)
            first = taken.get(column.key) or (self.name if column.key == "name" else None)
            if first and first.named.casefold() == column.named.casefold():
                self.left_out.append(column)
                answer = "To leave this one out", {"ignore": [letters_of(column.index)]}
                self.options.ask(
                    column.heading.span, f"Two columns give `{column.key}`.", answer, severity="error", is_safe=True
                )
                continue
            if first or column.key == "name":
                column.key += f"_{letters_of(column.index).lower()}"
            taken[column.key] = column
            if len(taken) > limits.ATTRIBUTES:
                message = f"The cards have more than the limit of {limits.ATTRIBUTES} attributes."
                raise Mistake(column.heading.span, message, "Leave some columns out with `ignore`.")

    def settle_the_roles(self, cards: int) -> None:
        """Once only the rows of cards are left."""
        guessed = {each: role_of(each.key, each.texts) for each in self.attributes if each not in self.roles}
        guessed = {each: role for each, role in guessed.items() if each.cells and each.key not in self.mentions.effects}
        pictures = [column for column, role in guessed.items() if role is Role.PICTURE]
        pictures.sort(key=lambda column: column.key != "image")
        if pictures[1:] and not self.options.text("picture"):
            message = f"`{pictures[0].named}` and `{pictures[1].named}` both name pictures. The first is used."
            answers = [
                ("For the first", {"picture": pictures[0].named}),
                ("For the second", {"picture": pictures[1].named}),
            ]
            self.options.ask(pictures[1].heading.span, message, *answers)
        self.roles |= dict.fromkeys(pictures[0 if self.options.text("picture") else 1 :], Role.HIDDEN)
        if self.options.many("text"):
            is_none = self.options.text("text") == NONE
            self.roles |= {each: Role.HIDDEN for each, role in guessed.items() if role is Role.WORDING and is_none}
        elif Role.WORDING not in guessed.values():
            notes = (each for each, role in guessed.items() if role is Role.HIDDEN and is_prose(each.texts))
            for column in [each for each in notes if len(each.cells) >= _MOST_CARDS * cards][:1]:
                message = f"The column of text `{column.named}` is left off the cards, which have no other wording."
                answers = [("To print it", {"text": column.named}), ("To keep it to yourself", {"text": NONE})]
                self.options.ask(column.heading.span, message, *answers)


def _columns(header: Row, rows: list[Row]) -> list[Column]:
    columns = {index: Column(index, cell, key_of(cell.text)) for index, cell in header.cells.items()}
    for row in rows:
        for index, cell in row.cells.items():
            if index not in columns and len(columns) < 4 * limits.ATTRIBUTES:
                columns[index] = Column(index, Node("text", cell.span), "")
            if index in columns:
                columns[index].cells[row.number] = cell
    headings = Counter(column.named.casefold() for column in columns.values())
    for column in columns.values():
        column.shares_its_heading = headings[column.named.casefold()] > 1
        column.key = column.key or f"column_{letters_of(column.index).lower()}"
    return [columns[index] for index in sorted(columns)]


def _looks_like_names(column: Column) -> bool:
    texts = column.texts
    is_a_word = role_of(column.key, texts) is Role.WORD and not (is_a_kind(column.key) or is_for_the_author(column.key))
    return (
        is_a_word
        and 5 * sum(as_number(text) is not None for text in texts) < len(texts)
        and len(set(texts)) > max(0.8 * len(texts), 1)
    )


def _may_be_names(column: Column) -> bool:
    """Whether its cells are all different and too short for sentences."""
    texts = column.texts
    are_short = all(text.count(" ") < _WORDS_OF_A_NAME and text[-1] not in ".!?" for text in texts)
    return are_short and len(set(texts)) == len(texts) > 1


def _may_be_quantities(column: Column) -> bool:
    heading = column.heading.text
    is_a_slip = difflib.get_close_matches(column.key, ["quantity", "qty", "copies", "copy"], 1, 0.82)
    numbers = sorted(number for text in column.texts if (number := as_number(text)) is not None)
    fits = numbers and numbers[0] >= 0 and numbers[len(numbers) // 2] <= _MOST_COPIES
    is_a_serial_number = column.counts_the_rows and numbers[0] <= 1 and column.key in ("number", "no", "nr", "n", "num")
    is_a_serial_number |= column.counts_the_rows and heading == "#" and column.index == 0
    return bool(
        fits and (is_a_slip or may_be_a_quantity(heading) or is_seldom_a_quantity(heading)) and not is_a_serial_number
    )
