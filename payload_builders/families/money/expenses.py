"""Money paid out: an expense or a check, unless it turns out to pay an open bill."""

from collections.abc import Sequence
from decimal import Decimal

from intents.menu.expenses import BANK_FEE, BOUGHT, BY_CHECK, DRAW, EITHER_WAY_CHARGE, LOAN, PAID, SENT
from intents.names import Tier
from intents.request import Value
from intents.tokens import words_of
from payload_builders import fields
from payload_builders.exchange import currency_and_rate
from payload_builders.families.money import allocation
from payload_builders.families.money.bill_payments import (
    bill_referred_to,
    check_we_paid,
    how_paid,
    open_bills,
    pay_bills,
)
from payload_builders.families.money.cost_lines import Cost, cost_date, cost_fields, read_costs, rule_out_false_totals
from payload_builders.families.money.loans import is_loan, rule_out_false_interest, with_interest
from payload_builders.families.money.methods import payment_method
from payload_builders.families.money.usual_accounts import (
    accounts,
    cost_account_ids,
    is_for_bank_fees,
    paying_account,
    the_account,
)
from payload_builders.families.money.word_order import (
    WHO_PAID,
    adjoins,
    could_be,
    has_only_verbs,
    has_verb,
    is_from,
    is_subject,
    name_tier,
    reference,
    rule_out_numbers_as_amounts,
)
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named, find
from payload_builders.naming import words_between
from payload_builders.outcomes import Misread
from payload_builders.plan import Plan, Record, Write
from payload_builders.records import Transaction

_DRAW_WORDS = frozenset({"draw", "draws", "drawing", "drawings", "distribution", "distributions"})
_TAX_WORDS = frozenset({"vat", "gst", "hst"})
_BEFORE_NUMBERS = ("check", "receipt")
_NOT_A_BILL = "No, it's a separate expense"


def expense(form: Form) -> Plan:
    _rule_out_other_readings(form)
    vendor = find(form, "vendor")
    currency = currency_and_rate(form, vendor)
    if vendor and (bills := _bills_paid(form, vendor)):
        amount = _typed_amount(form) or allocation.owed(bills)
        return pay_bills(form, vendor, allocation.spread(form, bills, amount), amount, currency)
    costs = with_interest(form, _with_sales_tax_checked(form, read_costs(form, vendor, _implied_account(form))))
    lines, total = cost_fields(form, costs, is_paid=True)
    if vendor is None and (bill := _unnamed_bill(form, costs, total)):
        payee = Named("Vendor", form.books.get(*bill.party or ("", "")) or {})
        return pay_bills(form, payee, [(bill, total)], total, currency)
    day, how, number = cost_date(form, money_moved=True), how_paid(form), reference(form, after=_BEFORE_NUMBERS)
    account = paying_account(form, vendor, how)
    payload = purchase_header(account, vendor, is_check=how == "check") | {"TxnDate": day.isoformat()} | currency
    payload |= ({"DocNumber": number} if number else {}) | (
        payment_method(form, how or form.text("how")) if how != "check" else {}
    )
    form.add(Write("Purchase", "create", payload | lines | fields.location(form) | fields.private_note(form)))
    to = f" to {vendor.name}" if vendor else ""
    return form.plan(f"{'Check' if how == 'check' else 'Expense paid'}{to}, {form.spell(total)}")


def purchase_header(account: Named, payee: Named | None, *, is_check: bool = False) -> Record:
    kind = "CreditCard" if "card" in account.traits else "Check" if is_check else "Cash"
    header: Record = {"PaymentType": kind, "AccountRef": account.ref}
    return header | ({"EntityRef": payee.ref | {"type": payee.entity}} if payee else {})


def _rule_out_other_readings(form: Form) -> None:
    payee, bought, paying = (next(iter(form.peek(slot)), None) for slot in ("vendor", "account", "paid_from"))
    if payee is None and has_verb(form, ("transfer", "transferred")):
        raise Misread("Which accounts? Type `transfer`, the amount, `from` one account and `to` another.")
    rule_out_numbers_as_amounts(form, "amount", "total")
    rule_out_false_totals(form)
    rule_out_false_interest(form)
    is_paid_to = paying and paying.cue == "to" and not _is_changed_to(form, paying)
    if is_paid_to and not has_verb(form, (*BOUGHT, *EITHER_WAY_CHARGE)):
        raise Misread(WHO_PAID)
    if bought and form.peek("sales_tax"):
        raise Misread("Tax that a vendor charged is part of the cost, so type one amount. Pay tax that you owe apart.")
    if has_verb(form, (*DRAW, *BANK_FEE)) and (bought or not form.peek("amount")):
        raise Misread(WHO_PAID)
    if payee is None and _needs_a_payee(form, bought, paying):
        raise Misread(WHO_PAID)
    if payee and _is_someone_else(form, payee, has_account=bool(bought)):
        raise Misread(WHO_PAID)
    check_we_paid(form, is_sure=bool(bought and paying))
    if not bought and bill_referred_to(form, form.books.unpaid("Bill")):
        raise Misread("That reference is a bill's number. Type `bill` before it.")
    reference(form, after=_BEFORE_NUMBERS)


