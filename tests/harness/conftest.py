import json
import sys
from types import SimpleNamespace

import pytest

from harness.cli import main
from harness.contestants.entrants import real_model


@pytest.fixture
def battery(tmp_path, monkeypatch, capsys):
    """Runs `ledgerhand-eval` in an empty folder, and gives its status, its output and its report."""
    monkeypatch.chdir(tmp_path)
    real_model.cache_clear()

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["ledgerhand-eval", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        path = tmp_path / "battery-results" / "report.json"
        report = json.loads(path.read_text()) if path.exists() else None
        first = report["models"][0] if report else None
        return SimpleNamespace(status=stopped.value.code, said="".join(capsys.readouterr()), report=report, first=first)

    return run
