"""Reads and checks company files, and loads them as given."""

from pathlib import Path
from typing import Any

from connectors.sandbox import kinds
from connectors.sandbox.cleaning import checked_date
from connectors.sandbox.company import Company, id_counter, number_counter, parent_id
from connectors.sandbox.errors import Fault
from connectors.sandbox.opening import open_books
from connectors.sandbox.values import Record, from_json, moment, ref_id


class CompanyFileError(ValueError):
    """Its text says what is wrong with the file."""


def load_company_file(path: Path) -> Record:
    """Its records are checked by `fill`, which a company with saved state doesn't need."""
    try:
        data = from_json(path.read_text(encoding="utf-8-sig"))
        realm_of(data)
    except OSError as error:
        raise CompanyFileError(f"The company file {path} can't be read: {error.strerror}. Check the path.") from None
    except CompanyFileError as error:
        raise CompanyFileError(f"{path}: {error}") from None
    except ValueError as error:
        raise CompanyFileError(f"The company file {path} is not JSON in UTF-8: {error}.") from None
    return dict(data)


def realm_of(data: Any) -> str:
    for setting in kinds.SETTINGS:
        if not isinstance(data, dict) or not isinstance(data.get(setting), dict):
            raise CompanyFileError(f'A company file is a JSON object with a "{setting}" object. Add one.')
    realm = data["CompanyInfo"].get("Id")
    if not (isinstance(realm, str) and realm.isascii() and realm.replace("-", "").replace("_", "").isalnum()):
        raise CompanyFileError('CompanyInfo needs an "Id": a string of digits or letters, which is used as the realm.')
    return realm


def fill(company: Company, data: Record) -> None:
    """The company keeps these very records, and changes none in place. Fractions must be Decimals."""
    try:
        _check_records(data)
    except CompanyFileError as error:
        raise CompanyFileError(f"In the file of company {realm_of(data)}, {error}") from None
    with company.atomic():
        for setting in kinds.SETTINGS:
            company.put(setting, data[setting].get("Id", "1"), data[setting])
        for entity, records in _lists(data).items():
            for position, record in enumerate(records, 1):
                _load(company, entity, record, str(position))
        try:
            open_books(company)
        except (TypeError, AttributeError, LookupError, ArithmeticError) as error:
            raise CompanyFileError(
                f"The transactions of company {realm_of(data)} can't be added up ({error}). Give each record as "
                "QuickBooks returns it, with amounts as JSON numbers."
            ) from error


def _load(company: Company, entity: str, record: Record, position: str) -> None:
    record_id = record.get("Id", position)
    if entity == "Account":
        record = {"Classification": kinds.ACCOUNT_TYPES[record["AccountType"]][0]} | record
    company.put(entity, record_id, record)
    company.saw_number(id_counter(entity), record_id)
    if entity in kinds.SALES:
        company.saw_number(number_counter(entity), str(record.get("DocNumber", "")))
    if entity == kinds.RECURRING:
        company.saw_number("template", ref_id(record, "RecurDataRef"))
    # A record that the file links to and leaves out must not have its ID given to a new one.
    for link in record.get("LinkedTxn", []):
        company.saw_number("transaction", str(link.get("TxnId", "")))


def _lists(data: Record) -> dict[str, list[Record]]:
    lists = {}
    for key, records in data.items():
        entity = kinds.entity_named(key)
        if entity in kinds.SETTINGS or (entity is None and not isinstance(records, list)):
            continue
        if entity is None:
            raise CompanyFileError(f'"{key}" is not an entity that the practice company knows. Rename or remove it.')
        if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
            raise CompanyFileError(f'"{key}" must be a list of records.')
        lists[entity] = [_flat_template(record) for record in records] if entity == kinds.RECURRING else records
    return lists


def _flat_template(wrapped: Record) -> Record:
    for form in kinds.TEMPLATE_TYPES:
        if isinstance(wrapped.get(form), dict):
            return {**wrapped[form], "Type": form}
    raise CompanyFileError('A RecurringTransaction goes under its type, as in {"Invoice": {...}}.')


def _check_records(data: Record) -> None:
    for entity, records in _lists(data).items():
        if entity in kinds.READ_ONLY:
            continue
        by_id: dict[str, Record] = {}
        for position, record in enumerate(records, 1):
            if problem := _problem(entity, record, by_id):
                raise CompanyFileError(f"{entity} number {position} in the list {problem}.")
            by_id[record["Id"]] = record
        for record in records:
            ancestor, seen = record, set()
            while ancestor := by_id.get(parent_id(ancestor), {}):
                if ancestor["Id"] in seen:
                    raise CompanyFileError(f"{entity} {ancestor['Id']} is its own parent. Correct its ParentRef.")
                seen.add(ancestor["Id"])


def _problem(entity: str, record: Record, earlier: dict[str, Record]) -> str | None:
    record_id = record.get("Id")
    if not isinstance(record_id, str) or not (record_id.isdecimal() or entity == "TaxCode"):
        return 'needs an "Id" that is a string of digits'
    if record_id in earlier:
        return f"repeats the Id {record_id}"
    if not all(
        isinstance(value, dict) for field, value in record.items() if field.endswith("Ref") and field != "AttachableRef"
    ):
        return 'needs each reference in the form {"value": "1"}'
    if entity == "Account" and str(record.get("AccountType")) not in kinds.ACCOUNT_TYPES:
        return f'needs an "AccountType", one of: {", ".join(kinds.ACCOUNT_TYPES)}'
    try:
        if entity in kinds.TRANSACTIONS:
            checked_date("TxnDate", str(record.get("TxnDate")))
        if updated := record.get("MetaData", {}).get("LastUpdatedTime"):
            moment(updated)
    except Fault:
        return 'needs a "TxnDate" such as "2026-05-05"'
    except (ValueError, TypeError, AttributeError):
        return 'needs a "MetaData.LastUpdatedTime" such as "2026-05-05T09:00:00-08:00"'
    return None
