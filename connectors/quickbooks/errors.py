"""The four ways a call can fail. They differ in what the caller may conclude about the books."""


class QuickBooksError(Exception):
    """Its text is a plain message for a person. `intuit_tid` is the trace ID that Intuit's support asks for."""

    def __init__(self, message: str, *, intuit_tid: str | None = None) -> None:
        super().__init__(message)
        self.intuit_tid = intuit_tid


class Rejected(QuickBooksError):
    """Refused, and nothing changed. `code` is Intuit's, or empty when the request could not even be sent."""

    def __init__(self, message: str, *, code: str = "", intuit_tid: str | None = None) -> None:
        super().__init__(message, intuit_tid=intuit_tid)
        self.code = code


class Unauthorized(QuickBooksError):
    """Nothing changed, and nothing will until someone reconnects the company."""


class GrantRefused(Unauthorized):
    """Intuit says that the refresh token or the authorization code is dead."""


class Unavailable(QuickBooksError):
    """Nothing changed, and the same request may work later."""


class OutcomeUnknown(QuickBooksError):
    """A write may have landed. Repeat it only with the same request ID."""
