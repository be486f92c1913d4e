"""Behind a real nginx with TLS, on a second address, in Firefox, and by QR code. All of it is on loopback."""

import http.client
import io
import itertools
import json
import re
import socket
import ssl
import subprocess
import time
from contextlib import closing
from ipaddress import ip_network
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image
from rulesrun.table.web import limits
from rulesrun.table.web.proxy import Proxy
from starlette.datastructures import Headers
from visiting import PATIENCE
from websockets.sync.client import connect

try:
    from playwright.sync_api import expect
except ImportError:  # the `chromium` fixture says so
    expect = None

MANUAL = Path(__file__).parents[3] / "docs" / "playtests.md"


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def proxied(program, launch, counting, tmp_path):
    """With the `server` block that the manual gives."""
    nginx, certificate, key = program("nginx"), tmp_path / "fullchain.pem", tmp_path / "privkey.pem"
    request = [
        "req",
        "-x509",
        "-newkey",
        "ec",
        "-pkeyopt",
        "ec_paramgen_curve:P-256",
        "-nodes",
        "-subj",
        "/CN=localhost",
    ]
    names = "-addext", "subjectAltName=IP:127.0.0.1"
    subprocess.run([program("openssl"), *request, *names, "-keyout", key, "-out", certificate], check=True)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    url = f"https://127.0.0.1:{port}"
    server = launch(counting, "--public-url", url)
    hosts_link = server.process.stdout.readline().split()[-1]
    [block] = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    block = block.replace("443", f"127.0.0.1:{port}").replace("8642", str(server.port))
    block = block.replace("/etc/letsencrypt/live/cards.example.org", str(tmp_path))
    folders = "".join(f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    settings = f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {folders} {block} }}"
    (tmp_path / "nginx.conf").write_text(settings, encoding="utf-8")
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            until(lambda: process.poll() is not None or is_listening(port))
            trust = ssl.create_default_context(cafile=certificate)
            yield SimpleNamespace(url=url, port=port, trust=trust, server=server, hosts_link=hosts_link)
        finally:
            process.terminate()


def caller(proxied, source="127.0.0.1"):
    address = "127.0.0.1", proxied.port
    return closing(http.client.HTTPSConnection(*address, context=proxied.trust, source_address=(source, 0)))


def status(connection, path, body=None, **headers):
    connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
    response = connection.getresponse()
    response.read()
    return response.status


def test_only_the_host_sets_tables_and_a_guest_plays_through_the_proxy(proxied, browse):
    ann = browse(proxied, proxied.hosts_link.removeprefix(proxied.url), ignore_https_errors=True)
    ann.page.get_by_role("link", name="Small").click()
    ann.page.get_by_label("Name for seat 2").fill("Bob")
    ann.press("Deal the cards")
    links = [ann.page.get_by_label(f"Link for {name}").input_value() for name in ("Player 1", "Bob")]
    assert all(link.startswith(f"{proxied.url}/table/") for link in links)
    ann.page.goto(links[0])
    bob = browse(proxied, links[1].removeprefix(proxied.url), phone=True, ignore_https_errors=True)
    ann.press("Tick")
    bob.press("Stop")
    expect(bob.page.get_by_role("heading", name="Player 1 wins!")).to_be_visible()
    expect(bob.button("Rematch")).to_have_count(0)

    form, key = {"game": "war", "seats": [{"player": "human"}] * 2}, links[1].rpartition("/")[2]
    with caller(proxied) as guest:
        assert [status(guest, path) for path in ("/api/games", "/api/games/war")] == [401, 401]
        assert status(guest, "/api/tables", form, authorization=f"Bearer {key}") == 401
        assert status(guest, f"/api/tables/{key}/rematch", {"again": 1}) == 403
        assert status(guest, f"/api/tables/{key}/links", origin="https://other.example") == 403
    assert proxied.server.request("/api/games").status == 401
    ann.press("Rematch")
    bob.press("Join the rematch")
    bob.wait_for_move(0)


