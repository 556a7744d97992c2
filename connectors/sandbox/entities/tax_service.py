"""`POST /taxservice/taxcode`, the only way to create tax codes and rates."""

from typing import Any

from connectors.sandbox.cleaning import cleaned
from connectors.sandbox.company import Company, ref_to
from connectors.sandbox.errors import Fault, missing
from connectors.sandbox.references import active
from connectors.sandbox.values import Record


def create_tax_code(company: Company, body: Any) -> Record:
    sent = cleaned("TaxService", body)
    for field in ("TaxCode", "TaxRateDetails"):
        if not sent.get(field):
            raise missing(field)
    name = sent["TaxCode"]
    if any(code.get("Name", "").casefold() == name.casefold() for code in company.rows("TaxCode").values()):
        raise Fault(6240, "The name supplied already exists. : null")
    lists: Record = {f"{use}TaxRateList": {"TaxRateDetail": []} for use in ("Sales", "Purchase")}
    for detail in sent["TaxRateDetails"]:
        use = detail.setdefault("TaxApplicableOn", "Sales")
        if f"{use}TaxRateList" not in lists:
            raise Fault(2170, f"Invalid Enumeration : {use}", "TaxApplicableOn")
        rate = _rate(company, detail)
        detail["TaxRateId"] = rate["Id"]
        entry = {"TaxRateRef": ref_to(rate), "TaxTypeApplicable": "TaxOnAmount", "TaxOrder": 0}
        lists[f"{use}TaxRateList"]["TaxRateDetail"].append(entry)
    flags = {"Active": True, "Taxable": True, "TaxGroup": True}
    code = company.insert("TaxCode", {"Name": name, "Description": name} | flags | lists)
    return {"TaxCode": name, "TaxCodeId": code["Id"], "TaxRateDetails": sent["TaxRateDetails"]}


def _rate(company: Company, detail: Record) -> Record:
    if "TaxRateId" in detail:
        return active(company, "TaxRate", detail["TaxRateId"])
    for field in ("TaxRateName", "RateValue", "TaxAgencyId"):
        if field not in detail:
            raise missing(field)
    if not 0 <= detail["RateValue"] <= 100:
        raise Fault(2240, "RateValue is a percentage from 0 to 100.", "RateValue")
    agency = {"value": active(company, "TaxAgency", detail["TaxAgencyId"])["Id"]}
    rate = {"Name": detail["TaxRateName"], "RateValue": detail["RateValue"], "AgencyRef": agency}
    return company.insert("TaxRate", rate | {"Active": True, "SpecialTaxType": "NONE"})
