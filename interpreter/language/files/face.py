"""Where each attribute goes on a card: as the file's `face` says, and otherwise by a guess that is steady."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ..diagnostics import Mistake, Problems, suggest
from ..nodes import Node
from .deck import Deck
from .holders import Zone
from .roles import KINDS, PICTURE_FILE, Role, is_a_cost, is_a_kind, role_of

CORNERS = TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = "top_left", "top_right", "bottom_left", "bottom_right"
ROW = "row"  # the place of all other stats
OTHERWISE = "otherwise"
PALETTE = {
    "red": "#c1272d",
    "blue": "#1f5fa8",
    "green": "#227a4b",
    "purple": "#6f3f9c",
    "orange": "#c45f00",
    "teal": "#0b7c86",
    "pink": "#c03a82",
    "brown": "#7a5230",
    "yellow": "#9a7b00",
}
COLOURS = PALETTE | {"gold": PALETTE["yellow"], "black": "#1a1a1a", "slate": "#33475b"}
COLOURS |= dict.fromkeys(["white", "grey", "gray"], "#5c5c5c")
_SUIT_COLOURS = {"hearts": "red", "diamonds": "red", "clubs": "black", "spades": "black"}
_MOST_IN_A_CORNER, _LONGEST_IN_A_CORNER, _LONGEST_KIND = 3, 5, 40


@dataclass(frozen=True)
class Layout:
    roles: dict[str, Role]  # of the attributes that a face may show, in the deck's order
    places: dict[str, tuple[str, ...]]  # the stats, by corner or row
    figures: tuple[str, ...]  # stats that are read together: a card with one of them shows them all
    kinds: tuple[str, ...]  # the line under the name
    labels: dict[str, str]
    colours: dict[str, str]  # by the name of a card
    icons: dict[str, Node]  # files, by name
    backs: dict[str, Node]  # colours or files, by a deck or a word of the cards

    def having(self, role: Role) -> list[str]:
        return [key for key, own in self.roles.items() if own is role]

    def picture_files(self, deck: Deck) -> list[str]:
        """Those of the cards, the icons and the backs."""
        of_cards = (file for key in self.having(Role.PICTURE) for file in deck.attributes[key].words)
        backs = (node.text for node in self.backs.values() if PICTURE_FILE.fullmatch(node.text))
        return list(dict.fromkeys([*of_cards, *(node.text for node in self.icons.values()), *backs]))

    def back_of(self, deck: Deck, card: str, its_deck: str | None) -> str:
        """The key of its back. That of its deck comes first, or the back would give the card away."""
        words = _words_of(deck, card)
        return its_deck if its_deck in self.backs else next((k for k in reversed(self.backs) if k in words), OTHERWISE)


def read_layout(face: Node, deck: Deck, zones: Iterable[Zone], decks: Iterable[str], problems: Problems) -> Layout:
    def attributes(node: Node) -> list[str]:
        for item in node.one_or_many():
            if item.text not in deck.attributes:
                problems.error(item.span, f"The cards have no `{item.text}`.", suggest(item.text, deck.attributes))
        return [item.text for item in node.one_or_many() if item.text in deck.attributes]

    roles = _roles(deck) | dict.fromkeys(attributes(face.section("hide")), Role.HIDDEN)
    places = {corner: tuple(attributes(face.section(corner))) for corner in CORNERS if face.get(corner)}
    for corner, keys in places.items():
        if len(keys) > (most := _MOST_IN_A_CORNER if corner in (TOP_LEFT, TOP_RIGHT) else 1):
            problems.error(face.entries[corner].span, f"This corner has room for only {most}.", "The rest go in a row.")
        roles |= dict.fromkeys(keys, Role.STAT)
    stats = [key for key, role in roles.items() if role is Role.STAT]
    places = places or _guessed_places(stats, deck, list(zones))
    places[ROW] = tuple(key for key in stats if not any(key in keys for keys in places.values()))
    kinds = attributes(face.section("type")) if face.get("type") else _guessed_kinds(roles, deck)
    figures = (*places.get(BOTTOM_LEFT, ()), *places.get(BOTTOM_RIGHT, ()))
    labels = {
        key: sheet.headings[key] for sheet in deck.sheets for key in sheet.headings if _is_a_sign(sheet.headings[key])
    }
    labels |= {key: node.text for k, node in face.section("labels").pairs() for key in attributes(k)}
    colours = face.section("colours")
    by = attributes(colours) if colours.text else [key for key in kinds if _is_shared(key, deck) or key in KINDS[:3]]
    return Layout(
        *(roles, places, figures if len(figures) > 1 else (), tuple(kinds), labels),
        _colours(deck, by[:1] or kinds[:1], colours, problems),
        {key.text: node for key, node in face.section("icons").pairs()},
        _backs(face.section("backs"), deck, list(decks), problems),
    )


def _is_a_sign(heading: str) -> bool:
    return not re.search(r"\w", heading)


def _texts(deck: Deck, key: str) -> list[str]:
    values = deck.attributes[key].values
    return [str(value) for cards in deck.copies.values() if (value := values[cards[0]]) is not None]


def _roles(deck: Deck) -> dict[str, Role]:
    """A `number` beside a `rank` only repeats it."""
    left_out = {"name", "rank", *deck.effects, *deck.unlisted, *["number"] * ("rank" in deck.attributes)}
    left_out |= (
        {"title"} if any(design.title == design.text("title") != "" for design in deck.designs.values()) else set()
    )
    stated = {key: role for sheet in deck.sheets for key, role in sheet.roles.items()}
    guessed = {key: role_of(key, _texts(deck, key)) for key in deck.attributes if key not in left_out}
    return {key: Role.WORD if key == "suit" else stated.get(key, role) for key, role in guessed.items()}


def _guessed_places(stats: list[str], deck: Deck, zones: list[Zone]) -> dict[str, tuple[str, ...]]:
    """Two stats that change in play go at the foot. The first of the others go where a fanned hand shows them."""
    shown = ([key for key in zone.shows if key in stats and not is_a_cost(key)] for zone in zones)
    foot = next((keys for keys in shown if len(keys) > 1), [])[:2]
    short = [
        key for key in stats if key not in foot and max(map(len, _texts(deck, key)), default=0) <= _LONGEST_IN_A_CORNER
    ]
    if len(short) > _MOST_IN_A_CORNER:
        short.sort(key=lambda key: not is_a_cost(key))
    has_ranks = "rank" in deck.attributes  # which take the first place
    feet = {corner: (key,) for corner, key in zip((BOTTOM_LEFT, BOTTOM_RIGHT), foot, strict=False)}
    return {TOP_LEFT: tuple(short[: _MOST_IN_A_CORNER - has_ranks])} | feet


def _is_shared(key: str, deck: Deck) -> bool:
    return len(deck.attributes[key].words) < len(_texts(deck, key))


def _guessed_kinds(roles: dict[str, Role], deck: Deck) -> list[str]:
    """The suit, or else the first word that several cards share, and then a word such as their `type`."""
    words = [key for key, role in roles.items() if role is Role.WORD and deck.attributes[key].kind == "word"]
    words = [key for key in words if max(map(len, _texts(deck, key)), default=0) <= _LONGEST_KIND]
    families = [key for key in words if key in KINDS[:4]] or [key for key in words if _is_shared(key, deck)]
    families.sort(key=lambda key: key != "suit")
    return list(dict.fromkeys([*families[:1], *filter(is_a_kind, words)]))[:2]


def _words_of(deck: Deck, card: str) -> set[str]:
    first = deck.copies[card][0]
    return {value for each in deck.attributes.values() if isinstance(value := each.values[first], str)}


def _colours(deck: Deck, by: list[str], stated: Node, problems: Problems) -> dict[str, str]:
    """A word that is a colour or a suit has its own. The others take turns with those that are left."""
    given = {}
    for key, node in stated.pairs():
        with problems.catching():
            _check_word(key, deck, [])
            given[key.text] = colour_in(node)
    words = {
        name: str(deck.attributes[by[0]].values[cards[0]] or "") if by else "" for name, cards in deck.copies.items()
    }
    fixed = {word: COLOURS.get(_SUIT_COLOURS.get(word, word.lower() or "slate")) for word in words.values()} | given
    free = [colour for colour in PALETTE.values() if colour not in fixed.values()] or [COLOURS["slate"]]
    others = [word for word, colour in fixed.items() if not colour]
    guessed = fixed | {word: free[index % len(free)] for index, word in enumerate(others)}
    colours = {}
    for name, word in words.items():
        own = _words_of(deck, name) if given else ()
        stated_one = next((colour for key, colour in reversed(given.items()) if key in own), given.get(OTHERWISE))
        colours[name] = stated_one or str(guessed[word])
    return colours


def colour_in(node: Node) -> str:
    if re.fullmatch("#(?:[0-9a-fA-F]{3}){1,2}", node.text):
        return node.text.lower() if len(node.text) > 4 else "#" + "".join(2 * sign for sign in node.text[1:].lower())
    if node.text.lower() not in COLOURS:
        hint = suggest(node.text, COLOURS, f'Write one of {", ".join(PALETTE)}, or a code in quotes: "#b5451b"')
        raise Mistake(node.span, f"`{node.text}` is not a colour." if node.text else "A colour is missing here.", hint)
    return COLOURS[node.text.lower()]


def _backs(stated: Node, deck: Deck, decks: list[str], problems: Problems) -> dict[str, Node]:
    backs = {OTHERWISE: stated} if stated.text else stated.entries
    for key, node in backs.items():
        with problems.catching():
            if key in stated.keys:
                _check_word(stated.keys[key], deck, decks)
            if not PICTURE_FILE.fullmatch(node.text):
                colour_in(node)
    return backs


def _check_word(key: Node, deck: Deck, decks: list[str]) -> None:
    if key.text not in (OTHERWISE, *decks) and key.text not in deck.words | set(deck.designs):
        known = [*decks, *(word for word in sorted(deck.words) if len(word) <= _LONGEST_KIND), OTHERWISE]
        raise Mistake(key.span, f"No card is `{key.text}`.", suggest(key.text, known))
