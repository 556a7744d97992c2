"""Keeps records' text from acting on the terminal."""

import re

from rich.text import Text

# Control codes but for the new line, and the marks that reorder text.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text.replace("\t", " ").replace("\r\n", "\n"))


def plain(text: str | None, style: str = "") -> Text:
    """Rich reads markup in a string, but never in a Text."""
    return Text(printable(text or ""), style)
