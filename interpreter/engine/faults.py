"""Faults that only show in play."""

from ..compiler.backends.engines import Engine
from ..compiler.kernel.driver import Driver
from ..compiler.kernel.table import Table
from ..compiler.kernel.triggers import LINKS_APART, TRAIL
from ..compiler.lowering.program import Lowered
from ..language.diagnostics import GameError, diagnose
from ..language.files.holders import Holder


class PlayFault(GameError):
    """The rules failed in the game that `seed` starts."""

    seed: int


def play_fault(lowered: Lowered[Driver], engine: Engine, seed: int) -> PlayFault:
    """Of the game in which the engine has just stopped."""
    site_number, detail = engine.get(lowered.machine.fault)
    site, table = lowered.sites[site_number - 1], lowered.machine.table
    if site.detail == "pile":
        told = pile_name(table, detail, quote="`")
    else:
        told = f"player {detail + 1}" if site.detail == "seat" else f"{detail:,}"
    message = site.message.replace("{}", told, 1)
    hint = "\n".join([*_chain(table, engine), site.hint]) if site.detail == "chain" else site.hint
    fault = PlayFault([diagnose(site.span, message[0].upper() + message[1:], hint)])
    fault.seed = seed
    return fault


def _chain(table: Table, engine: Engine) -> list[str]:
    """The last effects and triggers that ran: once round, if they repeat."""
    triggers, names = table.triggers, table.game.definition.deck.names
    [run], trail, lines = engine.get(triggers.links_run), engine.get(triggers.trail), []
    for index in range(max(run - TRAIL, 0), run):
        link, card = divmod(trail[index % TRAIL], LINKS_APART)
        name, span = triggers.links[link]
        if name in table.game.definition.effects:
            lines.append(f"`{name}` of {names[card - 1]}")
        else:
            heading = span.source_line.strip().partition(":")[0][:80]
            lines.append(f"line {span.line}, `{heading}`" + (f", for {names[card - 1]}" if card else ""))
    period = next((n for n in range(1, len(lines) // 2 + 1) if lines[n:] == lines[:-n]), 0)
    title = "It goes round and round:" if period else "These ran last:"
    return [title, *(f"  {line}" for line in lines[-period:])] if lines else []


def pile_name(table: Table, pile: int, quote: str = "") -> str:
    zone, owner, slot = table.pile_names[pile]
    if zone.per == "card":
        return f"{table.game.definition.deck.names[owner or 0]}'s {quote}{zone.name}{quote}"
    return cell_name(zone, owner, slot, quote)


def cell_name(holder: Holder, owner: int | None, slot: int | str | None, quote: str = "") -> str:
    whose = "" if owner is None else f"{holder.per} {owner + 1}'s "
    return f"{whose}{quote}{holder.name}{'' if slot is None else f'[{slot}]'}{quote}"
