"""Replies other than cards, as they are stored."""

from app.conversation.turn import Discarded, Failure, Question, Refusal
from app.reports.keeping import answer_json
from payload_builders.plan import Answer, Filing, Record, RuleChange

Spoken = Question | Answer | Refusal | Failure | Discarded | RuleChange | Filing


def reply_json(reply: Spoken) -> Record:
    match reply:
        case Question():
            return {"kind": "question", "text": reply.text, "choices": reply.choices, "preselected": reply.preselected}
        case Answer():
            return answer_json(reply)
        case Discarded() | RuleChange() | Filing():
            return reply_json(Answer(reply.text))
        case Refusal():
            return {"kind": "refusal", "text": reply.text}
        case Failure():
            return {"kind": "error", "text": reply.text}
