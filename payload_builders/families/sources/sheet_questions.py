"""Answers questions about a connected sheet or an attached file."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from intents.menu.sheets import CONNECTED, SHEETS
from intents.tokens import words_of
from payload_builders.answers.asking import UNCLEAR, is_about
from payload_builders.answers.tables import counted, cut_note, table_of
from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Answer, Row, Table
from payload_builders.plan import Cell as Shown
from payload_builders.sheets import mapping
from payload_builders.sheets.choosing import chosen_grid, fitting, offers
from payload_builders.sheets.grid import Cell, Grid, Line, as_text, cell_at, quoted, spell_rows
from payload_builders.sheets.layouts import LAYOUTS
from payload_builders.sheets.notation import BadCell, Notation, notation_of
from payload_builders.sheets.reading import read_rows
from payload_builders.sheets.totals import SUMMED, no_entries
from payload_builders.wording import capitalized, spell_day, spell_number

_DATED = ("date", "due_date", "start", "end")
_NAMED = ("customer", "vendor")


def sheet(form: Form) -> Answer:
    said = {value.cue for value in (*form.verbs, *form.peek("where"), *form.peek("tab"))}
    if said.isdisjoint((*SHEETS, *CONNECTED, "rows")):
        raise Misread(UNCLEAR)
    if not is_about(form, (*SHEETS, "rows", "total", "sum", "count", "open", "preview", "anything")):
        raise Misread("To see a tab, type `show` and its name. To stage its rows, type `import` and its name.")
    found = offers(form)
    is_general = not any(form.peek(slot) for slot in ("kind", "period", "party", "topic"))
    if is_general and len(named := fitting(form, found)) > 1:
        table = Table(("Tab",), tuple(Row((one.label,)) for one in named))
        return Answer(
            f"There are {len(named)} tabs. Name one to see its rows, as in `show the invoices tab`.", (table,)
        )
    grid, period = chosen_grid(form, found)
    return _not_imported(form, grid, period) if form.value("topic") else _rows(form, grid, period)


def _not_imported(form: Form, grid: Grid, period: tuple[date, date] | None) -> Answer:
    layouts = [one for one in LAYOUTS.values() if mapping.saved_for(form, grid, one)]
    if not layouts:
        return Answer(
            f"No rows with the columns of {grid.name} have been imported. It has {counted(len(grid.rows), 'row')}."
        )
    layout = layouts[0] if len(layouts) == 1 else mapping.layout_of(form, grid)
    columns = mapping.columns_of(form, grid, layout)
    if "date" not in columns:
        raise Refuse(f"{grid.subject} has no dates, so what is new depends on the date given. Import it to see.")
    reading = read_rows(form, grid, layout, columns, period, None)
    new = {number for one in reading.sound for number in one.rows}
    table = _table(grid, [line for line in grid.rows if line[0] in new], reading.notation, grid.suggested(_DATED))
    text = reading.tally("not imported yet") + cut_note(len(new), "first", "")
    return Answer(text.strip(), (*([table] if new else []), *reading.held_table()))


def _rows(form: Form, grid: Grid, period: tuple[date, date] | None) -> Answer:
    saved = next(filter(None, (mapping.saved_for(form, grid, one) for one in LAYOUTS.values())), {})
    columns = grid.suggested((*_NAMED, *SUMMED, *_DATED)) | mapping.saved_columns(grid, saved)
    figures, days = (
        [cell for one in names if one in columns for cell in grid.column(columns[one])] for names in (SUMMED, _DATED)
    )
    notation = notation_of(form, figures, days, saved)
    others = no_entries(grid, columns, notation)
    lines = [line for line in grid.rows if line[0] not in others]
    unread: list[int] = []
    about = ""
    if party := find(form, "party"):
        column = _column(grid, columns, _NAMED, "names")
        texts = {as_text(cell) for cell in grid.column(column)}
        spellings = {text for text in texts if _is_called(form, text, party)}
        lines = [line for line in lines if as_text(cell_at(line[1], column)) in spellings]
        about += f" for {party.name}"
    if period:
        column = _column(grid, columns, ("date",), "dates")
        dated = [(line, _day(notation, cell_at(line[1], column))) for line in lines]
        unread += [line[0] for line, day in dated if day is None]
        lines = [line for line, day in dated if day and period[0] <= day <= period[1]]
        about += f" from {spell_day(period[0])} to {spell_day(period[1])}"
    text = f"{grid.subject} has {counted(len(lines), 'row')}{about}."
    for column in (columns[name] for name in SUMMED if name in columns and lines):
        text += (
            f" {quoted(grid.headings[column])} comes to "
            f"{_sum(lines, column, columns.get('currency'), notation, unread)}."
        )
    if unread:
        text += (
            f" {capitalized(spell_rows(sorted(set(unread))))} can't be read, and "
            f"{'is' if len(set(unread)) == 1 else 'are'} left out of that."
        )
    text += cut_note(len(lines), "first", "Name a customer, a vendor or a month for fewer.")
    return Answer(text, (_table(grid, lines, notation, columns),) if lines else ())


def _column(grid: Grid, columns: mapping.Columns, fields: Sequence[str], what: str) -> int:
    for field in fields:
        if field in columns:
            return columns[field]
    raise Refuse(f"I can't tell which column of {grid.name} holds the {what}. Ask for all its rows.")


def _is_called(form: Form, text: str, party: Named) -> bool:
    kind = party.entity.lower()
    match = form.books.catalog.match((kind,), words_of(text)[:20]) if words_of(text) else None
    family = form.books.family(party.id) if kind == "customer" else [party.id]
    return match is not None and all(entry.id in family for entry in match.entries)


def _day(notation: Notation, cell: Cell) -> date | None:
    try:
        return notation.day(cell)
    except BadCell:
        return None


def _sum(lines: Sequence[Line], column: int, currencies: int | None, notation: Notation, unread: list[int]) -> str:
    sums: dict[str, Decimal] = {}
    for number, cells in lines:
        try:
            figure, written_in = notation.figure(cell_at(cells, column) or Decimal(0))
        except BadCell:
            unread.append(number)
            continue
        currency = as_text(cell_at(cells, currencies))[:3].upper() or (written_in or "").removeprefix("$")
        sums[currency] = sums.get(currency, Decimal(0)) + figure
    return " and ".join(f"{total:,.2f} {currency}".strip() for currency, total in sums.items()) or "nothing"


def _table(grid: Grid, lines: Sequence[Line], notation: Notation, columns: mapping.Columns) -> Table:
    dated, summed = ({columns.get(name) for name in names} for names in (_DATED, SUMMED))

    def shown(cell: Cell, column: int) -> Shown:
        if isinstance(cell, Decimal) and column not in summed:
            return (column in dated and _day(notation, cell)) or spell_number(cell).replace(",", "")
        return cell

    def row_of(line: Line) -> Row:
        return Row((str(line[0]), *(shown(cell_at(line[1], at), at) for at in range(len(grid.headings)))))

    return table_of(("Row", *grid.headings), lines, row_of)


BUILDERS = {"sheet": sheet}
