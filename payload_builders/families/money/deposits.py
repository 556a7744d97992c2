"""A bank deposit: of payments that are already recorded, or of other money."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations

from intents.menu.banking import BORROWED, CONTRIBUTED, EARNED
from intents.names import Tier
from intents.tokens import words_of
from payload_builders import fields
from payload_builders.families.money.allocation import still_open
from payload_builders.families.money.cost_lines import cost_date, description
from payload_builders.families.money.loans import is_loan
from payload_builders.families.money.usual_accounts import accounts, bank_account, currency_of, the_account
from payload_builders.families.money.word_order import adjoins, could_be_account, has_verb, name_tier
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named, find, need
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Record, Write
from payload_builders.records import Transaction, dig
from payload_builders.selection import describe
from payload_builders.tax import System, system_of
from payload_builders.wording import listed, spell_day

_MOST_TO_COMBINE = 12
_CAPITAL_WORDS = frozenset({"contribution", "contributions", "capital", "investment", "investments"})


def deposits_by_payment(form: Form) -> dict[tuple[str, str], Transaction]:
    return {
        (link["TxnType"], link["TxnId"]): Transaction("Deposit", record)
        for record in form.books.all("Deposit")
        for line in record.get("Line") or ()
        for link in line.get("LinkedTxn") or ()
    }


def undeposited(form: Form) -> list[Transaction]:
    """The payments and sales receipts that wait in Undeposited Funds, oldest first."""
    holding = {None, *(account.id for account in accounts(form, lambda account: "undeposited" in account.traits))}
    banked = deposits_by_payment(form)
    received = (
        Transaction(entity, record) for entity in ("Payment", "SalesReceipt") for record in form.books.all(entity)
    )
    waiting = [
        one
        for one in received
        if dig(one.record, "DepositToAccountRef", "value") in holding
        and one.total > 0
        and one.key not in banked
        and all(link["TxnType"] != "Deposit" for link in one.record.get("LinkedTxn") or ())
    ]
    return sorted(waiting, key=lambda one: one.day)


def deposit(form: Form) -> Plan:
    chosen = _payments_meant(form, _not_excepted(form, undeposited(form)))
    account = bank_account(form, "to", "Which account was it deposited to?")
    currency = fields.currency(form, account)
    if foreign := next((one for one in chosen if currency_of(form, one.record) != form.work.currency), None):
        raise Refuse(f"{describe(form, foreign)} isn't in the currency of {account.name}. Deposit it in QuickBooks.")
    day = form.document_date(money_moved=True)
    if late := next((one for one in chosen if one.day > day), None):
        question = f"{describe(form, late)} came after {spell_day(day)}. Date the deposit before it anyway?"
        form.agree(question, "Yes", about=form.value("date"))
    lines = [
        {"Amount": one.total, "LinkedTxn": [{"TxnId": one.id, "TxnType": one.entity, "TxnLineId": "0"}]}
        for one in chosen
    ]
    return _deposit(form, account, currency | {"TxnDate": day.isoformat(), "Line": lines})


def money_in(form: Form) -> Plan:
    if not form.peek("account") and not has_verb(form, (*CONTRIBUTED, *BORROWED, *EARNED)):
        raise Misread("Whose money is it? Name the customer who paid, or the account that it comes from.")
    for source in form.peek("account"):
        if source.cue == "to" and not form.peek("to") and could_be_account(form, source, "bank"):
            raise Misread("Whose money is it? Name the customer who paid, or the account that it comes from.")
        if not source.picked and name_tier(form, source, "account") is None and not form.peek("to"):
            raise Misread(f"No customer or account is called “{source.quote}”. Check the name.")
    account = bank_account(form, "to", "Which account did the money go into?")
    currency, party = fields.currency(form, account), find(form, "party")
    lines = [_other_line(line, party) for line in form.lines()]
    day = cost_date(form, money_moved=True)
    return _deposit(form, account, currency | {"TxnDate": day.isoformat(), "Line": lines})


def _deposit(form: Form, account: Named, payload: Record) -> Plan:
    payload = {"DepositToAccountRef": account.ref} | payload | fields.location(form) | fields.private_note(form)
    form.add(Write("Deposit", "create", payload))
    total = sum((line["Amount"] for line in payload["Line"]), Decimal(0))
    return form.plan(f"Deposit to {account.name}, {form.spell(total)}")


def _total(payments: Sequence[Transaction]) -> Decimal:
    return sum((one.total for one in payments), Decimal(0))


def _not_excepted(form: Form, waiting: list[Transaction]) -> list[Transaction]:
    for value in form.values("except"):
        later = [one for slot in ("customer", "number", "amount") for one in form.peek(slot) if one.span > value.span]
        if later:
            raise Misread(f"Is “{later[0].quote}” left out too? Type `except` before each customer to leave out.")
        customer = find(form, value)
        family = [("Customer", one) for one in form.books.family(customer.id)] if customer else []
        kept = [one for one in waiting if one.party not in family]
        if len(kept) in (0, len(waiting)):
            raise Misread(
                f"Leaving out “{value.quote}” leaves {'the same payments' if kept else 'nothing'} to deposit."
            )
        waiting = kept
    return waiting


def _payments_meant(form: Form, waiting: list[Transaction]) -> list[Transaction]:
    if not waiting:
        raise Misread("Nothing is waiting in Undeposited Funds. For other money, name the account that it comes from.")
    amounts = [form.money(value) or Decimal(0) for value in form.values("amount")]
    is_all, chosen = bool(form.values("all")), []
    for value in form.values("number"):
        numbered = [one for one in waiting if value.quote in (one.number, one.record.get("PaymentRefNum"))]
        if not numbered:
            raise Misread(f"No payment numbered {value.quote} is waiting to be deposited. Record the payment first.")
        chosen += _narrowed(form, numbered, amounts, is_all=False)
    for value in form.values("customer"):
        customer = find(form, value)
        family = [("Customer", one) for one in form.books.family(customer.id)] if customer else []
        theirs = [one for one in waiting if one.party in family]
        if not theirs:
            if not amounts:
                _check_not_banked(form, family)
            raise Misread(f"No payment from “{value.quote}” is waiting to be deposited. Record the payment first.")
        if not any(one in chosen for one in theirs):
            chosen += _narrowed(form, theirs, amounts, is_all=is_all)
    if not chosen:
        chosen = (
            _by_amounts(form, waiting, amounts)
            if amounts and not is_all
            else _narrowed(form, waiting, [], is_all=is_all, asks=True)
        )
    chosen = list({one.key: one for one in chosen}.values())
    fitting = (_total(chosen), *(one.total for one in chosen))
    if any(amount not in fitting for amount in amounts) or (
        len(amounts) == 1 and not _is_own(form, chosen, amounts[0])
    ):
        raise Misread(f"Those payments come to {form.spell(_total(chosen))}. Check the amount, or leave it out.")
    return chosen


def _check_not_banked(form: Form, payers: Sequence[tuple[str, str]]) -> None:
    """With nothing open and no amount, it can only be the payment that is in the bank already."""
    banked = deposits_by_payment(form)
    theirs = [one for payer in payers for one in form.books.of_party(*payer) if one.key in banked]
    if theirs and not still_open(form, "Invoice", payers):
        last = max(theirs, key=lambda one: one.day)
        raise Refuse(
            f"{describe(form, last)} was deposited on {spell_day(banked[last.key].day)}, and no other is waiting. "
            "For a new payment, type the customer, `paid` and the amount."
        )


def _is_own(form: Form, chosen: Sequence[Transaction], amount: Decimal) -> bool:
    """Whether a lone amount is the whole deposit, or stands by the name of one payment in it."""
    typed = form.peek("amount")[0]
    return amount == _total(chosen) or any(adjoins(form, name, typed) for name in form.peek("customer"))


def _narrowed(
    form: Form, payments: list[Transaction], amounts: Sequence[Decimal], *, is_all: bool, asks: bool = False
) -> list[Transaction]:
    exact = [one for one in payments if one.total in amounts]
    if is_all or _total(payments) in amounts or (len(payments) == 1 and not asks):
        return payments
    if exact and len(exact) == sum(amount in {one.total for one in exact} for amount in amounts):
        return exact
    options = {f"All {len(payments)}, {form.spell(_total(payments))}": payments} if len(payments) > 1 else {}
    options |= {describe(form, one): [one] for one in payments[: MOST_CHOICES - 1]}
    return form.choose(f"Which of the waiting {form.spell(_total(payments))} was deposited?", options, 0)


def _by_amounts(form: Form, waiting: list[Transaction], amounts: Sequence[Decimal]) -> list[Transaction]:
    if len(amounts) > 1 or amounts[0] == _total(waiting) or any(one.total == amounts[0] for one in waiting):
        return _narrowed(form, waiting, amounts, is_all=False)
    sizes = range(2, len(waiting)) if len(waiting) <= _MOST_TO_COMBINE else ()
    ways = [list(way) for size in sizes for way in combinations(waiting, size) if _total(way) == amounts[0]]
    if not ways:
        raise Misread(
            f"No payments waiting in Undeposited Funds come to {form.spell(amounts[0])}. "
            "Name their customers, or for other money the account that it comes from."
        )
    options = {"; ".join(describe(form, one) for one in way): way for way in ways[:MOST_CHOICES]}
    return form.choose(f"Which payments make up {form.spell(amounts[0])}?", options, 0 if len(ways) == 1 else None)


def _other_line(line: Form, party: Named | None) -> Record:
    source = _source_account(line)
    amount = line.need_money("amount", f"How much came from {source.name}?")
    if "expense" in source.traits and not has_verb(line, ("deposit", "deposited", "dep")):
        question = f"Money coming in lowers {source.name}, as a refund would. Is that right?"
        line.agree(question, "Yes, it came in", otherwise="No, I'll type “paid” or “recurring expense”")
    is_sales = source.record.get("AccountType") == "Income"
    is_in_full = all(value.picked or name_tier(line, value, "account") is Tier.EXACT for value in line.peek("account"))
    if party and party.entity == "Customer":
        unpaid = still_open(line, "Invoice", [("Customer", one) for one in line.books.family(party.id)])
        if unpaid or not is_in_full:
            still = f", and leaves {listed([one.label for one in unpaid[:3]])} unpaid" if unpaid else ""
            question = f"This books {line.spell(amount)} straight to {source.name}{still}. Is that right?"
            line.agree(question, "Yes", otherwise=f"No, I'll type “{party.name} paid”")
    elif is_sales and not is_in_full:
        question = f"Book {line.spell(amount)} straight to {source.name}? If it pays an invoice, it would count twice."
        line.agree(question, "Yes, it wasn't invoiced")
    if is_sales and system_of(line.books) is System.CODES and "interest" not in words_of(source.name):
        question = f"A deposit has no tax code, so {line.spell(amount)} of {source.name} would miss the tax return."
        line.agree(f"{question} Is it outside tax?", "Yes, deposit it", otherwise="No, I'll type it as a sales receipt")
    detail = {"AccountRef": source.ref} | fields.class_of(line) | ({"Entity": party.ref} if party else {})
    return {"Amount": amount, "DetailType": "DepositLineDetail", "DepositLineDetail": detail} | description(line)


def _source_account(line: Form) -> Named:
    """The typed account, or the one that the verb names. Interest that comes in is income."""
    is_interest = any(words_of(value.quote) == ("interest",) and not value.picked for value in line.peek("account"))
    if is_interest or (has_verb(line, EARNED) and not line.peek("account")):
        line.values("account")
        earned = accounts(line, lambda account: "income" in account.traits and "interest" in words_of(account.name))
        return the_account(line, earned, "interest earned")
    if not line.peek("account") and has_verb(line, CONTRIBUTED):
        equity = accounts(line, lambda account: "equity" in account.traits)
        capital = [account for account in equity if not _CAPITAL_WORDS.isdisjoint(words_of(account.name))]
        return the_account(line, capital or equity, "the owner's contribution")
    usual = [account.id for account in accounts(line, is_loan)] if has_verb(line, BORROWED) else []
    return need(line, "account", "Which account does the money come from?", usual)


BUILDERS = {"deposit": deposit, "money_in": money_in}
