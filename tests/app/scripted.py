"""A small company and hand-made plans, so that the service is tested apart from the reading of words."""

import time
from decimal import Decimal

from app.company import Engine
from app.conversation.turn import Refusal, Staged, Turn
from app.store.cards import Status
from payload_builders.plan import Plan, Write, earlier

REALM = "9100"
CHECKING, RECEIVABLE, SALES, DEFERRED, UNDEPOSITED = "1", "2", "3", "4", "5"


def company(realm=REALM, name="Alder Studio"):
    def listed(**fields):
        return {"SyncToken": "0", "Active": True, **fields}

    def account(record_id, name, kind, subtype):
        names = {"Name": name, "FullyQualifiedName": name}
        return listed(Id=record_id, **names, AccountType=kind, AccountSubType=subtype, CurrentBalance=0)

    return {
        "CompanyInfo": {"Id": realm, "SyncToken": "0", "CompanyName": name, "Country": "US"},
        "Preferences": {
            "Id": "1",
            "SyncToken": "0",
            "TaxPrefs": {"UsingSalesTax": False},
            "CurrencyPrefs": {"HomeCurrency": {"value": "USD"}},
            "SalesFormsPrefs": {"CustomTxnNumbers": False, "AllowDiscount": True},
        },
        "Account": [
            account(CHECKING, "Checking", "Bank", "Checking"),
            account(RECEIVABLE, "Accounts Receivable", "Accounts Receivable", "AccountsReceivable"),
            account(SALES, "Sales", "Income", "ServiceFeeIncome"),
            account(DEFERRED, "Deferred Revenue", "Other Current Liability", "OtherCurrentLiabilities"),
            account(UNDEPOSITED, "Undeposited Funds", "Other Current Asset", "UndepositedFunds"),
        ],
        "Customer": [
            listed(
                Id="1",
                DisplayName="Marlow Foods",
                FullyQualifiedName="Marlow Foods",
                PrimaryEmailAddr={"Address": "ap@marlow.example"},
                Balance=0,
            )
        ],
        "Item": [
            listed(
                Id="1", Name="Design", FullyQualifiedName="Design", Type="Service", IncomeAccountRef={"value": SALES}
            )
        ],
    }


def invoice(books, amount="100", **fields):
    detail = {"ItemRef": {"value": "1", "name": "Design"}, "TaxCodeRef": {"value": "NON"}}
    line = {"Amount": Decimal(amount), "DetailType": "SalesItemLineDetail", "SalesItemLineDetail": detail}
    email = books.get("Customer", "1")["PrimaryEmailAddr"]
    payload = {"CustomerRef": {"value": "1"}, "TxnDate": "2026-05-05", "BillEmail": email, "Line": [line]}
    return Write("Invoice", "create", payload | fields)


def payment(invoice_id, amount="100"):
    line = {"Amount": Decimal(amount), "LinkedTxn": [{"TxnId": invoice_id, "TxnType": "Invoice"}]}
    payload = {"CustomerRef": {"value": "1"}, "TxnDate": "2026-05-06", "TotalAmt": Decimal(amount), "Line": [line]}
    return Write("Payment", "create", payload | {"DepositToAccountRef": {"value": CHECKING}})


def journal(number):
    lines = [
        {
            "Amount": Decimal("1500.00"),
            "DetailType": "JournalEntryLineDetail",
            "JournalEntryLineDetail": {"PostingType": side, "AccountRef": {"value": account}},
        }
        for side, account in (("Debit", DEFERRED), ("Credit", SALES))
    ]
    return Write("JournalEntry", "create", {"TxnDate": f"{2026 + number // 12}-{number % 12 + 1:02}-28", "Line": lines})


def on(books, entity, record_id, operation, **fields):
    version = {"Id": record_id, "SyncToken": books.get(entity, record_id)["SyncToken"]}
    return Write(entity, operation, version | fields, record_id)


def template(books):
    schedule = {"IntervalType": "Monthly", "NumInterval": 1, "DayOfMonth": 1, "StartDate": "2026-06-01"}
    info = {"Name": "Monthly design", "RecurType": "Automated", "Active": True, "ScheduleInfo": schedule}
    return Write("RecurringTransaction", "create", {"Invoice": invoice(books, RecurringInfo=info).payload})


RECIPES = {
    "invoice": lambda books, amount="100": [invoice(books, amount)],
    "euros": lambda books: [invoice(books, CurrencyRef={"value": "EUR"})],
    "pay": lambda books, invoice_id, amount="100": [payment(invoice_id, amount)],
    "journals": lambda books, count: [journal(number) for number in range(int(count))],
    "paid": lambda books: [invoice(books), payment(earlier(0))],
    "mailed": lambda books: [invoice(books), Write("Invoice", "send", {}, earlier(0))],
    "mail": lambda books, record_id: [Write("Invoice", "send", {}, record_id)],
    "template": lambda books: [template(books)],
    "memo": lambda books, record_id, text: [on(books, "Invoice", record_id, "update", sparse=True, PrivateNote=text)],
    "void": lambda books, record_id: [on(books, "Invoice", record_id, "void")],
}


def rebuild(request, context):
    """A request is a recipe's name, then its arguments."""
    name, *arguments = request["words"].split()
    if context.books.closed_through:
        return Refusal("The books are closed.")
    plan = Plan(f"{request['words']} on {context.today}", tuple(RECIPES[name](context.books, *arguments)))
    return Staged(plan, request, totals=tuple(arguments[:1]))


def respond(text, memory, context):
    return Turn((rebuild({"words": text}, context),), memory)


def stage_undo(landed, context):
    writes = [on(context.books, one.write.entity, one.after["Id"], "delete") for one in reversed(landed)]
    return Staged(Plan("Undo", tuple(writes)), {})


ENGINE = Engine(respond, rebuild, stage_undo)


def stage(service, words, thread=None):
    (card,) = service.say(words, thread)["replies"]
    assert card["status"] == "staged", card
    return card


def post(service, words, thread=None):
    card = service.confirm(stage(service, words, thread))
    assert card["status"] == "posted", card["outcome"]
    return card


def first_id(card):
    return card["outcome"]["writes"][0]["id"]


def settled(service, card):
    """The card once the poster has no more to do by itself."""
    deadline = time.monotonic() + 20
    while (card := service.card(card))["status"] in (Status.POSTING, Status.UNKNOWN) and time.monotonic() < deadline:
        time.sleep(0.02)
    return card


def edit_in_quickbooks(service, entity, record_id, **fields):
    """As somebody else would."""
    live = service.quickbooks.preferences() if entity == "Preferences" else service.quickbooks.read(entity, record_id)
    payload = {"Id": record_id, "SyncToken": live["SyncToken"], "sparse": True, **fields}
    return service.quickbooks.write(entity, "update", payload, request_id=f"elsewhere-{time.monotonic_ns()}")
