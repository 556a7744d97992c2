"""How a sale or a refund was paid, and the account that the money moved through."""

from itertools import product

from intents.request import Kind
from intents.scan.lexicon import standard
from intents.tokens import words_of
from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.naming import fits, words_between
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Record
from payload_builders.records import dig, name_of, ref


def tender(form: Form) -> Record:
    """`PaymentMethodRef` and `PaymentRefNum`."""
    _check_check_number(form)
    typed = find(form, "method")
    method = typed.record if typed else _implied_method(form)
    reference = form.text("reference")
    return ({"PaymentMethodRef": ref(method)} if method else {}) | ({"PaymentRefNum": reference} if reference else {})


def check_bare_account(form: Form) -> None:
    """With no cue only a bank account is one: "cash" or a card's name says how the customer paid."""
    for typed in form.peek("account"):
        if typed.cue or typed.picked:
            continue
        match = form.books.catalog.match(("account",), words_of(typed.quote), lambda entry: "bank" in entry.traits)
        if fits(form, typed, ("method",)) or not (match or typed.unit == "bank"):
            raise Misread(f"What is “{typed.quote}”? Put `into` or `from` before an account, or `by` before a method.")


def check_account_currency(form: Form, account: Named) -> None:
    """Money in any currency can move through a home-currency account, and only its own through a foreign one."""
    held = dig(account.record, "CurrencyRef", "value") or form.books.home_currency
    if held not in (form.work.currency, form.books.home_currency):
        raise Refuse(f"{account.name} is kept in {held}, and this is in {form.work.currency}. Name another account.")


def _check_check_number(form: Form) -> None:
    """Plain digits just after "check" are as likely its number as its amount."""
    for method, amount in product(form.peek("method"), form.peek("amount")):
        is_next = method.span < amount.span and words_between(form, method, amount) == []
        is_check = standard(method.quote.casefold()) == "check"
        if is_check and is_next and amount.quote.isdigit() and not amount.is_money and not form.peek("reference"):
            choices = (
                form.changing("The check's number", amount, slot="reference", kind=Kind.NUMBER, line=None),
                form.changing("The amount", amount, is_money=True),
            )
            form.ask_about(amount, f"Is {amount.quote} the check's number, or the amount?", choices)


def _implied_method(form: Form) -> Record | None:
    methods = form.books.active("PaymentMethod")
    if form.cue("by_card"):
        cards = [one for one in methods if one.get("Type") == "CREDIT_CARD"]
        if not cards:
            raise Refuse("This company has no card among its payment methods. Leave the method out, or add one.")
        return cards[0] if len(cards) == 1 else form.choose("Which card?", {name_of(one): one for one in cards})
    is_check = any(one.cue.startswith("check") for one in form.peek("reference"))
    return next((one for one in methods if is_check and name_of(one).casefold() in ("check", "cheque")), None)
