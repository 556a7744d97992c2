"""The model's part in a conversation, through Anthropic's SDK against a scripted server."""

import json
from contextlib import ExitStack

import pytest

from app.conversation import opinions
from app.conversation.turn import Failure, Question, Staged
from intents.menu import MENU
from intents.proposal import PROMPT, SCHEMA, Proposal, Proposed, reply_for
from tests.chat import Chat
from tests.connectors.model_server import KEY, Reply, model_server

INVOICE = {"customer": "Kestrel", "amount": "900", "item": "consulting"}


def reading(intent="invoice", chatter=("Gloomy weather here",), unhandled=(), **quotes):
    return reply_for(Proposal((Proposed(intent, tuple((quotes or INVOICE).items())),), chatter, unhandled))


CHATTY = "Gloomy weather here. Invoice Kestrel 900 for consulting"
RIGHT = reading()


@pytest.fixture
def scripted(monkeypatch):
    """`scripted(*replies)` gives a chat, whose `requests` are what the model was sent."""
    with ExitStack() as stack:

        def start(*replies, **context):
            server = stack.enter_context(model_server(replies))
            chat = Chat(model=server.open(monkeypatch), **context)
            chat.requests = server.requests
            return chat

        yield start


def kinds(replies):
    return [type(reply) for reply in replies]


def test_a_chatty_request_becomes_a_card_that_shows_what_it_left_out(scripted):
    chat = scripted(RIGHT, {"score": 0.95})
    (card,) = chat.say(CHATTY)
    assert card.plan.writes == Chat().card("inv kestrel 900 consulting").writes
    assert [one.text for one in card.said[0] if one.field == "unused"] == ["Gloomy weather here"]
    assert (card.read_by, card.plan.warnings) == ("anthropic:claude-haiku-5-5", ())
    assert (chat.turn.model_calls, chat.turn.input_tokens, chat.turn.output_tokens) == (2, 240, 60)


def test_shorthand_calls_no_model(scripted):
    chat = scripted()
    chat.card("inv kestrel 900 consulting")
    assert not chat.requests


@pytest.mark.parametrize(
    "garbage",
    ["no JSON", {"intents": "invoice"}, reading("launch"), reading(**INVOICE | {"item": "CFO Advisory"})],
    ids=["text", "shape", "intent", "invented"],
)
def test_a_malformed_or_ungrounded_reply_is_sent_back_once(scripted, garbage):
    chat = scripted(garbage, RIGHT, {"score": 1})
    assert kinds(chat.say(CHATTY)) == [Staged]
    assert chat.requests[1].user.startswith(f"{CHATTY}\n\n(Your last reply was refused.")

    chat = scripted(garbage, garbage, RIGHT)
    assert kinds(chat.say(CHATTY)) == [Failure, Question]
    assert len(chat.requests) == 2


@pytest.mark.parametrize(
    "reply",
    [
        reading("estimate", ("Gloomy weather here",)),
        reading(chatter=("Gloomy weather here", "900"), customer="Kestrel", item="consulting"),
        reading(chatter=()),
        reading(chatter=(), unhandled=("Gloomy weather here",)),
    ],
    ids=["another verb", "a figure missed", "a clause missed", "a clause unhandled"],
)
def test_any_other_objection_is_a_question_with_no_retry(scripted, reply):
    chat = scripted(reply, RIGHT)
    assert "Gloomy weather here" in chat.question(CHATTY).text
    assert len(chat.requests) == 1


def test_after_an_outage_the_reply_says_so_and_shorthand_goes_ahead(scripted):
    chat = scripted(Reply(status=401))
    failure, _question = chat.say(CHATTY)
    assert "API key" in failure.text
    assert KEY not in failure.text
    assert chat.payload("Leave it out")["Line"][0]["Amount"] == 900


def test_with_the_model_first_shorthand_is_no_fallback(scripted):
    chat = scripted(reading("estimate", ()), asks_model_first=True)
    assert chat.stages_nothing("inv Kestrel 900 consulting")


