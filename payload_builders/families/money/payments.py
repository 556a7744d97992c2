"""A customer's payment."""

import re
from collections.abc import Sequence
from decimal import Decimal

from intents.menu import LEXICON
from intents.menu.expenses import OLDEST_FIRST
from intents.menu.payments import DEPOSITING, EITHER_WAY, THEY_PAID, UNAPPLIED
from intents.request import Value
from intents.tokens import is_burmese, words_of
from payload_builders import fields
from payload_builders.exchange import currency_and_rate
from payload_builders.families.money import allocation
from payload_builders.families.money.allocation import Shares, owed, paid
from payload_builders.families.money.deposits import undeposited
from payload_builders.families.money.item_or_verb import check_not_an_item
from payload_builders.families.money.methods import payment_method
from payload_builders.families.money.usual_accounts import currency_of, in_currency
from payload_builders.families.money.word_order import (
    WHO_PAID,
    adjoins,
    borrows_verb,
    could_be,
    has_only_verbs,
    has_verb,
    is_from,
    is_marked_to,
    is_subject,
    rule_out_distant_numbers,
    rule_out_numbers_as_amounts,
    word_before,
)
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named, find, need
from payload_builders.naming import words_between
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Record, Write
from payload_builders.records import Transaction, dig
from payload_builders.selection import describe
from payload_builders.wording import listed, spell_day

_BY_US = re.compile(r"\bby (?:us|me)\b|\b(?:got|received) our\b", re.IGNORECASE)
_PASSIVE = re.compile(
    r"(?: (?:has|have|had|just|finally))* (?:was|were|been|got) (?:just )?(?:paid|pd|sent|wired)\b", re.IGNORECASE
)
_HOLDING_VERBS = ("deposit", "retainer from", "advance from", "prepayment")
_BY_METHOD = ("check", "ach", "wire", "eft", "zelle")
_METHOD_VERBS = {"wired": "wire", "wired us": "wire", "zelled": "zelle"} | {verb: verb for verb in _BY_METHOD}


def payment(form: Form) -> Plan:
    allocation.rule_out_lookups(form)
    _check_they_paid(form)
    rule_out_distant_numbers(form)
    allocation.rule_out_unknown_numbers(form, "invoice", ("Invoice",))
    payer = find(form, "customer") if form.peek("invoice") else need(form, "customer", "Which customer paid?")
    family = [("Customer", one) for one in form.books.family(payer.id)] if payer else []
    named = allocation.named_documents(form, "invoice", ("Invoice",), family)
    payer = payer or _customer_of(form, next(iter(named.values())))
    unpaid = allocation.still_open(form, "Invoice", family) if family else form.books.unpaid("Invoice")
    allocation.rule_out_documents_as_amounts(form, "invoice", unpaid)
    _rule_out_invoices_as_references(form, unpaid)
    _settle_digits_after_check(form, unpaid)
    currency = currency_and_rate(form, payer)
    amount, shares = allocation.typed_shares(form, named)
    _rule_out_recorded_money(form, family, amount)
    if not shares:
        invoices = _invoices_paid(form, payer, list(named.values()), unpaid, amount)
        if amount is None and not invoices:
            form.ask(f"How much did {payer.name} pay?", "amount")
        amount = allocation.amount_for(form, invoices, amount, owed(invoices))
        shares = allocation.spread(form, invoices, amount)
    amount = amount or paid(shares)
    if shares and (extra := amount - paid(shares)):
        names = listed([one.label for one, _ in shares])
        question = f"{form.spell(amount)} is {form.spell(extra)} more than goes to {names}. Keep the extra as a credit?"
        form.agree(question, f"Yes, hold {form.spell(extra)} for {payer.name}", about=form.value("amount"))
    _add_payments(form, payer, shares, amount, currency | _details(form, shares))
    owners = {form.books.name(*one.party) for one, _ in shares if one.party}
    return form.plan(f"Payment from {owners.pop() if len(owners) == 1 else payer.name}, {form.spell(amount)}")


