"""One transaction in full: its lines, and what was paid on it or what it paid."""

from collections.abc import Iterator
from decimal import Decimal

from payload_builders.answers.tables import currency_of, due_day, status_of
from payload_builders.books import Books
from payload_builders.editing.stored import is_voided
from payload_builders.form import Form
from payload_builders.plan import Answer, Record, Row, Table
from payload_builders.postings.ledger import PAYMENTS, detail_of, ref_id
from payload_builders.records import TRANSACTIONS, Transaction, dig, money
from payload_builders.wording import capitalized, spell_day, spell_money, spell_number

_ACCOUNTS = (
    ("Paid from", "AccountRef"),
    ("Paid from", "CheckPayment", "BankAccountRef"),
    ("Paid from", "CreditCardPayment", "CCAccountRef"),
    ("Account", "DepositToAccountRef"),
    ("From", "FromAccountRef"),
    ("To", "ToAccountRef"),
)


def document_answer(form: Form, one: Transaction) -> Answer:
    books = form.books
    party = books.name(*one.party) if one.party else ""
    head = Table(
        ("Date", "Type", "Number", "Name", "Total", "Status"),
        (Row((one.day, kind_of(one), one.number, party, one.total, status_of(one, form.today)), one.key),),
    )
    payments = tuple(
        Row((payment.day, kind_of(payment), payment.number, amount), payment.key)
        for payment, amount in payments_on(books, one)
    )
    tables = (head, _lines(books, one), Table(("Date", "Type", "Number", "Applied"), payments, "Payments"))
    return Answer(
        " ".join([summary(form, one), *_details(books, one.record)]), tuple(table for table in tables if table.rows)
    )


def summary(form: Form, one: Transaction) -> str:
    def spell(amount: Decimal) -> str:
        return spell_money(amount, currency_of(form.books, one.record), form.books.home_currency)

    party = form.books.name(*one.party) if one.party else ""
    facts = ", ".join(filter(None, (capitalized(one.label), party, spell_day(one.day), spell(one.total))))
    if is_voided(one):
        return f"{facts}. It was voided."
    if one.entity in ("Invoice", "Bill") and one.balance:
        paid = f"{spell(one.total - one.balance)} is paid" if one.balance < one.total else "Nothing is paid"
        late = f" ({status_of(one, form.today)})" if due_day(one) < form.today else ""
        return f"{facts}. {paid}, and {spell(one.balance)} is still open, due {spell_day(due_day(one))}{late}."
    if one.entity in ("Invoice", "Bill"):
        return f"{facts}. It is paid in full, and {spell(Decimal(0))} is left."
    unapplied = one.balance or money(one.record.get("UnappliedAmt"))
    return f"{facts}. {spell(unapplied)} of it is not applied yet." if unapplied else f"{facts}."


def kind_of(one: Transaction) -> str:
    return "Card refund" if one.record.get("Credit") else capitalized(TRANSACTIONS[one.entity])


def links_of(record: Record) -> Iterator[tuple[tuple[str, str], Decimal]]:
    """What each line of a payment or a deposit settles."""
    for line in record.get("Line") or ():
        for link in line.get("LinkedTxn") or ():
            yield (link["TxnType"], str(link["TxnId"])), money(line.get("Amount"))


def payments_on(books: Books, one: Transaction) -> list[tuple[Transaction, Decimal]]:
    """A parent customer's payment can settle a sub-customer's invoice."""
    if one.party is None:
        return []
    payers = books.parents(one.party[0], books.get(*one.party) or {"Id": one.party[1]})
    return [
        (payment, amount)
        for payer in payers
        for payment in books.of_party(one.party[0], payer["Id"])
        if payment.entity in PAYMENTS
        for key, amount in links_of(payment.record)
        if key == one.key
    ]


def _details(books: Books, record: Record) -> Iterator[str]:
    for label, *path in _ACCOUNTS:
        if account := books.name("Account", ref_id(record, *path)):
            yield f"{label}: {account}."
    if record.get("EmailStatus"):
        yield "It was emailed." if record["EmailStatus"] == "EmailSent" else "QuickBooks hasn't emailed it."
    if note := record.get("PrivateNote"):
        yield f"Note: “{note}”"


def _lines(books: Books, one: Transaction) -> Table:
    lines = [line for line in one.record.get("Line") or () if "SubTotalLineDetail" not in line]
    if one.entity == "JournalEntry":
        entries = (
            Row((_subject(books, line), line.get("Description"), _side(line, "Debit"), _side(line, "Credit")))
            for line in lines
        )
        return Table(("Account", "Description", "Debit", "Credit"), tuple(entries), "Lines")
    rows = [Row((_subject(books, line), line.get("Description"), _quantity(line), _amount(line))) for line in lines]
    if tax := money(dig(one.record, "TxnTaxDetail", "TotalTax")):
        rows.append(Row(("Tax", None, None, tax)))
    title = "Applied to" if one.entity in PAYMENTS else "Lines"
    return Table(("For", "Description", "Quantity", "Amount"), tuple(rows), title)


def _subject(books: Books, line: Record) -> str:
    detail = detail_of(line)
    if "DiscountLineDetail" in line:
        return "Discount"
    for key, _ in links_of({"Line": [line]}) if not detail.get("ItemRef") else ():
        if linked := books.transaction(*key):
            return ", ".join(filter(None, (capitalized(linked.label), linked.party and books.name(*linked.party))))
    item = books.name("Item", ref_id(detail, "ItemRef") or ref_id(detail, "GroupItemRef"))
    return item or books.name("Account", ref_id(detail, "AccountRef")) or str(dig(detail, "ItemRef", "name") or "")


def _quantity(line: Record) -> str | None:
    detail = detail_of(line)
    quantity, price = detail.get("Qty", detail.get("Quantity")), detail.get("UnitPrice")
    if quantity is None:
        return None
    return spell_number(money(quantity)) + (f" × {spell_number(money(price))}" if price else "")


def _amount(line: Record) -> Decimal | None:
    if parts := dig(line, "GroupLineDetail", "Line"):
        return sum((money(part.get("Amount")) for part in parts), Decimal(0))
    return money(line["Amount"]) * (-1 if "DiscountLineDetail" in line else 1) if "Amount" in line else None


def _side(line: Record, side: str) -> Decimal | None:
    return money(line.get("Amount")) if detail_of(line).get("PostingType") == side else None
