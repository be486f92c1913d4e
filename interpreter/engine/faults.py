"""Faults that only show in play."""

from ..compiler.kernel.driver import Driver
from ..compiler.lowering.program import Lowered
from ..language.diagnostics import GameError, diagnose
from ..language.files.holders import Holder


class PlayFault(GameError):
    """The rules failed in the game that `seed` starts."""

    seed: int


def play_fault(lowered: Lowered[Driver], site_number: int, detail: int, seed: int) -> PlayFault:
    site = lowered.sites[site_number - 1]
    if site.detail == "pile":
        zone, owner, slot = lowered.machine.table.pile_names[detail]
        told = cell_name(zone, owner, slot, quote="`")
    else:
        told = f"player {detail + 1}" if site.detail == "seat" else f"{detail:,}"
    message = site.message.replace("{}", told, 1)
    fault = PlayFault([diagnose(site.span, message[0].upper() + message[1:], site.hint)])
    fault.seed = seed
    return fault


def cell_name(holder: Holder, owner: int | None, slot: int | str | None, quote: str = "") -> str:
    whose = "" if owner is None else f"{holder.per} {owner + 1}'s "
    return f"{whose}{quote}{holder.name}{'' if slot is None else f'[{slot}]'}{quote}"
