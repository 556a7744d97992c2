"""The reports that list transactions: the general ledger and the transaction list."""

import re
from collections import defaultdict
from decimal import Decimal

from connectors.sandbox import kinds
from connectors.sandbox.company import Company, name_of, ref_to
from connectors.sandbox.ledger import OPENING
from connectors.sandbox.reports.rows import cell, cells, chart_order, column, leaf_name, section
from connectors.sandbox.reports.scope import Scope
from connectors.sandbox.values import Record, total

_DATE = column("Date", "tx_date")
_TYPE = column("Transaction Type", "txn_type")
_NUMBER = column("Num", "doc_num")
_NAME = column("Name", "name")
_MEMO = column("Memo/Description", "memo")
_FORM_NAMES = {OPENING: "Opening Balance", "RefundReceipt": "Refund"}


def general_ledger(scope: Scope) -> Record:
    company, accounts, year_start = scope.company, scope.company.rows("Account"), scope.year_start
    earlier: defaultdict[str, Decimal] = defaultdict(Decimal)
    activity: defaultdict[str, list[tuple[Record, Record]]] = defaultdict(list)
    for entry, postings in sorted(scope.entries(), key=_date_order):
        for posting in postings:
            if entry["date"] >= scope.start:
                activity[posting["account"]].append((entry, posting))
            elif entry["date"] >= year_start or accounts[posting["account"]]["Classification"] in kinds.BALANCE_SHEET:
                earlier[posting["account"]] += posting["amount"]
    shown = sorted((accounts[key] for key in {*activity, *(key for key in earlier if earlier[key])}), key=chart_order)
    rows = [_account_section(company, one, earlier[one["Id"]], activity[one["Id"]]) for one in shown]
    money = [column("Amount", "subt_nat_amount"), column("Balance", "rbal_nat_amount")]
    return scope.report(
        [_DATE, _TYPE, _NUMBER, _NAME, _MEMO, column("Split", "split_acc"), *money], rows, empty=not rows
    )


def transaction_list(scope: Scope) -> Record:
    company, rows = scope.company, []
    for entry, _ in sorted(scope.entries(scope.start), key=_date_order):
        first = entry["postings"][0]
        account = company.get("Account", first["account"])
        day, form, number, name, memo, split = _description(company, entry, first)
        amount = (
            "" if entry["entity"] == "JournalEntry" else kinds.natural_sign(account["AccountType"]) * first["amount"]
        )
        own = cell(name_of(account), account["Id"])
        rows.append({"ColData": [day, form, number, cell("Yes"), name, memo, own, split, cell(amount)], "type": "Data"})
    where = [column("Account", "account_name"), column("Split", "other_account")]
    columns = [
        _DATE,
        _TYPE,
        _NUMBER,
        column("Posting", "is_no_post"),
        _NAME,
        _MEMO,
        *where,
        column("Amount", "subt_nat_amount"),
    ]
    return scope.report(columns, rows, empty=not rows)


def _account_section(
    company: Company, account: Record, beginning: Decimal, activity: list[tuple[Record, Record]]
) -> Record:
    sign, name = kinds.natural_sign(account["AccountType"]), leaf_name(account)
    balance = sign * beginning
    rows = [cells("Beginning Balance", [*[""] * 6, balance]) | {"type": "Data"}] if beginning else []
    for entry, posting in activity:
        amount = sign * posting["amount"]
        balance += amount
        rows.append({"ColData": [*_description(company, entry, posting), cell(amount), cell(balance)], "type": "Data"})
    change = sign * total(posting["amount"] for _, posting in activity) if activity else ""
    return section(cells(name, [""] * 7, account["Id"]), rows, cells(f"Total for {name}", [*[""] * 5, change, ""]))


def _description(company: Company, entry: Record, posting: Record) -> list[Record]:
    """The cells for the date, type, number, name, memo and split."""
    record = {} if entry["entity"] == OPENING else company.get(entry["entity"], entry["id"])
    entity, _, party_id = posting.get("party", "").partition(":")
    party = company.find(entity, party_id) if entity else None
    first, *others = entry["postings"]
    opposite = {other["account"] for other in others} if posting is first else {first["account"]}
    split = ref_to(company.get("Account", opposite.pop())) if len(opposite) == 1 else {"name": "-Split-", "value": ""}
    return [
        cell(entry["date"]),
        cell(_form_name(entry["entity"], record), record.get("Id", "")),
        cell(record.get("DocNumber") or record.get("PaymentRefNum", "")),
        cell(party.get("FullyQualifiedName") or name_of(party), party_id) if party else cell(""),
        cell(posting.get("memo") or record.get("PrivateNote", "")),
        cell(split["name"], split["value"]),
    ]


def _form_name(entity: str, record: Record) -> str:
    if entity == "Purchase":
        return (
            "Credit Card Credit"
            if record.get("Credit")
            else "Check"
            if record.get("PaymentType") == "Check"
            else "Expense"
        )
    if entity == "BillPayment":
        return f"Bill Payment ({'Credit Card' if record.get('PayType') == 'CreditCard' else 'Check'})"
    return _FORM_NAMES.get(entity) or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", entity)


def _date_order(found: tuple[Record, list[Record]]) -> tuple[str, int, str]:
    return found[0]["date"], len(found[0]["id"]), found[0]["id"]
