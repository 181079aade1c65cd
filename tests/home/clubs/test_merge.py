from unittest.mock import Mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs import children, members
from clubs.access import is_member
from clubs.invitations import link_for
from games import lobby
from games.models import Placing, ResultChange
from games.results import summary
from home.merging import actions
from leagues.actions.seasons import create_season
from leagues.models import League
from leagues.standings import standings
from tests.support.clubs import everything, log_in, said, who
from tests.support.matches import play_to_end, started
from tests.support.people import client_of, person
from tests.support.results import day, open_season, played


def url_of(jungle, one, other):
    return f"{jungle.url('club_merge', one)}?other={other.pk}"


def merge(jungle, one, other, by=None):
    return client_of(by or jungle.organiser).post(url_of(jungle, one, other))


def results_of(player):
    return {placing.result for placing in Placing.objects.filter(player=player)}


@pytest.mark.parametrize("order", [1, -1])
def test_every_result_follows_to_the_entry_with_the_account_and_is_logged(jungle, order):
    results = {played(player, jungle.member, club=jungle.club) for player in (jungle.name, jungle.child)}
    merge(jungle, *[jungle.name, jungle.child][::order])
    assert results_of(jungle.child) == results
    assert not jungle.club.memberships.filter(player=jungle.name).exists()
    change = ResultChange.objects.get(kind="merged")
    assert (change.made_by, change.pending) == (jungle.organiser, True)
    assert who(log_in(jungle.card)) == jungle.child


def test_seats_follow_and_the_duplicates_card_dies(jungle, clock):
    [twin] = children.add_children(jungle.club, ["Zoe"])
    match, session = play_to_end(started([twin.player], bots=["easy"]), clock), log_in(twin)
    merge(jungle, twin.player, jungle.child)
    assert match.seats.first().player == jungle.child
    assert who(session) is None
    assert who(log_in(twin)) is None


def test_the_place_in_a_season_follows(jungle):
    league = League.objects.create(club=jungle.club, name="Cup", rotation=["coco/standard"])
    season = create_season(
        league, [jungle.name, jungle.member], True, name="1", starts_on=day(0).date(), format="open"
    )
    played(jungle.name, jungle.member, club=jungle.club, at=day(1))
    merge(jungle, jungle.name, jungle.child)
    assert [(row.player, row.points) for row in standings(season)] == [(jungle.child, 12), (jungle.member, 0)]


@pytest.mark.parametrize("void", [False, True])
def test_two_who_sat_at_one_table_cannot_be_merged(jungle, void):
    played(jungle.name, jungle.child, club=jungle.club, at=day(0), void=void)
    before = everything()
    assert (
        "Nadia and Zoë Quill sat at the same table on 1 Mar 2024"
        in merge(jungle, jungle.name, jungle.child).text
    )
    assert everything() == before


def test_nobody_is_merged_away_from_a_table(jungle):
    [twin] = children.add_children(jungle.club, ["Zoe"])
    lobby.play_against_bots(twin.player, "coco", "standard", ["easy"])
    assert "at a table right now" in merge(jungle, twin.player, jungle.child).text


def test_results_outside_the_club_are_never_touched(jungle, clock):
    members.join(jungle.other_club, jungle.member)
    inside = played(jungle.member, jungle.name, club=jungle.club)
    match = play_to_end(started([jungle.member], bots=["easy"]), clock)
    outside = {match.result, played(jungle.member, jungle.rival, club=jungle.other_club)}
    merge(jungle, jungle.member, jungle.organiser)
    assert results_of(jungle.organiser) == {inside}
    assert results_of(jungle.member) == outside
    assert match.seats.first().player == jungle.member
    assert [is_member(club.pk, jungle.member) for club in (jungle.club, jungle.other_club)] == [False, True]
    assert who(client_of(jungle.member)).name == "Mira"


