"""Recurring templates, which QuickBooks runs by itself.

The word "recurring" is declared only inside phrases. Alone it would become a cue, and stop matching an item's name.
"""

from dataclasses import replace

from intents.declaration import Intent, Slot, phrases
from intents.menu import journals, selector, slots
from intents.menu.banking import TRANSFER
from intents.menu.costs import COST_LINE, PAYEE, PAYING, VENDOR
from intents.menu.slots import LOCATION, NAMED_TERMS, NOTES, TERMS, making
from intents.menu.timing import CADENCES, END, ENTRIES, EVERY, INTERVAL, LENGTH, PER_ENTRY, PERIODS, STARTS
from intents.request import Kind

_RECURS = phrases("recurring, repeating, reoccurring, recur, recurrent")
_OFTEN = phrases("monthly, weekly, quarterly, yearly")
_NOUNS = {
    "Invoice": phrases("invoice, billing"),
    "Bill": phrases("bill, vendor bill"),
    "Purchase": phrases("expense, payment, charge, check"),
    "Transfer": phrases("transfer"),
    "JournalEntry": phrases("je, journal, journal entry, entry"),
}
# The ways to name a template, and the transaction that each wraps.
TEMPLATE_NOUNS: dict[str, str | None] = {
    phrase: entity
    for entity, nouns in _NOUNS.items()
    for noun in nouns
    for phrase in (*(f"{word} {noun}" for word in _RECURS), f"{noun} template", f"recurring {noun} template")
} | dict.fromkeys(phrases("template, recurring template, recurring transaction, recurring txn"))
# "rec" is also "received", as in "received bill".
TEMPLATE_NOUNS |= {"rec invoice": "Invoice", "rec expense": "Purchase", "rec je": "JournalEntry"}
PLURALS: dict[str, str | None] = {
    f"recurring {plural}": entity
    for entity, plurals in (
        ("Invoice", "invoices"),
        ("Bill", "bills"),
        ("Purchase", "expenses, payments, charges"),
        ("Transfer", "transfers"),
        ("JournalEntry", "jes, journals, journal entries, entries"),
        (None, "templates, transactions, txns"),
    )
    for plural in phrases(plurals)
} | dict.fromkeys(phrases("templates, list recurring, show recurring, whats recurring, what is recurring"))
_MAKE_IT = phrases("make it recurring, make recurring, as recurring, and repeat, repeat it, repeat, repeats, repeating")
# "recurring monthly", and the cadence in it.
WITH_CADENCE = {
    phrase: often
    for often in (*_OFTEN, "every month")
    for phrase in (
        f"recurring {often}",
        f"{often} recurring",
        f"recurring , {often}",
        *(f"recurring {often} {nouns[0]}" for nouns in _NOUNS.values()),
    )
}

RUN_DAY = Slot("run_day", Kind.DATE, phrases("on, every"), bare=True)
START = Slot("date", Kind.DATE, (*STARTS, *phrases("on, as of, effective")), bare=True, excludes=("period",))
START_MONTH = Slot("period", Kind.PERIOD, STARTS, bare=True, excludes=("date",))
NAME = Slot("template_name", Kind.TEXT, phrases("template name, name it, call it"))
_SCHEDULE = (INTERVAL, START, START_MONTH, RUN_DAY, LENGTH, ENTRIES, END, NAME, *NOTES)
_PER_RUN = replace(PER_ENTRY, units=PERIODS, line=True, excludes=("amount",))
_WORDS = phrases("set up, setup, create, make, add, schedule, set them up, that, automatically")


def _lines(declared: tuple[Slot, ...]) -> tuple[Slot, ...]:
    """A template has no service period, and a week in it is an interval."""
    units = tuple(unit for unit in slots.COUNTED if unit != "week")
    kept = (slot for slot in declared if slot.name not in ("period", "period_noun"))
    return (*(replace(slot, units=units) if slot.units else slot for slot in kept), _PER_RUN)


