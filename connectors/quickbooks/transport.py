"""One call to QuickBooks: throttled, signed, retried, and honest about whether a write may have landed."""

import logging
import random
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import quote

import httpx2
import simplejson

from connectors.quickbooks.errors import OutcomeUnknown, QuickBooksError, Rejected, Unauthorized, Unavailable
from connectors.quickbooks.faults import INCONCLUSIVE_CODES, error_for, fault_in, fault_in_xml, unknown_outcome
from connectors.quickbooks.limits import Limits, Throttle
from connectors.quickbooks.tls import trusted_certificates
from connectors.quickbooks.tokens import TokenSource

MINOR_VERSION = "75"
_MAX_CONNECTIONS = 10
_NEVER_SENT = (
    httpx2.ConnectError,
    httpx2.ConnectTimeout,
    httpx2.PoolTimeout,
    httpx2.ProxyError,
    httpx2.UnsupportedProtocol,
)

log = logging.getLogger(__name__)
T = TypeVar("T")


@dataclass(frozen=True)
class Call:
    """A read, or a write if it has a body. Every attempt sends exactly this."""

    path: str
    params: Mapping[str, str] = field(default_factory=dict)
    body: bytes | None = None
    content_type: str = "application/json"


@dataclass(frozen=True)
class Reply:
    body: dict[str, Any]
    intuit_tid: str | None
    after_unknown: bool


@dataclass(frozen=True)
class Exchange:
    """One HTTP request. `status` is None if no reply came."""

    method: str
    path: str
    status: int | None
    intuit_tid: str | None
    seconds: float


class Transport:
    def __init__(
        self, base_url: str, realm: str, tokens: TokenSource, limits: Limits, observer: Callable[[Exchange], None]
    ) -> None:
        self._tokens, self._observer = tokens, observer
        self._limits = limits
        self._throttles = _throttles((limits.per_minute, 60), (limits.per_second, 1))
        self._batch_throttles = _throttles((limits.batches_per_minute, 60)) + self._throttles
        self._http = httpx2.Client(
            base_url=f"{base_url.rstrip('/')}/v3/company/{quote(realm, safe='')}/",
            headers={"Accept": "application/json"},
            timeout=httpx2.Timeout(limits.reply_seconds, connect=limits.connect_seconds),
            limits=httpx2.Limits(max_connections=_MAX_CONNECTIONS),
            verify=trusted_certificates(),
        )

    def close(self) -> None:
        self._http.close()

    def call(self, call: Call, read: Callable[[Reply], T]) -> T:
        """Sends until `read` makes sense of a reply. A reply of the wrong shape counts as a lost one."""
        may_have_landed = renewed = False
        attempts = 0
        while True:
            token = ""
            response = None
            try:
                token = self._tokens.access_token()
                response = self._send(call, token)
                return _read(response, read, may_have_landed)
            except Rejected as error:
                if may_have_landed and error.code in INCONCLUSIVE_CODES:
                    raise unknown_outcome(error.intuit_tid) from error
                raise
            except Unauthorized as error:
                if renewed or not token or not self._tokens.discard(token):
                    raise _final(error, may_have_landed) from None
                renewed = True
            except (Unavailable, OutcomeUnknown) as error:
                may_have_landed |= call.body is not None and isinstance(error, OutcomeUnknown)
                attempts += 1
                pause = max(self._backoff(attempts), _retry_after(response))
                if attempts >= self._limits.attempts or pause > self._limits.longest_pause_seconds:
                    raise _final(error, may_have_landed) from None
                time.sleep(pause)

    def _backoff(self, attempts: int) -> float:
        pause = self._limits.first_pause_seconds * 2.0 ** (attempts - 1) * random.uniform(1, 1.5)
        return min(pause, self._limits.longest_pause_seconds)

    def _send(self, call: Call, token: str) -> httpx2.Response:
        if not (token and token.isascii() and token.isprintable() and " " not in token):
            raise Unauthorized("The QuickBooks access token is empty or holds stray characters. Enter it again.")
        for throttle in self._batch_throttles if call.path == "batch" else self._throttles:
            time.sleep(throttle.reserve())
        method = "GET" if call.body is None else "POST"
        started = time.monotonic()
        try:
            response = self._http.request(
                method,
                call.path,
                params={**call.params, "minorversion": MINOR_VERSION},
                content=call.body,
                headers={"Authorization": f"Bearer {token}", "Content-Type": call.content_type},
            )
        except httpx2.HTTPError as error:
            log.warning("%s %s: %s", method, call.path, type(error).__name__)
            self._observer(Exchange(method, call.path, None, None, time.monotonic() - started))
            if isinstance(error, _NEVER_SENT):
                raise Unavailable("QuickBooks can't be reached. Check the connection and try again.") from None
            raise unknown_outcome() from None
        level = logging.DEBUG if response.is_success else logging.INFO
        trace = response.headers.get("intuit_tid")
        log.log(level, "%s %s: HTTP %d, intuit_tid %s", method, call.path, response.status_code, trace)
        self._observer(Exchange(method, call.path, response.status_code, trace, time.monotonic() - started))
        return response


def _throttles(*rates: tuple[int | None, float]) -> list[Throttle]:
    return [Throttle(count, seconds) for count, seconds in rates if count]


def _read(response: httpx2.Response, read: Callable[[Reply], T], after_unknown: bool) -> T:
    intuit_tid = response.headers.get("intuit_tid")
    try:
        body = simplejson.loads(response.content, use_decimal=True)
    except ValueError:
        body = None
    if not isinstance(body, dict):
        raise error_for(response.status_code, fault_in_xml(response.text), intuit_tid)
    fault = fault_in(body)
    if fault or not response.is_success:
        raise error_for(response.status_code, fault, intuit_tid)
    try:
        return read(Reply(body, intuit_tid, after_unknown))
    except (LookupError, TypeError, ValueError, AttributeError):
        raise unknown_outcome(intuit_tid) from None


def _retry_after(response: httpx2.Response | None) -> int:
    seconds = "" if response is None else response.headers.get("retry-after", "")
    return int(seconds) if seconds.isdecimal() else 0


def _final(error: QuickBooksError, may_have_landed: bool) -> QuickBooksError:
    if may_have_landed:
        if isinstance(error, OutcomeUnknown):
            return error
        unknown = unknown_outcome()
        return OutcomeUnknown(f"{unknown} On the next try: {error}", intuit_tid=error.intuit_tid)
    if isinstance(error, OutcomeUnknown):
        return Unavailable("QuickBooks is not answering properly. Try again in a minute.", intuit_tid=error.intuit_tid)
    return error
