"""The reference sheet: the rules, sets of cards, outcome tables, triggers and settings, under the chosen params."""

from collections.abc import Iterator

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, HRFlowable, KeepTogether, PageTemplate, Spacer, Table

from ...engine.game import Game, rules_of
from ...language.checking.typed import CheckedGame
from ...language.diagnostics import counted
from ...language.syntax import tree
from ..faces import spoken
from .card_sets import card_sets, cards_needed
from .counters import Dice
from .ornaments import SLATE
from .rule_text import RuleText, capitalised, sentence
from .trigger_text import trigger_rows
from .typesetter import FAINT, GREY, Style, Typesetter

_MARGIN = 17 * mm
_TITLE = Style(22, "title", centred=False)
_HEADING = Style(12, "title", SLATE, centred=False)
_PROSE = Style(9.5, centred=False, leading=1.32)
_NOTE = Style(8.5, colour=GREY, centred=False, leading=1.3)
_CELL, _STRONG = Style(8.5, centred=False), Style(8.5, "bold", centred=False)

Row = tuple[str, ...]


class Reference:
    def __init__(self, game: Game, dice: list[Dice], typesetter: Typesetter, paper: tuple[float, float]) -> None:
        self.game = game
        self.typesetter = typesetter
        self.paper = paper
        self.width, self.height = paper[0] - 2 * _MARGIN, paper[1] - 2 * _MARGIN
        self.explained: set[str] = set()  # terms
        self.parts = [*self._opening(), *self._card_sets(), *self._dice(dice)]
        self.parts += [*self._tables(), *self._triggers(), *self._settings()]

    def draw(self, canvas: Canvas) -> None:
        """Adds as many pages as it needs to those already on the canvas, and saves the canvas."""
        frame = Frame(_MARGIN, _MARGIN, self.width, self.height, 0, 0, 0, 0)
        pages = PageTemplate(frames=[frame], pagesize=self.paper)
        layout = BaseDocTemplate("", pagesize=self.paper, pageTemplates=[pages], title=self.game.name)
        layout.author, layout.subject, layout.creator = "", self.game.about, "rulesrun"
        layout.build(self.parts, canvasmaker=lambda *_, **__: canvas)

    def _text(self, text: str, style: Style, after: float = 1.3) -> Flowable:
        paragraph = self.typesetter.paragraph(text, style)
        paragraph.style.spaceAfter = after * mm
        return paragraph

    def _opening(self) -> Iterator[Flowable]:
        game, cards = self.game, cards_needed(rules_of(self.game).definition)
        seats = rules_of(game).definition.settings.params["players"]
        others = f" (it takes {seats.least} to {seats.most})" * (seats.least < seats.most and not seats.choices)
        facts = [counted(game.players, "player") + others, counted(len(cards), "card")]
        facts += [f"variant: {spoken(game.variant)}"] if game.variant else []
        yield self._text(game.name, _TITLE, 2)
        if game.about:
            yield self._text(game.about, _PROSE)
        yield self._text(" · ".join(facts), _NOTE)
        yield HRFlowable("100%", 0.8, color=SLATE, spaceBefore=mm, spaceAfter=3 * mm)
        for line in game.rules.split("\n"):
            yield self._text(line, _PROSE) if line.strip() else Spacer(0, 2 * mm)

    def _card_sets(self) -> Iterator[Flowable]:
        sets = card_sets(rules_of(self.game).definition)
        if rows := [(capitalised(name), capitalised(use), cards) for name, use, cards in sets]:
            yield from self._section("sorting the cards", "", [("", "How", "Cards"), *rows], (0.17, 0.25, 0.58))

    def _dice(self, dice: list[Dice]) -> Iterator[Flowable]:
        if rows := [(capitalised(each.counter), f"Up to {each.count}, with {each.sides} sides") for each in dice]:
            note = "Show each of these with a die that lies in its place. With no die, it is 0."
            yield from self._section("dice", note, [("", "Dice"), *rows], (0.28, 0.72))

    def _triggers(self) -> Iterator[Flowable]:
        checked, terms = rules_of(self.game).checked, list[str]()
        if rows := list(trigger_rows(checked, terms)):
            yield from self._section("triggers", "", [("When", "Then"), *rows], (0.38, 0.62))
            yield from (self._text(line, _NOTE, 0.6) for line in _meanings(terms, checked, self.explained))

    def _tables(self) -> Iterator[Flowable]:
        checked = rules_of(self.game).checked
        for table in checked.definition.document.routines:
            if table.kind != "table":
                continue
            rule_text = RuleText(checked, table)
            if rows := list(rows_of(table, rule_text)):
                how = "The first row that fits applies." if _takes_first(table) else "Every row that fits applies."
                header = ("", "When", "Value" if table.pure else "Then")
                yield from self._section(spoken(table.name.name), how, [header, *rows], (0.2, 0.45, 0.35))
                for line in _meanings(list(rule_text.terms_used), checked, self.explained):
                    yield self._text(line, _NOTE, 0.6)

    def _settings(self) -> Iterator[Flowable]:
        rows = [
            (capitalised(spoken(name)), _shown(self.game.params[name]), capitalised(param.about))
            for name, param in rules_of(self.game).definition.settings.params.items()
            if name != "players"
        ]
        if rows:
            yield from self._section("settings", "", [("", "Value", "Meaning"), *rows], (0.28, 0.14, 0.58))

    def _section(self, heading: str, note: str, rows: list[Row], shares: tuple[float, ...]) -> Iterator[Flowable]:
        cells = [
            [self._text(text, _CELL if row and column else _STRONG, 0) for column, text in enumerate(texts)]
            for row, texts in enumerate(rows)
        ]
        table = Table(cells, [share * self.width for share in shares], repeatRows=1, splitInRow=1, spaceAfter=2 * mm)
        table.setStyle(
            [
                ("FONTNAME", (0, 0), (-1, -1), self.typesetter.plain_font),
                ("VALIGN", (0, 0), (-1, -1), "TOP"),
                ("LEFTPADDING", (0, 0), (-1, -1), 0),
                ("RIGHTPADDING", (0, 0), (-1, -1), 10),
                ("TOPPADDING", (0, 0), (-1, -1), 2),
                ("BOTTOMPADDING", (0, 0), (-1, -1), 2.5),
                ("LINEBELOW", (0, 0), (-1, 0), 0.6, SLATE),
                ("LINEBELOW", (0, 1), (-1, -1), 0.3, FAINT),
            ]
        )
        parts = [Spacer(0, 3 * mm), self._text(capitalised(heading), _HEADING, 0.6)]
        parts += [self._text(note, _NOTE, 0)] if note else []
        yield KeepTogether([*parts, table])


