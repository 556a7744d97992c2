"""The payment of a vendor's open bills."""

from collections.abc import Sequence
from decimal import Decimal

from intents.menu.expenses import BY_CHECK, PAID, SENT, USE_CREDIT
from intents.names import Tier
from intents.vocabulary.english import OWN_METHOD
from payload_builders import fields
from payload_builders.exchange import currency_and_rate
from payload_builders.families.money import allocation
from payload_builders.families.money.allocation import Shares, owed, paid
from payload_builders.families.money.usual_accounts import paying_account
from payload_builders.families.money.word_order import (
    WHO_PAID,
    could_be,
    has_only_verbs,
    has_verb,
    is_from,
    is_subject,
    name_tier,
    rule_out_distant_numbers,
    rule_out_numbers_as_amounts,
    word_after,
    word_before,
)
from payload_builders.form import Form
from payload_builders.lookup import Named, find, need
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Record, Write
from payload_builders.records import Transaction
from payload_builders.wording import listed, spell_day

_PAYING = (*PAID, *SENT, *BY_CHECK)
_REPAYING = ("reimbursed", "reimburse", "repaid", "repay")
_PASSIVE = ("was", "were", "got", "been")
_DOCUMENTS = ("Bill", "VendorCredit")
_APPLYING = (*USE_CREDIT, "apply")


def bill_payment(form: Form) -> Plan:
    is_about_bills = any(form.peek(slot) for slot in ("bill", "bill_word", "settles", "credits"))
    if not is_about_bills and not has_verb(form, ("bill payment", *USE_CREDIT)):
        raise Misread(WHO_PAID)
    if not form.peek("vendor") and not form.peek("bill") and not has_verb(form, ("bill payment",)):
        raise Misread(WHO_PAID)
    rule_out_numbers_as_amounts(form, "amount", "part")
    allocation.rule_out_lookups(form)
    rule_out_distant_numbers(form)
    check_we_paid(form, is_sure=True)
    allocation.rule_out_unknown_numbers(form, "bill", _DOCUMENTS)
    vendor = find(form, "vendor") if form.peek("bill") else need(form, "vendor", "Which vendor was paid?")
    named = allocation.named_documents(form, "bill", _DOCUMENTS, [("Vendor", vendor.id)] if vendor else [])
    vendor = vendor or _vendor_of(form, list(named.values()))
    currency = currency_and_rate(form, vendor)
    unpaid = open_bills(form, vendor)
    if not unpaid:
        raise Misread(f"{vendor.name} has no open bills. To record an expense, give its amount and account.")
    allocation.rule_out_documents_as_amounts(form, "bill", unpaid)
    if bill_referred_to(form, unpaid):
        raise Misread("That reference is a bill's number. Type `bill` before it.")
    form.value("bill_word")
    offsets = _credits(form, vendor, [one for one in named.values() if one.entity == "VendorCredit"])
    named = {value: one for value, one in named.items() if one.entity == "Bill"}
    typed, shares = allocation.typed_shares(form, named)
    bills = list(named.values()) or allocation.described(form, unpaid) or _meant(form, vendor, unpaid, typed, offsets)
    if has_only_verbs(form, _APPLYING):
        return _credit_alone(form, vendor, bills, offsets, typed, currency)
    used = _credit_used(offsets, owed(bills))
    amount = allocation.amount_for(form, bills, typed, owed(bills) - paid(used))
    if used and typed is not None and typed + paid(used) > owed(bills):
        question = f"After the credit, {form.spell(owed(bills) - paid(used))} is left to pay, not {form.spell(typed)}."
        form.agree(f"{question} Pay that?", "Yes", about=form.value("amount"))
        amount = owed(bills) - paid(used)
    if shares and used:
        raise Refuse("Apply the credit first, then give each bill its amount.")
    return pay_bills(
        form, vendor, shares or allocation.spread(form, bills, amount + paid(used)), amount, currency, used
    )


