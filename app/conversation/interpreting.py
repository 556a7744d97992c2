"""Asks a model to segment a message that shorthand couldn't read whole."""

from collections.abc import Sequence
from dataclasses import replace

from app.conversation import requests
from app.conversation.consulting import consult
from app.conversation.desk import Desk
from app.conversation.doubts import CANCEL
from app.conversation.memory import Job, Option, Pending
from app.conversation.revising import open_drafts, revise
from app.conversation.turn import Failure
from connectors.models import ModelError, ModelGarbled
from intents import proposal as contract
from intents import revision
from intents.fences.covered import set_aside
from intents.fences.grounded import UngroundedError, tokens_of
from intents.fences.judging import Verdict, judge
from intents.menu import MENU
from intents.request import Request
from intents.shorthand.clauses import Part
from intents.shorthand.steps import is_hard
from intents.vocabulary import english
from payload_builders.plan import Answer
from payload_builders.wording import capitalized, listed

_HOSTED_SECONDS = 20
# A model on the firm's own machine may write only a few tokens a second.
_OTHER_SECONDS = 240


def interpret(desk: Desk) -> bool:
    """Whether the model's reading was taken up. If it failed, a reply says so and shorthand's reading goes ahead."""
    model = desk.context.model
    if model is None:
        return False
    drafts = open_drafts(desk)
    try:
        proposal, verdict = _ask(
            desk,
            drafts[-1][0] if drafts else None,
            _HOSTED_SECONDS if model.name.startswith("anthropic") else _OTHER_SECONDS,
        )
    except ModelError as error:
        desk.replies.append(Failure(f"{error} Shorthand still works without the model."))
        return False
    if drafts and _revises(desk, proposal, verdict, drafts):
        return True
    if not verdict.parts:
        return False
    parts = [_read_by(part, model.name) for part in verdict.parts]
    own = [replace(request, read_by=model.name) for request in verdict.own]
    if refusal := requests.reasons_to_hold(
        desk, own if verdict.opinions else [part.readings[0].request for part in parts]
    ):
        desk.replies.append(refusal)
    elif verdict.opinions:
        desk.asked.append(_about_opinions(desk, verdict.opinions, own, parts))
    else:
        requests.take_up(desk, parts, own)
        _show_unused(desk, [part.readings[0].request for part in parts])
        _preselect_leaving_out(desk, proposal, parts)
    return True


def _preselect_leaving_out(desk: Desk, proposal: contract.Proposal, parts: Sequence[Part]) -> None:
    """Chatter that code wouldn't take on trust is asked about, and agreeing with the model costs one key."""
    scan = desk.scan()
    spans = [span for part in parts for span in part.readings[0].request.unread]
    unread = {at for span in spans for at in range(*scan.tokens_in(span.start, span.end)) if scan.tokens[at].is_word}
    chatter = tokens_of(scan, proposal.chatter) - tokens_of(scan, proposal.unhandled)
    has_value = any(is_hard(mark) and not unread.isdisjoint(range(mark.first, mark.stop)) for mark in scan.marks)
    is_asked = bool(desk.asked) and any(option.label == "Leave it out" for option in desk.asked[0].options[:1])
    if unread and unread <= chatter and not has_value and is_asked:
        desk.asked[0] = replace(desk.asked[0], preselected=0)


def _show_unused(desk: Desk, taken: Sequence[Request]) -> None:
    """A card shows the words that it left out. An answer has to say them."""
    unused = [f"“{one.quote(span)}”" for one in taken if MENU[one.intent].reads for span in one.unused]
    if unused and desk.replies and isinstance(answer := desk.replies[-1], Answer):
        desk.replies[-1] = replace(answer, text=f"{answer.text}\nNot used: {listed(unused)}.")


def _ask(desk: Desk, draft: Request | None, seconds: float) -> tuple[contract.Proposal, Verdict]:
    """Only a malformed or ungrounded reply is sent back, once: other objections would teach it to hunt for a pass."""
    message = contract.message_for(desk.text, draft)
    for is_retry in (False, True):
        try:
            reply = consult(desk, contract.PROMPT, message, contract.SCHEMA, contract.output_limit(desk.text), seconds)
            proposal = contract.proposal_in(reply)
            return proposal, judge(proposal, desk.scan(), requests.shorthand)
        except (ModelGarbled, contract.MalformedError, UngroundedError) as fault:
            message += "" if is_retry else f"\n\n(Your last reply was refused. {fault})"
    raise ModelGarbled("The model's reply didn't match the message, twice.")


def _revises(
    desk: Desk, proposal: contract.Proposal, verdict: Verdict, drafts: Sequence[tuple[Request, str | None]]
) -> bool:
    intents = [request.intent for request, _ in drafts]
    if verdict.parts and not all(one.intent == contract.REVISE for one in proposal.intents):
        return False
    chatter = set_aside(proposal, desk.scan(), intents, english.FILLER | revision.FILLER)
    return bool(proposal.intents) and revise(desk, drafts, chatter=frozenset(chatter))


def _read_by(part: Part, name: str) -> Part:
    return replace(part, readings=[replace(one, request=replace(one.request, read_by=name)) for one in part.readings])


def _about_opinions(desk: Desk, opinions: Sequence[str], own: Sequence[Request], parts: Sequence[Part]) -> Pending:
    unused = [f"“{request.quote(span)}”" for request in own for span in request.unused]
    question = (
        f"I think {listed(opinions)}" + (f", leaving out {listed(unused)}" if unused else "") + ". Is that right?"
    )
    options = [Option("Yes", tuple(requests.job_for(desk, request) for request in own))]
    rival = parts[0].readings[0].request
    if len(parts) == 1 and rival.values != own[0].values:
        differing = [one for one in rival.values if one not in own[0].values and one.slot in MENU[rival.intent].slot]
        roles = [f"“{one.quote}” is the {MENU[rival.intent].slot[one.slot].label}" for one in differing]
        job: Job = requests.job_of(desk, parts[0].readings)
        options += [Option(capitalized(listed(roles)), (job,))] if roles else []
    return Pending(question, (*options, CANCEL), preselected=0)
