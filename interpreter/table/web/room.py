"""A table that someone has open. It takes one move at a time: play it, store it, and only then tell anyone."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from ...bots.policies.files import policy_from
from ...bots.roster import EXPERT, SeatedBot
from ...engine.game import Game, Origin, State, position_of, rules_of
from ...engine.moves import Move, choice_of, moves_of
from ...engine.records import Record, record_text
from ...language.diagnostics import GameError
from . import limits
from .catalogue import LoadedGame
from .frames import Frames, encoded
from .learner import Report
from .lessons import Lessons
from .limits import Refusal
from .saved import Ended, Plan, Saved, Seating
from .store import Store

Result = TypeVar("Result")
_SECONDS_BEFORE_A_BOT_TRIES_AGAIN = 5
_log = logging.getLogger("rulesrun")


class ThreadPools:
    """Threads for each kind of work, so that the slow kinds never hold up a move."""

    def __init__(self) -> None:
        self.moving = ThreadPoolExecutor(4, "moving")
        self.loading = ThreadPoolExecutor(2, "loading")
        self.thinking = ThreadPoolExecutor(3, "thinking")  # each holds a search engine for every game it has played

    def stop(self) -> None:
        self.thinking.shutdown(wait=False, cancel_futures=True)  # a bot's move is stored only once it is played
        for pool in (self.loading, self.moving):
            pool.shutdown(cancel_futures=True)


async def run_on(pool: ThreadPoolExecutor, work: Callable[..., Result], *arguments: Any) -> Result:
    return await asyncio.get_running_loop().run_in_executor(pool, work, *arguments)


class Guest:
    """One browser at a table. A None in its outbox closes its socket."""

    def __init__(self, role: int, is_public: bool = False) -> None:
        self.role = role
        self.is_public = is_public  # whether the server is behind a proxy
        self.seat = role if role >= 0 else None
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self.is_dropped = self.is_turned_away = False
        self.replayed: State | None = None

    def send(self, message: str) -> None:
        if not self.is_dropped:
            self.is_dropped = self.outbox.qsize() >= limits.UNSENT_MESSAGES
            self.outbox.put_nowait(None if self.is_dropped else message)

    def turn_away(self, why: str) -> None:
        self.send(encoded("refused", text=why))
        self.is_dropped = self.is_turned_away = True
        self.outbox.put_nowait(None)


def replayed(game: Game, seed: int, turns: list[tuple[str, list[int]]], start: State | None = None) -> State:
    """The game after these turns. `start` is an earlier state of it, if one is at hand."""
    position = position_of(start) if start else rules_of(game).stepper.begin(seed, (), turns[0][1])
    for text, chance in turns[position.turn.number + 1 :]:
        position = rules_of(game).stepper.advance(position, choice_of(moves_of(position).find(text)), chance, text)
    return State(game, Origin(), position)


class Room:
    def __init__(
        self,
        table: int,
        saved: Saved,
        loaded: LoadedGame,
        store: Store,
        pools: ThreadPools,
        lessons: Lessons,
        pause: float,
    ) -> None:
        self.table = table
        self.failing_move = saved.failing_move
        self.state = replayed(loaded.game, saved.seed, saved.turns)
        self.frames = Frames(loaded, saved)
        self.store = store
        self.pools = pools
        self.lessons = lessons
        self.pause = pause
        self.guests: list[Guest] = []
        self.lock = asyncio.Lock()
        self.seated_bots: dict[int, SeatedBot] = {}
        self.bots: asyncio.Task[None] | None = None
        self.unready = [seat for seat, player in enumerate(saved.plan.players) if player == EXPERT]  # have yet to learn
        self.learning: asyncio.Task[None] | None = None
        self.news_of_learning: str | None = None  # for those who come later

    @property
    def plan(self) -> Plan:
        return self.frames.plan

    @property
    def is_over(self) -> bool:
        return self.state.over or bool(self.frames.fault or self.frames.ended)

    async def enter(self, guest: Guest, key: str) -> None:
        async with self.lock:
            await run_on(self.pools.moving, self.store.find, key)  # the host may just have closed the link
            if sum(other.role == guest.role for other in self.guests) >= limits.SOCKETS_FOR_A_LINK:
                raise Refusal(f"This link is open in its limit of {limits.SOCKETS_FOR_A_LINK} browsers.", 503)
            for message in await run_on(self.pools.moving, self._greeting, guest):
                guest.send(message)
            self.guests.append(guest)
        self._tell_who_is_here()
        self._have_the_experts_learn(guest)
        self._wake_the_bots()

    def _greeting(self, guest: Guest) -> list[str]:
        greeting = [self.frames.welcome(guest.seat, guest.is_public), self.frames.catching_up(self.state, guest.seat)]
        return greeting + [encoded("rematch")] * (self.is_over and self.store.rematch_of(self.table) is not None)

    def leave(self, guest: Guest) -> None:
        if guest in self.guests:
            self.guests.remove(guest)
            self._tell_who_is_here()
        if self.learning and not self.guests:
            self.learning.cancel()
            self.learning = None

    def tell_everyone(self, message: str) -> None:
        for guest in self.guests:
            guest.send(message)

    def _tell_who_is_here(self) -> None:
        seats = sorted({guest.seat for guest in self.guests if guest.seat is not None})
        self.tell_everyone(encoded("here", seats=seats))

    # Moves

    async def move(self, guest: Guest, number: object, offer: object, cards: object, amount: object) -> None:
        """`number` is how many moves the browser had seen, so a move that is sent twice is played once."""
        async with self.lock:
            if number != self.state.moves_played or self.is_over:
                guest.send(encoded("late"))
                return
            if guest.seat != self.state.player or guest not in self.guests:
                raise Refusal("It is not your turn.")
            await self._play(lambda: self.frames.offers(self.state).move(offer, cards, amount))
        self._wake_the_bots()

    async def _play(self, choose: Callable[[], Move]) -> None:
        await self._tell_each(partial(self._played, choose))

    def _played(self, choose: Callable[[], Move], seats: set[int | None]) -> dict[int | None, str]:
        state, move = self.state.copy(), None
        try:
            state.play(move := choose())
        except Refusal:
            raise
        except Exception as error:  # whatever it is, it stops this table alone
            fault = str(error) if isinstance(error, GameError) else f"rulesrun failed: {error!r}"
            return self._stopped(fault, str(move) if move else None, seats)
        self.store.add_turn(self.table, position_of(state).turn, state.over)
        self.state = state
        return {seat: self.frames.turn(state, seat) for seat in seats}

    def _stopped(self, fault: str, move: str | None, seats: set[int | None]) -> dict[int | None, str]:
        _log.error("%s", fault)
        self.store.add_fault(self.table, fault, move)
        self.frames.fault, self.failing_move = fault, move
        return self._as_it_stands(seats)

    def _as_it_stands(self, seats: set[int | None]) -> dict[int | None, str]:
        return {seat: self.frames.catching_up(self.state, seat) for seat in seats}

    async def _tell_each(self, frames_for: Callable[[set[int | None]], dict[int | None, str]]) -> None:
        frames = await run_on(self.pools.moving, frames_for, {guest.seat for guest in self.guests})
        for guest in self.guests:
            guest.send(frames[guest.seat])

    # The host's changes, for which the caller holds the lock

    async def end(self, how: Ended) -> None:
        if how == "ended":
            await run_on(self.pools.moving, self.store.end, self.table)
        self.frames.ended = how
        await self._tell_each(self._as_it_stands)

    async def reseat(self, change: Seating, news: str) -> None:
        await run_on(self.pools.moving, self.store.add_seating, self.table, self.state.moves_played, change)
        self.frames.plan = plan = self.plan.after(change)
        if change.has_a_new_link:
            self.seated_bots.pop(change.role, None)
            self.unready = [seat for seat in self.unready if seat != change.role]
            self.unready += [change.role] * (change.player == EXPERT)
            for guest in [guest for guest in self.guests if guest.role == change.role]:
                guest.turn_away("The host has closed this link. Ask them for a new one.")
                self.leave(guest)
        bots = [player != "human" for player in plan.players]
        self.tell_everyone(encoded("seating", names=plan.names, bots=bots, text=news))
        if self.guests:
            self._have_the_experts_learn(None)
            self._wake_the_bots()

    # Experts

    def _have_the_experts_learn(self, guest: Guest | None) -> None:
        """After a failure, whoever comes next has them try again."""
        if self.is_over or not self.unready:
            return
        if self.learning is None or self.learning.done():
            self.news_of_learning = None
            self.learning = asyncio.create_task(self._seat_the_experts())
        elif self.news_of_learning and guest:
            guest.send(self.news_of_learning)

    async def _seat_the_experts(self) -> None:
        outcome = await self.lessons.outcome(self.state.game, self._tell_of_progress)
        failure = outcome.failure
        if outcome.fault:
            await asyncio.shield(
                self._stop(f"The rules failed in a game that the expert learned from.\n{outcome.fault}")
            )
            return
        if outcome.policy:
            try:
                self.seated_bots |= await run_on(self.pools.loading, self._experts, outcome.policy)
            except Exception as error:
                failure = f"rulesrun failed: {error!r}"
        if failure:
            _log.error("The expert could not learn a game. %s", failure)
            self._tell_of_learning("failed", failure)
            return
        self.unready = []
        self._tell_of_learning("ready")
        self._wake_the_bots()

    def _experts(self, policy: bytes) -> dict[int, SeatedBot]:
        return {seat: SeatedBot(policy_from(EXPERT, policy), self.state.game) for seat in self.unready}

    def _tell_of_progress(self, report: Report) -> None:
        self._tell_of_learning("learning", report.stage, report.percent)

    def _tell_of_learning(self, state: str, text: str = "", percent: int = 0) -> None:
        self.news_of_learning = encoded("learning", state=state, text=text, percent=percent, seats=self.unready)
        self.tell_everyone(self.news_of_learning)

    async def _stop(self, fault: str) -> None:
        async with self.lock:
            if not self.is_over:
                await self._tell_each(partial(self._stopped, fault, None))

    # Bots

    def _bot_to_move(self) -> str | None:
        seat = self.state.player
        if seat is None or self.is_over or seat in self.unready or self.plan.players[seat] == "human":
            return None
        return self.plan.players[seat]

    def _wake_the_bots(self) -> None:
        if self._bot_to_move() and (self.bots is None or self.bots.done()):
            self.bots = asyncio.create_task(self._run_bots())

    async def _run_bots(self) -> None:
        """They play only while someone is there to see it."""
        while self.guests and (name := self._bot_to_move()):
            searches = name != "random" and sum(offer.moves for offer in position_of(self.state).offers) > 1
            seat = position_of(self.state).asked
            bot = self.seated_bots[seat] = self.seated_bots.get(seat) or SeatedBot(name, self.state.game)
            # Thinking overlaps the pause, so a forced move looks like any other.
            thought = asyncio.get_running_loop().run_in_executor(
                self.pools.thinking if searches else self.pools.moving, bot, self.state
            )
            await asyncio.gather(thought, asyncio.sleep(self.pause), return_exceptions=True)
            try:
                async with self.lock:
                    # Meanwhile the table may have been stopped, or the seat given away.
                    if not self.is_over and self.seated_bots.get(seat) is bot:
                        await self._play(thought.result)
            except Refusal as refusal:
                self.tell_everyone(encoded("refused", text=str(refusal)))
                await asyncio.sleep(_SECONDS_BEFORE_A_BOT_TRIES_AGAIN)

    # After the game

    def require_the_end(self) -> None:
        if not self.is_over:
            raise Refusal("That must wait until the game is over.", 403)

    def record(self) -> str:
        self.require_the_end()
        if self.frames.ended:
            raise Refusal("The host ended this game, so its cards stay hidden.", 403)
        return record_text(Record(self.state, self.plan.players, self.plan.names, self.failing_move))

    def replay(self, guest: Guest, number: object) -> str:
        """The table after so many moves, with every card face up unless the host ended the game."""
        self.require_the_end()
        if type(number) is not int or not 0 <= number <= self.state.moves_played:
            raise Refusal("The game has no such move.")
        turns = [(turn.text, turn.outcomes) for turn in position_of(self.state).turn.since()[: number + 1]]
        start = guest.replayed if guest.replayed and guest.replayed.moves_played <= number else None
        guest.replayed = replayed(self.state.game, self.state.seed, turns, start)
        return self.frames.replay(guest.replayed, guest.seat if self.frames.ended else "all")

    def earlier(self, guest: Guest, before: object) -> str:
        if type(before) is not int or not 0 < before <= self.state.moves_played + 1:
            raise Refusal("The game has no such move.")
        return self.frames.earlier(self.state, guest.seat, before)