def _check_they_paid(form: Form) -> None:
    """Money went out in "paid acme 500" and "payment to acme", even if Acme is a customer."""
    payer = next(iter(form.peek("customer")), None)
    is_ours = any(word_before(form, verb) in ("we", "i") and verb.cue in THEY_PAID for verb in form.verbs)
    if has_only_verbs(form, ("apply",)):
        raise Misread("Apply what? Say `payment` or `credit`.")
    is_called_an_invoice = "invoice" in words_between(form, None, None) and not form.peek("invoice")
    for verb in form.verbs if is_called_an_invoice else ():
        if verb.quote.lower() == "rec" or verb.cue == "transfer":
            check_not_an_item(form, verb)
    if payer is None:
        if is_ours or (has_only_verbs(form, (*THEY_PAID, *EITHER_WAY, *DEPOSITING)) and not form.peek("invoice")):
            raise Misread(WHO_PAID)
    elif payer.quote.casefold() == "mark" and any(adjoins(form, payer, one) for one in form.peek("amount")):
        raise Misread("No open invoice has that number. Check it.")
    elif _was_paid(form, payer) or (
        payer.cue == "for" and any(is_burmese(verb.quote) and verb.cue == "paid" for verb in form.verbs)
    ):
        raise Misread(WHO_PAID)
    elif not is_from(form, payer) and payer.cue != "by" and (is_ours or _is_payee(form, payer)):
        raise Misread(
            f"That reads as money paid to “{payer.quote}”. If they paid you, type `{payer.quote} paid` and the amount. "
            "To give a customer money back, type `refund`."
        )


def _was_paid(form: Form, name: Value) -> bool:
    """Whether the words say, or may say, that the name got the money: "acme was paid", "acme paid by us"."""
    text = form.request.messages[name.span.message]
    if _BY_US.search(text) or _PASSIVE.match(text, name.span.end):
        return True
    may_be_vendor = not is_from(form, name) and could_be(form, name, "vendor", read_as="customer")
    return may_be_vendor and (
        is_subject(form, name, ("received", "got", "collected")) or has_only_verbs(form, EITHER_WAY)
    )


def _is_payee(form: Form, name: Value) -> bool:
    if word_before(form, name) == "to" or is_marked_to(form, name):
        return True
    verb = min(form.verbs, key=lambda verb: verb.span, default=None)
    if verb is None or verb.span.message != name.span.message or name.span < verb.span:
        return False
    before = word_before(form, verb)
    if borrows_verb(form, verb, name):
        return verb.cue in THEY_PAID and (not before.isalnum() or before in LEXICON.reserved)
    is_about_invoice = before in ("as", "mark") or any(one.span < verb.span for one in form.peek("invoice"))
    return (verb.cue in THEY_PAID and not is_about_invoice) or has_only_verbs(form, (*_BY_METHOD, "made payment"))


def _settle_digits_after_check(form: Form, unpaid: Sequence[Transaction]) -> None:
    """In "paid by check 595" the digits are the check's number, unless they alone are just what is owed."""
    balances = {str(int(one.balance)) for one in unpaid if one.balance % 1 == 0}
    figures = [*form.peek("amount"), *form.peek("part")]
    if not figures and not form.peek("invoice") and any(one.quote in balances for one in form.peek("number")):
        raise Misread("Is that the check's number or the amount? Type both.")
    if form.peek("invoice") or form.peek("number") or any(one.quote not in balances for one in figures):
        rule_out_numbers_as_amounts(form, "amount", "part")


def _rule_out_invoices_as_references(form: Form, unpaid: Sequence[Transaction]) -> None:
    if any(word_before(form, value) == "check" for value in form.peek("invoice")):
        raise Misread("After `check` comes the check's number. Name an invoice with `for`.")
    for value in form.peek("number"):
        is_cued = value.cue in ("check", "confirmation", "conf") or word_before(form, value) == "check"
        if not is_cued and any(one.number == value.quote for one in unpaid):
            raise Misread(f"{value.quote} is an invoice's number. For a check's number, type `check {value.quote}`.")


