"""Requests generated from our own description never meet a fault of the program's."""

import re
import subprocess
import sys
from pathlib import Path


def test_no_server_error(service, tmp_path):
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{service.url}/openapi.json"]
    options = "--checks not_a_server_error --phases coverage,fuzzing --max-examples 5 --seed 1 --no-color"
    result = subprocess.run([*command, *options.split()], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout
    assert int(re.search(r"(\d+) generated", result.stdout)[1]) > 100
