"""A results folder. Each run is appended as it ends, so a battery that is cut off loses only those under way."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from harness.contestants.entrants import Entrant
from harness.errors import BatteryError
from harness.transcript import Transcript


class Plan(BaseModel):
    """What was set out to be run, which tells a finished battery from one that was cut off."""

    entrants: list[Entrant]
    scenarios: list[str]
    runs: int
    prices: list[str] = []
    is_live: bool = False


class Results:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._plan, self._transcripts = folder / "plan.json", folder / "transcripts.jsonl"

    def begin(self, plan: Plan, *, continues: bool) -> None:
        """A new battery moves the last one's files to `previous`."""
        self.folder.mkdir(parents=True, exist_ok=True)
        if continues and self._plan.exists():
            earlier = self.plan()
            if earlier.is_live != plan.is_live or earlier.entrants[0].seed != plan.entrants[0].seed:
                raise BatteryError(
                    f"The runs in {self.folder} had another --seed or --live. Repeat it, or start afresh."
                )
        elif self._plan.exists():
            (self.folder / "previous").mkdir(exist_ok=True)
            for name in ("plan.json", "transcripts.jsonl", "report.json", "report.html", "junit.xml"):
                with suppress(FileNotFoundError):
                    (self.folder / name).replace(self.folder / "previous" / name)
        self._plan.write_text(plan.model_dump_json(indent=1), encoding="utf-8")
        self._transcripts.touch()

    def plan(self) -> Plan:
        try:
            return Plan.model_validate_json(self._plan.read_bytes())
        except (OSError, ValidationError):
            raise BatteryError(f"{self.folder} holds no battery. Give the folder that `run --out` wrote.") from None

    def add(self, transcript: Transcript) -> None:
        with self._transcripts.open("a", encoding="utf-8") as file:
            # The break comes first, so that a line cut short by a crash spoils no other.
            file.write("\n" + transcript.model_dump_json(exclude_defaults=True))

    def everything(self) -> Iterator[Transcript]:
        for line in self._transcripts.read_bytes().split(b"\n"):
            with suppress(ValidationError):
                yield Transcript.model_validate_json(line)

    def latest(self) -> dict[tuple[str, str, int], Transcript]:
        return {transcript.key: transcript for transcript in self.everything()}
