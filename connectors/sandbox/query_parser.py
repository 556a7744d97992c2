"""Parses QuickBooks' query language, refusing what QuickBooks refuses."""

import re
from dataclasses import dataclass

from connectors.sandbox.errors import Fault

_TOKEN = re.compile(r"\s*('(?:\\.|[^\\'‘’“”])*'|[A-Za-z][A-Za-z0-9_.]*|-?\d{1,18}(?:\.\d+)?|<=|>=|!=|[=<>(),*])")
_OPERATORS = ("=", "!=", "<", "<=", ">", ">=", "like", "in")
_LARGEST_PAGE = 1000


@dataclass(frozen=True)
class Condition:
    field: str
    operator: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class Query:
    """`fields` is empty for `*`. Each ordering is a field and whether it descends."""

    entity: str
    fields: tuple[str, ...]
    counts: bool
    conditions: tuple[Condition, ...]
    ordering: tuple[tuple[str, bool], ...]
    start: int
    size: int


class _Tokens:
    def __init__(self, text: str) -> None:
        self._tokens = []
        position, text = 0, text.rstrip()
        while position < len(text):
            match = _TOKEN.match(text, position)
            if match is None:
                raise Fault(4000, f"QueryParserError: Invalid content. Lexical error at line 1, column {position + 1}.")
            self._tokens.append(match[1])
            position = match.end()
        self._tokens.reverse()

    def peek(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def accept(self, word: str) -> bool:
        found = self.peek().lower() == word
        if found:
            self._tokens.pop()
        return found

    def take(self, fits: object) -> str:
        if not fits:
            raise Fault(4000, f'QueryParserError: Encountered "{self.peek() or "<EOF>"}".')
        return self._tokens.pop()

    def expect(self, *words: str) -> str:
        return self.take(self.peek().lower() in words).lower()

    def name(self) -> str:
        return self.take(self.peek()[:1].isalpha())

    def integer(self) -> int:
        return int(self.take(self.peek().removeprefix("-").isdecimal()))

    def literal(self) -> str:
        if self.peek().startswith("'"):
            return self.take(True)[1:-1].replace("\\'", "'")
        return self.expect("true", "false")


def parse(text: str) -> Query:
    tokens = _Tokens(text)
    tokens.expect("select")
    fields = []
    if counts := tokens.accept("count"):
        for mark in "(*)":
            tokens.expect(mark)
    elif not tokens.accept("*"):
        fields.append(tokens.name())
        while tokens.accept(","):
            fields.append(tokens.name())
    tokens.expect("from")
    entity = tokens.name()
    conditions: list[Condition] = []
    while tokens.accept("and" if conditions else "where"):
        conditions.append(_condition(tokens))
    ordering = _ordering(tokens)
    paging = {"startposition": 1, "maxresults": 100}
    while tokens.peek():
        word = tokens.expect(*paging)
        paging[word] = tokens.integer()
    start, size = paging.values()
    if start < 1 or not 1 <= size <= _LARGEST_PAGE:
        raise Fault(4001, f"QueryValidationError: STARTPOSITION counts from 1, and MAXRESULTS is 1 to {_LARGEST_PAGE}")
    return Query(entity, tuple(fields), counts, tuple(conditions), ordering, start, size)


def _condition(tokens: _Tokens) -> Condition:
    field, operator = tokens.name(), tokens.expect(*_OPERATORS)
    if operator != "in":
        return Condition(field, operator, (tokens.literal(),))
    tokens.expect("(")
    values = [tokens.literal()]
    while tokens.expect(",", ")") == ",":
        values.append(tokens.literal())
    return Condition(field, operator, tuple(values))


def _ordering(tokens: _Tokens) -> tuple[tuple[str, bool], ...]:
    if not (tokens.accept("orderby") or (tokens.accept("order") and tokens.expect("by"))):
        return ()
    ordering: list[tuple[str, bool]] = []
    while not ordering or tokens.accept(","):
        ordering.append((tokens.name(), not tokens.accept("asc") and tokens.accept("desc")))
    return tuple(ordering)
