"""The files of an export: a picture for each card, with a list of them."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...language.files.face import OTHERWISE
from .card_sets import Copy, cards_needed
from .cards import Cards
from .images import MADE_BY, Images, as_png

File = tuple[str, bytes]  # its path in the folder
LIST = "rulesrun-cards.json"
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # by Windows
_LONGEST_NAME = 60  # letters, of up to four bytes


def file_names(names: Iterable[str]) -> dict[str, str]:
    """Without suffixes. They are safe and differ on any system."""
    files: dict[str, str] = {}
    taken = Counter[str]()
    for name in dict.fromkeys(names):
        stem = "-".join(re.findall(r"[^\W_]+", name.casefold()))[:_LONGEST_NAME] or "card"
        taken[stem] += 1
        files[name] = stem + f"_{taken[stem]}" * (taken[stem] > 1 or bool(_RESERVED.fullmatch(stem)))
    return files


def back_files(copies: list[Copy]) -> dict[str, str]:
    names = file_names([OTHERWISE, *(copy.back for copy in copies)])
    return {c.back: f"backs/{'back' if c.back == OTHERWISE else 'back-' + names[c.back]}.png" for c in copies}


def card_list(cards: Cards, copies: list[Copy], places: dict[tuple[str, str], dict[str, object]]) -> File:
    """`places` says where the picture of each is, by its name and back."""
    counts, backs = Counter((copy.name, copy.back) for copy in copies), back_files(copies)
    listed = [
        {"name": name, "copies": n, **places[name, back], "back": backs[back]} for (name, back), n in counts.items()
    ]
    return LIST, json.dumps({"about": MADE_BY, "game": cards.game.name, "cards": listed}, indent=1).encode()


def png_files(cards: Cards, copies: list[Copy]) -> Iterator[File]:
    images = Images(cards, (copy.name for copy in copies), (copy.back for copy in copies))
    # A card has the same file whichever others are exported with it.
    stems = file_names(copy.name for copy in (*cards_needed(cards.definition), *copies))
    files = {copy.name: f"{stems[copy.name]}.png" for copy in copies}
    yield from ((file, as_png(images.image(name))) for name, file in files.items())
    yield from ((file, as_png(images.image(key, is_a_back=True))) for key, file in back_files(copies).items())
    yield card_list(cards, copies, {(copy.name, copy.back): {"file": files[copy.name]} for copy in copies})


def listed_in(folder: Path) -> list[dict[str, Any]]:
    """The cards of an earlier export."""
    path = folder / LIST
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        listed = json.loads(path.read_bytes())["cards"] if path.is_file() else []
        return [card for card in listed if isinstance(card["name"], str)]
    return []


def with_the_earlier(new: bytes, earlier: list[dict[str, Any]], cards: Cards) -> bytes:
    """The list of a folder in which only some cards are replaced. Their copies are those of the whole game."""
    listing, needed = json.loads(new), cards_needed(cards.definition)
    names, backs = {card["name"] for card in listing["cards"]}, back_files(needed)
    copies, order = Counter((copy.name, backs[copy.back]) for copy in needed), list(cards.faces)
    fresh = [card | {"copies": copies[card["name"], card["back"]] or card["copies"]} for card in listing["cards"]]
    kept = [card for card in earlier if card["name"] in cards.faces and card["name"] not in names]
    listed = sorted([*kept, *fresh], key=lambda card: order.index(card["name"]))
    return json.dumps(listing | {"cards": listed}, indent=1).encode()


def check_replaceable(path: Path) -> None:
    """The folder may also have the author's own pictures, under the same names."""
    if path.is_file():
        with path.open("rb") as file:
            if MADE_BY.encode() in file.read(1000):
                return
    if path.exists() or path.is_symlink():
        raise OSError(0, "it is there already, and is not from an earlier export", str(path))
