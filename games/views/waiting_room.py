"""What a table shows until it starts. What can be done there is in waiting.py."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.forms import GuestForm, NameField
from accounts.models import AVATARS, Player
from accounts.pages import full_address, is_local, render_page_or_part
from games import lobby, presets
from games.catalogue import CATALOGUE
from games.devices import device_in, on_device
from games.faces import faces_of, monkeys_of
from games.labels import LEVEL_NAMES, variant_name
from games.ladder import RUNGS
from games.models import Match, Seat
from games.models.matches import devices_of
from games.party import may_bring
from games.rules import variant_for
from games.views.guards import asking, own_seats


class SitDownForm(GuestForm):
    name = NameField(label=_("Your name, if you like"), required=False)


class Chair(NamedTuple):
    player: Player
    face: str
    seat: Seat | None  # None: it is held for them
    device: int = 0  # from 1, if others play on it too


def waiting_room(request: HttpRequest, match: Match, guest_form: GuestForm | None = None) -> HttpResponse:
    player, own = asking(request, match), own_seats(request, match)
    seats = list(match.seats.select_related("player"))
    awaited = lobby.awaited_at(match)[: match.size - len(seats)]
    everyone = [seat.player for seat in seats] + awaited
    is_host = bool(own) and player is not None and player.pk == match.host_id
    is_awaited = not own and any(seat.player in awaited for seat in seats_before(request, match))
    needs_face = not (own or is_awaited or match.is_fixture) and (player is None or player.is_unnamed)
    taken = monkeys_of(everyone).values()
    own_first = sorted(range(len(AVATARS)), key=lambda monkey: player is None or monkey != player.avatar)
    context = {
        "match": match,
        "seats": seats,
        "own": own,
        "chairs": _chairs(seats, awaited),
        "awaited": awaited,
        "removals": match.removals.select_related("player").order_by("pk"),
        "free_seats": range(match.size - len(everyone)),
        "is_seated": bool(own),
        "is_awaited": is_awaited,
        "is_host": is_host,
        "may_start": is_host or (bool(own) and match.host_is_away),
        "host_is_seated": any(seat.player_id == match.host_id for seat in seats),
        "is_unrated": match.rated and any(each.is_bot or each.kind == Player.Kind.GUEST for each in everyone),
        "levels": LEVEL_NAMES,
        "rungs": [
            rung for rung in RUNGS[match.game] if rung.level not in {each.bot_level for each in everyone}
        ],
        "guest_form": (guest_form or SitDownForm().with_monkey_of(player)) if needs_face else None,
        "monkeys": [(monkey, AVATARS[monkey], monkey in taken) for monkey in own_first],
        "may_bring": may_bring(request, match),
        "family": [row.player for row in on_device(device_in(request.COOKIES))],
        "address": full_address(request, match.get_absolute_url()),
        "is_local": is_local(full_address(request, "/")),
        "code_address": full_address(request, reverse("join_by_code")).partition("//")[2],
        **_rules(match, seats),
    }
    return render_page_or_part(request, "games/lobby/waiting.html", "room", context)


def seats_before(request: HttpRequest, match: Match) -> list[Seat]:
    """This browser's seats in the match of which this is the rematch."""
    before = lobby.match_before(match)
    return own_seats(request, before) if before else []


def _chairs(seats: list[Seat], awaited: list[Player]) -> list[Chair]:
    faces, devices = faces_of([seat.player for seat in seats] + awaited), devices_of(seats)
    shared = sorted({first for first in devices if devices.count(first) > 1})
    numbers = {seat: shared.index(first) + 1 for seat, first in enumerate(devices) if first in shared}
    return [Chair(seat.player, faces[seat.number], seat, numbers.get(seat.number, 0)) for seat in seats] + [
        Chair(player, face, None) for player, face in zip(awaited, faces[len(seats) :], strict=True)
    ]


def _rules(match: Match, seats: list[Seat]) -> dict[str, Any]:
    variant = variant_for(match.game, match.variant, len(seats))
    minutes = presets.minutes_for(
        match.game, match.variant, match.size, match.options, bool(devices_of(seats))
    )
    return {
        "can_start": variant is not None,
        "becomes": variant_name(match.game, variant) if variant and variant != match.variant else None,
        "fewest": next(n for n in range(2, 9) if variant_for(match.game, match.variant, n)),
        "changed_rules": presets.rules_in_words(match.game, match.variant, match.options),
        "length": presets.about(minutes),
        "help": CATALOGUE[match.game].help,
    }
