"""Things to try in an empty thread, written with the company's own names."""

from collections.abc import Iterator

from payload_builders.books import Books
from payload_builders.records import name_of


def examples_for(books: Books, *, may_stage: bool) -> Iterator[tuple[str, str]]:
    """Pairs of a kind and a message. One that the company has no names for is left out."""
    if may_stage:
        yield from _entries(books)
    yield "Question", "overdue invoices"
    yield "Report", "profit and loss last month"


def _entries(books: Books) -> Iterator[tuple[str, str]]:
    customer, vendor = _first(books, "Customer"), _first(books, "Vendor")
    service, expense = _first(books, "Item", Type="Service"), _first(books, "Account", AccountType="Expense")
    if customer and service:
        yield "Invoice", f"inv for {customer} 3k {service}"
    if unpaid := next((one for one in books.unpaid("Invoice") if one.number and one.party), None):
        yield "Payment", f"{books.name('Customer', unpaid.record['CustomerRef']['value'])} paid invoice {unpaid.number}"
    if vendor and expense:
        yield "Bill", f"bill from {vendor} 450 {expense}"


def _first(books: Books, entity: str, **wanted: str) -> str:
    fitting = (one for one in books.all(entity) if one.get("Active", True) and wanted.items() <= one.items())
    return name_of(next((one for one in fitting if "ParentRef" not in one), {}))
