"""Reads one Stripe account through Stripe's SDK. It can only GET. Objects come back as plain JSON."""

import re
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any
from urllib.parse import quote

import stripe

Record = dict[str, Any]

API_URL = "https://api.stripe.com"
DASHBOARD_URL = "https://dashboard.stripe.com"
_KEY = re.compile(r"[rs]k_(live|test)_[\w-]{8,250}", re.ASCII)
_PERMISSION = re.compile(r"\brak_[a-z_]+")
_PAGE = 100
_TIMEOUT_SECONDS = (5, 30)
_PAUSES = (0.5, 1.0, 2.0)

stripe.enable_telemetry = False


class StripeUnavailable(Exception):
    """Its text is for the user, and never holds any part of the key."""


class Stripe:
    def __init__(self, key: str, base_url: str, *, sleep: Callable[[float], None] = time.sleep) -> None:
        if not _KEY.fullmatch(key):
            raise StripeUnavailable("That isn't a Stripe secret key. Use a restricted key, which starts with `rk_`.")
        self._sleep = sleep
        self._client = stripe.StripeClient(
            key,
            base_addresses={"api": base_url},
            max_network_retries=0,
            http_client=stripe.RequestsClient(timeout=_TIMEOUT_SECONDS),
        )

    def find(self, collection: str, object_id: str, **params: Any) -> Record | None:
        return self._get(f"{collection}/{quote(object_id, safe='')}", params)

    def get(self, path: str, **params: Any) -> Record:
        found = self._get(path, params)
        if found is None:
            raise StripeUnavailable("Stripe no longer has a record that it just listed. Try again.")
        return found

    def each(self, path: str, **params: Any) -> Iterator[Record]:
        """Newest first, and fetched only as far as it is read."""
        return (one for page in self._pages(path, params) for one in page)

    def search(self, collection: str, clauses: Sequence[tuple[str, str, str]]) -> list[Record]:
        """The first 100 objects that fit any (field, operator, text). Text that would need escaping is left out."""
        query = " OR ".join(f'{field}{how}"{text}"' for field, how, text in clauses if not set(text) & set('"\\'))
        return list(self.get(f"{collection}/search", query=query, limit=_PAGE)["data"]) if query else []

    def invoice_payments(self, intents: Collection[str], latest: int) -> Iterator[tuple[str, Record]]:
        """Each payment intent that paid an invoice, with its invoice payment. All were made by the time `latest`."""
        return self._of_intents(
            "invoice_payments",
            {"status": "paid", "expand": ["data.invoice"]},
            intents,
            {"lte": latest},
            lambda one: one["payment"].get("payment_intent"),
            lambda intent: {"payment": {"type": "payment_intent", "payment_intent": intent}},
        )

    def checkout_sessions(self, intents: Collection[str], earliest: int, latest: int) -> Iterator[tuple[str, Record]]:
        return self._of_intents(
            "checkout/sessions",
            {},
            intents,
            {"gte": earliest, "lte": latest},
            lambda one: one.get("payment_intent"),
            lambda intent: {"payment_intent": intent},
        )

    def _of_intents(
        self,
        path: str,
        params: Record,
        intents: Collection[str],
        created: Record,
        intent_of: Callable[[Record], str | None],
        only: Callable[[str], Record],
    ) -> Iterator[tuple[str, Record]]:
        """Stripe looks up one intent a call, and an invoice may be any age when it is paid.

        So this pages back through the list until asking for each of the rest would cost no more than it has spent.
        """
        missing = set(intents)
        for spent, page in enumerate(self._pages(path, params | {"created": created}) if missing else (), 1):
            for one in page:
                if (intent := intent_of(one)) and intent in missing:
                    missing.remove(intent)
                    yield intent, one
            if len(page) == _PAGE and len(missing) <= spent:
                for intent in sorted(missing):
                    yield from ((intent, one) for one in self.get(path, **params | only(intent))["data"][:1])
                return

    def _pages(self, path: str, params: Record) -> Iterator[list[Record]]:
        cursor: Record = {}
        while True:
            page = self.get(path, limit=_PAGE, **params | cursor)
            yield page["data"]
            if not page["has_more"]:
                return
            cursor = {"starting_after": page["data"][-1]["id"]}

    def _get(self, path: str, params: Record) -> Record | None:
        """The SDK doesn't retry a 429, so all retrying is here. Its object wrappers are slow, and not needed."""
        pauses = iter(_PAUSES)
        while True:
            try:
                return dict(self._client.raw_request("get", f"/v1/{path}", **params).data)
            except (stripe.RateLimitError, stripe.APIConnectionError, stripe.APIError) as error:
                if (pause := next(pauses, None)) is None:
                    raise StripeUnavailable(_explain(error)) from None
                self._sleep(pause)
            except stripe.StripeError as error:
                if error.http_status == 404 and error.code == "resource_missing":
                    return None
                raise StripeUnavailable(_explain(error)) from None


def _explain(error: stripe.StripeError) -> str:
    """Stripe's own messages quote part of the key, so only a permission's name or an error code is passed on."""
    match error:
        case stripe.AuthenticationError():
            return "Stripe doesn't accept the key. An admin can enter a new one on the Sources page."
        case stripe.PermissionError():
            needed = " and ".join(dict.fromkeys(_PERMISSION.findall(str(error)))) or "read access"
            return f"The Stripe key lacks a permission ({needed}). Add it to the key in Stripe, and try again."
        case stripe.RateLimitError():
            return "Stripe is limiting requests. Try again in a minute."
        case stripe.APIConnectionError() | stripe.APIError():
            return "Stripe can't be reached just now. Try again in a few minutes."
    return f"Stripe refused the request ({error.code or error.http_status})."
