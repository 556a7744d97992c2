"""Money that a vendor gives back: a credit on a card, or a deposit to a bank account."""

from intents.menu.expenses import CARD_REFUND
from payload_builders import fields
from payload_builders.families.money.allocation import owed, still_open
from payload_builders.families.money.cost_lines import cost_date, cost_lines
from payload_builders.families.money.expenses import purchase_header
from payload_builders.families.money.usual_accounts import paying_account
from payload_builders.families.money.word_order import could_be, has_verb, is_from, reference
from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Record, Write


def vendor_refund(form: Form) -> Plan:
    named = next(iter(form.peek("vendor")), None)
    is_vendors = named and (is_from(form, named) or not could_be(form, named, "customer", read_as="vendor"))
    if not is_vendors and not has_verb(form, (*CARD_REFUND, "refunded us", "refunded me")):
        raise Misread("For money back from a vendor, type `refund from` and the vendor.")
    vendor = find(form, "vendor")
    payload = fields.currency(form, vendor) | fields.location(form) | fields.private_note(form)
    lines, total = cost_lines(form, vendor, is_paid=True)
    payload["TxnDate"] = cost_date(form, money_moved=True).isoformat()
    account = paying_account(form, vendor, question="Which account did the money go back to?", by_rule=False)
    number = reference(form)
    if vendor and (credit := owed(still_open(form, "VendorCredit", [("Vendor", vendor.id)]))):
        form.warn(f"{vendor.name} has {form.spell(credit)} of unused credit. If this repays it, it would count twice.")
    if "card" in account.traits:
        payload |= purchase_header(account, vendor) | {"Credit": True} | ({"DocNumber": number} if number else {})
        form.add(Write("Purchase", "create", payload | lines))
    else:
        deposited = [_deposit_line(line, vendor, number) for line in lines["Line"]]
        form.add(Write("Deposit", "create", payload | {"DepositToAccountRef": account.ref, "Line": deposited}))
    return form.plan(f"Refund{f' from {vendor.name}' if vendor else ''} to {account.name}, {form.spell(total)}")


def _deposit_line(cost: Record, vendor: Named | None, number: str | None) -> Record:
    detail = cost[cost["DetailType"]]
    if not detail.keys() <= {"AccountRef", "ClassRef"}:
        raise Refuse("A deposit can't hold a product, a customer or purchase tax. Enter a `vendor credit` instead.")
    detail = detail | ({"Entity": vendor.ref} if vendor else {}) | ({"CheckNum": number} if number else {})
    kept = {key: cost[key] for key in ("Amount", "Description") if key in cost}
    return kept | {"DetailType": "DepositLineDetail", "DepositLineDetail": detail}


BUILDERS = {"vendor_refund": vendor_refund}
