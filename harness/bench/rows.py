"""Times the staging of a long sheet through HTTP: `python -m harness.bench.rows 5000 50000`."""

import csv
import io
from datetime import timedelta
from random import Random

import openpyxl

from connectors.sandbox import builtin_company
from connectors.sandbox.sheets import SPREADSHEETS
from harness.bench.service import TODAY, print_each, talking_to, timed_message
from payload_builders.plan import Record


def invoice_rows(company: Record, count: int) -> list[list[object]]:
    random, customers = Random(count), [one["FullyQualifiedName"] for one in company["Customer"]]
    rows: list[list[object]] = [["Date", "Customer", "Item", "Hours", "Rate", "Description"]]
    for number in range(count):
        day, item = TODAY - timedelta(days=random.randrange(90)), random.choice(("Consulting", "Design"))
        rate = random.randrange(9001, 20000, 2) / 100
        rows.append([day.isoformat(), random.choice(customers), item, random.randint(1, 9), rate, f"Job {number}"])
    return rows


def measure(kind: str, count: int) -> str:
    """The time is the whole of the message that gives the card."""
    company = builtin_company(TODAY)
    rows = invoice_rows(company, count)
    next(iter(company[SPREADSHEETS].values()))["tabs"]["Invoices"] = rows if kind == "sheet" else []
    with talking_to(company) as http:
        files = (
            [] if kind == "sheet" else [http.post(f"uploads?name=rows.{kind}", content=_file(kind, rows)).json()["id"]]
        )
        thread = http.post("messages", json={"text": "import invoices", "files": files}).json()["thread"]
        replies, cost = timed_message(http, text="yes", thread=thread)
    if len(replies[-1].get("writes", ())) != count:
        raise RuntimeError(f"Not every row was staged: {replies[-1]['text']}")
    return f"{kind:5} {count:7,} rows  {cost}"


def _file(kind: str, rows: list[list[object]]) -> bytes:
    if kind == "csv":
        csv.writer(text := io.StringIO()).writerows(rows)
        return text.getvalue().encode()
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


if __name__ == "__main__":
    print_each(measure, ("sheet", "csv", "xlsx"), [5000])
