"""Deck sheets, and a saved object for Tabletop Simulator, in the format and limits of its knowledge base."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from PIL import Image

from ..faces import spoken
from .card_sets import Copy, Pile, piles_of
from .cards import Cards
from .exporting import File, back_files, card_list, file_names
from .images import MADE_BY, Images, as_png

_MOST_ACROSS, _MOST_DOWN, _LEAST_CELLS, _MOST_PIXELS = 10, 7, 2, 4096
_CARDS_ON_A_SHEET = _MOST_ACROSS * _MOST_DOWN - 1  # the last cell is what the others see of a card in a hand
_PILES_IN_A_ROW = 8
_BRACKETS = str.maketrans("[]<>", "［］＜＞")  # which the program would read as markup


class _Sheet(NamedTuple):
    number: int  # from 1
    back: str
    names: list[str]
    columns: int
    rows: int
    cell: tuple[int, int]  # in pixels


def tabletop_files(cards: Cards, copies: list[Copy], url_of: Callable[[str], str]) -> Iterator[File]:
    images, backs = Images(cards, (copy.name for copy in copies), (copy.back for copy in copies)), back_files(copies)
    stem, sheets = file_names([cards.game.name])[cards.game.name], list(_sheets(copies, images.pixels))
    pictures = {file: as_png(images.image(key, is_a_back=True)) for key, file in backs.items()}
    decks, places, ids = {}, {}, {}
    for sheet in sheets:
        pictures[file := f"{stem}-sheet-{sheet.number}.png"] = as_png(_drawn(sheet, images))
        face, back = (_fresh(url_of(each), pictures[each]) for each in (file, backs[sheet.back]))
        grid = {"NumWidth": sheet.columns, "NumHeight": sheet.rows}
        decks[sheet.number] = {"FaceURL": face, "BackURL": back, **grid, "BackIsHidden": True, "UniqueBack": False}
        for cell, name in enumerate(sheet.names):
            ids[name, sheet.back] = 100 * sheet.number + cell
            places[name, sheet.back] = {"file": file, "columns": sheet.columns, "rows": sheet.rows, "cell": cell}
    objects = [_object(pile, at, cards, ids, decks) for at, pile in enumerate(_piles(cards, copies))]
    saved = {"Note": MADE_BY, "SaveName": cards.game.name.translate(_BRACKETS), "ObjectStates": objects}
    yield from pictures.items()
    yield f"{stem}.json", json.dumps(saved, indent=1).encode()
    yield card_list(cards, copies, places)


def _fresh(url: str, picture: bytes) -> str:
    """The program keeps what it has fetched from an address, and would go on showing the old cards."""
    return url if url.startswith("file:") else f"{url}?{hashlib.sha256(picture).hexdigest()[:8]}"


def _sheets(copies: list[Copy], pixels: tuple[int, ...]) -> Iterator[_Sheet]:
    """Each has one back, and the grid that leaves its cards largest."""

    def scale(grid: tuple[int, int]) -> float:
        return min(1, _MOST_PIXELS / (grid[0] * pixels[0]), _MOST_PIXELS / (grid[1] * pixels[1]))

    number = 0
    for back in dict.fromkeys(copy.back for copy in copies):
        every = list(dict.fromkeys(copy.name for copy in copies if copy.back == back))
        for start in range(0, len(every), _CARDS_ON_A_SHEET):
            names, number = every[start : start + _CARDS_ON_A_SHEET], number + 1
            grids = [(x, y) for x in range(_LEAST_CELLS, _MOST_ACROSS + 1) for y in range(_LEAST_CELLS, _MOST_DOWN + 1)]
            grid = max(
                (each for each in grids if each[0] * each[1] > len(names)), key=lambda g: (scale(g), -g[0] * g[1])
            )
            yield _Sheet(number, back, names, *grid, (int(pixels[0] * scale(grid)), int(pixels[1] * scale(grid))))


def _drawn(sheet: _Sheet, images: Images) -> Image.Image:
    width, height = sheet.cell
    picture = Image.new("RGB", (width * sheet.columns, height * sheet.rows), "white")
    for cell, name in enumerate(sheet.names):
        picture.paste(
            images.image(name, False, sheet.cell), (cell % sheet.columns * width, cell // sheet.columns * height)
        )
    picture.paste(images.image(sheet.back, True, sheet.cell), (picture.width - width, picture.height - height))
    return picture


def _piles(cards: Cards, copies: list[Copy]) -> Iterator[Pile]:
    wanted = Counter((copy.name, copy.back) for copy in copies)
    for pile in piles_of(cards.definition):
        if own := [copy for copy in pile.copies if wanted[copy.name, copy.back]]:
            yield pile._replace(copies=own)


def _object(
    pile: Pile, at: int, cards: Cards, ids: dict[tuple[str, str], int], decks: dict[int, Any]
) -> dict[str, Any]:
    """A pile of one name lies face up, and any other face down."""
    row, column = divmod(at, _PILES_IN_A_ROW)
    is_face_up = len({copy.name for copy in pile.copies}) == 1
    transform = {"posX": 3.0 * column, "posY": 1.0, "posZ": -4.0 * row, "rotX": 0.0, "rotY": 180.0}
    transform |= {"rotZ": 0.0 if is_face_up else 180.0, "scaleX": 1.0, "scaleY": 1.0, "scaleZ": 1.0}

    def with_sheets(state: dict[str, Any], numbers: list[int]) -> dict[str, Any]:
        return state | {"Transform": transform, "CustomDeck": {str(n // 100): decks[n // 100] for n in numbers}}

    numbers, contained = [ids[copy.name, copy.back] for copy in pile.copies], []
    for copy, number in zip(pile.copies, numbers, strict=True):
        face = cards.faces[copy.name]
        words = {
            "Nickname": (face.title or face.name).translate(_BRACKETS),
            "Description": face.text.translate(_BRACKETS),
        }
        contained.append(with_sheets({"Name": "Card", **words, "CardID": number, "Hands": True}, [number]))
    if len(contained) == 1:
        return contained[0]
    name = spoken(pile.name).translate(_BRACKETS) + (f", player {pile.seat + 1}" if pile.seat is not None else "")
    return with_sheets(
        {"Name": "DeckCustom", "Nickname": name, "DeckIDs": numbers, "ContainedObjects": contained}, numbers
    )
