"""One account's objects, filtered, paged and expanded by Stripe's rules."""

import operator
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from connectors.sandbox.values import Record

_DEFAULT_PAGE, _LARGEST_PAGE, _DEEPEST = 10, 100, 4
_PAGING = ("limit", "starting_after", "page")
_COMPARISONS = {"gt": operator.gt, "gte": operator.ge, "lt": operator.lt, "lte": operator.le}
_RANGE = re.compile(r"(created|arrival_date)\[(gte?|lte?)\]")
_CLAUSE = re.compile(r'(name|email|number)([~:])"([^"\\]+)"')
_SHORTEST_SUBSTRING = 3
# The object at each path, and its filters besides `created`.
LISTS = {
    "balance_transactions": ("balance_transaction", {"payout", "currency"}),
    "charges": ("charge", {"customer"}),
    "checkout/sessions": ("checkout.session", {"payment_intent"}),
    "customers/search": ("customer", {"query"}),
    "disputes": ("dispute", {"charge"}),
    "invoice_payments": ("invoice_payment", {"status", "payment[type]", "payment[payment_intent]"}),
    "invoices": ("invoice", {"customer", "status"}),
    "invoices/search": ("invoice", {"query"}),
    "payouts": ("payout", {"status", "arrival_date"}),
    "refunds": ("refund", {"charge"}),
    "subscriptions": ("subscription", {"customer", "status"}),
}


class StripeFault(Exception):
    def __init__(self, status: int, message: str, code: str | None = None) -> None:
        self.status = status
        kind = "api_error" if status >= 500 else "invalid_request_error"
        self.body = {"error": {"type": kind, "message": message, "code": code}}


class Objects:
    def __init__(self, data: Record) -> None:
        self.by_id: dict[str, Record] = {one["id"]: one for one in data.get("objects", ())}
        self.members: Mapping[str, Sequence[str]] = data.get("payout_members", {})
        self._newest_first: dict[str, list[Record]] = defaultdict(list)
        for one in sorted(self.by_id.values(), key=lambda one: one["created"])[::-1]:
            self._newest_first[one["object"]].append(one)
        # Each page of a long list would otherwise filter the whole of it again.
        self._matching = lru_cache(maxsize=8)(self._filter)

    def get(self, path: str, params: Mapping[str, str]) -> Record:
        wanted = [value.split(".") for name, value in params.items() if name.startswith("expand[")]
        if any(len(steps) > _DEEPEST for steps in wanted):
            raise StripeFault(400, "You cannot expand more than 4 levels of a property.")
        found = self._get(path, {name: value for name, value in params.items() if not name.startswith("expand[")})
        for steps in wanted:
            found = self._expanded(found, steps)
        return found

    def _get(self, path: str, params: Mapping[str, str]) -> Record:
        if path == "balance":
            return self._balance()
        if path in LISTS:
            filters = tuple(sorted((name, value) for name, value in params.items() if name not in _PAGING))
            return _page(path, *self._matching(path, filters), params)
        collection, object_id, *rest = [*path.split("/"), ""]
        if collection not in LISTS or rest not in ([""], ["lines", ""]):
            raise StripeFault(404, f"Unrecognized request URL (GET: /v1/{path}).")
        found = self._one(LISTS[collection][0], object_id, 404)
        lines = found.get("lines", {}).get("data", [])
        if rest == [""]:
            first_page = {"object": "list", "data": lines[:_DEFAULT_PAGE], "has_more": len(lines) > _DEFAULT_PAGE}
            return found | ({"lines": first_page} if lines else {})
        return _page(path, lines, _positions(lines), params)

    def _one(self, kind: str, object_id: str, status: int) -> Record:
        found = self.by_id.get(object_id)
        if found is None or found["object"] != kind:
            raise StripeFault(status, f"No such {kind}: '{object_id}'", "resource_missing")
        return found

    def _balance(self) -> Record:
        sums: dict[str, dict[str, int]] = {"available": defaultdict(int), "pending": defaultdict(int)}
        for row in self._newest_first["balance_transaction"]:
            if row.get("balance_type", "payments") == "payments":
                sums[row.get("status", "available")][row["currency"]] += row["net"]
        return {"object": "balance", "livemode": False} | {
            state: [{"amount": amount, "currency": code} for code, amount in held.items()]
            for state, held in sums.items()
        }

    def _filter(self, path: str, filters: tuple[tuple[str, str], ...]) -> tuple[list[Record], dict[str, int]]:
        kind, allowed = LISTS[path]
        found = self._newest_first[kind]
        if kind == "subscription" and "status" not in dict(filters):
            found = [one for one in found if one["status"] != "canceled"]
        for name, value in filters:
            bound = _RANGE.fullmatch(name)
            if (bound[1] if bound else name) not in {"created", *allowed}:
                raise StripeFault(400, f"Received unknown parameter: {name}", "parameter_unknown")
            if bound:
                found = [one for one in found if _COMPARISONS[bound[2]](one[bound[1]], _integer(name, value))]
            elif name == "payout":
                members = self._members(value)
                found = [one for one in found if one["id"] in members]
            elif name == "query":
                found = [one for one in found if any(_fits(one, clause) for clause in value.split(" OR "))]
            elif (name, value) != ("status", "all"):
                found = [one for one in found if _field(one, name) == value]
        return found, _positions(found)

    def _members(self, payout_id: str) -> set[str]:
        payout = self._one("payout", payout_id, 400)
        if not payout["automatic"]:
            raise StripeFault(400, "Balance transaction history can only be filtered on automatic transfers.")
        return set(self.members.get(payout_id, ())) if payout["reconciliation_status"] == "completed" else set()

    def _expanded(self, node: Any, steps: Sequence[str]) -> Any:
        if isinstance(node, list):
            return [self._expanded(one, steps) for one in node]
        node = self.by_id.get(node, node) if isinstance(node, str) else node
        if not steps or not isinstance(node, dict) or steps[0] not in node:
            return node
        return node | {steps[0]: self._expanded(node[steps[0]], steps[1:])}


