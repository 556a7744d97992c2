"""Times the import of a long statement through HTTP: `python -m harness.bench.statements 10000 100000`."""

import random
import time
from datetime import date, timedelta
from decimal import Decimal
from typing import Any
from unittest.mock import patch

from connectors.quickbooks import QuickBooks
from connectors.sandbox import builtin_company
from harness.bench.service import TODAY, print_each, talking_to, timed_message
from payload_builders.plan import Record

_FIRST, _DAYS = date(2026, 5, 1), 31
_UNBOOKED_SHARE = 50
_BANK = {"Id": "900", "Name": "Busy Bank", "AccountType": "Bank", "AccountSubType": "Checking", "Active": True}


def month_of(company: Record, rows: int) -> dict[str, bytes]:
    """A month as CSV and as OFX. The company gets all but one row in fifty. A fifth of the amounts are the same."""
    dice = random.Random(rows)
    names = sorted({"".join(dice.choices("abcdefghij", k=7)).title() for _ in range(300)})
    vendors = [{"Id": str(9000 + at), "DisplayName": name, "Active": True} for at, name in enumerate(names)]
    cost = {"AccountRef": {"value": next(one["Id"] for one in company["Account"] if one["AccountType"] == "Expense")}}
    table, tags, balance = ["Date,Description,Amount,Balance"], [], Decimal(0)
    for at in range(rows):
        day, vendor = _FIRST + timedelta(at * _DAYS // rows), dice.choice(vendors)
        amount = Decimal(999 if at % 5 == 0 else dice.randint(100, 200_000)).scaleb(-2)
        balance -= amount
        table.append(f"{day},POS PURCHASE {vendor['DisplayName']} #{at},{-amount},{balance}")
        tags.append(
            f"<STMTTRN><DTPOSTED>{day:%Y%m%d}<TRNAMT>{-amount}<NAME>POS {vendor['DisplayName']} #{at}</STMTTRN>"
        )
        if at % _UNBOOKED_SHARE != 1:
            line = {"DetailType": "AccountBasedExpenseLineDetail", "AccountBasedExpenseLineDetail": cost}
            company["Purchase"].append(
                {
                    "Id": str(100_000 + at),
                    "TxnDate": str(max(_FIRST, day - timedelta(dice.randint(0, 3)))),
                    "PaymentType": "Cash",
                    "AccountRef": {"value": _BANK["Id"]},
                    "EntityRef": {"value": vendor["Id"], "type": "Vendor"},
                    "TotalAmt": amount,
                    "Line": [line | {"Amount": amount}],
                }
            )
    company["Vendor"] += vendors
    company["Account"].append(_BANK | {"CurrentBalance": sum(-one["TotalAmt"] for one in _spent(company))})
    ofx = f"<OFX><STMTRS>{''.join(tags)}<LEDGERBAL><BALAMT>{balance}</LEDGERBAL></STMTRS></OFX>"
    return {"csv": "\n".join(table).encode(), "ofx": ofx.encode()}


def _spent(company: Record) -> list[Record]:
    return [one for one in company["Purchase"] if one["AccountRef"]["value"] == _BANK["Id"]]


def measure(kind: str, rows: int) -> str:
    """The time is the whole of one message: reading, fetching the ledger, matching, storing and staging the rest."""
    company, fetching, untimed = builtin_company(TODAY), [], QuickBooks.report
    content = month_of(company, rows)[kind]

    def timed(quickbooks: QuickBooks, name: str, **params: Any) -> Record:
        cpu = time.process_time()
        report = untimed(quickbooks, name, **params)
        fetching.append(time.process_time() - cpu)
        return report

    with talking_to(company) as http, patch.object(QuickBooks, "report", timed):
        file = http.post(f"uploads?name=may.{kind}", content=content).json()["id"]
        replies, cost = timed_message(http, text="busy bank statement, opening balance 0", files=[file])
    if not any(f"{len(_spent(company)):,} of {rows:,} rows match" in reply["text"] for reply in replies):
        raise RuntimeError(f"The rows weren't matched: {[reply['text'] for reply in replies]}")
    return f"{kind:3} {rows:7,} rows  {cost}  ({sum(fetching):.2f} CPU s is QuickBooks' ledger report)"


if __name__ == "__main__":
    print_each(measure, ("csv", "ofx"), [10_000])