def _is_changed_to(form: Form, paying: Value) -> bool:
    """The "to" of a draft's "change it to amex" says nothing of where the money went."""
    return paying.span.message > 0 and not {"change", "switch"}.isdisjoint(words_between(form, None, paying))


def _needs_a_payee(form: Form, bought: Value | None, paying: Value | None) -> bool:
    """Whether the words, with no payee, are more likely a transfer, a card's payment or a customer's."""
    if has_verb(form, SENT) or (has_only_verbs(form, EITHER_WAY_CHARGE) and not paying):
        return True
    if not has_only_verbs(form, (*PAID, *BY_CHECK)) or form.peek("sales_tax"):
        return False
    if bought:
        # A name that nothing knows, beside the verb, is more likely a payee than an account.
        is_beside = any(adjoins(form, verb, bought) or adjoins(form, bought, verb) for verb in form.verbs)
        return is_beside and not bought.picked and name_tier(form, bought, "account", "item") is None
    amounts = [value for value in form.peek("amount") if not form.books.numbered(value.quote)]
    pays_the_card = paying and not paying.cue and any(adjoins(form, verb, paying) for verb in form.verbs)
    return bool(pays_the_card or form.peek("customer") or (form.peek("bill_word") and not paying) or not amounts)


def _is_someone_else(form: Form, payee: Value, *, has_account: bool) -> bool:
    """Whether the name read as the payee is a customer who is charged or who paid, or a card that is paid off."""
    if payee.picked:
        return False
    if has_only_verbs(form, EITHER_WAY_CHARGE):
        return not is_from(form, payee) and could_be(form, payee, "customer", read_as="vendor")
    is_interest = any("interest" in words_of(text) for text in form.request.messages)
    if is_subject(form, payee, (*SENT, "paid") if is_interest else SENT):
        return True
    if is_subject(form, payee, ("paid",)) and name_tier(form, payee, "vendor", "employee") is None:
        return not has_account or not form.peek("paid_from") or could_be(form, payee, "customer", read_as="vendor")
    return not has_account and has_only_verbs(form, PAID) and _is_a_card(form, payee.quote)


def _is_a_card(form: Form, name: str) -> bool:
    card = form.books.catalog.match(("account",), words_of(name), lambda entry: "card" in entry.traits)
    return card is not None and card.tier is Tier.EXACT


def _typed_amount(form: Form) -> Decimal | None:
    """The whole amount, whether it was typed as one figure or as lines."""
    lines = [line.peek("amount") for line in form.lines()]
    if any(len(amounts) > 1 for amounts in lines) and not form.peek("account"):
        raise Misread("There are two amounts. Give each its account, or its bill's number.")
    summed = sum((form.money(amounts[-1]) or Decimal(0) for amounts in lines if amounts), Decimal(0))
    stated = form.money(form.peek("total")[0]) if form.peek("total") else None
    if summed and stated and stated != summed and len(lines) == 1 and not form.peek("interest"):
        raise Misread("There are two amounts. Give each its account, or its bill's number.")
    return summed or stated


def _bills_paid(form: Form, vendor: Named) -> list[Transaction]:
    """The open bills that this money pays, or none if it is a new cost."""
    unpaid, is_called_a_bill = open_bills(form, vendor), form.value("bill_word")
    if not unpaid:
        if is_called_a_bill and any(is_from(form, name) for name in form.peek("vendor")):
            form.agree(f"{vendor.name} has no open bill. Record this as an expense that is already paid?", "Yes")
        return []
    if is_called_a_bill and not form.peek("account"):
        raise Misread(f"Which of {vendor.name}'s bills? Type its number.")
    amount = _typed_amount(form)
    referred = bill_referred_to(form, unpaid)
    exact = [referred] if referred else [one for one in unpaid if one.balance == amount]
    is_paying = has_verb(form, (*PAID, *SENT, *BY_CHECK))
    if not is_paying and not exact:
        return []
    fitting = [one for one in exact if _agrees_with(form, one)]
    if is_paying and len(fitting) == 1:
        bills = fitting
    else:
        bills = _chosen_bills(form, vendor, exact + [one for one in unpaid if one not in exact], amount)
    for slot in ("account", "period") if bills else ():
        form.values(slot)
    return bills


