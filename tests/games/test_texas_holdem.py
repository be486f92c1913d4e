"""Texas Hold'em against the known frequencies of poker hands, and against PokerKit.

HOLDEM_GAMES sets the number of games for each number of players. There are 20 times as many seven-card hands.
"""

import math
import os
import random
import re
from collections import Counter, defaultdict
from functools import cache
from importlib.resources import files
from itertools import combinations_with_replacement, pairwise

import pytest
import rulesrun
from pokerkit import Automation, Mode, NoLimitTexasHoldem, StandardHighHand

GAMES = int(os.environ.get("HOLDEM_GAMES", "12"))
RANKS, SUITS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"], "CDHS"

# How many hands of five cards there are of each kind, and how many different values they have.
FREQUENCIES = {
    "a straight flush": (40, 10),
    "four of a kind": (624, 156),
    "a full house": (3_744, 156),
    "a flush": (5_108, 1_277),
    "a straight": (10_200, 10),
    "three of a kind": (54_912, 858),
    "two pair": (123_552, 858),
    "one pair": (1_098_240, 2_860),
    "high card": (1_302_540, 1_277),
}


@pytest.fixture
def starting_with(tmp_path):
    """The bundled game, with a few lines of the test's own at the start of `game`."""

    def load(*lines, **params):
        text = files("rulesrun.games").joinpath("texas_holdem.yaml").read_text(encoding="utf-8")
        before, game, after = text.split("\nscenarios:")[0].partition("\n  game: |\n")
        path = tmp_path / "game.yaml"
        path.write_text(before + game + "".join(f"    {line}\n" for line in lines) + after, encoding="utf-8")
        return rulesrun.load(path, params=params)

    return load


def for_pokerkit(cards):
    return "".join(card[:-1].replace("10", "T") + card[-1].lower() for card in cards)


def said(state):
    return [event for event in state.history("all") if event["event"] == "say"]


# Hands


def classes_of_hands():
    """One hand for each choice of five ranks, suited or not, with the number of hands that it stands for."""
    chooser = random.Random(0)
    for ranks in combinations_with_replacement(RANKS, 5):
        held = Counter(ranks)
        hands = math.prod(math.comb(4, times) for times in held.values())
        if len(held) == 5:
            suit = chooser.choice(SUITS)
            yield [rank + suit for rank in ranks], 4
            hands -= 4
        while hands:
            cards = [rank + suit for rank, times in held.items() for suit in chooser.sample(SUITS, times)]
            if len({card[-1] for card in cards}) > 1:
                yield cards, hands
                break


def test_every_hand_of_five_has_its_kind_and_its_place(starting_with):
    game = starting_with("shuffle deck", "deal 5 to board", 'say "{kind(board)}: {worth(board)}"', "end drawn")
    hands, values, valued = Counter(), Counter(), []
    for cards, weight in classes_of_hands():
        kind, worth = said(game.start(0, cards))[0]["text"].split(": ")
        hands[kind] += weight
        values[kind] += 1
        valued.append(([int(number) for number in re.findall(r"\d+", worth)], cards))
    assert hands.total() == 2_598_960
    assert {kind: (hands[kind], values[kind]) for kind in hands} == FREQUENCIES

    in_order = [(worth, StandardHighHand(for_pokerkit(cards))) for worth, cards in sorted(valued)]
    for (ours, theirs), (our_next, their_next) in pairwise(in_order):
        assert ours < our_next and theirs < their_next


def test_the_best_five_of_seven_are_pokerkits(starting_with):
    game = starting_with(
        "shuffle deck", "deal 7 to board", 'say "{best_five(board)}"', 'say "{kind(best_five(board))}"', "end drawn"
    )
    chooser, kinds = random.Random(0), set()
    # Decks with few ranks or suits make the rare hands common.
    decks = [(RANKS, SUITS), (RANKS, "HS"), (RANKS[-5:], SUITS), (["A", *RANKS[:6]], "CD"), (["A", *RANKS[:6]], SUITS)]
    for ranks, suits in decks * 4 * GAMES:
        cards = chooser.sample([rank + suit for rank in ranks for suit in suits], 7)
        shown, kind = said(game.start(0, cards))
        five, theirs = shown["parts"][0]["cards"], StandardHighHand.from_game(for_pokerkit(cards))
        assert set(five) < set(cards) and StandardHighHand(for_pokerkit(five)) == theirs, cards
        assert kind["text"].removeprefix("a ") == theirs.entry.label.value.lower(), cards
        kinds.add(kind["text"])
    assert kinds == set(FREQUENCIES)


