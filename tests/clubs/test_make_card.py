from clubs.models import Card
from tests.support.clubs import everything, log_in, said, who
from tests.support.people import client_of


def test_a_name_gets_an_account_and_twice_is_once(jungle):
    jungle.post(jungle.organiser, "club_card_make", jungle.name)
    before = everything()
    jungle.post(jungle.organiser, "club_card_make", jungle.name)
    assert everything() == before
    assert who(log_in(Card.objects.get(player=jungle.name))) == jungle.name


def test_an_own_account_never_gets_a_card(jungle):
    before = everything()
    assert "only a name" in said(jungle.post(jungle.owner, "club_card_make", jungle.member))
    assert everything() == before


def test_wrong_method(jungle):
    jungle.assert_get_changes_nothing(jungle.url("club_card_make", jungle.name))


def test_wrong_user(jungle):
    jungle.assert_needs("organiser", jungle.url("club_card_make", jungle.name))


def test_the_sheet_warns_when_no_phone_could_open_its_codes(jungle, settings):
    client, sheet = client_of(jungle.organiser), jungle.url("club_cards")
    assert "Phones cannot open" in client.get(sheet, HTTP_HOST="127.0.0.1:8000").text
    settings.LAN_URL = "http://192.168.1.5:8000"
    assert "Phones cannot open" not in client.get(sheet, HTTP_HOST="127.0.0.1:8000").text
