import pytest
from django.urls import reverse

from games.models import Match
from leagues.actions import rounds, seasons
from leagues.forms.seasons import SettingsForm
from leagues.models import Season
from tests.support.leagues import entrants, owner_of, play_season, record, season_of
from tests.support.people import client_of

pytestmark = pytest.mark.django_db


def save_settings(season, **changes):
    form = SettingsForm(instance=season)
    shown = {field.name: field.value() for field in form if field.value() is not None}
    address = reverse("leagues:settings", args=[season.club.slug, season.pk])
    response = client_of(owner_of(season)).post(address, shown | changes)
    season.refresh_from_db()
    return response


def test_online_tables_get_the_season_s_rules_and_its_help():
    season = season_of(3, online=True)
    helped = entrants(season)[1]
    assert save_settings(season, preset="little-ones", helped=[helped.pk]).status_code == 302
    rounds.start_round(season.rounds.first())
    match = Match.objects.get()
    assert match.options == {"target": 3, "clock": "off", "minutes": 8}
    assert [seat.player for seat in match.seats.filter(helped=True)] == [helped]


def test_own_rules_go_by_game_and_never_past_a_variant_s_own_target():
    season = season_of(4, ["coco/standard", "dance/classic"])
    save_settings(season, preset="own", coco_target=4, dance_target=6, dance_cards=16)
    assert season.options_for("coco", "standard") == {"target": 4}
    assert season.options_for("dance", "duel") == {"target": 6, "cards": 16}
    assert season.options_for("dance", "classic") == {"cards": 16}


def test_own_rules_are_not_dropped_in_silence():
    season = season_of(4)
    assert "Choose “Own rules”" in save_settings(season, coco_target=4).text
    assert season.own_options == {}


@pytest.mark.parametrize(("preset", "gentle"), [("little-ones", True), ("normal", False)])
def test_real_tables_are_told_the_rules_and_their_results_are_marked(preset, gentle):
    round_ = season_of(4, preset=preset).rounds.first()
    page = client_of(owner_of(round_.season)).get(round_.get_absolute_url()).text
    assert ("Colours to win: 3" in page, record(round_.fixtures.get()).gentle) == (gentle, gentle)


def test_the_next_season_keeps_rules_and_help():
    season = season_of(4, preset="own", own_options={"coco": {"target": 4}})
    seasons.give_help(season, [entrants(season)[0].pk])
    play_season(season)
    seasons.close_season(season)
    following = Season.objects.get(pk=seasons.next_season(season, in_process=True).pk)
    assert following.options_for("coco", "standard") == {"target": 4}
    assert following.entries.get(helped=True).player == entrants(season)[0]