# Betting and pots

BUY_IN = ["ask each p in players:", "  buy n in 0..stack: p.chips = n"]
AUTOMATIONS = [
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.BET_COLLECTION,
    Automation.CHIPS_PUSHING,
    Automation.CHIPS_PULLING,
]


class Deal:
    """One deal in PokerKit, which follows ours. Its seats run from the button's left, and it is given our cards."""

    def __init__(self, ours, stacks, button, tally):
        self.ours, self.tally, self.big_blind = ours, tally, ours.game.params["big_blind"]
        self.seats = [seat % len(stacks) for seat in range(button + 1, button + 1 + len(stacks))]
        self.seats = [seat for seat in self.seats if stacks[seat]]
        blinds, self.stacks = (ours.game.params["small_blind"], self.big_blind), [stacks[seat] for seat in self.seats]
        self.theirs = NoLimitTexasHoldem.create_state(
            AUTOMATIONS, True, 0, blinds, self.big_blind, self.stacks, len(self.seats), mode=Mode.TOURNAMENT
        )
        self.had_a_turn, self.pots = set(), []
        self.dealt = defaultdict(list)  # the cards of each seat, and under None those of the board

    def has_a_short_big_blind(self):
        """Then PokerKit asks the others to match only what was put in."""
        return len(self.seats) > 2 and self.stacks[1] < self.big_blind

    def catch_up(self):
        """Does all that PokerKit does not do by itself, until a player has a choice."""
        theirs, dealt = self.theirs, self.dealt
        for event in self.ours.history("all", since=self.ours.moves_played):
            if event["event"] == "move" and event["from"]["zone"] == "deck":
                dealt[event["to"].get("seat")] += event["cards"]
        while theirs.status:
            if theirs.can_deal_hole():
                seat = theirs.hole_dealee_index
                theirs.deal_hole(for_pokerkit(dealt[self.seats[seat]]), seat)
            elif theirs.can_burn_card("??"):
                theirs.burn_card("??")
                theirs.deal_board(for_pokerkit(dealt[None][len(theirs.board_cards) :][: theirs.board_dealing_count]))
                self.had_a_turn.clear()
            elif theirs.can_show_or_muck_hole_cards(True):
                self.pots = [(pot.amount, pot.player_indices) for pot in theirs.pots]
                theirs.show_or_muck_hole_cards(True)
            elif theirs.can_kill_hand():
                theirs.kill_hand()
            elif not theirs.can_fold() and not theirs.can_complete_bet_or_raise_to():
                self.tally["differs: a check with nobody left to bet against"] += 1
                theirs.check_or_call()
            else:
                break

    def offers(self):
        """PokerKit's moves without an amount, and its amounts to bet or raise to."""
        theirs = self.theirs
        plain = ["call", "fold"] if theirs.can_fold() else ["check"]
        risen = max(theirs.bets) - theirs.bets[theirs.actor_index]
        if risen >= theirs.completion_betting_or_raising_amount and not theirs.can_complete_bet_or_raise_to():
            # Once short all-ins have added up to a full raise, PokerKit lets a further one close the betting again.
            theirs.consecutive_short_all_in_amounts.clear()
            self.tally["differs: a short all-in after the betting was reopened"] += (
                theirs.can_complete_bet_or_raise_to()
            )
        if not theirs.can_complete_bet_or_raise_to():
            return plain, range(0)
        if theirs.actor_index in self.had_a_turn and risen < self.big_blind:
            assert theirs.completion_betting_or_raising_amount < self.big_blind
            self.tally["differs: a round's first raise is a short all-in"] += 1
            return plain, range(0)
        least = theirs.min_completion_betting_or_raising_to_amount
        return plain, range(least, theirs.max_completion_betting_or_raising_to_amount + 1)

    def could_be_raised(self):
        """Whether the player to move and a rival both have more than the bet."""
        theirs = self.theirs
        deep = [
            seat
            for seat in theirs.player_indices
            if theirs.statuses[seat] and theirs.stacks[seat] + theirs.bets[seat] > max(theirs.bets)
        ]
        return theirs.actor_index in deep and len(deep) > 1

    def step(self, chooser):
        ours, theirs = self.ours, self.theirs
        counters = ours.view("all")["counters"]
        assert ours.player == self.seats[theirs.actor_index]
        assert [counters["chips"][seat] for seat in self.seats] == theirs.stacks
        assert [counters["bet"][seat] for seat in self.seats] == theirs.bets

        plain, amounts = self.offers()
        moves, verb = ours.moves(), "raise to" if any(theirs.bets) else "bet"
        assert len(moves) == len(plain) + len(amounts)
        assert [str(moves[index]) for index in range(len(plain))] == plain
        if amounts:
            assert [str(moves[len(plain)]), str(moves[-1])] == [f"{verb} {amounts[0]}", f"{verb} {amounts[-1]}"]
        elif theirs.consecutive_short_all_in_amounts and self.could_be_raised():
            self.tally["no raise after a short all-in"] += 1

        self.had_a_turn.add(theirs.actor_index)
        self.tally["decisions"] += 1
        if amounts and chooser.random() < 0.35:
            amount = chooser.choice([amounts[0], chooser.choice(amounts[:10]), chooser.choice(amounts), amounts[-1]])
            theirs.complete_bet_or_raise_to(amount)
            ours.play(f"{verb} {amount}")
        elif "fold" in plain and chooser.random() < 0.25:
            theirs.fold()
            ours.play("fold")
        else:
            theirs.check_or_call()
            ours.play(plain[0])

    def compare_stacks(self):
        """PokerKit gives all of a pot's odd chips to one player, and first joins pots that have the same winners."""
        chips = self.ours.view("all")["counters"]["chips"]
        ours, odd_chips = [chips[seat] for seat in self.seats], 0
        hand = cache(
            lambda rival: StandardHighHand.from_game(for_pokerkit(self.dealt[self.seats[rival]] + self.dealt[None]))
        )
        for amount, rivals in self.pots:
            hands = [hand(rival) for rival in rivals]
            self.tally["split pots"] += hands.count(max(hands)) > 1
            odd_chips += amount % hands.count(max(hands))
        self.tally.update({"deals": 1, "deals with side pots": len(self.pots) > 1, "odd chips": odd_chips})
        if odd_chips > 1 and ours != self.theirs.stacks:
            self.tally["differs: several odd chips"] += 1
            assert sum(ours) == sum(self.theirs.stacks)
            assert all(abs(here - there) < odd_chips for here, there in zip(ours, self.theirs.stacks, strict=True))
        else:
            assert ours == self.theirs.stacks


