"""Runs an ASGI app on loopback, so that tests reach it over real HTTP."""

from contextlib import contextmanager

from app.hosting import listening, serving


@contextmanager
def serve(asgi_app):
    """Yields the base URL, such as http://127.0.0.1:49152. The app's lifespan runs."""
    with listening(0) as listener, serving(asgi_app, listener) as url:
        yield url
