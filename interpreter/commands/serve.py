"""`serve`."""

from collections.abc import Callable
from functools import partial
from ipaddress import ip_network
from typing import TypeVar

import click

from ..language.diagnostics import GameError, printable
from ..language.files.params import SettingError
from ..language.files.sources import NoSuchGame
from .common import Request, game_options, show_diagnostics

Value = TypeVar("Value")


@click.command()
@click.argument("game", required=False)
@game_options
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="H",
    help="The address to listen on; 0.0.0.0 lets in the other devices on your network.  [default: this computer only]",
)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="[default: 8642, or the next that is free]")
@click.option(
    "--pause",
    type=click.FloatRange(0, 60),
    default=0.8,
    show_default=True,
    metavar="SECONDS",
    help="The least that a bot takes to move.",
)
@click.option(
    "--public-url",
    metavar="URL",
    help="The https:// address of a proxy or tunnel that leads here. Setting a table then takes the host key.",
)
@click.option(
    "--proxy",
    "proxies",
    multiple=True,
    metavar="ADDRESS",
    help="The address or network from which that proxy calls.  [default: 127.0.0.1 and ::1]",
)
@click.option("--new-host-key", is_flag=True, help="Replace the host key, which otherwise stays the same.")
def serve(
    game: str | None,
    variant: str | None,
    params: dict[str, str],
    host: str,
    port: int | None,
    pause: float,
    public_url: str | None,
    proxies: tuple[str, ...],
    new_host_key: bool,
) -> None:
    """Play in a browser, with friends or bots.

    The page offers GAME and the bundled games. Saving GAME's file applies to the next game. Tables are kept in your
    data folder, or in RULESRUN_DATA, and their links work again when the server is started again.
    """
    from ..table.web.catalogue import Catalogue
    from ..table.web.guard import is_loopback
    from ..table.web.proxy import Proxy, public_netloc
    from ..table.web.rooms import Rooms
    from ..table.web.server import address_of, listen, make_server, why_not_listening
    from ..table.web.store import Store, StoreError, database_path

    if game:
        _check_the_call(Request(game, variant, params))
    elif variant or params:
        raise click.UsageError("--variant and --set need a game.")
    if (proxies or new_host_key) and public_url is None:
        raise click.UsageError("--proxy and --new-host-key need --public-url.")
    netloc = None if public_url is None else _read(public_netloc, public_url, "--public-url")
    networks = [_read(partial(ip_network, strict=False), each, "--proxy") for each in proxies or ("127.0.0.1", "::1")]
    catalogue = Catalogue(game, variant, params)
    if catalogue.own:
        show_diagnostics(catalogue.diagnostics(catalogue.own), to_error=True)
    try:
        store = Store(database_path())
        store.claim()
    except StoreError as error:
        raise click.ClickException(f"{error} It was left as it is. RULESRUN_DATA names another folder.") from None
    try:
        listener = listen(host, port)
    except (OSError, TypeError) as error:  # a name that cannot be encoded is a TypeError
        store.close()
        why = why_not_listening(error)
        raise click.UsageError(printable(f"Cannot listen on {host}{f', port {port}' * bool(port)}: {why}.")) from None
    address = address_of(host, listener.getsockname()[:2])
    proxy = Proxy(netloc, networks, store.host_key(new_host_key)) if netloc else None
    click.echo(f"The table is at http://{address}/")
    if proxy:
        click.echo(f"Point the proxy there. Then set tables at {proxy.origin}/#host={proxy.host_key}")
        click.echo("Keep that link to yourself, since it holds the host key.", err=True)
    elif is_loopback(listener.getsockname()[0]):
        click.echo("Only this computer can reach it. For phones on your network, add --host 0.0.0.0.", err=True)
    click.echo(f"Games are kept in {store.path}. Ctrl-C stops the server.", err=True)
    make_server(Rooms(catalogue, store, pause), host, address, proxy).run([listener])


def _read(reader: Callable[[str], Value], given: str, option: str) -> Value:
    try:
        return reader(given)
    except ValueError as error:
        raise click.UsageError(printable(f"{option} cannot be `{given}`. {str(error).rstrip('.')}.")) from None


def _check_the_call(request: Request) -> None:
    """A fault in the file does not stop the server: the author mends it with the page open."""
    try:
        request.load()
    except (NoSuchGame, SettingError):
        raise
    except GameError:
        return
