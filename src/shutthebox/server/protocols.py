"""uvicorn's HTTP and WebSocket protocols, with the limits that it has no setting for."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from shutthebox.server import limits

WORTH_COMPRESSING = 6000  # characters, which is the view of a table of about five


class Http(HttpToolsProtocol):
    _head_bytes = 0  # received since the end of the last head, or the last piece of a body

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        address, most = self.client[0] if self.client else "", limits.CONNECTIONS_PER_ADDRESS
        if len(self.connections) > most and not limits.may_be_a_proxy(address):
            others = (getattr(each, "client", None) for each in self.connections)
            if sum(each[0] == address for each in others if each) > most:
                transport.abort()

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > limits.HEAD_BYTES:
            self.transport.abort()

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        if len(self.pipeline) < limits.PIPELINED:
            super().on_headers_complete()
        else:
            self.transport.abort()

    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        del self.parser  # The parser and this protocol refer to each other, which is a cycle.

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)


class Socket(WebSocketsSansIOProtocol):
    async def send(self, message: Any) -> None:
        """Sends a message, uncompressed if it is small.

        Compressing the small ones would take a tenth of the server's time.
        """
        if not 0 < len(message.get("text") or "") < WORTH_COMPRESSING:
            await super().send(message)
            return
        await self.writable.wait()  # so that nothing else can be sent meanwhile
        extensions, self.conn.extensions = self.conn.extensions, []
        try:
            await super().send(message)
        finally:
            self.conn.extensions = extensions
