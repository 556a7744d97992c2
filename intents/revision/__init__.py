"""Reads a message as a change to a request: `make it 600`, `net 15`, `add 2 hrs design`, or an answer."""

from intents.revision.draft import FILLER, names_party_of
from intents.revision.reading import answered, as_another_kind, revisions

__all__ = ["FILLER", "answered", "as_another_kind", "names_party_of", "revisions"]
