"""Works out which of Stripe's records a request is about. `payload_builders.stripe` does the rest."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

from intents.menu.stripe import FILTERS, LOOSE_TOPICS, TOPICS
from payload_builders.answers.asking import Days, days_of
from payload_builders.answers.tables import counted
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Answer, Plan
from payload_builders.statements.statement import Unsettled
from payload_builders.stripe import facts, listings, questions
from payload_builders.stripe.accounts import zone_of
from payload_builders.stripe.booked import Booked
from payload_builders.stripe.check import check
from payload_builders.stripe.export import from_headings, read_export
from payload_builders.stripe.objects import Payout
from payload_builders.stripe.payouts import Origin, book_activity, book_payouts, from_api
from payload_builders.stripe.recognition import recognize
from payload_builders.wording import listed, spell_day, spell_money

_LATEST_WITHIN = timedelta(days=100)
_PAYOUT_FILTERS = ("unbooked", "booked", "failed", "paid", "pending")


def book(form: Form) -> Plan | Answer:
    action, verbs = form.cue("action"), {verb.cue for verb in form.verbs}
    topics = {TOPICS.get(verb, "payouts") for verb in verbs}
    if action is None or len(topics) > 1:
        raise Misread("To book from Stripe, type `book may's stripe payouts` or `book stripe activity for may`.")
    days, is_all, has_file = days_of(form), bool(form.values("every")), bool(form.values("file"))
    ids = _typed_ids(form)
    if topics == {"activity"}:
        if not days.first or ids or has_file or form.value("latest") or action == "reverse":
            form.ask("Activity is booked by period, from the Stripe connection. Which days or month?", "date")
        return book_activity(form, days)
    has_file = has_file or "stripe export" in verbs or (bool(form.request.files) and not _is_connected(form))
    if has_file:
        found, origin = _from_export(form, days, ids)
    else:
        found, origin = _chosen(form, days, ids, is_all), from_api(form)
    if kind := form.cue("kind") or ("failed" if action == "reverse" else None):
        fitting = [one for one in found if (one.has_failed if kind == "failed" else not one.is_automatic)]
        if not fitting or (ids and fitting != found):
            undo = " To take back a card that was posted, type `undo`." * (action == "reverse")
            raise Refuse(f"{origin.name} doesn't show that as {kind}. `stripe payouts` lists the recent ones.{undo}")
        found = fitting
    if not ids and form.value("latest"):
        found = [one for one in found if one.status not in ("pending", "in_transit") and one.arrival <= form.today][-1:]
    if not found:
        raise Refuse(f"{origin.name} has no payout arriving {days}. `stripe payouts` lists the recent ones.")
    return book_payouts(form, found, origin)


def schedule(form: Form) -> Plan:
    if not form.values("action"):
        raise Misread("To spread its revenue, type `rev rec for stripe invoice` and its number.")
    typed = form.text("number") or form.ask("Which Stripe invoice? Type its number or its ID.", "number")
    return recognize(form, typed)


def ask(form: Form) -> Answer:
    said = [value.cue for value in form.values("topic")]
    verbs = [verb.cue for verb in form.verbs]
    topics = {TOPICS[one] for one in verbs if one in TOPICS} | {
        LOOSE_TOPICS[one] for one in said if one in LOOSE_TOPICS
    }
    filters = {FILTERS[one] for one in said if one in FILTERS}
    if {"negation", "booked"} <= filters:
        filters = filters - {"negation", "booked"} | {"unbooked"}
    if "check" in topics:
        topics -= {"balance"}
    if not topics and verbs == ["in stripe"] and not form.peek("customer"):
        topics = {"balance"}
    numbers = [value.quote for value in form.values("number")]
    if not topics and numbers and numbers[0].startswith(("po_", "in_")):
        topics = {"payouts" if numbers[0].startswith("po_") else "invoices"}
    if len(topics) != 1 or not (verbs or "".join(numbers).startswith(("po_", "in_"))):
        raise Misread("Ask about one thing, such as `stripe payouts`, `stripe charges` or `stripe balance`.")
    if not _is_connected(form):
        # It may be about a vendor called Stripe.
        raise Misread(facts.UNCONNECTED)
    return _answer(form, topics.pop(), filters, numbers)


def _answer(form: Form, topic: str, filters: set[str], numbers: list[str]) -> Answer:
    days = days_of(form)
    if numbers and (len(numbers) > 1 or days or topic not in ("payouts", "invoices")):
        raise Misread("Stripe's payouts and invoices can be looked up by number, one at a time.")
    if numbers:
        is_payout = topic == "payouts" and bool(_typed_ids(form))
        return (
            questions.one_payout(form, _payout(form, numbers[0])) if is_payout else listings.one_invoice(form, *numbers)
        )
    known = (
        _PAYOUT_FILTERS if topic == "payouts" else listings.TOPICS[topic].statuses if topic in listings.TOPICS else ()
    )
    if not filters.issubset(known):
        how = f"only by {listed(list(known), 'or')}" if known else "only by date"
        raise Misread(f"I can narrow Stripe's {topic} {how}.")
    if topic == "payouts" and form.value("latest"):
        recent = facts.payouts(form, days or Days(form.today - _LATEST_WITHIN, form.today))
        if recent and not filters:
            return questions.one_payout(form, recent[-1])
    if topic in listings.TOPICS:
        form.value("latest")
        return listings.listing(form, topic, days, filters)
    if topic == "payouts":
        return questions.payouts(form, days, filters)
    if topic == "activity":
        return questions.activity(form, days)
    return check(form, days) if topic == "check" or days else questions.balance(form)


def _is_connected(form: Form) -> bool:
    return "connected" in facts.settings(form)


def _typed_ids(form: Form) -> list[str]:
    typed = list(dict.fromkeys(value.quote for value in form.values("number")))
    if wrong := [one for one in typed if not one.startswith("po_")]:
        raise Misread(f"“{wrong[0]}” isn't a payout's ID, which starts with `po_`. Name the payout by that or by date.")
    return typed


def _payout(form: Form, payout_id: str) -> Payout:
    found = facts.payout(form, payout_id)
    if found is None:
        raise Refuse(f"Stripe has no payout {payout_id}. Copy its whole ID, in which capitals matter.")
    return found


def _chosen(form: Form, days: Days, ids: list[str], is_all: bool) -> list[Payout]:
    if ids:
        found = sorted((_payout(form, one) for one in ids), key=lambda one: one.arrival)
        if stray := next((one for one in found if one.arrival not in days), None):
            raise Refuse(f"Payout {stray.id} arrives on {spell_day(stray.arrival)}, not {days}. Give one of the two.")
        return found
    if days or form.peek("latest"):
        return list(facts.payouts(form, days or Days(form.today - _LATEST_WITHIN)))
    closed = form.books.closed_through
    since = facts.payouts(form, Days(closed + timedelta(days=1) if closed else None))
    waiting = questions.unbooked(Booked.of(form), since, partial(facts.members, form))
    if not waiting:
        raise Refuse("Every Stripe payout that has arrived is booked.")
    if is_all or len(waiting) == 1 or form.peek("kind") or form.cue("action") == "reverse":
        return waiting
    choices = [
        form.adding(
            f"{spell_day(one.arrival)}, {spell_money(one.amount, one.currency, form.books.home_currency)}",
            "number",
            quote=one.id,
        )
        for one in reversed(waiting[1 - MOST_CHOICES :])
    ]
    everything = form.adding(f"All {len(waiting)} that aren't booked", "every")
    return form.ask("Which payout? Pick one, or type a day or a month.", "date", [*choices, everything])


def _from_export(form: Form, days: Days, ids: list[str]) -> tuple[list[Payout], Origin]:
    attach = "Attach Stripe's itemized payout reconciliation CSV."
    rows = {one: from_headings(form.fact("tabs", attach, id=one)[0].rows) for one in form.request.files}
    exports = [one for one in rows if rows[one]]
    if len(exports) != 1:
        raise Refuse(
            "Attach one Stripe export at a time." if exports else f"No export from Stripe is attached. {attach}"
        )
    file, zone = form.fact("file", attach, id=exports[0]), zone_of(form)
    try:
        export = read_export(file.name, rows[file.id], zone, {})
    except Unsettled as doubt:
        order = form.choose(f"{file.name}: {doubt.question}", {label: one for one, label in doubt.options.items()})
        export = read_export(file.name, rows[file.id], zone, {doubt.topic: order})
    found = [one for one in export.payouts if one.arrival in days and (not ids or one.id in ids)]
    if absent := set(ids) - {one.id for one in found}:
        raise Refuse(f"{file.name} doesn't have payout {min(absent)}{f' {days}' if days else ''}.")
    if _is_connected(form):
        found = [_as_in_stripe(form, file.name, one) for one in found]
    elif unstated := [one for one in found if one.id in export.unstated]:
        sums = "; ".join(
            f"{spell_day(one.arrival)}, {spell_money(one.amount, one.currency, form.books.home_currency)}"
            for one in unstated
        )
        question = f"{file.name} has rows but no payout amounts. The rows come to: {sums}. Is that what the bank got?"
        form.agree(question, "Yes", otherwise="No, I'll download the whole report")
    form.warn("An export doesn't show sales tax, so any tax in these charges is booked as sales.")
    if export.has_local_times:
        form.note(f"{file.name} doesn't name its time zone, and is read as {zone} time.")
    if export.not_paid_out:
        form.note(f"Left out, as in no payout: {counted(export.not_paid_out, 'row')}.")
    return found, Origin(file.name, lambda payout_id: export.members.get(payout_id, []), file.link)


def _as_in_stripe(form: Form, name: str, payout: Payout) -> Payout:
    """The file's rows must then tie to Stripe's own amount."""
    found = facts.payout(form, payout.id)
    if found is None:
        raise Refuse(f"{name} has payout {payout.id}, which this company's Stripe doesn't. Is it another's file?")
    return replace(found, url="")


BUILDERS = {"stripe_book": book, "stripe_schedule": schedule, "stripe_ask": ask}
