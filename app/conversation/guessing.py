"""Reads a message that has no verb: `globex 48.11 fuel visa`."""

from collections.abc import Sequence
from dataclasses import replace

from app.conversation.desk import Desk
from app.conversation.doubts import CANCEL
from app.conversation.memory import Job, Option, Pending
from app.conversation.requests import job_of, take_up, whole_of
from app.conversation.settling import can_go_on, possible_readings, settle
from app.conversation.subjects import parties_in, parties_named
from intents.menu import LEXICON, MENU
from intents.request import Value
from intents.shorthand import costs
from intents.shorthand.clauses import read_rows
from intents.shorthand.reader import read
from intents.stance import ends_in_question_mark
from intents.tokens import words_of
from payload_builders.wording import capitalized

_EVERYDAY = ("invoice", "expense", "payment", "bill", "sales_receipt", "transfer")


def guess(desk: Desk) -> bool:
    """Offers the everyday intents that could use every word, if there are any."""
    stretch = replace(whole_of(desk.scan()), needs_verb=False)
    readings = [read(stretch, [MENU[name]], is_strict=True) for name in _EVERYDAY]
    jobs = [
        job
        for found in readings
        if found and found[0].fault <= costs.MISSING and len(found[0].request.values) > 1
        if can_go_on(desk, job := job_of(desk, found))
    ]
    if not jobs:
        return _take_as_costs(desk) or _take_as_an_edit(desk)
    if len(jobs) == 1 and _is_plainly_a_cost(desk, jobs[0]) and not ends_in_question_mark(desk.scan()):
        settle(desk, jobs)
    else:
        options = [Option(capitalized(MENU[job.rounds[0][0].intent].label), (job,)) for job in jobs]
        desk.asked.append(Pending("What is it?", (*options, CANCEL), preselected=0))
    return True


def _take_as_costs(desk: Desk) -> bool:
    """Several rows, as from a card's statement. One of them may say what paid them all."""
    parts = read_rows(whole_of(desk.scan()), MENU["expense"], LEXICON)
    paying = [name for part in parts for name in part.readings[0].request.of("paid_from")]
    if parts and all(_is_plainly_a_cost(desk, job_of(desk, part.readings), paying) for part in parts):
        take_up(desk, parts)
        return True
    return False


def _take_as_an_edit(desk: Desk) -> bool:
    """With one record in view, "due 7/15" is about that record."""
    if len(desk.rows_in_view()) != 1 or desk.open_cards() or ends_in_question_mark(desk.scan()):
        return False
    found = read(replace(whole_of(desk.scan()), needs_verb=False), [MENU["edit"]], is_strict=True)
    job = job_of(desk, [one for one in found if one.fault < costs.MISSING and not parties_in(one.request)])
    if not can_go_on(desk, job):
        return False
    settle(desk, [job])
    return True


def _is_plainly_a_cost(desk: Desk, job: Job, shared: Sequence[Value] = ()) -> bool:
    """An amount, what it was for and what paid it. Beside a loan or the owner's capital, money may as well come in."""
    possible = possible_readings(desk, job)
    if len(possible) != 1:
        return False
    request = possible[0]
    bought, paying = request.of("account"), request.of("paid_from") or shared
    if request.intent != "expense" or not (bought and paying and request.of("amount")):
        return False
    books, payees = desk.context.books, parties_in(request)
    parties = [party for name in payees for party in parties_named(books, request, name)]
    may_pay_a_bill = any(bill.balance for party in parties for bill in books.of_party(*party, "Bill"))
    is_by_card = _is(desk, paying[0], "card")
    may_come_in = paying[0].cue == "to" or (not is_by_card and any(name.cue == "from" for name in payees))
    return not (may_pay_a_bill or may_come_in) and (is_by_card or all(_is(desk, one, "expense") for one in bought))


def _is(desk: Desk, name: Value, trait: str) -> bool:
    catalog = desk.context.books.catalog
    if name.picked:
        return any(one.id == name.picked[1] and trait in one.traits for one in catalog.indexes[name.picked[0]].entries)
    match = catalog.match(("account",), words_of(name.quote), None, LEXICON.reserved)
    return name.unit == trait or (match is not None and any(trait in one.traits for one in match.entries))