def play_in_lockstep(game, playing, seed, tally):
    chooser, ours = random.Random(seed), game.start(seed)
    # Many stacks are close to each other, which makes all-ins fall short of a full raise.
    usual = chooser.randint(1, game.params["stack"] // 2)
    stacks = [chooser.choice([usual + chooser.randint(0, 9), chooser.randint(1, 2 * usual)]) for _ in range(playing)]
    stacks += [0] * (game.players - playing)
    chooser.shuffle(stacks)
    for stack in stacks:
        ours.play(f"buy {stack}")
    deal = Deal(ours, stacks, ours.view("all")["counters"]["button"], tally)
    if deal.has_a_short_big_blind():
        tally["skipped: a short big blind"] += 1
        return
    deal.catch_up()
    while not ours.over:
        deal.step(chooser)
        deal.catch_up()
    assert not deal.theirs.status
    deal.compare_stacks()


def test_moves_and_stacks_are_pokerkits(starting_with):
    """Each size of table is compiled anew, so most games are at a table of nine where some seats have no chips."""
    tally = Counter()
    for seats in 2, 9:
        game = starting_with(*BUY_IN, players=seats, deals=1, stack=200, small_blind=3, big_blind=7)
        for playing in range(2, seats + 1):
            for seed in range(GAMES):
                play_in_lockstep(game, playing, 1_000_000 * playing + seed, tally)
    print("\n", *(f"{count:>9,} {what}\n" for what, count in sorted(tally.items())))
    assert tally["deals"] > 6 * GAMES and tally["deals with side pots"] > 2 * GAMES
    assert tally["odd chips"] and tally["no raise after a short all-in"]
