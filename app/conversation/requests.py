"""Takes a message as one or more new requests."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from app.conversation.desk import Desk
from app.conversation.doubts import CANCEL
from app.conversation.memory import Job, Option, Pending
from app.conversation.settling import is_misread, settle, two_ways
from app.conversation.turn import Question, Refusal
from intents.menu import LEXICON, MENU
from intents.request import FIGURES, VERB, Kind, Request
from intents.scan.marks import Scan
from intents.shorthand import costs
from intents.shorthand.clauses import Part, read_apart, read_message
from intents.shorthand.reader import Reading, intents_in, read, rounds
from intents.shorthand.sharing import maybe_shared, sharing
from intents.shorthand.steps import Stretch
from intents.stance import Hesitation, Stance, ends_in_question_mark, hesitation, opens_question
from intents.tokens import words_of
from intents.vocabulary.naming import JOINERS, LEGAL_SUFFIXES
from payload_builders.wording import listed

_HOPELESS = 4 * costs.UNREAD
_STILL_WAITING = " The last card is still waiting: type `cancel` to discard it."
_PAST = frozenset({"paid", "received", "invoiced", "billed", "sold"})
_LOOKING_BACK = ("ytd", "mtd", "qtd", "this", "last")
_ADVICE = {
    Stance.NEGATION: "To make it, say only what to do.",
    Stance.SUPPOSITION: "Tell me when it has happened.",
    Stance.QUESTION: "I couldn't tell what it asks. Try `acme balance`, `open invoices` or `p&l may`.",
    Stance.FORWARDED: "Quoted text is never an instruction. To act on it, say what to do in your own words.",
}


def whole_of(scan: Scan, ignored: frozenset[int] = frozenset()) -> Stretch:
    return Stretch(scan, 0, len(scan.tokens), ignored)


def shorthand(whole: Stretch) -> list[Part]:
    """A question needs no verb, and a message in the form of one is read as one wherever it can be."""
    parts = read_message(whole, LEXICON)
    if not _may_be_a_question(whole.scan, parts):
        return parts
    questions = read(replace(whole, needs_verb=False), [intent for intent in MENU.values() if intent.reads])
    questions = [reading for reading in questions if reading.request.values]
    if questions and (questions[0].is_whole or not parts or questions[0].fault <= sum(part.fault for part in parts)):
        return [Part(whole, questions)]
    return parts


def _may_be_a_question(scan: Scan, parts: Sequence[Part]) -> bool:
    requests = [part.readings[0].request for part in parts]
    is_whole = bool(parts) and not any(request.unread for request in requests)
    if is_whole and not _writes(one.request for part in parts for one in next(rounds(part.readings))):
        return False
    # "lab fees ytd" and "spent on rent in april" have a period and no figure.
    verbs = {verb.cue for request in requests for verb in request.of(VERB)}
    in_names = {at for one in scan.marks if one.whole_in and len(one.words) > 1 for at in range(one.first, one.stop)}
    periods = [one for one in scan.of_kind(Kind.PERIOD) if one.first not in in_names]
    periods = [] if any(scan.of_kind(*FIGURES)) else periods
    is_topic = bool(periods) and verbs <= {"spent"} and (bool(verbs) or any(one.whole_in for one in scan.marks))
    # After a name, "spend" is a noun.
    is_topic = is_topic or any(scan.word(one.stop) == "spend" and not one.is_weak for one in scan.of_kind(Kind.NAME))
    # "acme paid in may" and "invoiced acme ytd" look back over a period.
    is_when = any(scan.word(one.first - 1) == "in" or scan.word(one.first) in _LOOKING_BACK for one in periods)
    is_past = bool(verbs) and verbs <= _PAST and is_when and {"for", "invoice", "bill"}.isdisjoint(scan.words)
    is_complete = is_whole and all(part.fault < costs.MISSING for part in parts)
    is_order = is_complete and _opens_with_verb(scan, _writes(requests))
    return opens_question(scan) or is_topic or is_past or (ends_in_question_mark(scan) and not is_order)


def _opens_with_verb(scan: Scan, requests: Sequence[Request]) -> bool:
    return any(verb.span.start == scan.tokens[0].start for request in requests for verb in request.of(VERB))


def reasons_to_hold(desk: Desk, requests: Sequence[Request]) -> Refusal | None:
    """Why these requests must stage nothing, however well they read."""
    scan = desk.scan()
    if other := _other_company(desk, requests):
        return Refusal(
            f"That names {other}, and this thread is for {desk.context.books.company_name}. Switch company, and "
            "send it there."
        )
    held = hesitation(scan, requests) if _writes(requests) or not requests else None
    if held is None:
        return None
    is_waiting = bool(desk.open_cards()) and held.stance in (Stance.NEGATION, Stance.SUPPOSITION)
    return Refusal(_spell(held) + _STILL_WAITING * is_waiting)


def take_up(desk: Desk, parts: Sequence[Part], favourites: Sequence[Request] = ()) -> None:
    if len(parts) == 1 and not favourites and _could_be_several(desk, parts[0]):
        apart = read_apart(parts[0].stretch, LEXICON)
        parts = apart if apart and not reasons_to_hold(desk, [one.readings[0].request for one in apart]) else parts
    is_hopeless = max(part.fault for part in parts) >= _HOPELESS and not all(one.readings[0].is_whole for one in parts)
    # Why a far-fetched reading is impossible would only confuse.
    if is_hopeless or any(_is_ruled_out(desk, part, least_fault=costs.UNREAD) for part in parts):
        ask_to_retype(desk, "I couldn't follow that. Could you type it more plainly")
        return
    jobs = [job_of(desk, _without_hesitant(desk.scan(), part.readings)) for part in parts]
    if len(favourites) == len(jobs):
        jobs = [replace(job, favourite=favourite) for job, favourite in zip(jobs, favourites, strict=True)]
    if ends_in_question_mark(desk.scan()) and _writes(job.rounds[0][0] for job in jobs):
        label = listed(list(dict.fromkeys(MENU[job.rounds[0][0].intent].label for job in jobs)))
        desk.asked.append(
            Pending(f"That ends in a question mark. Shall I stage {label}?", (Option("Yes", tuple(jobs)), CANCEL))
        )
    elif len(jobs) == 1 and (unclear := two_ways(desk, jobs[0])):
        options = tuple(Option(one.label, (Job.of(one.request),)) for one in unclear.choices if one.request)
        desk.asked.append(Pending(str(unclear), (*options, *_as_told(desk, parts[0]), CANCEL)))
    elif shared := maybe_shared(parts, MENU):
        for_all = [
            Job(tuple(tuple(sharing(one, MENU[one.intent], shared) for one in tied) for tied in job.rounds))
            for job in jobs
        ]
        options = (Option("All of them", tuple(for_all)), Option("Only the one beside it", tuple(jobs)), CANCEL)
        said = listed([f"“{value.quote}”" for value in shared])
        desk.asked.append(Pending(f"Is {said} for every request in the message?", options))
    else:
        settle(desk, jobs)


def _as_told(desk: Desk, part: Part) -> list[Option]:
    """What a message that was taken for a question could book instead."""
    options = []
    for intent in intents_in(part.stretch, LEXICON) if MENU[part.readings[0].request.intent].reads else ():
        found = [] if intent.reads else read(part.stretch, [intent])
        job = job_of(desk, [one for one in found if not hesitation(desk.scan(), [one.request])])
        if job.rounds and found[0].fault < 2 * costs.UNREAD and not is_misread(desk, job):
            options.append(Option(f"Book {intent.label}", (job,)))
    return options


def _could_be_several(desk: Desk, part: Part) -> bool:
    """A search takes almost any words, so it can swallow a list of requests at no fault."""
    has_rows = not {";", "\n"}.isdisjoint(desk.scan().words)
    return _is_ruled_out(desk, part, least_fault=0 if has_rows and MENU[part.readings[0].request.intent].reads else 1)


def _is_ruled_out(desk: Desk, part: Part, least_fault: int) -> bool:
    return part.fault >= least_fault and is_misread(desk, job_of(desk, part.readings))


def ask_to_retype(desk: Desk, question: str) -> None:
    shapes = "`inv CUSTOMER 3 hrs ITEM` or `paid VENDOR 40 ACCOUNT from checking`"
    desk.replies.append(Question(f"{question}, as in {shapes}? `help` lists more."))


def _without_hesitant(scan: Scan, readings: Sequence[Reading]) -> list[Reading]:
    """The best reading has been weighed. A write may stand in for it only if it is as plainly asked for."""
    best, *others = readings
    is_question = MENU[best.request.intent].reads and ends_in_question_mark(scan)
    return [best] + [
        other
        for other in others
        if MENU[other.request.intent].reads or not (is_question or hesitation(scan, [other.request]))
    ]


def job_for(desk: Desk, request: Request) -> Job:
    return job_of(desk, [Reading(request)])


def job_of(desk: Desk, readings: Sequence[Reading]) -> Job:
    shown = desk.rows_in_view()

    def pointing(request: Request) -> Request:
        rows = shown if "record_rank" in MENU[request.intent].slot else ()
        return replace(request, shown=rows, files=tuple(desk.context.files))

    return Job(tuple(tuple(pointing(reading.request) for reading in tied) for tied in rounds(readings)))


def _writes(requests: Iterable[Request]) -> list[Request]:
    return [request for request in requests if not MENU[request.intent].reads]


def _spell(held: Hesitation) -> str:
    return f"I staged nothing, because the message {held.stance.value} (“{held.quote}”). {_ADVICE[held.stance]}"


def _other_company(desk: Desk, requests: Sequence[Request]) -> str | None:
    """Another of the firm's companies, named outside any name or text that the request uses."""
    scan = desk.scan()
    known = {mark.value.span for mark in scan.marks}
    used = [value.span for request in requests for value in request.values if value.span in known]
    free = [
        token.text
        for token in scan.tokens
        if token.is_word and not any(span.start <= token.start < span.end for span in used)
    ]
    own = words_of(desk.context.books.company_name)
    for name in desk.context.other_companies:
        words = [word for word in words_of(name) if word not in JOINERS | LEGAL_SUFFIXES]
        is_telling = bool(words) and words[0] not in own and words[0].replace("'", "") not in LEXICON.reserved
        if (is_telling and words[0].removesuffix("'s") in {word.removesuffix("'s") for word in free}) or any(
            list(pair) == words[:2] for pair in pairwise(free)
        ):
            return name
    return None
