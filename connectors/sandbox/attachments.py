"""`POST /upload`: a file and the records that it is attached to. Only its size is kept."""

from dataclasses import replace
from email import message_from_bytes, policy
from typing import TYPE_CHECKING

from connectors.sandbox import kinds
from connectors.sandbox.company import Company
from connectors.sandbox.errors import Fault, missing, not_found
from connectors.sandbox.values import Record

if TYPE_CHECKING:
    from connectors.sandbox.api import Call


def upload(company: Company, call: "Call") -> Record:
    """QuickBooks puts a refusal inside a reply of 200."""
    try:
        return {"AttachableResponse": [{"Attachable": _attached(company, call)}]}
    except Fault as fault:
        return {"AttachableResponse": [fault.body()]}


def _attached(company: Company, call: "Call") -> Record:
    message = message_from_bytes(f"Content-Type: {call.content_type}\r\n\r\n".encode() + call.body, policy=policy.HTTP)
    parts = {
        part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
        for part in message.iter_parts()
    }
    described, content = parts.get("file_metadata_01"), parts.get("file_content_01")
    if not isinstance(described, bytes) or not isinstance(content, bytes):
        raise missing("file_metadata_01 and file_content_01")
    sent = replace(call, body=described).json()
    links = sent.get("AttachableRef") or []
    for link in (one["EntityRef"] for one in links):
        if not company.find(kinds.entity_named(link["type"]) or "", link["value"]):
            raise not_found()
    record = sent | {"Size": len(content), "AttachableRef": [{"IncludeOnSend": False} | link for link in links]}
    return company.insert("Attachable", record)
