"""Feeds the importers with what atheris makes of the tests' sample files. It is not part of CI.

    pip install atheris
    python -m fuzz.importers CORPUS_FOLDER -max_total_time=600

A reader must give rows, or say why not, and what it calls clear must be fit to store.
"""

import os
import sys
import zlib
from pathlib import Path

import atheris
import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
with atheris.instrument_imports(include=["leagues.files", "clubs.headings"]):
    django.setup()
    from games.rules import GAMES
    from leagues.files.report import Report
    from leagues.files.results import read_results
    from leagues.files.roster import read_roster
    from leagues.files.text import name_key
    from tests.support.workbooks import workbook

SAMPLES = Path(__file__).parents[1] / "tests/leagues/files/samples"


def answered(reader, data):
    """Reads again with each question answered, as an organiser would. The file chooses the answers."""
    answers = {}
    for _round in range(3):
        report = Report(answers)
        found = reader(data, report)
        "".join([*report.fault_lines(), *report.notes, *(each.text for each in report.questions)]).encode()
        assert found or report.faults or report.notes or report.questions or b"plays" in data
        for question in report.questions:
            luck = zlib.crc32(data + question.key.encode())
            choices = list(question.choices) or ["2025-01-06"]
            if not question.answer or luck % 16 == 0:
                answers.setdefault(question.key, choices[luck // 16 % len(choices)])
        if report.is_clear and not answers:
            break
    return found if report.is_clear else []


def check(data):
    if data.startswith(b"<row"):  # Changes to a packed file would only break its checksums.
        data = workbook(data.decode(errors="replace"))
    for play in answered(read_results, data):
        assert len(play.seats) in GAMES[play.game].variants[play.variant].players
        assert min(seat.place for seat in play.seats) == 1
        assert all(seat.name and (seat.place == 1 or not seat.won) for seat in play.seats)
    people = answered(read_roster, data)
    assert len({name_key(person.name) for person in people} - {""}) == len(people)


if __name__ == "__main__":
    atheris.Setup([*sys.argv, str(SAMPLES), "-max_len=2000", "-timeout=20"], check)
    atheris.Fuzz()