def rows_of(table: tree.Routine, rule_text: RuleText) -> Iterator[Row]:
    """The rows that can run under these params."""
    groups = [statement.branches for statement in table.body or [] if isinstance(statement, tree.If)]
    for branches in groups:
        for position, (test, (runs, *effects)) in enumerate(branches):
            holds = rule_text.decide(test)
            if holds is False or not isinstance(runs, tree.RowRuns):
                continue
            when = rule_text.test(test) if test and not holds else "otherwise" if position else "always"
            last = effects[-1] if effects else None
            if table.pure and isinstance(last, tree.Assign | tree.Return) and last.value:
                then = capitalised(rule_text.value(last.value))
            else:
                then = sentence(rule_text.block(effects) or "nothing happens")
            yield capitalised(runs.row.name), capitalised(when), then + rule_text.told(runs.audience)
            if holds:
                break


def _takes_first(table: tree.Routine) -> bool:
    """A `whenever` table is a test for each row; a `when` table is one test with a branch for each."""
    return sum(isinstance(statement, tree.If) for statement in table.body or []) == 1


def _meanings(terms: list[str], game: CheckedGame, explained: set[str]) -> Iterator[str]:
    """What the terms of one formula mean, and then the terms that those use."""
    routines = {routine.name.name: routine for routine in game.definition.document.routines}
    for name in terms:
        term = routines[name]
        match term.body:
            case [tree.Return(value=tree.Expression() as formula)] if name not in explained:
                explained.add(name)
                rule_text = RuleText(game, term)
                use = tree.Call(term.name.span, term.name, list(term.parameters))
                yield sentence(f"{rule_text.value(use)}: {rule_text.value(formula, as_test=rule_text.is_test(name))}")
                terms += [used for used in rule_text.terms_used if used not in terms]


def _shown(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else spoken(str(value))