def test_limits_go_by_the_real_client_whatever_it_claims(proxied):
    with caller(proxied, "127.0.0.2") as flooder, caller(proxied, "127.0.0.3") as friend:
        claims = ({"x-forwarded-for": f"10.0.{n // 250}.{n % 250}"} for n in range(20 * limits.REQUEST_BURST))
        assert 429 in (status(flooder, "/api/games", **claim) for claim in claims)
        assert {status(friend, "/api/games") for _ in range(50)} == {401}


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("10.0.0.1", "1.1.1.1, 2.2.2.2", "2.2.2.2"),
        ("::ffff:10.0.0.1", "2001:db8::5", "2001:db8::"),
        ("10.0.0.2", "2.2.2.2", "10.0.0.2"),
        ("10.0.0.1", "nonsense", "10.0.0.1"),
    ],
)
def test_a_forwarded_header_is_trusted_only_from_the_proxy(peer, forwarded, client):
    proxy = Proxy("cards.example.org", [ip_network("10.0.0.1")], "key")
    assert proxy.client(peer, Headers({"x-forwarded-for": forwarded})) == client


@pytest.mark.parametrize(
    "url", ["http://a.example", "https://a.example/cards", "a.example", "https://a:b", "https://["]
)
def test_a_public_address_must_be_a_whole_https_site(run, url):
    result = run("serve", "--public-url", url)
    assert result.exit_code == 2 and f"--public-url cannot be `{url}`." in result.stderr


def test_a_qr_code_of_a_server_on_a_second_address_leads_to_the_seat(launch, counting, browse):
    zxingcpp = pytest.importorskip("zxingcpp")
    server = launch(counting, "--host", "127.0.0.2")
    host = browse(server, f"/invite/{server.set_table()['host']}", phone=True)
    code = host.page.get_by_role("img", name="QR code for Ann")
    expect(code).not_to_have_js_property("naturalWidth", 0)
    [read] = zxingcpp.read_barcodes(Image.open(io.BytesIO(code.screenshot())).convert("L"))
    assert read.text.startswith(f"http://127.0.0.2:{server.port}/table/")
    ann = browse(server, read.text.removeprefix(server.url), phone=True)
    ann.press("Tick")
    expect(ann.page.get_by_text("Waiting for Bob")).to_be_visible()


class Firefox:
    """Speaks WebDriver BiDi, since Playwright drives only its own build."""

    def __init__(self, connection):
        self.connection, self.numbers = connection, itertools.count(1)
        self.call("session.new", capabilities={})
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self.connection.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        answer = json.loads(self.connection.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]

    def value(self, expression):
        target = {"context": self.context}
        return self.call("script.evaluate", expression=expression, target=target, awaitPromise=True)["result"]

    def click(self, selector):
        node = until(lambda: self.value(f"document.querySelector('{selector}')").get("sharedId"))
        origin = {"type": "element", "element": {"sharedId": node}}
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.call(
            "input.performActions", context=self.context, actions=[{"type": "pointer", "id": "m", "actions": steps}]
        )


@pytest.mark.slow
def test_firefox_plays_a_few_moves(program, serve, stored, tmp_path):
    server = serve()
    keys = server.deal("life_and_death", players=["human", "random"])
    # Whatever it would fetch by itself goes to a closed port on loopback.
    closed = {"type": 1, "http": '"127.0.0.1"', "http_port": 9, "ssl": '"127.0.0.1"', "ssl_port": 9}
    settings = [f'user_pref("network.proxy.{name}", {value});' for name, value in closed.items()]
    settings += ['user_pref("network.dns.disabled", true);', 'user_pref("network.proxy.failover_direct", false);']
    (tmp_path / "user.js").write_text("\n".join(settings), encoding="utf-8")
    words = "--headless", "--no-remote", "--profile", tmp_path, "--remote-debugging-port", "0"
    command = [program("firefox-esr", "firefox"), *words]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", env={"HOME": str(tmp_path)}) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", proxy=None) as connection:
                firefox = Firefox(connection)
                page = f"{server.url}/table/{keys[0]}"
                firefox.call("browsingContext.navigate", context=firefox.context, url=page, wait="complete")
                for moves in 0, 2, 4:
                    firefox.click(f'main[data-asked][data-moves="{moves}"] button.move')
                until(lambda: firefox.value("document.querySelector('main').dataset.moves").get("value") == "6")
                log = firefox.value("document.querySelector('.log').textContent")["value"]
        finally:
            process.terminate()
    assert stored() == ["flip"] * 6 and log.count("You flip") == 3
