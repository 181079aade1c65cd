"""Files that are small enough to upload, and would take gigabytes to load."""

import subprocess
import sys

import pytest

from leagues.files import progress
from leagues.files.report import Report
from leagues.files.roster import read_roster
from tests.support.server import ROOT
from tests.support.workbooks import text_cell, workbook

# The system ends the command past 20 s of CPU, and refuses it memory past 500 MB.
CAPPED = """
import resource, runpy
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
resource.setrlimit(resource.RLIMIT_DATA, (500 * 2**20, 500 * 2**20))
runpy.run_path("manage.py", run_name="__main__")
"""
MONSTERS = {
    "more than 400,000 entries": lambda: b'{"games":[],"players":[],"plays":[%s{}]}' % (b"{}," * 3_000_000),
    "far too long": lambda: workbook(f"<row>{'<c/>' * 24_000_000}</row>"),
    "too many cells": lambda: workbook(f"<row>{'<c><v>1</v></c>' * 100}</row>" * 60_000),
}


@pytest.mark.sqlite_only
@pytest.mark.parametrize("cause", MONSTERS)
def test_a_monster_is_refused_with_its_cause_under_a_cap(tmp_path, cause):
    (tmp_path / "file").write_bytes(MONSTERS[cause]())
    command = [sys.executable, "-c", CAPPED, "import_results", tmp_path / "file", "--dry-run"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1
    assert cause in done.stderr


def read(data):
    report = Report()
    return [person.name for person in read_roster(data, report)], " ".join(
        report.notes + report.fault_lines()
    )


NAME, ANN = f"<row>{text_cell('name')}</row>", text_cell("Ann")


@pytest.mark.parametrize(
    ("data", "is_told"),
    [
        (b"name" + b"," * 100 + b"\nAnn" + b"," * 100 + b"x", True),
        (b"name" + b"," * 200 + b"\nAnn" + b"," * 99 + b"x,,", False),
        (workbook(f"{NAME}<row>{ANN}{'<c/>' * 99}{text_cell('x')}</row>"), True),
        (workbook(NAME + "<row>" + ANN + text_cell("x", 'r="CW2"') + "</row>"), True),
        (workbook(NAME + "<row>" + ANN + text_cell("x", 'r="CV2"') + '<c r="XFD2"/></row>'), False),
    ],
    ids=range(5),
)
def test_cells_past_the_hundredth_column_get_a_reason(data, is_told):
    names, said = read(data)
    assert (names, "first 100 columns" in said) == (["Ann"], is_told)


def test_hidden_rows_and_formulas_without_a_value_are_told_of():
    formulas = '<c><f>1+1</f><v/></c><c><f>A1</f></c><c><f>2</f><v>2</v></c><c t="str"><f>""</f><v/></c>'
    names, said = read(workbook(f'{NAME}<row hidden="1">{ANN}{formulas}</row><row hidden="1"/>'))
    assert names == ["Ann"]
    assert "read like the others: 1." in said
    assert "read as empty cells: 2." in said


def test_long_work_tells_how_far_it_has_come(monkeypatch):
    monkeypatch.setattr(progress, "EVERY_SECONDS", 0)
    told = []
    with progress.told_to(lambda *news: told.append(news)):
        read(workbook(f"{NAME}<row>{ANN}</row>"))
    steps = [
        ("Opening the workbook", 0),
        ("Reading the rows", 0),
        ("Reading the rows", 50),
        ("Checking the rows", 0),
    ]
    assert list(dict.fromkeys(told)) == steps
