"""Where each attribute goes on a card: as the file's `face` says, and otherwise by a guess that is steady."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..diagnostics import Mistake, Problems, suggest
from ..nodes import Node
from .colours import colour_in, column_of_codes, guessed_colours
from .deck import Deck
from .holders import Zone
from .roles import KINDS, PICTURE_FILE, Role, is_a_cost, is_a_kind, role_of
from .sheets.headings import key_of
from .shown import label_from, shown_as

CORNERS = TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = "top_left", "top_right", "bottom_left", "bottom_right"
ROW = "row"  # the place of all other stats
OTHERWISE = "otherwise"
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
        """A column may be named by its heading."""
        keys = [_attribute_named(item.text, deck) for item in node.one_or_many()]
        for item, key in zip(node.one_or_many(), keys, strict=True):
            if key is None:
                problems.error(item.span, f"The cards have no `{item.text}`.", suggest(item.text, deck.attributes))
        return [key for key in keys if key]

    zones = list(zones)
    roles = _roles(deck)
    roles |= dict.fromkeys([*_unused_stats(roles, deck, zones), *attributes(face.section("hide"))], Role.HIDDEN)
    places = {corner: tuple(attributes(face.section(corner))) for corner in CORNERS if face.get(corner)}
    for corner, keys in places.items():
        if len(keys) > (most := _MOST_IN_A_CORNER if corner in (TOP_LEFT, TOP_RIGHT) else 1):
            problems.error(face.entries[corner].span, f"This corner has room for only {most}.", "The rest go in a row.")
        roles |= dict.fromkeys(keys, Role.STAT)
    stats = [key for key, role in roles.items() if role is Role.STAT]
    places = places or _guessed_places(stats, deck, zones)
    places[ROW] = tuple(key for key in stats if not any(key in keys for keys in places.values()))
    kinds = attributes(face.section("type")) if face.get("type") else _guessed_kinds(roles, deck)
    figures = (*places.get(BOTTOM_LEFT, ()), *places.get(BOTTOM_RIGHT, ()))
    headings = {key: heading for sheet in deck.sheets for key, heading in sheet.headings.items()}
    labels = {key: label for key, heading in headings.items() if (label := label_from(heading))}
    labels |= {key: node.text for k, node in face.section("labels").pairs() for key in attributes(k)}
    colours = face.section("colours")
    likely = [*column_of_codes(deck), *(key for key in kinds if _is_shared(key, deck) or key in KINDS[:3])]
    by = attributes(colours) if colours.text else likely
    return Layout(
        *(roles, places, figures if len(figures) > 1 else (), tuple(kinds), labels),
        _colours(deck, by[:1] or kinds[:1], colours, problems),
        {key.text: node for key, node in face.section("icons").pairs()},
        _backs(face.section("backs"), deck, list(decks), problems),
    )


def _attribute_named(text: str, deck: Deck) -> str | None:
    headed = (key for sheet in deck.sheets for key, heading in sheet.headings.items() if heading == text)
    return next((key for key in (text, *headed, key_of(text)) if key in deck.attributes), None)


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
    for key, heading in (pair for sheet in deck.sheets for pair in sheet.headings.items() if pair[0] in guessed):
        having = [design for design in deck.designs.values() if design.text(key)]
        names = [design.title or design.text("name") for design in having]
        guessed[key] = shown_as(guessed[key], heading, [design.text(key) for design in having], names)
    guessed |= dict.fromkeys(guessed.keys() & column_of_codes(deck), Role.HIDDEN)
    return {key: Role.WORD if key == "suit" else stated.get(key, role) for key, role in guessed.items()}


def _unused_stats(roles: dict[str, Role], deck: Deck, zones: list[Zone]) -> list[str]:
    """Those that are 0 on every card, where there are more stats than a corner holds."""
    stats = [key for key, role in roles.items() if role is Role.STAT]
    unused = [key for key in stats if all(design.text(key) == "0" for design in deck.designs.values())]
    unused = [key for key in unused if not (is_a_cost(key) or any(key in zone.shows for zone in zones))]
    return unused if len(stats) > _MOST_IN_A_CORNER else []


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
    given = {}
    for key, node in stated.pairs():
        with problems.catching():
            word = _word_named(key, deck, [])
            given[word] = colour_in(node)
    words = {
        name: str(deck.attributes[by[0]].values[cards[0]] or "") if by else "" for name, cards in deck.copies.items()
    }
    guessed = guessed_colours(list(words.values()), given)
    colours = {}
    for name, word in words.items():
        own = _words_of(deck, name) if given else ()
        stated_one = next((colour for key, colour in reversed(given.items()) if key in own), given.get(OTHERWISE))
        colours[name] = stated_one or guessed[word]
    return colours


def _backs(stated: Node, deck: Deck, decks: list[str], problems: Problems) -> dict[str, Node]:
    backs = {}
    for key, node in ({OTHERWISE: stated} if stated.text else stated.entries).items():
        with problems.catching():
            backs[_word_named(stated.keys[key], deck, decks) if key in stated.keys else key] = node
            if not PICTURE_FILE.fullmatch(node.text):
                colour_in(node)
    return backs


def _word_named(key: Node, deck: Deck, decks: list[str]) -> str:
    """As the cards spell it, since it may be written in any case."""
    words = [OTHERWISE, *decks, *sorted(deck.words), *deck.designs]
    if found := key.text if key.text in words else next((w for w in words if w.casefold() == key.text.casefold()), ""):
        return found
    known = [*decks, *(word for word in sorted(deck.words) if len(word) <= _LONGEST_KIND), OTHERWISE]
    raise Mistake(key.span, f"No card is `{key.text}`.", suggest(key.text, known))
