"""What an upload would do to a club, and doing it."""

from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.access import role_in
from clubs.children import give_accounts
from clubs.members import members_of
from clubs.models import Club, Membership
from clubs.views.cards import sheet_address
from games.labels import GAME_NAMES, variant_name
from leagues.files.compare_results import compare_results
from leagues.files.directory import name_keys_in, names_in
from leagues.files.forms import RosterForm, UploadForm
from leagues.files.limits import MAX_ACCOUNTS
from leagues.files.plays import MEMBER, Play
from leagues.files.remembered import remember, report_for
from leagues.files.report import Question, Refused
from leagues.files.results import read_results
from leagues.files.roster import read_roster
from leagues.files.store_results import store_results
from leagues.files.store_roster import Newcomers, compare_roster
from leagues.files.text import name_key
from leagues.files.uploads import Upload

SHOWN_ROWS = 200
SHOWN_FAULTS = 2000
# Django takes 1,000 fields in a form. Further questions come once these are answered.
SHOWN_QUESTIONS = 400


class RosterPreview:
    form = RosterForm

    def __init__(self, upload: Upload, data: bytes, club: Club, by: Player | None) -> None:
        self.club, self.report = club, report_for(club, "roster", upload.answers)
        may_appoint = role_in(club.pk, by) == Membership.Role.OWNER
        people = read_roster(data, self.report, name_keys_in(club))
        self.new = compare_roster(people, club, self.report, may_appoint=may_appoint)
        self.only_names: list[Player] = []
        self.accounts = 0
        if upload.with_accounts:
            known = set(self.new.known)
            members = members_of(club).filter(role=Membership.Role.MEMBER, player__kind=Player.Kind.NAME)
            self.only_names = [member.player for member in members if member.player_id in known]
            self.accounts = len(self.only_names) + sum(
                p.role == Membership.Role.MEMBER for p in self.new.people
            )
        if self.accounts > MAX_ACCOUNTS:
            self.report.fault(None, _("One import makes %d accounts at most. Split the list.") % MAX_ACCOUNTS)

    def summary(self) -> dict[str, Any]:
        return {
            "adds_something": bool(self.new.people or self.accounts),
            "new": len(self.new.people),
            "known": len(self.new.known),
            "accounts": self.accounts,
            "rows": self.new.people[:SHOWN_ROWS],
        }

    def store(self) -> tuple[str, str]:
        """Gives what to tell the organiser, and where to go next."""
        newcomers = Newcomers(self.new.people, self.club)
        with transaction.atomic():
            added = newcomers.add()
            children = [*self.only_names, *Player.objects.in_bulk(added).values()] if self.accounts else []
            cards = give_accounts(self.club, children) if children else []
        message = _("People added: %d.") % len(added)
        if not cards:
            return message, reverse("club_members", args=[self.club.slug])
        message += " " + _("Accounts made: %d.") % len(cards)
        return message, sheet_address(self.club, cards)


class ResultsPreview:
    form = UploadForm

    def __init__(self, upload: Upload, data: bytes, club: Club, by: Player | None) -> None:
        self.club, self.by, self.report = club, by, report_for(club, "results", upload.answers)
        self.new = compare_results(read_results(data, self.report, name_keys_in(club)), club, self.report)

    def summary(self) -> dict[str, Any]:
        names = names_in(self.club)
        joining = [name for key, name in self.new.newcomers.items() if key not in self.new.archived]
        return {
            "adds_something": bool(self.new.plays),
            "new": len(self.new.plays),
            "known": self.new.known,
            "joining": len(joining),
            "newcomers": joining[:SHOWN_ROWS],
            "archived": len(self.new.archived),
            "rows": [self._row(play, names) for play in list(self.new.plays.values())[:SHOWN_ROWS]],
        }

    def _row(self, play: Play, names: dict[int, str]) -> dict[str, Any]:
        seats = [
            (seat, names.get((seat.kind == MEMBER and self.new.players[name_key(seat.name)]) or 0, seat.name))
            for seat in sorted(play.seats, key=lambda seat: seat.place)
        ]
        return {
            "play": play,
            "game": GAME_NAMES[play.game],
            "variant": variant_name(play.game, play.variant),
            "seats": seats,
        }

    def store(self) -> tuple[str, str]:
        store_results(self.new, self.club, self.by)
        return _("Results added: %d.") % len(self.new.plays), reverse("files:index", args=[self.club.slug])


Preview = RosterPreview | ResultsPreview
PREVIEWS: dict[str, type[Preview]] = {"roster": RosterPreview, "results": ResultsPreview}


def store(
    kind: str, upload: Upload, data: bytes, club: Club, by: Player | None, answers: dict[str, str]
) -> tuple[str, str]:
    """Stores only what the preview showed: a changed answer needs a new preview."""
    seen = PREVIEWS[kind](upload, data, club, by)
    is_changed = any(answers.get(each.key, each.answer) != each.answer for each in seen.report.questions)
    if is_changed or not seen.report.is_clear:
        raise Refused(_("Nothing was stored yet. Please look at the preview again."))
    outcome = seen.store()
    remember(club, kind, seen.report)
    return outcome


def look(kind: str, upload: Upload, data: bytes, club: Club, by: Player | None) -> dict[str, Any]:
    """What the preview page shows, which stays small however large the file is."""
    seen = PREVIEWS[kind](upload, data, club, by)
    report = seen.report
    by_topic: dict[str, list[Question]] = {"column": [], "game": [], "unusable": []}
    open_questions: list[tuple[Question, str]] = []
    settled: list[tuple[Question, str]] = []
    for question in report.questions:
        # A game that must be asked about is a question like any other.
        if question.topic in by_topic and (question.topic != "game" or question.guess):
            by_topic[question.topic].append(question)
        else:
            shown = (question, report.located(question.row, question.text))
            (settled if question.answer else open_questions).append(shown)
    about_columns = [fault.message for fault in report.faults if fault.is_about_columns]
    if any(column.answer is None for column in by_topic["column"]):
        about_columns = [_("Choose what each column holds.")]
    faults = [] if about_columns else report.fault_lines()
    return {
        "preview": seen.summary(),
        "is_clear": report.is_clear,
        "notes": report.notes,
        "fault_count": len(faults),
        "faults": faults[:SHOWN_FAULTS],
        "offer": next((offer for offer in by_topic["unusable"] if not offer.answer), None),
        "left_out_count": len(report.left_out),
        "left_out": report.left_out[:SHOWN_FAULTS],
        "about_columns": about_columns,
        "columns": by_topic["column"],
        "questions": open_questions[:SHOWN_QUESTIONS],
        "settled": settled[: max(0, SHOWN_QUESTIONS - len(open_questions))],
        "games": by_topic["game"][:SHOWN_QUESTIONS],
    }
