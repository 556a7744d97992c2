"""A bounced check. The deposit stays as the bank shows it, and one entry takes the money back out."""

from decimal import Decimal

from payload_builders import fields
from payload_builders.families.money.deposits import deposits_by_payment
from payload_builders.families.money.usual_accounts import accounts, currency_of, is_for_bank_fees, the_account
from payload_builders.families.money.word_order import rule_out_distant_numbers, rule_out_numbers_as_amounts
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named, find, need
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Record, Write
from payload_builders.records import Transaction, dig
from payload_builders.selection import describe
from payload_builders.wording import spell_day


def bounced_check(form: Form) -> Plan:
    rule_out_numbers_as_amounts(form, "amount")
    rule_out_distant_numbers(form)
    bounced = _payment(form)
    customer = Named("Customer", form.books.get(*bounced.party or ("", "")) or {})
    if currency_of(form, bounced.record) != form.books.home_currency:
        raise Refuse(
            "That payment is in a foreign currency, so its exchange difference matters. Reverse it in QuickBooks."
        )
    bank, day = _bank(form, bounced), form.document_date(money_moved=True)
    if day < bounced.day:
        question = f"The payment is dated {spell_day(bounced.day)}. On which day did the bank take it back?"
        form.ask_about(form.values("date")[0], question) if form.peek("date") else form.ask(question, "date")
    receivable = the_account(form, _receivables(form, bounced), "receivables")
    owes = {"Entity": {"Type": "Customer", "EntityRef": customer.ref}}
    what = f"Returned {bounced.label}"
    lines = [_line("Debit", receivable, bounced.total, what, owes), _line("Credit", bank, bounced.total, what)]
    if fee := form.money("fee"):
        charges, what = (
            the_account(form, accounts(form, is_for_bank_fees), "bank fees"),
            f"Fee for returned {bounced.label}",
        )
        lines += [_line("Debit", charges, fee, what), _line("Credit", bank, fee, what)]
    form.add(Write("JournalEntry", "create", {"TxnDate": day.isoformat(), "Line": lines} | fields.private_note(form)))
    form.note(f"{customer.name} owes {form.spell(bounced.total)} again. The payment and its deposit stay as they are.")
    return form.plan(f"Bounced payment from {customer.name}, {form.spell(bounced.total)}")


def _payment(form: Form) -> Transaction:
    number, amount = form.text("number"), form.money("amount")
    if not form.peek("customer") and any(form.books.numbered(value.quote) for value in form.peek("amount")):
        raise Misread("Whose payment bounced? Type the customer, or `check` and its number.")
    customer = find(form, "customer") if number else need(form, "customer", "Whose payment bounced?")
    family = [("Customer", one) for one in form.books.family(customer.id)] if customer else []
    found = form.books.numbered(number) if number else [one for key in family for one in form.books.of_party(*key)]
    fitting = [
        one
        for one in found
        if one.entity == "Payment"
        and one.total > 0
        and amount in (None, one.total)
        and (not family or one.party in family)
    ]
    if not fitting:
        raise Misread("No recorded payment from a customer fits that. Check its number and amount.")
    if len(fitting) == 1:
        return fitting[0]
    return form.choose("Which payment bounced?", {describe(form, one): one for one in fitting[::-1][:MOST_CHOICES]})


def _bank(form: Form, bounced: Transaction) -> Named:
    """The account that the payment reached."""
    banked = deposits_by_payment(form).get(bounced.key, bounced)
    reached = Named("Account", form.books.get("Account", dig(banked.record, "DepositToAccountRef", "value")) or {})
    if "bank" not in reached.traits:
        raise Refuse(
            f"{describe(form, bounced)} is still in Undeposited Funds. Record its deposit first, "
            "or void the payment if it never reached the bank."
        )
    typed = find(form, "account")
    if typed is None or typed.id == reached.id:
        return reached
    question = f"The payment went into {reached.name}. Which account was it taken out of?"
    return form.choose(question, {reached.name: reached, typed.name: typed}, 0)


def _receivables(form: Form, bounced: Transaction) -> list[Named]:
    fitting = accounts(
        form, lambda one: "receivable" in one.traits and currency_of(form, one.record) == form.work.currency
    )
    return [one for one in fitting if one.id == dig(bounced.record, "ARAccountRef", "value")] or fitting


def _line(side: str, account: Named, amount: Decimal, description: str, party: Record | None = None) -> Record:
    detail = {"PostingType": side, "AccountRef": account.ref} | (party or {})
    kind = "JournalEntryLineDetail"
    return {"Amount": amount, "Description": description, "DetailType": kind, kind: detail}


BUILDERS = {"bounced_check": bounced_check}
