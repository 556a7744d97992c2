"""A scripted model on loopback that speaks both Anthropic's and OpenAI's protocol.

with model_server([{"score": 1}, Reply(status=529)]) as server:
    model = server.open(monkeypatch, "anthropic")
    ...
    server.requests[0].user
"""

import asyncio
import json
from contextlib import contextmanager
from dataclasses import dataclass, field

from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from connectors.models import open_model
from tests.servers import serve

KEY = "dummy-model-key"


@dataclass
class Reply:
    """`content` is the model's text, or a dict for its JSON. `body` replaces the whole HTTP body."""

    content: object = ""
    stop: str | None = None
    status: int = 200
    headers: dict = field(default_factory=dict)
    body: str | None = None
    stall: bool = False  # Trickles spaces for as long as the server runs.


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def system(self):
        return self.body["system"][0]["text"] if "system" in self.body else self.body["messages"][0]["content"]

    @property
    def user(self):
        return self.body["messages"][-1]["content"]

    @property
    def schema(self):
        if "output_config" in self.body:
            return self.body["output_config"]["format"]["schema"]
        return self.body["response_format"]["json_schema"]["schema"]


@dataclass
class ModelServer:
    replies: list
    requests: list = field(default_factory=list)
    url: str = ""
    closing: bool = False

    @property
    def environment(self):
        """The variables that point both vendors' clients here."""
        keys = {"ANTHROPIC_API_KEY": KEY, "OPENAI_API_KEY": KEY}
        return {**keys, "ANTHROPIC_BASE_URL": self.url, "OPENAI_BASE_URL": f"{self.url}/v1"}

    def open(self, monkeypatch, vendor="anthropic", name="claude-haiku-5-5"):
        for variable, value in self.environment.items():
            monkeypatch.setenv(variable, value)
        return open_model(f"{vendor}:{name}")

    async def answer(self, http):
        request = Request(http.url.path, dict(http.headers), await http.json())
        self.requests.append(request)
        reply = self.replies.pop(0) if self.replies else Reply(status=400)
        reply = reply(request) if callable(reply) else reply
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        if reply.stall:
            return StreamingResponse(self._trickle(), media_type="application/json")
        if reply.body is not None:
            return Response(reply.body, reply.status, reply.headers, "application/json")
        if reply.status != 200:
            # Real services quote the key in their errors.
            error = {"type": "error", "error": {"type": "api_error", "message": f"Failed for the key {KEY}"}}
            return JSONResponse(error, reply.status, reply.headers)
        text = reply.content if isinstance(reply.content, str) else json.dumps(reply.content)
        shape = _message if request.path.endswith("/messages") else _chat_completion
        return JSONResponse(shape(request.body["model"], text, reply.stop))

    async def _trickle(self):
        while not self.closing:
            yield " "
            await asyncio.sleep(0.02)


@contextmanager
def model_server(replies=()):
    """Each reply is a dict, a text, a Reply, or a function from the Request to one. Past the last, it answers 400."""
    server = ModelServer(list(replies))
    routes = [Route(path, server.answer, methods=["POST"]) for path in ("/v1/messages", "/v1/chat/completions")]
    with serve(Starlette(routes=routes)) as server.url:
        try:
            yield server
        finally:
            server.closing = True


def _message(model, text, stop):
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": [{"type": "thinking", "thinking": "{}", "signature": "x"}, {"type": "text", "text": text}],
        "stop_reason": stop or "end_turn",
        "usage": {"input_tokens": 20, "cache_read_input_tokens": 100, "output_tokens": 30},
    }


def _chat_completion(model, text, stop):
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": stop or "stop"}
    return {"model": model, "choices": [choice], "usage": {"prompt_tokens": 120, "completion_tokens": 30}}
