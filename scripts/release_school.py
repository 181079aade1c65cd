"""The part of a release's stored site that 1.0.0 could not hold: a German school club, and play at home.

Each function returns the facts that tests/home/backups/test_releases.py expects to find again. The
club's dates are long past, so that the day on which that test runs makes no difference.
"""

import tempfile
from dataclasses import asdict
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from accounts.models import Player, SiteDetails, User
from clubs import tablets
from clubs.children import add_children
from clubs.members import add_names
from clubs.models import Club
from clubs.parent_links import give_links
from games import lobby
from games.ladder import highest_beaten
from home.privacy.retention import set_months
from leagues.actions import evenings, rounds, seasons, seating
from leagues.actions.following import seat_next_stage
from leagues.cups.making import create_cup
from leagues.models import Cup, KeptApart, Round, Season
from leagues.standings import standings
from stats.honours import trophies_in
from stats.training import slips, workouts
from stats.training.summary import training_of
from stats.training.trainers import GAMES, trainer_of
from tests.support.commands import output_of
from tests.support.evenings import record_all, room_of
from tests.support.ladder import played_against
from tests.support.leagues import accounts
from tests.support.matches import HandClock, play_on, started
from tests.support.people import club_with

FIRST_DAY = date(2021, 3, 5)
BOTH_GAMES = ["coco/standard", "dance/classic"]


def fill_school(at_home: list[Player], clock: HandClock) -> dict[str, Any]:
    [owner] = accounts(1, "lehrerin")
    User.objects.filter(player=owner).update(language="fr")
    club = club_with(owner, slug="affenbande", time_zone="Europe/Berlin")
    cards = add_children(club, ["Ada"])  # her password stays English
    club.language = "de"
    club.save()
    cards += add_children(club, ["Ömer", "Paula", "Rasmus"])
    children = [card.player for card in cards] + add_names(club, ["Käthe", "Wim"])

    tablet = club.tablets.create(name="Tablet", made_by=owner)
    room = room_of(club, [("Box", "coco", 4), ("Tablet", "", 4)])
    room.stations.filter(game="").update(tablet=tablet)
    room.own_devices.add(children[2])
    KeptApart.objects.create(room=room, player=children[0], other=children[1])
    return {
        "cards": [
            {"player": card.player_id, "name": card.player.user.username, "password": card.password}
            | {"address": card.get_absolute_url(), "pictures": card.pin}
            for card in cards
        ],
        "tablet": tablets.set_up(tablet.key),
        **_compete(club, children),
        **_do_paperwork(club, owner, children[1]),
        **_play_at_home(at_home, clock),
    }


def _compete(club: Club, children: list[Player]) -> dict[str, Any]:
    """A term of two evenings with one played, a cup that is over, and one that waits for its final."""
    club.holidays.create(first_day=date(2020, 12, 24), last_day=date(2021, 1, 1), every_year=True)
    league = club.leagues.create(name="Freitag", rotation=BOTH_GAMES)
    fields = {"round_count": 2, "sittings": 2, "seed": 1, "ranking": "mean", "counted": 1}
    term = seasons.create_season(
        league, children, True, format="evenings", starts_on=FIRST_DAY, waiting_is_a_bye=False, **fields
    )
    for sitting in term.rounds.filter(evening=1):
        _play(sitting)
    evenings.end_evening(term, 1, in_process=True)
    seating.answer(term.rounds.get(evening=2, sitting=1), children[1], False)

    over, begun = (
        create_cup(club, name, BOTH_GAMES, children, Cup(), starts_on=FIRST_DAY)
        for name in ("Kokospokal", "Bananenpokal")
    )
    while sitting := over.rounds.filter(status=Round.Status.PLANNED).first():
        _play(sitting)
    evenings.end_evening(over, 1)
    _play(begun.rounds.earliest("number"))
    [trophies] = trophies_in(Season.objects.filter(pk=over.pk)).values()
    return {
        "term": {row.player.name: str(row.points) for row in standings(term)},
        "trophies": [[trophy.player_id, trophy.medal] for trophy in trophies],
    }


def _play(sitting: Round) -> None:
    record_all(sitting)
    rounds.finish(sitting)
    if sitting.season.is_cup:
        seat_next_stage(sitting.season)


def _do_paperwork(club: Club, owner: Player, child: Player) -> dict[str, Any]:
    SiteDetails.store(
        name="Affenliga am Fluss",
        run_by="Förderverein der Flussschule",
        contact="verein@example.org",
        legal_texts={"de": "Es gilt die Schulordnung."},
        delete_guests_after=12,
    )
    club.memberships.filter(player=child).update(consent_on=FIRST_DAY)
    give_links(club, [child.pk], owner)
    [leaver] = add_names(club, ["Theo"])
    long_ago = datetime(2020, 7, 1, tzinfo=UTC)
    Player.objects.filter(pk=leaver.pk).update(created_at=long_ago)
    club.memberships.filter(player=leaver).update(joined_at=long_ago, left_at=long_ago, was_removed=True)
    set_months(club, 6)
    with tempfile.TemporaryDirectory() as folder:  # for the choice that the club remembers
        (roster := Path(folder) / "roster.csv").write_text('name,role\n"Roth, Eva",member\n')
        output_of("import_roster", roster, "--club", club.slug, "--commas", "keep")
    return {"parent": club.parent_links.get().get_absolute_url()}


def _play_at_home(players: list[Player], clock: HandClock) -> dict[str, Any]:
    """Gentle matches on one device, the ladder, and each kind of workout with a task left open."""
    together: dict[str, Any] = {"sharing": (0, 1), "helped": (1,), "options": {"target": 3}}
    shared = [
        play_on(started(players, game, variant, **together), clock, moves=9)
        for game, variant in (("coco", "standard"), ("dance", "duel"))
    ]
    climber = players[0]
    played_against(1, climber, like="medium", game="coco")
    played_against(2, climber, like="easy", game="dance")
    alone = lobby.open_table(climber, "coco", "standard", 2)
    lobby.join(alone, players[1])
    lobby.remove(alone, players[1].pk)
    lobby.add_bot(alone, "2")
    former_address = alone.get_absolute_url()
    lobby.replace_links(alone)
    lobby.start(alone)
    play_on(alone, clock, moves=9)
    for game in GAMES:
        for begun in (
            workouts.begin_puzzle(climber, game, FIRST_DAY),
            workouts.begin_drill(climber, game, FIRST_DAY),
            workouts.begin_slips(climber, game, FIRST_DAY, slips.due(climber, game, FIRST_DAY)),
        ):
            asking = workouts.go_on(begun)
            assert asking.task, f"There is nothing to ask in {asking.kind} of {game}."
            workouts.go_on(workouts.answer(asking, "0", trainer_of(game).solution(asking.task)))
    return {
        "shared": [match.get_absolute_url() for match in shared],
        "replaced": [former_address, alone.get_absolute_url()],
        "ladder": highest_beaten([climber.pk])[climber.pk],
        "training": asdict(training_of([climber.pk])[climber.pk]),
    }
