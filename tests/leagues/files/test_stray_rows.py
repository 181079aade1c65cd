"""What stands in a class list beside the children."""

import pytest

from clubs.forms import NamesForm
from tests.leagues.files.test_school_lists import BOTH, names, read
from tests.support.people import client_of

UNDER_A_WORD = "Kiddo\nAnn Lee\nBob Roy\nCy Fox"


@pytest.mark.parametrize("footer", ["Stand: 12.09.2025;", "Jungen: 1;Mädchen: 1", "Teacher: Ms Kay;"])
def test_a_label_with_its_value_is_asked_about(footer):
    text = f"Name;Vorname\nLee;Ann\nRoy;Bob\n{footer}"
    assert [question.topic for question in read(text)[1].open_questions] == ["person"]
    assert names(text, {"person:": "leave-out"}) == BOTH


def test_the_first_of_several_given_names_is_used():
    assert names("Nom de famille;Prénom 1;Prénom 2\nLee;Ann;Marie\nRoy;Bob;") == BOTH


def test_one_word_above_full_names_gets_no_card_without_a_preview(club):
    assert NamesForm(club, {"names": UNDER_A_WORD}).holds_a_table
    assert NamesForm(club, {"names": UNDER_A_WORD + "\nDi"}).is_valid()


def test_the_first_names_as_read_come_before_the_button(club, owner, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    pasted = {"pasted": "Name\nLee, Ann\nRoy, Bob\nFox, Cy\nOak, Di"}
    page = client_of(owner).post("/clubs/jungle/files/roster/", pasted, follow=True).text
    assert "<bdi>Cy Fox</bdi>, …" in page.partition('name="import"')[0]


def test_one_word_above_full_names_is_asked_about():
    assert [question.topic for question in read(UNDER_A_WORD)[1].open_questions] == ["header"]
    assert names(UNDER_A_WORD, {"header:": "yes"}) == [*BOTH, "Cy Fox"]


def test_a_dutch_prefix_under_a_short_heading():
    assert names("Voornaam;Tussenv.;Achternaam\nAnn;van der;Berg") == ["Ann van der Berg"]
