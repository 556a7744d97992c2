"""One write as a heading, fields, lines and totals."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from app.cards.drawing.fields import Fields
from app.cards.drawing.labels import noun_of
from app.cards.drawing.lines import line_table
from app.cards.drawing.values import texts
from app.cards.drawing.view import Field, Section
from payload_builders.plan import Record, Source, Write
from payload_builders.postings.ledger import PAYMENTS, Ledger, applied_by, plain_id, ref_id, step_of
from payload_builders.records import TEMPLATES, TRANSACTIONS, name_of, number_of
from payload_builders.wording import spell_money

VERBS = {"create": "New", "update": "Change", "void": "Void", "delete": "Delete", "send": "Email"}

_PLUMBING = ("Id", "SyncToken", "sparse", "domain", "MetaData", "Line")
# Fields of a stored record that QuickBooks works out, and that no write clears.
_COMPUTED = (
    *("Balance", "BalanceWithJobs", "CurrentBalance", "CurrentBalanceWithSubAccounts", "FullyQualifiedName"),
    *("HomeBalance", "HomeTotalAmt", "RecurDataRef", "RemainingCredit", "TotalAmt", "UnappliedAmt"),
)
_TAX_RESULTS = ("TxnTaxDetail.TaxLine", "TxnTaxDetail.TotalTax")
# Enough to recognize a record that is being changed, voided, deleted or sent.
_IDENTIFYING = {"RecurringInfo.Name", "DisplayName", "Name", "CustomerRef", "VendorRef", "EntityRef", "TxnDate"}
_IDENTIFYING |= {"AccountRef", "FromAccountRef", "ToAccountRef", "DepositToAccountRef"}


@dataclass(frozen=True)
class Drawn:
    """A write's section, with its total as a number for adding up a batch."""

    section: Section
    total: Decimal | None
    currency: str
    number: str


def draw_write(ledger: Ledger, step: int, sources: Mapping[str, Source], is_typed: bool) -> Drawn:
    write = ledger.writes[step]
    entity, sent = _unwrapped(write.entity, write.payload)
    stored, changed = (_unwrapped(write.entity, one)[1] if one else None for one in ledger.change(write))
    is_edit = write.operation == "update"
    old = (stored or {}) if is_edit else None
    # A void, a delete or a send shows the record as it stands, and whatever else its payload holds.
    new = (changed or {}) if write.operation in ("create", "update") else (stored or {}) | sent
    is_new = write.operation in ("create", "update")
    fields = Fields(entity, sources if is_new else {}, is_typed and is_new)

    before = None if old is None else _header(ledger, entity, old, sent)
    header = fields.compare(before, _header(ledger, entity, new, sent))
    shown: list[Field] = []
    kept: list[Field] = []
    for field in header:
        key = field["key"]
        if write.operation == "create" or "before" in field or key in _IDENTIFYING:
            shown.append(field)
        elif key.split(".")[0] in sent:
            (kept if is_edit else shown).append(field)
        elif key == ("BillEmail" if write.operation == "send" else "PrivateNote"):
            shown.append(field)

    currency = ref_id(new, "CurrencyRef") or ledger.books.home_currency
    is_drawn_above = not is_new and step_of(plain_id(write.target)) is not None
    has_total = entity in TRANSACTIONS and bool(stored or write.operation == "create") and not is_drawn_above
    section: Section = {
        "heading": _heading(write, entity, stored),
        "operation": write.operation,
        "steps": [step + 1],
        "fields": shown,
        "kept": kept,
        "table": None if is_drawn_above else line_table(ledger, fields, old, new),
        "totals": _totals(ledger, entity, old, new, currency) if has_total else [],
    }
    return Drawn(section, ledger.totals(entity, new).total if has_total else None, currency, number_of(new))


def _unwrapped(entity: str, record: Record) -> tuple[str, Record]:
    """A template is drawn as the transaction that it wraps."""
    inner = next((key for key in record if key in TRANSACTIONS), None) if entity == TEMPLATES else None
    return (inner, {**record[inner], **{k: v for k, v in record.items() if k != inner}}) if inner else (entity, record)


def _header(ledger: Ledger, entity: str, record: Record, sent: Record) -> dict[str, str]:
    in_totals = {"Payment": "TotalAmt", "BillPayment": "TotalAmt", "Transfer": "Amount"}.get(entity)
    left_out = {*_PLUMBING, in_totals, *(key for key in _COMPUTED if key not in sent)}
    values = texts(ledger, entity, {key: value for key, value in record.items() if key not in left_out})
    sent_tax = tuple(f"TxnTaxDetail.{key}" for key in sent.get("TxnTaxDetail") or ())
    return {key: text for key, text in values.items() if not key.startswith(_TAX_RESULTS) or key.startswith(sent_tax)}


def _heading(write: Write, entity: str, stored: Record | None) -> str:
    noun = noun_of(entity)
    if entity != write.entity:
        noun = f"recurring {noun}"
    if write.operation == "create":
        return f"New {noun}"
    target = plain_id(write.target)
    if (step := step_of(target)) is not None:
        return f"{VERBS[write.operation]} the new {noun} from step {step + 1}"
    known_as = (number_of(stored) or name_of(stored)) if stored else f"with ID {target}"
    return f"{VERBS[write.operation]} {noun} {known_as}".strip()


def _totals(ledger: Ledger, entity: str, old: Record | None, new: Record, currency: str) -> list[Field]:
    totals, home = ledger.totals(entity, new), ledger.books.home_currency
    rows: list[Field] = []
    if totals.tax or totals.is_tax_pending:
        tax = "Set by QuickBooks" if totals.is_tax_pending else spell_money(totals.tax, currency, home)
        if not totals.is_tax_pending:
            rows.append(
                {"key": "Subtotal", "label": "Subtotal", "text": spell_money(totals.total - totals.tax, currency, home)}
            )
        rows.append({"key": "Tax", "label": "Tax", "text": tax})
    if entity in PAYMENTS and (unapplied := totals.total - sum(map(applied_by, new.get("Line") or ()))):
        rows.append({"key": "Unapplied", "label": "Unapplied", "text": spell_money(unapplied, currency, home)})
    label = "Total before tax" if totals.is_tax_pending else "Total"
    total: Field = {"key": "Total", "label": label, "text": spell_money(totals.total, currency, home)}
    if old:
        previous = ledger.totals(entity, old)
        was = previous.total - previous.tax if totals.is_tax_pending else previous.total
        if was != totals.total:
            total["before"] = spell_money(was, currency, home)
    return [*rows, total]
