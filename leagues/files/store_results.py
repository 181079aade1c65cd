"""Turns an import's plays into results, and adds the players that they need."""

from collections.abc import Iterable, Iterator

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import DELETED_NAME
from clubs.models import Club
from games.models import Placing, Result
from games.results import ResultBatch
from leagues.files import progress
from leagues.files.compare_results import NewResults, played_at
from leagues.files.plays import BOT, GUEST, MEMBER, Play
from leagues.files.report import Refused
from leagues.files.roster import Person
from leagues.files.store_roster import Newcomers
from leagues.files.text import name_key, numbered_apart

Who = tuple[str, str]  # The kind of seat, and a member's name key or an outsider's name.


def store_results(new: NewResults, club: Club, by: Player | None) -> None:
    batch = ResultBatch(club, list(_entries(new.plays, club)), by)
    who = [each for play in new.plays.values() for each in _who_sat(play)]
    people = [Person(0, name, "member", "", key in new.archived) for key, name in new.newcomers.items()]
    newcomers = Newcomers(people, club)
    imported = Result.objects.filter(club=club, source__startswith="import:")
    progress.begin(_("Storing"))
    with transaction.atomic():
        added = dict(zip(new.newcomers, newcomers.add(), strict=True))
        if not new.plays.keys().isdisjoint(imported.values_list("source", flat=True)):
            raise Refused(_("Some of these results were imported a moment ago. Please look again."))
        players = _players(new.players | added | _add_deleted(new.deleted), dict.fromkeys(who))
        batch.record(players[each] for each in who)


def _entries(plays: dict[str, Play], club: Club) -> Iterator[tuple[Result, list[Placing]]]:
    """Results of one moment keep the file's order, after those that are stored."""
    last = dict(Result.objects.filter(club=club).values_list("played_at").annotate(Max("order")))
    for source, play in progress.counted(_("Preparing the results"), plays.items()):
        when = played_at(play, club)
        last[when] = last.get(when, -1) + 1
        kinds = {seat.kind for seat in play.seats}
        result = Result(
            club=club,
            game=play.game,
            variant=play.variant,
            played_at=when,
            order=last[when],
            online=False,  # Whatever the file says: nobody can move the site's figures by typing.
            rated=play.rated,
            gentle=play.gentle,
            with_bots=BOT in kinds,
            with_guests=GUEST in kinds,
            void=play.void,
            source=source,
        )
        placings = [
            Placing(place=seat.place, score=seat.score, won=seat.won, abandoned=seat.abandoned)
            for seat in play.seats
        ]
        yield result, placings


def _who_sat(play: Play) -> list[Who]:
    outsiders = numbered_apart({at: seat.name for at, seat in enumerate(play.seats) if seat.kind != MEMBER})
    return [(seat.kind, outsiders.get(at) or name_key(seat.name)) for at, seat in enumerate(play.seats)]


def _add_deleted(keys: set[str]) -> dict[str, int]:
    """In the order of their numbers, so that this club's files number them alike."""
    in_order = sorted(keys, key=lambda key: (len(key), key))
    players = Player.objects.bulk_create(
        Player(kind=Player.Kind.DELETED, name=DELETED_NAME) for _key in in_order
    )
    return {key: player.pk for key, player in zip(in_order, players, strict=True)}


def _players(members: dict[str, int | None], everyone: Iterable[Who]) -> dict[Who, int]:
    """Each one's player id. Guests and bots are made as needed, and do not join the club."""
    found = {(MEMBER, key): player for key, player in members.items() if player}
    found |= {(BOT, name): pk for name, pk in Player.objects.filter(kind=BOT).values_list("name", "pk")}
    outsiders = [Player(kind=kind, name=name) for kind, name in everyone if (kind, name) not in found]
    return found | {(player.kind, player.name): player.pk for player in Player.objects.bulk_create(outsiders)}
