"""Gives each seat its deck before play starts, and says which cards that is."""

from ..definition import Definition
from ..diagnostics import Span
from ..files.built_in import DECK_NAME
from ..files.params import WAYS_TO_A_DECK, deck_param
from . import typed, types
from .conversions import Conversions, number, operation
from .typed import Cells, Constant, Items, Local, Operator, Value, Variable
from .types import CARDS, NUMBER, PLAYER

DECK = types.word(DECK_NAME)


def taking_decks(convert: Conversions, definition: Definition) -> typed.Block:
    """First by setting and by lot. Then the other seats choose, all at once."""
    if len(definition.lists.decks) < 2:
        return []
    span, block, choosers = definition.counters[DECK_NAME].span, typed.Block(), list[Value]()
    words = {name: Constant(span, DECK, convert.vocabulary.id_of(name)) for name in definition.lists.decks}
    every_deck = Items(span, types.list_of(DECK), list(words.values()))
    by_choice, by_lot = WAYS_TO_A_DECK
    for seat in range(definition.seating.seats):
        way, player = str(definition.settings.values[deck_param(seat)]), Constant(span, PLAYER, seat)
        if way == by_choice:
            choosers.append(player)
        else:
            taken = operation(Operator.RANDOM, DECK, span, every_deck) if way == by_lot else words[way]
            block.append(typed.Assign(span, _name_taken(definition, player), taken))
    if choosers:
        chooser, chosen = Variable("chooser", PLAYER), Variable("chosen", DECK)
        takes = typed.Assign(span, _name_taken(definition, Local(span, PLAYER, chooser)), Local(span, DECK, chosen))
        option = typed.Option(span, "take deck", [typed.Clause(chosen, every_deck)], [""], None, [takes], False)
        block.append(typed.Ask(span, Items(span, types.list_of(PLAYER), choosers), chooser, False, [option]))
    return block


def deck_of(convert: Conversions, definition: Definition, player: Value, span: Span) -> Value:
    decks = definition.lists.decks
    lists = [
        Items(span, types.list_of(CARDS), [Constant(span, CARDS, cards) for cards in by_seat])
        for by_seat in decks.values()
    ]
    if len(decks) == 1:
        return operation(Operator.ITEM, CARDS, span, lists[0], player)
    seats, places = definition.seating.seats, {name: place for place, name in enumerate(decks)}
    starts = tuple(seats * places.get(word, 0) for word in convert.vocabulary.words)
    seat = Local(span, PLAYER, Variable("seat", PLAYER))
    start = typed.Lookup(span, NUMBER, starts, convert.to(DECK, _name_taken(definition, seat, span)))
    every_list = Items(span, lists[0].type, [cards for each in lists for cards in each.items])
    cards = operation(Operator.ITEM, CARDS, span, every_list, operation(Operator.ADD, NUMBER, span, start, seat))
    return typed.Let(span, CARDS, seat.variable, player, cards)


def _name_taken(definition: Definition, player: Value, span: Span | None = None) -> Cells:
    offset = operation(Operator.ADD, NUMBER, player.span, number(0, player.span), player)
    return Cells(span or player.span, DECK.or_nothing(), definition.counters[DECK_NAME], offset, "one")
