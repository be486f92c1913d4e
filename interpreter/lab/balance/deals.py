"""Plays games move by move, and notes what happened in each."""

import itertools
from collections import Counter
from dataclasses import dataclass, field

from ...bots.roster import SeatedBot, iterations_of
from ...bots.search.driver import Search
from ...engine.events import Gathered, Moved, RowRan
from ...engine.faults import PlayFault
from ...engine.game import position_of, rules_of
from ...engine.inner import Status, bits_of
from ...engine.random_play import RandomPlay, Tally, periods_of, play_at_random, seed_of_game
from ...engine.stepping import Position, Turn
from ...language import limits
from ...language.diagnostics import Span
from .game_spec import GameSpec, Subject

# Work is counted, never timed, so that a seed gives one report on any machine. The unit is one random move.
_WORK_OF_A_GAME = 5
_WORK_OF_A_SEARCH = 9
_WORK_TO_IMAGINE_A_MOVE = 0.002
_WORK_OF_A_CYCLE = 5_000  # an endless loop runs on to the limit of steps
_MOST_MOVES_IMAGINED = 300  # in one iteration
_MOST_WORK_IN_A_GAME = 300_000
_PYTHON_SECONDS_FOR_A_BOT, _PYTHON_SECONDS_FOR_AN_ITERATION = 0.1, 0.005  # over a whole game
STAGES = 10  # the leader is noted after each tenth of a game

OptionKey = tuple[str, str, int]  # its name, file and line


def key_of(name: str, span: Span) -> OptionKey:
    return name, span.source.name, span.line


@dataclass
class Played:
    """One game. A side is a team or a lone player."""

    outcome: str = "cut_short"  # or as `State.outcome`
    shares: list[float] = field(default_factory=list)  # of the win, by side
    scores: list[int] = field(default_factory=list)  # by seat
    starter: int | None = None  # the first side to be asked by itself
    moves: int = 0
    periods: dict[str, int] = field(default_factory=dict)  # the turns and rounds, where the rules mark them
    cycle_work: int = 0  # the part of the work that went into an endless loop
    work: float = _WORK_OF_A_GAME
    widths: Counter[int] = field(default_factory=Counter)  # turns, by the number of moves on offer
    offered: Counter[OptionKey] = field(default_factory=Counter)
    contested: Counter[OptionKey] = field(default_factory=Counter)  # offered beside another option
    chosen: Counter[OptionKey] = field(default_factory=Counter)
    preferred: Counter[tuple[OptionKey, int]] = field(default_factory=Counter)  # chosen over another, by side
    rules: Counter[int] = field(default_factory=Counter)
    drawn: Counter[tuple[str, int]] = field(default_factory=Counter)  # by card and side
    played: Counter[str] = field(default_factory=Counter)
    searches: int = 0  # choices that bots searched for
    without_a_world: int = 0  # those of them for which no world was found
    lead_changes: int = 0
    leaders: list[int | None] = field(default_factory=list)  # after each stage but the last


@dataclass(frozen=True)
class Deals:
    """A task for workers: each deal is played once by each line-up of bots."""

    spec: GameSpec
    lineups: tuple[tuple[str, ...], ...]
    seed: int

    def expect(self, deals: int) -> None:
        """Compiles the game for its bots now, if so many deals make that pay."""
        budgets = [iterations for lineup in self.lineups for name in lineup if (iterations := iterations_of(name))]
        if budgets:
            seconds = sum(_PYTHON_SECONDS_FOR_A_BOT + each * _PYTHON_SECONDS_FOR_AN_ITERATION for each in budgets)
            rules_of(self.spec.subject().game).compiled(Search).expect(deals * seconds)

    def __call__(self, first: int, deals: int) -> list[list[Played]]:
        collector = _Collector(self.spec.subject())
        seeds = (seed_of_game(self.seed, number) for number in range(first, first + deals))
        return [[collector.play(lineup, seed) for lineup in self.lineups] for seed in seeds]


@dataclass(frozen=True)
class BulkDeals:
    """A task for workers: random games, far faster, of which only tallies are kept."""

    spec: GameSpec
    seed: int

    def __call__(self, first: int, deals: int) -> Tally:
        bulk = rules_of(self.spec.subject().game).compiled(RandomPlay)
        bulk.expect(deals / 100)
        return play_at_random(bulk, self.seed, first, deals)


class FaultInPlay(Exception):
    """The rules failed in a game between these players."""

    def __init__(self, fault: PlayFault, players: tuple[str, ...]) -> None:
        super().__init__(fault, players)
        self.fault, self.players = fault, players


def keeps_a_lead(subject: Subject) -> bool:
    score = rules_of(subject.game).checked.score
    return score is not None and score.owners > 1 and subject.sides > 1


