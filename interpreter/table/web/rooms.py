"""Sets new tables, and keeps in memory only those in use."""

import asyncio
import secrets
import threading
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from ...engine.stepping import ScriptDoesNotFit, ScriptEnded
from ...language.diagnostics import GameError
from .catalogue import Catalogue
from .frames import encoded
from .lessons import Lessons
from .limits import Refusal
from .room import Room, ThreadPools, run_on
from .saved import HOST, SPECTATOR, Plan
from .seats import plan_of
from .store import Store

_SEED_BITS = 63  # too many to find the seed by trying each against one's own hand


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
        return await run_on(self.pools.loading, self._set_table, plan_of(form), set(self._rooms), None)

    async def rematch(self, table: int, role: int, may_set_a_table: bool = True) -> str:
        """The same link's key at the next table, which the first to ask sets from the game's file as it is now."""
        async with self.room(table) as room, room.lock:
            room.require_the_end()
            if await run_on(self.pools.moving, self.store.rematch_of, table) is None:
                if role == SPECTATOR and "human" in room.plan.players:
                    raise Refusal("Only a player can ask for a rematch.", 403)
                if not may_set_a_table:
                    raise Refusal("Only the host can deal a rematch here.", 403)
                await self._set_the_next(room)
        return await self._next_key(table, role)

    async def deal_again(self, table: int) -> str:
        async with self.room(table) as room, room.lock:
            if await run_on(self.pools.moving, self.store.rematch_of, table) is None:
                await self._set_the_next(room)
        return await self._next_key(table, HOST)

    async def _set_the_next(self, room: Room) -> None:
        await run_on(self.pools.loading, self._set_table, room.plan, set(self._rooms), room.table)
        if not room.is_over:
            await room.end("dealt again")
        room.tell_everyone(encoded("rematch"))

    async def _next_key(self, table: int, role: int) -> str:
        if key := await run_on(self.pools.moving, self.store.next_key, table, role):
            return key
        raise Refusal("The host has closed this link at the next table. Ask them for a new one.", 403)

    def warnings(self, plan: Plan) -> list[str]:
        """For the author, of a table that has just been set."""
        if plan.game != self.catalogue.own:
            return []
        game = self.catalogue.load(self.catalogue.rules(plan.game, plan.variant, plan.params)).game
        return self.catalogue.pictures(plan.game, game)[1]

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
