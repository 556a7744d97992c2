"""Serves an ASGI app from a background thread."""

import asyncio
import gc
import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp

LOOPBACK = "127.0.0.1"
_EVERY_ADDRESS = {"0.0.0.0", "::"}
# At Python's own 700, the collector walks all that a long import has built again and again, and frees nothing.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class PortUnavailable(Exception):
    """Its text says what to do."""


class _Server(uvicorn.Server):
    """Says when it is up, and stops when told, where uvicorn would be polled for both."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.settled, self.stop = threading.Event(), threading.Event()

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        try:
            super().run(sockets)
        finally:
            self.settled.set()

    async def main_loop(self) -> None:
        self.settled.set()
        await asyncio.to_thread(self.stop.wait)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if self.server_state.tasks or self.server_state.connections:
            await super().shutdown(sockets)
        else:
            # With nobody connected, uvicorn's pause for connections to close is wasted.
            await self.lifespan.shutdown()


def collect_rarely() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


@contextmanager
def listening(port: int, host: str = LOOPBACK) -> Iterator[socket.socket]:
    """Port 0 picks a free one."""
    try:
        bound = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise PortUnavailable(f"Can't listen on {host} port {port}: {error.strerror}. Choose another port.") from None
    # With the protocol named, asyncio turns off Nagle's algorithm, which otherwise adds 40 ms to each reply.
    with socket.socket(bound.family, bound.type, socket.IPPROTO_TCP, bound.detach()) as listener:
        yield listener


@contextmanager
def serving(app: ASGIApp, listener: socket.socket, *, grace_seconds: int = 2) -> Iterator[str]:
    """Yields the base URL. At the end it takes no more requests, and lets those in hand finish."""
    host, port = listener.getsockname()[:2]
    host = "localhost" if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    # There is no access log, since a sign-in link carries its token in the URL.
    logging.getLogger("uvicorn.access").disabled = True
    collect_rarely()
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        date_header=False,
        ws="none",
        timeout_keep_alive=30,
        timeout_graceful_shutdown=grace_seconds,
    )
    server = _Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name=f"http-{port}", daemon=True)
    thread.start()
    try:
        server.settled.wait()
        if not server.started:
            raise RuntimeError("The server stopped while starting. See the log.")
        yield f"http://{host}:{port}"
    finally:
        server.stop.set()
        thread.join()
