"""A thread whose files and contracts are given as text, and which remembers what was posted from them."""

from copy import deepcopy
from dataclasses import replace

from app.conversation.turn import Question, Staged
from app.sources.providers.sheets import grid_of
from connectors.cells import read_tabs
from payload_builders.contracts.contracts import OPTIONAL, REQUIRED, Listing
from payload_builders.plan import Answer
from tests.chat import Chat


def grid(content, name="rows.csv"):
    return grid_of(name, read_tabs(content if isinstance(content, bytes) else content.encode())[0].rows, "api/rows")


class Rows(Chat):
    def __init__(self, content=None, *, contracts=None, books="harbor"):
        self.content, self.contracts, self.marked, self.signed = content, contracts, {}, []
        sources = {
            "grids": lambda id: [grid(self.content)],  # noqa: A006
            "sheet_tabs": lambda: None,
            "marked": lambda of: self.marked.get(of, {}),
            "contracts": self._listing,
            "sign_offs": lambda: self.signed,
        }
        super().__init__(books, sources=sources, files=("1",) if content else ())

    def through(self, text, *answers):
        """Confirms the mapping and gives the answers. Returns the plan, if any, and what was said of the rows."""
        replies = self.say(text)
        for answer in answers:
            replies = self._past_mapping(replies)
            assert isinstance(replies[-1], Question), replies
            replies = self.say(answer)
        replies = self._past_mapping(replies)
        assert isinstance(replies[-1], Staged | Answer), replies
        self.plan = replies[-1].plan if isinstance(replies[-1], Staged) else None
        return self.plan, next((one for one in replies if isinstance(one, Answer)), None)

    def asked(self, text):
        reply = self._past_mapping(self.say(text))[-1]
        assert isinstance(reply, Question), reply
        return reply

    def post(self):
        books, self.drafts = self.context.books, []
        for mark in self.plan.marks:
            write, record_id = (
                self.plan.writes[mark.write],
                str(9000 + sum(map(len, self.marked.values())) * 200 + mark.write),
            )
            books = books.with_changes({write.entity: [deepcopy(write.payload) | {"Id": record_id, "TotalAmt": 1}]})
            self.marked.setdefault(mark.kind, {}).setdefault(mark.key, []).append((write.entity, record_id))
        self.context = replace(self.context, books=books)

    def _past_mapping(self, replies):
        is_mapping = isinstance(replies[-1], Question) and "with these columns?" in replies[-1].text
        return self.say("yes") if is_mapping else replies

    def _listing(self):
        if self.contracts is None:
            return None
        found = grid(self.contracts, "contracts.csv")
        return Listing(found, {name: found.headings[at] for name, at in found.suggested(REQUIRED | OPTIONAL).items()})


def held(answer):
    return {row.cells[0]: row.cells[-1] for table in answer.tables for row in table.rows}


def entries(plan):
    """(party, date, amounts) of each transaction."""
    payloads = [write.payload for write in plan.writes if "TxnDate" in write.payload]
    parties = ("CustomerRef", "VendorRef", "EntityRef")
    return [
        (
            next((one[party]["name"] for party in parties if party in one), None),
            one["TxnDate"],
            [str(line["Amount"]) for line in one["Line"]],
        )
        for one in payloads
    ]
