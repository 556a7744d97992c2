"""Tells an open page that something has changed. Pages ask every second, so the usual answer is one query."""

from fastapi import APIRouter

from app.api.access import Anyone
from app.api.shapes import ExactJSON, Id
from app.store import activity, review

router = APIRouter(prefix="/api")


@router.get("/live")
def read_changes(caller: Anyone, since: Id = "", thread: Id = "") -> ExactJSON:
    """Gives only `version` while that is still `since`. `queue` and `thread` change when their cards do."""
    with caller.database.reading() as db:
        version = activity.version(db, caller.seats.keys())
        if version == since:
            return ExactJSON({"version": version})
        wanted = review.Filter(caller.seats.keys())
        return ExactJSON(
            {
                "version": version,
                "counts": review.counts(db, wanted),
                "queue": review.stamp_of_queue(db, wanted),
                "thread": review.stamp_of_thread(db, wanted, thread) if thread else None,
            }
        )
