"""Finds the charges that pay invoices already in QuickBooks, which must not become revenue a second time."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache, partial

from intents.tokens import words_of
from intents.vocabulary.naming import JOINERS, LEGAL_SUFFIXES
from payload_builders.answers.tables import currency_of
from payload_builders.books import Books
from payload_builders.editing.stored import is_voided
from payload_builders.families.sales.receivables import link
from payload_builders.lookup import MOST_CHOICES
from payload_builders.plan import Record, Write
from payload_builders.postings.ledger import ref_id
from payload_builders.records import Transaction, dig
from payload_builders.stripe.booked import reference
from payload_builders.stripe.booking import Booking
from payload_builders.stripe.objects import ZERO, Movement, Payer
from payload_builders.wording import spell_day

_NEAR_DAYS = 7
_SALE = "It is a new sale"
_Action = Callable[[], bool]


class Customers:
    """Recognizes a payer by an exact name or email. A parent pays for its sub-customers too."""

    def __init__(self, books: Books) -> None:
        self._books = books
        self._by_key: dict[object, set[str]] = defaultdict(set)
        for one in books.all("Customer"):
            emails = (dig(one, "PrimaryEmailAddr", "Address") or "").casefold().replace(" ", "").split(",")
            for key in (*emails, _plain(one.get("DisplayName", "")), _plain(one.get("CompanyName", ""))):
                if key:
                    self._by_key[key].add(one["Id"])
        self.of = cache(self._of)

    def _of(self, payer: Payer) -> frozenset[str]:
        named = (one for key in (payer.email.casefold(), _plain(payer.name)) for one in self._by_key.get(key, ()))
        return frozenset(member for one in named for member in self._books.family(one))


class Receipts:
    def __init__(self, booking: Booking) -> None:
        self._booking, self._form, self._books = booking, booking.form, booking.books
        self._customers = Customers(booking.books)
        self._paying: dict[str, Transaction] = {}
        self._open: dict[str, list[Transaction]] = defaultdict(list)
        for one in booking.books.unpaid("Invoice"):
            if one.party and self._is_payable(one):
                self._open[one.party[1]].append(one)

    def settle(self, rows: Sequence[Movement]) -> set[str]:
        """Adds the payments, and gives the IDs of the rows whose amount is a payment, now or already."""
        charges = [row for row in rows if row.category == "charge" and row.amount > 0]
        settled = {row.id for row in charges if self._booking.booked.payment(row.id)}
        named = {row.id: self.named_by(row) for row in charges if row.id not in settled}
        settled |= {row.id for row in charges if named.get(row.id) and self._by_number(row, named[row.id])}
        return settled | self._by_amount([row for row in charges if named.get(row.id) == []])

    def named_by(self, row: Movement) -> list[Transaction]:
        found = (one for number in (*row.numbers, *row.mentions) for one in self._books.numbered(number))
        return list({one.id: one for one in found if one.entity == "Invoice" and not is_voided(one)}.values())

    def given_back_by(self, row: Movement) -> Transaction | None:
        """The invoice whose payment this refund or bounce undoes, whether that is in the books or on this card."""
        payment = self._booking.booked.payment(row.original) if row.original else None
        return self._paid_by(payment) if payment else self._paying.get(row.original)

    def _paid_by(self, payment: Transaction) -> Transaction | None:
        links = (one for line in payment.record.get("Line") or () for one in line.get("LinkedTxn", ()))
        invoice_id = next((one["TxnId"] for one in links if one["TxnType"] == "Invoice"), "")
        return self._books.transaction("Invoice", invoice_id)

    def _by_number(self, row: Movement, invoices: Sequence[Transaction]) -> bool:
        """A description may be the payer's own words, so a number found there also needs the right payer."""
        payers = self._customers.of(row.payer)
        theirs = [one for one in invoices if one.party and one.party[1] in payers]
        payable = [one for one in theirs or invoices if self._is_payable(one) and self._left(one) > 0]
        is_stated = not payers and any(one.number in row.numbers for one in payable)
        if len(theirs or invoices) == len(payable) == 1 and (
            row.amount <= self._left(payable[0]) if theirs else is_stated and row.amount == self._left(payable[0])
        ):
            return self._pay(row, payable)
        owed = sum((self._left(one) for one in payable), ZERO)
        if theirs and len({one.party for one in payable}) == 1 and row.amount == owed:
            return self._pay(row, payable)
        options = self._recorded(row, {one.party[1] for one in invoices if one.party})
        for one in payable[:MOST_CHOICES]:
            extra = ", and the rest is their credit" if row.amount > self._left(one) else ""
            options[f"It pays {self._describe(one)}{extra}"] = partial(self._pay, row, [one])
        first = (theirs or invoices)[0]
        if not payable and self._is_payable(first):
            options[f"It is a credit for {self._owner(first)}"] = partial(self._pay, row, [first])
        return self._ask(f"{self._spell(row)} names {self._describe(first)}. What is it?", options)

    def _by_amount(self, rows: Sequence[Movement]) -> set[str]:
        """A known payer with no invoice number. Matches that are one to one are asked about together."""
        likely = [(row, options) for row in rows if (options := self._likely(row))]
        labels = [label for _, options in likely for label in options]
        if len(likely) > 1 and len(set(labels)) == len(labels) == len(likely):
            pairs = " ".join(f"{self._spell(row)}: {_lowered(next(iter(options)))}." for row, options in likely)
            answers = {"Yes, all of them": "all", "Ask about each": "each", "No, they are new sales": "none"}
            answer = self._form.choose(f"These charges match the books by customer and amount. {pairs} Right?", answers)
            if answer != "each":
                return {row.id for row, options in likely if answer == "all" and next(iter(options.values()))()}
        settled = set()
        for row, _ in likely:
            question = f"{self._spell(row)} matches the books by customer and amount. What is it?"
            # An earlier answer may have used up the invoice.
            if (options := self._likely(row)) and self._ask(question, options):
                settled.add(row.id)
        return settled

    def _likely(self, row: Movement) -> dict[str, _Action]:
        payers = self._customers.of(row.payer)
        latest = row.day(self._booking.zone).toordinal() + _NEAR_DAYS
        invoices = [one for payer in sorted(payers) for one in self._open.get(payer, ())]
        equal = [one for one in invoices if self._left(one) == row.amount and one.day.toordinal() <= latest]
        pays = {f"It pays {self._describe(one)}": partial(self._pay, row, [one]) for one in equal[:MOST_CHOICES]}
        return {**self._recorded(row, set(payers)), **pays}

    def _recorded(self, row: Movement, customers: set[str]) -> dict[str, _Action]:
        """Payments that someone has entered for what may be this charge, and that no bank account has."""
        day, clearing = row.day(self._booking.zone), self._booking.chart.id("clearing")
        options: dict[str, _Action] = {}
        for one in self._books.totalling(row.amount) if customers else ():
            if one.entity != "Payment" or not one.party or one.party[1] not in customers:
                continue
            account = self._books.get("Account", ref_id(one.record, "DepositToAccountRef"))
            is_waiting = account is None or account.get("AccountSubType") == "UndepositedFunds"
            is_deposited = any(other["TxnType"] == "Deposit" for other in one.record.get("LinkedTxn", ()))
            is_free = one.key not in self._booking.claimed and not self._booking.booked.is_charge(one)
            is_placed = (is_waiting and not is_deposited) or dig(account, "Id") == clearing
            if is_free and is_placed and abs((one.day - day).days) <= _NEAR_DAYS:
                label = f"It is {self._owner(one)}'s payment of {spell_day(one.day)}, already entered (ID {one.id})"
                options[label] = partial(self._adopt, row, one)
        return options

    def _ask(self, question: str, options: dict[str, _Action]) -> bool:
        chosen = self._form.choose(question, {**options, _SALE: lambda: False, "Cancel": None})
        return chosen is not None and chosen()

    def _pay(self, row: Movement, invoices: Sequence[Transaction]) -> bool:
        lines, unapplied = [], row.amount
        self._paying[row.id] = invoices[0]
        for one in invoices:
            if applied := min(unapplied, self._left(one)):
                lines.append(link("Invoice", one.id, applied))
                self._booking.paid[one.id] = self._booking.paid.get(one.id, ZERO) + applied
                unapplied -= applied
        day = self._booking.open_day(row.day(self._booking.zone))
        payload = {"CustomerRef": invoices[0].record["CustomerRef"], "TxnDate": day.isoformat(), "TotalAmt": row.amount}
        self._booking.add(Write("Payment", "create", payload | self._into_clearing(row) | {"Line": lines}))
        return True

    def _adopt(self, row: Movement, payment: Transaction) -> bool:
        if invoice := self._paid_by(payment):
            self._paying[row.id] = invoice
        self._booking.take_over(payment, self._into_clearing(row))
        return True

    def _into_clearing(self, row: Movement) -> Record:
        return {"DepositToAccountRef": self._booking.chart["clearing"].ref, "PaymentRefNum": reference(row.id)}

    def _is_payable(self, invoice: Transaction) -> bool:
        return currency_of(self._books, invoice.record) == self._books.home_currency

    def _left(self, invoice: Transaction) -> Decimal:
        return invoice.balance - self._booking.paid.get(invoice.id, ZERO)

    def _owner(self, one: Transaction) -> str:
        return self._books.name("Customer", ref_id(one.record, "CustomerRef"))

    def _describe(self, invoice: Transaction) -> str:
        state = f"{self._form.spell(self._left(invoice))} open" if self._left(invoice) else "already paid"
        state = state if self._is_payable(invoice) else "in another currency"
        return f"{invoice.label} of {spell_day(invoice.day)} ({self._owner(invoice)}, {state})"

    def _spell(self, row: Movement) -> str:
        payer = f" from “{(row.payer.name or row.payer.email)[:60]}”" if row.payer != Payer() else ""
        day = spell_day(row.day(self._booking.zone))
        return f"The charge of {self._form.spell(row.amount)}{payer} on {day} ({row.source or row.id})"


def _plain(name: str) -> tuple[str, ...]:
    return tuple(word.replace("'", "") for word in words_of(name) if word not in JOINERS and word not in LEGAL_SUFFIXES)


def _lowered(label: str) -> str:
    return label[:1].lower() + label[1:]
