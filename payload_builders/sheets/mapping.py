"""Which column holds what. It is suggested from the headings, confirmed once, and saved as a rule."""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import NoReturn

from intents.vocabulary.headings import BESIDE, TELLING, plain_heading
from payload_builders.form import Form
from payload_builders.outcomes import Choice, Refuse
from payload_builders.plan import Record, Rule
from payload_builders.sheets.choosing import typed_kinds
from payload_builders.sheets.grid import Grid, known_headings, quoted
from payload_builders.sheets.layouts import LAYOUTS, Layout, label_of
from payload_builders.sheets.notation import BadCell, Notation
from payload_builders.wording import capitalized, listed

Columns = Mapping[str, int]

_RULE = "columns"
# The keys of this module's answers. `_STEP` is where the person is in changing the mapping.
_STEP, _COLUMN = "mapping", "column "
_CONFIRMED, _PICKING = "confirmed", "picking"
_CANCEL = Choice("Cancel", None)


def layout_of(form: Form, grid: Grid) -> Layout:
    """The kind that was typed, or the one that rows with these headings had before."""
    typed = typed_kinds(form)
    saved = [kind for kind, layout in LAYOUTS.items() if saved_for(form, grid, layout)]
    if len(typed or saved) == 1:
        return LAYOUTS[(typed or saved)[0]]
    if len(grid.suggested(("period", "start", "end"))) == 3:
        raise Refuse(f"{grid.subject} looks like a list of contracts. An admin can connect it on the Sources page.")
    fits = [
        (not one.lacks(columns := grid.suggested(one.fields)), one.party in columns, len(columns))
        for one in LAYOUTS.values()
    ]
    best = fits.index(max(fits)) if fits.count(max(fits)) == 1 else None
    named = [at for at, one in enumerate(LAYOUTS.values()) if one.plural in grid.name.casefold()]
    best = named[0] if len(named) == 1 else best
    options = {capitalized(layout.plural): layout for layout in LAYOUTS.values()}
    return form.choose(f"What are the rows of {grid.name}?", options, best)


def saved_for(form: Form, grid: Grid, layout: Layout) -> Record:
    """What was settled for these headings, in whatever order they come."""
    rule = form.rule(_RULE, _key(grid, layout))
    return rule.value if rule and not ("remap" in form.intent.slot and form.value("remap")) else {}


def rule_for(grid: Grid, layout: Layout, columns: Columns, settled: Record) -> Rule:
    value = {"columns": {field: grid.headings[at].casefold() for field, at in columns.items()}} | settled
    text = f"How to read {layout.plural} with the columns {', '.join(quoted(one) for one in grid.headings)}."
    return Rule(_RULE, _key(grid, layout), value, text)


def saved_columns(grid: Grid, saved: Record) -> dict[str, int]:
    headings = [heading.casefold() for heading in grid.headings]
    return {field: headings.index(heading) for field, heading in saved.get("columns", {}).items()}


def columns_of(form: Form, grid: Grid, layout: Layout) -> Columns:
    if saved := saved_for(form, grid, layout):
        return saved_columns(grid, saved)
    _check_it_has_headings(form, grid)
    columns = grid.suggested(layout.fields)
    if layout.intent == "journal" and {"debit", "credit"} <= columns.keys():
        columns.pop("amount", None)
    # Answers name a column by its heading, so that they can't slide to another if the sheet changes meanwhile.
    for key, field in form.request.answers.items():
        if key.startswith(_COLUMN) and (heading := key.removeprefix(_COLUMN)) in grid.headings:
            at = grid.headings.index(heading)
            columns = {one: other for one, other in columns.items() if other != at} | ({field: at} if field else {})
    step = form.request.answers.get(_STEP, "")
    if step == f"{_CONFIRMED} {_key(grid, layout)}":
        return columns
    if step == _PICKING:
        choices = [_going_to(form, _COLUMN + heading, quoted(heading)) for heading in grid.headings]
        form.ask("Which column should change?", None, choices)
    if (heading := step.removeprefix(_COLUMN)) in grid.headings and step:
        choices = [_assigning(form, capitalized(label_of(field)), heading, field) for field in layout.fields]
        form.ask(
            f"What does {quoted(heading)} hold?", None, [*choices, _assigning(form, "Nothing to use", heading, "")]
        )
    return _confirmed(form, grid, layout, columns)


