"""Stages the rows of a sheet or a file on one card, through the builders that typed requests use."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from intents.menu import MENU
from payload_builders.answers.tables import counted
from payload_builders.editing.stored import is_voided
from payload_builders.form import Form
from payload_builders.lookup import find
from payload_builders.outcomes import Ask, Refuse
from payload_builders.plan import Answer, Link, Plan, Record
from payload_builders.postings.ledger import Ledger
from payload_builders.records import Transaction, dig, money, party_of
from payload_builders.sheets import mapping
from payload_builders.sheets.batch import Batch, Entry, Shared
from payload_builders.sheets.beside import disagreement
from payload_builders.sheets.choosing import chosen_grid, offers
from payload_builders.sheets.documents import Document, repeated_rows
from payload_builders.sheets.drafting import drafted, names_in
from payload_builders.sheets.grid import spell_rows
from payload_builders.sheets.layouts import Layout
from payload_builders.sheets.names import Names, Pick, Wanted
from payload_builders.sheets.reading import MARK, Reading, read_rows
from payload_builders.sheets.totals import A_TOTAL
from payload_builders.wording import capitalized, listed, spell_day, spell_money

_AGAIN = " Correct the held rows and import it again: only what is new will be staged."
_LACKING = ("item", "account", "paid_from")
_Built = list[tuple[Document, Entry]]


def import_rows(form: Form) -> Plan | Answer:
    # It asks for a fact, and each new fact starts the build again.
    batch = Batch(form)
    grid, period = chosen_grid(form, offers(form))
    layout = mapping.layout_of(form, grid)
    saved = mapping.saved_for(form, grid, layout)
    columns = mapping.columns_of(form, grid, layout)
    reading = read_rows(form, grid, layout, columns, period, None if "date" in columns else _day(form, grid.subject))
    mapping.warn_of_unused(form, grid, layout, columns)
    names = Names(form, dict(saved.get("names", {})))
    names.settle(_wanted(layout, reading.sound))
    built = _without_lookalikes(form, layout, _built(form, layout, reading, names, batch))
    form.values("name")
    has_faults = any(one.fault != A_TOTAL for one in reading.held)
    answer = Answer(reading.tally("staged") + (_AGAIN if has_faults else ""), reading.held_table())
    if not built:
        return answer
    _remark(form, reading)
    entries = [entry for _, entry in built]
    plan = batch.plan(
        f"{counted(len(entries), layout.noun)} from {grid.name}, {spell_totals(entries, form.books.home_currency)}",
        entries,
        MARK,
    )
    settled = {"point": reading.notation.point, "order": reading.notation.order, "names": names.saved}
    rule = mapping.rule_for(grid, layout, columns, settled)
    is_new = rule.value != saved
    return replace(plan, preface=answer, rules=(rule,) if is_new else (), links=(Link(grid.name, grid.link),))


def spell_totals(entries: Sequence[Entry], home: str) -> str:
    sums: dict[str, Decimal] = {}
    payloads = [(entry.currency, write.payload) for entry in entries for write in entry.plan.writes]
    for currency, payload in payloads:
        sums[currency] = sums.get(currency, Decimal(0)) + _net(payload)
    codes = {
        dig(line, line["DetailType"], "TaxCodeRef", "value") for _, one in payloads for line in one.get("Line") or ()
    }
    return listed([spell_money(total, code, home) for code, total in sums.items()]) + (
        " before tax" if codes - {None, "NON"} else ""
    )


def _day(form: Form, name: str) -> date:
    today = form.adding(f"Today, {spell_day(form.today)}", "date", day=form.today)
    return form.day("date") or form.ask(f"{name} has no column of dates. What date do its rows have?", "date", [today])


def _wanted(layout: Layout, documents: Sequence[Document]) -> dict[Wanted, list[int]]:
    rows: dict[Wanted, list[int]] = {}
    for document in documents:
        for wanted in names_in(layout, document):
            rows.setdefault(wanted, []).extend(document.rows)
    return rows


def _built(form: Form, layout: Layout, reading: Reading, names: Names, batch: Batch) -> _Built:
    """A row's own question holds the row. An account or item that rows lack is asked for once, for all of them."""
    built: _Built = []
    lacking: dict[Wanted, list[int]] = {}
    usual: dict[Wanted, list[Pick]] = {}
    paying = find(form, "paid_from") if layout.intent == "expense" else None
    for document in reading.sound:
        try:
            draft = drafted(form, layout, document, names)
            if paying and "paid_from" not in document.header:
                draft.add("paid_from", paying.name, picked=("account", paying.id))
            while True:
                try:
                    place = capitalized(spell_rows(document.rows)).replace(" ", "\N{NO-BREAK SPACE}", 1)
                    built.append((document, batch.built(draft, layout.builder, place, document.key)))
                    break
                except Ask as ask:
                    if (
                        ask.slot not in _LACKING
                        or ask.about
                        or any((one.slot, one.line) == (ask.slot, ask.line) for one in draft.values)
                    ):
                        raise
                    wanted = Wanted(MENU[layout.intent].slot[ask.slot], "", ask.question)
                    if not (picked := names.known(wanted)):
                        lacking.setdefault(wanted, []).extend(document.rows)
                        offered = (one.request.values[-1].picked for one in ask.choices if one.request)
                        usual.setdefault(wanted, list(filter(None, offered)))
                        raise
                    draft.add(wanted.slot.name, "", ask.line, picked=picked)
        except Shared as shared:
            shared.put(form)
        except Ask as ask:
            document.hold(ask.question)
        except Refuse as refusal:
            document.hold(str(refusal))
    # A row meets the question of what paid it only after its others, so that comes last, to name all its rows.
    names.settle(dict(sorted(lacking.items(), key=lambda pair: pair[0].slot.name == "paid_from")), usual)
    for document, entry in built:
        if [write.entity for write in entry.plan.writes] != [layout.entity]:
            document.hold(f"It would be something else than one {layout.noun}: {entry.plan.title}. Type it by itself.")
        elif document.totals or document.tax is not None:
            totals = Ledger(form.books).totals(layout.entity, entry.plan.writes[0].payload)
            document.hold(disagreement(document, totals))
    return [pair for pair in built if not pair[0].fault]


