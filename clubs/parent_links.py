"""Making, moving and checking the links that show a parent one child."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from clubs.members import locked, members_of
from clubs.models import Club, Membership, ParentLink

# Someone with an account of their own decides for themselves who sees it.
IN_THE_CLUBS_CARE = (Player.Kind.CHILD, Player.Kind.NAME)


def children_of(club: Club) -> QuerySet[Membership]:
    """Those whose parents can be given a link."""
    return members_of(club).filter(_is_not_suspended(), player__kind__in=IN_THE_CLUBS_CARE)


def working_links() -> QuerySet[ParentLink]:
    links: QuerySet[ParentLink] = ParentLink.objects.working()
    return links.filter(_is_for_a_child_of_the_club(), _is_not_suspended())


def give_links(club: Club, players: Collection[int], by: Player) -> None:
    """A link that works is kept, since a parent may hold it. One that has stopped is replaced."""
    with locked(club):
        wanted = set(children_of(club).values_list("player", flat=True)) & set(players)
        lacking = wanted - set(working_links().filter(club=club).values_list("player", flat=True))
        club.parent_links.filter(player__in=lacking).delete()
        ParentLink.objects.bulk_create(ParentLink(club=club, player_id=pk, made_by=by) for pk in lacking)


def move_link(club: Club, source: Player, target: Player) -> None:
    """In a merge. The parent keeps their link, unless the entry that stays has one, or is an own account."""
    has_one = working_links().filter(club=club, player=target).exists()
    if has_one or target.kind not in IN_THE_CLUBS_CARE:
        club.parent_links.filter(player=source).delete()
    elif club.parent_links.filter(player=source).exists():
        club.parent_links.filter(player=target).delete()
        club.parent_links.filter(player=source).update(player=target)


def faults_of_parent_links() -> list[str]:
    strays = ParentLink.objects.exclude(_is_for_a_child_of_the_club()).order_by("pk")
    return [
        f"Parent's link {link.pk}: player {link.player_id} is no child of club {link.club_id}"
        for link in strays
    ]


def _is_for_a_child_of_the_club() -> Exists:
    current = Membership.objects.filter(club=OuterRef("club"), player=OuterRef("player"), left_at=None)
    return Exists(current.filter(player__kind__in=IN_THE_CLUBS_CARE))


def _is_not_suspended() -> Q:
    return Q(player__user=None) | Q(player__user__is_active=True)
