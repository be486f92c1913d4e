"""Finds a card's text again in the game's files, for a message. A deck does not remember where it was written."""

import re

from ...language.definition import Definition
from ...language.diagnostics import Span


def span_of(text: str, definition: Definition) -> Span:
    """Its first mention from the deck on, else its first anywhere, else the deck itself."""
    files, deck = definition.document.files, definition.document.root.keys["deck"].span
    sheets = [(sheet.source, 1) for sheet in definition.deck.sheets]
    for pattern in (rf"(?<![\w/]){re.escape(text)}(?!\w)", re.escape(text)):
        for source, first in (*sheets, (files.main, deck.line), (files.main, 1)):
            for number, line in enumerate(source.lines[first - 1 :], first):
                if match := re.search(pattern, line):
                    return Span(source, number, match.start() + 1, len(text))
    return deck
