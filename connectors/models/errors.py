"""How a call can fail. The messages are ours alone, since a server's own can quote the key or the prompt."""


class ModelError(Exception):
    """Its text is a plain message for a person."""


class ModelUnavailable(ModelError):
    """No reply was had. `passing` says whether the same request may work in a moment."""

    def __init__(self, message: str, *, passing: bool = False) -> None:
        super().__init__(message)
        self.passing = passing


class ModelGarbled(ModelError):
    """A reply came, and none of it can be used."""


_STATUS_MESSAGES = {
    401: "The model's service did not accept the API key. Check the key.",
    402: "The model's account is out of credit. Check its billing.",
    403: "The API key is not allowed to use this model. Check its permissions.",
    404: "The model's service doesn't know this model or address. Check the model's name and the base URL.",
    429: "The model's service is limiting requests. Try again in a minute.",
}
_STOP_MESSAGES = {
    "content_filter": "The model declined to read this message.",
    "refusal": "The model declined to read this message.",
    "length": "The model's reply was cut off. Try a shorter message.",
    "max_tokens": "The model's reply was cut off. Try a shorter message.",
    "model_context_window_exceeded": "The message is too long for the model. Try a shorter one.",
}


def status_error(status: int) -> ModelUnavailable:
    if status >= 500 or status == 408:
        return ModelUnavailable(f"The model's service is down or busy (HTTP {status}). Try again later.", passing=True)
    refused = f"The model's service refused the request (HTTP {status}). Check that the model takes a JSON schema."
    return ModelUnavailable(_STATUS_MESSAGES.get(status, refused), passing=status == 429)


def unreachable() -> ModelUnavailable:
    return ModelUnavailable("The model can't be reached. Check the connection and the base URL.", passing=True)


def too_slow() -> ModelUnavailable:
    return ModelUnavailable("The model did not answer in time. Try again in a minute.")


def unfinished(stop_reason: object) -> ModelGarbled:
    return ModelGarbled(_STOP_MESSAGES.get(str(stop_reason), "The model did not finish its reply properly."))


def not_a_reply() -> ModelGarbled:
    return ModelGarbled("What came back was not a model's reply. Check the base URL.")
