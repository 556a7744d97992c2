"""Talks to the conversation engine on a company file. Every staged payload is checked against the schema."""

from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path

import simplejson

from app.conversation import rebuild, respond
from app.conversation.turn import Context, Discarded, Draft, Question, Refusal, Staged
from payload_builders.books import Books
from payload_builders.plan import Answer, RuleChange
from tests.schema import check_payload
from tests.shared import SHARED

COMPANIES = Path(__file__).parent / "companies"
HARBOR_TODAY = date(2026, 6, 15)


def company_file(name):
    own = COMPANIES / f"{name}.json"
    return own if own.exists() else SHARED / "data" / "companies" / f"{name}.json"


def company(name):
    """A fresh copy, to alter."""
    return simplejson.loads(company_file(name).read_text(), use_decimal=True)


def books_of(data):
    return Books(
        data["CompanyInfo"], data["Preferences"], {key: one for key, one in data.items() if isinstance(one, list)}
    )


@cache
def _stock_books(name):
    return books_of(company(name))


class Chat:
    """One thread. `books` is a company's name or its data."""

    def __init__(self, books="harbor", today=HARBOR_TODAY, **context):
        self.context = Context(_stock_books(books) if isinstance(books, str) else books_of(books), today, **context)
        self.memory = {}
        self.drafts = []
        self.turn = None
        self._count = 0

    def say(self, text):
        context = replace(self.context, drafts=tuple(self.drafts), waiting_for=lambda _total: tuple(self.drafts))
        self.turn = respond(text, self.memory, context)
        self.memory = simplejson.loads(simplejson.dumps(self.turn.memory))
        for reply in self.turn.replies:
            if isinstance(reply, Staged):
                self._keep(reply)
            elif isinstance(reply, Discarded):
                self.drafts = [draft for draft in self.drafts if draft.id not in reply.drafts]
            elif isinstance(reply, RuleChange):
                gone = {(rule.kind, rule.key) for rule in (*reply.save, *reply.forget)}
                kept = [rule for rule in self.context.rules if (rule.kind, rule.key) not in gone]
                self.context = replace(self.context, rules=(*kept, *reply.save))
        return self.turn.replies

    def card(self, text):
        """The plan of the one card that the text gives."""
        return self._only(text, Staged).plan

    def payload(self, text):
        (write,) = self.card(text).writes
        return write.payload

    def question(self, text):
        return self._only(text, Question)

    def refusal(self, text):
        return self._only(text, Refusal).text

    def answer(self, text):
        return self._only(text, Answer)

    def stages_nothing(self, text):
        replies = self.say(text)
        return bool(replies) and not any(isinstance(reply, Staged) for reply in replies)

    def _only(self, text, kind):
        replies = self.say(text)
        assert [type(reply) for reply in replies] == [kind], replies
        return replies[0]

    def _keep(self, card):
        stored = simplejson.loads(simplejson.dumps(card.request))
        assert rebuild(stored, self.context).plan.writes == card.plan.writes
        for write in card.plan.writes if SHARED.is_dir() else ():
            check_payload(write.entity, write.payload, write.operation)
        self._count += 1
        self.drafts = [draft for draft in self.drafts if draft.id != card.replaces]
        self.drafts.append(Draft(str(self._count), stored, card.plan.writes))
