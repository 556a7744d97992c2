"""Deposits, transfers, card payments and journal entries."""

from connectors.sandbox import kinds
from connectors.sandbox.company import Company
from connectors.sandbox.entities.draft import (
    Draft,
    check_party_for,
    number_lines,
    refuse_duplicate_number,
    sent_lines,
    set_header,
    set_total,
)
from connectors.sandbox.entities.sales import MONEY_ACCOUNTS
from connectors.sandbox.errors import Fault, broken_rule, missing, not_found, not_modelled
from connectors.sandbox.links import Link, applications, links_in, with_link
from connectors.sandbox.values import ZERO, Record, total

_DEPOSITABLE = ("Payment", "SalesReceipt")
_TRANSFERABLE = tuple(
    kind
    for kind, (classification, _) in kinds.ACCOUNT_TYPES.items()
    if classification in kinds.BALANCE_SHEET and kind not in (kinds.RECEIVABLE, kinds.PAYABLE)
)


def complete_deposit(draft: Draft) -> None:
    record = draft.record
    draft.require("DepositToAccountRef")
    draft.account(record, "DepositToAccountRef", *MONEY_ACCOUNTS)
    _set_untaxed_header(draft)
    if not draft.keeps_lines:
        _deposit_lines(draft)
    if "CashBack" in record:
        draft.account(record["CashBack"], "AccountRef")
    cash_back = record.get("CashBack", {}).get("Amount", ZERO)
    set_total(draft, total(line["Amount"] for line in record["Line"]) - cash_back)


def link_deposited(company: Company, old: Record | None, new: Record | None) -> None:
    before, after = applications(old), applications(new)
    for link in before.keys() ^ after.keys():
        if receipt := company.find(*link):
            company.revise(link[0], with_link(receipt, "Deposit", (new or old or {})["Id"], present=link in after))


def is_deposited(entity: str, record: Record) -> bool:
    return entity in _DEPOSITABLE and any(linked == "Deposit" for linked, _ in links_in(record))


def complete_transfer(draft: Draft) -> None:
    draft.require("FromAccountRef", "ToAccountRef", "Amount")
    source = draft.account(draft.record, "FromAccountRef", *_TRANSFERABLE)
    if source == draft.account(draft.record, "ToAccountRef", *_TRANSFERABLE):
        raise broken_rule("The accounts of a transfer must be different.")
    _move(draft)


def complete_card_payment(draft: Draft) -> None:
    draft.account(draft.record, "BankAccountRef", "Bank")
    draft.account(draft.record, "CreditCardAccountRef", "Credit Card")
    _move(draft)


def complete_journal_entry(draft: Draft) -> None:
    record = draft.record
    _set_untaxed_header(draft)
    draft.default(Adjustment=False)
    record.pop("DepartmentRef", None)
    record["TotalAmt"] = ZERO
    if draft.company.other_pref("WarnDuplicateJournalNumber"):
        refuse_duplicate_number(draft, "JournalEntry")
    if draft.keeps_lines:
        return
    lines = sent_lines(draft, "JournalEntryLineDetail", "DescriptionOnly")
    sides = {"Debit": ZERO, "Credit": ZERO}
    posted = [line for line in lines if line["DetailType"] == "JournalEntryLineDetail"]
    for line in posted:
        detail = line["JournalEntryLineDetail"]
        if "PostingType" not in detail:
            raise Fault(2260, "Each line needs a PostingType of Debit or Credit.", "PostingType")
        if line.setdefault("Amount", ZERO) < 0:
            raise Fault(2290, "A journal line's amount can't be negative.", "Amount")
        if detail.get("TaxAmount"):
            raise not_modelled("tax on a journal entry")
        check_party_for(draft, draft.account(detail, "AccountRef"), detail.get("Entity"))
        sides[detail["PostingType"]] += line["Amount"]
    if sides["Debit"] != sides["Credit"]:
        raise Fault(2300, f"Debits of {sides['Debit']} are not equal to credits of {sides['Credit']}.")
    if len(posted) < 2:
        raise broken_rule("You must fill out at least two detail lines.")
    number_lines(draft, lines, first_id=0)


def _set_untaxed_header(draft: Draft) -> None:
    set_header(draft)
    draft.carry("LinkedTxn")
    if draft.record.pop("TxnTaxDetail", {}).get("TotalTax"):
        raise not_modelled(f"tax on a {draft.entity}")
    draft.record.pop("GlobalTaxCalculation", None)


def _move(draft: Draft) -> None:
    if draft.record.get("Amount", ZERO) <= 0:
        raise broken_rule("Enter an amount that is greater than 0.")
    _set_untaxed_header(draft)
    draft.record.pop("Line", None)


def _deposit_lines(draft: Draft) -> None:
    lines = draft.sent.get("Line", [])
    if not lines:
        raise missing("Line")
    linked: set[Link] = set()
    for line in lines:
        if "Amount" not in line:
            raise missing("Line.Amount")
        if links := links_in(line):
            if len(links) > 1 or links[0] in linked:
                raise Fault(620, "Each deposit line links one payment, and each payment once.", "LinkedTxn")
            linked.add(links[0])
            _check_undeposited(draft, links[0], line)
        else:
            detail = line.get("DepositLineDetail", {})
            check_party_for(draft, draft.account(detail, "AccountRef"), detail.get("Entity"))
            line["DetailType"] = "DepositLineDetail"
    number_lines(draft, [line for line in lines if not links_in(line)])


def _check_undeposited(draft: Draft, link: Link, line: Record) -> None:
    company = draft.company
    if link[0] not in _DEPOSITABLE:
        raise Fault(620, f"A deposit can't link a transaction of type {link[0]}.", "LinkedTxn")
    receipt = company.find(*link)
    if receipt is None:
        raise not_found()
    if "TxnLineId" not in line["LinkedTxn"][0]:
        raise missing("LinkedTxn.TxnLineId")
    held_in = company.target("Account", receipt, "DepositToAccountRef").get("AccountSubType", "UndepositedFunds")
    if held_in != "UndepositedFunds" or (is_deposited(link[0], receipt) and link not in applications(draft.old)):
        raise Fault(620, f"{link[0]} {link[1]} is not in Undeposited Funds.", "LinkedTxn")
    if line["Amount"] != receipt["TotalAmt"] or company.currency_of(receipt) != company.currency_of(draft.record):
        raise not_modelled("a deposit line that differs from its payment in amount or currency")
