"""Money paid back to a customer: for a return, an overpayment or an unused credit memo."""

from decimal import Decimal

from intents.menu.credits import OVERPAID, RETURNED
from payload_builders import fields
from payload_builders.exchange import currency_and_rate
from payload_builders.families.sales.receivables import check_no_invoice_as_amount, customer_on, link, numbered, offset
from payload_builders.families.sales.sale_copies import reversal
from payload_builders.families.sales.sale_customer import walk_in_customer
from payload_builders.families.sales.tender import check_account_currency, check_bare_account, tender
from payload_builders.form import Form
from payload_builders.lookup import Named, candidates, find, need
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Record, Write
from payload_builders.records import Transaction, dig, money, ref

_RETURN, _OVERPAYMENT, _CREDIT = "A return, or work refunded", "An overpayment", "An unused credit memo"


def refund(form: Form) -> Plan:
    _check_direction(form)
    check_bare_account(form)
    check_no_invoice_as_amount(form)
    customer = find(form, "customer")
    invoice = numbered(form, form.value("invoice"), "Invoice", customer)
    if invoice:
        customer = customer_on(form, invoice)
    elif not form.values("walk_in"):
        customer = need(form, "customer", "Which customer is the refund for?")
    reason = _reason(form) if customer else _RETURN
    customer = customer or walk_in_customer(form)
    if customer and reason != _RETURN:
        return _pay_back(form, customer, reason)
    if invoice and invoice.balance:
        question = f"{form.spell(invoice.balance)} of {invoice.label} is unpaid, which a refund won't change. Go on?"
        form.agree(question, "Yes, pay money back", otherwise="No, I'll make a credit memo")
    made = reversal(form, "RefundReceipt", customer, invoice)
    payload = made.payload | {"DepositToAccountRef": _paying_account(form).ref} | tender(form)
    form.add(Write("RefundReceipt", "create", payload))
    return form.plan(f"Refund{f' to {customer.name}' if customer else ''}, {made.sale.spell(form)}")


def _check_direction(form: Form) -> None:
    """In "acme refunded us" the money came in."""
    names = form.peek("customer")
    for verb in form.verbs:
        between = form.request.messages[verb.span.message][names[0].span.end : verb.span.start].split() if names else []
        is_subject = bool(names) and names[0].span < verb.span and not {"was", "were", "been"} & set(between)
        if verb.cue == "refunded" and is_subject and len(form.verbs) == 1:
            raise Misread("Did the money go out or come in? Type `refund` and the customer, or `refund from` a vendor.")


def _reason(form: Form) -> str:
    said = {
        _OVERPAYMENT if typed.cue in OVERPAID else _RETURN if typed.cue in RETURNED else _CREDIT
        for typed in form.values("reason")
    }
    if form.peek("item") or any(verb.cue == "returned" for verb in form.verbs):
        said.add(_RETURN)
    if len(said) == 1:
        return said.pop()
    return form.choose("What is the refund for?", {one: one for one in (_RETURN, _OVERPAYMENT, _CREDIT)})


def _paying_account(form: Form) -> Named:
    slot = form.intent.slot["account"]
    banks = [entry for entry in candidates(form, slot) if not entry.traits.isdisjoint(("bank", "card"))]
    if not form.peek("account") and len(banks) == 1:
        form.source("DepositToAccountRef", "default", "the only account")
        return Named("Account", form.books.get("Account", banks[0].id) or {})
    if not form.peek("account"):
        choices = [form.adding(entry.name, "account", picked=(entry.kind, entry.id)) for entry in banks]
        form.ask("Which account is the refund paid from?", "account", choices)
    account = need(form, "account")
    check_account_currency(form, account)
    return account


