"""What a plan gains by coming from a document: the file attached in QuickBooks, and shown on the card."""

from dataclasses import replace
from decimal import Decimal

from payload_builders.form import Form
from payload_builders.marks import booked
from payload_builders.plan import Link, Mark, Plan, Source, Write, earlier
from payload_builders.postings.ledger import Ledger
from payload_builders.records import TRANSACTIONS
from payload_builders.uploads import Upload

UNCONNECTED = "Documents are read by the service, and this conversation has none."
ATTACHABLE = "Attachable"
# The mark of an Attachable has its upload's ID, by which the poster finds the file.
ATTACHED = "attached"
_DOCUMENT = "document"
_EXTENSIONS = {
    "application/pdf": (".pdf",),
    "image/png": (".png",),
    "image/jpeg": (".jpg", ".jpeg"),
    "image/gif": (".gif",),
}
_FIELDS = {
    "vendor": ("VendorRef", "EntityRef"),
    "date": ("TxnDate",),
    "due_date": ("DueDate",),
    "number": ("DocNumber",),
}


def with_document(form: Form, plan: Plan) -> Plan:
    file_id, printed_total, read_from = form.request.document
    file: Upload = form.fact("file", UNCONNECTED, id=file_id)
    media_type, pages = form.fact("pages", UNCONNECTED, id=file_id)
    at, main = [(at, write) for at, write in enumerate(plan.writes) if write.entity in TRANSACTIONS][-1]
    warnings = list(plan.warnings)
    if earlier_record := booked(form, _DOCUMENT).get(file_id):
        warnings.append(f"This file has been entered before, as {earlier_record}.")
    total = Ledger(form.books, plan.writes).totals(main.entity, main.payload).total
    if total != Decimal(printed_total):
        warnings.append(
            f"This comes to {form.spell(total)}, and the document's total is {form.spell(Decimal(printed_total))}."
        )
    if read_from == "picture":
        warnings.append(
            "A model read this from a picture, with no text to check it against. Compare every field with it."
        )
    # QuickBooks goes by the name's ending.
    endings = _EXTENSIONS[media_type]
    name = file.name if file.name.lower().endswith(endings) else file.name + endings[0]
    attached = {"AttachableRef": [{"EntityRef": {"type": main.entity, "value": earlier(at)}}]}
    return replace(
        plan,
        writes=(*plan.writes, Write(ATTACHABLE, "create", attached | {"FileName": name, "ContentType": media_type})),
        warnings=tuple(warnings),
        sources={**plan.sources, **dict.fromkeys(_read_fields(form), Source("record", "document"))},
        from_document=True,
        links=(*plan.links, Link(file.name, file.link)),
        pictures=tuple(f"{file.link}/pages/{page}" for page in range(1, pages + 1)),
        marks=(*plan.marks, Mark(_DOCUMENT, file_id, at), Mark(ATTACHED, file_id, len(plan.writes))),
    )


def _read_fields(form: Form) -> list[str]:
    """Those whose values stand nowhere in the user's words."""
    read = [value for value in form.request.values if value.span.start == value.span.end]
    of_lines = [
        f"{name}.{value.line}" for value in read for name in ("Amount", "Description") if value.slot == name.lower()
    ]
    return [*(name for value in read for name in _FIELDS.get(value.slot, ())), *of_lines, "FileName"]
