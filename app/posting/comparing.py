"""Compares the fields that a write sent with the record that QuickBooks holds."""

from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation
from typing import Any

from app.store.outbox import Entry
from connectors.quickbooks.records import unwrapped
from payload_builders.books import Books
from payload_builders.plan import Record
from payload_builders.records import TEMPLATES, dig, total_of

# Instructions to QuickBooks, labels beside an ID, and fields that it works out for itself.
_NOT_COMPARED = {
    *("Id", "SyncToken", "sparse", "domain", "MetaData", "AutoDocNumber", "DetailType", "name", "type"),
    *("LineNum", "LineEx", "TxnLineId", "TxnType", "TaxLine", "ItemAccountRef", "FullyQualifiedName", "Level"),
    *("Balance", "HomeBalance", "HomeTotalAmt", "RemainingCredit", "UnappliedAmt", "BalanceWithJobs"),
    *("CurrentBalance", "CurrentBalanceWithSubAccounts", "NextDate", "PreviousDate", "RecurDataRef"),
}
_SET_AT_EACH_RUN = {"TxnDate", "DueDate", "DocNumber"}
_TOTAL_IS_SENT = {"Payment", "BillPayment"}
_IN_CENTS = {"Amount", "TotalAmt", "TotalTax"}
_CENT, _FINEST = Decimal("0.01"), Decimal("0.00001")
_DEACTIVATED = " (deleted)"
_LONGEST_QUOTE = 80


def differences(entry: Entry, record: Record | None, books: Books) -> list[str]:
    """Empty if the record shows the write. None stands for a record that doesn't exist."""
    if entry.operation == "delete":
        return ["it is still in QuickBooks"] if record else []
    if not record:
        return ["it is not in QuickBooks"]
    if entry.operation == "void":
        return [f"it still totals {total_of(record):,.2f}"] if total_of(record) else []
    if entry.operation == "send":
        return [] if record.get("EmailStatus") == "EmailSent" else ["QuickBooks does not show it as sent"]
    sent = _binding_part(entry.entity, unwrapped(entry.entity, entry.payload), books)
    return list(_compare("", sent, unwrapped(entry.entity, record)))


def _binding_part(entity: str, payload: Record, books: Books) -> Record:
    """The payload without what QuickBooks is entitled to replace."""
    loose = set() if entity in _TOTAL_IS_SENT else {"TotalAmt"}
    if entity == TEMPLATES:
        loose |= _SET_AT_EACH_RUN
    automated_tax = bool(dig(books.preferences, "TaxPrefs", "PartnerTaxEnabled"))
    if automated_tax and dig(payload, "TxnTaxDetail", "TotalTax") is None:
        loose.add("TxnTaxDetail")
    sent = {key: value for key, value in payload.items() if key not in loose}
    if automated_tax and "TxnTaxDetail" in sent:
        sent["TxnTaxDetail"] = {"TotalTax": sent["TxnTaxDetail"]["TotalTax"]}
    if sent.get("Line"):
        sent["Line"] = [_binding_line(line, automated_tax) for line in sent["Line"]]
    return sent


def _binding_line(line: Record, automated_tax: bool) -> Record:
    if bundle := line.get("GroupLineDetail"):
        # QuickBooks spells a bundle out into its parts, and leaves the outer amount at zero.
        return {"GroupLineDetail": {key: bundle.get(key) for key in ("GroupItemRef", "Quantity")}}
    if dig(line, "DiscountLineDetail", "PercentBased") and not line.get("Amount"):
        return line | {"Amount": None}
    if automated_tax and dig(line, "SalesItemLineDetail", "TaxCodeRef", "value") == "TAX":
        return line | {"SalesItemLineDetail": line["SalesItemLineDetail"] | {"TaxCodeRef": None}}
    return line


def _compare(path: str, sent: Any, held: Any) -> Iterator[str]:
    field = path.rpartition(" ")[2]
    if sent is None:
        return
    if isinstance(sent, dict):
        for key, value in sent.items():
            if key not in _NOT_COMPARED:
                # A line's details read better as the line's own fields.
                inner = path if key == "value" or key.endswith("LineDetail") else f"{path} {key}".strip()
                yield from _compare(inner, value, held.get(key) if isinstance(held, dict) else None)
    elif field == "Line":
        yield from _compare_lines(_without_subtotals(sent), _without_subtotals(held or []))
    elif isinstance(sent, list):
        # QuickBooks adds links of its own.
        if any(all(any(_compare(path, item, other)) for other in held or []) for item in sent):
            yield f"{path} lacks something that was sent"
    elif not _same(field, sent, held):
        yield f"{path} was sent as {_quoted(sent)}, and QuickBooks has {_quoted(held)}"


def _compare_lines(sent: Sequence[Record], held: Sequence[Record]) -> Iterator[str]:
    """QuickBooks reorders lines, so each is first paired with any that agrees with it."""
    spare, unmatched = list(held), []
    # The most particular go first, or a line with no description could take the place of one that has it.
    for number, line in sorted(enumerate(sent, 1), key=lambda pair: -len(str(pair[1]))):
        at = next((at for at, other in enumerate(spare) if not any(_compare("line", line, other))), None)
        if at is None:
            unmatched.append(number)
        else:
            del spare[at]
    for number in sorted(unmatched):
        yield from (
            _compare(f"line {number}", sent[number - 1], spare.pop(0)) if spare else [f"line {number} is missing"]
        )
    for line in spare:
        yield f"QuickBooks has a line of {Decimal(line.get('Amount') or 0):,.2f} that was not sent"


def _without_subtotals(lines: Sequence[Record]) -> list[Record]:
    return [line for line in lines if line.get("DetailType") != "SubTotalLineDetail"]


def _same(field: str, sent: Any, held: Any) -> bool:
    if held is None:
        # QuickBooks leaves out what is empty, zero or false.
        return not sent
    if isinstance(sent, bool) or isinstance(held, bool):
        return str(sent).lower() == str(held).lower()
    if isinstance(sent, str) and isinstance(held, str):
        return sent.removesuffix(_DEACTIVATED).split() == held.removesuffix(_DEACTIVATED).split()
    step = _CENT if field in _IN_CENTS else _FINEST
    try:
        return Decimal(sent).quantize(step, ROUND_HALF_UP) == Decimal(held).quantize(step, ROUND_HALF_UP)
    except (InvalidOperation, TypeError, ValueError):
        return False


def _quoted(value: Any) -> str:
    if value is None:
        return "nothing"
    text = str(value) if len(str(value)) <= _LONGEST_QUOTE else f"{str(value)[:_LONGEST_QUOTE]}…"
    return f"“{text}”" if isinstance(value, str) else text
