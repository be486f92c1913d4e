"""The faults of a sheet's quantities, each with the answers that fit it."""

import re
from collections.abc import Collection

from ...diagnostics import GameError, suggest
from ...nodes import Node, as_number
from .cells import DASHES
from .options import NONE, Answer
from .reader import Sheet
from .workbooks import NOT_SAVED, UNSAVED

_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def ask_about_a_quantity(cell: Node, sheet: Sheet, params: Collection[str]) -> None:
    """One that is neither a number nor a formula."""
    text = cell.text.casefold()
    alike = (card for card in sheet.cards if card.quantity and card.quantity.text == cell.text)
    names = [card.cells["name"].text for card in alike if "name" in card.cells]
    one: Answer = "If it means one copy", {"blank": [cell.text]}
    none: Answer = ("If it means none", {"skip": names}) if names else ("For one of each card", {"quantity": NONE})
    answers, advice = [one, none], suggest(cell.text, params, "Write a whole number or a param. A blank is 1.")
    if text in DASHES or text in ("none", "zero"):
        answers.reverse()
    elif text in _NUMBER_WORDS[2:] or re.search(r"\d", text):
        answers = [("To leave the card out" if names else none[0], none[1])]
    if text in _NUMBER_WORDS:
        advice = f"Write `{_NUMBER_WORDS.index(text)}` in the sheet."
    message = NOT_SAVED if cell.text == UNSAVED else f"The quantity `{cell.text[:40]}` is not a whole number."
    sheet.options.ask(cell.span, message, *answers, severity="error", advice=advice)


def check_for_copies(sheets: list[Sheet]) -> None:
    """Where these are all the cards of a game."""
    cells = [card.quantity for sheet in sheets for card in sheet.cards]
    if cells and (first := cells[0]) and all(cell and as_number(cell.text) == 0 for cell in cells):
        message, answer = "Every quantity is 0, so the deck has no cards.", ("For one of each card", {"quantity": NONE})
        advice = "Write in the sheet how many copies each card has."
        raise GameError([sheets[0].options.question(first.span, message, answer, severity="error", advice=advice)])
