"""The systemd units. test_two_workers.py runs their commands, with the shipped environment."""

import os
import re
import shlex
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


def test_preparing_waits_for_a_late_database_and_never_fails_its_workers(tmp_path):
    """systemd starts no unit whose requirement has failed, even if that succeeds when it is restarted."""
    unit = (ROOT / "deploy/monkey-league-prepare.service").read_text()
    stubs = {"monkey-league": "echo $1 >>tries; test $(wc -l <tries) = 3", "sleep": "true"}
    for name, script in stubs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}")
        (tmp_path / name).chmod(0o755)
    line = replaced(re.search(r"(?m)^ExecStart=(.*)", unit)[1], {"/opt/monkey-league/bin": tmp_path})
    env = {"PATH": f"{tmp_path}:{os.defpath}"}
    subprocess.run(shlex.split(line), cwd=tmp_path, env=env, check=True, timeout=20)
    assert (tmp_path / "tries").read_text().split() == ["prepare"] * 3
