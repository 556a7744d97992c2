"""Builds a request, fetching each outside fact that its builder turns out to need. Builders themselves do no I/O."""

from typing import Any

from app.conversation.turn import Context
from intents.request import Request
from payload_builders.build import Built, build
from payload_builders.outcomes import Fact, FactWanted, Refuse


def build_in(context: Context, request: Request, facts: dict[Fact, Any]) -> Built:
    """`facts` gathers what was fetched, so that one turn fetches nothing twice."""
    while True:
        try:
            return build(request, context.books, context.today, context.rules, facts)
        except FactWanted as wanted:
            fetch = context.sources.get(wanted.fact.kind)
            if fetch is None:
                raise Refuse(wanted.if_unconnected) from None
            facts[wanted.fact] = fetch(**dict(wanted.fact.params))
