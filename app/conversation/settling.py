"""Builds each job into a card, an answer, a refusal or a question."""

from collections.abc import Sequence
from dataclasses import replace

from app.conversation import doubts
from app.conversation.building import build_in
from app.conversation.cards import new_origin, staged
from app.conversation.desk import ALIAS, Desk, Outcome
from app.conversation.memory import Job, Option, Pending
from app.conversation.opinions import checked_against_words, preselected
from app.conversation.subjects import subject_of
from app.conversation.turn import Question, Refusal
from intents.menu import MENU
from intents.menu.questions import ABOUT_THE_BOOKS
from intents.request import NEW, VERB, Kind, Request
from intents.shorthand.sharing import fanned_out
from payload_builders.outcomes import Ask, Misread, Refuse, TwoWays
from payload_builders.plan import Answer, Plan, Rule, RuleChange, Several


def settle(desk: Desk, jobs: Sequence[Job]) -> None:
    """Words that one request couldn't use may be meant for another in the message, so they hold back all of them."""
    tried = [_try(desk, job) for job in jobs]
    desk.context.on_read([outcomes[0][0] if outcomes else job.rounds[0][0] for job, outcomes in tried])
    for at, (job, outcomes) in enumerate(tried):
        if not outcomes:
            desk.asked.append(doubts.about_unread(job, [*jobs[:at], *jobs[at + 1 :]]))
            return
    if misread := next((outcomes[0][1] for _, outcomes in tried if isinstance(outcomes[0][1], Misread)), None):
        desk.replies.append(Refusal(str(misread) + (" Nothing in the message was staged." if len(jobs) > 1 else "")))
        return
    for job, outcomes in tried:
        if len(outcomes) > 1 or not _fans_out(desk, outcomes[0][0], job):
            _conclude(desk, outcomes, job)
    # Of several requests, it isn't clear that the next message is about the refused one.
    desk.memory.was_refused &= len(jobs) == 1


def can_go_on(desk: Desk, job: Job) -> bool:
    return any(not isinstance(outcome, Refuse) for _, outcome in _try(desk, job)[1])


def possible_readings(desk: Desk, job: Job) -> list[Request]:
    return [request for request, outcome in _try(desk, job)[1] if not isinstance(outcome, Misread)]


def is_misread(desk: Desk, job: Job) -> bool:
    return any(isinstance(outcome, Misread) for _, outcome in _try(desk, job)[1])


def two_ways(desk: Desk, job: Job) -> TwoWays | None:
    """The question that is left, if the books rule out every reading and the best one has choices."""
    outcomes = _try(desk, job)[1]
    return outcomes[0][1] if outcomes and isinstance(outcomes[0][1], TwoWays) else None


def _try(desk: Desk, job: Job) -> tuple[Job, list[tuple[Request, Outcome]]]:
    """The best readings that the books allow, with their outcomes. None, if those leave words unread."""
    ruled_out: list[tuple[Request, Outcome]] = []
    for tied in job.rounds:
        outcomes = [(request, _outcome(desk, request)) for request in tied if not request.unread]
        if possible := [(request, outcome) for request, outcome in outcomes if not isinstance(outcome, Misread)]:
            return job, possible
        ruled_out += outcomes
        if partial := tuple(request for request in tied if _is_worth_asking(request, [one for one, _ in ruled_out])):
            return replace(job, rounds=(partial,)), []
    return job, ruled_out


def _is_worth_asking(request: Request, ruled_out: Sequence[Request]) -> bool:
    """Whether its unread words make a better question than the refusal of the readings that used them."""
    own = min((verb.span for verb in request.of(VERB)), default=None)
    verbs = [verb.span for other in ruled_out for verb in other.of(VERB) if own is None or verb.span < own]
    skips_verb = any(span.start <= verb.start < span.end for span in request.unread for verb in verbs)
    skips_figure = any(char.isdigit() for span in request.unread for char in request.quote(span))
    is_ruled_out = skips_figure and any(other.intent == request.intent for other in ruled_out)
    return bool(request.unread) and not skips_verb and not is_ruled_out


def _fans_out(desk: Desk, request: Request, job: Job) -> bool:
    requests, is_said = fanned_out(request, MENU[request.intent])
    jobs = [Job.of(one, None if at else job.replaces) for at, one in enumerate(requests)]
    if len(jobs) > 1 and is_said:
        settle(desk, jobs)
    elif len(jobs) > 1:
        question = f"That names {len(jobs)} parties. Does each get the whole of it? To split it, type each one's part."
        desk.asked.append(Pending(question, (Option("Yes, the same for each", tuple(jobs)), doubts.CANCEL)))
    return len(jobs) > 1


def _outcome(desk: Desk, request: Request) -> Outcome:
    if request not in desk.outcomes:
        desk.outcomes[request] = _built(desk, request)
    return desk.outcomes[request]


def _built(desk: Desk, request: Request) -> Outcome:
    if len(fanned_out(request, MENU[request.intent])[0]) > 1:
        return Ask("Does each of them get the whole of it?")
    try:
        return build_in(desk.context, request, desk.facts)
    except (Ask, Refuse) as stopped:
        return stopped


