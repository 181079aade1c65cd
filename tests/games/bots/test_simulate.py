import json

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def simulate(capsys):
    def run(arguments):
        call_command("simulate", *arguments.split())
        return capsys.readouterr().out

    return run


def test_it_prints_one_json_value_that_the_seed_decides(simulate):
    arguments = "dance classic --players 3 --bots easy,hard,easy --matches 5 --json --seed "
    report = json.loads(simulate(arguments + "1"))
    assert list(report) == ["matches", "finished", "mean_length", "wins_by_seat"]
    assert report["matches"] == report["finished"] == 5
    assert report["wins_by_seat"][1] == max(report["wins_by_seat"])
    assert json.loads(simulate(arguments + "1")) == report != json.loads(simulate(arguments + "2"))


@pytest.mark.parametrize(("players", "rolls"), [(2, 112), (4, 182)])
def test_easy_bots_need_the_expected_number_of_rolls(simulate, players, rolls):
    # One match varies by about a third of the mean, so 15% is three standard errors of fifty.
    report = json.loads(simulate(f"coco standard --players {players} --matches 50 --json"))
    assert report["mean_length"] == pytest.approx(rolls, rel=0.15)


def test_it_takes_the_rungs_of_the_ladder_beside_the_levels(simulate):
    assert "Seat 1 (8) won 3" in simulate("dance classic --bots 8,1,easy --matches 3")


@pytest.mark.parametrize(
    ("arguments", "length", "wins"), [("coco expert", 31.0, [0, 1, 9]), ("dance classic", 3.0, [0, 0, 10])]
)
def test_the_three_levels_play_as_they_always_have(simulate, arguments, length, wins):
    report = json.loads(simulate(f"{arguments} --bots easy,medium,hard --matches 10 --seed 3 --json"))
    assert (report["mean_length"], report["wins_by_seat"]) == (length, wins)


def test_without_json_it_speaks_in_words(simulate):
    assert "Seat 2 (easy) won" in simulate("dance duel --bots hard,easy --matches 1")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("chess standard", "invalid choice"),
        ("coco duel", "no variant 'duel'. It has: standard, expert"),
        ("coco standard --players 7", "for 2 to 6 players, not 7"),
        ("dance duel --players 0", "for 2 players, not 0"),
        ("coco standard --bots clever", "no bot level 'clever'"),
        ("coco standard --bots 9", "no bot level '9'"),
        ("coco standard --players 4 --bots easy,hard", "2 levels for 4 players"),
        ("coco standard --matches 0", "from 1 to 100000"),
        ("coco standard --matches 100001", "from 1 to 100000"),
    ],
)
def test_a_refusal_names_the_cause(simulate, arguments, message):
    with pytest.raises(CommandError, match=message):
        simulate(arguments)


def test_options_shorten_a_match(simulate):
    def length(options=""):
        return json.loads(simulate(f"dance duel --matches 5 --json {options}"))["mean_length"]

    assert length("--option target=2 --option cards=9") < length() / 2


@pytest.mark.parametrize(
    ("game", "variant", "option", "cause"),
    [
        ("coco", "standard", "cards=9", "no option “cards”"),
        ("coco", "big-table", "target=6", "one of: 3, 4, 5."),
        ("dance", "classic", "cards=10", "one of: 9, 16, 25"),
        ("dance", "classic", "target", "KEY=VALUE"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(simulate, game, variant, option, cause):
    with pytest.raises(CommandError, match=cause):
        simulate(f"{game} {variant} --option {option}")
