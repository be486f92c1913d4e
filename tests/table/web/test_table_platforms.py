"""Where the server meets the system and its libraries."""

import errno
import socket

import pytest
from rulesrun.table.web.app import make_app
from rulesrun.table.web.server import listen


def test_replies_are_sent_without_delay():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_middleware_is_given_keywords_only():
    """Before 0.41.3, Starlette passes the app itself by keyword, which a positional argument collides with."""
    assert [middleware.args for middleware in make_app(None, "127.0.0.1", "").user_middleware] == [()]


def test_a_second_server_on_one_database_is_refused_until_the_first_is_gone(launch, run, database, monkeypatch):
    first = launch()
    key = first.set_table("kuhn_poker")[0]
    monkeypatch.setenv("RULESRUN_DATA", str(database.parent))
    monkeypatch.setattr("rulesrun.table.web.server.listen", lambda *_: pytest.fail("The server started."))
    second = run("serve")
    assert second.exit_code == 1
    assert f"{database} is in use by another `rulesrun serve`." in second.stderr and "RULESRUN_DATA" in second.stderr
    first.sit(key).play("check")
    first.kill()
    assert launch().sit(key).table["number"] == 1


@pytest.mark.parametrize(
    ("error", "why"),
    [
        # On macOS this code is positive, and is also that of "Exec format error".
        (socket.gaierror(errno.ENOEXEC, "nodename nor servname provided"), "there is no such address"),
        (socket.gaierror(11001, "getaddrinfo failed"), "there is no such address"),
        (TypeError("encoding of hostname failed"), "there is no such address"),
        (OSError(10048, "Only one usage of each address is permitted"), "Only one usage of each address is permitted"),
    ],
)
def test_a_failure_to_listen_is_told_in_the_words_of_its_system(run, database, monkeypatch, error, why):
    def refuse(*_):
        raise error

    monkeypatch.setenv("RULESRUN_DATA", str(database.parent))
    monkeypatch.setattr(socket.socket, "bind", refuse)
    result = run("serve", "--port", 8000)
    assert result.exit_code == 2 and f"Cannot listen on 127.0.0.1, port 8000: {why}.\n" in result.stderr
