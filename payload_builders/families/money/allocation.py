"""Shares a payment among open invoices or bills. Customers' payments and bill payments follow the same steps."""

from collections.abc import Sequence
from decimal import Decimal

from intents.menu.expenses import ALL_OPEN, IN_FULL, IN_PART, OLDEST_FIRST, RANKED
from intents.request import Value
from payload_builders.families.money.word_order import adjoins, is_plain_digits, word_after, word_before
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Record
from payload_builders.records import TRANSACTIONS, Transaction
from payload_builders.wording import capitalized, listed, spell_day

Shares = list[tuple[Transaction, Decimal]]
_BETWEEN_PART_AND_NUMBER = ("on", "to", "for", "toward", "towards", "against", "invoice", "bill")
_BEFORE_NUMBERS = ("on", "for", "against", "toward", "towards", "to", "bill", "invoices", "bills")


def still_open(form: Form, entity: str, parties: Sequence[tuple[str, str]]) -> list[Transaction]:
    found = [
        one for party in parties for one in form.books.of_party(*party) if one.entity == entity and one.balance > 0
    ]
    return sorted(found, key=lambda one: one.day)


def owed(documents: Sequence[Transaction]) -> Decimal:
    return sum((one.balance for one in documents), Decimal(0))


def paid(shares: Shares) -> Decimal:
    return sum((amount for _, amount in shares), Decimal(0))


def linked_lines(shares: Shares) -> list[Record]:
    """One line for each document: QuickBooks applies a line with two links to neither."""
    return [{"Amount": amount, "LinkedTxn": [{"TxnId": one.id, "TxnType": one.entity}]} for one, amount in shares]


def describe(form: Form, one: Transaction) -> str:
    return f"{capitalized(one.label)} of {spell_day(one.day)}, {form.spell(one.balance)} open"


def rule_out_lookups(form: Form) -> None:
    """The "last payment from acme" is one that exists."""
    if any(word.cue in RANKED and adjoins(form, word, verb) for word in form.peek("settles") for verb in form.verbs):
        raise Misread("To see a payment, type `find` before those words.")


def rule_out_unknown_numbers(form: Form, slot: str, entities: Sequence[str]) -> None:
    """Comes before any question, since digits that number nothing are most likely the amount of another reading."""
    for value in form.peek(slot):
        if not value.picked and not any(one.entity in entities for one in form.books.numbered(value.quote)):
            other = next(iter(form.books.numbered(value.quote)), None)
            advice = f"That is {other.label}: send that part by itself." if other else "Check the number."
            raise Misread(f"No {TRANSACTIONS[entities[0]]} is numbered {value.quote}. {advice}")


def named_documents(
    form: Form, slot: str, entities: Sequence[str], parties: Sequence[tuple[str, str]]
) -> dict[Value, Transaction]:
    """The open document that each typed number names, among those of `parties` if there are any."""
    noun, named = TRANSACTIONS[entities[0]], {}
    for value in form.values(slot):
        picked = form.books.transaction(*value.picked) if value.picked else None
        numbered = [picked] if picked else [one for one in form.books.numbered(value.quote) if one.entity in entities]
        theirs = [one for one in numbered if not parties or one.party in parties]
        if not numbered:
            raise Refuse(f"That {noun} is no longer in QuickBooks. Type the payment again.")
        if not theirs:
            whose = form.books.name(*numbered[0].party) if numbered[0].party else "someone else"
            is_sure = value.cue == noun or (word_before(form, value) in _BEFORE_NUMBERS and _has_amount(form))
            stop = Refuse if is_sure else Misread
            raise stop(f"{capitalized(numbered[0].label)} is for “{whose}”. Check the number and the name.")
        unpaid = [one for one in theirs if one.balance > 0]
        if not unpaid:
            raise Refuse(f"{capitalized(theirs[0].label)} has nothing left to pay. Check the number.")
        options = {f"{form.books.name(*one.party or ('', ''))}: {describe(form, one)}": one for one in unpaid}
        named[value] = unpaid[0] if len(unpaid) == 1 else form.choose(f"Which {noun} {value.quote}?", options)
    if len({one.key for one in named.values()}) < len(named):
        raise Refuse(f"The same {noun} is named twice. Name each one once.")
    return named


def _has_amount(form: Form) -> bool:
    return bool(form.peek("amount") or form.peek("part"))


def rule_out_documents_as_amounts(form: Form, slot: str, documents: Sequence[Transaction]) -> None:
    """In "paid 1016 and 1028" and "for 1016", digits that number an open document are that document."""
    numbers = {one.number for one in documents}
    for value in (*form.peek("amount"), *form.peek("part")):
        if not is_plain_digits(value) or value.quote not in numbers:
            continue
        joined = ("and", ",", "+", "&", "/")
        is_listed = any(
            adjoins(form, *pair, joined) for one in form.peek(slot) for pair in ((value, one), (one, value))
        )
        if is_listed or word_before(form, value) in _BEFORE_NUMBERS:
            raise Misread(f"{value.quote} is a document's number. Type an amount with its cents.")


