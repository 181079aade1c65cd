"""Whatever a file holds, a reader gives rows or faults, and never crashes."""

import csv
import io
from pathlib import Path

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from leagues.files.report import Report
from leagues.files.results import COLUMNS, read_results
from leagues.files.roster import read_roster
from leagues.files.writing import as_csv, as_xlsx

SAMPLES = [path.read_bytes() for path in sorted((Path(__file__).parent / "samples").iterdir())]
SAMPLES.append(as_xlsx(csv.reader(io.StringIO(SAMPLES[1].decode()))))
seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)


@st.composite
def damaged(draw):
    sample = draw(st.sampled_from(SAMPLES))
    at = draw(st.integers(0, 2000)) % len(sample)
    return sample[:at] + draw(st.binary(max_size=8)) + sample[at + draw(st.integers(0, 8)) :]


def check(reader, data):
    report = Report()
    assert reader(data, report) or report.faults or report.notes
    "".join(report.fault_lines() + report.notes).encode()  # No half characters, which no page could show.


@pytest.mark.parametrize("reader", [read_results, read_roster])
@seeded
@given(st.binary() | damaged())
@example(b"date,table,game,player,place\nTotal,,,,3")
@example(b"name,notes\n,absent")
def test_any_bytes(reader, data):
    check(reader, data)


@seeded
@given(st.lists(st.text() | st.text("0123456789-/.:+ eTz²٣"), min_size=14, max_size=14))
def test_any_cells(cells):
    header = [heading for heading, (_column, rank) in COLUMNS.known.items() if rank == 0]
    check(read_results, as_csv([header, cells]))


FORMULAS = ["=1+1", "+1", "-Bo-", "@home", "'=1+1", "''+x", "'t Hart", '=HYPERLINK("x","y")', "007"]


@pytest.mark.parametrize("write", [as_csv, as_xlsx])
def test_names_like_formulas_come_back_unchanged(write):
    people = read_roster(write([["name"], *([name] for name in FORMULAS)]), Report())
    assert [person.name for person in people] == FORMULAS


def test_no_cell_is_written_as_a_formula():
    [row] = csv.reader(io.StringIO(as_csv([FORMULAS]).decode("utf-8-sig")))
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in row)
    sheet = openpyxl.load_workbook(io.BytesIO(as_xlsx([FORMULAS]))).active
    assert ({cell.data_type for cell in sheet[1]}, sheet["A1"].value) == ({"s"}, "=1+1")
