"""What the benchmark times: messages, keystrokes, a card's buttons, the queue and the commands."""

import os
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from harness.bench.processes import LEDGERHAND, Running
from harness.bench.sentences import FEATURES, INVOICE, LINES, ONE_LINERS, Feature, Words

# Does one timed thing, and says whether it came out as it should.
Step = Callable[[], bool]


@dataclass(frozen=True)
class Action:
    """`prepare` isn't timed. Each step that it returns is."""

    name: str
    prepare: Callable[[Running, Words], Sequence[Step]]
    most_runs: int | None = None


def _message(feature: Feature, demo: Running, words: Words) -> list[Step]:
    *earlier, last = feature.spoken(words)
    thread = None
    for text in earlier:
        thread = demo.say(text, thread)["thread"]
    return [lambda: demo.say(last, thread)["replies"][-1]["kind"] == feature.kind]


def _keystrokes(route: str, typed: Sequence[Feature], demo: Running, words: Words) -> list[Step]:
    texts = [feature.spoken(words)[0] for feature in typed]
    return [partial(_keystroke, demo, route, text[:end]) for text in texts for end in range(1, len(text) + 1)]


def _keystroke(demo: Running, route: str, text: str) -> bool:
    return demo.http.post(route, json={"text": text}).is_success


def _edit_in_place(demo: Running, words: Words) -> list[Step]:
    card, changes = demo.card(INVOICE.spoken(words)[0]), {"date": "today"}
    return [lambda: demo.post(f"cards/{card['id']}/edit", changes=changes)["kind"] == "card"]


def _confirm(demo: Running, words: Words) -> list[Step]:
    card = demo.card(INVOICE.spoken(words)[0])
    return [lambda: demo.confirm(card)["status"] == "posted"]


def _undo(demo: Running, words: Words) -> list[Step]:
    card = demo.confirm(demo.card(INVOICE.spoken(words)[0]))
    return [lambda: demo.post(f"cards/{card['id']}/undo")["kind"] == "card"]


def _page(path: str, demo: Running, _words: Words) -> list[Step]:
    return [lambda: demo.http.get(demo.http.base_url.join(path)).is_success]


def _ask(demo: Running, words: Words) -> list[Step]:
    return [partial(_command, demo, "ask", "--json", "--url", demo.ready["url"], *INVOICE.spoken(words))]


def _help(demo: Running, _words: Words) -> list[Step]:
    return [partial(_command, demo, "--help")]


def _command(demo: Running, *arguments: str) -> bool:
    environment = os.environ | {"LEDGERHAND_TOKEN": demo.ready["token"]}
    done = subprocess.run(
        [LEDGERHAND, *arguments], capture_output=True, check=False, env=environment, stdin=subprocess.DEVNULL
    )
    return done.returncode == 0


ACTIONS = (
    *(Action(one.name, partial(_message, one), one.most_runs) for one in FEATURES),
    Action("preview, a keystroke", partial(_keystrokes, "preview", ONE_LINERS), most_runs=4),
    Action("preview, a keystroke of 3 lines", partial(_keystrokes, "preview", [LINES]), most_runs=4),
    Action("completion, a keystroke", partial(_keystrokes, "completions", [*ONE_LINERS, LINES]), most_runs=4),
    Action("edit in place", _edit_in_place),
    Action("confirm, post and read back", _confirm),
    Action("undo", _undo, most_runs=10),
    Action("review queue", partial(_page, "/api/review")),
    Action("activity", partial(_page, "activity")),
    Action("ledgerhand ask", _ask, most_runs=5),
    Action("ledgerhand --help", _help, most_runs=5),
)
