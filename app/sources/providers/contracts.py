"""A company's contracts, from a database, a tab of a connected sheet, or a file."""

from contextlib import suppress

from app.sources.provider import Field, Provider, Reach, Section, Settings
from app.sources.providers import sheets
from connectors.contracts import ContractsError, read_table
from connectors.sandbox.sheets import SPREADSHEETS
from payload_builders.answers.tables import counted
from payload_builders.contracts.contracts import OPTIONAL, REQUIRED, Listing, columns_of
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record
from payload_builders.sheets.grid import Grid, quoted
from payload_builders.wording import capitalized, listed

_NAME = "contracts"
_COLUMNS = REQUIRED | OPTIONAL
_PLACES = (("database", "A SQL database"), ("sheet", "A connected sheet"), ("file", "A CSV or XLSX file"))
_ORDERS = (("month", "Month first"), ("day", "Day first"))
_USUAL_NAME = "contracts"


def contracts(reach: Reach) -> Listing | None:
    settings = reach.settings(_NAME)
    if not settings:
        return None
    return Listing(_grid(reach, settings), {name: settings.get(name, "") for name in (*_COLUMNS, "order")})


def _grid(reach: Reach, settings: Settings) -> Grid:
    name = settings.get("table") or _USUAL_NAME
    if settings.get("place") == "sheet":
        if (tabs := sheets.sheet_tabs(reach)) is None:
            raise Refuse("The contracts are in a sheet, and no Google Sheet is connected. An admin can connect one.")
        named = [tab for tab in tabs if tab.title.casefold() == name.casefold()]
        if len(named) != 1:
            raise Refuse(f"The connected sheets must have one tab called {quoted(name)}, and have {len(named)}.")
        return sheets.sheet_tab(reach, named[0].spreadsheet, named[0].id, named[0].title)
    if settings.get("place") == "file":
        if not settings.get("file"):
            raise Refuse("Choose the file of contracts.")
        found = sheets.grids(reach, settings["file"])
        fitting = [one for one in found if len(found) == 1 or one.name.casefold().startswith(f"{name.casefold()} in ")]
        if not fitting:
            raise Refuse(f"The file has several tabs, and none is called {quoted(name)}.")
        return fitting[0]
    data = reach.surroundings.folder
    try:
        rows = read_table(settings.get("url", ""), name, data and data / _NAME / reach.company_id)
    except ContractsError as error:
        raise Refuse(str(error)) from None
    return Grid.of(f"the {name} table", rows)


def _fields(reach: Reach) -> list[Field]:
    """The columns can be picked once the contracts can be read."""
    settings, grid = reach.settings(_NAME) or {}, Grid("", (), ())
    with suppress(Refuse):
        grid = _grid(reach, settings) if settings else grid
    suggested = {name: grid.headings[at] for name, at in grid.suggested(_COLUMNS).items()}
    columns = [
        Field(
            name,
            f"{capitalized(label)} column",
            "choice",
            "For one billing period." if name == "amount" else "",
            [(one, one) for one in dict.fromkeys((*grid.headings, settings.get(name, ""))) if one],
            suggested.get(name, ""),
        )
        for name, label in _COLUMNS.items()
        if grid.headings or settings.get(name)
    ]
    url_hint = "For a database: postgresql://USER:PASSWORD@HOST/NAME, or sqlite:///FILE."
    return [
        Field("place", "Kept in", "choice", options=_PLACES, required=True),
        Field("table", "Table or tab", hint="A view works too.", suggested=_USUAL_NAME),
        Field("url", "Database URL", "secret", url_hint),
        Field("file", "File", "file", "For a file: choose it again whenever the contracts change."),
        *columns,
        *(
            [Field("order", "Dates such as 03/04/2026", "choice", "With none, it is asked.", _ORDERS)]
            if columns
            else []
        ),
    ]


def _check(reach: Reach) -> str:
    listing = contracts(reach)
    assert listing is not None
    found = f"Found {counted(len(listing.grid.rows), 'row')} in {listing.grid.name}."
    try:
        columns_of(listing)
    except Refuse:
        headings = {name: listing.headings[name] for name in _COLUMNS if name in REQUIRED or listing.headings[name]}
        lacking = [_COLUMNS[name] for name, heading in headings.items() if heading not in listing.grid.headings]
        return f"{found} Before they can be used, pick the column for the {listed(lacking)}."
    return f"{found} Check the columns above, then ask for “list contracts” in the chat."


def _demo(_reach: Reach, company: Record) -> Settings | None:
    tabs = (
        rows
        for one in company.get(SPREADSHEETS, {}).values()
        for tab, rows in one["tabs"].items()
        if tab.casefold() == _USUAL_NAME
    )
    if not (rows := next(tabs, None)):
        return None
    grid = Grid("", tuple(rows[0]), ())
    columns = {name: grid.headings[at] for name, at in grid.suggested(_COLUMNS).items()}
    return {"place": "sheet", "table": _USUAL_NAME} | columns


_ABOUT = (
    "Invoice from a list of contracts, schedule their revenue, and find those that weren't billed. It is only read."
)
PROVIDER = Provider({"contracts": contracts}, Section(_NAME, "Contracts", _ABOUT, _fields, _check, _demo))
