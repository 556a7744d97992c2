"""Hand-made writes on the built-in company, so that postings and cards are tested apart from the reading of words."""

from decimal import Decimal

from payload_builders.books import Books
from payload_builders.plan import Write
from payload_builders.records import name_of

DAY = "2026-05-05"


def books_of(company):
    lists = {entity: records for entity, records in company.items() if isinstance(records, list)}
    return Books(company["CompanyInfo"], company["Preferences"], lists)


class Maker:
    """Builds payloads from names. Where an ID is wanted, `earlier(n)` may stand in for the name."""

    def __init__(self, books):
        self.books = books

    def ref(self, entity, name):
        if isinstance(name, dict):
            return {"value": name}
        return {"value": next(one["Id"] for one in self.books.all(entity) if name_of(one) == name)}

    def sold(self, item, amount, tax="NON", description=None, **detail):
        line = _line("SalesItemLineDetail", amount, ItemRef=self.ref("Item", item), TaxCodeRef={"value": tax}, **detail)
        return line | ({"Description": description} if description else {})

    def bundle(self, item, quantity):
        return _line("GroupLineDetail", 0, GroupItemRef=self.ref("Item", item), Quantity=quantity)

    def discount(self, amount=0, percent=None):
        detail = {"PercentBased": True, "DiscountPercent": Decimal(percent)} if percent else {"PercentBased": False}
        return _line("DiscountLineDetail", amount, **detail)

    def spent(self, account, amount, **detail):
        return _line("AccountBasedExpenseLineDetail", amount, AccountRef=self.ref("Account", account), **detail)

    def bought(self, item, amount, quantity):
        return _line("ItemBasedExpenseLineDetail", amount, ItemRef=self.ref("Item", item), Qty=quantity)

    def received(self, account, amount):
        return _line("DepositLineDetail", amount, AccountRef=self.ref("Account", account))

    def side(self, side, account, amount, **detail):
        account = self.ref("Account", account)
        return _line("JournalEntryLineDetail", amount, PostingType=side, AccountRef=account, **detail)

    def linked(self, entity, record_id, amount):
        return {"Amount": Decimal(amount), "LinkedTxn": [{"TxnId": record_id, "TxnType": entity, "TxnLineId": "0"}]}

    def new(self, entity, *lines, **fields):
        """A field that ends in Ref is given by name."""
        return Write(
            entity, "create", {"TxnDate": DAY, **self._named(fields)} | ({"Line": list(lines)} if lines else {})
        )

    def sale(self, *lines, entity="Invoice", **fields):
        return self.new(entity, *lines, **{"CustomerRef": "Bluth Company", **fields})

    def journal(self, debit, credit, amount, **fields):
        return self.new(
            "JournalEntry", self.side("Debit", debit, amount), self.side("Credit", credit, amount), **fields
        )

    def on(self, entity, record_id, operation, **fields):
        version = {"Id": record_id, "SyncToken": self.books.get(entity, record_id)["SyncToken"]}
        return Write(entity, operation, version | self._named(fields), record_id)

    def _named(self, fields):
        def entity_of(key):
            return next(
                one for one in ("Account", "Customer", "Vendor", "Term", "Department") if key.endswith(f"{one}Ref")
            )

        return {
            key: self.ref(entity_of(key), value) if key.endswith("Ref") and isinstance(value, str) else value
            for key, value in fields.items()
        }


def _line(kind, amount, **detail):
    return {"Amount": Decimal(amount), "DetailType": kind, kind: detail}
