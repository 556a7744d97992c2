"""The lists of customers, vendors, items and accounts, and one record's details."""

from collections.abc import Sequence
from decimal import Decimal

from intents.menu import LEXICON
from intents.tokens import words_of
from intents.vocabulary.questions import ACCOUNT_GROUPS, CLOSING_DATE, DETAILS, LISTS
from payload_builders.answers.asking import UNCLEAR, said
from payload_builders.answers.balances import account_balance
from payload_builders.answers.tables import counted, table_of
from payload_builders.books import Books
from payload_builders.catalog import ENTITIES, traits_of
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.naming import among, preferring
from payload_builders.outcomes import Misread
from payload_builders.plan import Answer, Cell, Record, Row, Table
from payload_builders.postings.ledger import ref_id
from payload_builders.records import dig, money, name_of
from payload_builders.wording import capitalized, spell_day, spell_number

MOST_NAMES = 200
_OF_ITEMS = frozenset({"price", "prices", "rate", "in stock", "on hand"})


def look_up(form: Form) -> Answer:
    cues = {value.cue for value in said(form)}
    if not cues.isdisjoint(CLOSING_DATE):
        closed = form.books.closed_through
        return Answer(f"The books are closed through {spell_day(closed)}." if closed else "No closing date is set.")
    groups = {ACCOUNT_GROUPS[cue] for cue in cues if cue.endswith(("accounts", "cards")) and cue in ACCOUNT_GROUPS}
    kinds = {LISTS[cue] for cue in cues if cue in LISTS} | ({"account"} if groups else set())
    singular, details = cues & ENTITIES.keys(), cues & {*DETAILS, "active", "inactive"}
    name = form.value("name")
    if name and not kinds and (details or singular or _is_item(form)):
        wanted = ["item"] if cues & _OF_ITEMS else ["account"] if "account number" in cues else ["customer", "vendor"]
        return _one(form, among(form, name, list(singular)) if singular else preferring(form, name, wanted))
    kinds = kinds or ({"item"} if cues & _OF_ITEMS else set())
    if len(kinds) != 1 or (cues & ACCOUNT_GROUPS.keys() and not groups):
        raise Misread(UNCLEAR)
    return _many(form, kinds.pop(), groups, cues)


def _is_item(form: Form) -> bool:
    """A price is asked for by "how much is" and an item."""
    name = form.value("name")
    match = name and form.books.catalog.match(form.intent.slot["name"].catalogs, words_of(name.quote))
    is_priced = "much" in words_of(form.request.messages[0])
    return bool(match and is_priced and all(entry.kind == "item" for entry in match.entries))


def _one(form: Form, named: Named) -> Answer:
    facts = _facts(form.books, named.entity, named.record)
    address = named.record.get("BillAddr") or {}
    if named.entity in ("Customer", "Vendor"):
        parts = ("Line1", "Line2", "City", "CountrySubDivisionCode", "PostalCode")
        facts["Address"] = ", ".join(address[part] for part in parts if address.get(part))
    rows = [Row((label, "none on file" if value in (None, "") else value)) for label, value in facts.items()]
    state = "an active" if named.record.get("Active", True) else "an inactive"
    cues = " ".join(value.cue for value in form.request.values)
    cues = cues.replace("how much", "price").replace("in stock", "on hand")
    asked = [
        f" {label}: {form.spell(value) if isinstance(value, Decimal) else value}."
        for label, value in (row.cells for row in rows)
        if str(label).lower() in cues
    ]
    return Answer(
        f"{named.name} is {state} {named.entity.lower()}.{''.join(asked)}", (Table(("Field", "Value"), tuple(rows)),)
    )


def _many(form: Form, kind: str, groups: set[str], cues: set[str]) -> Answer:
    books, entity, name = form.books, ENTITIES[kind], form.value("name")
    is_active = "inactive" not in cues
    records = [
        one
        for one in books.all(entity)
        if one.get("Active", True) == is_active
        and one.get("Type") != "Category"
        and (not groups or groups & traits_of(entity, one))
    ]
    adjectives = ["active" if is_active else "inactive", *sorted(groups)]
    for cue, is_taxable in (("taxable", True), ("tax exempt", False)):
        if cue in cues:
            records = [one for one in records if bool(one.get("Taxable")) == is_taxable]
            adjectives.append(cue)
    if cues & {"in stock", "on hand"}:
        records = [one for one in records if money(one.get("QtyOnHand")) > 0]
        adjectives.append("in-stock")
    if name:
        records = _called(books, kind, records, name.quote)
    records.sort(key=lambda one: (one.get("AcctNum", "") if kind == "account" else "", name_of(one).casefold()))
    text = capitalized(counted(len(records), " ".join([*adjectives, kind])))
    text += f" matching “{name.quote}”." if name else "."
    if len(records) > MOST_NAMES:
        text += f" The table shows the first {MOST_NAMES}. Add part of a name to see others."
    if not records:
        return Answer(text)

    def row_of(record: Record) -> Row:
        return Row((name_of(record), *_facts(books, entity, record).values()), (entity, record["Id"]))

    return Answer(text, (table_of(("Name", *_facts(books, entity, records[0])), records, row_of, slice(MOST_NAMES)),))


def _called(books: Books, kind: str, records: Sequence[Record], typed: str) -> list[Record]:
    match = books.catalog.match([kind], words_of(typed), None, LEXICON.reserved)
    ids = {entry.id for entry in match.entries} if match else set()
    return [one for one in records if one["Id"] in ids or typed.casefold() in name_of(one).casefold()]


def _facts(books: Books, entity: str, record: Record) -> dict[str, Cell]:
    taxable = "yes" if record.get("Taxable") else "no"
    if entity == "Account":
        return {"Number": record.get("AcctNum"), "Type": record.get("AccountType"), "Balance": account_balance(record)}
    if entity == "Item":
        return {
            "Type": record.get("Type"),
            "Price": money(record.get("UnitPrice")) or None,
            "Taxable": taxable,
            "Income account": books.name("Account", ref_id(record, "IncomeAccountRef")),
            "On hand": spell_number(money(record["QtyOnHand"])) if "QtyOnHand" in record else None,
        }
    return {
        "Email": dig(record, "PrimaryEmailAddr", "Address"),
        "Phone": dig(record, "PrimaryPhone", "FreeFormNumber"),
        "Terms": books.name("Term", ref_id(record, "SalesTermRef") or ref_id(record, "TermRef")),
        **({"Taxable": taxable} if entity == "Customer" else {}),
        "Balance": money(record.get("BalanceWithJobs", record.get("Balance"))),
    }
