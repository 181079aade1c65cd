from datetime import UTC, datetime

import pytest

from leagues.files import dates
from tests.leagues.files.test_layouts import asked, read


@pytest.mark.parametrize("days", [("17 Nov", "Tue 3 Feb"), ("17/11", "03/02"), ("17.11.", "3.2.")])
def test_the_year_is_asked_for(days, monkeypatch):
    monkeypatch.setattr(dates, "now", lambda: datetime(2025, 3, 1, tzinfo=UTC))
    text = "Date,Winner,Loser\n{},Ann,Bo\n{},Bo,Ann".format(*days)
    assert asked(text) == ["year"]
    for answer, meant in {"recent": "2024-11-17 2025-02-03", "2023": "2023-11-17 2023-02-03"}.items():
        plays, report = read(text, {"year:": answer})
        assert report.is_clear
        assert [str(play.day) for play in plays] == meant.split()


def test_a_month_is_still_no_date():
    assert "is not a date" in read("Date,Winner,Loser\nMarch 2025,Ann,Bo")[1].fault_lines()[0]
