"""All that a socket is sent about a game. Beyond the rules, it comes from one viewer's view, history and moves."""

import itertools
import json
from collections.abc import Iterator
from typing import Any

from ...engine.game import State, Viewer, position_of, rules_of
from ...language.files.params import written
from ..faces import spoken
from ..narration.house_rules import house_rules
from ..narration.naming import Naming
from ..narration.narrator import Narrator
from .beats import beats_of, told
from .card_states import CardStates, is_a_card
from .catalogue import LoadedGame
from .faces import backs_for_the_page, face_for_the_page
from .offers import Offers
from .places import cell_key
from .saved import Saved

_RECALLED_MOVES = 60  # told again to a browser that connects
_MOVES_IN_A_PAGE = 500  # of the log before them
_ENDED = {"ended": "The host has ended the game.", "dealt again": "The host has dealt again."}


def encoded(kind: str, **fields: Any) -> str:
    return json.dumps({"type": kind, **fields}, separators=(",", ":"))


class Frames:
    def __init__(self, loaded: LoadedGame, saved: Saved) -> None:
        self.loaded = loaded
        self.plan, self.pictures = saved.plan, saved.pictures
        self.fault, self.ended = saved.fault, saved.ended

    def welcome(self, seat: int | None, is_public: bool) -> str:
        """What no move changes."""
        game, arrangement = self.loaded.game, self.loaded.arrangement
        definition = rules_of(game).definition
        params = definition.settings.params
        return encoded(
            "welcome",
            name=game.name,
            about=game.about,
            rules=game.rules.split("\n") if game.rules else [],
            variant=game.variant and spoken(game.variant),
            changed=[
                [spoken(name), written(value)] for name, value in game.params.items() if value != params[name].default
            ],
            house_rules=house_rules(game),
            score=(score := rules_of(game).checked.score) and spoken(score.name),
            game=self.plan.game,
            is_public=is_public,
            seat=seat,
            names=self.plan.names,
            bots=[player != "human" for player in self.plan.players],
            teams=definition.seating.teams,
            zones=arrangement.zones,
            counters=arrangement.counters,
            stats=arrangement.stats,
            faces=[face_for_the_page(face, definition, self.pictures) for face in arrangement.faces],
            backs=backs_for_the_page(definition, self.pictures),
        )

    def offers(self, state: State) -> Offers:
        return Offers(position_of(state), self.loaded.arrangement, self.plan.names)

    def turn(self, state: State, viewer: Viewer) -> str:
        """The last move with all that followed it, and the table as it now stands."""
        return encoded("turn", **self._standing(state, viewer), beats=self._beats(state, viewer, state.moves_played))

    def replay(self, state: State, viewer: Viewer) -> str:
        standing = self._standing(state, viewer, is_replayed=True) | {"offers": [], "sees_all": viewer == "all"}
        return encoded("replay", **standing, beats=self._beats(state, viewer, state.moves_played))

    def catching_up(self, state: State, viewer: Viewer) -> str:
        """The table as it stands, after the moves from the `first` on in words."""
        first = max(state.moves_played - _RECALLED_MOVES, 0)
        return encoded("table", **self._standing(state, viewer), beats=self._beats(state, viewer, first), first=first)

    def _standing(self, state: State, viewer: Viewer, is_replayed: bool = False) -> dict[str, Any]:
        is_stopped = bool(self.fault or self.ended) and not is_replayed
        is_asked = viewer is not None and viewer == state.player and not is_stopped
        standing = {
            "number": state.moves_played,
            "player": None if is_stopped else state.player,
            **self._on_the_table(state, viewer),
            "offers": self.offers(state).shown() if is_asked else [],
        }
        if is_stopped and self.ended:
            standing["end"] = {"text": _ENDED[self.ended], "by_the_host": self.ended, "winners": [], "scores": None}
        elif is_stopped:
            standing["end"] = {"text": "The game has stopped.", "fault": self.fault, "winners": [], "scores": None}
        elif state.outcome:
            naming = self._narrator(viewer, None).naming
            tie_break = naming.tie_break(state.winners, state.scores)
            is_one_score = state.outcome == "scored" and len(set(state.scores)) == 1  # which the text gives
            standing["end"] = {
                "text": naming.result(state.outcome, state.winners, state.scores),
                "winners": state.winners,
                "scores": None if is_one_score else state.scores,
                **({"tie_break": tie_break} if tie_break else {}),
            }
        return standing

    def _on_the_table(self, state: State, viewer: Viewer) -> dict[str, Any]:
        """`held` says which copy is meant, for the counts that are cards and need it."""
        view, position, arrangement = state.view(viewer), position_of(state), self.loaded.arrangement
        game, table = position.stepper.game, position.stepper.table
        onlooker = table.seats if viewer is None else viewer if isinstance(viewer, int) else table.referee
        states = CardStates(position, onlooker, self.plan.names, arrangement.flags)
        piles = {
            key: states.pile(game.definition.zones[name], cell, pile)
            for name, cell, key, pile in _cells(arrangement.zones, view["zones"])
        }
        counts, held = {}, {}
        for name, cell, key, value in _cells(arrangement.counters, view["counters"]):
            counter, counts[key] = game.definition.counters[name], value
            if is_a_card(game.counter_types[counter], value) and not counter.bookkeeping:
                held[key] = states.held.name(position.counter(counter, cell))
        states.number_the_copies()
        return {"piles": piles, "counts": counts, "held": {k: text for k, text in held.items() if text != counts[k]}}

    def _narrator(self, viewer: Viewer, you: int | None) -> Narrator:
        return Narrator(Naming(rules_of(self.loaded.game).checked, self.plan.names, you), viewer)

    def _beats(self, state: State, viewer: Viewer, since: int) -> list[dict[str, Any]]:
        """Only what the viewer has not yet answered with a move of their own is a reckoning to them."""
        narrator, turns = self._narrator(viewer, _seat_of(viewer)), position_of(state).turn.since(since)
        answered = max((turn.number for turn in turns if turn.seat == viewer), default=state.moves_played)
        beats = []
        for turn in turns:
            for beat in beats_of(narrator.passages(state, turn), narrator.naming):
                beats.append(beat if turn.number >= answered else {"events": beat["events"], "told": beat["told"]})
        return beats

    def earlier(self, state: State, viewer: Viewer, before: int) -> str:
        """The words for some of the moves before that one."""
        narrator, first = self._narrator(viewer, _seat_of(viewer)), max(before - _MOVES_IN_A_PAGE, 0)
        turns = position_of(state).turn.since(first)[: before - first]
        lines = [line for turn in turns for passage in narrator.passages(state, turn) for line in told(passage)]
        return encoded("log", first=first, before=before, told=lines)


def _seat_of(viewer: Viewer) -> int | None:
    return viewer if isinstance(viewer, int) else None


def _cells(holders: list[dict[str, Any]], shown: dict[str, Any]) -> Iterator[tuple[str, int, str, Any]]:
    """Each pile or cell: its holder's name, its place in the holder, its key, and what the view has for it."""
    for holder in holders:
        whole, places = shown[holder["name"]], itertools.count()
        for owner, own in [(None, whole)] if holder["per"] == "table" else enumerate(whole):
            for slot, cell in own.items() if holder["slots"] else [(None, own)]:
                yield holder["name"], next(places), cell_key(holder["name"], owner, slot), cell
