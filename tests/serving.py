"""Real servers on loopback, and devices to talk to them."""

import asyncio
import json
import secrets
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from hashlib import sha256
from threading import Thread

import httpx
from websockets.sync.client import connect

from shutthebox.server.guard import COOKIE
from shutthebox.server.run import Server
from shutthebox.server.settings import Settings
from shutthebox.server.store import Store
from shutthebox.table.commands import starting
from tests.games import NAMES
from tests.phones import TODAY, Playing, writes_for
from tests.table.tables import after, table_of


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


@contextmanager
def serving(folder, port=0, **settings):
    """A server in a thread of this process, where its clocks can be set short."""
    server = Server(Settings(folder, port, **{"bot_pause": 0.01, **settings}))
    thread = Thread(target=server.run)
    thread.start()
    server.address = server.settings.local_address
    try:
        eventually(lambda: server.uvicorn.started)
        yield server
    finally:
        server.uvicorn.should_exit = True
        thread.join()


class Process:
    """The real command, which can be killed and started again on the same port."""

    def __init__(self, folder, *flags, port=None):
        self.port = port or free_port()
        self.address = f"http://127.0.0.1:{self.port}"
        self.command = [sys.executable, "-m", "shutthebox", "serve", "--data", folder, *flags]

    def __enter__(self):
        command = [*self.command, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.greeting = self.process.stdout.readline().decode()
        assert self.address in self.greeting
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.output = self.process.communicate()[0].decode()

    def crash_and_restart(self):
        self.__exit__()
        self.__enter__()


class Device(Playing):
    """One browser's worth of cookies."""

    def __init__(self, server, key=None, source=None, **options):
        """`source` is another address of this machine to come from, such as 127.0.0.2."""
        self.key = key or secrets.token_urlsafe(32)
        self.server, self.address = server, server.address
        self.headers = {"Cookie": f"{COOKIE}={self.key}"} | options.pop("headers", {})
        self.http = httpx.Client(
            base_url=server.address,
            headers=self.headers,
            trust_env=False,
            timeout=30,
            transport=httpx.HTTPTransport(verify=False, local_address=source),
        )

    def get(self, path, status=200):
        return self._checked(self.http.get(path), status)

    def post(self, path, status=200, /, **body):
        return self._checked(self.http.post(path, json=body), status)

    def _checked(self, response, status):
        assert response.status_code == status, response.text
        return response.json()

    def ask(self, name, file=None, /, **fields):
        return self._checked(self.page(name, file, **fields), 200)

    def page(self, name, file=None, /, **fields):
        body = {"json": fields} if file is None else {"content": file}
        return self.http.post(f"/page/{name}?today={TODAY}", **body)

    # What a program can do too, it does by the manual's routes.

    def look(self, view):
        return self.get(f"/api/tables/{view['id']}")

    def send(self, view, route, status=200, /, **body):
        return self.post(f"/api/tables/{view['id']}/{route}", status, **body)

    def act(self, view, seat=None, status=200, **action):
        seat = view["to_move"][0] if seat is None else seat
        return self.send(
            view, "actions", status, seat=seat, step=view["seats"][seat]["step"], **action
        )

    def watch(self, view, **options):
        url = f"{self.address.replace('http', 'ws')}/api/tables/{view['id']}/live"
        return connect(url, additional_headers=self.headers, proxy=None, **options)


def next_view(socket):
    while "revision" not in (message := json.loads(socket.recv(20))):
        pass
    return message


def scripted(device, script="", players=2, dice="app", open=False, names=NAMES, **rules):
    table = table_of(
        *names[:players], device=device, dice_kind=dice, open=open, hints=True, **rules
    )
    return after(starting.start(table, device, {}), script)


def plant(folder, key, script="", **table):
    """Stores a table with a scripted game, which no client of an app-dice table could arrange."""
    return keep(folder, scripted(sha256(key.encode()).hexdigest()[:32], script, **table))


def keep(folder, table):
    with closing(Store(folder)) as store, ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, store.commit(writes_for(table, time.time()))).result()
    return table.id
