import logging
import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from visiting import PATIENCE, Process, Server

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]
DESKTOP, PHONE = {"width": 1280, "height": 760}, {"width": 375, "height": 667}


@pytest.fixture
def database(tmp_path):
    return tmp_path / "data" / "tables.sqlite3"


@pytest.fixture
def stored(database):
    """The moves on the disk, for all tables."""

    def read():
        with closing(sqlite3.connect(database)) as connection:
            return [move for (move,) in connection.execute("SELECT move FROM turns WHERE number ORDER BY at, number")]

    return read


@pytest.fixture
def serve(database):
    """Starts the server. An exception that would reach its terminal as a traceback fails the test."""
    servers, failures = [], []

    def note(record):
        if record.exc_info:
            failures.append(logging.Formatter().format(record))
        return True

    def start(game=None):
        servers.append(Server(database, game))
        return servers[-1]

    loggers = [logging.getLogger(name) for name in ("uvicorn.error", "asyncio")]
    for logger in loggers:
        logger.addFilter(note)
    yield start
    for server in servers:
        server.stop()
        server.listener.close()
    for logger in loggers:
        logger.removeFilter(note)
    assert not failures


@pytest.fixture
def launch(database):
    processes = []

    def start(*words):
        processes.append(Process(database.parent, *words))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()


@pytest.fixture
def counting(small_game):
    """A game whose points count each seat's moves."""
    return small_game(
        "gather to deck; shuffle deck; deal 2 to hand\n"
        "repeat:\n"
        "  for p in players:\n"
        "    ask p:\n"
        "      tick: p.points += 1\n"
        "      stop: end with highest points\n"
    )


@pytest.fixture
def program():
    """Finds one that CI installs. Without it a test is skipped, but not in CI."""

    def find(*names):
        places = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
        if path := next(filter(None, (shutil.which(name, path=places) for name in names)), None):
            return path
        give_up = pytest.fail if os.environ.get("RULESRUN_NEEDS_BROWSER") == "1" else pytest.skip
        return give_up(f"This test needs {names[0]}.")

    return find


# For a module at a time: while Playwright runs, no other test in this process can start an event loop.
@pytest.fixture(scope="module")
def chromium():
    names = [os.environ["RULESRUN_BROWSER"]] if os.environ.get("RULESRUN_BROWSER") else BROWSERS
    give_up = pytest.fail if os.environ.get("RULESRUN_NEEDS_BROWSER") == "1" else pytest.skip
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        give_up("The browser tests need Chromium. Put it on PATH, or name it in RULESRUN_BROWSER.")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        give_up('The browser tests need Playwright: pip install ".[test]"')
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def browse(chromium, serve):
    """Opens a page in a browser of its own. An error in its console, or a call to another host, fails the test."""
    from browsing import Browser  # only once Playwright is known to be there

    browsers = []

    def open_page(server, path="/", phone=False, animated=False, **options):
        motion = "no-preference" if animated else "reduce"
        options.setdefault("viewport", PHONE if phone else DESKTOP)
        context = chromium.new_context(has_touch=phone, reduced_motion=motion, **options)
        if not animated:
            context.add_init_script("if (location.host) localStorage.setItem('pace', 0)")
        browsers.append(Browser(context, server, phone))
        browsers[-1].page.goto(server.url + path)
        return browsers[-1]

    yield open_page
    for browser in browsers:
        browser.page.context.close()
    assert [complaint for browser in browsers for complaint in browser.complaints] == []
