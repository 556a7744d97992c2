"""Shows each reply, and asks the person at the terminal for answers and confirmations."""

from pathlib import Path
from urllib.parse import urlencode

import typer
from rich.console import Console

from app import exact_json
from app.cli.asking.remote import Json, Remote, RemoteError
from app.cli.asking.showing import show_outcome, show_reply
from app.cli.asking.text import plain, printable


class Dialogue:
    """Unless `is_attended`, it stages and never confirms. `hold` and `relay` say whether all went well."""

    def __init__(self, remote: Remote, thread: str | None, *, is_attended: bool) -> None:
        self._remote = remote
        self._thread = thread
        self._is_attended = is_attended
        self._console = Console(highlight=False)
        self._tables: list[Json] = []

    def relay(self, text: str) -> bool:
        response = self._send(text)
        typer.echo(exact_json.dumps(response))
        return not any(map(_is_trouble, response["replies"]))

    def hold(self, text: str) -> bool:
        """Questions come first, since an answer may revise a card."""
        cards: dict[str, Json] = {}
        went_well, message = True, text
        while True:
            response = self._send(message)
            self._thread, replies = response["thread"], response["replies"]
            for reply in replies:
                if reply["kind"] == "card":
                    cards.pop(reply["replaces"], None)
                    cards[reply["id"]] = reply
                else:
                    self._show(reply)
            went_well &= not any(map(_is_trouble, replies))
            questions = [reply for reply in replies if reply["kind"] == "question"]
            if not questions or not (message := self._answer(questions[-1])):
                break
        reviews = [self._review(card) for card in cards.values()]
        return went_well and all(reviews)

    def save_table(self, path: Path) -> None:
        """The longest of the tables that were given, with all of its rows."""
        if not self._tables:
            raise RemoteError(f"The reply has no table, so {path} was not written.")
        content = self._remote.csv_of(max(self._tables, key=lambda table: table["count"]))
        try:
            path.write_bytes(content)
        except OSError as error:
            raise RemoteError(f"{path} could not be written: {error.strerror}.") from error
        typer.echo(printable(f"Saved {path}."), err=True)

    def _send(self, text: str) -> Json:
        response = self._remote.send(text, self._thread)
        self._tables += [table for reply in response["replies"] for table in reply.get("tables", ())]
        return response

    def _answer(self, question: Json) -> str:
        """Empty if there is no answer for now."""
        choices, preselected = question["choices"], question["preselected"]
        default = "" if preselected is None else str(preselected + 1)
        typed = typer.prompt("Answer", default, show_default=bool(default)).strip() if self._is_attended else ""
        if not typed:
            self._note(f'To answer: ledgerhand ask --company {self._remote.company} --thread {self._thread} "…"')
        return str({str(number): choice for number, choice in enumerate(choices, 1)}.get(typed, typed))

    def _review(self, card: Json) -> bool:
        self._show(card)
        question = printable(f"Post this to {card['view']['company']}?")
        if card["status"] != "staged":
            self._note("Auto-approve confirmed it.")
        elif not (self._is_attended and typer.confirm(question)):
            self._note(f"Not posted. It waits in the panel: {self._link()}")
            return True
        card = self._remote.confirm(card)
        self._console.print(show_outcome(card))
        if card["fresh"]:
            return self._review(card["fresh"])
        if card["status"] != "posted":
            self._note(f"Deal with it in the panel: {self._link()}")
        return bool(card["status"] == "posted")

    def _link(self) -> str:
        return f"{self._remote.url}/#{urlencode({'company': self._remote.company, 'thread': self._thread})}"

    def _show(self, reply: Json) -> None:
        self._console.print(show_reply(reply, self._console.width))

    def _note(self, text: str) -> None:
        self._console.print(plain(text), soft_wrap=True)


def _is_trouble(reply: Json) -> bool:
    return reply["kind"] in ("refusal", "error")
