"""Information-set Monte Carlo tree search. Each iteration moves to another world that fits, and plays on from it.

A node is what the seat to move has seen, so every seat in the tree acts only on its own knowledge. An edge is a
node with one action, and lives in a hash table. A subset is chosen card by card.

Moves that were made unseen just before the viewer's are searched too. Taken for random ones, they would leave the
seat that happens to choose last in a sealed bid with a worse idea of its rivals than the first has.
"""

from ...language.limits import SEARCH_HORIZON
from .choices import take
from .codes import DONE, KEYS, REWARD, Purpose, Status, Tail
from .digests import of_cards, of_offer, recall_secrets
from .following import as_the_viewer_sees_it, check_turn, follow_move, roll
from .guide import EARLIER, TREE_SIZE, TRUTH, WARM_UP_PLAYOUTS, WORLD, GuidedMachine
from .primitives import NO_CARDS, Cards, alone, attempt, count, each, halt, has, highest, isqrt, mixed, restore
from .subsets import distinct
from .worlds import step

_EXPLORATION = REWARD * REWARD * 35 // 100  # the square of UCB's constant, times ln 2
_MOVES_WORTH_HALF = 4  # of what it can count to put off a loss
_MOVES_WORTH_LASTING = 300  # a longer game is likely going in circles


def guide_choice(m: GuidedMachine, seat: int, is_sealed: int) -> None:
    """Makes every choice of a guided game."""
    if m.purpose < Purpose.SEARCHING:
        check_turn(m, seat)
        if m.fitted <= m.moves or m.moves == m.turns:
            halt()
        follow_move(m)
    elif m.moves - m.turns >= SEARCH_HORIZON or (m.plays_in_deals and m.gathers > m.root_gathers):
        halt()
    elif m.in_first_round:
        _choose_in_first_round(m, seat, is_sealed)
    else:
        _choose(m, seat)


def _choose(m: GuidedMachine, seat: int) -> None:
    if m.in_tree and m.offered > 1:
        _choose_in_tree(m, seat)
    else:
        take(m, roll(m, m.offered), True)


def _choose_in_first_round(m: GuidedMachine, seat: int, is_sealed: int) -> None:
    """Up to the viewer, and to the end of a sealed round, a seat chooses in the tree even if one before it left it."""
    if m.moves == m.turns and not m.meets_the_root:
        m.meets_the_root = as_the_viewer_sees_it(m, seat) == m.expected[m.turns]
    belongs = m.moves <= m.turns or (is_sealed and not has(m.have_chosen, seat))
    was_in_tree = m.in_tree
    m.in_tree = was_in_tree or (belongs and m.depth < SEARCH_HORIZON)
    _choose(m, seat)
    m.in_tree = m.in_tree and was_in_tree
    m.have_chosen |= 1 << seat
    m.in_first_round = belongs and (is_sealed or m.moves < m.turns)
    m.listeners = m.every_seat if m.in_tree or m.in_first_round else 0


def _edge_of(m: GuidedMachine, key: int) -> int:
    """Its place in the table, or the free one that it would take."""
    edge = key & m.tree_size - 1
    while m.edge_visits[edge] and m.edge_key[edge] != key:
        edge = edge + 1 & m.tree_size - 1
    return edge


def _add_action(m: GuidedMachine, row: int, card: int, node: int) -> None:
    """Only tried actions are listed, so any number fits. Of the others one is kept in slot 0, each as likely."""
    key = mixed(node, card if card < 0 else m.name_key[card] + m.place_of[card])
    edge = _edge_of(m, key)
    slot = m.tried + 1
    if m.edge_visits[edge] and slot < TREE_SIZE:
        m.tried = slot
    else:
        slot = 0
        m.untried += 1
        if m.untried > 1 and (m.action_card[0] == DONE or roll(m, m.untried)):
            return  # a subset is judged as it stands before it grows
    m.action_row[slot] = row
    m.action_card[slot] = card
    m.action_key[slot] = key
    m.action_edge[slot] = edge


def _list_offers(m: GuidedMachine, seat: int) -> None:
    m.tried = 0
    m.untried = 0
    for row in range(m.offers):
        node = mixed(m.heard[seat] + seat, of_offer(m, row))
        if m.offer_tail[row] == Tail.CARD:
            for card in each(m.offer_pool[row]):
                _add_action(m, row, card, node)
        else:
            _add_action(m, row, -1, node)


def _list_next_cards(m: GuidedMachine, seat: int, row: int, chosen: Cards) -> None:
    m.tried = 0
    m.untried = 0
    node = mixed(mixed(m.heard[seat] + seat, of_offer(m, row)), of_cards(m, chosen) + 1)
    if count(chosen) >= m.offer_least[row]:
        _add_action(m, row, DONE, node)
    if count(chosen) < m.offer_most[row]:
        for card in each(distinct(m, m.offer_pool[row] & ~chosen)):
            _add_action(m, row, card, node)


def _best_action(m: GuidedMachine) -> int:
    """An untried one at random, or else the best by UCB1."""
    if m.untried:
        return 0
    visits = 0
    for action in range(1, m.tried + 1):
        visits += m.edge_visits[m.action_edge[action]]
    best = 1
    boldness = isqrt(_EXPLORATION * highest(visits) * 1024)
    best_bound = -KEYS
    for action in range(1, m.tried + 1):
        tried = m.edge_visits[m.action_edge[action]]
        bound = m.edge_total[m.action_edge[action]] // tried + boldness // isqrt(tried * 1024)
        if bound > best_bound:
            best = action
            best_bound = bound
    return best