def _net(record: Record) -> Decimal:
    """Before tax. For a journal entry, its debits."""
    lines = [
        one
        for one in record.get("Line") or ()
        if one.get("DetailType") not in ("SubTotalLineDetail", "DiscountLineDetail")
    ]
    debits = (one for one in lines if dig(one, "JournalEntryLineDetail", "PostingType") != "Credit")
    return sum((money(one.get("Amount")) for one in debits), Decimal(0))


def _without_lookalikes(form: Form, layout: Layout, built: _Built) -> _Built:
    """Entries that were typed, or imported under another spelling, have no mark."""

    def likeness(record: Record) -> tuple[object, ...]:
        accounts = {str(dig(one, "JournalEntryLineDetail", "AccountRef", "value")) for one in record.get("Line") or ()}
        return str(party_of(record)), frozenset(accounts), record["TxnDate"][:10], _net(record)

    days = {entry.plan.writes[0].payload["TxnDate"] for _, entry in built}
    stored = (Transaction(layout.entity, one) for one in form.books.all(layout.entity) if one["TxnDate"][:10] in days)
    known = {likeness(one.record): one for one in stored if not is_voided(one)}
    alike = [
        (document, found) for document, entry in built if (found := known.get(likeness(entry.plan.writes[0].payload)))
    ]
    if not alike:
        return built
    rows = spell_rows([number for document, _ in alike for number in document.rows])
    question = (
        f"QuickBooks already has {counted(len(alike), layout.noun)} with the name, date and amount of {rows}, "
        f"such as {alike[0][1].label} of {spell_day(alike[0][1].day)}. Hold those rows?"
    )
    if form.choose(question, {"Yes, hold them": True, "No, stage them too": False}, 0):
        for document, found in alike:
            document.hold(f"QuickBooks already has {found.label} with its name, date and amount.")
    return [pair for pair in built if not pair[0].fault]


def _remark(form: Form, reading: Reading) -> None:
    """The reviewer sees the card alone, so it says what was left out."""
    form.work.notes.insert(0, reading.tally("staged"))
    if held := [number for one in reading.held if one.fault != A_TOTAL for number in one.rows]:
        form.work.warnings.insert(0, f"Held, and not on this card: {spell_rows(held)}.")
    for rows in repeated_rows(reading.sound):
        form.warn(f"{capitalized(spell_rows(rows))} are the same, and each is staged.")


BUILDERS = {"import": import_rows}
