"""axe-core, run on whatever a page shows."""

from axe_playwright_python.sync_playwright import Axe


def serious_findings(page):
    """Each serious or critical violation, in light and in dark, with the elements that break it."""
    findings = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        findings += [
            (scheme, violation["id"], [node["target"] for node in violation["nodes"]])
            for violation in Axe().run(page).response["violations"]
            if violation["impact"] in {"serious", "critical"}
        ]
    return findings
