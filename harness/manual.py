"""Writes docs/requests.md from the intent declarations: `python -m harness.manual > docs/requests.md`."""

from collections.abc import Iterable, Iterator

from intents.declaration import Intent, Slot
from intents.menu import MENU
from intents.request import Kind
from intents.vocabulary.english import FILLER
from payload_builders.wording import capitalized

_MOST_VERBS = 6
_MOST_CUES = 2
_HEAD = """# What you can type

Give a verb and the facts, in any order. [What the words mean](meanings.md) has the rules for amounts, dates and names.
The examples use the company in `tests/companies/harbor.json`. This page is generated from the intent declarations by
`python -m harness.manual`, and a test reads every example.

A fact with words in brackets needs one of them, or one like it, beside it."""


def manual() -> str:
    sections = [_HEAD]
    for title, reads in (("Requests", False), ("Questions", True)):
        sections.append(f"## {title}")
        sections += ["\n".join(_section(intent)) for intent in MENU.values() if intent.reads is reads]
    return "\n\n".join(sections)


def _section(intent: Intent) -> Iterator[str]:
    yield from (f"### {capitalized(intent.label)}", "", "```text", *intent.examples, "```", "")
    yield f"- Verbs: {_coded(intent.verbs[:_MOST_VERBS])}"
    if intent.slots:
        yield f"- Facts: {', '.join(map(_fact, intent.slots))}"


def _fact(slot: Slot) -> str:
    cues = sorted(dict.fromkeys((*slot.cues, *slot.after)), key=lambda cue: cue in FILLER)[:_MOST_CUES]
    needs_cue = cues and (slot.kind in (Kind.FLAG, Kind.TEXT) or not slot.bare)
    return f"{slot.label} ({_coded(cues)})" if needs_cue else slot.label


def _coded(phrases: Iterable[str]) -> str:
    return ", ".join(f"`{phrase}`" for phrase in phrases)


if __name__ == "__main__":
    print(manual())
