"""A game saved as JSON. It holds the rules too, so it opens after the game file has changed or gone."""

import errno
import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..language import limits
from ..language.diagnostics import GameError, Mistake, Source, Span, printable
from ..language.files.deck import Deck
from ..language.files.schema import validator
from ..language.files.sources import FIRST_READING, READING, decode, read_bytes
from ..saving import write_atomically
from .faults import PlayFault
from .game import Game, Origin, State, game_from_text, origin_of, position_of, rules_of, stacked
from .moves import IllegalMove, choice_of, moves_of
from .record_limits import Effort, check_record_sizes
from .stepping import Position, ScriptDoesNotFit, ScriptEnded

FORMAT = 1
_LONGEST_FILE_NAME = 255
_HOW_TO_RECORD = "`rulesrun play GAME --record FILE` writes one."
_UNCHANGED = "The file was left as it is."


@dataclass
class Record:
    state: State
    players: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    failing_move: str | None = None  # the next move, if it made the rules fail


def save_record(state: State, path: str | os.PathLike[str]) -> None:
    """Writes the game so far. It replaces an earlier record whole or not at all, and never another file."""
    if Path(path).is_file() and not is_free_for_a_record(Path(path)):
        raise FileExistsError(errno.EEXIST, "It is there already, and is not a record", os.fspath(path))
    _, players, names = origin_of(state)
    write_record(Record(state, list(players), list(names)), Path(path))


def load_record(path: str | os.PathLike[str]) -> State:
    """The game as it was saved. Raises GameError."""
    record = read_record(Path(path))
    origin = Origin(origin_of(record.state).stack, record.players, record.names)
    return State(record.state.game, origin, position_of(record.state))


def write_record(record: Record, path: Path) -> None:
    write_atomically(path, record_text(record).encode())


def is_free_for_a_record(path: Path) -> bool:
    """Whether saving here would lose nothing but an earlier record."""
    if not path.is_file():
        return not path.exists()
    with path.open("rb") as file:
        start = file.read(100)
    return not start or b'"record"' in start.replace(b"\0", b"")  # UTF-16 has a zero beside each letter


def record_text(record: Record) -> str:
    state, definition = record.state, rules_of(record.state.game).definition
    files = definition.document.files
    head = {
        "record": FORMAT,
        "game": {"file": os.path.basename(files.main.name), "source": files.main.text, "included": files.included}
        | ({"reading": files.reading} if files.included else {}),
        "variant": state.game.variant,
        "params": definition.settings.values,
        "seed": state.seed,
        "stack": origin_of(state).stack,
        "players": record.players,
        "names": record.names,
        **({"failing_move": record.failing_move} if record.failing_move else {}),
    }
    turns = (
        ({"seat": turn.seat, "move": turn.text} if turn.choice else {})
        | ({"chance": [_written(outcome, definition.deck) for outcome in turn.outcomes]} if turn.outcomes else {})
        for turn in position_of(state).turn.since()
    )
    lines = [f" {json.dumps(key)}: {json.dumps(value)}," for key, value in head.items()]
    return "\n".join(["{", *lines, ' "log": [', ",\n".join(f"  {json.dumps(turn)}" for turn in turns), " ]", "}\n"])


def _written(outcome: int, deck: Deck) -> int | str:
    if outcome >= 0:
        return outcome
    name = deck.names[~outcome]
    copy = deck.copies[name].index(~outcome)
    return f"{name} #{copy + 1}" if copy else name


def read_record(path: Path) -> Record:
    return parse_record(read_bytes(path, limits.RECORD_BYTES), str(path))


