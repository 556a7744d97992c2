"""A stand-in for the conversation that gives one reply of every kind, named by the message's first word."""

from datetime import date
from decimal import Decimal

from app.company import Engine
from app.conversation.turn import Failure, Question, Refusal, Segment, Staged, Turn
from payload_builders.plan import Answer, Plan, Row, Source, Table, Write, earlier
from tests.app.panel.plans import Maker
from tests.app.scripted import stage_undo

MARKUP = '<img src=x onerror="document.title=1">[bold red]\x1b[2J'
SAID = (
    Segment("inv for "),
    Segment("bluth", "customer"),
    Segment(" "),
    Segment("3k", "amount"),
    Segment(" "),
    Segment("recurring services", "item"),
    Segment(" "),
    Segment("thanks", "unused"),
)


def invoice(m):
    email = m.books.get("Customer", m.ref("Customer", "Bluth Company")["value"])["PrimaryEmailAddr"]
    lines = (
        m.sold("Recurring Services", "3000", description="May 2026"),
        m.sold("Router", "480", "TAX", Qty=2, UnitPrice=240),
        m.discount(percent=10),
    )
    tax = {"TxnTaxCodeRef": {"value": "1"}}
    write = m.sale(*lines, SalesTermRef="Net 30", BillEmail=email, PrivateNote="[no-tax-sync]", TxnTaxDetail=tax)
    sources = {
        "TxnDate": Source("default", "today"),
        "SalesTermRef": Source("record", "customer's terms"),
        "BillEmail": Source("record", "customer's email"),
        "UnitPrice.1": Source("record", "list price"),
    }
    return Plan("Invoice for Bluth Company", (write,), warnings=("Invoice 1031 has the same amount.",), sources=sources)


def schedule(m, count=12):
    days = (f"{2026 + month // 12}-{month % 12 + 1:02}-28" for month in range(count))
    amounts = ["833.33"] * (count - 1) + ["833.37"]
    writes = (
        m.journal("Deferred Revenue", "Subscription Revenue", amount, TxnDate=day)
        for day, amount in zip(days, amounts, strict=True)
    )
    return Plan("Recognize revenue", tuple(writes))


def edit(m):
    old = m.books.unpaid("Invoice")[-1].record
    lines = [old["Line"][0] | m.sold("Design", "600"), m.sold("Training", "800")]
    tax = {"TxnTaxCodeRef": {"value": "1"}}
    write = m.on("Invoice", old["Id"], "update", sparse=True, DueDate="2026-08-31", Line=lines, TxnTaxDetail=tax)
    return Plan("Change an invoice", (write,))


def recategorize(m):
    def moved(old):
        lines = [line | m.spent("Advertising", line["Amount"]) for line in old["Line"]]
        return m.on("Purchase", old["Id"], "update", sparse=True, PaymentType=old["PaymentType"], Line=lines)

    return Plan("Move expenses to Advertising", tuple(map(moved, list(m.books.all("Purchase"))[-4:])))


def newcomer(m, name=MARKUP):
    writes = (
        Write("Customer", "create", {"DisplayName": name, "PrimaryEmailAddr": {"Address": "ap@example.com"}}),
        m.sale(m.sold("Design", "500", description=name), CustomerRef={"value": earlier(0)}),
        Write("Invoice", "send", {}, earlier(1)),
    )
    return Plan(f"Invoice for {name}", writes, irreversible="An email can't be taken back once it is sent.")


PLANS = {"invoice": invoice, "schedule": schedule, "edit": edit, "recategorize": recategorize, "newcomer": newcomer}
SPOKEN = {
    "who": Question("Which customer is “meridian”?", ("Meridian Properties", "Lakeview Tower", "Orchard Plaza"), 1),
    "figure": Question("What is 10 here?", ("10 × 150.00", "10.00 in all")),
    "refuse": Refusal("The books are closed through December 31, 2025. Give a later date."),
    "break": Failure("QuickBooks can't be reached. Try again in a minute."),
    "report": Answer(
        "One invoice is overdue.",
        (
            Table(
                ("Customer", "Due", "Balance"),
                (
                    Row((MARKUP, None, None), style="heading"),
                    Row(("Invoice 1031", date(2026, 5, 1), Decimal("1234.5")), depth=1),
                    Row(("Total", None, Decimal("1234.5")), style="total"),
                ),
                "Overdue invoices",
            ),
        ),
    ),
}


def rebuild(request, context):
    return Staged(PLANS[request["plan"]](Maker(context.books)), request, said=(SAID,))


def respond(text, memory, context):
    word = text.split()[0]
    reply = rebuild({"plan": word}, context) if word in PLANS else SPOKEN.get(word, Answer(f"Heard: {text}"))
    return Turn((reply,), memory)


ENGINE = Engine(respond, rebuild, stage_undo)
