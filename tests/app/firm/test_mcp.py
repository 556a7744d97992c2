"""The MCP endpoint, through the official client."""

import asyncio

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from connectors.sandbox import builtin_company
from tests.app.firm.office import office_in
from tests.app.running import TODAY, exact
from tests.app.scripted import company

INVOICE = "inv for bluth 3k recurring services 5/5/26"


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    companies = [builtin_company(TODAY), company("9200", "Birch Works")]
    with office_in(tmp_path_factory.mktemp("data"), engine=None, companies=companies) as office:
        yield office


def assisted(office, token, work, **options):
    async def run():
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, verify=False) as http,
            Client(streamable_http_client(f"{office.url}/mcp", http_client=http), **options) as assistant,
        ):
            return await work(assistant)

    return asyncio.run(run())


def called(office, token, tool, **arguments):
    return assisted(office, token, lambda assistant: assistant.call_tool(tool, arguments))


@pytest.mark.parametrize("options", [{}, {"mode": "legacy"}])
def test_there_are_three_tools_and_none_confirms(office, options):
    listed = assisted(office, office.books.token, lambda assistant: assistant.list_tools(), **options)
    assert [tool.name for tool in listed.tools] == ["list_companies", "send_message", "get_card"]


def test_an_assistant_asks_and_stages_but_only_a_person_posts(office):
    office.set(auto_approve_up_to="1000000")
    owner, before = office.hire("admin"), len(office.books.records("Invoice"))
    token = owner.token("assistant", "desk")

    def say(text, thread=""):
        return called(office, token, "send_message", company=office.first, text=text, thread=thread).structured_content

    (listed,) = called(office, token, "list_companies").structured_content["companies"]
    assert (listed["id"], listed["role"]) == (office.first, "bookkeeper")
    assert say("overdue invoices")["replies"][0]["tables"][0]["rows"]
    turn = say(INVOICE)
    (card,) = turn["replies"]
    stored = owner.get(f"{office.here}/cards/{card['id']}")
    for words in ("confirm", "yes, post it"):
        say(words, turn["thread"])
    assert (card["status"], card["amount"], stored["digest"] in str(turn)) == ("staged", "3000.00", False)
    direct = office.browser(token).post(f"{office.here}/cards/{card['id']}/confirm", json={"digest": stored["digest"]})
    assert (direct.status_code, len(office.books.records("Invoice"))) == (401, before)

    exact(owner.act(stored, "confirm"))
    assert (
        called(office, token, "get_card", company=office.first, card=card["id"]).structured_content["status"]
        == "posted"
    )
    assert owner.get(f"{office.here}/activity", card=card["id"])["entries"][-1]["via"] == "assistant “desk”"


def test_an_assistant_has_no_more_than_its_person(office):
    token = office.hire("viewer").token("assistant")
    refused = called(office, token, "send_message", company=office.first, text=INVOICE).structured_content
    elsewhere = called(office, token, "send_message", company=office.second, text="overdue invoices")
    assert (refused["replies"][0]["kind"], elsewhere.is_error) == ("refusal", True)
    assert "no such company" in elsewhere.content[0].text
