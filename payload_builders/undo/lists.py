"""The opposite of a write to a list record or a recurring template."""

from payload_builders.books import id_of
from payload_builders.editing import stored
from payload_builders.outcomes import Refuse
from payload_builders.plan import Landed, Operation, Record, Write
from payload_builders.records import LISTS, TEMPLATES, TRANSACTIONS, dig, money, name_of
from payload_builders.undo.undoing import Undoing, key_of, label_of, references, unwrapped

_PARTIES = ("Customer", "Vendor", "Employee")
_RETIRED = " (deleted)"
_SET_BY_QUICKBOOKS = ("Type", "NextDate", "PreviousDate")


def undo_list_write(undoing: Undoing, one: Landed) -> None:
    """QuickBooks never deletes a list record, so a new one is made inactive."""
    entity, label = one.write.entity, label_of(one)
    if one.before is None and _is_in_use(undoing, one):
        undoing.warnings.append(f"{label} is in use, so it stays active.")
        return
    live = undoing.live(one)
    left = (one.after or live) | {"SyncToken": live["SyncToken"]}
    wanted = one.before or left | {"Active": False}
    if not wanted.get("Active", True):
        if one.before and any(money(live.get(key)) for key in ("Balance", "CurrentBalance", "QtyOnHand")):
            raise Refuse(f"{label} now has a balance, so it can't be made inactive again.")
        # QuickBooks adds its own mark to the name.
        wanted = wanted | {key: wanted[key].removesuffix(_RETIRED) for key in ("Name", "DisplayName") if key in wanted}
    elif name_of(wanted) != name_of(live):
        _check_name_free(undoing, entity, wanted)
    if write := stored.update(undoing.books, entity, left, wanted):
        undoing.check_names_active(write.payload, label)
        undoing.add(write, f"restore {label}" if one.before else f"make {label} inactive")


def undo_template_write(undoing: Undoing, one: Landed) -> None:
    label = label_of(one)
    live = unwrapped(undoing.live(one)) if one.after else None
    identity = {key: live[1][key] for key in ("Id", "SyncToken")} if live else {}
    if live and one.before is None:
        undoing.add(Write(TEMPLATES, "delete", {live[0]: identity}, identity["Id"]), f"delete {label}")
        if dig(live[1], "RecurringInfo", "ScheduleInfo", "PreviousDate"):
            undoing.warnings.append("The template has already run. What it made stays in the books.")
        return
    entity, body = unwrapped(one.before or {})
    fields = _settable(stored.made_again(undoing.books, entity, body).payload)
    undoing.check_names_active(fields, label)
    operation: Operation = "update" if live else "create"
    undoing.add(Write(TEMPLATES, operation, {entity: identity | fields}, identity.get("Id")), f"restore {label}")


def _settable(template: Record) -> Record:
    """QuickBooks returns a `Deposit` of zero, and refuses it."""
    info = template["RecurringInfo"]
    schedule = {key: one for key, one in info.get("ScheduleInfo", {}).items() if key not in _SET_BY_QUICKBOOKS}
    kept = {key: one for key, one in template.items() if key not in _SET_BY_QUICKBOOKS and (key != "Deposit" or one)}
    return kept | {"RecurringInfo": info | ({"ScheduleInfo": schedule} if schedule else {})}


def _is_in_use(undoing: Undoing, one: Landed) -> bool:
    key, books = key_of(one), undoing.books
    for entity in (*TRANSACTIONS, TEMPLATES, *LISTS):
        for record in books.active(entity):
            mine = undoing.ours.get((entity, id_of(entity, record)))
            is_child = entity == key[0] and dig(record, "ParentRef", "value") == key[1]
            is_going = mine is not None and not any(warning.startswith(label_of(mine)) for warning in undoing.warnings)
            if not is_going and (is_child or key in references(record)):
                return True
    return bool(money(dig(books.get(*key), "QtyOnHand")))


def _check_name_free(undoing: Undoing, entity: str, wanted: Record) -> None:
    name = name_of(wanted)
    for rival in _PARTIES if entity in _PARTIES else (entity,):
        if any(
            name_of(other).casefold() == name.casefold() and (rival, other["Id"]) not in undoing.ours
            for other in undoing.books.active(rival)
        ):
            raise Refuse(f"Another record is now called {name}. Rename that one first.")
