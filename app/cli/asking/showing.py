"""Replies as Rich renderables. Long values wrap and are never cut short."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from app.cli.asking.remote import Json
from app.cli.asking.reports import show_report
from app.cli.asking.text import plain

_AUDIENCES = {"customer": "customer sees this", "private": "private"}
_RISKS = {"low": "green", "medium": "yellow", "high": "red"}
_WIDEST_CARD = 100


def show_reply(reply: Json, width: int) -> RenderableType:
    match reply["kind"]:
        case "card":
            return Panel(Group(*_card(reply)), width=min(width, _WIDEST_CARD), border_style="dim")
        case "question":
            return Group(plain(reply["text"], "bold"), *_choices(reply))
        case "answer":
            return Group(
                plain(reply["text"]), *(part for table in reply["tables"] for part in show_report(table, width))
            )
    return plain(reply["text"], "red" if reply["kind"] == "error" else "yellow")


def show_outcome(card: Json) -> RenderableType:
    outcome, is_posted = card["outcome"] or {}, card["status"] == "posted"
    lines = [plain(outcome.get("message") or card["status"].capitalize(), "green" if is_posted else "red")]
    lines += [plain(f"  {difference}") for difference in outcome.get("differences", ())]
    for step, write in enumerate([] if is_posted else outcome.get("writes", ()), 1):
        parts = (write["entity"], write["number"], write["status"], write["error"])
        lines.append(plain(f"  {step}. {' '.join(filter(None, parts))}"))
    return Group(*lines)


def _choices(question: Json) -> Iterator[Text]:
    for index, choice in enumerate(question["choices"]):
        yield plain(f"  {index + 1}. {choice}{' (preselected)' if index == question['preselected'] else ''}")


def _card(card: Json) -> Iterator[RenderableType]:
    view = card["view"]
    yield plain(view["company"], "dim")
    yield plain(card["text"], "bold")
    for message in view["said"]:
        yield Text.assemble("› ", *map(_segment, message))
    yield from (plain(f"! Not used: “{words}”", "yellow") for words in view["unused"])
    yield from (plain(f"! {warning}", "yellow") for warning in view["warnings"])
    if view["irreversible"]:
        yield plain(f"! {view['irreversible']}", "bold red")
    for section in view["sections"]:
        yield from _section(section, is_one_of_several=len(view["sections"]) > 1)
    yield from (plain(note, "dim") for note in view["notes"])
    yield from _postings(view["postings"])
    yield plain(f"\n{view['risk']['text']}", _RISKS[view["risk"]["level"]])


def _segment(segment: Json) -> Text:
    if not segment["field"]:
        return plain(segment["text"])
    label = "not used" if segment["field"] == "unused" else segment["field"].replace("_", " ")
    style = "strike" if segment["field"] == "unused" else "cyan"
    return Text.assemble(plain(segment["text"], style), plain(f"‹{label}›", "dim"))


def _section(section: Json, is_one_of_several: bool) -> Iterator[RenderableType]:
    step = f"Step {section['steps'][0]}: " if is_one_of_several else ""
    yield plain(f"\n{step}{section['heading']}", "bold")
    fields = Table.grid(Column(style="dim", overflow="fold"), Column(overflow="fold"), padding=(0, 2))
    for field in (*section["fields"], *section["kept"]):
        fields.add_row(plain(field["label"]), _value(field))
    yield fields
    if lines := section["table"]:
        table = _table([(column["label"], column["numeric"]) for column in lines["columns"]])
        for row in lines["rows"]:
            first, *rest = map(_value, row["cells"])
            change = f"{row['change'].capitalize()}: " if row.get("change") in ("added", "removed") else ""
            details = (Text.assemble(plain(f"\n  {one['label']}: ", "dim"), _value(one)) for one in row["details"])
            table.add_row(Text.assemble(plain(change, "bold"), first, *details), *rest)
        yield Group("", table)
    for field in section["totals"]:
        style = "bold" if field is section["totals"][-1] else ""
        yield Text.assemble(plain(f"{field['label']}  "), _value(field), style=style, justify="right")


def _value(value: Json) -> Text:
    text = plain(value["text"])
    if "before" in value:
        text = Text.assemble(plain(value["before"] or "none", "dim"), " → ", plain(value["text"] or "cleared", "bold"))
    remarks = [_AUDIENCES[value["audience"]]] if "audience" in value else []
    if (source := value.get("source")) and source["kind"] != "words":
        remarks.append(source["text"])
    return Text.assemble(text, plain(f" ({'; '.join(remarks)})", "dim")) if remarks else text


def _postings(postings: Json) -> Iterator[RenderableType]:
    if postings["rows"]:
        table = _table([(f"Account, in {postings['currency']}", False), ("Debit", True), ("Credit", True)])
        for row in postings["rows"]:
            table.add_row(*(plain(row[column]) for column in ("account", "debit", "credit")))
        yield Group("", table)
    yield from (plain(note, "dim") for note in postings["notes"])


def _table(columns: Sequence[tuple[str, bool]]) -> Table:
    """Each column is a label, and whether it holds figures."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="dim", expand=True)
    for label, is_numeric in columns:
        table.add_column(plain(label), justify="right" if is_numeric else "left", overflow="fold", no_wrap=is_numeric)
    return table
