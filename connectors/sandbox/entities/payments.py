"""Customer payments and bill payments, and what each may be applied to."""

from connectors.sandbox.company import parent_id, party_id
from connectors.sandbox.entities.draft import Draft, refuse_duplicate_number, set_header
from connectors.sandbox.entities.sales import MONEY_ACCOUNTS
from connectors.sandbox.errors import Fault, broken_rule, missing, not_found
from connectors.sandbox.kinds import TRANSACTIONS
from connectors.sandbox.links import PAYABLES, RECEIVABLES, Link, Side, applications, links_in
from connectors.sandbox.settlement import fitted, is_credit, owed_through, still_open
from connectors.sandbox.values import ZERO, Record, total

_OTHER_FORMS = ("JournalEntry", "Purchase", "Deposit")


def complete_payment(draft: Draft) -> None:
    record = draft.record
    draft.require("CustomerRef")
    if "DepositToAccountRef" not in record:
        record["DepositToAccountRef"] = {"value": draft.company.own_account("UndepositedFunds")["Id"]}
    draft.account(record, "DepositToAccountRef", *MONEY_ACCOUNTS)
    draft.default(ProcessPayment=False)
    _apply(draft, RECEIVABLES)


def complete_bill_payment(draft: Draft) -> None:
    record = draft.record
    draft.require("VendorRef")
    for field in ("PayType", "TotalAmt", "Line"):
        if field not in record:
            raise missing(field)
    if record["PayType"] == "CreditCard":
        draft.account(record.get("CreditCardPayment", {}), "CCAccountRef", "Credit Card")
        record.pop("CheckPayment", None)
    else:
        if record["TotalAmt"] or record.get("CheckPayment"):
            draft.account(record.get("CheckPayment", {}), "BankAccountRef", "Bank")
        record["CheckPayment"] = {"PrintStatus": "NotSet"} | record.get("CheckPayment", {})
        record.pop("CreditCardPayment", None)
        if draft.company.other_pref("WarnDuplicateCheckNumber"):
            refuse_duplicate_number(draft, "BillPayment", "Purchase")
    _apply(draft, PAYABLES)


def _apply(draft: Draft, side: Side) -> None:
    """Each line gets what its document still has open. The rest stays unapplied, with no error."""
    company, record = draft.company, draft.record
    party = party_id(record)
    set_header(draft, company.find(side.party, party))
    draft.carry("LinkedTxn")
    lines = [dict(line) for line in record.get("Line", []) if len(links_in(line)) == 1]
    money = record.setdefault("TotalAmt", ZERO)
    if money < 0 or any(line.get("Amount", ZERO) < 0 for line in lines):
        raise Fault(2240, "A payment's amounts must be 0 or greater.", "TotalAmt")
    asked = applications({"Line": lines})
    for link in asked:
        _check_link(draft, side, link)
    credited = total(amount for link, amount in asked.items() if is_credit(company, side, party, link))
    if not money and not credited and (asked or not draft.old):
        raise broken_rule("Enter an amount for this payment.")
    if total(asked.values()) - credited > money + credited:
        raise broken_rule("The amounts applied are more than the payment and the credits.")
    own = applications(draft.old)
    room = {link: still_open(company, side, party, link) + own.get(link, ZERO) for link in asked}
    kept: list[Record] = []
    for line in lines:
        link = links_in(line)[0]
        amount = min(line.get("Amount", ZERO), room[link])
        room[link] -= amount
        kept.append({"Amount": amount, "LinkedTxn": [{"TxnId": link[1], "TxnType": line["LinkedTxn"][0]["TxnType"]}]})
    record.update(fitted(company, side, record | {"Line": kept}))


def _check_link(draft: Draft, side: Side, link: Link) -> None:
    company, party = draft.company, party_id(draft.record)
    document = company.find(*link) if link[0] in TRANSACTIONS else {}
    if document is None:
        raise not_found()
    if link[0] in (side.charge, side.credit):
        owner = company.find(side.party, party_id(document)) or {}
        allowed = party == party_id(document) or (owner.get("BillWithParent") and parent_id(owner) == party)
    else:
        allowed = link[0] in _OTHER_FORMS and bool(owed_through(company, side, party, link))
    if not allowed:
        raise Fault(620, f"{link[0]} {link[1]} can't be linked to this {side.party.lower()}'s payment.", "LinkedTxn")
