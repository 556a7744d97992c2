"""Times the staging of a long sheet through HTTP: `python -m harness.bench.rows 5000 50000`."""

import csv
import io
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import httpx2
import openpyxl

from app.demo import run_demo
from connectors.sandbox import builtin_company
from connectors.sandbox.sheets import SPREADSHEETS
from payload_builders.plan import Record

_TODAY = date(2026, 6, 15)
_KINDS = ("sheet", "csv", "xlsx")


def invoice_rows(company: Record, count: int) -> list[list[object]]:
    random, customers = Random(count), [one["FullyQualifiedName"] for one in company["Customer"]]
    rows: list[list[object]] = [["Date", "Customer", "Item", "Hours", "Rate", "Description"]]
    for number in range(count):
        day, item = _TODAY - timedelta(days=random.randrange(90)), random.choice(("Consulting", "Design"))
        rate = random.randrange(9001, 20000, 2) / 100
        rows.append([day.isoformat(), random.choice(customers), item, random.randint(1, 9), rate, f"Job {number}"])
    return rows


def measure(kind: str, count: int) -> str:
    """The time is the whole of the message that gives the card. It includes the stand-in's, so it is an upper bound."""
    company = builtin_company(_TODAY)
    rows = invoice_rows(company, count)
    next(iter(company[SPREADSHEETS].values()))["tabs"]["Invoices"] = rows if kind == "sheet" else []
    with TemporaryDirectory() as folder, run_demo([company], Path(folder), today=lambda: _TODAY) as demo:
        url = f"{demo.ready['url']}/api/companies/{demo.ready['companies'][0]['id']}"
        headers = {"Authorization": f"Bearer {demo.ready['token']}"}
        with httpx2.Client(base_url=url, headers=headers, timeout=900, trust_env=False) as http:
            files = (
                []
                if kind == "sheet"
                else [http.post(f"uploads?name=rows.{kind}", content=_file(kind, rows)).json()["id"]]
            )
            thread = http.post("messages", json={"text": "import invoices", "files": files}).json()["thread"]
            memory, wall, cpu = _peak_megabytes(), time.perf_counter(), time.process_time()
            response = http.post("messages", json={"text": "yes", "thread": thread})
            wall, cpu, memory = time.perf_counter() - wall, time.process_time() - cpu, _peak_megabytes() - memory
    last = response.json()["replies"][-1]
    if len(last.get("writes", ())) != count:
        raise RuntimeError(f"Not every row was staged: {last['text']}")
    return f"{kind:5} {count:7,} rows  {wall:6.2f} s  {cpu:6.2f} CPU s  {memory:5.0f} MB more"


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


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


if __name__ == "__main__":
    # A process for each, since peak memory never falls.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for size in map(int, sys.argv[1:] or ["5000"]):
            for one in _KINDS:
                print(pool.submit(measure, one, size).result(), flush=True)
