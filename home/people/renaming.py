"""A new name, from the profile or the admin."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import check_not_reserved, fold_name
from accounts.players import check_name_is_free
from clubs.access import clubs_of
from home.people.seats import redraw_tables, tablemates


def check_new_name(player: Player, name: str) -> None:
    """Nobody may come to look like another account, a fellow member, or someone at their table."""
    if fold_name(name) == fold_name(player.name):
        return
    if player.kind == Player.Kind.PERSON:
        check_name_is_free(name, own=player)
    else:
        check_not_reserved(name)
    members = Player.objects.filter(memberships__club__in=clubs_of(player), memberships__left_at=None)
    for others in (members.exclude(pk=player.pk), tablemates(player)):
        if fold_name(name) in map(fold_name, others.values_list("name", flat=True)):
            raise ValidationError(_("Someone in the same club, or at the same table, has this name."))


def rename(player: Player, name: str) -> None:
    if name != player.name:
        player.name = name
        player.save(update_fields=["name"])
        redraw_tables(player)
