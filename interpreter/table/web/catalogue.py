"""The games that a browser may choose from, as their files stand now. It names one by its key, never by a path."""

import os
import threading
import weakref
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import NAMESPACE_URL, uuid5

from ...engine.game import Game, narrated, rules_of
from ...lab.validation import validate
from ...language import limits as language_limits
from ...language.definition import Document
from ...language.diagnostics import Diagnostic, GameError, Problems, Source
from ...language.files.formulas import ParamValue
from ...language.files.holders import read_seating
from ...language.files.params import Param, Settings, deck_param, read_settings
from ...language.files.reader import read_yaml
from ...language.files.sheets.texts import sheet_names
from ...language.files.sources import GameFiles, bundled_games, open_game, read_source
from ..faces import spoken
from ..narration.house_rules import setting
from .arrangement import Arrangement
from .limits import Refusal
from .pictures import Picture, read_pictures
from .saved import Rules

_VARIANT_FOR_RESEARCH = "openspiel"  # it matches another program, and is no way to spend an evening
_KEPT_LOADED = 4  # games that no open table uses


@dataclass(eq=False)
class LoadedGame:
    """One game under one choice of params, shared by the tables that play it."""

    rules: Rules
    game: Game
    arrangement: Arrangement


@dataclass(frozen=True)
class _Reading:
    """A game's files as they were last read."""

    stamps: dict[Path, tuple[int, int] | None]
    document: Document | None  # None if it has errors
    diagnostics: list[Diagnostic]


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def key_of(game: str) -> str:
    """A file's key holds its whole path, so that after a restart a rematch never takes another file for this one."""
    is_bundled = game in bundled_games() and not os.path.isfile(game)
    return game if is_bundled else f"file-{uuid5(NAMESPACE_URL, os.path.realpath(game)).hex}"


def game_of(rules: Rules) -> Game:
    """Raises GameError."""
    document = Document(GameFiles(Source(rules.file, rules.source), None, dict(rules.included), rules.reading))
    return Game(document, rules.variant, rules.params)


class Catalogue:
    def __init__(self, game: str | None, variant: str | None, params: Mapping[str, object]) -> None:
        """The game from the command line comes first, and its form starts with this variant and these params."""
        self.paths = bundled_games()
        self.first: str | None = None
        self.own: str | None = None  # the key of the author's file
        self.variant = variant
        self.params = params
        if game and (first := key_of(game)) == game:
            self.first = game
        elif game:
            self.first = self.own = first
            self.paths = {self.own: Path(game), **self.paths}
        self._readings: dict[str, _Reading] = {}
        self._listed: dict[str, dict[str, Any]] = {}
        self._loaded: weakref.WeakValueDictionary[str, LoadedGame] = weakref.WeakValueDictionary()
        self._recent: deque[LoadedGame] = deque(maxlen=_KEPT_LOADED)
        self._reading_lock = threading.Lock()
        self._loading_lock = threading.Lock()

    def listing(self) -> list[dict[str, Any]]:
        for key, path in self.paths.items():
            if key == self.own or key not in self._listed:
                self._listed[key] = {"key": key, "own": key == self.own, **_cover(path)}
        return list(self._listed.values())

    def diagnostics(self, key: str) -> list[Diagnostic]:
        return self._read(key).diagnostics

    def form(self, key: str) -> dict[str, Any]:
        """What may be chosen in a game, or else what is wrong with its file."""
        reading = self._read(key)
        form: dict[str, Any] = {"key": key, "problems": [str(found) for found in reading.diagnostics]}
        form["warnings"] = [str(found) for found in reading.diagnostics if found.severity == "warning"]
        if (document := reading.document) is None:
            return form | _cover(self.paths[key]) | {"playable": False}
        settings = document.defaults
        variant, params = self._asked_for(settings) if key == self.first else (None, {})
        if key == self.own:
            form["problems"] += self.pictures(key, self.load(self.rules(key, None, {})).game)[1]
        return form | {
            "playable": True,
            "name": document.name,
            "about": document.about,
            "params": [_field(param) for param in settings.params.values()],
            "decks": _deck_params(document),
            "variants": settings.variants,
            "about_variants": {
                name: _about(changes, settings)
                for name, changes in settings.variants.items()
                if name != _VARIANT_FOR_RESEARCH or name == variant
            },
            "teams": _teams_by_seats(document),
            "variant": variant,
            "changes": params,
        }

    def _asked_for(self, settings: Settings) -> tuple[str | None, dict[str, ParamValue]]:
        try:
            values = settings.choose(self.variant, self.params).values
        except GameError:  # the file has changed since the command line was checked
            return None, {}
        return self.variant, {name: values[name] for name in self.params}

    def rules(self, key: str, variant: str | None, params: Mapping[str, object]) -> Rules:
        """Raises GameError."""
        reading = self._read(key)
        if reading.document is None:
            raise GameError(reading.diagnostics)
        files, values = reading.document.files, reading.document.defaults.choose(variant, params).values
        return Rules(files.main.name, files.main.text, dict(files.included), variant, dict(values), files.reading)

    def pictures(self, key: str, game: Game) -> tuple[dict[str, Picture], list[str]]:
        return read_pictures(rules_of(game).definition, self.paths[key].parent)

    def load(self, rules: Rules) -> LoadedGame:
        """Raises GameError."""
        text = rules.as_text()
        if loaded := self._loaded.get(text):
            return loaded
        with self._loading_lock:
            if (loaded := self._loaded.get(text)) is None:
                game = narrated(game_of(rules))
                rules_of(game).stepper.insist_on("python")  # people would wait for LLVM, and never feel the gain
                loaded = self._loaded[text] = LoadedGame(rules, game, Arrangement(game))
                self._recent.append(loaded)
            return loaded

    def _read(self, key: str) -> _Reading:
        if key not in self.paths:
            raise Refusal("This server does not offer that game. Start it with the game's file.", 404)
        with self._reading_lock:
            reading = self._readings.get(key)
            if reading is None or any(_stamp(path) != stamp for path, stamp in reading.stamps.items()):
                reading = self._readings[key] = _read(self.paths[key], thoroughly=key == self.own)
            return reading


