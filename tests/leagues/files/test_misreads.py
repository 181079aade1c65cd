"""Sheets of results that could be read in a wrong way without a word."""

import pytest

from tests.leagues.files.test_layouts import asked, endings, read


def test_new_headings_further_down_count_for_the_rows_below_them():
    text = "Date,Ann,Bo\nDAY,6,4\n\nDate,Cy,Ann,Di\nDAY,6,2,3\nDate,Ann,Bo\nDAY,0,6"
    assert endings(text) == ["Ann 1*, Bo 2", "Cy 1*, Di 2, Ann 3", "Bo 1*, Ann 2"]


def test_sums_with_no_label_are_no_match():
    text = "Date,Ann,Bo\nDAY,6,4\nDAY,3,6\n,"
    assert endings(text + "9,10") == ["Ann 1*, Bo 2", "Bo 1*, Ann 2"]
    assert read(text + "9,10")[1].notes == ["Rows of totals, left out: 1."]
    assert len(endings(text + "6,5")) == 3


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Date,Name,Score\nDAY,Ann,6\nDAY,Bo,2\n\nDAY,Cy,5\nDAY,Di,3", "gap"),
        ("Date,Heat,Name,Score\nDAY,1,Ann,6\nDAY,1,Bo,2\nDAY,2,Cy,5\nDAY,2,Di,3", "column-2"),
        ("Date,Box,Name,Score\nDAY,red,Ann,6\nDAY,,Bo,2\nDAY,blue,Cy,5\nDAY,,Di,3", "column-2"),
    ],
)
def test_two_tables_of_scores_do_not_become_one(text, answer):
    assert asked(text) == ["tables"]
    assert endings(text, {"tables:": answer}) == ["Ann 1*, Bo 2", "Cy 1*, Di 2"]
    assert endings(text, {"tables:": "day"}) == ["Ann 1*, Cy 2, Di 3, Bo 4"]


def test_a_column_about_each_player_parts_no_tables():
    assert asked("Date,Name,Age,Score\nDAY,Ann,7,6\nDAY,Bo,7,2\nDAY,Cy,8,5\nDAY,Di,9,3") == []


@pytest.mark.parametrize(
    ("cell", "by_answer"),
    [
        ("Ann (1) + Bo (2)", {"places": "Ann 1*, Bo 2", "scores": "Bo 1*, Ann 2"}),
        ("Ann 2 + Bo 6", {"scores": "Bo 1*, Ann 2", "names": "Ann 2 1*, Bo 6 2"}),
    ],
)
def test_numbers_beside_names_are_asked_about_if_they_may_be_no_scores(cell, by_answer):
    text = f"Date,Players\nDAY,{cell}"
    assert asked(text) == ["numbers"]
    for answer, ending in by_answer.items():
        assert endings(text, {"numbers:": answer, "order:": "yes"}) == [ending]


def test_ordinals_beside_names_are_places():
    assert endings("Date,Players\nDAY,Ann (2nd) + Bo (1st)") == ["Bo 1*, Ann 2"]


def test_a_bye_does_not_join_the_club():
    text = "Date,Player 1,Player 2,Winner\nDAY,Ann,Bo,Ann\nDAY,Cy,BYE,Cy"
    assert endings(text, {"unusable:": "leave-out"}) == ["Ann 1*, Bo 2"]


def test_a_lone_w_or_l_is_the_first_players():
    text = "Date,Player,Opponent,Result\nDAY,Ann,Bo,W\nDAY,Ann,Cy,lost\nDAY,Ann,Di,D"
    assert endings(text) == ["Ann 1*, Bo 2", "Cy 1*, Ann 2", "Ann 1*, Di 1*"]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Ann,Bo,Box,Best\nDAY,3,6,1,6",
        "Date,Ann's score,Bo points\nDAY,3,6",
        "Date,Ann,Bo,Cy\nDAY,3,6,ill",
        "Date;Joueurs;Gagnant(e)\nDAY;Ann et Bo;Bo",
        "Datum;Spieler;Sieger/in\nDAY;Ann und Bo;Bo",
        "Date,Gold,Silver\nDAY,Bo,Ann",
        "Date,Winner,Also played\nDAY,Bo,Ann",
    ],
)
def test_headings_in_a_clubs_own_words(text):
    assert endings(text) == ["Bo 1*, Ann 2"]


def test_home_and_away_are_the_players():
    assert endings("Date,Home,Away,Home score,Away score\nDAY,Ann,Bo,3,6") == ["Bo 1*, Ann 2"]


def test_a_venue_called_home_is_no_player():
    assert endings("Date,Home or away,Players,Winner\nDAY,home,Ann+Bo,Bo") == ["Bo 1*, Ann 2"]
