"""Hundreds of tests load the same bundled games. A worker reads, checks and lowers each only once for a driver."""

import os
from contextlib import contextmanager
from functools import cache, cached_property, lru_cache
from unittest import mock

from rulesrun.compiler import compiled
from rulesrun.compiler.backends import python_engine
from rulesrun.engine.game import Game
from rulesrun.engine.rules import Rules
from rulesrun.language.definition import Document
from rulesrun.language.files.sources import bundled_folder

FOLDER = bundled_folder("games")
TEXTS = {path.read_text(encoding="utf-8") for path in FOLDER.glob("*.yaml")}


def _key(files):
    """None for any other game, and for a copy in a folder where a test could change its card sheets."""
    if files.folder in (FOLDER, None) and files.main.text in TEXTS:
        return files.folder, files.main.name, files.main.text, files.reading, *files.included.items()
    return None


class _Borrowed(Rules):
    """Shares the stepper, whose positions never change. What is compiled is its own, as that remembers an engine."""

    def __init__(self, lender):
        super().__init__(lender.checked, lender.warnings)
        self._lender = lender

    @cached_property
    def stepper(self):
        return self._lender.stepper


@contextmanager
def bundled_games_reused():
    read, make, documents, games = Document.__init__, Game.__init__, {}, {}
    lower, shared = compiled.lower, set()

    def read_once(document, files):
        if not (key := _key(files)):
            return read(document, files)
        if key not in documents:
            read(document, files)
            documents[key] = dict(vars(document))
        return vars(document).update(documents[key], files=files)

    def make_once(game, document, variant, params):
        files = document.files
        # The balance report has a copy with rows of its own. It changes the cards of that, and the checked tree.
        if not (source := _key(files)) or document.rows is not documents.get(source, {}).get("rows"):
            return make(game, document, variant, params)
        if (key := (source, variant, repr(params), "RULESRUN_CHECKED" in os.environ)) not in games:
            make(game, document, variant, params)
            games[key] = dict(vars(game))
            shared.add(game._rules.checked)
        first = games[key]
        files.included.update(first["_rules"].definition.document.files.included)
        return vars(game).update(first, params=dict(first["params"]), _rules=_Borrowed(first["_rules"]))

    @cache
    def lowered(game, driver, traced, is_checked):
        return lower(game, driver, None, traced)

    def lower_once(game, driver, starts, traced):
        """A lowered game never changes. All that does is in the engines, which are not shared."""
        if game in shared and not starts:
            return lowered(game, driver, traced, "RULESRUN_CHECKED" in os.environ)
        return lower(game, driver, starts, traced)

    with (
        mock.patch.object(compiled, "lower", lower_once),
        mock.patch.object(Document, "__init__", read_once),
        mock.patch.object(Game, "__init__", make_once),
        mock.patch.object(python_engine, "compile", lru_cache(256)(compile), create=True),
    ):
        yield
