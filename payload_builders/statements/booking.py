"""The card for one of a statement's jobs. Each write quotes its line."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from payload_builders import fields
from payload_builders.closing.sign_offs import month_name, sign_offs_of
from payload_builders.editing import stored
from payload_builders.families.money.cost_lines import Cost, cost_fields
from payload_builders.families.money.expenses import purchase_header
from payload_builders.families.money.usual_accounts import currency_of
from payload_builders.families.sales.pricing import Priced
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named
from payload_builders.outcomes import Refuse
from payload_builders.plan import Plan, Record, Write
from payload_builders.records import Transaction, ref
from payload_builders.selection import describe
from payload_builders.statements.categories import category_of, label_of
from payload_builders.statements.causes import quoted
from payload_builders.statements.jobs import Job
from payload_builders.statements.mistakes import Double, Slip
from payload_builders.statements.payees import check_number, is_transfer
from payload_builders.statements.proving import name_of
from payload_builders.statements.statement import Line, total
from payload_builders.statements.tie_out import TieOut
from payload_builders.wording import capitalized, spell_day

_BANK_FEED = (
    "If this account has a bank feed in QuickBooks, the same rows may arrive there. Match them there, don't add them."
)
_MOST_ON_A_CARD = 1000


def plan_job(form: Form, tie: TieOut, job: Job) -> Plan:
    account = Named("Account", form.books.get("Account", tie.statement.account) or {})
    form.work.currency = currency_of(form, account.record)
    if job.double:
        return replace(_remove_double(form, tie, job.double), from_document=True)
    if job.slip:
        return _quoting(_correct_slip(form, job.slip), job.lines)
    if tie.differences[0]:
        form.warn("This statement's rows don't add up to its balances, so check these against the bank.")
    form.warn(_BANK_FEED)
    job = _in_open_period(form, tie, job)
    currency = {} if form.work.currency == form.books.home_currency else fields.currency(form, account)
    plan = _booking(form, tie, account, job)
    return replace(plan, writes=tuple(replace(write, payload=write.payload | currency) for write in plan.writes))


def _booking(form: Form, tie: TieOut, account: Named, job: Job) -> Plan:
    line = job.lines[0]
    if job.other_side and (plan := _joined_transfer(form, account, line, *job.other_side)):
        return _quoting(plan, job.lines)
    if job.settles and (plan := _settlement(form, account, line, job.settles)):
        return _quoting(plan, job.lines)
    return _by_category(form, tie, account, job)


def _in_open_period(form: Form, tie: TieOut, job: Job) -> Job:
    """A card's statement may start in a month that was signed off before the statement came."""
    signed = max((one.last for one in sign_offs_of(form)), default=date.min)
    if job.lines[0].day > signed or tie.statement.last <= signed:
        return job
    first_open = signed + timedelta(1)
    form.warn(f"{month_name(signed)} is signed off, so the rows from before its end are dated {spell_day(first_open)}.")
    return replace(job, lines=[line._replace(day=max(line.day, first_open)) for line in job.lines])


def _quoting(plan: Plan, lines: Sequence[Line]) -> Plan:
    places = {at: f"Statement {quoted(line)}, {line.amount:,}" for at, line in enumerate(lines)}
    return replace(plan, places=places, from_document=True)


def _remove_double(form: Form, tie: TieOut, double: Double) -> Plan:
    extra, kept = (form.books.transaction(entry.entity, entry.id) for entry in (double.extra, double.kept))
    assert extra is not None
    form.add(stored.delete(extra))
    stays = describe(form, kept) if kept else double.kept.label
    form.note(f"The statement for {name_of(tie.statement, form.books)} shows this amount once. This stays: {stays}.")
    form.warn("It may have been reconciled in QuickBooks, and deleting it would change that reconciliation.")
    what = "the doubled transfer" if double.is_transfer else f"the duplicate {extra.label}"
    return form.plan(f"Delete {what} of {spell_day(extra.day)}, {form.spell(extra.total)}")


def _correct_slip(form: Form, slip: Slip) -> Plan:
    wrong, amount = form.books.transaction(slip.entry.entity, slip.entry.id), abs(slip.line.amount)
    assert wrong is not None
    changed = (
        {"Amount": amount} if wrong.entity == "Transfer" else {"Line": [wrong.record["Line"][0] | {"Amount": amount}]}
    )
    write = stored.update(form.books, wrong.entity, wrong.record, wrong.record | changed)
    assert write is not None
    form.add(write)
    form.warn(f"The amount seems to have {slip.fault}. Check that the statement's line is this {wrong.label}.")
    return form.plan(f"Correct the {wrong.label} of {spell_day(wrong.day)} to {form.spell(amount)}")


def _joined_transfer(form: Form, account: Named, line: Line, other: TieOut, theirs: Line) -> Plan | None:
    there = Named("Account", form.books.get("Account", other.statement.account) or {})
    amount = form.spell(abs(line.amount))
    both = f"{account.name} has “{line.text}” and {there.name} has “{theirs.text}”, each for {amount}."
    is_plain = is_transfer(line) and is_transfer(theirs)
    if not is_plain and not form.choose(
        f"{both} Is that one transfer?", {"Yes": True, "No, they are separate": False}, 0
    ):
        return None
    form.add(_transfer(account, there, line._replace(day=min(line.day, theirs.day))))
    form.note(f"{both} This one transfer books both.")
    source, target = (account, there) if line.amount < 0 else (there, account)
    return form.plan(f"Transfer from {source.name} to {target.name}, {amount}")