def open_bills(form: Form, vendor: Named | None) -> list[Transaction]:
    return allocation.still_open(form, "Bill", [(vendor.entity, vendor.id)] if vendor else [])


def bill_referred_to(form: Form, unpaid: Sequence[Transaction]) -> Transaction | None:
    """The open bill whose number was read as the payment's own reference."""
    typed = [one.quote.casefold() for one in form.peek("number") if "check" not in (one.cue, word_before(form, one))]
    return next((one for one in unpaid if one.number.casefold() in typed), None)


def _own_number(form: Form, shares: Shares) -> Record:
    """A payment's check number or reference. Any other number may be a mistyped bill's."""
    typed = form.value("number")
    if typed is None or bill_referred_to(form, [one for one, _ in shares]):
        return {}
    if word_before(form, typed) in ("bill", "invoice") or (not typed.cue and word_before(form, typed) != "check"):
        raise Misread(f"No open bill is numbered {typed.quote}. For the payment's own number, type `ref` before it.")
    return {"DocNumber": typed.quote}


def how_paid(form: Form) -> str | None:
    is_check = has_verb(form, BY_CHECK) or any(value.cue == "check" for value in form.peek("number"))
    how = form.cue("how")
    return (how if how != OWN_METHOD else None) or (
        "check" if is_check else "wire" if has_verb(form, ("wired",)) else None
    )


def check_we_paid(form: Form, *, is_sure: bool = False) -> None:
    """Rules out "X paid us" and "payment from X". "X paid 50" is asked about, unless the rest makes it sure."""
    for named in form.peek("vendor"):
        is_unknown = not named.picked and name_tier(form, named, "vendor", "employee") is None
        if is_unknown and name_tier(form, named, "customer") in (Tier.EXACT, Tier.WORDS):
            raise Misread(
                f"“{named.quote}” is a customer, not a vendor. If they paid you, type `{named.quote} paid` and the "
                "amount. To give them money back, type `refund`."
            )
    came_in = "That reads as money coming in. For a vendor's refund, type `refund from` and the vendor."
    if any(word_after(form, verb) in ("us", "me") and verb.cue in (*_PAYING, *_REPAYING) for verb in form.verbs):
        raise Misread(came_in)
    if any(verb.cue in _REPAYING and word_before(form, verb) in _PASSIVE for verb in form.verbs):
        raise Misread(came_in)
    for named in form.peek("vendor") if has_verb(form, _REPAYING) else ():
        if is_subject(form, named, _REPAYING) or is_from(form, named) or word_before(form, named) == "by":
            raise Misread(came_in)
    for named in form.peek("vendor") if has_only_verbs(form, _PAYING) else ():
        if is_from(form, named) and not form.peek("bill_word") and not form.peek("bill"):
            raise Misread(came_in)
        is_before = named.cue != "to" and all(named.span < verb.span for verb in form.verbs)
        if is_before and could_be(form, named, "customer", read_as="vendor") and not is_sure:
            raise Misread(f"If you paid {named.quote}, type `paid` before the name.")
        if is_subject(form, named, ("paid", *SENT)) and not is_sure and not form.peek("paid_from"):
            form.agree(f"Did you pay “{named.quote}”?", "Yes, we paid them", otherwise="No, they paid us")


