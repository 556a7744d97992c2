"""What several routes take and give."""

from typing import Annotated, Any

from fastapi import Response
from pydantic import AfterValidator, StringConstraints

from app import exact_json


class ExactJSON(Response):
    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return exact_json.dumps(content).encode()


Id = Annotated[str, StringConstraints(max_length=100, pattern=r"^[\w-]*$")]
Secret = Annotated[str, StringConstraints(max_length=1024)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100, pattern=r"^\P{Cc}*$")]
Note = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000, pattern=r"^[^\x00]*$")]
Email = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=254, pattern=r"^[^@\s\p{C}]+@[^@\s\p{C}]+$"),
    AfterValidator(str.casefold),
]
