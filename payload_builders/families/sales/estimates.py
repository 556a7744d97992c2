"""The estimate, and turning one into an invoice."""

from datetime import date

from dateutil.relativedelta import relativedelta

from intents.request import Kind
from payload_builders import fields
from payload_builders.exchange import currency_and_rate
from payload_builders.families.sales.invoices import create_and_send, warn_of_side_effects
from payload_builders.families.sales.receivables import customer_on
from payload_builders.families.sales.sale_copies import copied_sale
from payload_builders.families.sales.sale_customer import need_customer
from payload_builders.families.sales.sales_form import billing_email, document_number, sales_form, usual_message
from payload_builders.families.sales.stock import warn_of_short_stock
from payload_builders.form import Form
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Record
from payload_builders.records import Transaction
from payload_builders.selection import matching, select
from payload_builders.terms import terms_and_due
from payload_builders.wording import capitalized, spell_day

_FINISHED = ("Closed", "Converted", "Rejected")


def estimate(form: Form) -> Plan:
    customer = need_customer(form, "estimate")
    made = sales_form(form, "Estimate", customer)
    payload = made.payload | _expiry(form, made.day)
    title = f"Estimate for {customer.name}, {made.sale.spell(form)}"
    return create_and_send(form, "Estimate", customer, payload, title)


def invoice_estimate(form: Form) -> Plan:
    if not form.values("invoicing") and {verb.cue for verb in form.verbs} != {"convert", "estimate"}:
        raise Misread("To turn an estimate into an invoice, type `invoice estimate` and its number.")
    source = _open_estimate(form)
    customer, day = customer_on(form, source), form.document_date()
    sale = copied_sale(form, source)
    payload = {"CustomerRef": customer.ref} | currency_and_rate(form, customer) | {"TxnDate": day.isoformat()}
    payload |= {key: source.record[key] for key in ("PrivateNote", "CustomerMemo") if source.record.get(key)}
    payload |= document_number(form, "Invoice") | sale.fields | billing_email(form, customer)
    payload |= terms_and_due(form, customer, day) | fields.private_note(form) | usual_message(form, payload)
    payload["LinkedTxn"] = [{"TxnId": source.id, "TxnType": "Estimate"}]
    form.note(f"The lines are those of {source.label}, which QuickBooks then closes.")
    warn_of_short_stock(form, sale.fields["Line"])
    warn_of_side_effects(form, customer, payload)
    title = f"Invoice for {customer.name} from {source.label}, {sale.spell(form)}"
    return create_and_send(form, "Invoice", customer, payload, title)


def _expiry(form: Form, day: date) -> Record:
    typed = form.value("expiry_date")
    if typed is None:
        return {}
    if typed.kind is Kind.QUANTITY:
        if not typed.is_whole_number or (count := int(form.number(typed) or 0)) > 1000:
            form.ask_about(typed, f"“{typed.quote}” gives no expiry date. When does it expire?")
        days = {"day": count, "week": 7 * count}.get(typed.unit, 0)
        expiry = day + relativedelta(days=days, months=0 if days else count)
    elif typed.days_ahead is not None:
        expiry = day + relativedelta(days=typed.days_ahead)
    else:
        expiry = form.day(typed) or day
    if expiry < day:
        form.ask_about(typed, f"It would expire {spell_day(expiry)}, before its own date. When does it expire?")
    return {"ExpirationDate": expiry.isoformat()}


def _open_estimate(form: Form) -> Transaction:
    """A customer's name alone means the one estimate of theirs that is still open."""
    is_by_name = form.peek("record_party") and not form.peek("record_rank")
    found = [one for one in matching(form, ("Estimate",)) if not _is_finished(one)] if is_by_name else []
    source = found[0] if len(found) == 1 else select(form, ("Estimate",))
    label, status = capitalized(source.label), str(source.record.get("TxnStatus", ""))
    if any(link["TxnType"] == "Invoice" for link in source.record.get("LinkedTxn", ())):
        raise Refuse(f"{label} has already been invoiced. To bill it again, copy that invoice.")
    if status in _FINISHED:
        form.agree(f"{label} is {status.lower()}. Invoice it anyway?", "Yes, invoice it")
    elif (expiry := source.record.get("ExpirationDate")) and (day := date.fromisoformat(expiry)) < form.today:
        form.warn(f"{label} expired on {spell_day(day)}.")
    return source


def _is_finished(estimate: Transaction) -> bool:
    return estimate.record.get("TxnStatus") in _FINISHED


BUILDERS = {"estimate": estimate, "invoice_estimate": invoice_estimate}