def _read(path: Path, thoroughly: bool) -> _Reading:
    stamps, files, document = {path: _stamp(path)}, None, None
    try:
        files = open_game(path)
        document = Document(files)
        document.define(None, {}, Problems())  # reads the card sheets
        diagnostics = []
    except GameError as error:
        diagnostics = error.diagnostics
    with suppress(GameError):  # also of a sheet that could not be read, so that mending it is noticed
        sheets = (path.parent / name.replace("\\", "/") for name in (sheet_names(files.main) if files else ()))
        stamps |= {sheet: _stamp(sheet) for sheet in sheets}
    if thoroughly and files:
        diagnostics = validate(str(path))
    if any(found.severity == "error" for found in diagnostics):
        # A missing card sheet may yet be put beside the file.
        return _Reading(stamps | {path.parent: _stamp(path.parent)}, None, diagnostics)
    return _Reading(stamps, document, diagnostics)


def _cover(path: Path) -> dict[str, str]:
    """Without reading the rules, which for every game would take seconds."""
    try:
        root = read_yaml(read_source(path), Problems())
        seats = read_settings(root, Problems()).params["players"] if root.get("players") else None
    except (GameError, KeyError):
        return {"name": path.name, "about": "This file has a fault.", "players": ""}
    ends = sorted({seats.least, seats.most}) if seats else []
    players = ", ".join(map(str, seats.choices)) if seats and seats.choices else "–".join(map(str, ends))
    return {"name": root.section("name").text or path.name, "about": root.section("about").text, "players": players}


def _deck_params(document: Document) -> list[str]:
    """For each seat, the param that gives it a deck, if there is a choice."""
    seats = document.defaults.params["players"].most if len(document.root.section("decks").entries) > 1 else 0
    return [deck_param(seat) for seat in range(seats)]


def _about(changes: dict[str, ParamValue], settings: Settings) -> list[str]:
    params = settings.params
    return [
        setting(name, value) + f" ({params[name].about})" * bool(params[name].about) for name, value in changes.items()
    ]


def _teams_by_seats(document: Document) -> dict[int, int]:
    """For the numbers of players at which some are partners."""
    seats, teams = document.defaults.params["players"], dict[int, int]()
    for count in (seats.choices or range(seats.least, seats.most + 1)) if document.root.get("teams") else ():
        with suppress(GameError):
            seating = read_seating(document.root, document.defaults.choose(None, {"players": count}))
            teams |= {seating.seats: seating.teams} if 1 < seating.teams < seating.seats else {}
    return teams


def _field(param: Param) -> dict[str, Any]:
    return {
        "name": param.name,
        "label": spoken(param.name),
        "about": param.about,
        "default": param.default,
        "choices": param.choices,
        "least": param.least if param.least > -language_limits.NUMBER else None,
        "most": param.most if param.most < language_limits.NUMBER else None,
    }
