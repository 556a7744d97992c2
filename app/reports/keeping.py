"""How an answer is stored, so that the rows that it didn't show can be had later.

Most answers keep only their question, and are worked out again on demand, so a list of 50,000 is neither made nor
stored to show 50. One that comes with a card can't be asked again, so it keeps its rows.
"""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from pydantic import TypeAdapter

from app.company import Company
from app.conversation.building import build_in
from app.problems import Conflict, NotFound
from app.reports.tables import table_json, whole_json
from app.store import threads
from connectors.quickbooks import QuickBooksError
from intents.request import Request
from payload_builders.outcomes import Ask, Refuse
from payload_builders.plan import Answer, Record

_ASKED = TypeAdapter(tuple[Request, date])
_CHANGED = "The figures have changed since this answer was given. Ask again, and use the new answer."


def answer_json(answer: Answer) -> Record:
    """What is under `kept` is stored, and never sent."""
    reply: Record = {"kind": "answer", "text": answer.text, "tables": list(map(table_json, answer.tables))}
    if answer.asked:
        reply["kept"] = {"asked": _ASKED.dump_python(answer.asked, mode="json", exclude_defaults=True)}
    elif any(table.whole for table in answer.tables):
        reply["kept"] = {"tables": list(map(whole_json, answer.tables))}
    return reply


def as_sent(replies: Iterable[Record], company_id: str, thread_id: str, message_id: int) -> list[Record]:
    """Each table gets its `path` under /api."""

    def sent(at: int, reply: Record) -> Record:
        path = f"companies/{company_id}/threads/{thread_id}/tables/{message_id}-{at}"
        tables = [table | {"path": f"{path}-{index}"} for index, table in enumerate(reply["tables"])]
        return {key: value for key, value in reply.items() if key != "kept"} | {"tables": tables}

    return [sent(at, reply) if reply["kind"] == "answer" else reply for at, reply in enumerate(replies)]


def whole_table(company: Company, thread_id: str, message_id: int, reply_at: int, table_at: int) -> Record:
    with company.database.reading() as db:
        replies = threads.replies_to(db, company.id, thread_id, message_id)
    reply = replies[reply_at] if reply_at < len(replies) else {}
    if table_at >= len(reply.get("tables", ())):
        raise NotFound("There is no such table in this thread.")
    if not reply["tables"][table_at].get("is_cut"):
        return dict(reply["tables"][table_at])
    if "tables" in reply["kept"]:
        return dict(reply["kept"]["tables"][table_at])
    return whole_json(_again(company, thread_id, reply).tables[table_at])


def _again(company: Company, thread_id: str, reply: Record) -> Answer:
    """The sentence has the count and the totals, so rows that no longer add up to it are never passed off as its."""
    request, today = _ASKED.validate_python(reply["kept"]["asked"])
    try:
        context = replace(company.context(company.mirror.recent(), thread_id, ()), today=today)
        answer = build_in(context, request, {})
    except Ask:
        raise Conflict(_CHANGED) from None
    except (Refuse, QuickBooksError) as error:
        raise Conflict(f"The rest of the table could not be read. {error}") from None
    if not isinstance(answer, Answer) or _gist(answer.text, map(table_json, answer.tables)) != _gist(
        reply["text"], reply["tables"]
    ):
        raise Conflict(_CHANGED)
    return answer


def _gist(text: str, tables: Iterable[Record]) -> object:
    return text, [(table["count"], [row["cells"] for row in table["rows"]]) for table in tables]
