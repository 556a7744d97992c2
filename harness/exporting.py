"""Turns a real conversation into a scenario. Its cards are applied to a practice company, to see what they do."""

import os
from contextlib import closing
from datetime import date
from pathlib import Path
from urllib.parse import quote
from uuid import uuid4

import httpx2
import simplejson

from app.posting.references import filled
from connectors.quickbooks import QuickBooksError
from connectors.sandbox import CompanyFileError
from harness import library
from harness.errors import BatteryError
from harness.grading.facts import Record, changes_between
from harness.rigs.practice import PracticeRig
from harness.scenario import Write
from harness.transcript import Change

_LABELLED = {field.alias or name for name, field in Write.model_fields.items()}
_MOST_FIGURES = 3


def fetch_thread(url: str, token: str, thread: str) -> Record:
    try:
        with httpx2.Client(base_url=f"{url.rstrip('/')}/api", headers={"Authorization": f"Bearer {token}"}) as http:
            for company in http.get("companies").raise_for_status().json()["companies"]:
                response = http.get(f"companies/{company['id']}/threads/{quote(thread, safe='')}")
                if response.status_code != httpx2.codes.NOT_FOUND:
                    found = dict(simplejson.loads(response.raise_for_status().text, use_decimal=True))
                    for file in (file for message in found["messages"] for file in message.get("files") or ()):
                        download = http.get(f"companies/{company['id']}/uploads/{quote(file['id'], safe='')}")
                        file["content"] = download.raise_for_status().content
                    return found
    except (httpx2.HTTPError, httpx2.InvalidURL, ValueError, KeyError):
        raise BatteryError(f"The service at {url} gave no thread. Check the address and the token.") from None
    raise BatteryError(f"No company there has the thread {thread}. Check its ID.")


def export(thread: Record, company_file: Path, today: str, out: Path) -> None:
    if out.exists():
        raise BatteryError(f"{out} exists already. Choose another name.")
    messages = [message for message in thread["messages"] if message["text"]]
    posted = [[one for one in message["replies"] if one.get("status") == "posted"] for message in messages]
    last = messages[-1]["replies"]
    cards = [one for one in last if one["kind"] == "card"]
    # Up to the last message that was posted, the thread is the setting. The rest is what is tested.
    start = max((at + 1 for at, found in enumerate(posted[:-1]) if found), default=0)
    is_one_step_each = all(posted[:start])
    turns = [_turn(message, f"{out.stem}-{at}", out.parent) for at, message in enumerate(messages, 1)]
    if start and is_one_step_each and not any("attach" in turn for turn in turns[:start]):
        scenario: Record = {"given": [turn["say"] for turn in turns[:start]], "say": _short(turns[start:])}
        setting, tested = [card for found in posted[:start] for card in found], cards
    else:
        earlier = [
            turn | {"confirm": "true"} if found else turn for turn, found in zip(turns, posted[:-1], strict=False)
        ]
        scenario = {"say": _short([*earlier, turns[-1]])}
        setting, tested = [], [*(card for found in posted[:-1] for card in found), *cards]
    if writes := [_label(change) for change in _effects(company_file, today, setting, tested)]:
        scenario["writes"] = writes
    else:
        figures = _figures(last)
        scenario |= {"holds": figures} if figures else {"stages_nothing": "true"}
    company = os.path.relpath(company_file.with_suffix(""), out.parent)
    document = {"company": company, "today": today, "scenarios": [{"id": f"thread-{thread['thread'][:8]}"} | scenario]}
    out.write_text(library.as_yaml(document), encoding="utf-8")


def _turn(message: Record, stem: str, folder: Path) -> Record:
    """Saves the message's file, if it has one, under a name of ours."""
    files = message.get("files") or []
    if len(files) > 1:
        raise BatteryError(f"“{message['text']}” came with several files, and a scenario's turn can have only one.")
    if not files:
        return {"say": message["text"]}
    saved = folder / f"{stem}{Path(files[0]['name']).suffix}"
    with saved.open("xb") as file:
        file.write(files[0]["content"])
    return {"say": message["text"], "attach": saved.name}


def _short(turns: list[Record]) -> list[Record | str]:
    return [turn if len(turn) > 1 else turn["say"] for turn in turns]


def _effects(company_file: Path, today: str, setting: list[Record], tested: list[Record]) -> list[Change]:
    try:
        with closing(PracticeRig(library.company_at(str(company_file)), date.fromisoformat(today))) as rig:
            _apply(rig, setting)
            before = rig.books()
            _apply(rig, tested)
            return changes_between(before, rig.books())
    except QuickBooksError as error:
        raise BatteryError(f"A card doesn't fit {company_file}: {error} Give the company as it was then.") from None
    except CompanyFileError as error:
        raise BatteryError(str(error)) from None
    except ValueError:
        raise BatteryError(f"{today} is not a day. Write it as 2026-06-15.") from None


def _apply(rig: PracticeRig, cards: list[Record]) -> None:
    for card in cards:
        made: list[str] = []
        # An attachment comes last, and changes nothing that is graded.
        for write in (one for one in card["writes"] if one["entity"] != "Attachable"):
            payload, target = filled(write["payload"], made), filled(write.get("target"), made)
            record = rig.quickbooks.write(
                write["entity"], write["operation"], payload, request_id=uuid4().hex, target=target
            )
            made.append(record.get("Id", ""))


def _label(change: Change) -> Record:
    label: Record = {"entity": change.entity}
    if change.operation != "create":
        label |= {"operation": change.operation, "target": change.target}
    if change.operation in ("create", "update"):
        names = [name for name in {**change.after, **change.before} if name in _LABELLED]
        label |= {
            name: change.after.get(name, "") for name in names if change.after.get(name) != change.before.get(name)
        }
    if "lines" in label:
        label["lines"] = [{name: value for name, value in line.items() if name != "id"} for line in label["lines"]]
    return label


def _figures(replies: list[Record]) -> list[str]:
    """The last figures of an answer's tables, which are its totals."""
    cells = [
        cell
        for reply in replies
        for table in reply.get("tables", ())
        for row in table["rows"]
        for cell, is_numeric in zip(row["cells"], table["numeric"], strict=False)
        if cell and is_numeric
    ]
    return list(dict.fromkeys(cells[-_MOST_FIGURES:]))