def _rule_out_recorded_money(form: Form, family: Sequence[tuple[str, str]], amount: Decimal | None) -> None:
    """To deposit a payment that is waiting in Undeposited Funds is not to receive it again."""
    if has_verb(form, DEPOSITING) and has_only_verbs(form, (*DEPOSITING, "payment", "check")):
        waiting = [one for one in undeposited(form) if one.party in family]
        if (amount is None and not form.peek("invoice")) or amount in (
            sum(one.total for one in waiting),
            *(one.total for one in waiting),
        ):
            raise Misread("To bank a recorded payment, type `deposit`, the customer, `to` and the account.")
        if waiting and amount:
            question = (
                f"{describe(form, waiting[-1])} is waiting to be deposited. Is {form.spell(amount)} another payment?"
            )
            form.agree(question, "Yes, record it as well", about=form.value("amount"))
    if has_verb(form, ("apply",)):
        held = (one for key in family for one in form.books.of_party(*key) if one.record.get("UnappliedAmt"))
        if recorded := next(held, None):
            question = f"{describe(form, recorded)} is recorded and not yet applied. Is this another payment?"
            form.agree(question, "Yes, record it as well", otherwise="No, I'll apply that one")


def _customer_of(form: Form, invoice: Transaction) -> Named:
    return Named("Customer", form.books.get(*invoice.party or ("", "")) or {})


def _invoices_paid(
    form: Form, payer: Named, named: list[Transaction], unpaid: list[Transaction], amount: Decimal | None
) -> list[Transaction]:
    """None means that the money is held as the customer's credit."""
    held = [value.cue for value in form.values("held")]
    if any(word in UNAPPLIED for word in held) and not named:
        return []
    if named:
        if any(word in UNAPPLIED for word in held):
            raise Refuse("That names an invoice, and also says to leave the payment unapplied. Type one or the other.")
        return named
    if held or has_verb(form, _HOLDING_VERBS):
        # In "deposit acme 900 to checking" the word is a verb, and the money may be a sale's.
        is_banking = has_only_verbs(form, DEPOSITING) and not held and bool(form.peek("account"))
        return _ask_which(form, payer, unpaid, amount, is_held=True) if unpaid or is_banking else []
    if described := allocation.described(form, unpaid):
        return described
    if amount is None:
        if not unpaid:
            raise Refuse(f"{payer.name} has no open invoices. To hold money as their credit, give the amount.")
        return allocation.choose_documents(form, f"What did {payer.name} pay? Pick one, or type the amount.", unpaid)
    exact = [one for one in unpaid if one.balance == amount]
    if len(unpaid) == 1 or len(exact) == 1:
        return exact or unpaid
    if unpaid and not exact and amount == owed(unpaid):
        return unpaid
    return _ask_which(form, payer, exact + [one for one in unpaid if one not in exact], amount, is_held=False)


def _ask_which(
    form: Form, payer: Named, unpaid: Sequence[Transaction], amount: Decimal | None, *, is_held: bool
) -> list[Transaction]:
    """The choices fill slots, so that an invoice's number may be typed as the answer."""
    money = form.spell(amount or form.need_money("amount", f"How much did {payer.name} pay?"))
    hold = form.adding("Hold it as their credit", "held", cue="unapplied")
    choices = [
        form.adding(allocation.describe(form, one), "invoice", picked=one.key) for one in unpaid[: MOST_CHOICES - 2]
    ]
    if is_held:
        form.ask(f"Hold {money} as a credit for {payer.name}, or apply it?", "invoice", [hold, *choices], 0)
    if not unpaid:
        question = (
            f"{payer.name} has no open invoices. Is {money} a payment in advance? For a sale, type `sales receipt`."
        )
        form.ask(question, "amount", [hold])
    oldest = form.adding("Oldest first", "settles", cue=OLDEST_FIRST)
    form.ask(f"Which invoice does {money} from {payer.name} pay?", "invoice", [*choices, oldest, hold])


