"""A file that a person attached, as the `file` fact gives it."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Upload:
    """`link` is where a signed-in person downloads it."""

    id: str
    name: str
    content: bytes = field(repr=False)
    link: str = ""
