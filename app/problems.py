"""Why a person's request is refused. Each one's text says what to do, and `status` is its HTTP status."""


class Problem(Exception):
    status = 422


class SignedOut(Problem):
    status = 401


class Forbidden(Problem):
    status = 403


class NotFound(Problem):
    """Also stands for what exists and is not this person's to see."""

    status = 404


class Conflict(Problem):
    """The present state doesn't allow it."""

    status = 409


class TooMany(Problem):
    status = 429

    def __init__(self, message: str, retry_after_seconds: int) -> None:
        super().__init__(message)
        self.retry_after_seconds = retry_after_seconds
