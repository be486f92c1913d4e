"""What a table's host may do. None of it looks at a card, or changes a move that was made."""

from typing import Any

from .limits import Refusal
from .room import Room
from .rooms import Rooms
from .saved import HOST, SPECTATOR, Seating
from .seats import bot_name, checked_name, players_on_offer


async def obey_the_host(rooms: Rooms, key: str, order: Any) -> str:
    """Gives the host's key at the table where play goes on."""
    table, role = await rooms.find(key)
    if role != HOST:
        raise Refusal("Only the table's host can do that.", 403)
    if isinstance(order, dict) and order.get("action") == "deal":
        return await rooms.deal_again(table)
    async with rooms.room(table) as room, room.lock:
        if room.is_over:
            raise Refusal("The game is over.", 409)
        if isinstance(order, dict) and order.get("action") == "end":
            await room.end("ended")
        else:
            await room.reseat(*_seating(room, order))
    return key


def _seating(room: Room, order: Any) -> tuple[Seating, str]:
    """With what the others are told."""
    players, names = room.plan.players, room.plan.names
    match order:
        case {"action": "link", "seat": None}:
            return Seating(SPECTATOR, "", "", True), "The spectators have a new link."
        case {"action": "link" | "rename" | "seat" as action, "seat": int(seat)} if 0 <= seat < len(players):
            old, name = names[seat], checked_name(order.get("name", ""))
        case _:
            raise Refusal("The host's `action` is `deal` or `end`, or else `seat`, `link` or `rename` with a `seat`.")
    if name in names[:seat] + names[seat + 1 :]:
        raise Refusal(f"Somebody at this table is already called {name}.")
    if action == "link":
        if players[seat] != "human":
            raise Refusal("A bot needs no link.")
        return Seating(seat, "human", old, True), f"{old} has a new link."
    if action == "rename":
        if not name:
            raise Refusal("Type a name first.")
        return Seating(seat, players[seat], name, False), f"{old} is now called {name}."
    player = order.get("player")
    if player not in players_on_offer():
        raise Refusal(f"A seat needs a `player`: one of {', '.join(players_on_offer())}.")
    name = name or (f"Player {seat + 1}" if player == "human" else bot_name(names))
    return Seating(seat, player, name, True), f"{name}{', a bot,' * (player != 'human')} takes over from {old}."
