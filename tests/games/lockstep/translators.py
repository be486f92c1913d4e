"""For each game, how its deal, moves and results are written in OpenSpiel."""

import itertools
import re

from lockstep import Skipped, Translator

SUITS = ["clubs", "diamonds", "hearts", "spades"]
ACE_LOW = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
ACE_HIGH = [*ACE_LOW[1:], "A"]


def numbered(ranks, suits="CDHS"):
    """OpenSpiel's usual card numbers: rank by rank, and by suit within each."""
    return {rank + suit: number for number, (rank, suit) in enumerate(itertools.product(ranks, suits))}


CARDS = numbered(ACE_HIGH)


def rank_of(card):
    return ACE_LOW.index(card[:-1])


def cards_in(state, zone):
    return state.view("all")["zones"][zone]["cards"]


def hands(state):
    return [hand["cards"] for hand in state.view("all")["zones"]["hand"]]


def counter(state, name):
    return state.view("all")["counters"][name]


def dealt(state, first=0):
    """The hands as dealt one card at a time, starting at a seat."""
    held = hands(state)
    return [card for lap in zip(*held[first:], *held[:first], strict=True) for card in lap]


def drawn(events, zone="deck"):
    moves = [event for event in events if event["event"] == "move" and event["from"]["zone"] == zone]
    return [card for event in moves for card in event["cards"]]


def win_or_loss(state):
    """For two seats: 1 and -1, or 0 each for a draw."""
    return [0, 0] if state.outcome == "drawn" else [1 if seat in state.winners else -1 for seat in (0, 1)]


class KuhnPoker(Translator):
    name = peer = "kuhn_poker"
    cards = numbered("JQK", "S")

    def opening(self, state):
        return [self.cards[card] for card in dealt(state)]

    def actions(self, move, state):
        return [{"check": 0, "fold": 0, "bet": 1, "call": 1}[move.name]]


class LeducPoker(Translator):
    name = peer = "leduc_poker"
    cards = numbered("JQK", "HS")

    def opening(self, state):
        return [self.cards[card] for card in dealt(state)]

    def draws(self, events):
        return [self.cards[card] for card in drawn(events)]

    def actions(self, move, state):
        return [{"fold": 0, "check": 1, "call": 1, "bet": 2, "raise": 2}[move.name]]


class Goofspiel(Translator):
    name = "goofspiel"
    peer = "turn_based_simultaneous_game(game=goofspiel(num_cards=13))"

    def opening(self, state):
        return [rank_of(card) for card in cards_in(state, "prize")]

    def draws(self, events):
        # The last prize is no matter of chance, so OpenSpiel has no node for it.
        over = any(event["event"] == "end" for event in events)
        return [] if over else [rank_of(card) for card in drawn(events, "stock")]

    def actions(self, move, state):
        return [rank_of(move.arguments[0])]

    def results(self, ours, theirs):
        points = [int(points) for points in re.search(r"Points: (\d+) (\d+)", str(theirs)).groups()]
        return (ours.scores, win_or_loss(ours)), (points, theirs.returns())


class Blackjack(Translator):
    name = peer = "blackjack"

    def number(self, card):
        return 13 * "CDHS".index(card[-1]) + rank_of(card)

    def opening(self, state):
        hand = state.view("all")["zones"]["hand"][0]["1"]["cards"]
        return [self.number(card) for card in hand + cards_in(state, "hole") + cards_in(state, "house")]

    def draws(self, events):
        return [self.number(card) for card in drawn(events)]

    def actions(self, move, state):
        return [{"hit": 0, "stand": 1}[move.name]]


