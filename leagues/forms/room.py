"""What a club's room has. How many of each is all that must be said."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.sorting import NameOrder
from accounts.stale_forms import StaleSafeForm
from clubs.models import Club
from games.catalogue import CATALOGUE
from leagues import variants
from leagues.actions import rooms
from leagues.forms.fields import Picks, PlayersField, players_of
from leagues.models import Room

MOST_OF_A_KIND = 30
USUAL_SEATS_AT_A_TABLET = 4
SHORTEST_EVENING, LONGEST_EVENING = 10, 480


class RoomForm(StaleSafeForm):
    def __init__(self, club: Club, *args: Any) -> None:
        super().__init__(*args)
        self.club, room = club, Room.objects.filter(club=club).first()
        self.stations = list(room.stations.select_related("tablet")) if room else []
        self._kinds = {**{game: game for game in CATALOGUE}, "tablet": rooms.TABLET}
        self._add_kinds(is_new=room is None)
        self.fields["minutes"] = forms.IntegerField(
            label=_("Minutes"),
            min_value=SHORTEST_EVENING,
            max_value=LONGEST_EVENING,
            initial=(room or Room()).minutes,
        )
        self._add_stations()
        self._add_children(room)

    def _add_kinds(self, is_new: bool) -> None:
        for kind, game in self._kinds.items():
            stations = [each for each in self.stations if each.game == game]
            if game:
                label, sizes = CATALOGUE[game].name, variants.sizes_of(game, CATALOGUE[game].usual_variant)
                number, seats = 1, sizes[-1]
            else:
                label, sizes = _("Tablets"), variants.TABLE_SIZES
                number = self.club.tablets.working().exclude(set_up_at=None)[:MOST_OF_A_KIND].count()
                seats = USUAL_SEATS_AT_A_TABLET
            self.fields[f"count_{kind}"] = forms.IntegerField(
                label=label,
                min_value=0,
                max_value=MOST_OF_A_KIND,
                initial=number if is_new else len(stations),
            )
            self.fields[f"seats_{kind}"] = forms.TypedChoiceField(
                label=_("Seats at each: %(kind)s") % {"kind": label},
                choices=[
                    (size, ngettext("%(count)d seat", "%(count)d seats", size) % {"count": size})
                    for size in sizes
                ],
                coerce=int,
                initial=min(stations[0].seats, sizes[-1]) if stations else seats,
            )

    def _add_stations(self) -> None:
        offered = self.club.tablets.exclude(set_up_at=None) | self.club.tablets.exclude(station=None)
        for station in self.stations:
            self.fields[f"name_{station.pk}"] = forms.CharField(
                label=_("A box of %(game)s") % {"game": CATALOGUE[station.game].name}
                if station.game
                else _("A tablet"),
                max_length=40,
                required=False,  # a page that was opened before the station was added has no such field
                initial=station.name,
            )
            if station.is_tablet:
                self.fields[f"tablet_{station.pk}"] = forms.TypedChoiceField(
                    label=_("Its device"),
                    choices=[
                        ("", _("None yet")),
                        *offered.order_by(NameOrder("name"), "pk").values_list("pk", "name"),
                    ],
                    coerce=int,
                    empty_value=None,
                    required=False,
                    initial=station.tablet_id,
                )

    def _add_children(self, room: Room | None) -> None:
        members = players_of(self.club)
        self.fields["own_devices"] = PlayersField(
            members,
            label=_("Who brings a phone or a tablet?"),
            help_text=_("They log in with their card, and need no seat at a station."),
            widget=Picks,
            required=False,
            initial=list(members.filter(pk__in=room.own_devices.all()).values_list("pk", flat=True))
            if room
            else [],
        )
        pairs = list(room.kept_apart.select_related("player", "other")) if room else []
        self.fields["apart"] = forms.TypedMultipleChoiceField(
            label=_("Kept apart"),
            help_text=_("Untick a pair to let them sit together again."),
            choices=[
                (each.pk, _("%(one)s and %(other)s") % {"one": each.player.name, "other": each.other.name})
                for each in pairs
            ],
            coerce=int,
            widget=Picks,
            required=False,
            initial=[each.pk for each in pairs],
        )
        names = [("", "–"), *members.values_list("pk", "name")]
        for name, label in (("one", _("Keep this child")), ("other", _("apart from"))):
            self.fields[name] = forms.TypedChoiceField(label=label, choices=names, coerce=int, required=False)

    @property
    def kinds(self) -> list[tuple[str, forms.BoundField, forms.BoundField]]:
        """Each game, blank for the tablets, with how many there are and their seats."""
        return [(game, self[f"count_{kind}"], self[f"seats_{kind}"]) for kind, game in self._kinds.items()]

    @property
    def station_fields(self) -> list[list[forms.BoundField]]:
        names = ([f"name_{each.pk}", f"tablet_{each.pk}"] for each in self.stations)
        return [[self[name] for name in both if name in self.fields] for both in names]

    @property
    def has_station_errors(self) -> bool:
        return any(field.errors for fields in self.station_fields for field in fields)

    @property
    def changes_the_plan(self) -> bool:
        return any(not name.startswith(("name_", "tablet_", "minutes")) for name in self.changed_data)

    def clean(self) -> None:
        data = self.cleaned_data
        one, other = data.get("one"), data.get("other")
        if (one or other) and not (one and other and one != other):
            self.add_error("other", _("Choose two different children."))
        names, devices = set(), set()
        for station in self.stations:
            name = (data.get(f"name_{station.pk}") or station.name).casefold()
            if name in names:
                self.add_error(
                    f"name_{station.pk}",
                    _("Another station has that name. Children need to tell them apart."),
                )
            names.add(name)
            if (device := data.get(f"tablet_{station.pk}")) and device in devices:
                self.add_error(
                    f"tablet_{station.pk}", _("Another station has that device. Choose a different one.")
                )
            devices.add(device)

    def save(self) -> None:
        """Stores what this organiser changed, or raises `Refused` and stores nothing."""
        data, changed = self.cleaned_data, set(self.changed_data)
        with rooms.changing_room(self.club) as room:
            if "minutes" in changed:
                room.minutes = data["minutes"]
                room.save(update_fields=["minutes"])
            self._save_stations(room, changed)
            for kind, game in self._kinds.items():
                if not self.stations or changed & {f"count_{kind}", f"seats_{kind}"}:
                    rooms.set_stations(room, game, data[f"count_{kind}"], data[f"seats_{kind}"])
            if "own_devices" in changed:
                room.own_devices.set(data["own_devices"])
            room.kept_apart.filter(pk__in=set(self["apart"].initial) - set(data["apart"])).delete()
            if data["one"]:
                rooms.keep_apart(room, data["one"], data["other"])

    def _save_stations(self, room: Room, changed: set[str]) -> None:
        devices = {}
        for station in self.stations:
            name, device = f"name_{station.pk}", f"tablet_{station.pk}"
            if name in changed and self.cleaned_data[name]:
                rooms.rename(station, self.cleaned_data[name])
            if device in changed:
                devices[station.pk] = self.club.tablets.filter(pk=self.cleaned_data[device]).first()
        rooms.link_tablets(room, devices)
