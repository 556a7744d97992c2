"""A deposit on a job is part of its price, so it is added to other lines only after asking."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from decimal import Decimal

from intents.request import Request
from intents.tokens import words_of
from intents.vocabulary.english import EXTRA_DEPOSITS, PREPAYMENTS
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.outcomes import Choice


def is_job_deposit(item: Named) -> bool:
    words = words_of(item.record.get("Name") or "")
    is_prepaid = not PREPAYMENTS.isdisjoint(words) or {"down", "payment"} <= set(words)
    return is_prepaid and EXTRA_DEPOSITS.isdisjoint(words)


def question_job_deposit(form: Form, lines: Sequence[tuple[int | None, Named, Decimal]]) -> None:
    """`lines` holds each line's number, item and amount."""
    deposits = {number for number, item, _ in lines if is_job_deposit(item)}
    others = {number for number, _, _ in lines} - deposits
    if not deposits or not others or form.work.gives_back or form.peek("total"):
        return
    whole = sum((amount for _, _, amount in lines), Decimal(0))
    deposit = sum((amount for number, _, amount in lines if number in deposits), Decimal(0))
    job = whole - deposit
    form.unless(
        f"Is the {form.spell(deposit)} deposit charged on top of the {form.spell(job)}?",
        next(one for one in form.peek("item") if one.line in deposits),
        f"Yes, {form.spell(whole)} in all",
        Choice(f"No, only the deposit, {form.spell(deposit)}", _without(form.request, others)),
        Choice(f"No, only the job, {form.spell(job)}", _without(form.request, deposits)),
    )


def _without(request: Request, lines: Collection[int | None]) -> Request:
    gone = [one for one in request.values if one.line in lines]
    unused = (*request.unused, *(one.span for one in gone if one.span.end))
    return replace(request, values=tuple(one for one in request.values if one not in gone), unused=unused)