def _pay_back(form: Form, customer: Named, reason: str) -> Plan:
    """An expense on the receivable account, linked to the credit that it uses up. It touches no income."""
    currency = currency_and_rate(form, customer)
    shares = _shares(form, customer, reason)
    amount, day = sum(shares.values(), Decimal(0)), form.document_date(money_moved=True)
    account, paid = _paying_account(form), tender(form)
    number = paid.pop("PaymentRefNum", None)
    is_check = dig(paid, "PaymentMethodRef", "name") in ("Check", "Cheque")
    kind = "CreditCard" if "card" in account.traits else "Check" if is_check else "Cash"
    if account.traits.isdisjoint(("bank", "card")):
        raise Refuse(f"QuickBooks can't pay this kind of refund from {account.name}. Name a bank or card account.")
    detail = {"AccountRef": ref(_receivable(form)), "CustomerRef": customer.ref} | fields.class_of(form)
    line = {"Amount": amount, "DetailType": "AccountBasedExpenseLineDetail", "AccountBasedExpenseLineDetail": detail}
    payload: Record = {"PaymentType": kind, "AccountRef": account.ref, "EntityRef": customer.ref | {"type": "Customer"}}
    payload |= {"TxnDate": day.isoformat(), "Line": [line]} | currency | paid | fields.private_note(form)
    payload |= fields.location(form) | ({"DocNumber": number} if number else {})
    if form.books.country not in ("US", "USA"):
        payload["GlobalTaxCalculation"] = "NotApplicable"
    paid_out, linked_as = form.add(Write("Purchase", "create", payload)), "Check" if kind == "Check" else "Expense"
    if reason == _CREDIT:
        credits_ = [link("CreditMemo", credit_id, share) for credit_id, share in shares.items()]
        offset(form, customer, day, [link(linked_as, paid_out, amount), *credits_])
    else:
        for payment_id, share in shares.items():
            _use_overpayment(form, payment_id, link(linked_as, paid_out, share))
    what = "credit" if reason == _CREDIT else "overpayment"
    return form.plan(f"Refund of {what} to {customer.name}, {form.spell(amount)}")


def _shares(form: Form, customer: Named, reason: str) -> dict[str, Decimal]:
    """How much of the refund each payment or credit memo gives, by its ID. The oldest goes first."""
    entity, noun = ("CreditMemo", "unused credit") if reason == _CREDIT else ("Payment", "unapplied payments")
    held = [one for one in form.books.of_party("Customer", customer.id) if one.entity == entity and _unused(one) > 0]
    if number := form.text("credit_memo"):
        held = [one for one in held if one.number.casefold() == number.casefold()]
    if not held:
        raise Refuse(f"{customer.name} has no {noun} to refund. For a return, name the item.")
    typed, most = form.money("amount"), sum(map(_unused, held), Decimal(0))
    if typed and typed > most:
        question = f"{customer.name} has only {form.spell(most)} of {noun}. How much is the refund?"
        form.agree(question, f"Refund {form.spell(most)}", about=form.value("amount"))
    remaining, shares = min(typed or most, most), {}
    for one in [one for one in held if _unused(one) == remaining][:1] or held:
        if share := min(remaining, _unused(one)):
            shares[one.id], remaining = share, remaining - share
    return shares


def _unused(held: Transaction) -> Decimal:
    return money(held.record.get("UnappliedAmt")) if held.entity == "Payment" else held.balance


def _use_overpayment(form: Form, payment_id: str, refunded: Record) -> None:
    payment = form.books.get("Payment", payment_id) or {}
    kept = [{key: line[key] for key in ("Amount", "LinkedTxn")} for line in payment.get("Line", ())]
    payload = {key: payment[key] for key in ("Id", "SyncToken", "CustomerRef", "TotalAmt")}
    if any(linked["TxnType"] == "Deposit" for linked in payment.get("LinkedTxn", ())):
        form.warn("The payment has been deposited, so it can't be linked to this. The two cancel out in the balance.")
    else:
        form.add(Write("Payment", "update", payload | {"sparse": True, "Line": [*kept, refunded]}, payment_id))


def _receivable(form: Form) -> Record:
    books = form.books
    accounts = [
        one
        for one in books.active("Account")
        if one.get("AccountType") == "Accounts Receivable"
        and (dig(one, "CurrencyRef", "value") or books.home_currency) == form.work.currency
    ]
    if not accounts:
        raise Refuse(f"This company has no receivable account in {form.work.currency}. Add one in QuickBooks first.")
    options = {ref(one)["name"]: one for one in accounts}
    return accounts[0] if len(accounts) == 1 else form.choose("Which receivable account holds the credit?", options)


BUILDERS = {"refund": refund}
