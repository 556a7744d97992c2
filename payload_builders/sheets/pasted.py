"""Tells rows that were pasted into a message from the words around them."""

import re

from payload_builders.sheets.grid import known_headings

_SEPARATORS = "\t;|,"
# A code fence, or the rule under a Markdown table's headings.
_DECORATION = re.compile(r"```.*|[ |:]*-{3}[ |:-]*")
_GAP = re.compile(r" {2,}")


def split_off_rows(text: str) -> tuple[str, str]:
    """The words, and the rows from their headings on. With no row of headings, it is all words."""
    lines = [line for line in text.splitlines() if not _DECORATION.fullmatch(line)]
    for at, line in enumerate(lines[:-1]):
        if known_headings(_GAP.split(line)) > 2 and "\t" not in line:
            # Spaces can't show an empty cell, so they part columns only if every row is full.
            rows = [_GAP.split(one.strip()) for one in lines[at:] if one.strip()]
            if len(rows) > 1 and len(set(map(len, rows))) == 1:
                return "\n".join(lines[:at]).strip(), "\n".join(map("\t".join, rows))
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