def parse_record(data: bytes | str, name: str) -> Record:
    whole_file = Span(Source(name, ""))
    try:
        saved = json.loads(data if isinstance(data, str) else decode(data, name), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        if re.search("^phases:", error.doc, re.MULTILINE):
            raise Mistake(whole_file, "This is a game file, not a record of a game.", _HOW_TO_RECORD) from None
        span = Span(Source(name, error.doc), error.lineno, error.colno)
        message = f"This is not a whole record: its JSON breaks off here ({error.msg})."
        raise Mistake(span, message, _UNCHANGED) from None
    except _RepeatedKey as error:
        raise Mistake(
            whole_file, f"The record is damaged: `{error.args[0][:80]}` is given twice.", _UNCHANGED
        ) from None
    except (ValueError, RecursionError):
        raise Mistake(whole_file, "This is not a record of a game.", _UNCHANGED) from None
    _check_shape(saved, whole_file)
    game = _game_of(saved, name)
    try:
        with rules_of(game).stepper.without_compiling():
            state = State(game, Origin(tuple(saved.get("stack", ()))), _replayed(game, saved, whole_file))
    except ValueError as error:
        raise Mistake(whole_file, f"The record is damaged. {error}", _UNCHANGED) from None
    players: list[str] = saved["players"] if len(saved.get("players", [])) == game.players else []
    names: list[str] = saved.get("names", [])[: game.players]
    return Record(state, players, [printable(" ".join(name.split())) for name in names], saved.get("failing_move"))


class _RepeatedKey(Exception):
    pass


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise _RepeatedKey(key)
        entries[key] = value
    return entries


def _check_shape(saved: Any, whole_file: Span) -> None:
    if not isinstance(saved, dict) or "record" not in saved:
        raise Mistake(whole_file, "This is not a record of a game.", _HOW_TO_RECORD)
    if isinstance(saved["record"], int) and saved["record"] > FORMAT:
        hint = f"This rulesrun reads records of format {FORMAT}. Install a newer one."
        raise Mistake(whole_file, f"This record is in format {saved['record']}, from a later rulesrun.", hint)
    reading = saved["game"].get("reading") if isinstance(saved.get("game"), dict) else None
    if isinstance(reading, int) and reading > READING:
        raise Mistake(whole_file, "This record's card sheets are from a later rulesrun.", "Install a newer one.")
    check_record_sizes(saved, whole_file)
    # The log is checked as it is replayed, which is far quicker than by the schema.
    head = saved | {"log": [{}]} if isinstance(saved.get("log"), list) and saved["log"] else saved
    for error in validator("record").iter_errors(head):
        place = ".".join(map(str, error.absolute_path))
        problem = f"`{place[:80]}` is not what it should be" if place else error.message[:80].replace("'", "`")
        raise Mistake(whole_file, f"The record is damaged: {problem}.", _UNCHANGED)


def _game_of(saved: dict[str, Any], name: str) -> Game:
    game = saved["game"]
    params = tuple(
        (key, printable(value) if isinstance(value, str) else value) for key, value in saved.get("params", {}).items()
    )
    try:
        return game_from_text(
            game["file"][:_LONGEST_FILE_NAME],
            game["source"],
            tuple(game.get("included", {}).items()),
            saved.get("variant"),
            params,
            game.get("reading", FIRST_READING),
        )
    except GameError as error:
        damaged = Mistake(Span(Source(name, "")), "The record is damaged: the game in it does not load.", _UNCHANGED)
        raise GameError(damaged.diagnostics + error.diagnostics[:3]) from None


def _replayed(game: Game, saved: dict[str, Any], whole_file: Span) -> Position:
    deck, stepper = rules_of(game).definition.deck, rules_of(game).stepper
    cards = {_written(~card, deck): ~card for card in range(len(deck.names))}
    position, effort = None, Effort(stepper, whole_file)
    for number, turn in enumerate(saved["log"]):
        where = f"Move {number}" if number else "The first deal"
        try:
            script = [each if type(each) is int and each >= 0 else cards[each] for each in turn.get("chance", [])]
            if position is None:
                position = stepper.begin(int(saved["seed"]), stacked(game, saved.get("stack", [])), script)
            else:
                move = moves_of(position).find(turn["move"])
                if turn["seat"] != position.asked:
                    raise IllegalMove("It is not that seat's turn.")
                position = stepper.advance(position, choice_of(move), script, str(move))
        except IllegalMove as error:
            raise ValueError(f"{where} cannot be played. {error}") from None
        except PlayFault as fault:
            raise ValueError(f"{where} makes the rules fail. {fault.diagnostics[0].message}") from None
        except (AttributeError, KeyError, TypeError, ValueError, ScriptEnded, ScriptDoesNotFit):
            raise ValueError(f"{where} does not fit the game.") from None
        effort.add(position)
    assert position
    return position
