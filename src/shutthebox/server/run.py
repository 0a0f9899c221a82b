"""Listening on a port."""

import errno
import signal
import socket
import sys
from contextlib import ExitStack
from dataclasses import replace

import uvicorn

from shutthebox.engine.errors import ShutTheBoxError
from shutthebox.server import protocols
from shutthebox.server.app import make_app
from shutthebox.server.driver import Driver
from shutthebox.server.folder_lock import FolderLock
from shutthebox.server.limits import MESSAGE_BYTES, Rates
from shutthebox.server.settings import Settings


class Server:
    """A server, which holds its port and its database from the moment that it is made.

    A browser that connects before `run` is kept waiting, and not refused.
    """

    def __init__(self, settings: Settings) -> None:
        with ExitStack() as held:
            lock = FolderLock(settings.data)
            held.callback(lock.release)
            self._socket = held.enter_context(_listen(settings))
            self.settings = settings = replace(settings, port=self._socket.getsockname()[1])
            lock.announce(settings.port)
            self.rates = Rates()
            self.driver = Driver(settings, self.rates)
            self._held = held.pop_all()
        self.uvicorn = uvicorn.Server(
            uvicorn.Config(
                make_app(self.driver, self.rates),
                log_level="warning",
                access_log=False,  # A table's address lets anyone watch it.
                server_header=False,
                proxy_headers=bool(settings.url and not settings.address_header),
                http=protocols.Http,
                ws=protocols.Socket,
                ws_max_size=MESSAGE_BYTES,
                ws_ping_interval=settings.heartbeat,
                ws_ping_timeout=2 * settings.heartbeat,
                timeout_keep_alive=60,
                timeout_graceful_shutdown=2,
            )
        )

    def run(self) -> None:
        with self._held:
            self.uvicorn.run([self._socket])

    def stop_on_signals(self) -> None:
        """Makes a container's stop, and closing the terminal's window, as clean as Ctrl-C."""

        def stop(*_: object) -> None:
            self.uvicorn.should_exit = True

        signal.signal(signal.SIGTERM, stop)
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup
            signal.signal(signal.SIGHUP, stop)


def _listen(settings: Settings) -> socket.socket:
    try:
        address = "0.0.0.0" if settings.share else "127.0.0.1"
        listener = socket.create_server((address, settings.port), backlog=2048)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise ShutTheBoxError(
                f"Port {settings.port} cannot be used: {error.strerror}"
            ) from None
        raise ShutTheBoxError(
            f"Port {settings.port} is busy: if the game is already running, open "
            f"{settings.local_address}, or else choose another with shutthebox serve --port"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