def pay_bills(
    form: Form, vendor: Named, shares: Shares, amount: Decimal, currency: Record, offsets: Shares | None = None
) -> Plan:
    """`amount` leaves the account. With the `offsets` used, it makes up the bills' `shares`."""
    offsets = offsets or []
    if (extra := amount + paid(offsets) - paid(shares)) > 0:
        question = f"{form.spell(amount)} is {form.spell(extra)} more than is applied to bills. Pay the extra too?"
        form.agree(question, f"Yes, as a credit with {vendor.name}", about=form.value("amount"))
    day = form.document_date(money_moved=True)
    payload = {"VendorRef": vendor.ref, "TxnDate": day.isoformat()} | currency | _own_number(form, shares)
    question = "" if amount else "No money moves, but QuickBooks files this under an account. Which one?"
    account = paying_account(form, vendor, how_paid(form), question)
    if "card" in account.traits:
        payload |= {"PayType": "CreditCard", "CreditCardPayment": {"CCAccountRef": account.ref}}
    else:
        payload |= {"PayType": "Check", "CheckPayment": {"BankAccountRef": account.ref, "PrintStatus": "NotSet"}}
    payload |= {"TotalAmt": amount, "Line": allocation.linked_lines([*shares, *offsets])} | fields.private_note(form)
    allocation.note_what_stays_open(form, shares)
    for one, _ in shares:
        if day < one.day:
            form.warn(f"It is dated before {one.label}, of {spell_day(one.day)}.")
    if not offsets and (unused := owed(allocation.still_open(form, "VendorCredit", [("Vendor", vendor.id)]))):
        form.note(f"{vendor.name} has {form.spell(unused)} of unused credit. Add “less credit” to use it.")
    form.add(Write("BillPayment", "create", payload))
    what = listed([one.label for one, _ in shares])
    if not amount:
        return form.plan(f"Apply {form.spell(paid(offsets))} of credit from {vendor.name} to {what}")
    return form.plan(f"Pay {vendor.name} {form.spell(amount)} on {what}")


def _credit_used(offsets: Sequence[Transaction], most: Decimal) -> Shares:
    used: Shares = []
    for credit in offsets:
        if (share := min(credit.balance, most - paid(used))) > 0:
            used.append((credit, share))
    return used


def _vendor_of(form: Form, documents: Sequence[Transaction]) -> Named:
    parties = {one.party for one in documents if one.party}
    if len(parties) > 1:
        raise Refuse("Those bills are from different vendors. Pay each vendor on a line of its own.")
    return Named("Vendor", form.books.get(*parties.pop()) or {})


def _credits(form: Form, vendor: Named, named: list[Transaction]) -> list[Transaction]:
    if not (form.value("credits") or has_verb(form, USE_CREDIT)) or named:
        if not named and has_verb(form, _APPLYING):
            raise Misread("Apply what? Type `apply credit`, and the bill's number.")
        return named
    unused = allocation.still_open(form, "VendorCredit", [("Vendor", vendor.id)])
    if not unused:
        raise Refuse(f"{vendor.name} has no unused credit. Enter it first with `vendor credit`.")
    return unused if len(unused) == 1 else allocation.choose_documents(form, "Which credit is used?", unused)


def _meant(
    form: Form, vendor: Named, unpaid: list[Transaction], amount: Decimal | None, offsets: Sequence[Transaction]
) -> list[Transaction]:
    """The bill of "paid the acme bill"."""
    exact = [one for one in unpaid if amount is not None and one.balance == amount + owed(offsets)]
    is_toward = any(word_before(form, name) in ("toward", "towards", "against") for name in form.peek("vendor"))
    if len(exact) == 1 or (len(unpaid) == 1 and (amount is None or is_toward or offsets or form.peek("settles"))):
        return exact or unpaid
    return allocation.choose_documents(form, f"Which bill from {vendor.name}?", unpaid)


def _credit_alone(
    form: Form,
    vendor: Named,
    bills: Sequence[Transaction],
    offsets: Sequence[Transaction],
    amount: Decimal | None,
    currency: Record,
) -> Plan:
    most = min(owed(bills), owed(offsets))
    if amount is not None and amount > most:
        raise Refuse(f"At most {form.spell(most)} of that credit can be applied there. Type a smaller amount.")
    used = _credit_used(offsets, amount or most)
    return pay_bills(form, vendor, allocation.spread(form, bills, paid(used)), Decimal(0), currency, used)


BUILDERS = {"bill_payment": bill_payment}