class _Collector:
    def __init__(self, subject: Subject) -> None:
        self.game, self.sides = subject.game, subject.sides
        checked, stepper = rules_of(self.game).checked, rules_of(self.game).stepper
        self.options = stepper.options
        self.keys = [key_of(option.name, option.span) for option in self.options]
        self.names = checked.definition.deck.names
        self.piles = [(zone, None if zone.per == "card" else owner) for zone, owner, _ in stepper.table.pile_names]
        self.reserve, self.periods = stepper.table.reserve, periods_of(checked)
        self.referee = stepper.table.referee
        self.score = checked.score if keeps_a_lead(subject) else None
        self.sign = -1 if checked.lowest_wins else 1
        self.together = {key_of(option.name, option.span) for option in subject.options_for_each}

    def play(self, lineup: tuple[str, ...], seed: int) -> Played:
        try:
            return self._play(lineup, seed)
        except PlayFault as fault:
            raise FaultInPlay(fault, lineup) from None

    def _play(self, lineup: tuple[str, ...], seed: int) -> Played:
        state, played = self.game.start(seed), Played()
        bots, budgets = [SeatedBot(name, self.game) for name in lineup], [iterations_of(name) for name in lineup]
        leaders, dealt_at = [self._leader(position_of(state))], 0
        self._note_events(played, position_of(state).turn)
        while (seat := state.player) is not None and played.work < _MOST_WORK_IN_A_GAME:
            offers = position_of(state).offers
            state.play(bots[seat](state))
            turn, width = position_of(state).turn, sum(offer.moves for offer in offers)
            self._note_choice(played, {self.keys[offer.option] for offer in offers}, turn)
            dealt_at = turn.number if self._note_events(played, turn) else dealt_at
            is_level = self._ends_a_round(seat, state.player, played.starter or 0) or dealt_at == turn.number
            leaders.append(self._leader(position_of(state)) if is_level else leaders[-1])
            played.widths[width] += 1
            played.work += 1
            if width > 1 and (iterations := budgets[seat]):
                imagined = (iterations + 100) * min(2 * (turn.number - dealt_at) + 2, _MOST_MOVES_IMAGINED)
                played.work += _WORK_OF_A_SEARCH
                played.work += _WORK_TO_IMAGINE_A_MOVE * imagined
        played.outcome, played.moves, played.scores = state.outcome or "cut_short", state.moves_played, state.scores
        self._note_length(played, position_of(state))
        played.searches = sum(bot.searches for bot in bots)
        played.without_a_world = sum(bot.without_a_world for bot in bots)
        winners = {seat % self.sides for seat in state.winners}
        played.shares = [1 / len(winners) if side in winners else 0 for side in range(self.sides)]
        ahead = [leader for leader in leaders if leader is not None]
        played.lead_changes = sum(before != after for before, after in itertools.pairwise(ahead))
        played.leaders = [leaders[played.moves * stage // STAGES] for stage in range(1, STAGES)]
        return played

    def _note_length(self, played: Played, end: Position) -> None:
        played.periods = {period: end.counter(counter, 0) for period, counter in self.periods.items()}
        if end.status == Status.UNFINISHED and end.steps > limits.LOOP_STEPS:
            played.cycle_work = _WORK_OF_A_CYCLE
            played.work += _WORK_OF_A_CYCLE

    def _ends_a_round(self, seat: int, following: int | None, starter: int) -> bool:
        """In the middle of one, whoever has just moved would seem to lead."""
        return following is None or (following - starter) % self.sides < (seat - starter) % self.sides

    def _leader(self, position: Position) -> int | None:
        if self.score is None:
            return None
        scores = [self.sign * position.counter(self.score, owner) for owner in range(self.score.size)]
        best = max(scores)
        ahead = {owner % self.sides for owner, score in enumerate(scores) if score == best}
        return ahead.pop() if len(ahead) == 1 else None

    def _note_choice(self, played: Played, offered: set[OptionKey], turn: Turn) -> None:
        assert turn.choice
        chosen, side = self.keys[turn.choice.option], turn.seat % self.sides
        played.offered.update(offered)
        played.chosen[chosen] += 1
        if len(offered) > 1:
            played.contested.update(offered)
            played.preferred[chosen, side] += 1
        if played.starter is None and chosen not in self.together:
            played.starter = side

    def _note_events(self, played: Played, turn: Turn) -> bool:
        """Tells whether the cards were gathered for a new deal."""
        gathered = False
        for event in turn.events:
            if isinstance(event, RowRan):
                played.rules[event.row] += 1
            elif isinstance(event, Gathered):
                gathered = True
            elif isinstance(event, Moved) and event.audience >> self.referee & 1 and event.source != event.target:
                self._note_move(played, event.source, event.target, event.cards, turn)
        return gathered

    def _note_move(self, played: Played, origin: int, destination: int, cards: int, turn: Turn) -> None:
        (source, giver), (target, taker) = self.piles[origin], self.piles[destination]
        if origin == self.reserve and target.seen_by in ("everyone", "nobody"):  # a deck is taken, or a token made
            return
        from_the_table = giver is None and (source.seen_by == "nobody" or target.seen_by not in ("everyone", "nobody"))
        from_own_pile = giver == taker and source.seen_by == "nobody" and target.seen_by not in ("everyone", "nobody")
        if taker is not None and (from_the_table or from_own_pile):
            for card in bits_of(cards):
                played.drawn[self.names[card], taker % self.sides] += 1
        elif giver is not None and source.seen_by != "everyone":
            for card in bits_of(cards if target.seen_by == "everyone" else cards & self._named_in(turn, taker)):
                played.played[self.names[card]] += 1

    def _named_in(self, turn: Turn, taker: int | None) -> int:
        """The cards of a move that were laid face down on the table. Those passed to a player are not yet played."""
        if turn.choice is None or taker is not None:
            return 0
        cards = 0
        for kind, number in zip(self.options[turn.choice.option].types, turn.choice.arguments, strict=True):
            cards |= number if kind.kind == "cards" else 1 << number if kind.kind == "card" and number >= 0 else 0
        return cards
