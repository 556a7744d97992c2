"""Makes up a Stripe account's history. Objects have Stripe's shapes, and amounts are in minor units."""

from base64 import b64encode
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from hashlib import sha256
from itertools import count
from typing import Any

from connectors.sandbox.values import Record

DISPUTE_FEE = 1500
# A description, an amount, and the start and end of the service period.
Line = tuple[str, int, datetime, datetime]


def stamp(moment: datetime | date) -> int:
    """Stripe encodes a calendar day as its midnight in UTC."""
    return int((moment if isinstance(moment, datetime) else datetime.combine(moment, time(), UTC)).timestamp())


class StripeAccount:
    """`data` goes under "Stripe" in a company file. Keyword arguments beyond those named become the object's fields."""

    def __init__(self, currency: str = "usd", seed: str = "") -> None:
        self.currency = currency
        self.data: Record = {"objects": [], "payout_members": {}}
        self._seed = seed
        self._serial = count()
        self._unpaid: list[Record] = []

    def customer(self, at: datetime, name: str, email: str | None = None) -> Record:
        return self._add("customer", "cus", at, name=name, email=email)

    def movement(self, at: datetime, amount: int, category: str, fee: int = 0, **fields: Any) -> Record:
        """A balance transaction."""
        details = [{"amount": fee, "currency": self.currency, "type": "stripe_fee"}] if fee else []
        usual = {"type": category, "source": None, "description": None, "balance_type": "payments"}
        figures = {"amount": amount, "fee": fee, "net": amount - fee, "fee_details": details}
        row = self._add("balance_transaction", "txn", at, reporting_category=category, **usual | figures | fields)
        self._unpaid.append(row)
        return row

    def charge(
        self, at: datetime, amount: int, customer: Record | None = None, fee: int | None = None, **fields: Any
    ) -> Record:
        usual = {
            "customer": customer and customer["id"],
            "billing_details": {"name": customer and customer["name"], "email": customer and customer["email"]},
            "payment_intent": self._id("pi"),
            "description": None,
            "metadata": {},
            "status": "succeeded",
        }
        charge = self._add("charge", "ch", at, amount=amount, amount_refunded=0, disputed=False, **usual | fields)
        fee = (amount * 29 + 500) // 1000 + 30 if fee is None else fee
        row = self.movement(at, amount, "charge", fee, source=charge["id"], description=charge["description"])
        charge["balance_transaction"] = row["id"]
        return charge

    def checkout(self, at: datetime, price: int, tax: int, customer: Record | None = None, **fields: Any) -> Record:
        """A sale through Checkout, whose tax is on its session. Gives the charge."""
        charge = self.charge(at, price + tax, customer, **fields)
        totals = {"amount_total": price + tax, "total_details": {"amount_tax": tax}}
        opened = at - timedelta(minutes=3)
        self._add("checkout.session", "cs", opened, payment_intent=charge["payment_intent"], **totals)
        return charge

    def subscription(self, at: datetime, customer: Record, plan: str, amount: int, interval: str) -> Record:
        price = {"nickname": plan, "unit_amount": amount, "recurring": {"interval": interval, "interval_count": 1}}
        item = {"object": "subscription_item", "price": price, "quantity": 1, "current_period_end": stamp(at)}
        return self._add("subscription", "sub", at, customer=customer["id"], status="active", items=_list([item]))

    def invoice(
        self, at: datetime, customer: Record, number: str, lines: Sequence[Line], tax: int = 0, **fields: Any
    ) -> Record:
        items = [
            {"id": self._id("il"), "object": "line_item", "description": text, "amount": amount}
            | {"period": {"start": stamp(start), "end": stamp(end)}, "discount_amounts": [], "taxes": []}
            for text, amount, start, end in lines
        ]
        total = sum(line[1] for line in lines) + tax
        usual = {
            "customer": customer["id"],
            "customer_name": customer["name"],
            "customer_email": customer["email"],
            "total": total,
            "total_excluding_tax": total - tax,
            "amount_remaining": total,
            "metadata": {},
            "total_taxes": [{"amount": tax, "tax_behavior": "exclusive"}] if tax else [],
            "post_payment_credit_notes_amount": 0,
            "pre_payment_credit_notes_amount": 0,
            "status": "open",
            "status_transitions": {"paid_at": None},
        }
        return self._add("invoice", "in", at, number=number, lines=_list(items), **usual | fields)

    def pay(self, at: datetime, invoice: Record, **fields: Any) -> Record:
        """Gives the charge. The invoice payment dates from when the invoice was finalized."""
        payer = {"id": invoice["customer"], "name": invoice["customer_name"], "email": invoice["customer_email"]}
        fields.setdefault("description", "Payment for Invoice")
        charge = self.charge(at, invoice["total"], payer, **fields)
        invoice |= {"status": "paid", "amount_remaining": 0, "status_transitions": {"paid_at": stamp(at)}}
        payment = {"type": "payment_intent", "payment_intent": charge["payment_intent"]}
        finalized = datetime.fromtimestamp(invoice["created"], UTC)
        self._add("invoice_payment", "inpay", finalized, invoice=invoice["id"], payment=payment, status="paid")
        return charge

    def refund(self, at: datetime, charge: Record, amount: int | None = None, category: str = "refund") -> Record:
        """A bounced bank debit is a refund too, with the category `charge_failure`."""
        amount = amount or charge["amount"] - charge["amount_refunded"]
        charge["amount_refunded"] += amount
        refund = self._add("refund", "re", at, amount=amount, status="succeeded", reason=None, **_against(charge))
        refund["balance_transaction"] = self.movement(at, -amount, category, source=refund["id"])["id"]
        return refund

    def dispute(self, at: datetime, charge: Record, reason: str = "fraudulent") -> Record:
        charge["disputed"] = True
        fields = {"amount": charge["amount"], "status": "needs_response", "reason": reason} | _against(charge)
        dispute = self._add("dispute", "du", at, **fields)
        self.movement(at, -charge["amount"], "dispute", DISPUTE_FEE, type="adjustment", source=dispute["id"])
        return dispute

    def win(self, at: datetime, dispute: Record) -> None:
        dispute["status"] = "won"
        self.movement(at, dispute["amount"], "dispute_reversal", type="adjustment", source=dispute["id"])

    def payout(self, at: datetime, arrival: date, **fields: Any) -> Record | None:
        """An automatic payout of everything before `at` that isn't paid out yet. None if that comes to nothing."""
        members = [row for row in self._unpaid if row["created"] < stamp(at)]
        amount = sum(row["net"] for row in members)
        if not amount:
            return None
        later = [row for row in self._unpaid if row["created"] >= stamp(at)]
        payout = self._payout(
            at, arrival, amount, 0, {"automatic": True, "reconciliation_status": "completed"} | fields
        )
        self._unpaid = later
        self.data["payout_members"][payout["id"]] = [*(row["id"] for row in members), payout["balance_transaction"]]
        return payout

    def manual_payout(self, at: datetime, arrival: date, amount: int, fee: int = 0, **fields: Any) -> Record:
        """With a fee it is an instant payout. The next automatic payout lists its row."""
        usual = {"automatic": False, "reconciliation_status": "not_applicable"}
        return self._payout(at, arrival, amount, fee, usual | ({"method": "instant"} if fee else {}) | fields)

    def fail(self, at: datetime, payout: Record) -> None:
        row = self.movement(at, payout["amount"], "payout_reversal", type="payout_failure", source=payout["id"])
        payout |= {"status": "failed", "failure_code": "account_closed", "failure_balance_transaction": row["id"]}

    def _payout(self, at: datetime, arrival: date, amount: int, fee: int, fields: Record) -> Record:
        usual = {"status": "paid", "method": "standard", "failure_code": None, "failure_balance_transaction": None}
        payout = self._add("payout", "po", at, amount=amount, arrival_date=stamp(arrival), **usual | fields)
        payout["balance_transaction"] = self.movement(at, -amount, "payout", fee, source=payout["id"])["id"]
        return payout

    def _add(self, kind: str, prefix: str, at: datetime, /, **fields: Any) -> Record:
        made = {"id": self._id(prefix), "object": kind, "created": stamp(at), "currency": self.currency} | fields
        self.data["objects"].append(made)
        return made

    def _id(self, prefix: str) -> str:
        digest = sha256(f"{self._seed}{next(self._serial)}".encode()).digest()
        return f"{prefix}_1{b64encode(digest, b'xy').decode()[:23]}"


def _against(charge: Record) -> Record:
    return {"charge": charge["id"], "payment_intent": charge["payment_intent"]}


def _list(items: list[Record]) -> Record:
    return {"object": "list", "data": items, "has_more": False}
