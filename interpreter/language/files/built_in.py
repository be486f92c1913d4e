"""Completes the zones and counters once the cards and the rules are known, and adds those that a file implies."""

from dataclasses import replace

from ..diagnostics import Mistake, Problems, Span, suggest
from ..nodes import Node
from ..syntax import tree
from .card_lists import CardLists
from .deck import Deck
from .holders import UNTIL_NEXT_TURN, Counter, Holder, Seating, Zone, check_piles

RESERVE, DECK_NAME = "reserve", "deck_name"
TURN_NUMBER, TURN_PLAYER, ROUND_NUMBER = "turn_number", "turn_player", "round_number"
HOW_TO_MARK = {
    "turn": "Put each turn under `turn of p:`, or write `take turns p in players:`.",
    "round": "Put each round under `round:`, or write `take turns p in players:`.",
}


def all_zones(
    root: Node, declared: dict[str, Zone], deck: Deck, lists: CardLists, rules: list[tree.Part], problems: Problems
) -> dict[str, Zone]:
    zones = {name: _fitted(zone, deck, lists) for name, zone in declared.items()}
    if lists.reserve:
        key = root.keys["tokens" if lists.tokens else "decks"]
        if RESERVE in zones:
            _refuse(zones[RESERVE], "the zone for tokens, and for the cards of decks", problems)
        zones[RESERVE] = Zone(RESERVE, key.span, "table", 1, (), "nobody", bookkeeping=True)
    if all(map(lists.has_a_place, range(len(deck.names)))) and not _names_the_deck(rules):
        zones["deck"] = replace(zones["deck"], bookkeeping=True)
    for zone in zones.values():
        with problems.catching():
            _check_zone(zone, zones, lists)
    check_piles(root, zones, problems)
    return zones


def _fitted(zone: Zone, deck: Deck, lists: CardLists) -> Zone:
    if zone.name in lists.supplies:
        return replace(zone, slots=tuple(lists.supplies[zone.name]))
    return replace(zone, owners=len(deck.names)) if zone.per == "card" else zone


def _names_the_deck(rules: list[tree.Part]) -> bool:
    after_a_dot = {node.name for node in rules if isinstance(node, tree.Attribute)}
    return any(isinstance(node, tree.Name) and node.name == "deck" and node not in after_a_dot for node in rules)


def _check_zone(zone: Zone, zones: dict[str, Zone], lists: CardLists) -> None:
    if zone.tokens_vanish and not lists.tokens:
        raise Mistake(zone.span, f"Tokens vanish in `{zone.name}`, but the game has none.", "Name them under `tokens`.")
    if zone.goes_to is None:
        return
    target = zones.get(zone.goes_to.text)
    if target is None:
        raise Mistake(zone.goes_to.span, f"There is no zone `{zone.goes_to.text}`.", suggest(zone.goes_to.text, zones))
    if target.slots or target.per not in ("table", "player"):
        hint = "Name a zone of the table or of each player, without slots."
        raise Mistake(zone.goes_to.span, f"It is not clear to which pile of `{target.name}` the cards would go.", hint)


def all_counters(
    root: Node, declared: dict[str, Counter], deck: Deck, seating: Seating, rules: list[tree.Part], problems: Problems
) -> dict[str, Counter]:
    counters = {
        name: replace(counter, owners=len(deck.names)) if counter.per == "card" else counter
        for name, counter in declared.items()
    }

    def add(name: str, span: Span, per: str, purpose: str) -> None:
        if name in counters:
            _refuse(counters[name], f"the counter for {purpose}", problems)
        shape = per, seating.owners(per), (), "everyone"
        counters[name] = Counter(name, span, *shape, None, None, None, is_built_in=True, bookkeeping=per == "table")

    if len(root.section("decks").entries) > 1:
        add(DECK_NAME, root.keys["decks"].span, "player", "the deck that each seat took")
    marks = {
        period: [node.span for node in rules if isinstance(node, kind | tree.TakeTurns)]
        for period, kind in (("turn", tree.Turn), ("round", tree.Round))
    }
    for span in marks["round"][:1]:
        add(ROUND_NUMBER, span, "table", "the number of the round")
    for span in marks["turn"][:1]:
        add(TURN_NUMBER, span, "table", "the number of the turn")
        add(TURN_PLAYER, span, "table", "the player whose turn it is")
    for counter in declared.values():
        period = "turn" if counter.lasts == UNTIL_NEXT_TURN else counter.lasts
        if marks.get(period) == [] and not problems.errors:  # a line that cannot be read may be the mark
            problems.error(
                counter.span, f"`{counter.name}` lasts for a {period}, but the rules mark none.", HOW_TO_MARK[period]
            )
    return counters


def check_names_on_cards(holders: list[Holder], deck: Deck, problems: Problems) -> None:
    for holder in holders:
        if holder.name in deck.attributes:
            hint = f"Give it another name. To show it in place of the printed one: `shows: {{{holder.name}: NAME}}`"
            problems.error(holder.span, f"The cards already have `{holder.name}` printed on them.", hint)


def _refuse(holder: Holder, meaning: str, problems: Problems) -> None:
    problems.error(holder.span, f"`{holder.name}` is built in, as {meaning}.", "Remove it, or give yours another name.")
