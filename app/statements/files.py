"""Tells a statement's format from its bytes, whatever the file is called, and hands it to that reader."""

from functools import lru_cache

from connectors import cells, pdf
from payload_builders.outcomes import Refuse
from payload_builders.statements.reading.ofx import is_ofx, read_ofx
from payload_builders.statements.reading.placed import Words
from payload_builders.statements.reading.printed import read_printed
from payload_builders.statements.reading.table import read_tabs
from payload_builders.statements.statement import Reading, Told


class NoText(Refuse):
    """Only a model that can see could read it."""


def read_statement(content: bytes, told: Told) -> Reading:
    """Raises `Unsettled` with what it needs to be told, or `Refuse`."""
    if len(content) > cells.MOST_BYTES:
        raise Refuse(f"The file is over {cells.MOST_BYTES // 1_000_000} MB. Download a shorter period.")
    try:
        if pdf.media_type(content):
            if lines := printed_lines(content):
                return read_printed(lines, told)
            raise NoText(
                "This is a scan or a photo, with no text in it. Download the statement as OFX, CSV or a text PDF, "
                "or drop it into the chat of a service that has a model that can see."
            )
        if holds_ofx(content):
            return read_ofx(cells.decoded(content), told)
        return read_tabs(cells.read_tabs(content), told)
    except cells.Unreadable as fault:
        raise Refuse(str(fault)) from None


def holds_ofx(content: bytes) -> bool:
    # Its tags are ASCII, which UTF-16 only pads with zeros.
    return is_ofx(content[:10_000].replace(b"\0", b"").decode("latin-1"))


@lru_cache(4)
def printed_lines(content: bytes) -> list[Words]:
    """Kept, since a file is read again after each question about it."""
    try:
        return [line for page in pdf.read_lines(content) for line in page]
    except cells.Unreadable as fault:
        raise Refuse(str(fault)) from None
