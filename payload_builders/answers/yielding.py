"""When a search gives way: to a statement that should be booked, or to a question about a balance.

Both are decided before any name is looked up, so that a reading that can't be right asks nothing.
"""

from collections.abc import Sequence

from intents.menu import LEXICON
from intents.menu.selector import NOUNS
from intents.request import VERB, Kind, Value
from intents.vocabulary.questions import LISTING, ORDERS, OWING, PLURALS, TOPICS
from payload_builders.answers.asking import UNCLEAR, is_asked, phrases_in
from payload_builders.form import Form
from payload_builders.outcomes import Choice, Misread, TwoWays

_ASKS_OR_TELLS = "Does that ask or tell? To book it, you can also type it with its amount and its day."
_EVENTS = frozenset({"paid", "received", "spent", "sold", "invoiced", "deposited", "sent"})
SPLITS = frozenset({"grouped", "monthly", "itemized", "categorized"})
_NARROWING = ("amount", "days", "record_rank", "count", "tag", "text")


def leave_statements(form: Form, words: Sequence[Value]) -> None:
    """A payment is told by "acme paid their invoices", and a list is asked for by "invoices paid in may"."""
    cues = [value.cue for value in words]
    if "sales" in cues and not {"receipt", "receipts"}.isdisjoint(cues):
        raise Misread(UNCLEAR)
    if any(value.cue in PLURALS and "'" in value.quote.replace("’", "'") for value in words):
        raise Misread(UNCLEAR)
    if is_asked(form) or _is_a_sum(form, words) or _ASKS_OR_TELLS in form.request.answers:
        return
    unclear = TwoWays(_ASKS_OR_TELLS, Choice("Search the books", form.request.answering(_ASKS_OR_TELLS, "asks")))
    names = [value for value in form.request.values if value.kind is Kind.NAME]
    if any(not name.span.start and name.quote.lower() in LEXICON.by_verb for name in names):
        # "Deposit december checks" is no search of Security Deposits.
        raise unclear
    is_specific = bool(names or form.peek("record_number"))
    first_plural = next((at for at, cue in enumerate(cues) if cue in PLURALS), len(cues))
    for at, value in enumerate(words[:first_plural] if "negation" not in map(TOPICS.get, cues) else ()):
        is_event = TOPICS.get(value.cue) in _EVENTS and value.cue not in ("sales", "spend", "spending", "expenses")
        is_adjective = value.cue.endswith(("ed", "paid", "sent")) and not is_specific and at + 1 == first_plural
        is_order = value.cue in NOUNS and at == 0 and (len(cues) > 1 or value.slot != VERB) and first_plural < len(cues)
        if (is_event and not is_adjective and "total" not in phrases_in(form)) or is_order:
            raise unclear
    has_figure = any(
        not value.cue and len(form.peek("amount")) == 1 and not _may_be_year(value) for value in form.peek("amount")
    )
    is_one = first_plural == len(cues) and any(cue in NOUNS for cue in cues)
    sets_something = any(
        form.peek(slot) for slot in ("text", "tag", "class", "location", "item", "account", "paid_from", "amount")
    )
    if (has_figure and names) or (is_one and (sets_something or (form.peek("date") and ORDERS.keys() & cues))):
        raise unclear


def _is_a_sum(form: Form, words: Sequence[Value]) -> bool:
    """Money is spent on a day and in an amount, so "spent on rent in april" asks. "Paid acme in may" may yet tell."""
    cues = [value.cue for value in words]
    if any(form.peek(slot) for slot in ("amount", "record_number", "days", "text", "tag")) or NOUNS.keys() & cues:
        return False
    has_period = any(value.kind is Kind.PERIOD for value in form.peek("date"))
    is_so_far = any(value.quote.lower().endswith(("td", "to date")) for value in form.peek("date"))
    return not SPLITS.isdisjoint(map(TOPICS.get, cues)) or (has_period and ("spent" in cues or is_so_far))


def leave_balances(form: Form, topics: set[str]) -> None:
    """A question with no type or state in it is about a balance, or is none for a search to answer."""
    said = phrases_in(form)
    if not topics <= {"open", "customers", "vendors"}:
        return
    if "balance" in said or (not said.isdisjoint(OWING) and not form.peek("days") and not form.peek("party")):
        raise Misread(UNCLEAR)
    if any(form.peek(slot) for slot in _NARROWING):
        return
    if ORDERS.keys() & {verb.cue for verb in form.verbs} and topics == {"open"}:
        return
    party, account, days = form.peek("party"), form.peek("account") + form.peek("paid_from"), form.peek("date")
    is_about_balance = not said.isdisjoint(OWING) or ("how much" in said and party and not days and not account)
    if "open" in topics:
        is_search = not account
    else:
        is_search = (
            bool(party)
            or len(account) > 1
            or (
                not said.isdisjoint((*LISTING, "happened", "hit"))
                and bool(days or account or form.peek("class"))
                and not topics
            )
        )
    if is_about_balance or not is_search:
        raise Misread(UNCLEAR)


def _may_be_year(value: Value) -> bool:
    return len(value.quote) == 4 and value.quote.startswith("20")