def _template(name: str, entity: str, plain_verbs: tuple[str, ...], own: tuple[Slot, ...], *examples: str) -> Intent:
    noun = name.removeprefix("recurring_").replace("journal", "journal entry")
    named = [phrase for phrase, wrapped in TEMPLATE_NOUNS.items() if wrapped == entity]
    named += [phrase for phrase in WITH_CADENCE if phrase.endswith(_NOUNS[entity][0])]
    named += ["recurring bill"] if entity == "Invoice" else []
    loose = [phrase for phrase in WITH_CADENCE if phrase.endswith((*_OFTEN, "month", "recurring"))]
    every = replace(EVERY, cues=(*CADENCES, *named, *loose, *_MAKE_IT), required=True)
    return Intent(
        name,
        label=f"a recurring {noun}",
        about=f"a template that repeats one {noun}",
        verbs=(*named, *plain_verbs),
        slots=(*own, every, *_SCHEDULE),
        words=_WORDS,
        examples=examples,
    )


_CREATING = (
    _template(
        "recurring_invoice",
        "Invoice",
        (*making("invoice"), "bill", "charge"),
        (
            slots.CUSTOMER,
            *_lines(slots.SALE_LINE),
            TERMS,
            NAMED_TERMS,
            LOCATION,
            slots.MESSAGE,
            slots.EMAIL,
            slots.EACH,
        ),
        "recurring invoice zephyr 4,350 recurring services monthly starting 7/1",
        "inv granite peak 10 hrs bookkeeping every month from 7/20, 6 times",
    ),
    _template(
        "recurring_bill",
        "Bill",
        phrases("bill, bill from, vendor bill, bills us, received bill"),
        (VENDOR, *_lines(COST_LINE), TERMS, NAMED_TERMS, LOCATION),
        "recurring bill beacon 4,650 rent monthly starting 9/1",
    ),
    _template(
        "recurring_expense",
        "Purchase",
        phrases("expense, pay, autopay, charges us"),
        (PAYEE, *_lines(COST_LINE), PAYING, LOCATION),
        "recurring expense adobe 59.99/mo software on amex starting 7/5",
    ),
    _template(
        "recurring_transfer",
        "Transfer",
        phrases("transfer, move, sweep"),
        (
            TRANSFER.slot["from"],
            TRANSFER.slot["to"],
            replace(journals.AMOUNT, excludes=("per_entry",)),
            replace(_PER_RUN, line=False),
        ),
        "transfer 500 from checking to savings every 2 weeks starting 7/3",
    ),
    _template(
        "recurring_journal",
        "JournalEntry",
        (),
        journals.JOURNAL_LINE,
        "recurring je dr depreciation expense cr accumulated depreciation 375 monthly starting 7/31",
    ),
)

ACTIONS = {
    **dict.fromkeys(phrases("pause, suspend, hold, put on hold, turn off, deactivate, disable"), "pause"),
    **dict.fromkeys(phrases("resume, unpause, restart, reactivate, turn on, turn back on, enable"), "resume"),
    **dict.fromkeys(phrases("delete, remove, get rid of"), "delete"),
    **dict.fromkeys(phrases("stop, cancel, end"), "stop"),
    **dict.fromkeys(phrases("change, update, edit, set, make, move, raise, increase, bump, lower, reduce"), "change"),
}
_WHOSE = Slot("record_party", Kind.NAME, bare=True, catalogs=("customer", "vendor", "account"))
CHANGE = Intent(
    "change_template",
    label="a change to a recurring template",
    about="change, pause, resume or delete a recurring template",
    verbs=tuple(ACTIONS),
    slots=(
        Slot("action", Kind.FLAG, tuple(ACTIONS), required=True),
        Slot("template", Kind.FLAG, tuple(TEMPLATE_NOUNS), required=True),
        _WHOSE,
        selector.DOC_RANK,
        Slot("amount", Kind.AMOUNT, phrases("to, amount"), also=(Kind.RATE,), units=PERIODS),
        Slot("record_amount", Kind.AMOUNT, phrases("from"), bare=True),
        *(EVERY, INTERVAL, replace(RUN_DAY, cues=(*RUN_DAY.cues, "to"))),
        replace(START, cues=(*STARTS, "next date", "next run"), bare=False),
        *(replace(LENGTH, cues=(), units=("time",)), replace(END, cues=tuple(cue for cue in END.cues if cue != "to"))),
    ),
    words=phrases("run, runs"),
    examples=("pause zephyr's recurring invoice", "change the beacon recurring bill to 4,800"),
    edits=True,
)
LIST = Intent(
    "templates",
    label="a list of recurring templates",
    about="list recurring templates",
    verbs=tuple(PLURALS),
    slots=(_WHOSE,),
    words=phrases("list, show, show me, find, see, set up"),
    examples=("list recurring transactions",),
    reads=True,
)

INTENTS = (*_CREATING, CHANGE, LIST)
