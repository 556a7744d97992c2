"""Loading certificates is slow and takes memory, so every company's client shares one set."""

from functools import cache
from ssl import SSLContext

import httpx2


@cache
def trusted_certificates() -> SSLContext:
    return httpx2.create_ssl_context()