def _page(path: str, found: Sequence[Record], positions: Mapping[str, int], params: Mapping[str, str]) -> Record:
    size = _integer("limit", params.get("limit", str(_DEFAULT_PAGE)))
    if not 1 <= size <= _LARGEST_PAGE:
        raise StripeFault(400, f"Invalid limit: must be between 1 and {_LARGEST_PAGE}")
    is_search = path.endswith("/search")
    cursor = params.get("page" if is_search else "starting_after")
    if cursor and cursor not in positions:
        raise StripeFault(400, f"No such object: '{cursor}'", "resource_missing")
    start = positions[cursor] + 1 if cursor else 0
    data, has_more = found[start : start + size], start + size < len(found)
    page = {"object": "list", "url": f"/v1/{path}", "has_more": has_more, "data": list(data)}
    return page | ({"object": "search_result", "next_page": data[-1]["id"] if has_more else None} if is_search else {})


def _positions(found: Iterable[Record]) -> dict[str, int]:
    return {one["id"]: at for at, one in enumerate(found)}


def _integer(name: str, text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise StripeFault(400, f"Invalid integer for {name}: {text}", "parameter_invalid_integer") from None


def _field(one: Record, name: str) -> Any:
    outer, _, inner = name.removesuffix("]").partition("[")
    return one[outer].get(inner) if inner else one.get(outer)


def _fits(one: Record, clause: str) -> bool:
    parts = _CLAUSE.fullmatch(clause)
    if not parts or (parts[2] == "~" and len(parts[3]) < _SHORTEST_SUBSTRING):
        raise StripeFault(400, f"We were unable to parse your search query: {clause}")
    held, wanted = (one.get(parts[1]) or "").casefold(), parts[3].casefold()
    return wanted in held if parts[2] == "~" else wanted == held
