"""Who can be picked to play on the device that asks, and who has been."""

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from accounts.faces import FACE_NAMES
from accounts.models import Player
from accounts.players import viewer_of
from clubs import tablets
from clubs.children import cards_of
from clubs.members import Refused
from clubs.models import Tablet
from games import devices
from games.catalogue import CATALOGUE
from games.models import Match
from games.together import MOST_SEATS, Sitter

MOST_FACES = 12


def at_tablet(request: HttpRequest, tablet: Tablet) -> list[Player]:
    """Those who have checked in by their pictures, and a child of the club who is logged in there."""
    rows = devices.on_device(devices.device_of_tablet(tablet)).filter(player__card__club=tablet.club_id)
    children, viewer = [row.player for row in rows], viewer_of(request)
    if viewer and viewer not in children and cards_of(tablet.club).filter(player=viewer).exists():
        return [viewer, *children]
    return children


def may_bring(request: HttpRequest, match: Match) -> bool:
    """A club's tablet brings children to the club's tables, and any other device its faces to the rest."""
    tablet = tablets.tablet_of(request)
    is_right_place = match.club_id == (tablet.club_id if tablet else None)
    return is_right_place and not match.is_fixture and CATALOGUE[match.game].shares_a_device


class Party:
    """A form names each by a token: a player's id, or "new-3" for a face that is nobody's yet."""

    def __init__(self, request: HttpRequest) -> None:
        self.tablet = tablets.tablet_of(request)
        self.new: dict[str, Player] = {}
        if self.tablet:
            self._faces, known = [], at_tablet(request, self.tablet)
        else:
            self._faces, viewer = devices.family_of(request), viewer_of(request)
            # A club's child plays only at the club's tables.
            known = [*self._faces, *([viewer] if viewer and viewer.kind != Player.Kind.CHILD else [])]
            self.new = {
                f"new-{face}": Player(kind=Player.Kind.GUEST, name=name, avatar=face)
                for face, name in enumerate(FACE_NAMES)
            }
        self.known = {str(player.pk): player for player in known}

    @property
    def room_for_faces(self) -> int:
        return 0 if self.tablet else max(0, MOST_FACES - len(self._faces))

    def free_faces(self, *others: Player) -> dict[str, Player]:
        worn = {player.avatar for player in (*self.known.values(), *others) if not player.is_bot}
        free = {token: player for token, player in self.new.items() if player.avatar not in worn}
        return free if self.room_for_faces else {}

    def picked(self, data: QueryDict) -> dict[str, Sitter]:
        """From the fields `who` and `helped`."""
        # After Back or a double tap, a face that was new is one of the family already.
        named = self.new | {f"new-{face.avatar}": face for face in self._faces} | self.known
        picked: dict[str, Sitter] = {}
        for token in data.getlist("who"):
            if token not in named:
                raise Refused(_("One of you is no longer on this device. Please pick again."))
            if all(named[token] != sitter.player for sitter in picked.values()):
                picked[token] = Sitter(named[token], token in data.getlist("helped"))
        if not picked:
            raise Refused(_("Tap a face first."))
        if len(picked) > MOST_SEATS:
            raise Refused(_("A table has %(most)d seats at most.") % {"most": MOST_SEATS})
        if sum(sitter.player.pk is None for sitter in picked.values()) > self.room_for_faces:
            message = _("A device remembers %(most)d faces at most. Forget one under “Our faces” first.")
            raise Refused(message % {"most": MOST_FACES})
        return picked
