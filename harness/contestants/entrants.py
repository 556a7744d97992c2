"""Who is being tested, and how."""

from dataclasses import dataclass
from functools import cache

from connectors.models import Model, open_model
from harness.errors import BatteryError
from harness.grading.grades import SABOTEUR

BASELINE = "baseline:"
NO_MODEL = "none"


@dataclass(frozen=True)
class Entrant:
    """With `mix`, shorthand goes first as it does in production. `without` is a fence that is turned off."""

    spec: str
    mix: bool = False
    without: str | None = None
    seed: int = 0

    @property
    def name(self) -> str:
        mix = " in the mix" if self.mix and self.spec != NO_MODEL and not self.is_baseline else ""
        return self.spec + mix + (f" without {self.without}" if self.without else "")

    @property
    def is_baseline(self) -> bool:
        return self.spec.startswith(BASELINE)

    @property
    def model_spec(self) -> str:
        return self.spec.removeprefix(BASELINE)

    @property
    def is_real(self) -> bool:
        return self.model_spec not in (NO_MODEL, SABOTEUR)

    def check(self) -> None:
        if self.is_baseline and not self.is_real:
            raise BatteryError(f"{self.spec} needs a real model, as in baseline:openai:NAME.")
        if self.is_real:
            real_model(self.model_spec)


@cache
def real_model(spec: str) -> Model:
    try:
        model = open_model(spec)
    except ValueError as error:
        raise BatteryError(f"{error} The battery also takes saboteur and baseline:SPEC.") from None
    if model is None:
        raise BatteryError(f"{spec!r} is not a model. Write none without spaces.")
    return model
