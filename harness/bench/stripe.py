"""`python -m harness.bench.stripe [ROWS ...]`: stages one payout of that many rows, through HTTP and Stripe's SDK."""

import gc
import sys
import time
import tracemalloc
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import httpx2

from app.demo import run_demo
from connectors.sandbox import builtin_company
from connectors.sandbox.stripe import StripeAccount
from connectors.stripe import Stripe

_TODAY = date(2026, 6, 15)
_START = datetime(2026, 5, 30, tzinfo=UTC)


def _payout(account: StripeAccount, rows: int, arrival: date) -> None:
    """Across a month end: Checkout sales with tax, Stripe invoices, plain charges, and one refund in twenty."""
    random, sale = Random(rows), None
    customers = [account.customer(_START, f"Buyer {number}") for number in range(rows // 10 + 1)]
    start = _START + timedelta(days=arrival.day - 10) * 4
    for number in range(rows):
        at, cents = start + timedelta(days=3) * (number / rows), random.randint(500, 50_000)
        buyer = random.choice(customers)
        if sale and number % 20 == 19:
            account.refund(at, sale)
        elif number % 3 == 0:
            sale = account.checkout(at, cents, cents // 12, buyer)
        elif number % 3 == 1:
            sale = account.pay(at, account.invoice(at, buyer, f"B-{number}", [("Plan", cents, at, at)], cents // 12))
        else:
            sale = account.charge(at, cents, buyer)
    account.payout(start + timedelta(days=3, hours=1), arrival)


def measure(rows: int) -> str:
    """Memory is traced on a second payout, since tracing slows everything and the first one's rows are cached."""
    account, company = StripeAccount(seed=str(rows)), builtin_company(_TODAY)
    for day in (10, 11):
        _payout(account, rows, date(2026, 6, day))
    company["Account"].append({"Id": "900", "Name": "Refunds", "AccountType": "Income"})
    calls: list[tuple[float, float]] = []
    untimed = Stripe.get

    def timed(stripe: Stripe, path: str, **params: Any) -> Any:
        wall, cpu = time.perf_counter(), time.process_time()
        found = untimed(stripe, path, **params)
        calls.append((time.perf_counter() - wall, time.process_time() - cpu))
        return found

    with (
        TemporaryDirectory() as folder,
        run_demo([company | {"Stripe": account.data}], Path(folder), today=lambda: _TODAY) as demo,
        httpx2.Client(headers={"Authorization": f"Bearer {demo.ready['token']}"}, timeout=3600) as http,
        patch.object(Stripe, "get", timed),
    ):
        url = f"{demo.ready['url']}/api/companies/{demo.ready['companies'][0]['id']}/messages"

        def stage(text: str) -> None:
            reply = http.post(url, json={"text": text}).raise_for_status().json()["replies"][-1]
            if reply["kind"] != "card":
                raise SystemExit(f"“{text}” gave no card: {reply['text']}")

        http.post(url, json={"text": "stripe balance"})
        calls.clear()
        # The stand-in shares this process, and the collector would walk all of its objects on the service's time.
        gc.freeze()
        wall, cpu = time.perf_counter(), time.process_time()
        stage("book stripe payout 6/10")
        wall, cpu, count = time.perf_counter() - wall, time.process_time() - cpu, len(calls)
        source_wall, source_cpu = map(sum, zip(*calls, strict=True))
        tracemalloc.start()
        stage("book stripe payout 6/11")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        gc.unfreeze()
    return (
        f"{rows:,} rows: {wall:.1f} s ({cpu:.1f} CPU s) with {count:,} calls to Stripe; "
        f"{wall - source_wall:.1f} s ({cpu - source_cpu:.2f} CPU s) beyond those; {peak / 1e6:.0f} MB at the peak"
    )


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or ("10000", "100000")):
        print(measure(size), flush=True)
