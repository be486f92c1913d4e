"""Who may sit at a table, and the form that asks for one."""

from typing import Any

from ...bots.roster import EXPERT, ITERATIONS
from ...engine.inner import has_native_engine_installed
from ...language.diagnostics import counted, printable
from . import limits
from .limits import Refusal
from .saved import Plan

_BOT_NAMES = ("Owl", "Fox", "Hare", "Otter", "Wren", "Mole", "Lynx", "Newt", "Seal", "Toad")


def players_on_offer() -> list[str]:
    learners = [EXPERT] if has_native_engine_installed() else []
    return ["human", *(name for name in ITERATIONS if name != "mcts"), *learners, "random"]


def checked_name(given: object) -> str:
    if not isinstance(given, str):
        raise Refusal("A `name` is text.")
    name = printable(" ".join(given.split()))
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"A name may have {counted(limits.NAME_LENGTH, 'letter')} at most.")
    return name


def bot_name(taken: list[str]) -> str:
    return next((name for name in _BOT_NAMES if name not in taken), f"Player {len(taken) + 1}")


def plan_of(form: Any) -> Plan:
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
        name = checked_name(seat.get("name", ""))
        name = name or (f"Player {number + 1}" if seat["player"] == "human" else bot_name(names))
        players.append(seat["player"])
        names.append(f"{name} {number + 1}" if name in names else name)
    params = {printable(name): printable(value) if isinstance(value, str) else value for name, value in params.items()}
    return Plan(game, variant, params | {"players": len(seats)}, players, names)
