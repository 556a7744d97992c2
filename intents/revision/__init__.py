"""Reads a message as a change to a request: `make it 600`, `net 15`, `add 2 hrs design`, or an answer."""

from intents.revision.draft import FILLER, names_party_of, without
from intents.revision.plain_words import in_plain_words
from intents.revision.reading import answered, partial_revisions, repetitions, revisions
from intents.revision.turning import as_another_kind

__all__ = [
    "FILLER",
    "answered",
    "as_another_kind",
    "in_plain_words",
    "names_party_of",
    "partial_revisions",
    "repetitions",
    "revisions",
    "without",
]
