"""What a player thought of a game."""

from typing import Any

from ...lab.playtests import RATINGS, Note
from ...language.diagnostics import printable
from . import limits
from .limits import Refusal


def note_of(form: Any, seat: int) -> Note:
    rating, text = (form.get("rating"), form.get("text", "")) if isinstance(form, dict) else (0, None)
    if not (isinstance(text, str) and (rating is None or (type(rating) is int and rating in RATINGS))):
        raise Refusal(f"A note has a `text`, and may have a `rating` from {RATINGS[0]} to {RATINGS[-1]}.")
    if len(text) > limits.NOTE_LENGTH:
        raise Refusal(f"A note may have {limits.NOTE_LENGTH:,} letters at most.")
    return Note(seat, rating, printable(text.strip()))
