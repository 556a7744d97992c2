"""Runs an ASGI app on loopback, so that tests reach it over real HTTP."""

import asyncio
import socket
import threading
import time
from contextlib import contextmanager

import uvicorn


class _Server(uvicorn.Server):
    """Stops when told, where uvicorn would notice at its next tenth-of-a-second tick."""

    def __init__(self, config):
        super().__init__(config)
        self.stop = threading.Event()

    async def main_loop(self):
        await self.on_tick(0)
        await asyncio.to_thread(self.stop.wait)


@contextmanager
def serve(asgi_app):
    """Yields the base URL, such as http://127.0.0.1:49152. The app's lifespan runs."""
    server = _Server(uvicorn.Config(asgi_app, log_config=None, access_log=False, timeout_graceful_shutdown=2))
    # With the protocol named, asyncio turns off Nagle's algorithm, which otherwise adds 40 ms to each reply.
    with socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP) as listener:
        listener.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            while not server.started:
                if not thread.is_alive():
                    raise RuntimeError("The test server stopped while starting. See the captured log.")
                time.sleep(0.002)
            yield url
        finally:
            server.stop.set()
            thread.join()
