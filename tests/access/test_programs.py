"""What programs read is the same in every language."""

import re

import pytest

from accounts.models import Player, User
from accounts.names import DELETED_NAME, GUEST_NAME
from clubs.models import Club
from tests.access.world import routes

pytestmark = pytest.mark.django_db

DOWNLOADS = [
    "account_data",
    "club_member_data",
    "history_csv",
    "player_history_csv",
    "match_json",
    "files:roster",
    "files:results",
    "files:standings",
    "files:plan",
    "files:roster_template",
    "files:results_template",
]


@pytest.fixture(autouse=True)
def _names_that_the_site_gave(world):
    Club.objects.update(is_public=True)
    Player.objects.filter(pk=world.name.pk).update(name=DELETED_NAME)
    Player.objects.filter(pk=world.member.pk).update(name=GUEST_NAME)


def answers(world, language):
    Club.objects.update(language=language)
    User.objects.update(language=language)
    found = {}
    for route in routes():
        is_api = route.name.startswith("api:")
        for who in ("member", "owner", "anonymous") if is_api or route.name in DOWNLOADS else ():
            for query in ("", "?game=chess&page=x") if is_api or "history" in route.name else ("",):
                path = world.path(route, who, extension="csv") + query
                answer = world.ask(who, "get", path, headers={"Accept-Language": language})
                if "html" not in answer["Content-Type"]:
                    text = re.sub(r'"(made_at|language)": "[^"]*"', "", answer.text)
                    found[route.name, who, query] = (
                        answer.status_code,
                        answer.get("Content-Disposition"),
                        text,
                    )
    return found


def test_the_api_and_the_downloads_stay_in_english(world):
    english = answers(world, "en-gb")
    assert answers(world, "de") == english
    assert answers(world, "fr") == english  # whose colon differs too
    assert set(DOWNLOADS) <= {name for name, _who, _query in english}
    assert {200, 400, 404, 422} <= {status for status, _name, _text in english.values()}
    for name in ("A club member", DELETED_NAME, GUEST_NAME):
        assert any(name in text for _status, _name, text in english.values())


@pytest.mark.parametrize("kind", ["roster", "results"])
def test_an_export_imports_again_in_another_language(world, kind):
    def preview(language):
        asking = {"headers": {"Accept-Language": language}}
        exported = world.ask("owner", "get", world.url(f"files:{kind}", "csv"), **asking).text
        form = {"pasted": exported.lstrip("\ufeff")}
        page = world.ask("owner", "post", world.url(f"files:import_{kind}"), form, follow=True, **asking)
        assert page.resolver_match.url_name == f"preview_{kind}"
        return re.findall(r'<(\w+)[^>]*?(?: class="([^"]*)")?', page.text), re.findall(
            r'name="(.*?)"', page.text
        )

    assert preview("de") == preview("en-gb")
