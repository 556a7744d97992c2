"""Which tab or file a request is about."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

from intents.menu.sheets import CONNECTED, FILES, ROW_KINDS, SHEETS
from intents.names import singular
from intents.scan.lexicon import standard
from intents.tokens import words_of
from payload_builders.families.journals.cadence import named_period
from payload_builders.form import Form
from payload_builders.outcomes import Misread, Refuse
from payload_builders.sheets.grid import Grid, quoted

NOTHING_TO_READ = (
    "There are no rows to read. Attach a CSV or XLSX file, paste rows with their headings, "
    "or ask an admin to connect a Google Sheet on the Sources page."
)


@dataclass(frozen=True)
class TabName:
    """A tab of a connected spreadsheet, as the `sheet_tabs` fact lists it."""

    spreadsheet: str
    spreadsheet_title: str
    id: str
    title: str


@dataclass(frozen=True)
class Offer:
    """Rows that could be meant. They are fetched only once chosen."""

    label: str
    words: tuple[str, ...]
    fetch: Callable[[], Grid]


def _words(text: str) -> tuple[str, ...]:
    return tuple(singular(standard(word)) for word in words_of(text))


_GENERIC = {word for phrase in (*SHEETS, *CONNECTED, *FILES, "the our my row google") for word in _words(phrase)}


def offers(form: Form) -> list[Offer]:
    """The thread's files come first. A connected sheet is looked at if there are none, or the words point to one."""
    said = {value.cue for value in (*form.values("where"), *form.verbs)}
    # These words also pass as filler, or as part of a tab's name.
    said |= set(words_of(form.request.messages[0]))
    said |= {"google sheet"} if "google" in said else set()
    is_connected, is_file = not said.isdisjoint(CONNECTED), not said.isdisjoint(FILES) and bool(form.request.files)
    grids: list[Grid] = [
        grid
        for one in (() if is_connected else form.request.files)
        for grid in form.fact("grids", NOTHING_TO_READ, id=one)
    ]
    found = [Offer(grid.name, _words(grid.name), partial(grids.__getitem__, at)) for at, grid in enumerate(grids)]
    typed = _typed_words(form)
    is_named = any(typed and typed <= set(offer.words) for offer in found)
    if not found or not (is_file or is_named or (said.isdisjoint(SHEETS) and not typed)):
        tabs: Sequence[TabName] = form.fact("sheet_tabs", NOTHING_TO_READ) or ()
        is_one_book = len({tab.spreadsheet for tab in tabs}) == 1 and not found
        for tab in tabs:
            fetch = partial(
                form.fact, "sheet_tab", NOTHING_TO_READ, spreadsheet=tab.spreadsheet, tab=tab.id, title=tab.title
            )
            label = tab.title if is_one_book else f"{tab.title} in {tab.spreadsheet_title}"
            found.append(Offer(label, _words(tab.title), fetch))
    if not found:
        raise Refuse(NOTHING_TO_READ)
    return found


def fitting(form: Form, found: Sequence[Offer]) -> list[Offer]:
    """Those that the words name best, or all of them if they name none."""
    typed = _typed_words(form)
    if not (named := [offer for offer in found if typed <= set(offer.words)]):
        names = ", ".join(quoted(offer.label) for offer in found)
        raise Misread(f"No tab is called {quoted(form.values('tab')[0].quote)}. There are: {names}.")
    said = typed | {word for slot in ("kind", "period") for one in form.values(slot) for word in _words(one.quote)}
    said |= {word for kind in typed_kinds(form) for word in _words(ROW_KINDS[kind][0])}
    # A tab with a word that wasn't said, such as "Invoices (old)", is taken only if nothing else fits.
    scores = [(len(said.intersection(one.words)), said.issuperset(one.words)) for one in named]
    return [offer for offer, score in zip(named, scores, strict=True) if score == max(scores) or not max(scores)[0]]


def chosen_grid(form: Form, found: Sequence[Offer]) -> tuple[Grid, tuple[date, date] | None]:
    """Also the period to keep rows from, unless its words are just part of the tab's name."""
    named = fitting(form, found)
    offer = named[0] if len(named) == 1 else form.choose("Which tab or file?", {one.label: one for one in named})
    grid = offer.fetch()
    if not grid.rows:
        raise Refuse(f"{grid.subject} has no rows under its headings.")
    period = form.value("period")
    is_in_name = period is not None and set(_words(period.quote)) <= set(offer.words)
    return grid, named_period(form, period) if period and not is_in_name else None


def typed_kinds(form: Form) -> list[str]:
    """A verb such as "create invoices from" names one too."""
    said = {value.cue for value in form.values("kind")}
    said |= {verb.cue.partition(" ")[2].rpartition(" ")[0] for verb in form.verbs}
    return [kind for kind, nouns in ROW_KINDS.items() if not said.isdisjoint(nouns)]


def _typed_words(form: Form) -> set[str]:
    return {word for value in form.values("tab") for word in _words(value.quote)} - _GENERIC
