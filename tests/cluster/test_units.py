"""The systemd units. test_two_workers.py runs their commands, with the shipped environment."""

import subprocess

import pytest

from tests.cluster.services import need, program, replaced
from tests.support.server import ROOT

pytestmark = pytest.mark.cluster


def test_systemd_finds_no_fault(tmp_path):
    need("systemd-analyze")
    for unit in (ROOT / "deploy").glob("*.service"):
        installed = {"/opt/monkey-league/bin/monkey-league": program("true")}
        (tmp_path / unit.name).write_text(replaced(unit.read_text(), installed))
    command = [program("systemd-analyze"), "verify", tmp_path / "monkey-league@8001.service"]
    done = subprocess.run(command, capture_output=True, text=True)
    # It only warns of a misspelt key, and also speaks of the machine's own units.
    assert [line for line in done.stderr.splitlines() if "monkey-league" in line] == []
    assert done.returncode == 0, done.stderr
