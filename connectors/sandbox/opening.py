"""Opening balances: whatever a record's stated balance holds beyond its transactions goes against equity."""

from collections import defaultdict
from datetime import date, timedelta
from decimal import Decimal

from connectors.sandbox import kinds, ledger
from connectors.sandbox.company import Company, party_id
from connectors.sandbox.ledger import BALANCE_FIELDS, BALANCES, ENTRIES, OPENING
from connectors.sandbox.links import PAYABLES, RECEIVABLES, Link, Side, applications, open_balance
from connectors.sandbox.postings import postings_of
from connectors.sandbox.values import ZERO, Record, cents, ref_id


def open_books(company: Company) -> None:
    """Builds the ledger of a company that was loaded from a file, and leaves its records as they are."""
    for entity in kinds.TRANSACTIONS:
        for record in company.rows(entity).values():
            _store(company, entity, record["Id"], record["TxnDate"], postings_of(company, entity, record))
    first_day = min((entry["date"] for entry in company.rows(ENTRIES).values()), default=company.today().isoformat())
    day = (date.fromisoformat(first_day) - timedelta(days=1)).isoformat()
    for side in (RECEIVABLES, PAYABLES):
        _settle_documents(company, side)
    posted = ledger.movements(company, (one for entry in company.rows(ENTRIES).values() for one in entry["postings"]))
    # Parties go first, since their differences also move the receivable and payable accounts.
    for entity in ("Customer", "Vendor", "Account"):
        for record in list(company.rows(entity).values()):
            holder = f"{entity}:{record['Id']}"
            difference = record.get(BALANCE_FIELDS[entity][0], posted[holder]) - posted[holder]
            if difference and (postings := _postings(company, entity, record, difference)):
                _store(company, OPENING, holder, day, postings)
                for moved, amount in ledger.movements(company, postings).items():
                    posted[moved] += amount
    for entity, (field, _) in BALANCE_FIELDS.items():
        for record in company.rows(entity).values():
            holder = f"{entity}:{record['Id']}"
            if entity == "Account" and record["Classification"] not in kinds.BALANCE_SHEET:
                continue
            if balance := record.get(field, posted[holder]):
                company.put(BALANCES, holder, balance)


def open_new_record(company: Company, entity: str, old: Record, new: Record) -> None:
    """Books the balance that a party is created with, and any stock count that an item is given."""
    holder = f"{entity}:{new['Id']}"
    if entity in ("Customer", "Vendor") and not old and new["Balance"]:
        day = new.get("OpenBalanceDate", company.today().isoformat())
        ledger.enter(company, OPENING, holder, day, _postings(company, entity, new, new["Balance"]))
    if entity == "Item" and (added := new.get("QtyOnHand", ZERO) - old.get("QtyOnHand", ZERO)):
        value = cents(added * new["PurchaseCost"])
        postings = ledger.against_equity(company, ref_id(new, "AssetAccountRef"), value, item=new["Id"], quantity=added)
        day = company.today().isoformat() if old else new["InvStartDate"]
        ledger.enter(company, OPENING, f"{holder}:{new['SyncToken']}", day, postings)


def _store(company: Company, entity: str, record_id: str, day: str, postings: list[Record]) -> None:
    if postings:
        company.put(ENTRIES, f"{entity}:{record_id}", ledger.entry(entity, record_id, day, postings))


def _postings(company: Company, entity: str, record: Record, amount: Decimal) -> list[Record]:
    if entity == "Account":
        adjustable = (
            record["Classification"] in kinds.BALANCE_SHEET and record.get("AccountSubType") != "OpeningBalanceEquity"
        )
        return ledger.against_equity(company, record["Id"], amount) if adjustable else []
    side = RECEIVABLES if entity == "Customer" else PAYABLES
    account = company.own_account(side.subtype, company.currency_of(record))
    return ledger.against_equity(company, account["Id"], side.sign * amount, party=f"{entity}:{record['Id']}")


def _settle_documents(company: Company, side: Side) -> None:
    """A file may show a document as paid and leave out the payment. That part is settled on the document's date."""
    applied: defaultdict[Link, Decimal] = defaultdict(Decimal)
    for payment in company.rows(side.payment).values():
        for link, amount in applications(payment).items():
            applied[link] += amount
    for entity, sign in ((side.charge, side.sign), (side.credit, -side.sign)):
        for record in company.rows(entity).values():
            key = f"{entity}:{record['Id']}"
            owed = record.get("TotalAmt", ZERO) - record.get("Deposit", ZERO)
            if unexplained := -sign * (owed - open_balance(record) - applied[entity, record["Id"]]):
                account = ledger.postings_under(company, key)[0]["account"]
                home = cents(unexplained * (record.get("ExchangeRate") or 1))
                party = f"{side.party}:{party_id(record)}"
                postings = ledger.against_equity(company, account, home, native=unexplained, party=party)
                _store(company, OPENING, key, record["TxnDate"], postings)
