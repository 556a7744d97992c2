"""How a source of entries is declared, and what it may reach."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from cryptography.fernet import InvalidToken, MultiFernet

from app import exact_json
from app.store import sources, uploads
from app.store.database import Database
from connectors.models import Model
from connectors.quickbooks import QuickBooks
from payload_builders.books import Books
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record
from payload_builders.uploads import Upload

Settings = Mapping[str, str]


@dataclass(frozen=True)
class Surroundings:
    """`practice_url` is set when the practice company stands in for QuickBooks, and so for the other services too."""

    seal: MultiFernet
    practice_url: str | None = None
    folder: Path | None = None


@dataclass(frozen=True)
class Reach:
    """One company's settings, uploads and books. `rebuilding` is the card that is being checked before it posts."""

    company_id: str
    database: Database
    books: Books
    surroundings: Surroundings
    quickbooks: QuickBooks
    model: Model | None
    rebuilding: str | None = None
    unsaved: Mapping[str, Settings] = field(default_factory=dict)

    def settings(self, source: str) -> Settings | None:
        """None if the source isn't connected."""
        if source in self.unsaved:
            return self.unsaved[source]
        with self.database.reading() as db:
            sealed = sources.sealed_settings(db, self.company_id, source)
        try:
            return dict(exact_json.loads(self.surroundings.seal.decrypt(sealed).decode())) if sealed else None
        except InvalidToken:
            raise Refuse(
                f"The {source} settings were saved under another secret key. Enter them again on the Sources page."
            ) from None

    def upload(self, upload_id: str) -> Upload:
        with self.database.reading() as db:
            found = uploads.find(db, self.company_id, upload_id)
        if found is None:
            raise Refuse("That file isn't kept in this company. Attach it again.")
        return found


@dataclass(frozen=True)
class Field:
    """One setting. A `secret` is never sent back. A `choice` has (value, label) `options`, and a `file` an upload's ID.

    `suggested` is filled in on the page until a value is saved.
    """

    name: str
    label: str
    kind: Literal["text", "secret", "choice", "file"] = "text"
    hint: str = ""
    options: Sequence[tuple[str, str]] = ()
    suggested: str = ""
    required: bool = False


@dataclass(frozen=True)
class Section:
    """A source's part of the Sources page. `check` tries the settings, and says what it found or raises `Refuse`.

    `demo` gives the settings with which a practice company starts, if any.
    """

    name: str
    title: str
    about: str
    fields: Callable[[Reach], Sequence[Field]]
    check: Callable[[Reach], str]
    demo: Callable[[Reach, Record], Settings | None] = lambda _reach, _company: None


@dataclass(frozen=True)
class Provider:
    """`facts` are called as `fetch(reach, **params)`, and raise `Refuse` when their source can't answer.

    `words_for` gives the request that a file sent with no words stands for, or None if it isn't this source's kind.
    A provider that `is_last_resort` is asked after the others.
    """

    facts: Mapping[str, Callable[..., Any]]
    section: Section | None = None
    words_for: Callable[[Upload], str | None] = lambda _upload: None
    is_last_resort: bool = False
