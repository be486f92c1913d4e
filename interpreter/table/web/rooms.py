"""Sets new tables, and keeps in memory only those in use."""

import asyncio
import secrets
import threading
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from ...bots.roster import EXPERT, ITERATIONS
from ...engine.inner import has_native_engine_installed
from ...engine.stepping import ScriptDoesNotFit, ScriptEnded
from ...language.diagnostics import GameError, counted, printable
from . import limits
from .catalogue import Catalogue
from .frames import encoded
from .lessons import Lessons
from .limits import Refusal
from .room import Room, ThreadPools, run_on
from .store import SPECTATOR, Plan, Store

_BOT_NAMES = ("Owl", "Fox", "Hare", "Otter", "Wren", "Mole", "Lynx", "Newt", "Seal", "Toad")
_SEED_BITS = 63  # too many to find the seed by trying each against one's own hand


def players_on_offer() -> list[str]:
    learners = [EXPERT] if has_native_engine_installed() else []
    return ["human", *(name for name in ITERATIONS if name != "mcts"), *learners, "random"]


class Rooms:
    def __init__(self, catalogue: Catalogue, store: Store, pause: float) -> None:
        self.catalogue = catalogue
        self.store = store
        self.pause = pause
        self.pools = ThreadPools()
        self.lessons = Lessons()
        self._rooms: dict[int, asyncio.Future[Room]] = {}
        self._users: Counter[int] = Counter()
        self._adding = threading.Lock()

    async def close(self) -> None:
        for loading in self._rooms.values():
            if bots := _bots_at_work(loading):
                bots.cancel()
        await self.lessons.close()
        await asyncio.to_thread(self.pools.stop)
        self.store.close()

    async def find(self, key: str) -> tuple[int, int]:
        return await run_on(self.pools.moving, self.store.find, key)

    async def keys(self, table: int) -> dict[int, str]:
        return await run_on(self.pools.moving, self.store.keys, table)

    @asynccontextmanager
    async def room(self, table: int) -> AsyncIterator[Room]:
        self._users[table] += 1
        try:
            if table not in self._rooms:
                self._rooms[table] = asyncio.ensure_future(run_on(self.pools.loading, self._load, table))
            yield await asyncio.shield(self._rooms[table])
        finally:
            self._users[table] -= 1
            self._let_go(table)

    def _let_go(self, table: int) -> None:
        """A room stays until its bot has moved, or a second one could be loaded without that move."""
        if self._users[table] or table not in self._rooms:
            return
        if bots := _bots_at_work(self._rooms[table]):
            bots.add_done_callback(lambda _: self._let_go(table))
        else:
            del self._rooms[table], self._users[table]

    def _load(self, table: int) -> Room:
        try:
            saved = self.store.table(table)
            loaded = self.catalogue.load(saved.rules)
            return Room(table, saved, loaded, self.store, self.pools, self.lessons, self.pause)
        except (GameError, LookupError, TypeError, ValueError, ScriptEnded, ScriptDoesNotFit) as error:
            raise Refusal(f"This table is damaged, or from another version of rulesrun. {error}", 409) from None

    async def set_table(self, form: Any) -> int:
        """Raises Refusal or GameError."""
        return await run_on(self.pools.loading, self._set_table, _plan_of(form), set(self._rooms), None)

    async def rematch(self, table: int, role: int) -> str:
        """The same link's key at the next table, which the first to ask sets from the game's file as it is now."""
        async with self.room(table) as room, room.lock:
            room.require_the_end()
            following = await run_on(self.pools.moving, self.store.rematch_of, table)
            if following is None:
                if role == SPECTATOR and "human" in room.plan.players:
                    raise Refusal("Only a player can ask for a rematch.", 403)
                following = await run_on(self.pools.loading, self._set_table, room.plan, set(self._rooms), table)
                room.tell_everyone(encoded("rematch"))
            return (await self.keys(following))[role]

    def _set_table(self, plan: Plan, in_use: set[int], after: int | None) -> int:
        loaded = self.catalogue.load(self.catalogue.rules(plan.game, plan.variant, plan.params))
        state = loaded.game.start(secrets.randbits(_SEED_BITS))
        pictures, _ = self.catalogue.pictures(plan.game, loaded.game)
        with self._adding:
            self.store.make_room(in_use)
            return self.store.add_table(plan, loaded.rules, state, pictures, after)


def _bots_at_work(loading: asyncio.Future[Room]) -> asyncio.Task[None] | None:
    bots = loading.result().bots if loading.done() and not (loading.cancelled() or loading.exception()) else None
    return bots if bots and not bots.done() else None


def _plan_of(form: Any) -> Plan:
    match form:
        case {"game": str(game), "seats": list(seats)}:
            variant, params = form.get("variant"), form.get("params", {})
        case _:
            raise Refusal("A table needs a `game` and a list of `seats`.")
    if not (variant is None or isinstance(variant, str)):
        raise Refusal("A `variant` is a name.")
    if not (isinstance(params, dict) and all(isinstance(value, str | int) for value in params.values())):
        raise Refusal("Each of the `params` is a whole number, true or false, or a word.")
    players: list[str] = []
    names: list[str] = []
    kinds = players_on_offer()
    for number, seat in enumerate(seats):
        if not (isinstance(seat, dict) and seat.get("player") in kinds and isinstance(seat.get("name", ""), str)):
            raise Refusal(f"Seat {number + 1} needs a `player`: one of {', '.join(kinds)}.")
        name = printable(" ".join(seat.get("name", "").split()))
        if len(name) > limits.NAME_LENGTH:
            raise Refusal(f"A name may have {counted(limits.NAME_LENGTH, 'letter')} at most.")
        bots = len(players) - players.count("human")
        is_named_bot = seat["player"] != "human" and bots < len(_BOT_NAMES)
        name = name or (_BOT_NAMES[bots] if is_named_bot else f"Player {number + 1}")
        players.append(seat["player"])
        names.append(f"{name} {number + 1}" if name in names else name)
    params = {printable(name): printable(value) if isinstance(value, str) else value for name, value in params.items()}
    return Plan(game, variant, params | {"players": len(seats)}, players, names)
