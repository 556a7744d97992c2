"""Reads a message that has no verb: `globex 48.11 fuel visa`."""

from collections.abc import Sequence
from dataclasses import replace

from app.conversation.desk import Desk
from app.conversation.doubts import CANCEL
from app.conversation.following import ask
from app.conversation.memory import Job, Option, Pending
from app.conversation.requests import job_of, take_up, whole_of
from app.conversation.settling import can_go_on, is_misread, possible_readings, settle
from app.conversation.subjects import parties_in, parties_named
from intents.menu import LEXICON, MENU
from intents.request import FIGURES, Value
from intents.shorthand import costs
from intents.shorthand.clauses import is_party, read_rows
from intents.shorthand.reader import read
from intents.stance import ends_in_question_mark
from intents.tokens import words_of
from intents.vocabulary import questions
from payload_builders.wording import capitalized

_EVERYDAY = ("invoice", "expense", "payment", "bill", "sales_receipt", "transfer")


def guess(desk: Desk) -> bool:
    """Offers the everyday intents that could use every word, if there are any."""
    if _names_a_balance(desk) and ask(desk, f"{desk.text.rstrip('?. ')} balance"):
        return True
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
        _ask_what_it_is(desk, jobs)
    return True


def guess_loosely(desk: Desk) -> bool:
    """Offers the everyday intents that leave least unexplained, for a figure beside a name that the books know."""
    scan = desk.scan()
    if not any(scan.of_kind(*FIGURES)) or all(one.is_weak or not one.tiers for one in scan.marks):
        return False
    stretch = replace(whole_of(scan), needs_verb=False)
    readings = [found for name in _EVERYDAY if (found := read(stretch, [MENU[name]]))]
    least = min((found[0].fault for found in readings), default=0)
    jobs = [
        job
        for found in readings
        if found[0].fault <= min(least + costs.MISSING, 2 * costs.UNREAD)
        if not is_misread(desk, job := job_of(desk, found))
    ]
    if jobs:
        _ask_what_it_is(desk, jobs)
    return bool(jobs)


def _ask_what_it_is(desk: Desk, jobs: Sequence[Job]) -> None:
    options = [Option(capitalized(MENU[job.rounds[0][0].intent].label), (job,)) for job in jobs]
    desk.asked.append(Pending("What is it?", (*options, CANCEL), preselected=0))


def _names_a_balance(desk: Desk) -> bool:
    """Whether the message is only `ar`, `cash`, or an account's or a party's name."""
    scan = desk.scan()
    stop = len(scan.tokens) - (scan.word(len(scan.tokens) - 1) in ("?", "."))
    names = [one for one in scan.marks if (one.first, one.stop) == (0, stop) and not one.is_weak]
    is_name = not desk.open_cards() and any(is_party(one) or "account" in one.whole_in for one in names)
    return is_name or "".join(scan.words[:stop]) in (*questions.AGING_SIDES.keys() - {"customer", "vendor"}, "cash")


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
