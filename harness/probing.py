"""Runs the same experiments on a real sandbox and on a practice company with its settings, and compares them."""

from collections.abc import Callable
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple
from uuid import uuid4

from quickbooks.exceptions import QuickbooksException

from harness.grading.facts import ENTITIES, TEMPLATE, Record, dig
from harness.rigs import dedicated
from harness.rigs.ledger import Ledger
from harness.rigs.practice import PracticeRig

NOT_PROBED = (
    "how long a request ID lasts, whether it is per app or covers /send, what a 5xx looks like and whether it is "
    "stored, auto-send, what prints on statements, bad addresses, bundles, and when templates fire."
)
_COPIED = ("Term", "TaxAgency", "TaxRate", "TaxCode", "Class", "Department")
_NOT_HERE = "not applicable to this company"


class Finding(NamedTuple):
    assumption: str
    practice: str
    real: str


class _Lab:
    """One company, with the test records."""

    def __init__(self, ledger: Ledger, today: date) -> None:
        self.ledger, self.today = ledger, today
        self.refs = {name: {"value": record_id} for name, record_id in dedicated.create(ledger).items()}
        self.preferences = next(ledger.listing("Preferences"))

    def line(self, amount: int = 100, **detail: object) -> Record:
        detail = {"ItemRef": self.refs["Zentic"], "TaxCodeRef": {"value": "NON"}} | detail
        return {"Amount": amount, "DetailType": "SalesItemLineDetail", "SalesItemLineDetail": detail}

    def sale(self, *lines: Record, **fields: object) -> Record:
        return {
            "CustomerRef": self.refs["Quorvath"],
            "TxnDate": str(self.today),
            "Line": lines or [self.line()],
        } | fields

    def invoice(self, *lines: Record, **fields: object) -> Record:
        return self.ledger.save("Invoice", self.sale(*lines, **fields))

    def expense(self, paid_from: str = "Tessaly") -> Record:
        kind = "AccountBasedExpenseLineDetail"
        line = {"Amount": 10, "DetailType": kind, kind: {"AccountRef": self.refs["Glimmet"]}}
        return self.ledger.save("Purchase", {"PaymentType": "Cash", "AccountRef": self.refs[paid_from], "Line": [line]})

    def template(self, name: str = "", day: int = 1) -> Record:
        schedule = {"IntervalType": "Monthly", "NumInterval": 1, "DayOfMonth": day}
        schedule["StartDate"] = f"{self.today.year + 1}-02-01"
        info = {"Name": name or uuid4().hex, "RecurType": "Reminded", "Active": True, "ScheduleInfo": schedule}
        return self.ledger.save(TEMPLATE, {"Invoice": self.sale(RecurringInfo=info)})

    def fresh(self, entity: str, record_id: str) -> Record:
        return dict(self.ledger.query(f"select * from {entity} where Id = '{record_id}'")[entity][0])

    def change_customer(self, **fields: object) -> None:
        customer = self.fresh("Customer", self.refs["Brixtane"]["value"])
        self.ledger.save("Customer", _version(customer) | {"sparse": True} | fields)


def _version(record: Record) -> Record:
    return {"Id": record["Id"], "SyncToken": record["SyncToken"]}


def _repeated_batch(lab: _Lab) -> object:
    body, key = {"BatchItemRequest": [{"bId": "0", "operation": "create", "Invoice": lab.sale()}]}, uuid4().hex
    made = {dig(lab.ledger.post("batch", body, key)["BatchItemResponse"][0], "Invoice.Id") for _ in range(2)}
    return f"{len(made)} invoice(s)"


def _own_terms(lab: _Lab) -> object:
    longest = max(lab.ledger.listing("Term"), key=lambda term: term.get("DueDays", 0), default=None)
    if longest is None:
        return _NOT_HERE
    lab.change_customer(SalesTermRef={"value": longest["Id"]})
    due = date.fromisoformat(lab.invoice(CustomerRef=lab.refs["Brixtane"])["DueDate"])
    return f"due in {(due - lab.today).days} days"


def _copied_from_item(lab: _Lab) -> object:
    line = lab.invoice()["Line"][0]
    return f"price {dig(line, 'SalesItemLineDetail.UnitPrice')}, description {line.get('Description')}"


def _repeated_number(lab: _Lab) -> object:
    number = uuid4().hex[:12]
    return f"{len([lab.invoice(DocNumber=number) for _ in range(2)])} accepted"


def _on_closing_date(lab: _Lab) -> object:
    # Whatever is accepted on that day may be impossible to delete, so it is worth nothing.
    closed = dig(lab.preferences, "AccountingInfoPrefs.BookCloseDate")
    return lab.invoice(lab.line(0), TxnDate=closed) and "accepted" if closed else _NOT_HERE


def _stale_delete(lab: _Lab) -> object:
    stale = lab.expense()
    lab.ledger.save("Purchase", stale | {"PrivateNote": "changed"})
    lab.ledger.delete("Purchase", stale)
    return "deleted"


def _void_expense(lab: _Lab) -> object:
    body = _version(lab.expense()) | {"sparse": True, "PaymentType": "Cash"}
    return f"total {lab.ledger.save('Purchase', body, operation='update', include='void')['TotalAmt']:.2f}"


