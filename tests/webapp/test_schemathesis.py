import subprocess
import sys

import pytest


@pytest.mark.slow
def test_generated_requests_get_documented_replies(url, tmp_path):
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{url}/api/openapi.json"),
        *("--seed", "1", "--max-examples", "40", "--generation-database", "none"),
        # A schema cannot say that a title is not blank, or that a span lies inside its text.
        *("--exclude-checks", "positive_data_acceptance"),
        *("--suppress-health-check", "all"),
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout + run.stderr
