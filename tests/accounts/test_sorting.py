import re

import pytest
from django.conf import settings

from accounts.models import Player
from accounts.sorting import NameOrder, name_order
from clubs import children
from leagues.standings import standings
from tests.support.people import client_of, club_with, person
from tests.support.results import open_season

IN_ORDER = [
    "Ænne",
    "anna",
    "Çem",
    "Émile",
    "Eva",
    "Łukasz",
    "Oli",
    "Ömer",
    "Otto",
    "Øyvind",
    "Voß",
    "Vost",
    "Zoë",
]
MIXED = IN_ORDER[1::2] + IN_ORDER[::-2]


@pytest.mark.django_db
def test_python_and_the_database_agree_on_the_order():
    Player.objects.bulk_create(Player(name=name) for name in MIXED)
    assert sorted(MIXED, key=name_order) == IN_ORDER
    assert list(Player.objects.order_by(NameOrder("name")).values_list("name", flat=True)) == IN_ORDER


@pytest.mark.django_db
def test_a_clubs_lists_are_in_that_order():
    owner = person("Zz")
    club = club_with(owner)
    season = open_season(club, [card.player for card in children.add_children(club, MIXED)])
    assert [row.player.name for row in standings(season)] == IN_ORDER
    for page in ("members/", "members/cards/", "files/roster.csv", "results/new/"):
        text = client_of(owner).get(f"/clubs/jungle/{page}").text
        assert list(dict.fromkeys(re.findall(rf"\b(?:{'|'.join(MIXED)})\b(?!\d)", text))) == IN_ORDER, page


def test_no_query_orders_by_a_bare_name():
    apps = ("accounts", "clubs", "games", "home", "leagues", "stats")
    sources = [path for app in apps for path in (settings.CODE_DIR / app).rglob("*.py")]
    bare = re.compile(r'order_by\(("[\w-]+",\s*)*"(\w+__)?name"')
    assert [str(path) for path in sources if bare.search(path.read_text("utf-8"))] == []
