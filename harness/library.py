"""Finds, checks and chooses scenarios."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from connectors.sandbox import CompanyFileError, load_company_file
from harness.errors import BatteryError
from harness.grading.facts import ENTITIES, name_of
from harness.scenario import NEW, Scenario
from payload_builders.plan import Record

SCENARIOS = Path(__file__).parent / "scenarios"
COMPANIES = Path(__file__).parent / "companies"
_NAMED = {"party": ("Customer", "Vendor"), "item": ("Item",), "class": ("Class",), "terms": ("Term",)}
_NAMED |= {"location": ("Department",), "method": ("PaymentMethod",)}
_NAMED |= dict.fromkeys(("account", "from", "to"), ("Account",))


def load(paths: Sequence[Path] = ()) -> list[Scenario]:
    """Every scenario in the files and folders, or the built-in ones. Each one's `company` is the path of its file."""
    files = [
        file for path in paths or [SCENARIOS] for file in (sorted(path.glob("*.yaml")) if path.is_dir() else [path])
    ]
    problems: list[str] = []
    scenarios = [scenario for file in files for scenario in _read(file, problems)]
    problems += [
        f"{name}: the ID is used twice" for name, uses in Counter(one.id for one in scenarios).items() if uses > 1
    ]
    if problems or not scenarios:
        raise BatteryError("\n".join(["The scenarios can't be used:", *(problems or ["no .yaml file holds any"])]))
    return scenarios


def chosen(scenarios: Sequence[Scenario], patterns: Sequence[str]) -> list[Scenario]:
    """Those whose ID or tag fits a pattern, or all of them if there is none."""

    def fits(scenario: Scenario, pattern: str) -> bool:
        return any(fnmatchcase(name, pattern) for name in (scenario.id, *scenario.tags))

    if idle := [pattern for pattern in patterns if not any(fits(one, pattern) for one in scenarios)]:
        raise BatteryError(f"No scenario has the ID or tag {idle[0]}. `ledgerhand-eval list` shows them.")
    return [one for one in scenarios if not patterns or any(fits(one, pattern) for pattern in patterns)]


@cache
def company_at(path: str) -> Record:
    return load_company_file(Path(path))


def as_yaml(document: Record) -> str:
    """Every value comes back as text, so that `no` and `1.10` stay as typed."""
    return yaml.dump(
        document, Dumper=_PlainDumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=116
    )


class _PlainDumper(yaml.SafeDumper):
    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012


def _read(file: Path, problems: list[str]) -> Iterator[Scenario]:
    try:
        document = yaml.load(file.read_text(encoding="utf-8"), yaml.CBaseLoader)
    except (OSError, ValueError, yaml.YAMLError) as error:
        problems.append(f"{file}: {error}")
        return
    entries = document.pop("scenarios", None) if isinstance(document, dict) else None
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        problems.append(f"{file}: it needs `scenarios`, a list of mappings")
        return
    for position, entry in enumerate(entries, 1):
        where = f"{file.name}, {entry.get('id', f'number {position}')}"
        try:
            scenario = Scenario.model_validate(document | entry)
            beside = file.parent / f"{scenario.company}.json"
            path = str((beside if beside.exists() else COMPANIES / beside.name).resolve())
            problems += [f"{where}: {problem}" for problem in _unknown_names(scenario, company_at(path))]
            turns = [one.model_copy(update={"attach": one.attach and file.parent / one.attach}) for one in scenario.say]
            absent = [one.attach for one in turns if one.attach and not one.attach.is_file()]
            problems += [f"{where}: there is no file {one}" for one in absent]
            yield scenario.model_copy(update={"company": path, "say": tuple(turns)})
        except ValidationError as error:
            problems += [f"{where}: {'.'.join(map(str, one['loc']))} {one['msg']}" for one in error.errors()]
        except CompanyFileError as error:
            problems.append(f"{where}: {error}")


def _unknown_names(scenario: Scenario, company: Record) -> Iterator[str]:
    yield from (f"there is no entity {one.entity}" for one in scenario.writes if one.entity not in ENTITIES)
    labels = [label.given() for write in scenario.writes for label in (write, *(write.lines or ()))]
    for label in (*labels, *({"account": name} for name in scenario.balances)):
        for key in label.keys() & _NAMED.keys():
            known = {NEW, "", *(name_of(record) for entity in _NAMED[key] for record in company.get(entity, ()))}
            if label[key] not in known:
                yield f"the company has no {key} named “{label[key]}”"