class Hearts(Translator):
    name = peer = "hearts"

    def opening(self, state):
        # The first player is told whom to pass to, and that seat is OpenSpiel's number for the direction.
        told = [part for event in state.history(0) if event["event"] == "say" for part in event["parts"]]
        direction = next((part["player"] for part in told if isinstance(part, dict)), 0)
        return [direction, *(CARDS[card] for card in dealt(state))]

    def actions(self, move, state):
        [cards] = move.arguments
        return sorted(CARDS[card] for card in cards) if move.name == "pass" else [CARDS[cards]]

    def legal(self, theirs):
        direction, *cards = theirs.history()
        passing = direction != 0 and len(cards) < 52 + 12
        return [list(cards) for cards in itertools.combinations(theirs.legal_actions(), 3 if passing else 1)]

    def results(self, ours, theirs):
        return [26 - points for points in ours.scores], theirs.returns()


class OhHell(Translator):
    name = peer = "oh_hell"

    def opening(self, state):
        cards = dealt(state) + cards_in(state, "upcard")
        return [len(hands(state)[0]), counter(state, "dealer"), *(CARDS[card] for card in cards)]

    def actions(self, move, state):
        [argument] = move.arguments
        return [52 + argument if move.name == "bid" else CARDS[argument]]


class Euchre(Translator):
    name = peer = "euchre"
    cards = numbered(ACE_HIGH[7:])

    def opening(self, state):
        dealer = counter(state, "dealer")
        return [dealer, *(self.cards[card] for card in dealt(state, dealer) + cards_in(state, "upcard"))]

    def actions(self, move, state):
        match move.name:
            case "play" | "discard":
                return [self.cards[move.arguments[0]]]
            case "order_up":
                return [25 + "CDHS".index(cards_in(state, "upcard")[0][-1])]
            case "name":
                return [25 + SUITS.index(move.arguments[0])]
        return [{"pass": 24, "alone": 29, "with_partner": 30}[move.name]]

    def results(self, ours, theirs):
        return [points - ours.scores[seat - 1] for seat, points in enumerate(ours.scores)], theirs.returns()


class CrazyEights(Translator):
    name = "crazy_eights"
    peer = "crazy_eights(players=4)"

    def opening(self, state):
        dealer, pile = counter(state, "dealer"), cards_in(state, "pile")
        if len(pile) > 1:
            raise Skipped("an eight is turned up")
        return [52 + dealer, *(CARDS[card] for card in dealt(state, (dealer + 1) % 4) + pile)]

    def draws(self, events):
        return [CARDS[card] for card in drawn(events)]

    def actions(self, move, state):
        match move.name:
            case "play":
                return [CARDS[move.arguments[0]]]
            case "name":
                return [54 + SUITS.index(move.arguments[0])]
        return [{"draw": 52, "pass": 53}[move.name]]

    def results(self, ours, theirs):
        # OpenSpiel's returns count a card by its index, so its final hands are scored here as its documentation says.
        seen = [theirs.observation_tensor(seat) for seat in range(4)]
        held = [{card for card, number in CARDS.items() if tensor[2 * number + 1]} for tensor in seen]
        worth = dict(zip(ACE_HIGH, [2, 3, 4, 5, 6, 7, 50, 9, 10, 10, 10, 10, 10], strict=True))
        scores = [sum(worth[card[:-1]] for card in hand) for hand in held]
        return ([set(hand) for hand in hands(ours)], ours.scores), (held, scores)


class GoFish(Translator):
    name = peer = "go_fish"

    def opening(self, state):
        if any(counter(state, "books")):
            raise Skipped("a book is dealt")
        return [rank_of(card) for hand in hands(state) for card in hand]

    def draws(self, events):
        return [rank_of(card) for card in drawn(events)]

    def actions(self, move, state):
        rank, seat = move.arguments
        return [13 * seat + ACE_LOW.index(str(rank))]

    def results(self, ours, theirs):
        books = [int(books) for books in re.findall(r":(\d+)", str(theirs))]
        return (ours.scores, win_or_loss(ours)), (books, theirs.returns())


TRANSLATORS = {translator.name: translator() for translator in Translator.__subclasses__()}
