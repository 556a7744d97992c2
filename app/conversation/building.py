"""Builds a request, fetching each outside fact that its builder turns out to need. Builders themselves do no I/O."""

from typing import Any

from app.conversation.turn import Context
from intents.request import Request
from payload_builders.build import Built, build
from payload_builders.closing.sign_offs import check_writes
from payload_builders.outcomes import Fact, FactWanted, Refuse
from payload_builders.plan import Plan


def allowed(plan: Plan, context: Context) -> Plan:
    """Refuses a plan that would write in a signed-off month."""
    if sign_offs := context.sources.get("sign_offs"):
        check_writes(sign_offs(), plan.writes, context.books)
    return plan


def build_in(context: Context, request: Request, facts: dict[Fact, Any]) -> Built:
    """`facts` gathers what was fetched, so that one turn fetches nothing twice."""
    while True:
        try:
            built = build(request, context.books, context.today, context.rules, facts)
            return allowed(built, context) if isinstance(built, Plan) else built
        except FactWanted as wanted:
            fetch = context.sources.get(wanted.fact.kind)
            if fetch is None:
                raise Refuse(wanted.if_unconnected) from None
            facts[wanted.fact] = fetch(**dict(wanted.fact.params))
