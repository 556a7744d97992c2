"""Names that could finish what is being typed, in the message box or in one field of a card."""

from app.chat.offline import offline_context
from app.conversation.desk import company_of
from app.conversation.memory import MEMORY, ORIGIN, Memory
from app.conversation.turn import Context
from app.firm.callers import Member
from app.problems import Problem
from intents.assisting.completion import complete
from intents.assisting.openings import Setting
from intents.menu import MENU
from intents.revision.fields import slots_behind
from payload_builders.plan import Record


def completions(
    member: Member, text: str, caret: int, thread_id: str | None, field: Setting | None = None
) -> list[Record]:
    if not (books := member.company.mirror.last_known):
        return []
    context, memory = offline_context(member, books, thread_id)
    found = complete(
        text, min(caret, len(text)), company_of(context), field or _going_on(MEMORY.validate_python(memory), context)
    )
    return [
        {"text": one.text, "start": one.start, "name": one.entry.name, "kind": one.entry.kind, "id": one.entry.id}
        for one in found
    ]


def setting_of_field(intent: str, slot: str) -> Setting:
    """For completing a name that is typed into one field."""
    if intent not in MENU or slot not in MENU[intent].slot:
        raise Problem("There is no such field. Give a card's `view.intent`, and the `slot` of one of its `view.edits`.")
    return Setting(intent, next((one.name for one in slots_behind(MENU[intent], slot) if one.catalogs), slot))


def _going_on(memory: Memory, context: Context) -> Setting:
    if memory.pending:
        pending = memory.pending[0]
        return Setting(pending.requests[0].intent, pending.slot) if pending.requests else Setting()
    drafts = [draft for draft in context.drafts if draft.request.get("key") in memory.open]
    request = ORIGIN.validate_python(drafts[-1].request).request if drafts else None
    return Setting(request.intent if request else None)
