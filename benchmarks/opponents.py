"""Rules of thumb, as yardsticks for the bots. From this folder, `--players opponents:CLASS` seats one."""

import itertools

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
SIDES = ["left", "middle", "right"]


class Duelist:
    """Attack and Defense, by thresholds."""

    def choose(self, view, history, moves):
        parts = [part for card in view["zones"]["hand"][view["seat"]]["cards"] for part in card.split("/")]
        attack, defense = (sum(int(part[1]) for part in parts if part[0] == kind) for kind in "AD")
        is_last_blood = view["counters"]["blood"][view["seat"]] == 1
        wanted = [
            "attack" if attack >= 8 and attack + defense >= 15 else "pass",
            "fight" if defense >= 9 or attack >= 9 else "reconcile",
            "refuse",
            "counterattack" if attack >= 8 or is_last_blood else "yield",
        ]
        return next((move for move in moves if move.name in wanted), moves[0])


class Cheat:
    """It tells the truth if it can, or lays the card that it needs last. It challenges sure lies and last cards."""

    def choose(self, view, history, moves):
        hands, claim = view["zones"]["hand"], str(view["counters"]["claim"])
        hand = hands[view["seat"]]["cards"]
        true = [card for card in hand if card[:-1] == claim]

        def wait(card):
            return next(n for n in range(13) if (RANKS.index(claim) + n * len(hands)) % 13 == RANKS.index(card[:-1]))

        if moves[0].name == "lay":
            return "lay " + " ".join(true or [max(hand, key=wait)])
        layer = next(entry["seat"] for entry in reversed(history) if entry.get("option") == "lay")
        is_a_lie = len(true) + view["zones"]["new_cards"]["count"] > 4
        return "challenge" if is_a_lie or hands[layer]["count"] == 0 else "trust"


class Money:
    """Free Port: it buys the best of Palace, Ducat and Florin, and never an action."""

    def choose(self, view, history, moves):
        offered = {str(move): move for move in moves}
        for wanted in "buy Palace", "buy Ducat", "buy Florin", "done", "suffer":
            if wanted in offered:
                return offered[wanted]
        return max(moves, key=lambda m: 3 * sum(map(str(m).count, ("Hut", "Leak", "Palace"))) + str(m).count("Penny"))


def pips(card):
    return 1 if card[0] == "A" else min(RANKS.index(card[:-1]) + 2, 10)


# For a pair or a total, the house's open cards against which the move is right.
SPLITS = {1: range(12), 2: range(8), 3: range(9), 4: (4, 5, 6), 6: range(8), 7: range(9), 8: range(12)}
SPLITS[9] = 2, 3, 4, 5, 6, 8, 9
SOFT_DOUBLES = dict.fromkeys(range(13, 17), (4, 5, 6)) | {17: range(7), 18: (3, 4, 5, 6), 19: (6,)}
HARD_DOUBLES = {8: (5, 6), 9: range(7), 10: range(10), 11: range(12)}


class Basic:
    """Blackjack: the least bet, no insurance, and the basic strategy for one deck."""

    def choose(self, view, history, moves):
        names = [move.name for move in moves]
        if names[0] == "bet" or "decline" in names:
            return moves[0] if names[0] == "bet" else "decline"
        said = (part for entry in reversed(history) if entry["event"] == "say" for part in entry["parts"])
        cards = [pips(card) for card in next(p["cards"] for p in said if isinstance(p, dict) and "cards" in p)]
        house = pips(view["zones"]["house"]["cards"][0])
        house, is_soft = 11 if house == 1 else house, 1 in cards and sum(cards) <= 11
        total = sum(cards) + 10 * is_soft
        if "split" in names and house in SPLITS.get(cards[0], ()):
            return "split"
        if "double" in names and house in (SOFT_DOUBLES if is_soft else HARD_DOUBLES).get(total, ()):
            return "double"
        if is_soft:
            return "stand" if total >= 19 or (total == 18 and house not in (9, 10)) else "hit"
        return "stand" if total >= 17 or (total >= 13 and house <= 6) or (total == 12 and 4 <= house <= 6) else "hit"


def weight(pack):
    return int(pack[-1])


def possible_backs(seat, history):
    """Those that fit what the seat has been told of its own packs."""
    hints = []
    for entry in history:
        if entry["event"] == "say" and "together" in entry["text"] and entry["parts"][5] == {"player": seat}:
            hints.append({"sides": {entry["parts"][1], entry["parts"][3]}, "sum": int(entry["parts"][7])})
        if entry["event"] == "move" and entry["from"].get("seat") == seat:
            for hint in (hint for hint in hints if entry["from"]["slot"] in hint["sides"]):
                hint["sides"].remove(entry["from"]["slot"])
                hint["sum"] -= weight(entry["cards"][0])
    backs = (dict(zip(SIDES, packs, strict=True)) for packs in itertools.product(range(1, 7), repeat=3))
    return [back for back in backs if all(sum(map(back.get, hint["sides"])) == hint["sum"] for hint in hints)]


class Porter:
    """Mind Your Back: it loads what is likely to fit, and else weighs a friend's lightest packs."""

    def choose(self, view, history, moves):
        seat, zones, backs = view["seat"], view["zones"], possible_backs(view["seat"], history)
        room = 12 - sum(map(weight, zones["ferry"]["cards"]))
        loads = {move: [back[move.arguments[0]] for back in backs] for move in moves if move.name == "load"}
        if safe := [move for move in loads if sum(w > room for w in loads[move]) / len(backs) <= 0.1]:
            return max(safe, key=lambda move: (loads[move].count(room), -len(set(loads[move]))))

        def preference(move):
            friend, *sides = move.arguments
            total = sum(weight(zones["back"][friend][side]["cards"][0]) for side in sides)
            return total > room + 1, (friend - seat) % len(zones["back"]), total

        if room > 1 and (weighings := [move for move in moves if move.name == "weigh"]):
            return min(weighings, key=preference)
        sail = next((move for move in moves if move.name == "sail"), None)
        slack = view["counters"]["delivered"] + 12 * view["counters"]["trips_left"] - 68
        return (
            sail if sail and (room <= slack or not loads) else min(loads or moves, key=lambda m: sum(loads.get(m, [0])))
        )