def _conclude(desk: Desk, outcomes: Sequence[tuple[Request, Outcome]], job: Job) -> None:
    (request, outcome), replaces = outcomes[0], job.replaces
    _remember(desk, request, outcome, replaces)
    if any(_gist(other) != _gist(outcome) for _, other in outcomes[1:]):
        distinct = {id(one) if isinstance(other, Ask) else repr(_gist(other)): one for one, other in outcomes}
        desk.asked.append(doubts.about_tie(list(distinct.values()), job))
    elif isinstance(outcome, Ask):
        desk.asked.append(_question(desk, [(one, ask) for one, ask in outcomes if isinstance(ask, Ask)], replaces))
    elif isinstance(outcome, Refuse):
        desk.replies.append(Refusal(str(outcome)))
    elif isinstance(outcome, Plan):
        _stage(desk, request, outcome, replaces)
    elif isinstance(outcome, Answer):
        _answer(desk, outcome)
    elif isinstance(outcome, Several):
        _follow(desk, outcome)
    else:
        desk.replies.append(outcome)


def _remember(desk: Desk, request: Request, outcome: Outcome, replaces: str | None) -> None:
    """What the next message may refer to. A card whose revision was refused is still there to revise."""
    memory = desk.memory
    if isinstance(outcome, Plan | Answer):
        memory.subject = subject_of(desk.context.books, request, outcome)
    is_answered = isinstance(outcome, Answer) and request.intent in ABOUT_THE_BOOKS
    memory.question = request if is_answered else None
    memory.was_refused = isinstance(outcome, Refuse) and replaces is None and not MENU[request.intent].reads
    if memory.was_refused or isinstance(outcome, Plan):
        memory.last = request


def _follow(desk: Desk, several: Several) -> None:
    desk.replies += filter(None, [several.filing])
    desk.facts.update(several.known)
    desk.outcomes.clear()
    _answer(desk, several.answer)
    for following in several.requests:
        settle(desk, [Job.of(following)])
    asked_again = {one.question for one in desk.asked}
    desk.memory.pending = [one for one in desk.memory.pending if one.question not in asked_again]


def _gist(outcome: Outcome) -> object:
    if isinstance(outcome, Ask):
        # Readings that quote more or less of one name ask the same thing.
        name = outcome.about.quote if outcome.about and outcome.about.kind is Kind.NAME and outcome.phrase else None
        return outcome.question.replace(f"“{name}”", ""), [choice.label for choice in outcome.choices]
    return str(outcome) if isinstance(outcome, Refuse) else outcome.writes if isinstance(outcome, Plan) else outcome


def _stage(desk: Desk, request: Request, plan: Plan, replaces: str | None) -> None:
    if any(draft.id == replaces and tuple(draft.writes) == plan.writes for draft in desk.context.drafts):
        desk.replies.append(Question("That would leave the card as it is. What should change?"))
        return
    checked = checked_against_words(desk, request, plan, replaces)
    if isinstance(checked, Pending):
        desk.asked.append(checked)
        return
    desk.memory.offered = plan.offer or desk.memory.offered
    if offered := desk.memory.offered:
        checked = replace(checked, notes=(*checked.notes, f"Type “remember that” to save this rule: {offered.text}"))
    if plan.rules:
        desk.replies.append(RuleChange(" ".join(f"Saved: {rule.text}" for rule in plan.rules), save=plan.rules))
    if plan.preface:
        _answer(desk, plan.preface)
    origin = new_origin(request)
    desk.staged.append(origin.key)
    desk.replies.append(staged(checked, origin, desk.context, replaces))


def _answer(desk: Desk, outcome: Answer) -> None:
    if rows := tuple(row.record for table in outcome.tables for row in table.rows if row.record):
        desk.memory.shown = rows
    desk.replies.append(outcome)


def _question(desk: Desk, asks: Sequence[tuple[Request, Ask]], replaces: str | None) -> Pending:
    """Readings that tie and raise the same question go on together."""
    if len(asks) == 1:
        asks = [(asks[0][0], preselected(desk, asks[0][1]))]
    ask = asks[0][1]
    options = []
    for at, choice in enumerate(ask.choices):
        tied = tuple(request for _, one in asks if (request := one.choices[at].request))
        options.append(Option(choice.label, (Job((tied,), replaces),) if tied else (), choice.rule or _alias(ask, at)))
    requests = tuple(request for request, _ in asks)
    return Pending(ask.question, tuple(options), ask.preselected, requests, replaces, ask.slot, ask.line, ask.about)


def _alias(ask: Ask, at: int) -> Rule | None:
    choice, about = ask.choices[at], ask.about
    if about is None or about.kind is not Kind.NAME or about.unit or choice.request is None:
        return None
    picked = next((value.picked for value in choice.request.values if value.span == about.span), None)
    if picked is None or picked[1] == NEW:
        return None
    return Rule(
        ALIAS, about.quote.casefold(), {"kind": picked[0], "id": picked[1]}, f"“{about.quote}” means {choice.label}."
    )