def _transfer(account: Named, other: Named, line: Line) -> Write:
    source, target = (account, other) if line.amount < 0 else (other, account)
    payload = {"FromAccountRef": source.ref, "ToAccountRef": target.ref, "Amount": abs(line.amount)}
    return Write("Transfer", "create", payload | {"TxnDate": line.day.isoformat()})


def _settlement(form: Form, account: Named, line: Line, ways: Sequence[Sequence[Transaction]]) -> Plan | None:
    options = {"; ".join(describe(form, one) for one in way): way for way in ways[: MOST_CHOICES - 1]}
    question = f"Is “{line.text}”, {form.spell(abs(line.amount))} on {spell_day(line.day)}, for one of these?"
    chosen = form.choose(question, options | {"No, it's something else": ()}, 0)
    if not chosen:
        return None
    amount, day = abs(line.amount), {"TxnDate": line.day.isoformat()}
    if chosen[0].entity not in ("Bill", "Invoice"):
        banked = [{"Amount": one.total, "LinkedTxn": [_link(one) | {"TxnLineId": "0"}]} for one in chosen]
        form.add(Write("Deposit", "create", {"DepositToAccountRef": account.ref, "Line": banked} | day))
        return form.plan(f"Deposit to {account.name}, {form.spell(amount)}")
    party = form.books.get(*chosen[0].party or ("", "")) or {}
    paid = day | {
        "TotalAmt": amount,
        "Line": [{"Amount": min(one.balance, amount), "LinkedTxn": [_link(one)]} for one in chosen],
    }
    if chosen[0].entity == "Invoice":
        form.add(Write("Payment", "create", {"CustomerRef": ref(party), "DepositToAccountRef": account.ref} | paid))
        return form.plan(f"Payment from {ref(party)['name']}, {form.spell(amount)}")
    how: Record = (
        {"PayType": "CreditCard", "CreditCardPayment": {"CCAccountRef": account.ref}}
        if "card" in account.traits
        else {"PayType": "Check", "CheckPayment": {"BankAccountRef": account.ref}}
    )
    form.add(Write("BillPayment", "create", {"VendorRef": ref(party)} | how | _number(line) | paid))
    return form.plan(f"Bill payment to {ref(party)['name']}, {form.spell(amount)}")


def _link(one: Transaction) -> Record:
    return {"TxnId": one.id, "TxnType": one.entity}


def _number(line: Line) -> Record:
    return {"DocNumber": number} if (number := check_number(line)) else {}


def _by_category(form: Form, tie: TieOut, account: Named, job: Job) -> Plan:
    lines, is_in = job.lines[:_MOST_ON_A_CARD], job.lines[0].amount > 0
    party = Named("Customer" if is_in and "card" not in account.traits else "Vendor", job.party) if job.party else None
    if party and currency_of(form, party.record) != form.work.currency:
        party = None
    category, offer = category_of(form, tie, job, party)
    is_own = not category.traits.isdisjoint(("bank", "card"))
    if currency_of(form, category.record) not in (form.work.currency, None if is_own else form.books.home_currency):
        raise Refuse(f"{category.name} is kept in another currency. Enter “{lines[0].text}” in QuickBooks.")
    for line in lines:
        form.add(_write(form, account, category, party, line))
    for name in ("TxnDate", "EntityRef", "DepositToAccountRef", "DocNumber", "Description"):
        form.source(name, "record", "the statement")
    if len(job.lines) > len(lines):
        form.note(f"{len(job.lines) - len(lines):,} more rows of this payee follow, once these are posted.")
    count = f"{len(lines):,} rows" if len(lines) > 1 else spell_day(lines[0].day)
    amount = form.spell(abs(total(line.amount for line in lines)))
    title = f"{capitalized(label_of(job, party))}, {count}: {amount} {'from' if is_in else 'to'} {category.name}"
    return replace(_quoting(form.plan(title), lines), offer=offer)


def _write(form: Form, account: Named, category: Named, party: Named | None, line: Line) -> Write:
    if not category.traits.isdisjoint(("bank", "card")):
        return _transfer(account, category, line)
    amount, day = abs(line.amount), {"TxnDate": line.day.isoformat()}
    described = {"Description": line.text} if line.text else {}
    if line.amount > 0 and "card" not in account.traits:
        detail = {"AccountRef": category.ref} | ({"Entity": party.ref} if party else {})
        entry = {"Amount": amount, "DetailType": "DepositLineDetail", "DepositLineDetail": detail} | described
        return Write("Deposit", "create", {"DepositToAccountRef": account.ref, "Line": [entry]} | day)
    costs, _ = cost_fields(form, [Cost(form, category, Priced.in_all(Decimal(1), amount))], is_paid=True)
    header = purchase_header(account, party, is_check=bool(check_number(line))) | (
        {"Credit": True} if line.amount > 0 else {}
    )
    return Write("Purchase", "create", header | day | _number(line) | costs | {"Line": [costs["Line"][0] | described]})
