"""A real server on loopback, and a visitor that talks to it as the page does."""

import http.client
import json
import os
import subprocess
import sys
import threading
from contextlib import ExitStack
from typing import NamedTuple
from urllib.parse import urlsplit

from rulesrun.table.web.catalogue import Catalogue
from rulesrun.table.web.rooms import Rooms
from rulesrun.table.web.saved import Plan
from rulesrun.table.web.server import listen, make_server
from rulesrun.table.web.store import Store
from websockets.sync.client import connect

PATIENCE = int(os.environ.get("RULESRUN_PATIENCE", 120))  # seconds, after which a test that waits for something fails
NAMES = ["Ann", "Bob", "Cyd", "Dee", "Eve", "Fay"]
SPECTATOR = None


class Answer(NamedTuple):
    status: int
    body: bytes
    headers: object

    @property
    def json(self):
        return json.loads(self.body)


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.received = []  # every message, as it was sent
        self.table = None  # the last frame

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def next(self, *kinds):
        """Passes over the greeting and the news of who is here, unless they are asked for."""
        while True:
            self.received.append(self.connection.recv(PATIENCE))
            message = json.loads(self.received[-1])
            if message["type"] in ("table", "turn"):
                self.table = message
            if message["type"] in kinds:
                return message
            assert message["type"] in ("welcome", "here"), message

    def offer(self, verb):
        return [offer["verb"] for offer in self.table["offers"]].index(verb)

    def send_move(self, verb):
        self.send(type="move", number=self.table["number"], offer=self.offer(verb))

    def play(self, verb, *others):
        """Waits until this socket and the others have been told."""
        self.send_move(verb)
        for socket in (self, *others):
            socket.next("turn")
        return self.table


class Visitor:
    def __init__(self, port, address="127.0.0.1"):
        self.address, self.port = address, port
        self.url = f"http://{address}:{port}"
        self.sockets = ExitStack()

    def request(self, path, body=None, headers=None):
        """The path is sent exactly as it is given."""
        connection = http.client.HTTPConnection(self.address, self.port, timeout=PATIENCE)
        try:
            data = body if body is None or isinstance(body, bytes) else json.dumps(body)
            connection.request("GET" if body is None else "POST", path, data, headers or {})
            response = connection.getresponse()
            return Answer(response.status, response.read(), response.headers)
        finally:
            connection.close()

    def own_game(self):
        return self.request("/api/games").json["first"]

    def ask_for_a_table(self, game=None, players=("human", "human"), **more):
        seats = [{"player": player, "name": name} for player, name in zip(players, NAMES, strict=False)]
        return self.request("/api/tables", {"game": game or self.own_game(), "seats": seats, **more})

    def set_table(self, *choices, **more):
        """The keys by seat, with the spectators' and the host's."""
        answer = self.ask_for_a_table(*choices, **more)
        assert answer.status == 201, answer.body
        return self.links(answer.json["key"]) | {"host": answer.json["key"]}

    def links(self, key):
        return {link["seat"]: link["key"] for link in self.request(f"/api/tables/{key}/links").json["links"]}

    def knock(self, key, **options):
        address = f"ws://{self.address}:{self.port}/socket/{key}"
        opened = connect(address, proxy=None, max_queue=None, open_timeout=PATIENCE, **options)
        return Socket(self.sockets.enter_context(opened))

    def sit(self, key):
        socket = self.knock(key)
        socket.next("table")
        return socket


class Server(Visitor):
    """It runs in this process, so that a test can choose the deal or hold up a bot."""

    def __init__(self, database, game=None):
        self.database = database
        self.catalogue = Catalogue(game and str(game), None, {})
        self.listener = listen("127.0.0.1", 0)
        super().__init__(self.listener.getsockname()[1])
        self.start()

    def start(self, host="127.0.0.1", address=None):
        """It listens on loopback, whatever it is told that its host and address are."""
        self.store = Store(self.database)
        self.server = make_server(Rooms(self.catalogue, self.store, 0), host, address or f"127.0.0.1:{self.port}")
        # A copy, so that the port stays this test's while the server is stopped.
        self.thread = threading.Thread(target=self.server.run, args=([self.listener.dup()],), daemon=True)
        self.thread.start()
        assert self.request("/").status == 200

    def stop(self):
        self.sockets.close()
        self.server.should_exit = True
        self.thread.join(PATIENCE)
        assert not self.thread.is_alive()

    def game(self, key=None):
        return self.catalogue.load(self.catalogue.rules(key or self.catalogue.own, None, {})).game

    def deal(self, key=None, state=None, players=None):
        """Sets a table whose deal is known, and gives its keys. Unless told, people fill it."""
        key = key or self.catalogue.own
        game = self.game(key)
        plan = Plan(key, None, {}, players or ["human"] * game.players, NAMES[: game.players])
        pictures, _ = self.catalogue.pictures(key, game)
        table = self.store.add_table(plan, self.catalogue.rules(key, None, {}), state or game.start(1), pictures, None)
        return {SPECTATOR if role == -1 else role: key for role, key in self.store.keys(table).items()}


class Process(Visitor):
    """`rulesrun serve`, as a user starts it."""

    def __init__(self, data, *words):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "rulesrun", "serve", "--port", "0", "--pause", "0", *map(str, words)],
            env=os.environ | {"RULESRUN_DATA": str(data)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.first_line = self.process.stdout.readline()
        assert self.first_line, self.process.communicate()[1]
        address = urlsplit(self.first_line.split()[-1])
        super().__init__(address.port, address.hostname if address.hostname.startswith("127.") else "127.0.0.1")

    def kill(self):
        if self.process.returncode is None:
            self.process.kill()
            self.process.communicate()
        self.sockets.close()