@pytest.mark.parametrize(
    ("score", "warnings"),
    [({"score": 0.6}, 0), ({"score": 0.59}, 1), ({"score": 0.2}, 1), ({"score": "high"}, 0), (Reply(status=400), 0)],
)
def test_a_low_match_score_is_a_warning_and_a_failed_check_is_no_score(scripted, score, warnings):
    assert len(scripted(RIGHT, score).card(CHATTY).warnings) == warnings


def test_a_very_low_match_score_makes_the_card_a_question(scripted):
    chat = scripted(RIGHT, {"score": 0.19})
    question = chat.question(CHATTY)
    assert "Gloomy weather here" in question.text
    assert question.preselected is None
    chat.card("Yes, stage it")
    assert len(chat.requests) == 2


def test_a_match_check_that_stalls_is_given_up(scripted, monkeypatch):
    monkeypatch.setattr(opinions, "_SECONDS", 0.1)
    assert not scripted(RIGHT, Reply(stall=True)).card(CHATTY).warnings


@pytest.mark.parametrize(
    ("text", "clause"),
    [
        ("Invoice Kestrel 900 for consulting. Charity gig", "Charity gig"),
        ("Their sister firm covers. Invoice Kestrel 900 for consulting", "Their sister firm covers"),
        ("Invoice Kestrel 900 for consulting gratis", "gratis"),
    ],
)
def test_chatter_that_may_be_a_rider_is_asked_about_with_the_models_view_preselected(scripted, text, clause):
    question = scripted(reading(chatter=(clause,)), {"score": 1}).question(text)
    assert question.choices[question.preselected] == "Leave it out"


def test_a_quote_can_not_cut_a_figure(scripted):
    chat = scripted(reading(chatter=("lakh",), **INVOICE | {"amount": "5"}), asks_model_first=True)
    assert chat.payload("inv Kestrel 5 lakh consulting")["Line"][0]["Amount"] == 500_000


def test_a_cue_outranks_the_model(scripted):
    chat = scripted(reading(**INVOICE, date="7/10", due_date="6/10"), asks_model_first=True)
    payload = chat.payload("inv Kestrel 900 consulting dated 6/10 due 7/10")
    assert (payload["TxnDate"], payload["DueDate"]) == ("2026-06-10", "2026-07-10")


def test_what_only_the_model_decides_is_asked_once_and_costs_one_key(scripted):
    chat = scripted(reading(chatter=(), **INVOICE, due_date="7/20"))
    question = chat.question("Invoice Kestrel 900 for consulting, deadline 7/20")
    assert "“7/20” is the due date" in question.text
    payload = chat.payload(question.choices[question.preselected])
    assert (payload["TxnDate"], payload["DueDate"]) == ("2026-06-15", "2026-07-20")


def test_preselection_sees_only_the_phrase_and_the_choices(scripted):
    def pick(request):
        return {"choice": next(at for at, row in enumerate(request.user.splitlines()) if "Housing" in row)}

    chat = scripted(pick)
    chat.card("inv sitwell enterprises 777 senior consulting")
    question = chat.question("inv sitwell 1800 consulting")
    assert "Sitwell Housing" in question.choices[question.preselected]
    (request,) = chat.requests
    assert request.user.splitlines()[0] == "Phrase: sitwell"
    assert not any(seen in request.system + request.user for seen in ("777", "1800", "1020", "2,025", "onsulting"))


def test_the_model_sees_the_message_and_the_open_draft_and_nothing_of_the_books(scripted):
    chat = scripted(RIGHT, {"score": 1})
    chat.card("inv zephyr 640 audit support")
    chat.card(CHATTY)
    asked, checked = chat.requests
    assert (asked.system, asked.schema) == (PROMPT, SCHEMA)
    assert asked.user == f"(Open draft: invoice, customer=zephyr, amount=640, item=audit support)\n{CHATTY}"
    assert asked.body["system"][0]["cache_control"] == {"type": "ephemeral"}
    assert CHATTY in checked.user
    assert "zephyr" not in checked.user.lower()


def test_the_prompt_and_schema_hold_the_whole_menu_in_2500_tokens():
    assert all(f"\n{name}: " in PROMPT for name, intent in MENU.items() if not intent.is_shorthand_only)
    # Claude's tokenizer isn't published. SmolLM2's takes 3.8 characters a token of this text.
    assert len(PROMPT + json.dumps(SCHEMA)) / 3.7 <= 2500
