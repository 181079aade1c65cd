import json

import pytest
from django.core.management import CommandError, call_command

from leagues.management.commands.plan_season import Command


def plan_season(arguments):
    call_command(Command(), *arguments.split())


def test_json_is_a_list_of_rounds(capsys):
    plan_season("--players 7 --table-size 4 --rounds 2 --seed 1 --json")
    rounds = json.loads(capsys.readouterr().out)
    assert [sorted(each) for each in rounds] == [["byes", "tables"]] * 2
    assert [len(table) for table in rounds[0]["tables"]] == [4, 3]


def test_text_shows_byes_and_quality(capsys):
    plan_season("--players 7 --table-size 4 --min-table-size 4 --rounds 1")
    out = capsys.readouterr().out
    assert "(bye: " in out
    assert "6 of 21 pairs meet" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--players 1 --table-size 2 --rounds 1", "--players must be from 2 to 200, not 1"),
        ("--players 9 --table-size 9 --rounds 1", "--table-size must be from 2 to 8"),
        ("--players 9 --table-size 3 --min-table-size 4 --rounds 1", "--min-table-size must be from 2 to 3"),
        ("--players 9 --table-size 3 --rounds 0", "1 to 200 rounds"),
        ("--players 2 --table-size 4 --rounds 1", "needs 3 players"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        plan_season(arguments)