def test_an_own_account_is_asked_first_and_nobody_else_can_answer(jungle):
    result = played(jungle.name, jungle.child, club=jungle.club)
    for _ in range(2):
        merge(jungle, jungle.name, jungle.member)
    url = jungle.club.invitations.get().get_absolute_url()
    assert client_of(jungle.organiser).post(url, {"answer": "yes"}).status_code == 404
    assert not results_of(jungle.member)
    assert url in client_of(jungle.member).get(jungle.url("club")).text
    client_of(jungle.member).post(url, {"answer": "yes"})
    assert results_of(jungle.member) == {result}


def test_the_owner_is_never_the_one_who_goes(jungle):
    merge(jungle, jungle.owner, jungle.member)
    link = jungle.club.invitations.get()
    assert (link.player, link.only_for) == (jungle.member, jungle.owner)


def test_bad_choices(jungle):
    before = everything()
    assert "two different" in merge(jungle, jungle.name, jungle.name).text
    assert merge(jungle, jungle.name, jungle.rival).status_code == 404
    for other in ("", "x", "9" * 40):
        assert (
            client_of(jungle.owner).post(f"{jungle.url('club_merge', jungle.name)}?other={other}").status_code
            == 200
        )
    assert everything() == before


def test_wrong_method(jungle):
    jungle.assert_get_changes_nothing(url_of(jungle, jungle.name, jungle.child), 200)


def test_wrong_user(jungle):
    jungle.assert_needs("organiser", url_of(jungle, jungle.name, jungle.child))


def test_done_twice(jungle):
    merge(jungle, jungle.name, jungle.child)
    before = everything()
    assert "merged already" in said(merge(jungle, jungle.name, jungle.child))
    assert everything() == before


def test_a_merge_takes_as_many_queries_for_many_results_and_seasons_as_for_one(jungle):
    def queries(count):
        one, other = members.add_names(jungle.club, [f"One {count}", f"Other {count}"])
        for number in range(count):
            played(one, jungle.member, club=jungle.club, at=day(number))
            open_season(jungle.club, [one, other][: 1 + number % 2], closed_at=day(99))
        with CaptureQueriesContext(connection) as captured:
            merge(jungle, one, other)
        assert len(results_of(other)) == count
        return len(captured)

    assert queries(2) == queries(12)


def test_a_long_merge_goes_in_steps_and_can_be_repeated_if_it_is_cut_short(jungle, monkeypatch):
    results = [played(jungle.name, jungle.member, club=jungle.club, at=day(n)) for n in range(5)]
    before = {result: summary(result) for result in results}
    monkeypatch.setattr(actions, "RESULTS_IN_A_STEP", 2)
    monkeypatch.setattr(actions, "GAP_SECONDS", 0)
    with monkeypatch.context() as patch:
        patch.setattr(actions, "_let_moves_through", Mock(side_effect=TimeoutError))
        with pytest.raises(TimeoutError):
            merge(jungle, jungle.name, jungle.child)
    assert results_of(jungle.child) == set(results[:2])

    merge(jungle, jungle.name, jungle.child)
    assert results_of(jungle.child) == set(results)
    assert not jungle.club.memberships.filter(player=jungle.name).exists()
    changes = ResultChange.objects.filter(kind="merged").order_by("since")
    assert [(change.before, change.after) for change in changes] == [
        (was, summary(result)) for result, was in before.items()
    ]


def test_a_second_account_cannot_use_a_link_between_the_steps_of_the_first(jungle, monkeypatch):
    results = {played(jungle.name, jungle.member, club=jungle.club, at=day(n)) for n in range(3)}
    link, first, second = link_for(jungle.club, jungle.owner, jungle.name), person("First"), person("Second")

    def meanwhile():
        with pytest.raises(members.Refused, match="has been used"):
            actions.accept(link, second)

    monkeypatch.setattr(actions, "RESULTS_IN_A_STEP", 2)
    monkeypatch.setattr(actions, "_let_moves_through", gap := Mock(side_effect=meanwhile))
    actions.accept(link, first)
    assert (gap.call_count, results_of(first), is_member(jungle.club, second)) == (1, results, False)
