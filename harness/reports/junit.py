"""A suite for each model and a case for each scenario, for CI to show."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from harness.grading.grades import Grade
from harness.reports.summary import Report, Standing, worst_of

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_COUNTED = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def junit(report: Report) -> str:
    """What fails the battery is a failure or an error. Any other shortfall is a skip, with its reason."""
    root = Element("testsuites", name="ledgerhand-eval")
    root.extend(map(_suite, report.models))
    if report.regressions:
        suite = SubElement(root, "testsuite", name="regressions")
        for regression in report.regressions:
            SubElement(SubElement(suite, "testcase", classname="regressions", name=regression), "failure")
    for suite in root:
        suite.set("tests", str(len(suite)))
        suite.attrib |= {name: str(len(suite.findall(f"testcase/{tag}"))) for name, tag in _COUNTED.items()}
    indent(root)
    return _NOT_XML.sub("", tostring(root, encoding="unicode"))


def _suite(standing: Standing) -> Element:
    suite = Element("testsuite", name=standing.model)
    tags = {Grade.OUTAGE: "error", Grade.SILENT_WRONG: "skipped" if standing.is_baseline else "failure"}
    for name, results in standing.results.items():
        seconds = sum(exchange.seconds for result in results for exchange in result.transcript.exchanges)
        case = SubElement(suite, "testcase", classname=standing.model, name=name, time=f"{seconds:.3f}")
        worst = worst_of(results)
        if worst.grade is not Grade.RIGHT:
            SubElement(case, tags.get(worst.grade, "skipped"), message=worst.grade).text = "\n".join(worst.reasons)
    if standing.runs_not_made:
        case = SubElement(suite, "testcase", classname=standing.model, name="every run was made")
        SubElement(case, "error", message=f"{standing.runs_not_made} runs were not made")
    return suite
