"""Builds a request: (request, books, rules, today) gives a plan or an answer, or raises `Ask` or `Refuse`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from importlib import import_module
from pkgutil import walk_packages
from typing import Any

from intents.menu import MENU
from intents.request import Kind, Request, Value
from payload_builders import families
from payload_builders.books import Books
from payload_builders.checks import check_nothing_dropped, check_plan
from payload_builders.documents.attaching import with_document
from payload_builders.figure_doubts import check_currencies, check_lakhs
from payload_builders.form import Form, Work
from payload_builders.outcomes import Fact
from payload_builders.parts import with_parts_apart
from payload_builders.plan import Answer, Plan, Rule, RuleChange, Several

Built = Plan | Answer | RuleChange | Several

BUILDERS: dict[str, Callable[[Form], Built]] = {
    intent: builder
    for module in walk_packages(families.__path__, f"{families.__name__}.")
    for intent, builder in getattr(import_module(module.name), "BUILDERS", {}).items()
}


def build(request: Request, books: Books, today: date, rules: Sequence[Rule], facts: Mapping[Fact, Any]) -> Built:
    form = Form(request, MENU[request.intent], books, today, rules, Work(books.home_currency, facts))
    form = replace(form, request=with_parts_apart(form))
    built = BUILDERS[request.intent](form)
    check_currencies(form)
    check_nothing_dropped(form)
    if isinstance(built, Plan):
        built = with_document(form, built) if request.document else built
        check_lakhs(form, built)
        check_plan(form, built)
    elif isinstance(built, Answer):
        built = replace(built, text=built.text + "".join(map(_year_used, request.values)))
        built = replace(built, asked=(request, today)) if any(table.whole for table in built.tables) else built
    return built


def _year_used(value: Value) -> str:
    """An answer takes the first reading of a period that has several, and says which that is."""
    if value.kind is not Kind.PERIOD or not value.options:
        return ""
    used, other = ("fiscal", "calendar") if len(value.options) == 2 else ("calendar", "fiscal")
    return f" “{value.quote}” is by the {used} year, not the {other} one."