def typed_shares(form: Form, named: dict[Value, Transaction]) -> tuple[Decimal | None, Shares]:
    """The total, and the shares if each document was given its own, as in "500 on 1010 and 750 on 1016"."""
    parts, total = form.values("part"), form.money("amount")
    if len(parts) == 1 and total is None:
        return form.money(parts[0]), []
    shares: Shares = []
    for part in parts:
        document = next((named[one] for one in named if adjoins(form, part, one, _BETWEEN_PART_AND_NUMBER)), None)
        if document is None:
            raise Misread(f"What is “{part.quote}” paid on? Type the document's number after it.")
        shares.append((document, form.money(part) or Decimal(0)))
    if not shares:
        return total, []
    rest = [one for one in named.values() if all(one.key != shared.key for shared, _ in shares)]
    if total is not None and len(rest) == 1 and total > paid(shares):
        shares.append((rest[0], total - paid(shares)))
    elif rest:
        raise Refuse(f"How much goes to {rest[0].label}? Give each one its amount, as in “500 on {rest[0].number}”.")
    for one, amount in shares:
        if amount > one.balance:
            raise Refuse(f"{capitalized(one.label)} has only {form.spell(one.balance)} open, not {form.spell(amount)}.")
    if total is not None and total < paid(shares):
        raise Refuse(f"The parts come to {form.spell(paid(shares))}, more than the {form.spell(total)} paid.")
    return total or paid(shares), shares


def described(form: Form, documents: Sequence[Transaction]) -> list[Transaction]:
    """The open documents that words such as "all", "oldest" or "the april one" pick out. None if nothing does."""
    said = [value.cue for value in form.values("settles")]
    picked = list(documents)
    if OLDEST_FIRST in said:
        return picked
    _rule_out_when_it_was_paid(form)
    if period := form.period("period"):
        picked = [one for one in picked if period[0] <= one.day <= period[1]]
        if documents and not picked:
            options = {describe(form, one): [one] for one in documents[:MOST_CHOICES]}
            return form.choose(f"Nothing open is dated in “{form.text('period')}”. Which is being paid?", options)
        amounts = {value.number for value in (*form.peek("amount"), *form.peek("part"))}
        if amounts.isdisjoint(one.balance for one in picked):
            for other in [one for one in documents if one.balance in amounts][:1]:
                form.warn(f"That is exactly what is open on {other.label}, which isn't of “{form.text('period')}”.")
    ranks = [RANKED[word] for word in said if word in RANKED]
    if ranks and picked:
        picked = [one for one in picked if one.day == picked[ranks[0]].day]
    if len(picked) > 2 and any(word.startswith("both") for word in said):
        return choose_documents(form, f"“Both” means two, and {len(picked)} are open. Which is being paid?", picked)
    if any(word in ALL_OPEN for word in said) or ((ranks or period) and len(picked) == 1):
        return picked
    if (ranks or period) and picked:
        return choose_documents(form, "Which is being paid?", picked)
    return picked if len(picked) == 1 and any(word in IN_FULL for word in said) else []


def _rule_out_when_it_was_paid(form: Form) -> None:
    """ "paid in may" and "paid last month" say when, and not which document."""
    for period in form.peek("period"):
        before = word_before(form, period)
        is_relative = period.quote.lower().startswith(("last", "this")) and not period.quote.endswith("s")
        is_which = before in ("for", "from", "on", "of") or word_after(form, period) in (
            "invoice",
            "invoices",
            "bill",
            "bills",
        )
        if before in ("in", "during") or (is_relative and not is_which):
            if not _has_amount(form):
                raise Misread("To see payments, start with `find`. To record one, give its amount and its day.")
            form.ask_about(period, f"Which day in “{period.quote}”? Type the payment again with its date.")


def choose_documents(
    form: Form, question: str, documents: Sequence[Transaction], about: Value | None = None
) -> list[Transaction]:
    options = {describe(form, one): [one] for one in documents[: MOST_CHOICES - 1]}
    if len(options) < len(documents[: MOST_CHOICES - 1]):
        options = {f"{describe(form, one)} (ID {one.id})": [one] for one in documents[: MOST_CHOICES - 1]}
    if len(documents) > 1:
        options[f"All {len(documents)}, {form.spell(owed(documents))}"] = list(documents)
    return form.choose(question, options, 0 if len(documents) == 1 else None, about)


def amount_for(form: Form, documents: Sequence[Transaction], typed: Decimal | None, due: Decimal) -> Decimal:
    """With no amount, what is named is paid in full. An amount that contradicts "in full" is asked about."""
    said = [value.cue for value in form.values("settles")]
    names = listed([one.label for one in documents])
    if typed is None:
        if any(word in (*IN_PART, OLDEST_FIRST) for word in said):
            form.ask(f"How much of {names} was paid?", "amount")
        return due
    # Paying on "the balance" doesn't claim to clear it.
    if typed < due and any(word in (*IN_FULL, *ALL_OPEN) and word != "balance" for word in said):
        question = f"{form.spell(typed)} is less than the {form.spell(due)} open on {names}. Record it as part paid?"
        form.agree(question, "Yes, leave the rest open", about=form.value("amount"))
    return typed


def spread(form: Form, documents: Sequence[Transaction], amount: Decimal) -> Shares:
    """Each in full. If the money runs short over several, oldest first, once that is agreed."""
    shares: Shares = []
    for one in sorted(documents, key=lambda one: one.day):
        if (share := min(one.balance, amount - paid(shares))) > 0:
            shares.append((one, share))
    is_agreed = any(value.cue == OLDEST_FIRST for value in form.peek("settles"))
    if len(documents) > 1 and amount < owed(documents) and not is_agreed:
        how = listed([f"{form.spell(share)} to {one.label}" for one, share in shares])
        question = f"{form.spell(amount)} doesn't cover the {form.spell(owed(documents))} open. Apply {how}?"
        form.agree(question, "Yes, oldest first", otherwise="No, I'll give each its amount")
    return shares


def note_what_stays_open(form: Form, shares: Shares) -> None:
    for one, amount in shares:
        if amount < one.balance:
            form.note(f"{form.spell(one.balance - amount)} stays open on {one.label}.")
