"""What one turn works with, and the replies that it gathers."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from app.conversation.memory import MEMORY, Memory, Pending
from app.conversation.turn import Context, Draft, Question, Reply, Turn
from intents.menu import LEXICON
from intents.request import Request
from intents.scan.marks import Company, Scan
from intents.scan.scanner import scan_message
from intents.tokens import words_of
from payload_builders.build import Built
from payload_builders.outcomes import Ask, Fact, Refuse

ALIAS = "alias"

Outcome = Built | Ask | Refuse


def company_of(context: Context) -> Company:
    books = context.books
    aliases = {
        words_of(rule.key): (rule.value["kind"], rule.value["id"]) for rule in context.rules if rule.kind == ALIAS
    }
    return Company(
        books.catalog,
        context.today,
        books.day_first,
        lambda number: bool(books.numbered(number)),
        aliases,
        context.most_effort,
        books.first_month,
    )


@dataclass
class Usage:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


@dataclass
class Desk:
    text: str
    context: Context
    memory: Memory
    replies: list[Reply] = field(default_factory=list)
    asked: list[Pending] = field(default_factory=list)
    staged: list[str] = field(default_factory=list)
    facts: dict[Fact, Any] = field(default_factory=dict)
    outcomes: dict[Request, Outcome] = field(default_factory=dict)
    usage: Usage = field(default_factory=Usage)
    _scans: dict[int, Scan] = field(default_factory=dict)

    @cached_property
    def company(self) -> Company:
        return company_of(self.context)

    def open_cards(self) -> list[Draft]:
        """The cards that the thread staged last, if they still wait."""
        return [draft for draft in self.context.drafts if draft.request.get("key") in self.memory.open]

    def rows_in_view(self) -> tuple[tuple[str, str], ...]:
        """What "it" or "the second one" points at. With a draft open, that is not what was posted before it."""
        return self.memory.shown or (() if self.open_cards() else tuple(self.context.last_posted))

    def scan(self, message: int = 0) -> Scan:
        """The text, as the given message of a request."""
        if message not in self._scans:
            self._scans[message] = scan_message(self.text, self.company, LEXICON, message)
        return self._scans[message]

    def scan_of(self, text: str) -> Scan:
        return scan_message(text, self.company, LEXICON)

    def reworded(self, text: str) -> "Desk":
        """The same turn, gathering into the same replies, as if this had been typed."""
        return replace(self, text=text, _scans={})

    def finish(self) -> Turn:
        """Questions are put one at a time, newest request first."""
        self.memory.pending = [*self.asked, *self.memory.pending]
        if self.staged:
            self.memory.open, self.memory.shown = self.staged, None
        if self.memory.pending:
            first, more = self.memory.pending[0], len(self.memory.pending) - 1
            text = first.question + (f" ({more} more to ask after this.)" if more else "")
            self.replies.append(Question(text, tuple(option.label for option in first.options), first.preselected))
        memory = MEMORY.dump_python(self.memory, mode="json", exclude_defaults=True)
        return Turn(tuple(self.replies), memory, self.usage.calls, self.usage.input_tokens, self.usage.output_tokens)
