"""Stands before the practice company: fails its requests by the seed, and kills the replicas that make them."""

import random
import signal
import threading
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

import psutil
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from connectors.sandbox.planned_faults import LostReply, fail
from harness.faults.replicas import Replica, RunFailed

_WRITE_FAULTS = ("lost reply", "425", "425 after landing", "429", "503", "504 after landing", "expired token")
_READ_FAULTS = ("lost reply", "429", "503", "expired token")
_WRITE_RATE, _READ_RATE = 0.2, 0.02
# One fault in six lasts through all of the client's own retries.
_RUN_LENGTHS = (1, 1, 1, 1, 2, 4)
# A kill waits this long for its moment, and then strikes wherever the replica happens to be.
_AMBUSH_SECONDS = 3
_MOMENTS = (*["after a write landed"] * 4, *["before a write landed"] * 2, "during a read", "during token rotation", "")


class Chaos:
    def __init__(self, practice: ASGIApp, seed: int) -> None:
        self._practice, self._dice, self._aim = practice, random.Random(seed), random.Random(f"kills {seed}")
        self._coming: dict[tuple[str, bool], list[str]] = {}
        self._ambush = ""
        self._sprung = threading.Event()
        self._victim: Replica | None = None
        self.replicas: Sequence[Replica] = ()
        self.is_failing = False
        self.counts: Counter[str] = Counter()

    def kill_one(self) -> None:
        """Returns once the replica serves again."""
        self._sprung.clear()
        self._victim, moment = None, self._aim.choice(_MOMENTS)
        self._ambush = moment
        if moment:
            self._sprung.wait(_AMBUSH_SECONDS)
        else:
            time.sleep(self._aim.random() / 2)
        self._ambush = ""
        victim = self._victim or self._aim.choice(self.replicas)
        self.counts[f"kill -9 {moment if self._victim else 'at a random moment'}"] += 1
        victim.kill()
        if (status := victim.exit_status()) != -signal.SIGKILL:
            raise RunFailed(f"A replica ended by itself, with status {status}.")
        victim.start()
        victim.next_line()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        is_call, is_write = path.startswith("/v3/"), scope.get("method") == "POST"
        if path.endswith("/tokens/bearer"):
            self.counts["token rotation"] += self.is_failing
            moments = {"during token rotation"}
        elif is_call:
            moments = {"after a write landed", "before a write landed"} if is_write else {"during a read"}
        else:
            moments = set()
        if (moment := self._ambush) in moments and (victim := self._sender(scope)):
            self._ambush, self._victim = "", victim
            if not moment.startswith("before"):
                await self._practice(scope, receive, _unheard)
            victim.kill()
            self._sprung.set()
            return await Response(status_code=500)(scope, receive, send)
        if not (is_call and self.is_failing and (fault := self._next_fault(path.split("/")[3], is_write))):
            return await self._practice(scope, receive, send)
        self.counts[fault] += 1
        if fault == "lost reply" or fault.endswith("after landing"):
            await self._practice(scope, receive, _unheard)
        return await _reply_for(fault)(scope, receive, send)

    def _next_fault(self, realm: str, is_write: bool) -> str | None:
        coming = self._coming.setdefault((realm, is_write), [])
        if not coming and self._dice.random() < (_WRITE_RATE if is_write else _READ_RATE):
            coming += [self._dice.choice(_WRITE_FAULTS if is_write else _READ_FAULTS)] * self._dice.choice(_RUN_LENGTHS)
        return coming.pop() if coming else None

    def _sender(self, scope: Scope) -> Replica | None:
        for replica in self.replicas:
            with suppress(psutil.Error):
                sockets = replica.process.net_connections("tcp")
                if any(one.laddr and one.laddr.port == scope["client"][1] for one in sockets):
                    return replica
        return None


def _reply_for(fault: str) -> Response:
    if fault == "lost reply":
        return LostReply()
    if fault.startswith("504"):
        return Response("Gateway Timeout", 504)
    return fail("expire_token" if fault == "expired token" else fault[:3])


async def _unheard(_message: Message) -> None:
    pass
