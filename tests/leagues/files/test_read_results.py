import csv
import io
import unicodedata
import zipfile
from dataclasses import replace
from datetime import date, time
from pathlib import Path

import pytest

from leagues.files import limits
from leagues.files.report import Report
from leagues.files.results import read_results
from leagues.files.writing import as_xlsx

CLEAN = (Path(__file__).parent / "samples/results.csv").read_text("utf-8")
ROWS = list(csv.reader(io.StringIO(CLEAN)))
HEADER = "date,table,game,variant,player,place\n"


def read(data, **answers):
    report = Report({f"{topic}:": answer for topic, answer in answers.items()})
    return read_results(data.encode() if isinstance(data, str) else data, report), report


def understood(data):
    plays, report = read(data)
    assert report.is_clear, report
    return [replace(play, row=0, seats=[replace(seat, row=0) for seat in play.seats]) for play in plays]


def duels(*dates):
    return HEADER + "".join(f'"{d}",1,coco,,Ann,1\n"{d}",1,coco,,Bob,2\n' for d in dates)


def test_the_clean_file():
    plays = understood(CLEAN)
    assert [(play.day, play.game, play.variant) for play in plays] == [
        (date(2025, 3, 17), "coco", "expert"),
        (date(2025, 3, 17), "dance", "duel"),
        (date(2025, 4, 3), "dance", "classic"),
    ]
    assert [(s.name, s.place, s.won) for s in plays[2].seats] == [
        ("Olga Novak", 1, True),
        ("Kofi Mensah", 1, True),
        ("Anaïs Böhm", 3, False),
    ]


SAVED_AS = {
    **{
        name: CLEAN.encode(name)
        for name in ["utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac_roman", "cp850"]
    },
    "semicolons": "sep=;\r\n" + CLEAN.replace(",", ";").replace("\n", ";;\r\n"),
    "tabs": CLEAN.replace(",", "\t").replace("\n", "\r"),
    "title": "Results, spring\nDate:,today\n\n" + CLEAN.replace("\n", "\n,,,\n \n"),
    "spaces": CLEAN.replace(",", " , ").replace("i M", "i\xa0 M"),
    "case": CLEAN.replace(HEADER, HEADER.upper()).replace("Coco Crazy,expert", "COCO CRAZY,Expert"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "ordinals": CLEAN.replace(",1\n", ",1st\n").replace(",2\n", ",=2nd\n").replace(",4\n", ",4.\n"),
    "dense places": CLEAN.replace(",4\n", ",3.0\n").replace("Böhm,3", "Böhm,2"),
    "day first": CLEAN.replace("2025-03-17", "17/03/2025").replace("2025-04-03", "03/04/2025"),
    "month first": CLEAN.replace("2025-03-17", "3/17/25").replace("2025-04-03", "4/3/25"),
    "total": CLEAN + "Total,,,,,17\n",
    "header repeated": CLEAN.replace("2025-04-03", HEADER + "2025-04-03", 1),
    "merged cells": as_xlsx(
        [
            row if row[:2] != above[:2] else ["", "", "", "", *row[4:]]
            for above, row in zip([[], *ROWS], ROWS, strict=False)
        ]
    ),
    "xlsx": as_xlsx(
        [
            ["Title"],
            [],
            ROWS[0],
            *([date.fromisoformat(r[0]), int(r[1]), *r[2:5], float(r[5])] for r in ROWS[1:]),
        ]
    ),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_reads_like_the_clean_file(way):
    assert understood(SAVED_AS[way]) == understood(CLEAN)


@pytest.mark.parametrize(
    "text",
    [
        "3.4.2025",
        "03.04.25",
        "2025/4/3",
        "20250403",
        "45750",
        "3rd April 2025",
        "Thu, Apr 3, 2025",
        "3-Apr-25",
        "3 de abril de 2025",
    ],
)
def test_spellings_of_a_date(text):
    assert understood(duels(text))[0].day == date(2025, 4, 3)


@pytest.mark.parametrize("text", ["2025-04-03T17:30", "2025-04-03 17:30:00", "3 Apr 2025, 5:30 PM"])
def test_a_date_with_a_time(text):
    [play] = understood(duels(text))
    assert (play.day, play.clock) == (date(2025, 4, 3), time(17, 30))


def test_an_ambiguous_date_gets_a_question_that_names_its_row():
    text = duels("05/05/2026", "03/04/2026")
    [question] = read(text)[1].open_questions
    assert (question.row, list(question.choices.values())) == (4, ["3 April 2026", "4 March 2026"])
    assert read(text, dates="month-first")[0][1].day == date(2026, 3, 4)
    assert read(text, dates="day-first")[0][1].day == date(2026, 4, 3)


def test_dates_in_both_orders_are_a_fault():
    assert "other way round" in read(duels("13/04/2026", "04/14/2026"))[1].fault_lines()[0]


def test_every_fault_is_reported_with_its_row():
    _, report = read(
        HEADER
        + "2025-01-06,1,Coco Crazy,,Ann,1\n"
        + "2025-01-06,2,Coco Crazy,speedy,Ann,1\n"
        + "2025-01-06,3,Coco Crazy,,Ann,1\n2025-01-06,3,Coco Crazy,,ANN,2\n"
        + "2025-01-06,4,dance,classic,Ann,1\n2025-01-06,4,dance,classic,Bob,last\n"
        + "2025-02-30,5,coco,,Ann,1\n2025-02-30,5,coco,,Bob,3\n"
    )
    expected = [
        (2, "this table has 1"),
        (3, "not a variant"),
        (5, "twice"),
        (6, "this table has 2. Was it duel?"),
        (7, "not a place"),
        (8, "not a date"),
        (8, "Is a player missing"),
        (9, "not a date"),
    ]
    for line, (row, cause) in zip(report.fault_lines(), expected, strict=True):
        assert line.startswith(f"Row {row}: ")
        assert cause in line


def packed(name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return out.getvalue()


REFUSED = {
    "empty": b"",
    "no rows below": HEADER,
    "column for the place": "date,table,game,player\n2025-01-06,1,coco,Ann",
    "two columns": HEADER.replace("variant", "Place") + "x",
    "Row 2: a quotation mark": HEADER + '2025-01-06,1,coco,,"Ann,1\n2025-01-06,1,coco,,Bob,2',
    "old xls": b"\xd0\xcf\x11\xe0....",
    "damaged": as_xlsx(ROWS)[:900],
    "not a spreadsheet": bytes(range(256)),
    "OpenDocument": packed("content.xml", ""),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause(cause):
    [line] = read(REFUSED[cause])[1].fault_lines()
    assert cause in line


@pytest.mark.parametrize("data", [CLEAN.encode(), as_xlsx(ROWS)], ids=["csv", "xlsx"])
def test_the_row_limit_is_exact(monkeypatch, data):
    monkeypatch.setattr(limits, "MAX_ROWS", 9)
    assert read(data)[1].is_clear
    monkeypatch.setattr(limits, "MAX_ROWS", 8)
    assert "more than 8 rows" in read(data)[1].fault_lines()[0]


def test_the_size_limits():
    assert "larger than 10 MB" in read(b" " * (limits.MAX_BYTES + 1))[1].fault_lines()[0]
    swollen = packed("xl/sharedStrings.xml", bytes(limits.MAX_UNPACKED_BYTES + 1))
    assert "Unpacked" in read(swollen)[1].fault_lines()[0]
