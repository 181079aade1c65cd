import json
from datetime import time
from pathlib import Path

import pytest

from leagues.files.report import Report
from leagues.files.results import read_results

EXPORT = (Path(__file__).parent / "samples/bgstats.json").read_bytes()


def read(data=EXPORT, answers=None):
    report = Report(answers or {})
    return read_results(data, report), report


def test_winner_is_trusted_and_scores_order_the_rest():
    play = read()[0][0]
    assert (play.variant, play.clock, play.uuid) == ("expert", time(17, 5), "ab-1")
    assert [(s.kind, s.place, s.won, s.score) for s in play.seats] == [
        ("member", 1, True, 1),
        ("member", 2, False, 4),
        ("guest", 3, False, 2),
        ("guest", 3, False, 2),
    ]


@pytest.mark.parametrize(("highest_wins", "places"), [(True, [1, 2, 3, 4, 5]), (False, [1, 5, 4, 3, 2])])
def test_any_numbers_order_the_rest(highest_wins, places):
    export = json.loads(EXPORT)
    export["games"][0]["highestWins"] = highest_wins
    scores = [{"playerRefId": 1, "score": score} for score in ("1,200", "1+2*4", "7,5", -3)]
    export["plays"][0]["playerScores"][1:] = scores
    seats = read(json.dumps(export).encode())[0][0].seats
    assert [seat.place for seat in seats] == places
    assert [seat.score for seat in seats] == [1, None, 9, None, None]


def test_a_play_may_have_no_winner():
    assert [(s.place, s.won, s.score) for s in read()[0][1].seats] == [(1, False, None)] * 2


def test_other_games_and_ignored_plays_are_counted_and_left_out():
    plays, report = read()
    assert (len(plays), report.is_clear) == (2, True)
    assert report.notes == [
        "Plays of other games, left out: 2.",
        "Plays that BG Stats marks as ignored, left out: 1.",
    ]


def test_a_localised_game_and_its_board_are_mapped_by_the_organiser():
    answers = {"game:affentanz": "dance"}
    [question] = read(answers=answers)[1].open_questions
    assert question.row == 4
    play = read(answers=answers | {question.key: "classic-professional"})[0][-1]
    assert (play.variant, [seat.won for seat in play.seats]) == ("duel-professional", [True, True])


def test_a_uuid_in_the_other_letter_case_is_the_same_play():
    export = json.loads(EXPORT)
    export["plays"].append(export["plays"][0] | {"uuid": "ab-1"})
    assert len(read(json.dumps(export).encode())[0]) == 2


def test_faults_name_the_play():
    export = json.loads(EXPORT)
    export["plays"][0]["playDate"] = "soon"
    export["plays"][1]["playerScores"].pop()
    first, second = read(json.dumps(export).encode())[1].fault_lines()
    assert first.startswith("Play 1: “soon” is not a date")
    assert second.startswith("Play 2: Coco Crazy, standard, is for 2–6 players")


def test_other_json_is_refused():
    assert "not a BG Stats export" in read(b'{"games": []}')[1].fault_lines()[0]
    assert "cut short" in read(EXPORT[:300])[1].fault_lines()[0]
