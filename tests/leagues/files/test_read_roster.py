from pathlib import Path

import pytest

from leagues.files.names import match_names
from leagues.files.report import Report
from leagues.files.roster import read_roster


def people(data):
    report = Report()
    found = read_roster(data.encode() if isinstance(data, str) else data, report)
    assert report.is_clear, report
    return [(person.name, person.role, person.email) for person in found]


def test_the_clean_file():
    assert people((Path(__file__).parent / "samples/roster.csv").read_bytes()) == [
        ("Anaïs Böhm", "organiser", "anais@example.org"),
        ("Kofi Mensah", "member", ""),
        ("René D'Arcy", "member", ""),
        ("Inés Peña", "member", "ines@example.org"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nBob Roy",
        "1. Ann Lee\n2. Bob Roy",
        "1\tAnn Lee\tmember\n2\tBob Roy",
        "Ann Lee;player\nBob Roy;player",
        "Class 2b\nName\nAnn Lee\nBob Roy",
        "Surname;First name\nLee;Ann\nRoy;Bob",
        "Name;Vorname\nLee;Ann\nRoy;Bob",
        "Name,Surname\nAnn,Lee\nBob,Roy",
    ],
)
def test_lists_of_names(text):
    assert people(text) == [("Ann Lee", "member", ""), ("Bob Roy", "member", "")]


def test_a_name_with_a_comma_is_turned_round_with_a_note_or_kept_by_choice():
    report = Report()
    assert read_roster(b"name\nLee, Ann", report)[0].name == "Ann Lee"
    assert report.notes == ["Names with a comma are turned round: “Lee, Ann” is “Ann Lee”."]
    assert read_roster(b"name\nLee, Ann", Report({"commas:": "keep"}))[0].name == "Lee, Ann"


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp1251", ["Мария Иванова", "Дмитрий Соколов"]), ("cp1250", ["Michał Wójcik", "Paweł Żak"])],
)
def test_other_code_pages(encoding, names):
    assert [name for name, _, _ in people("\n".join(["name", *names]).encode(encoding))] == names


def test_every_fault_is_reported_with_its_row():
    report = Report()
    text = f"name,role,email\nAnn,boss,\nBob,,bob@\nann,,\n,member,\n{'x' * 61},,\n#REF!,,\nRoy,,,Bob"
    read_roster(text.encode(), report)
    assert (report.open_questions[0].row, report.open_questions[0].topic) == (2, "role")
    causes = [
        "not an email",
        "also in row 2",
        "missing",
        "40 letters at most",
        "error",
        "more cells",
    ]
    for row, (line, cause) in enumerate(zip(report.fault_lines(), causes, strict=True), 3):
        assert line.startswith(f"Row {row}: ")
        assert cause in line


MEMBERS = {1: "René D'Arcy", 2: "Kofi Mensah", 3: "Player 1"}


@pytest.mark.parametrize(
    "name", ["Rene Darcy", "Kofi Mensa", "Kofi Mesnah", "Mensah, Kofi", "Kofi", "Kofi M."]
)
def test_a_near_name_gets_a_question(name):
    report = Report()
    match_names([(7, name)], MEMBERS, report)
    assert [question.row for question in report.open_questions] == [7]


@pytest.mark.parametrize(("name", "player"), [("RENÉ D’ARCY", 1), ("Kofi Adjei", None), ("Player 2", None)])
def test_a_clear_name_gets_none(name, player):
    report = Report()
    assert list(match_names([(7, name)], MEMBERS, report).values()) == [player]
    assert not report.questions