def _details(form: Form, shares: Shares) -> Record:
    day = form.document_date(money_moved=True)
    for one, _ in shares:
        if day < one.day:
            form.warn(f"It is dated before {one.label}, of {spell_day(one.day)}.")
    details: Record = {"TxnDate": day.isoformat()} | _deposit_account(form) | _method(form)
    if number := form.text("number"):
        details["PaymentRefNum"] = number
    return details | fields.private_note(form)


def _method(form: Form) -> Record:
    if any(word_before(form, how) in ("to", "into") for how in form.peek("how")):
        raise Misread("Which bank account did it go to? Type its name as it is in QuickBooks.")
    if method := find(form, "method"):
        # "visa card" is one method.
        form.work.read.update(how for how in form.peek("how") if adjoins(form, form.values("method")[0], how))
        return {"PaymentMethodRef": method.ref}
    by_verb = next((_METHOD_VERBS[verb.cue] for verb in form.verbs if verb.cue in _METHOD_VERBS), None)
    is_listed = form.books.catalog.indexes["method"].is_exact
    by_verb = by_verb or next((verb.quote for verb in form.verbs if is_listed(words_of(verb.quote))), None)
    by_number = "check" if any(value.cue == "check" for value in form.peek("number")) else None
    return payment_method(form, form.cue("how") or by_number or by_verb, is_expected=True)


def _deposit_account(form: Form) -> Record:
    typed, account = form.value("account"), find(form, "account")
    if typed is None or account is None:
        form.note("It goes to Undeposited Funds, until you deposit it.")
        return {}
    in_currency(form, account)
    is_a_noun = any(adjoins(form, amount, typed, ("deposit", "to", "into")) for amount in form.peek("amount"))
    if typed.cue.startswith("deposit ") and is_a_noun:
        raise Misread("A deposit is held as the customer's credit unless you name its invoice.")
    is_said = typed.cue not in ("", "account") or word_before(form, typed) in ("to", "into", "in")
    if not is_said and typed.span.message == 0 and not has_verb(form, DEPOSITING):
        options = {f"Yes, into {account.name}": account.ref, "No, to Undeposited Funds": {}}
        chosen = form.choose(f"Did it go straight into {account.name}?", options, 0)
        return {"DepositToAccountRef": chosen} if chosen else {}
    return {"DepositToAccountRef": account.ref}


def _add_payments(form: Form, payer: Named, shares: Shares, amount: Decimal, details: Record) -> None:
    """QuickBooks links a payment only to its own customer's invoices, so each sub-customer gets its own."""
    by_customer: dict[str, Shares] = {}
    for one, share in shares:
        by_customer.setdefault(_customer_of(form, one).id, []).append((one, share))
    customers = [_customer_of(form, own[0][0]) for own in by_customer.values()] or [payer]
    families = {form.books.parents("Customer", one.record)[-1]["Id"] for one in customers}
    is_one_sum = form.peek("amount") or len(form.peek("part")) == 1 or form.peek("number")
    if len(families) > 1 and (is_one_sum or len({currency_of(form, one.record) for one in customers}) > 1):
        raise Refuse("Those invoices are for different customers. Record each one's payment on a line of its own.")
    extra = amount - paid(shares)
    for customer in customers:
        own = by_customer.get(customer.id, [])
        total = paid(own) + (extra if customer is customers[-1] else 0)
        lines = {"Line": allocation.linked_lines(own)} if own else {}
        form.add(Write("Payment", "create", {"CustomerRef": customer.ref, "TotalAmt": total} | details | lines))
    allocation.note_what_stays_open(form, shares)
    if extra and dig(form.books.preferences, "SalesFormsPrefs", "AutoApplyPayments"):
        form.warn(f"QuickBooks will apply the unapplied {form.spell(extra)} to this customer's next invoice by itself.")


BUILDERS = {"payment": payment}