def _agrees_with(form: Form, bill: Transaction) -> bool:
    """Whether the accounts and the period that were typed are the bill's own."""
    typed = {found.id for value in form.peek("account") if (found := find(form, value))}
    periods = [form.period(value) for value in form.peek("period")]
    is_then = all(period[0] <= bill.day <= period[1] for period in periods if period)
    return is_then and typed <= set(cost_account_ids(bill.record))


def _chosen_bills(
    form: Form, vendor: Named, unpaid: Sequence[Transaction], amount: Decimal | None
) -> list[Transaction]:
    options = {allocation.describe(form, one): [one] for one in unpaid[: MOST_CHOICES - 2]}
    preselected = None
    if len(unpaid) > 1:
        preselected = len(options) if amount == allocation.owed(unpaid) else None
        options[f"All {len(unpaid)}, {form.spell(allocation.owed(unpaid))}"] = list(unpaid)
    money = form.spell(amount) if amount else "this"
    question = f"Does {money} pay {'one of the open bills' if len(unpaid) > 1 else 'the open bill'} from {vendor.name}?"
    return form.choose(question, options | {_NOT_A_BILL: []}, preselected)


def _unnamed_bill(form: Form, costs: Sequence[Cost], total: Decimal) -> Transaction | None:
    """ "paid rent 4,500" would count the rent twice if its bill is waiting."""
    spent_on = {cost.bought.id for cost in costs if cost.bought.entity == "Account"}
    alike = [
        one
        for one in form.books.unpaid("Bill")
        if one.balance == total and spent_on and spent_on <= set(cost_account_ids(one.record))
    ]
    if not alike:
        return None
    options = {f"{form.books.name(*one.party or ('', ''))}: {allocation.describe(form, one)}": [one] for one in alike}
    question = f"An open bill has the same account and amount. Does {form.spell(total)} pay it?"
    return next(iter(form.choose(question, options | {_NOT_A_BILL: []}, 0)), None)


def _implied_account(form: Form) -> Named | None:
    """The account that a verb such as "owner draw" names."""
    if all(line.peek("account") for line in form.lines()):
        return None
    if has_verb(form, BANK_FEE):
        return the_account(form, accounts(form, is_for_bank_fees), "bank fees")
    if form.value("sales_tax"):
        return the_account(form, accounts(form, lambda account: "sales_tax" in account.traits), "sales tax owed")
    if has_verb(form, DRAW):
        equity = accounts(form, lambda account: "equity" in account.traits)
        draws = [account for account in equity if not _DRAW_WORDS.isdisjoint(words_of(account.name))]
        return the_account(form, draws or equity, "the owner's draw")
    if has_verb(form, LOAN) or form.peek("principal"):
        return the_account(form, accounts(form, is_loan), "the loan")
    return None


def _with_sales_tax_checked(form: Form, costs: list[Cost]) -> list[Cost]:
    """Tax collected from customers is paid out of its liability. Tax charged by a shop is part of the cost."""
    owed = accounts(form, lambda account: "sales_tax" in account.traits)
    for cost in costs:
        typed = next(iter(cost.line.peek("account")), None)
        words = set(words_of(typed.quote)) if typed and not typed.picked else set()
        is_tax = {"sales", "tax"} <= words or not _TAX_WORDS.isdisjoint(words)
        if typed and is_tax and owed and "expense" in cost.bought.traits:
            choices = [form.changing(one.name, typed, picked=("account", one.id)) for one in (*owed, cost.bought)]
            form.ask_about(typed, "Sales tax that you collected isn't an expense. Which account is it?", choices, 0)
        if "sales_tax" in cost.bought.traits and any("expense" in other.bought.traits for other in costs):
            question = f"Is the {form.spell(cost.priced.amount)} tax that you collected and are now handing over?"
            form.agree(question, "Yes", otherwise="No, I'll add it to the cost")
        if "sales_tax" in cost.bought.traits:
            form.note("QuickBooks' sales tax center may not list a payment that was made outside it.")
    return costs


BUILDERS = {"expense": expense}
