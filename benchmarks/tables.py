"""Many tables at once on `rulesrun serve`, over loopback.

Every table plays Hearts, and each person has a socket and picks moves at random. A move's delay runs from sending it
until every person at the table has been told, and so includes writing it to the disk.
"""

import argparse
import asyncio
import json
import os
import random
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect

MOST_TIMES_ALONE, MOST_MEGABYTES = 10, 500
SECONDS_TO_SET_A_TABLE = 0.08  # keeps within the server's limit on requests from one address
PEOPLE = ["human"] * 4


@dataclass(frozen=True)
class Load:
    title: str
    tables: list[list[str]]  # who sits at each
    pace: float  # the mean seconds that a person takes over a move


ALONE = Load("1 table of people, 4 moves a second", [PEOPLE], 0.25)
BUSY = Load("100 tables of people, a move a second at each", [PEOPLE] * 100, 1)
OTHERS = [
    Load("100 tables of people who never wait", [PEOPLE] * 100, 0),
    Load("90 tables of people, 10 of a person and three hard bots", [PEOPLE] * 90 + [["human", *["hard"] * 3]] * 10, 1),
    Load("100 tables of one person and three normal bots", [["human", *["normal"] * 3]] * 100, 1),
]


class Table:
    def __init__(self, sockets: list[ClientConnection], seed: int) -> None:
        self.sockets = sockets
        self.random = random.Random(seed)
        self.moves = -1  # that every socket was told of
        self.delays: list[float] = []
        self.waits_for_bots: list[float] = []

    async def _next_frames(self) -> list[dict]:
        frames = []
        for socket in self.sockets:
            while (frame := json.loads(await socket.recv()))["type"] in ("welcome", "here"):
                continue
            if frame.get("number") != self.moves + 1:
                sys.exit(f"Move {self.moves + 1} was lost or repeated: {str(frame)[:200]}")
            frames.append(frame)
        self.moves += 1
        return frames

    async def play(self, pace: float, until: float) -> None:
        frames = await self._next_frames()
        while time.perf_counter() < until and (seat := frames[0]["player"]) is not None:
            is_a_person = seat < len(self.sockets)
            if is_a_person:
                await asyncio.sleep(self.random.uniform(0, 2 * pace))
            started = time.perf_counter()
            if is_a_person:
                await self.sockets[seat].send(self._move(frames[seat]))
            frames = await self._next_frames()
            (self.delays if is_a_person else self.waits_for_bots).append(time.perf_counter() - started)

    def _move(self, frame: dict) -> str:
        offer = self.random.randrange(len(frame["offers"]))
        subset = frame["offers"][offer].get("subset")
        cards = subset and self.random.sample(range(len(subset["pool"])), subset["most"])
        return json.dumps({"type": "move", "number": frame["number"], "offer": offer, "cards": cards})


def call(address: str, path: str, body: dict | None = None) -> dict:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://{address}/api/{path}", body and json.dumps(body).encode()) as response:
        return json.load(response)


def set_table(address: str, players: list[str]) -> list[str]:
    """Gives each person's key."""
    time.sleep(SECONDS_TO_SET_A_TABLE)
    key = call(address, "tables", {"game": "hearts", "seats": [{"player": player} for player in players]})["key"]
    return [link["key"] for link in call(address, f"tables/{key}/links")["links"] if link["seat"] is not None]


async def play(address: str, keys: list[list[str]], pace: float, seconds: float) -> tuple[list[Table], float]:
    async with AsyncExitStack() as stack:
        tables = []
        for seed, own in enumerate(keys):
            opened = (connect(f"ws://{address}/socket/{key}", proxy=None, max_queue=None) for key in own)
            tables.append(Table([await stack.enter_async_context(socket) for socket in opened], seed))
        started = time.perf_counter()
        await asyncio.gather(*(table.play(pace, started + seconds) for table in tables))
        return tables, time.perf_counter() - started


def percentile(values: list[float], share: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[share - 1]


def measure(load: Load, seconds: float, folder: str | None) -> tuple[float, float, int]:
    """Prints a row. Gives the 95th percentile of the delay, the server's peak memory in MB, and the moves lost."""
    with tempfile.TemporaryDirectory(dir=folder) as data:
        command = [sys.executable, "-m", "rulesrun", "serve", "--port", "0"]
        environment = os.environ | {"RULESRUN_DATA": data}
        server = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        try:
            address = server.stdout.readline().decode().split("/")[2]
            keys = [set_table(address, players) for players in load.tables]
            tables, spent = asyncio.run(play(address, keys, load.pace, seconds))
        finally:
            server.kill()  # so only what had reached the disk counts as stored
            used = os.wait4(server.pid, 0)[2]
        with closing(sqlite3.connect(Path(data, "tables.sqlite3"))) as database:
            stored = [count for (count,) in database.execute("SELECT count(*) - 1 FROM turns GROUP BY at ORDER BY at")]
    lost = sum(max(table.moves - count, 0) for table, count in zip(tables, stored, strict=True))
    megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    delays = [1000 * delay for table in tables for delay in table.delays]
    waits = [wait for table in tables for wait in table.waits_for_bots]
    moves = len(delays) + len(waits)
    cells = [
        load.title,
        f"{moves:,}",
        f"{moves / spent:.0f}",
        lost,
        f"{percentile(delays, 50):.1f}",
        f"{percentile(delays, 95):.1f}",
        f"{percentile(waits, 95):.1f}" if waits else "",
        f"{megabytes:.0f}",
    ]
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
    return percentile(delays, 95), megabytes, lost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=40, help="of play under each load")
    parser.add_argument("--folder", help="for the database, if the temporary folder is not on a real disk")
    options = parser.parse_args()
    print("| load | moves | moves/s | lost | median delay, ms | p95 delay, ms | p95 of a bot's move, s | peak MB |")
    print("| --- " * 8 + "|")
    rows = [measure(load, options.seconds, options.folder) for load in (ALONE, BUSY, *OTHERS)]
    (alone, _, _), (busy, megabytes, _), *_ = rows
    is_met = busy <= MOST_TIMES_ALONE * alone and megabytes < MOST_MEGABYTES and not any(lost for *_, lost in rows)
    print(
        f"\n100 tables of people: {busy / alone:.1f} times the delay of one (at most {MOST_TIMES_ALONE}), "
        f"in {megabytes:.0f} MB (under {MOST_MEGABYTES}): {'met' if is_met else 'MISSED'}."
    )
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
