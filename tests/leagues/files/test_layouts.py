"""Results as clubs keep them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from leagues.files.report import Report
from leagues.files.results import read_results

DAY = "2025-05-06"


def read(text, answers=None, known=()):
    report = Report({"missing-game:": "coco"} | (answers or {}))
    return read_results(text.replace("DAY", DAY).encode(), report, known), report


def endings(text, answers=None):
    """Each match as "Ann 1*, Bo 2", with a star for a winner."""
    plays, report = read(text, answers)
    assert report.is_clear, report
    in_order = (sorted(play.seats, key=lambda seat: (seat.place, seat.name)) for play in plays)
    return [", ".join(f"{s.name} {s.place}{'*' * s.won}" for s in seats) for seats in in_order]


def asked(text, answers=None):
    return [question.topic for question in read(text, answers)[1].open_questions]


SAME_TWO_MATCHES = {
    "numbered players and scores": "When,P1,P1 score,P2,P2 score,P3,P3 score\n"
    "DAY,Ann,3,Bo,6,Cy,1\nDAY,Cy,6,Ann,2,,",
    "repeated headings": "Date,Player,Score,Player,Score,Player,Score\nDAY,Ann,3,Bo,6,Cy,1\nDAY,Cy,6,Ann,2",
    "German, with places": "Datum;Spieler A;Spieler B;Spieler C;Platz A;Platz B;Platz C\n"
    "DAY;Ann;Bo;Cy;2;1;3\n;Cy;Ann;-;1;2;-",
    "columns of the finish": "Date,1st,2nd,3rd,Notes\nDAY,Bo,Ann,Cy,close\nDAY,Cy,Ann,,",
    "French, in one cell": "Jour;Joueurs;Scores;Vainqueur\nDAY;Ann, Bo et Cy;3-6-1;Bo\nDAY;Cy, Ann;6 - 2;cy",
    "scores beside names": 'Date,Who played\nDAY,"Ann (3), Bo (6), Cy (1)"\nDAY,"Cy: 6\nAnn: 2"',
    "a column each": "Our spring\nDate:,today\n,Ann,Bo,Cy,Minutes,Notes\n"
    "DAY,3,6,1,20,fun\nDAY,2,-,6,9,\nTotal,5,6,7",
    "Dutch, with no table": "Datum,Ronde,Speler,Punten\n"
    "DAY,1,Ann,3\nDAY,1,Bo,6\nDAY,1,Cy,1\nDAY,2,Cy,6\nDAY,2,Ann,2",
    "Spanish, with the winner's name": "Fecha,Partida,Jugador,Puntos,Ganador\n"
    "DAY,7,Ann,3,Bo\nDAY,7,Bo,6,Bo\nDAY,7,Cy,1,Bo\nDAY,8,Cy,6,Cy\nDAY,8,Ann,2,Cy",
    "numbered games": "Day,Date,Game #,Players,Name,Finish\n"
    "Tue,DAY,1,3,Ann,2nd\nTue,DAY,1,3,Bo,1st\nTue,DAY,1,3,Cy,3rd\nTue,DAY,2,2,Cy,1st\nTue,DAY,2,2,Ann,2nd",
}


@pytest.mark.parametrize("layout", SAME_TWO_MATCHES)
def test_the_usual_layouts_need_no_question(layout):
    assert endings(SAME_TWO_MATCHES[layout]) == ["Bo 1*, Ann 2, Cy 3", "Cy 1*, Ann 2"]


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("Date,Winner,Loser\nDAY,Bo,Ann", "Bo 1*, Ann 2"),
        ("Date,Loser,Loser score,Winner,Winner score\nDAY,Ann,2,Bo,6", "Bo 1*, Ann 2"),
        ("Date,Player,Opponent,Winner\nDAY,Ann,Bo,Bo", "Bo 1*, Ann 2"),
        ("Date,Player 1,Player 2,Winner\nDAY,Ann,Bo,2", "Bo 1*, Ann 2"),
        ("Date,Player 1,Player 2,Winner\nDAY,Ann,Bo,1", "Ann 1*, Bo 2"),
        ("Date,Player 1,Player 2,Winner\nDAY,Ann Lee,Bo Roy,Bo", "Bo Roy 1*, Ann Lee 2"),
        ("Date,Player 1,Player 2,Result\nDAY,Ann,Bo,Draw", "Ann 1*, Bo 1*"),
        ("Date,Players,Winners\nDAY,Ann & Bo & Cy,Cy and Ann", "Ann 1*, Cy 1*, Bo 3"),
        ("Date,Players,Winner,Runner-up\nDAY,Ann/Bo/Cy/Di,Cy,Ann", "Cy 1*, Ann 2, Bo 3, Di 3"),
        ("Date,Winner,Runner-up,Others\nDAY,Cy,Ann,Bo+Di", "Cy 1*, Ann 2, Bo 3, Di 3"),
        ("Date,P1,P2,P3,P4,Winner\nDAY,Ann,Na,none,n/a,Ann", "Ann 1*, Na 2"),
        ("Date,Table,Player,Winner\nDAY,1,Ann,Bo\nDAY,1,Bo,", "Bo 1*, Ann 2"),
        ("Date,Ann,Bo,Cy\nDAY,4,🏆,3", "Bo 1*, Ann 2, Cy 3"),
        ("Date,Ann,Bo,Cy,Winner\nDAY,✓,✓,–,Bo", "Bo 1*, Ann 2"),
        ("Date,2nd,3rd,Winner\nDAY,Bo,Ann,Cy", "Cy 1*, Bo 2, Ann 3"),
        ("Date,3rd,2nd,1st\nDAY,Ann,Bo,Cy", "Cy 1*, Bo 2, Ann 3"),
        ("Date,Player 1,Player 2,Winner,Winner's score,Loser's score\nDAY,Ann,Bo,Bo,6,2", "Bo 1*, Ann 2"),
        ("Date,Player 1,Player 2,Score 2,Score 1\nDAY,Ann,Bo,6,2", "Bo 1*, Ann 2"),
        ("Date,Player 2,Player 1,Score 1,Score 2\nDAY,Bo,Ann,2,6", "Bo 1*, Ann 2"),
        ("Date,Winner,Loser,Runner-up\nDAY,Cy,Bo,Ann", "Cy 1*, Ann 2, Bo 3"),
        ("Date,Ann,Bo,Cy\nDAY,L,W,", "Bo 1*, Ann 2"),
        ("Date,Ann,Bo,Cy,Winner\nDAY,x,x,,Bo", "Bo 1*, Ann 2"),
        ("Date,Table,Child's name,Won\nDAY,1,Ann,\nDAY,1,Bo,✓\nDAY,1,Cy,", "Bo 1*, Ann 2, Cy 2"),
    ],
)
def test_ways_to_say_who_won(text, ending):
    assert endings(text) == [ending]


def test_a_leagues_points_beside_a_place_are_not_the_score():
    [play], _report = read("date,table,game,player,place,points\nDAY,1,coco,Ann,1,4.5\nDAY,1,coco,Bo,2,9")
    assert [(seat.place, seat.score) for seat in play.seats] == [(1, None), (2, None)]


@pytest.mark.parametrize(
    ("text", "topic", "by_answer"),
    [
        ("Date,Ann,Bo\nDAY,1,2", "numbers", {"places": ["Ann 1*, Bo 2"], "scores": ["Bo 1*, Ann 2"]}),
        (
            "Date,Table,Player,Place,Score\nDAY,1,Ann,1,2\nDAY,1,Bo,2,6",
            "places",
            {"places": ["Ann 1*, Bo 2"], "scores": ["Bo 1*, Ann 2"]},
        ),
        ("Date,Players,Score,Winner\nDAY,Ann+Bo,2:6,Ann", "places", {"scores": ["Bo 1*, Ann 2"]}),
        ("Date,Players\nDAY,Bo+Ann", "order", {"yes": ["Bo 1*, Ann 2"]}),
        (
            "Date,Player,Place\nDAY,Ann,1\nDAY,Bo,2\nDAY,Cy,1\nDAY,Di,2",
            "tables",
            {"winner": ["Ann 1*, Bo 2", "Cy 1*, Di 2"], "day": ["Ann 1*, Cy 1*, Bo 3, Di 3"]},
        ),
        ("Winner,Loser\nBo,Ann", "date", {DAY: ["Bo 1*, Ann 2"]}),
        ("Date,Game,Winner,Loser\nDAY,Coco Crazzy,Bo,Ann", "game", {"coco": ["Bo 1*, Ann 2"], "skip": []}),
        (
            "Date,Winner,Loser\nDAY,Rosalind,Bo\nDAY,Bo,Rosalnd",
            "name",
            {
                "same": ["Rosalind 1*, Bo 2", "Bo 1*, Rosalind 2"],
                "new": ["Rosalind 1*, Bo 2", "Bo 1*, Rosalnd 2"],
            },
        ),
    ],
)
def test_what_is_missing_or_in_doubt_is_asked(text, topic, by_answer):
    assert asked(text) == [topic]
    for answer, expected in by_answer.items():
        assert endings(text, {f"{topic}:": answer}) == expected


@pytest.mark.parametrize("heading", ["Total points", "Length (min)"])
def test_a_column_of_figures_does_not_join_as_a_player_unasked(heading):
    text = f"Date,Ann,Bo Roy,{heading}\nDAY,4,6,10"
    assert asked(text) == ["column"]
    assert endings(text, {"column:4": "ignore"}) == ["Bo Roy 1*, Ann 2"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Date,Players,Winner\nDAY,Ann+?+Bo,Bo", "“?” is not a name"),
        ('Date,Players,Winner\nDAY,"Ann; Bo, Cy",Ann', "a comma may part two players"),
        ("Date,Ann,Bo,Cy\nDAY,?,4,3", "“?” is not a whole number"),
        ("Date,Table,Player,Place,Winner\nDAY,1,Ann,1,Nan\nDAY,1,Bo,2,Nan", "“Nan” is not one"),
    ],
)
def test_no_player_and_no_win_is_lost_in_silence(text, cause):
    assert cause in read(text)[1].fault_lines()[0]


def test_near_names_are_not_in_doubt_at_one_table_or_in_the_club():
    assert asked("Date,Winner,Loser\nDAY,Anna,Anne") == []
    assert read("Date,Winner,Loser\nDAY,Anna,Bo\nDAY,Anne,Bo", known={"anna", "anne"})[1].is_clear


def test_a_date_that_is_taken_from_above_is_noted():
    assert read("Date,Winner,Loser\nDAY,Bo,Ann\n,Ann,Bo")[1].notes == [
        "Matches with no date, which take the one above: 1."
    ]


def test_the_lowest_score_can_win():
    assert endings("Date,Ann,Bo\nDAY,0,5", {"wins:": "lowest"}) == ["Ann 1*, Bo 2"]


def test_a_date_in_the_future_is_questioned():
    text = f"Date,Winner,Loser\nDAY,Bo,Ann\n{timezone.now().date() + timedelta(days=30)},Ann,Bo"
    assert asked(text) == ["future"]
    assert endings(text, {"future:": "leave-out"}) == ["Bo 1*, Ann 2"]
    assert len(endings(text, {"future:": "keep"})) == 2


def test_other_games_are_counted_and_never_checked_or_else_mapped():
    text = (
        "Date,Game,Players,Winner\nDAY,Dominoes,Ann,the cat\nDAY,Affen,Ann+Bo,Bo\nDAY,Coco Crazy,Ann+Bo,Ann"
    )
    assert endings(text) == ["Ann 1*, Bo 2"]
    assert read(text)[1].notes == ["Plays of other games, left out: 2."]
    assert [play.variant for play in read(text, {"game:affen": "dance"})[0]] == ["duel", "standard"]


def test_a_table_with_a_fault_is_left_out_whole_by_choice_and_listed():
    text = (
        "Date,Table,Player,Score\nDAY,1,Ann,6\nDAY,1,Bo,1\nDAY,1,#REF!,3\nDAY,2,Ann,6\nDAY,3,Cy,6\nDAY,3,Bo,0"
    )
    assert asked(text) == ["unusable"]
    assert endings(text, {"unusable:": "leave-out"}) == ["Cy 1*, Bo 2"]
    assert [line[:6] for line in read(text, {"unusable:": "leave-out"})[1].left_out] == ["Row 4:", "Row 5:"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("DAY,Ann+Bo,Cy,", "“Cy” is not one"),
        ("DAY,Ann+Bo,,", "Nothing says who won"),
        ("DAY,Ann+Bo,,1-2-3", "3 scores"),
    ],
)
def test_a_match_that_makes_no_sense_is_a_fault(row, cause):
    [line] = read(f"Date,Players,Winner,Score\n{row}")[1].fault_lines()
    assert cause in line


@pytest.mark.parametrize("start", ["soon,1", "DAY,"])
def test_a_row_that_has_lost_its_table_does_not_leave_the_table_short(start):
    text = f"Date,Table,Player,Place\nDAY,2,Di,1\nDAY,2,Ed,2\nDAY,1,Ann,1\nDAY,1,Bo,2\n{start},Cy,3"
    assert endings(text, {"unusable:": "leave-out"}) == ["Di 1*, Ed 2"]


@pytest.mark.parametrize("header", ["Päivä,Peli,Pelaaja,Sija\n", ""])
def test_columns_in_any_language_or_with_no_headings_can_be_chosen(header):
    text = header + "DAY,Coco Crazy,Ann,2\nDAY,Coco Crazy,Bo,1"
    assert read(text)[1].fault_lines() == ["Choose the columns that hold the players."]
    assert endings(text, {"column:3": "player", "column:4": "place"}) == ["Bo 1*, Ann 2"]


def test_boardgamegeeks_list_of_plays():
    text = """<?xml version="1.0" encoding="utf-8"?><plays>
      <play id="7" date="DAY" quantity="2"><item name="Coco Crazy"/><players>
        <player username="annie" name="" score="2" win="0"/><player name="Bo" score="6" win="1"/>
        <player name="Anonymous player" score="3" win="0"/></players></play>
      <play id="8" date="DAY" incomplete="1"><item name="Coco Crazy"/></play>
      <play id="9" date="DAY"><item name="Dominoes"/></play></plays>"""
    assert endings(text) == ["Bo 1*, Guest 2, annie 3"]
    [play], report = read(text)
    assert (play.uuid, play.clock, len(report.notes)) == ("bgg:7", None, 3)
    assert "cut short" in read(text[:200])[1].fault_lines()[0]
    assert "damaged" in read('<!DOCTYPE plays [<!ENTITY a "b">]><plays>&a;</plays>')[1].fault_lines()[0]
