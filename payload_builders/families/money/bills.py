"""A vendor's bill, and a vendor's credit."""

from datetime import date
from decimal import Decimal

from intents.menu.bills import EITHER_WAY_BILL, EITHER_WAY_CREDIT
from payload_builders import fields
from payload_builders.exchange import currency_and_rate
from payload_builders.families.money.cost_lines import cost_date, cost_lines
from payload_builders.families.money.word_order import (
    could_be,
    has_only_verbs,
    is_from,
    is_subject,
    reference,
    rule_out_numbers_as_amounts,
)
from payload_builders.form import Form
from payload_builders.lookup import Named, need
from payload_builders.outcomes import Misread
from payload_builders.plan import Plan, Record, Write
from payload_builders.terms import terms_and_due


def bill(form: Form) -> Plan:
    if has_only_verbs(form, EITHER_WAY_BILL):
        _check_it_is_the_vendors(form, "a bill", "bill from")
    if len(form.verbs) > 1:
        rule_out_numbers_as_amounts(form, "amount", "total")
    vendor = need(form, "vendor", "Which vendor is the bill from?")
    payload, total = _bill(form, vendor, cost_date(form))
    form.add(Write("Bill", "create", payload))
    return form.plan(f"Bill from {vendor.name}, {form.spell(total)}")


def bill_payload(form: Form, day: date) -> Record:
    """A whole bill dated `day`, from the slots of `intents.menu.bills.BILL_SLOTS`."""
    return _bill(form, need(form, "vendor", "Which vendor is the bill from?"), day)[0]


def vendor_credit(form: Form) -> Plan:
    if has_only_verbs(form, EITHER_WAY_CREDIT):
        _check_it_is_the_vendors(form, "a credit", "vendor credit")
    vendor = need(form, "vendor", "Which vendor gave the credit?")
    payload, total = _vendors_document(form, vendor, cost_date(form))
    form.add(Write("VendorCredit", "create", payload))
    return form.plan(f"Credit from {vendor.name}, {form.spell(total)}")


def _bill(form: Form, vendor: Named, day: date) -> tuple[Record, Decimal]:
    payload, total = _vendors_document(form, vendor, day)
    return payload | terms_and_due(form, vendor, day), total


def _vendors_document(form: Form, vendor: Named, day: date) -> tuple[Record, Decimal]:
    payload = {"VendorRef": vendor.ref, "TxnDate": day.isoformat()} | currency_and_rate(form, vendor)
    if number := reference(form, after=("bill", "invoice", "credit", "memo", "note")):
        payload["DocNumber"] = number
    lines, total = cost_lines(form, vendor)
    return payload | lines | fields.location(form) | fields.private_note(form), total


def _check_it_is_the_vendors(form: Form, document: str, plainly: str) -> None:
    """These verbs also make a document for a customer, so the name or the word "from" must say which."""
    named = next(iter(form.peek("vendor")), None)
    if named and (is_from(form, named) or named.cue == "vendor"):
        return
    is_sale = has_only_verbs(form, ("invoice", "invoiced", "billed"))
    if named and is_subject(form, named, ("invoice", "invoiced", "billed")):
        is_sale = could_be(form, named, "customer", read_as="vendor")
    if named is None or is_sale or named.cue == "to":
        raise Misread(f"For {document} from a vendor, type `{plainly}` and the vendor. For a sale, name a customer.")
    if could_be(form, named, "customer", read_as="vendor"):
        form.agree(
            f"“{named.quote}” fits both a customer and a vendor. Is this {document} from the vendor?",
            "Yes, from the vendor",
            otherwise="No, it's for the customer",
        )


BUILDERS = {"bill": bill, "vendor_credit": vendor_credit}
