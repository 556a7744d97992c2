"""What earlier cards booked from a source. A plan's `marks` say which row or period each of its writes stands for."""

from collections.abc import Iterator, Mapping

from payload_builders.books import Books
from payload_builders.editing.stored import is_voided
from payload_builders.form import Form
from payload_builders.records import Transaction

# By key: the (entity, ID) of each write sent for it. The ID is None while its card may yet post it.
Marked = Mapping[str, list[tuple[str, str | None]]]
UNFINISHED = "a card that hasn't finished posting"


def booked(form: Form, kind: str) -> dict[str, str]:
    """Where each key of this kind is booked, such as "invoice 1031". What was undone, deleted or voided is not."""
    return {key: stored.label if stored else UNFINISHED for key, stored in booked_records(form, kind).items()}


def booked_records(form: Form, kind: str) -> dict[str, Transaction | None]:
    return dict(standing(form.books, marked_as(form, kind)))


def marked_as(form: Form, kind: str) -> Marked:
    marked: Marked = form.fact("marked", "What was booked before can't be looked up here.", of=kind)
    return marked


def standing(books: Books, marked: Marked) -> Iterator[tuple[str, Transaction | None]]:
    """Each key with each of its records that is still in the books, or with None for one that is yet to be posted."""
    for key, records in marked.items():
        for entity, record_id in records:
            if record_id is None:
                yield key, None
            elif (stored := books.transaction(entity, record_id)) and not is_voided(stored):
                yield key, stored
