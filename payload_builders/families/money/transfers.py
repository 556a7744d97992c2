"""A transfer between the company's own accounts, which is also how a card is paid."""

from intents.menu.banking import CARD_PAID
from payload_builders import fields
from payload_builders.families.money.loans import is_loan
from payload_builders.families.money.usual_accounts import bank_account, currency_of
from payload_builders.families.money.word_order import could_be_account, has_only_verbs, has_verb, word_before
from payload_builders.form import Form
from payload_builders.lookup import find, need
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Write


def transfer(form: Form) -> Plan:
    _rule_out_other_readings(form)
    find(form, "from")
    target = need(form, "to", "Which account did the money go to?")
    source = bank_account(form, "from", f"Which account did the money for {target.name} come from?", besides=target)
    if source.id == target.id:
        form.ask_about(form.values("to")[0], f"Both sides are {source.name}. Which account did the money go to?")
    if currency_of(form, source.record) != currency_of(form, target.record):
        raise Refuse(f"{source.name} and {target.name} are in different currencies. Make that transfer in QuickBooks.")
    currency = fields.currency(form, source)
    amount = form.need_money("amount", f"How much went to {target.name}?")
    if is_loan(target):
        question = f"Is all of the {form.spell(amount)} principal, with no interest?"
        form.agree(question, "Yes, all principal", otherwise="No, I'll type it as a loan payment")
    payload = {"FromAccountRef": source.ref, "ToAccountRef": target.ref, "Amount": amount} | currency
    payload |= {"TxnDate": form.document_date(money_moved=True).isoformat()} | fields.private_note(form)
    form.add(Write("Transfer", "create", payload))
    return form.plan(f"Transfer from {source.name} to {target.name}, {form.spell(amount)}")


def _rule_out_other_readings(form: Form) -> None:
    source, target = (next(iter(form.peek(slot)), None) for slot in ("from", "to"))
    if has_only_verbs(form, CARD_PAID):
        is_card_payment = has_verb(form, ("card payment", "credit card payment", "cc payment"))
        pays_card = could_be_account(form, target, "card") if target else is_card_payment
        # "paid 50 on the card" with no bank named is more likely a purchase.
        is_purchase = target and not source and word_before(form, target) in ("by", "on") and not is_card_payment
        if not pays_card or is_purchase or (source and not source.cue and not could_be_account(form, source, "bank")):
            raise Misread("To pay a card, type `paid`, the card, the amount, and the account that it came from.")
    elif source and target and not any(could_be_account(form, side, "bank", "card") for side in (source, target)):
        raise Misread("A transfer needs a bank or card account on one side. For other accounts, type `reclass`.")
    elif not source and not (target and could_be_account(form, target, "bank", "card")):
        raise Misread("Which accounts? Type `transfer`, the amount, `from` one account and `to` another.")


BUILDERS = {"transfer": transfer}
