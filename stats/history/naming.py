"""How the players of a result are named to one viewer."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from accounts.models import Player
from clubs.access import clubs_of, shown_name
from clubs.models import Club, Membership


class Names:
    """A club-made child is named only to those inside one of the child's clubs. One query, however many."""

    def __init__(
        self, clubs: QuerySet[Club], players: Iterable[Player], myself: Player | None = None
    ) -> None:
        children = {player.pk for player in players if player.kind == Player.Kind.CHILD}
        shared = Membership.objects.filter(club__in=clubs, player__in=children)
        self._known = set(shared.values_list("player", flat=True)) | ({myself.pk} if myself else set())

    @classmethod
    def for_viewer(cls, viewer: Player | None, players: Iterable[Player]) -> "Names":
        return cls(clubs_of(viewer), players, viewer)

    def hides(self, player: Player) -> bool:
        return player.kind == Player.Kind.CHILD and player.pk not in self._known

    def of(self, player: Player) -> str:
        return shown_name(player, not self.hides(player))

    def avatar_of(self, player: Player) -> str:
        return "avatar-0" if self.hides(player) else player.avatar_id


def nameable(clubs: QuerySet[Club], myself: Player | None, path: str = "") -> Q:
    """The same rule as a condition on players. `path` leads to them from another model."""
    inside = Membership.objects.filter(club__in=clubs).values("player")
    known = ~Q(**{f"{path}kind": Player.Kind.CHILD}) | Q(**{f"{path}pk__in": inside})
    return known | Q(**{f"{path}pk": myself.pk}) if myself else known