def columns_beside(grid: Grid, layout: Layout, columns: Columns) -> dict[int, str]:
    """What each column holds that isn't mapped, and that rows are checked against. A journal has no such figures."""
    plain = {at: plain_heading(one) for at, one in enumerate(grid.headings) if at not in columns.values()}
    roles = BESIDE if layout.party else {"status": BESIDE["status"]}
    found = {at: role for at, heading in plain.items() for role, names in roles.items() if heading in names}
    # One called "Tax" may say only yes or no.
    return {
        at: role
        for at, role in found.items()
        if role == "status" or any(letter.isdigit() for cell in grid.column(at) for letter in str(cell))
    }


def warn_of_unused(form: Form, grid: Grid, layout: Layout, columns: Columns) -> None:
    # A status can say more than the words that hold a row, such as "paid".
    reckoned = {at for at, role in columns_beside(grid, layout, columns).items() if role != "status"}
    unused = [(at, heading) for at, heading in enumerate(grid.headings) if at not in {*columns.values(), *reckoned}]
    telling = [one for at, one in unused if not TELLING.isdisjoint(plain_heading(one).split()) and grid.column(at)]
    if telling:
        form.warn(f"Nothing here takes account of the column {listed([quoted(one) for one in telling], 'or')}.")
    elif filled := [quoted(heading) for at, heading in unused if grid.column(at)]:
        form.note(f"Columns not used: {', '.join(filled)}.")


def _key(grid: Grid, layout: Layout) -> str:
    headings = sorted(heading.casefold() for heading in grid.headings)
    return f"{layout.intent} {sha256(repr(headings).encode()).hexdigest()[:16]}"


def _check_it_has_headings(form: Form, grid: Grid) -> None:
    """Otherwise the first entry would be taken for them, and lost."""
    for heading in grid.headings if known_headings(grid.headings) < 2 else ():
        try:
            Notation(form.today).figure(heading)
        except BadCell:
            continue
        raise Refuse(
            f"{grid.subject} has no row of headings: it starts with {quoted(heading)}. "
            "Add one, such as Date, Customer, Item, Amount."
        )


def _confirmed(form: Form, grid: Grid, layout: Layout, columns: Columns) -> NoReturn:
    if lacking := layout.lacks(columns):
        free = [heading for at, heading in enumerate(grid.headings) if at not in columns.values()]
        if not free:
            raise Refuse(
                f"{capitalized(layout.plural)} need a column for the {label_of(lacking[0])}, and {grid.name} "
                "has none left over. Add one."
            )
        choices = [_assigning(form, quoted(heading), heading, lacking[0]) for heading in free]
        form.ask(f"Which column of {grid.name} holds the {label_of(lacking[0])}?", None, [*choices, _CANCEL])
    fields = columns_beside(grid, layout, columns) | {at: label_of(field) for field, at in columns.items()}
    if layout.intent == "journal" and "account" in columns and "amount" in columns:
        fields[columns["amount"]] = "amount, a debit if positive and a credit if negative or marked Cr"
    lines = [f"{quoted(heading)} → {fields.get(at, 'not used')}" for at, heading in enumerate(grid.headings)]
    yes = _going_to(form, f"{_CONFIRMED} {_key(grid, layout)}", "Yes, and remember it")
    question = "\n".join([f"Read {grid.name} as {layout.plural}, with these columns?", *lines])
    form.ask(question, None, [yes, _going_to(form, _PICKING, "Change a column"), _CANCEL], 0)


def _going_to(form: Form, step: str, label: str) -> Choice:
    return Choice(label, form.request.answering(_STEP, step))


def _assigning(form: Form, label: str, heading: str, field: str) -> Choice:
    """A field has one column, so an earlier answer that gave it another is taken back."""
    answers = {
        key: "" if key.startswith(_COLUMN) and answer == field else answer
        for key, answer in form.request.answers.items()
    }
    return Choice(label, replace(form.request, answers=answers | {_COLUMN + heading: field, _STEP: ""}))
