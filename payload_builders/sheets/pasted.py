"""Tells rows that were pasted into a message from the words around them."""

import re

from payload_builders.sheets.grid import known_headings

_SEPARATORS = "\t;|,"


def split_off_rows(text: str) -> tuple[str, str]:
    """The words, and the rows from their headings on. With no row of headings, it is all words."""
    lines = [line for line in text.splitlines() if not line.startswith("```")]
    for at, line in enumerate(lines[:-1]):
        for separator in _SEPARATORS:
            cells = line.split(separator)
            is_heading = known_headings(cells) >= max(2, len(cells) // 2) or (
                separator == "\t" and len(cells) > 2 and not re.search(r"\d", line)
            )
            below = [number for number in range(at + 1, len(lines)) if separator in lines[number]]
            if is_heading and below:
                # Words after the rows stay among them, where they are listed as a row that was held.
                return "\n".join(lines[:at]).strip(), "\n".join(lines[at:])
    return text, ""
