"""All that the site keeps about one person. It holds no key, and nothing of a match that still runs."""

from collections import defaultdict
from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import Player
from clubs.models import Card, Invitation, ParentLink, Tablet
from games.models import Match, Move, Result, ResultChange
from home.people.deleting import admin_log_of
from leagues.models import Adjustment, AttendanceChange, CalendarFeed, KeptApart, Report, Room
from stats.history.documents import match_result
from stats.history.naming import Names
from stats.history.rows import with_placings
from stats.models import ClubToken, RatingStep, Tally
from stats.training.records import training_data


def data_of(player: Player) -> dict[str, Any]:
    user = player.user
    figures = ("game", "variant", "matches", "wins", "rated_matches", "mu", "sigma")
    of_absence = ("round", "before", "after", "reason", "made_at")
    lists = {
        "clubs": player.memberships.values(
            "role",
            "joined_at",
            "left_at",
            "was_removed",
            "contact_email",
            "consent_on",
            club_name=F("club__name"),
        ),
        "seasons": player.entries.values(
            "division",
            "earned_division",
            "withdrawn",
            "helped",
            "seed",
            league=F("season__league__name"),
            name=F("season__name"),
        ),
        "rounds": player.attendances.values(
            "status",
            "can_come",
            table=F("fixture__number"),
            season=F("round__season__name"),
            starts_at=F("round__starts_at"),
        ),
        "absences_corrected": AttendanceChange.objects.filter(player=player).values(*of_absence),
        "absence_corrections_made": AttendanceChange.objects.filter(made_by=player).values(*of_absence),
        "adjustments": Adjustment.objects.filter(player=player).values("points", "reason", "made_at"),
        "reports": Report.objects.filter(made_by=player).values("made_at", "status", "note", "played_on"),
        "changes_made": ResultChange.objects.filter(made_by=player).values(
            "result", "kind", "made_at", "reason"
        ),
        "ratings": Tally.objects.filter(player=player, period="").values(*figures, club_name=F("club__name")),
        "rating_steps": RatingStep.objects.filter(player=player).values(
            "result", "mu", "sigma", "change", club_name=F("club__name")
        ),
        "seats": player.seats.filter(match__status=Match.Status.FINISHED).values(
            "number", "helped", result=F("match__result")
        ),
        "cards": Card.objects.filter(player=player).values("colour", "language", club_name=F("club__name")),
        "last_to_log_in_on": Tablet.objects.filter(player=player).values("name", club_name=F("club__name")),
        "invitations_for_them": Invitation.objects.filter(Q(player=player) | Q(only_for=player)).values(
            "created_at", club_name=F("club__name")
        ),
        "email_addresses": EmailAddress.objects.filter(user__player=player).values("email"),
        "changes_by_the_sites_owner": admin_log_of(player).values("action_time", "object_repr"),
        "notices_of_deletion": player.deletion_notices.values(
            "days_left", "counted_on", club_name=F("club__name")
        ),
        "calendars": CalendarFeed.objects.filter(player=player).values("made_at"),
        "own_device_in": Room.objects.filter(own_devices=player).values(club_name=F("club__name")),
        "kept_apart_in": KeptApart.objects.filter(Q(player=player) | Q(other=player)).values(
            club_name=F("room__club__name")  # from whom is about that other child
        ),
        **training_data(player),
        "dances": player.dances.values("steps", "tempo"),
        "removed_from_tables": player.removals.values(
            game=F("match__game"), opened_at=F("match__created_at")
        ),
        "at_tables": player.seats.exclude(here_at=None).values("here_at", game=F("match__game")),
        "on_devices": player.on_devices.values("since", tablet_name=F("tablet__name")),
        "invitations_made": Invitation.objects.filter(made_by=player).values(
            "created_at", club_name=F("club__name")
        ),
        "parent_links": player.parent_links.values("created_at", club_name=F("club__name")),
        "parent_links_made": ParentLink.objects.filter(made_by=player).values(
            "created_at", club_name=F("club__name")
        ),
        "tablets_added": Tablet.objects.filter(made_by=player).values(
            "name", "created_at", club_name=F("club__name")
        ),
        "tokens_made": ClubToken.objects.filter(made_by=player).values(
            "name", "made_at", club_name=F("club__name")
        ),
    }
    return {
        "format": "monkey-league-person",
        "version": 1,
        "made_at": timezone.now(),
        "player": {
            "id": player.pk,
            "name": player.name,
            "kind": player.kind,
            "monkey": player.get_avatar_display(),
            "since": player.created_at,
        },
        "account": user
        and {
            "log_in_name": user.username,
            "email": user.email,
            "language": user.language,
            "since": user.date_joined,
            "may_log_in": user.is_active,
            "owns_the_site": user.is_superuser,
            "last_log_in": user.last_login,
            "last_new_password_or_suspension": user.locked_out_at,
        },
        **{name: list(rows.order_by("pk")) for name, rows in lists.items()},
        "results": _results(player),
    }


def _results(player: Player) -> list[dict[str, Any]]:
    results = list(with_placings(Result.objects.filter(placings__player=player).in_order_played()))
    names = Names.for_viewer(player, (each.player for result in results for each in result.placings.all()))
    own_moves = Move.objects.filter(
        match__status=Match.Status.FINISHED,
        match__seats__player=player,
        match__seats__number=F("seat"),
        made_by=Move.By.PERSON,
    )
    moves = defaultdict(list)
    for match, number, at, move in own_moves.values_list("match", "number", "at", "move"):
        moves[match].append({"number": number, "at": at, "move": move})
    return [
        match_result(result, names).model_dump() | {"own_moves": moves[result.match_id or 0]}
        for result in results
    ]
