"""Rosters as schools export them."""

import pytest

from leagues.files.report import Report
from leagues.files.roster import read_roster

BOTH = ["Ann Lee", "Bob Roy"]


def read(data, answers=None):
    report = Report(answers or {})
    people = read_roster(data.encode() if isinstance(data, str) else data, report)
    return [person.name for person in people], report


def names(data, answers=None):
    found, report = read(data, answers)
    assert report.is_clear, report
    return found


@pytest.mark.parametrize(
    "heading",
    [
        *("Child's name", "Pupil", "Name of student", "LEARNER_FULL_NAME", "Name des Kindes", "Schülername"),
        *("Schüler/in", "Nom de l’élève", "Nom et prénom", "Naam leerling", "Nombre del niño", "Alumno/a"),
        "Apellidos y nombre",
    ],
)
def test_a_heading_never_becomes_a_member(heading):
    assert names(f"{heading}\nAnn Lee\nBob Roy") == BOTH
    assert names(f"No.;{heading};Parent's name;Class\n1;Ann Lee;Jo Lee;3B\n2;Bob Roy;Al Roy;3B") == BOTH


def test_a_name_is_never_taken_for_a_heading():
    people = ["Nino", "Naama", "Player A", "Student S.", "Max", "Julia Child", "Given", "Christian", "Kid 7"]
    assert names("\n".join(people)) == people


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Student,Student Last Name,Student First Name\n4711,Lee,Ann", "Ann Lee"),
        ("Student,Student Name\n4711,Ann Lee", "Ann Lee"),
        ("Nom de famille;Prénom;Classe\nLee;Ann;CP", "Ann Lee"),
        ("Achternaam;Tussenvoegsel;Roepnaam\nDijk;van;Ann", "Ann van Dijk"),
        ("Primer apellido;Segundo apellido;Nombre\nRuiz;Sanz;Ana", "Ana Ruiz Sanz"),
        ('"Name, Vorname";Klasse\nLee, Ann;3b', "Ann Lee"),
        ("name\nBob Roy, Jr.", "Bob Roy, Jr."),
        ("Ann Lee,3B", "Ann Lee"),
        ("Ann Lee,member", "Ann Lee"),
        ("Prefix,First name,Last name\nMiss,Ann,Lee", "Ann Lee"),
        ("Prefix,First name,Last name\nvan,Ann,Dijk", "Ann van Dijk"),
        ("Name,Preferred name\nRobert Roy,Bob", "Robert Roy"),
        ("Surname,Preferred name\nRoy,Bob", "Bob Roy"),
    ],
)
def test_the_parts_of_a_name(text, name):
    assert names(text) == [name]


def test_rows_that_are_not_people_are_left_out_with_a_note():
    found, report = read("Pupil,Quiz\nPoints Possible,10\nAnn Lee,7\nName,Quiz 2\nBob Roy,9\nClass average,8")
    assert (found, report.is_clear) == (BOTH, True)
    assert "“Points Possible”, “Name”, “Class average”" in report.notes[-1]


@pytest.mark.parametrize(
    ("text", "topic", "answer"),
    [
        ("Surname,First name,Quiz\nOut of,,10\nLee,Ann,7\nRoy,Bob,9", "person", "leave-out"),
        ("name,role\nAnn Lee,Élève\nMs Kay,Aide\nMr Fox,aide\nBob Roy,", "role", "leave-out"),
        ("Class 3B\nAnn Lee\nBob Roy", "header", "yes"),
        ("Lapsi,Luokka\nAnn Lee,3B\nBob Roy,3B", "header", "yes"),
        ("Lapsi,Koe 1\nAnn Lee,7\nBob Roy,9", "header", "yes"),
        ("Ann Lee\nBob Roy\nAnne Lee", "name", "same"),
        ("name,email\nAnn Lee,\nCy,cy@\nBob Roy,", "unusable", "leave-out"),
    ],
)
def test_what_is_in_doubt_gets_one_question(text, topic, answer):
    assert [question.topic for question in read(text)[1].open_questions] == [topic]
    assert names(text, {f"{topic}:": answer}) == BOTH


def test_two_columns_of_words_without_headings_are_asked_about():
    assert [question.topic for question in read("Lee,Ann\nRoy,Bob")[1].open_questions] == ["header", "column"]
    assert names("Lee,Ann\nRoy,Bob", {"header:": "no", "column:2": "first name"}) == BOTH


def test_an_empty_column_of_names_is_not_an_empty_roster():
    assert read("Pupil,Class\n,3B")[1].fault_lines() == [
        "The columns that are used are empty. Choose others."
    ]


def test_initials_tell_namesakes_apart():
    assert names("Robin B.\nRobin K.") == ["Robin B.", "Robin K."]


@pytest.mark.parametrize(
    ("encoding", "people"),
    [
        ("cp1250", ["Přemysl Růžička", "Kateřina Šťastná"]),
        ("cp1254", ["Barış Doğan", "Gülşen Işık"]),
        ("cp1252", ["Anaïs Böhm", "Inés Peña"]),
        ("cp1253", ["Νίκος Παππάς", "Ελένη Δήμου"]),
        ("cp932", ["鈴木一郎", "高橋さくら"]),
    ],
)
def test_an_encoding_that_is_not_unicode_is_read_and_named(encoding, people):
    text = "\n".join(["name,role,email", *people])
    found, report = read(text.encode(encoding))
    assert found == people
    assert encoding[2:] in report.notes[0]
    assert read(text.encode("utf-16"))[1].notes == []


def test_a_wrong_guess_at_the_encoding_can_be_changed():
    data = "name\nŞtefan Popescu".encode("cp1250")
    [question] = [question for question in read(data)[1].questions if question.topic == "encoding"]
    [right] = [name for name, label in question.choices.items() if label.startswith("Ştefan")]
    assert names(data, {"encoding:": right}) == names(data, {"encoding:": "cp1250"}) == ["Ştefan Popescu"]
