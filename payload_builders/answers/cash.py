"""What was paid or received for an account, an item or a class: the money that moved, and not what was billed."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from payload_builders.answers.balances import members
from payload_builders.answers.documents import links_of
from payload_builders.answers.register import Hit, hit_of
from payload_builders.answers.search import CHARGES, Search
from payload_builders.answers.shares import Shares
from payload_builders.books import Books
from payload_builders.catalog import traits_of
from payload_builders.postings.accounts import Accounts
from payload_builders.postings.ledger import PAYMENTS, ZERO, Ledger, cents
from payload_builders.records import TRANSACTIONS

_MONEY = frozenset({"bank", "card", "undeposited"})


class CashShares:
    def __init__(self, search: Search, books: Books) -> None:
        self._books, self._accounts = books, Accounts(Ledger(books))
        subjects = search.subjects
        whole = replace(search, accounts=[(one, "") for one in subjects], measure=None, entities=tuple(TRANSACTIONS))
        self._shares = Shares(whole, books)
        self._way = -1 if search.measure == "paid" else 1
        # A share is positive on its account's normal side, and paying debits the account.
        is_credited = bool(subjects) and bool(subjects[0].traits & {"liability", "equity", "income"})
        self._sign = 1 if not subjects or is_credited == (search.measure == "received") else -1
        own = {key for one in subjects for _, key in members(books, one)}
        named = {key for one, _ in search.accounts if one not in subjects for _, key in members(books, one)}
        self._money = named or {one["Id"] for one in books.all("Account") if traits_of("Account", one) & _MONEY} - own

    def of(self, entity: str, hits: Sequence[Hit]) -> Sequence[Hit]:
        """Each with its part of the money as its amount. A card refund counts against the total."""
        if entity in PAYMENTS:
            parts = [hit.counting(part) for hit in hits if (part := self._settled(hit))]
        else:
            parts = [hit.counting(self._sign * hit.amount) for hit in self._shares.of(entity, hits)]
        return [hit for hit in parts if (hit.amount > 0 or hit.record.get("Credit")) and self._moves_money(hit)]

    def _settled(self, payment: Hit) -> Decimal:
        """A payment is spread evenly over what it settles. What a credit covered was not paid."""
        applied = part = ZERO
        for key, amount in links_of(payment.record):
            if (charge := self._books.transaction(*key)) and charge.entity in CHARGES and charge.total:
                shares = self._shares.of(charge.entity, [hit_of(charge.entity, charge.record)])
                applied += amount
                part += sum((one.amount for one in shares), ZERO) * amount / charge.total
        return cents(self._sign * part * min(payment.total / applied, Decimal(1))) if applied else ZERO

    def _moves_money(self, hit: Hit) -> bool:
        legs = self._accounts.legs(hit.entity, hit.record, True)
        return any(account in self._money and amount * self._way * hit.amount > 0 for account, amount in legs)
