"""How long a long statement takes to read and match: `python -m harness.bench.statements [ROWS…]`."""

import random
import sys
import time
from datetime import date, timedelta
from decimal import Decimal

from app.statements.files import read_statement
from payload_builders.statements.register import Entry, Register
from payload_builders.statements.statement import Statement
from payload_builders.statements.tie_out import tie_out

_FIRST, _DAYS = date(2026, 3, 1), 31
_UNBOOKED_SHARE = 50


def month_of(rows: int) -> tuple[dict[str, bytes], Register]:
    """A month as CSV and as OFX, and books that lack one row in fifty. A fifth of the amounts are the same."""
    dice = random.Random(rows)
    payees = ["".join(dice.choices("abcdefghij", k=7)).title() for _ in range(300)]
    table, tags, entries, balance = ["Date,Description,Amount,Balance"], [], [], Decimal(0)
    for at in range(rows):
        day, payee = _FIRST + timedelta(at * _DAYS // rows), dice.choice(payees)
        amount = Decimal(-999 if at % 5 == 0 else -dice.randint(100, 200_000)).scaleb(-2)
        balance += amount
        table.append(f"{day},POS PURCHASE {payee} #{at},{amount},{balance}")
        tags.append(f"<STMTTRN><DTPOSTED>{day:%Y%m%d}<TRNAMT>{amount}<NAME>POS {payee} #{at}</STMTTRN>")
        if at % _UNBOOKED_SHARE != 1:
            entries.append(
                Entry(max(_FIRST, day - timedelta(dice.randint(0, 3))), amount, "Expense", str(at), name=payee)
            )
    ofx = f"<OFX><STMTRS>{''.join(tags)}<LEDGERBAL><BALAMT>{balance}</LEDGERBAL></STMTRS></OFX>"
    files = {"CSV": "\n".join(table).encode(), "OFX": ofx.encode()}
    return files, Register(Decimal(0), sorted(entries, key=lambda entry: entry.day))


def main() -> None:
    for rows in map(int, sys.argv[1:] or ("10000", "100000")):
        files, register = month_of(rows)
        for name, content in files.items():
            wall, cpu = time.perf_counter(), time.process_time()
            read = read_statement(content, {})
            last, closing = _FIRST + timedelta(_DAYS - 1), read.closing or Decimal(0)
            (tie,) = tie_out([Statement("", "", _FIRST, last, Decimal(0), closing, read.lines)], register, (), ())
            seconds = f"{time.process_time() - cpu:.2f} s CPU, {time.perf_counter() - wall:.2f} s wall"
            print(f"{rows:,} rows of {name}: {len(tie.pairs):,} matched, {len(tie.unbooked):,} unbooked, {seconds}")


if __name__ == "__main__":
    main()
