"""Rows from a company's Google Sheets, and from attached CSV and XLSX files."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING

from app.sources.provider import Field, Provider, Reach, Section, Settings
from app.sources.providers.kept import tabs_of
from connectors.cells import Row, below_titles
from connectors.sandbox.sheets import SPREADSHEETS, dummy_key
from payload_builders.answers.tables import counted
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record
from payload_builders.sheets.choosing import TabName
from payload_builders.sheets.grid import Grid, quoted
from payload_builders.uploads import Upload
from payload_builders.wording import listed

if TYPE_CHECKING:
    from connectors.sheets import Sheets

_NAME = "sheets"
_ADDRESS = re.compile(r"(?:https://docs\.google\.com/spreadsheets/(?:u/\d+/)?d/)?([\w-]{20,100})(?:[/?#].*)?", re.ASCII)
_MOST_SPREADSHEETS = 10


def grid_of(name: str, rows: Sequence[Row], link: str) -> Grid:
    return Grid.of(name, rows, link, len(rows) - len(below_titles(rows)))


def grids(reach: Reach, id: str) -> list[Grid]:  # noqa: A002
    upload = reach.upload(id)
    tabs = tabs_of(upload)
    return [
        grid_of(f"{tab.name} in {upload.name}" if len(tabs) > 1 else upload.name, tab.rows, upload.link) for tab in tabs
    ]


def sheet_tabs(reach: Reach) -> list[TabName] | None:
    if not (settings := reach.settings(_NAME)):
        return None
    with _google(reach) as google:
        found = {one: google.spreadsheet(one) for one in _spreadsheet_ids(settings)}
    return [TabName(key, one.title, tab.id, tab.title) for key, one in found.items() for tab in one.tabs]


def sheet_tab(reach: Reach, spreadsheet: str, tab: str, title: str) -> Grid:
    with _google(reach) as google:
        rows = google.rows(spreadsheet, title)
    return grid_of(f"the {title} tab", rows, f"https://docs.google.com/spreadsheets/d/{spreadsheet}/edit#gid={tab}")


@lru_cache(64)
def _connection(key: str, base_url: str | None) -> "Sheets":
    """Kept, as an account's token lasts an hour. Google's libraries are slow to load, so they wait until now."""
    from connectors.sheets import Sheets

    return Sheets(key, base_url)


@contextmanager
def _google(reach: Reach) -> Iterator["Sheets"]:
    from connectors.sheets import SheetsError

    try:
        yield _connection((reach.settings(_NAME) or {}).get("key", ""), reach.surroundings.practice_url)
    except SheetsError as error:
        raise Refuse(str(error)) from None


def _spreadsheet_ids(settings: Settings) -> list[str]:
    ids = []
    for address in settings["spreadsheets"].replace(",", " ").split():
        if not (match := _ADDRESS.fullmatch(address)):
            raise Refuse(f"{quoted(address)} isn't a Google Sheet's address. Copy it from the browser's address bar.")
        ids.append(match[1])
    if not 0 < len(set(ids)) <= _MOST_SPREADSHEETS:
        raise Refuse(f"Give from 1 to {_MOST_SPREADSHEETS} spreadsheets.")
    return list(dict.fromkeys(ids))


def _fields(_reach: Reach) -> list[Field]:
    key_hint = "The JSON key of a Google Cloud service account, in a project with the Sheets API turned on."
    sheets_hint = "Their addresses, with spaces between. Share each with the service account's email, as a viewer."
    return [
        Field("key", "Service account key", "secret", key_hint, required=True),
        Field("spreadsheets", "Spreadsheets", hint=sheets_hint, required=True),
    ]


def _check(reach: Reach) -> str:
    tabs = sheet_tabs(reach) or []
    titles = list(dict.fromkeys(quoted(tab.spreadsheet_title) for tab in tabs))
    return f"Found {counted(len(tabs), 'tab')} in {listed(titles)}."


def _demo(_reach: Reach, company: Record) -> Settings | None:
    return {"key": dummy_key(), "spreadsheets": " ".join(company[SPREADSHEETS])} if company.get(SPREADSHEETS) else None


def _words_for(upload: Upload) -> str | None:
    """A damaged file of the right name is claimed too, so that the reply says what is wrong with it."""
    return "import this" if upload.name.lower().endswith((".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls")) else None


_ABOUT = (
    "Ask about a sheet in the chat, or stage its rows as invoices, bills, expenses or journal entries. It is only read."
)
PROVIDER = Provider(
    {"grids": grids, "sheet_tabs": sheet_tabs, "sheet_tab": sheet_tab},
    Section(_NAME, "Google Sheets", _ABOUT, _fields, _check, _demo),
    _words_for,
    is_last_resort=True,
)
