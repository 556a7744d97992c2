"""Things to try in an empty thread, written with the company's own names."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from app.conversation import respond
from app.conversation.turn import Context, Staged
from app.firm.callers import Member
from payload_builders.books import Books
from payload_builders.records import name_of

_QUESTIONS = [("Question", "overdue invoices"), ("Report", "profit and loss last month")]
_MOST_TRIED = 4


def examples_for(member: Member) -> list[tuple[str, str]]:
    """Pairs of a kind and a message. An entry is offered only if shorthand turns it straight into a card here."""
    company, books = member.company, member.company.mirror.last_known
    if not (books and member.may("bookkeeper")):
        return _QUESTIONS
    context = replace(company.context(books, "", ()), model=None)
    tried = ((kind, _first_that_works(texts, context)) for kind, texts in _candidates(books).items())
    return [(kind, text) for kind, text in tried if text] + _QUESTIONS


def _first_that_works(texts: Iterator[str], context: Context) -> str | None:
    for text in islice(texts, _MOST_TRIED):
        if [type(reply) for reply in respond(text, {}, context).replies] == [Staged]:
            return text
    return None


def _candidates(books: Books) -> dict[str, Iterator[str]]:
    sales = zip(_names(books, "Customer"), _names(books, "Item", Type="Service"), strict=False)
    costs = zip(_names(books, "Vendor"), _names(books, "Account", AccountType="Expense"), strict=False)
    unpaid = ((one.party[1], one.number) for one in books.unpaid("Invoice") if one.number and one.party)
    return {
        "Invoice": (f"inv for {customer} 3k {service}" for customer, service in sales),
        "Payment": (f"{books.name('Customer', customer)} paid invoice {number}" for customer, number in unpaid),
        "Bill": (f"bill from {vendor} 450 {expense}" for vendor, expense in costs),
    }


def _names(books: Books, entity: str, **wanted: str) -> Iterator[str]:
    fitting = (one for one in books.all(entity) if one.get("Active", True) and wanted.items() <= one.items())
    return (name_of(one) for one in fitting if "ParentRef" not in one)
