"""Keeps payments and the balances of the documents that they settle in step."""

from decimal import Decimal

from connectors.sandbox import ledger
from connectors.sandbox.company import Company, currency_ref, party_id
from connectors.sandbox.links import (
    PAYABLES,
    RECEIVABLES,
    SIDES,
    Link,
    Side,
    applications,
    links_in,
    open_balance,
    with_link,
)
from connectors.sandbox.values import ZERO, Record, cents, id_order, total

_AUTOMATIC_NOTE = "Created by QB Online to link credits to charges."


def with_balance(entity: str, document: Record, balance: Decimal) -> Record:
    shown = {"Balance": balance}
    if entity == "CreditMemo":
        shown["RemainingCredit"] = balance
    if "ExchangeRate" in document:
        shown["HomeBalance"] = cents(balance * document["ExchangeRate"])
    return document | shown


def owed_through(company: Company, side: Side, party: str, link: Link) -> Decimal:
    """What a transaction adds to a party's balance. Journal entries, expenses and deposits can be settled too."""
    return ledger.movements(company, ledger.postings_under(company, ":".join(link)))[f"{side.party}:{party}"]


def is_credit(company: Company, side: Side, party: str, link: Link) -> bool:
    return link[0] == side.credit or (link[0] != side.charge and owed_through(company, side, party, link) < 0)


def still_open(company: Company, side: Side, party: str, link: Link) -> Decimal:
    if link[0] in (side.charge, side.credit):
        return open_balance(company.get(*link))
    payments = company.having(side.payment, party_id, party)
    applied = total(applications(payment).get(link, ZERO) for payment in payments)
    return abs(owed_through(company, side, party, link)) - applied


def fitted(company: Company, side: Side, payment: Record) -> Record:
    """Cuts lines, last first, until credits are no more than charges, and charges no more than credits plus money."""
    party = party_id(payment)
    lines = [dict(line) for line in payment.get("Line", [])]
    linked = [line for line in lines if len(links_in(line)) == 1]
    credit_lines = [line for line in linked if is_credit(company, side, party, links_in(line)[0])]
    charge_lines = [line for line in linked if not is_credit(company, side, party, links_in(line)[0])]
    credited = _cut(credit_lines, total(line["Amount"] for line in charge_lines))
    charged = _cut(charge_lines, credited + payment["TotalAmt"])
    payment = payment | {"Line": [line for line in lines if line["Amount"]]}
    if side is RECEIVABLES:
        payment["UnappliedAmt"] = payment["TotalAmt"] + credited - charged
    return payment


def apply_payment(company: Company, side: Side, old: Record | None, new: Record | None) -> None:
    before, after = applications(old), applications(new)
    payment_id = (new or old or {})["Id"]
    for link in before | after:
        change = after.get(link, ZERO) - before.get(link, ZERO)
        if change and link[0] in (side.charge, side.credit) and (document := company.find(*link)):
            document = with_balance(link[0], document, open_balance(document) - change)
            company.revise(link[0], with_link(document, side.back_link, payment_id, present=link in after))


def loosen_payments(company: Company, entity: str, old: Record, new: Record | None) -> None:
    """Frees what a transaction can no longer hold, once it is cut, voided, deleted or moved to another party."""
    link = (entity, old["Id"])
    if entity in SIDES:
        side = SIDES[entity]
        kept = new["TotalAmt"] - new.get("Deposit", ZERO) if new and party_id(new) == party_id(old) else ZERO
        linked = [company.find(*other) for other in links_in(old) if other[0] == side.payment]
        payments = {one["Id"]: one for one in [*linked, *company.having(side.payment, party_id, party_id(old))] if one}
        _keep_within(company, side, link, list(payments.values()), kept)
        if (document := company.find(*link)) and open_balance(document) < 0:
            # A company file can give a paid invoice without its payments.
            company.revise(entity, with_balance(entity, document, ZERO), new_token=False)
        return
    for side in (RECEIVABLES, PAYABLES):
        for payment in company.having(side.payment, _settles_other_forms, "True"):
            if link in applications(payment):
                party = party_id(payment)
                room = abs(owed_through(company, side, party, link))
                _keep_within(company, side, link, company.having(side.payment, party_id, party), room)


def apply_credit_automatically(company: Company, invoice_id: str) -> None:
    link = ("Invoice", invoice_id)
    invoice = company.get(*link)
    if company.pref("SalesFormsPrefs", "AutoApplyPayments"):
        for payment in sorted(company.having("Payment", party_id, party_id(invoice)), key=id_order):
            if (amount := min(payment.get("UnappliedAmt", ZERO), open_balance(company.get(*link)))) > 0:
                _change(company, RECEIVABLES, payment, [*payment.get("Line", []), _line(link, amount)])
    if company.pref("SalesFormsPrefs", "AutoApplyCredit"):
        for memo in sorted(company.having("CreditMemo", party_id, party_id(invoice)), key=id_order):
            if (amount := min(open_balance(memo), open_balance(company.get(*link)))) > 0:
                blank = {
                    "CustomerRef": invoice["CustomerRef"],
                    "TxnDate": max(invoice["TxnDate"], memo["TxnDate"]),
                    "TotalAmt": ZERO,
                    "UnappliedAmt": ZERO,
                    "PrivateNote": _AUTOMATIC_NOTE,
                    "ProcessPayment": False,
                    "CurrencyRef": currency_ref(company.currency_of(invoice)),
                    "Line": [_line(link, amount), _line(("CreditMemo", memo["Id"]), amount)],
                }
                payment = company.insert("Payment", blank)
                apply_payment(company, RECEIVABLES, None, payment)
                ledger.post(company, "Payment", payment)


def _keep_within(company: Company, side: Side, link: Link, payments: list[Record], room: Decimal) -> None:
    for payment in sorted(payments, key=id_order):
        if link in applications(payment):
            lines = [dict(line) for line in payment["Line"]]
            room -= _cut([line for line in lines if links_in(line) == [link]], room)
            _change(company, side, payment, lines)


def _change(company: Company, side: Side, payment: Record, lines: list[Record]) -> None:
    changed = payment
    if lines != payment.get("Line"):
        changed = company.revise(side.payment, fitted(company, side, payment | {"Line": lines}))
        apply_payment(company, side, payment, changed)
    # Even with the same lines, the document's exchange rate may have changed.
    ledger.post(company, side.payment, changed)


def _cut(lines: list[Record], limit: Decimal) -> Decimal:
    """Lowers amounts in place so that they come to at most `limit`, and returns their sum."""
    used = ZERO
    for line in lines:
        line["Amount"] = min(line["Amount"], limit - used)
        used += line["Amount"]
    return used


def _line(link: Link, amount: Decimal) -> Record:
    return {"Amount": amount, "LinkedTxn": [{"TxnId": link[1], "TxnType": link[0]}]}


def _settles_other_forms(payment: Record) -> str:
    return str(any(entity not in SIDES for entity, _ in applications(payment)))
