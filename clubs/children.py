"""The accounts that a club makes for its children."""

import secrets
from collections import Counter
from collections.abc import Iterator, Sequence

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import slugify

from accounts.codes import new_key
from accounts.faces import free_faces
from accounts.models import Player, User
from accounts.sorting import NameOrder
from clubs.members import add_names, faces_in, locked, members_of
from clubs.models import Card, Club, Invitation, Membership

COLOURS = 6  # as in static/css/cards.css


def cards_of(club: Club) -> QuerySet[Card]:
    """The cards that work, by name."""
    cards = club.cards.filter(player__user__is_active=True)
    return cards.select_related("player__user").order_by(NameOrder("player__name"), "pk")


def is_kept_by(club: Club, player: Player) -> bool:
    """Whether the club made this player, and so may read and delete all that is theirs."""
    if player.kind == Player.Kind.NAME:
        return club.memberships.filter(player=player).exists()
    return player.kind == Player.Kind.CHILD and club.cards.filter(player=player).exists()


def add_children(club: Club, names: Sequence[str]) -> list[Card]:
    with transaction.atomic():
        return give_accounts(club, add_names(club, names))


def give_accounts(club: Club, players: Sequence[Player]) -> list[Card]:
    """For those of these players who are only a name in this club. Organisers are passed over."""
    with locked(club):
        only_names = members_of(club).filter(role=Membership.Role.MEMBER, player__kind=Player.Kind.NAME)
        wanted = {player.pk for player in players}
        children = [member.player for member in only_names if member.player_id in wanted]
        users = User.objects.bulk_create(
            User(username=name, password=make_password(None)) for name in _free_login_names(children)
        )
        cards = []
        for child, user, (avatar, colour) in zip(children, users, _looks(club, children), strict=True):
            child.user, child.kind, child.avatar = user, Player.Kind.CHILD, avatar
            cards.append(Card(club=club, player=child, colour=colour, language=club.language))
        Player.objects.bulk_update(children, ["user", "kind", "avatar"], batch_size=100)
        Invitation.objects.filter(club=club, player__in=children).delete()
        return Card.objects.bulk_create(cards)


@transaction.atomic
def replace_card(card: Card) -> None:
    """A new QR code, password and PIN. Log-ins and the calendar address of the old ones end."""
    card.seed, card.language = new_key(), card.club.language
    card.save(update_fields=["seed", "language"])
    User.objects.filter(player=card.player).update(password=make_password(None), locked_out_at=timezone.now())
    Player.objects.filter(pk=card.player_id).recheck_access()


def _looks(club: Club, children: Sequence[Player]) -> Iterator[tuple[int, int]]:
    """A face and a card's colour for each, to spot their own by. A face that is theirs alone stays."""
    wearers = Counter(faces_in(club))
    shared = [wearers[child.avatar] > 1 for child in children]
    wearers.subtract(child.avatar for child, is_shared in zip(children, shared, strict=True) if is_shared)
    faces = free_faces(wearers.elements())
    used = Counter(cards_of(club).values_list("player__avatar", "colour"))
    for child, is_shared in zip(children, shared, strict=True):
        face = next(faces) if is_shared else child.avatar
        look = min(
            ((face, (face + shift) % COLOURS) for shift in range(COLOURS)), key=lambda look: used[look]
        )
        used[look] += 1
        yield look


def _free_login_names(children: Sequence[Player]) -> list[str]:
    """Such as "zoe47": a first name that any keyboard can type, and as few digits as it takes."""
    stems = [slugify(child.name).split("-")[0].strip("_")[:12] or "monkey" for child in children]
    names: dict[int, str] = {}
    lowest = 10
    while len(names) < len(stems):
        tries = {
            f"{stem}{lowest + secrets.randbelow(9 * lowest)}": index
            for index, stem in enumerate(stems)
            if index not in names
        }
        taken = {*User.objects.filter(username__in=tries).values_list("username", flat=True), *names.values()}
        names |= {index: name for name, index in tries.items() if name not in taken}
        lowest *= 10
    return [names[index] for index in range(len(stems))]