def _descend(m: GuidedMachine, seat: int) -> int:
    if m.purpose == Purpose.REPORTING:
        halt()
    if m.tried + m.untried == 1 or not m.in_tree:
        if m.untried and m.action_card[0] == DONE:
            return 0
        pick = roll(m, m.tried + m.untried)
        return pick + 1 if pick < m.tried else 0
    action = _best_action(m)
    edge = m.action_edge[action]
    if not m.edge_visits[edge] or m.depth == SEARCH_HORIZON - 1:
        m.in_tree = 0
        m.listeners = 0
        if 4 * m.edges >= (3 if m.moves == m.turns else 2) * m.tree_size:  # room is kept for the root
            return action
        m.edges += not m.edge_visits[edge]
        m.edge_key[edge] = m.action_key[action]
    m.path_edge[m.depth] = edge
    m.path_seat[m.depth] = seat
    m.depth += 1
    return action


def _cards_like(m: GuidedMachine, wanted: Cards, pool: Cards) -> Cards:
    """The same cards may be other copies in this world."""
    cards = NO_CARDS
    for card in each(wanted):
        for copy in each(distinct(m, pool & m.copies[card] & ~cards)):
            cards |= alone(copy)
            break
    return cards


def _choose_in_tree(m: GuidedMachine, seat: int) -> None:
    row = m.begun_row if m.moves == m.turns and m.meets_the_root else -1
    chosen = _cards_like(m, m.begun_cards, m.offer_pool[row]) if row >= 0 else NO_CARDS
    if row < 0:
        _list_offers(m, seat)
        action = _descend(m, seat)
        row = m.action_row[action]
        m.taken_card = m.action_card[action]
    m.taken = row
    while m.offer_tail[row] == Tail.SUBSET:
        _list_next_cards(m, seat, row, chosen)
        card = m.action_card[_descend(m, seat)]
        if card == DONE:
            break
        chosen |= alone(card)
    m.taken_subset = chosen


def _play_on(m: GuidedMachine, snapshot: int, purpose: int, in_tree: int) -> None:
    restore(snapshot)
    m.purpose = purpose
    m.pause_at = -1
    m.steps = 0
    m.chance_key = roll(m, KEYS)
    m.root_gathers = m.gathers
    recall_secrets(m)
    m.depth = 0
    m.in_tree = in_tree
    m.in_first_round = in_tree
    m.have_chosen = 0
    m.meets_the_root = m.moves == m.turns
    m.listeners = m.every_seat * in_tree
    attempt(m.play)
    m.listeners = 1 << m.viewer


def _lead(m: GuidedMachine, seat: int) -> int:
    """How far a seat's score is ahead of the other sides', in parts of a point."""
    if m.plays_for_score or m.sides == 1:
        return m.score(seat) * m.sides * (1 if m.plays_for_score else m.score_sign)
    lead = 0
    for side in range(m.sides):
        lead += m.score(seat) - m.score(side)
    return lead * m.score_sign


def _reward(m: GuidedMachine, seat: int) -> int:
    """Any win is worth more than any loss. The lead tells wins apart, and judges a game that is not over."""
    lead = _lead(m, seat) - m.usual_lead[seat]
    if m.plays_for_score:
        return lead * REWARD // (2 * m.spread[seat])
    standing = lead * REWARD // (max(lead, -lead) + m.spread[seat])
    if m.status == Status.PLAYING:
        return standing
    if m.status == Status.LOST:
        # Where random play never wins, giving up at once must still be the worst.
        lasted = max(min(m.moves, _MOVES_WORTH_LASTING) - m.turns, 0)
        standing = (3 * standing + lasted * REWARD // (lasted + _MOVES_WORTH_HALF)) // 4
    if m.status == Status.WON or m.status == Status.LOST:
        return (standing + (REWARD if has(m.winners, seat) else -REWARD)) // 2
    return standing // 2


def plant(m: GuidedMachine, tree_size: int) -> None:
    """Starts a tree, and measures in a few playouts how much leads vary from here."""
    m.tree_size = tree_size
    m.edges = 0
    m.begun_row = -1
    for edge in range(tree_size):
        m.edge_visits[edge] = 0
        m.edge_total[edge] = 0
    for playout in range(WARM_UP_PLAYOUTS):
        _play_on(m, WORLD + m.side, Purpose.SEARCHING, 0)
        for seat in range(m.seats):
            m.leads[seat * WARM_UP_PLAYOUTS + playout] = _lead(m, seat)
        step(m)
    for seat in range(m.seats):
        total = 0
        for playout in range(WARM_UP_PLAYOUTS):
            total += m.leads[seat * WARM_UP_PLAYOUTS + playout]
        m.usual_lead[seat] = total // WARM_UP_PLAYOUTS
        total = 0
        for playout in range(WARM_UP_PLAYOUTS):
            apart = m.leads[seat * WARM_UP_PLAYOUTS + playout] - m.usual_lead[seat]
            total += max(apart, -apart)
        m.spread[seat] = max(total // WARM_UP_PLAYOUTS, m.sides)


def _learn_from_a_playout(m: GuidedMachine, snapshot: int) -> None:
    _play_on(m, snapshot, Purpose.SEARCHING, 1)
    for seat in range(m.seats):
        m.reward[seat] = _reward(m, seat)
    for depth in range(m.depth):
        m.edge_visits[m.path_edge[depth]] += 1
        m.edge_total[m.path_edge[depth]] += m.reward[m.path_seat[depth]]


def grow(m: GuidedMachine, iterations: int) -> None:
    for _ in range(iterations):
        step(m)
        _learn_from_a_playout(m, (EARLIER if m.unseen_moves else WORLD) + m.side)
        if not m.meets_the_root:
            _learn_from_a_playout(m, WORLD + m.side)


def list_root(m: GuidedMachine) -> None:
    """Leaves the actions at the root for the host to read, with the cards as they are in the true game."""
    _play_on(m, TRUTH, Purpose.REPORTING, 1)
