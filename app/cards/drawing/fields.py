"""Labels values, and says where each came from, who can read it and what an edit changes."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.cards.drawing.labels import can_be_typed, label_of, position_of
from app.cards.drawing.view import Field, Origin
from payload_builders.plan import Source
from payload_builders.postings.ledger import SALES


@dataclass(frozen=True)
class Fields:
    """Draws the fields of one write. Without `is_typed`, nothing in it is credited to the user's words."""

    entity: str
    sources: Mapping[str, Source]
    is_typed: bool

    def compare(self, old: Mapping[str, str] | None, new: Mapping[str, str], line: int | None = None) -> list[Field]:
        """With no `old`, everything is new. `line` counts from zero."""
        fields = []
        for key in sorted({**new, **(old or {})}, key=position_of):
            text, before = new.get(key, ""), (old or {}).get(key, "")
            if not text and not before:
                continue
            field: Field = {"key": key, "label": label_of(key, self.entity if line is None else ""), "text": text}
            if old is not None and before != text:
                field["before"] = before
            if (old is None or before != text) and text and (source := self._source(key, line)):
                field["source"] = source
            if key == "CustomerMemo" or (key == "Description" and self.entity in (*SALES, "Item")):
                field["audience"] = "customer"
            elif key in ("PrivateNote", "Notes"):
                field["audience"] = "private"
            fields.append(field)
        return fields

    def _source(self, key: str, line: int | None) -> Origin | None:
        if not (self.sources or self.is_typed):
            return None
        parts = key.split(".")
        names = (key, parts[-1], parts[0]) if line is None else (f"{key}.{line}", f"{parts[-1]}.{line}", key)
        if source := next((self.sources[one] for one in names if one in self.sources), None):
            return {"kind": source.kind, "text": source.detail}
        return {"kind": "words", "text": "your words"} if self.is_typed and can_be_typed(key) else None