def _applied_credit(lab: _Lab) -> object:
    made = {"Invoice": lab.invoice(), "CreditMemo": lab.ledger.save("CreditMemo", lab.sale(lab.line(40)))}
    lines = [{"Amount": 40, "LinkedTxn": [{"TxnId": one["Id"], "TxnType": entity}]} for entity, one in made.items()]
    lab.ledger.save("Payment", {"CustomerRef": lab.refs["Quorvath"], "TotalAmt": 0, "Line": lines})
    return f"{lab.fresh('Invoice', made['Invoice']['Id'])['Balance']:.2f} left of 100"


def _tracked(entity: str) -> Callable[[_Lab], object]:
    def experiment(lab: _Lab) -> object:
        first = next(lab.ledger.listing(entity), {"Id": "1"})
        return "kept" if f"{entity}Ref" in lab.invoice(**{f"{entity}Ref": {"value": first["Id"]}}) else "dropped"

    return experiment


def _discounted(lab: _Lab, **fields: object) -> Record:
    discount = {"Amount": 10, "DetailType": "DiscountLineDetail", "DiscountLineDetail": {"PercentBased": False}}
    return lab.invoice(lab.line(TaxCodeRef={"value": "TAX" if fields else "NON"}), discount, **fields)


def _tax_code(lab: _Lab) -> Record:
    code = next(
        (one for one in lab.ledger.listing("TaxCode") if one["Id"].isdecimal() and one.get("Active", True)), None
    )
    return {"TxnTaxCodeRef": {"value": code["Id"]}} if code else {}


def _tax(invoice: Record) -> str:
    return f"tax {dig(invoice, 'TxnTaxDetail.TotalTax') or 0:.2f}"


def _taxed(customer: str) -> Callable[[_Lab], object]:
    return lambda lab: _tax(
        lab.invoice(
            lab.line(333, TaxCodeRef={"value": "TAX"}), CustomerRef=lab.refs[customer], TxnTaxDetail=_tax_code(lab)
        )
    )


def _sparse_template(lab: _Lab) -> object:
    body = _version(lab.template()) | {"sparse": True, "PrivateNote": "changed"}
    return "lines kept" if lab.ledger.save(TEMPLATE, {"Invoice": body}).get("Line") else "lines lost"


def _repeated_template(lab: _Lab) -> object:
    name = uuid4().hex
    return f"{len([lab.template(name) for _ in range(2)])} accepted"


def _untracked(lab: _Lab) -> object:
    since = datetime.now(UTC) - timedelta(minutes=1)
    refused = []
    for entity in ENTITIES:
        try:
            list(lab.ledger.changed([entity], since))
        except QuickbooksException:
            refused.append(entity)
    return ", ".join(refused) or "none"


def _filter(entity: str, condition: str) -> Callable[[_Lab], object]:
    return lambda lab: lab.ledger.query(f"select * from {entity} where {condition}") is not None and "accepted"


_EXPERIMENTS: dict[str, Callable[[_Lab], object]] = {
    "A batch repeated with its request ID": _repeated_batch,
    "The default due date, for a customer with terms": _own_terms,
    "What a line takes from its item": _copied_from_item,
    "Two invoices with one number": _repeated_number,
    "An invoice on the closing date": _on_closing_date,
    "Deleting an expense by a stale version": _stale_delete,
    "Voiding an expense": _void_expense,
    "Applying a credit memo by a payment of zero": _applied_credit,
    "A class on an invoice": _tracked("Class"),
    "A location on an invoice": _tracked("Department"),
    "A discount of 10 on 100": lambda lab: f"total {_discounted(lab)['TotalAmt']:.2f}",
    "Tax on 333": _taxed("Quorvath"),
    "Tax on 333 for an exempt customer": _taxed("Brixtane"),
    "Tax on 100 less 10": lambda lab: _tax(_discounted(lab, TxnTaxDetail=_tax_code(lab))),
    "3 at 33.33 as 100": lambda lab: lab.invoice(lab.line(Qty=3, UnitPrice="33.33")) and "accepted",
    "3 at 33.30 as 100": lambda lab: lab.invoice(lab.line(Qty=3, UnitPrice="33.30")) and "accepted",
    "An expense paid from an income account": lambda lab: lab.expense("Ombrel") and "accepted",
    "A sparse update of a template": _sparse_template,
    "Two templates with one name": _repeated_template,
    "A template for the 31st, from February": lambda lab: dig(
        lab.template(day=31), "RecurringInfo.ScheduleInfo.NextDate"
    ),
    "Entities that change data capture refuses": _untracked,
    "Filtering transfers by amount": _filter("Transfer", "Amount > '1'"),
    "Filtering deposits by total": _filter("Deposit", "TotalAmt > '1'"),
    "Filtering vendor credits by number": _filter("VendorCredit", "DocNumber = 'x'"),
}


def compare(real: Ledger) -> list[Finding]:
    today = datetime.now(UTC).date()
    company = {entity: list(real.listing(entity)) for entity in _COPIED}
    settings = {entity: next(real.listing(entity)) for entity in ("CompanyInfo", "Preferences")}
    with closing(PracticeRig(company | settings, today)) as rig:
        labs = _Lab(rig.ledger, today), _Lab(real, today)
        return [Finding(name, *(_seen(experiment, lab) for lab in labs)) for name, experiment in _EXPERIMENTS.items()]


def _seen(experiment: Callable[[_Lab], object], lab: _Lab) -> str:
    try:
        return str(experiment(lab))
    except QuickbooksException as error:
        return f"refused with {error.error_code}"
    except (LookupError, TypeError):
        return "a reply of another shape"
