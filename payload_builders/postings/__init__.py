"""The debits and credits that a write will cause, worked out from its payload before anything is sent."""

from payload_builders.postings.effects import Posting, left_to_quickbooks, net_postings, postings

__all__ = ["Posting", "left_to_quickbooks", "net_postings", "postings"]
