"""What the site stores about a person, and who sees it, as the privacy page tells it.

A model that holds personal data is named here, beside the words that cover it, or a test fails.
"""

from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import SiteDetails
from accounts.players import viewer_of
from accounts.sorting import NameOrder
from clubs.access import clubs_of


@dataclass(frozen=True)
class Topic:
    title: str
    what: str
    seen_by: str
    models: str  # their labels, with spaces between


def topics() -> list[Topic]:
    return [
        Topic(
            _("Name and monkey"),
            _("A name, which can be a nickname, a monkey picture, and the day on which they were entered."),
            _(
                "Seen wherever the child’s results are, and on the club’s tablets. A child with a log-in "
                "card is named only inside the club. Anyone can see the name of an account that someone "
                "made for themselves."
            ),
            "accounts.Player",
        ),
        Topic(
            _("Matches and results"),
            _(
                "Each match with its time, moves, places and scores, and whether the child had help or was "
                "sent from the table. Ratings, titles and advice are worked out from these."
            ),
            _(
                "Seen inside the club. Anyone can see the results and replays of a public club, and of "
                "matches outside clubs."
            ),
            """games.Match games.Seat games.Move games.Removal games.FormerLinks games.Result games.Placing
            stats.Tally stats.RatingStep leagues.Summary""",
        ),
        Topic(
            _("Club and attendance"),
            _(
                "When the child joined and left, their seasons and tables, whether they came, were away or "
                "cannot come, whether they bring a device, extra points, and reports and corrections with "
                "their reasons."
            ),
            _(
                "Seen inside the club. In a public club anyone can see the standings, and the rounds "
                "behind them."
            ),
            """clubs.Membership leagues.Entry leagues.Attendance leagues.AttendanceChange leagues.Fixture
            leagues.Heat leagues.Adjustment leagues.Report games.ResultChange leagues.Room_own_devices""",
        ),
        Topic(
            _("The organisers’ notes"),
            _("A contact address, the date of a parent’s consent, and whom to seat apart."),
            _("Seen by the club’s organisers."),
            "clubs.Membership leagues.KeptApart home.DeletionNotice",
        ),
        Topic(
            _("Practice"),
            _("Saved dances, puzzles and drills with their days and scores, and mistakes to try again."),
            _(
                "Seen by the child. The club sees how today’s puzzle went. Organisers, and whoever has the "
                "parent’s link, see a summary."
            ),
            "games.SavedDance stats.Workout stats.Slip",
        ),
        Topic(
            _("Logging in"),
            _(
                "A log-in name, a card or a scrambled password, an email address if one was given, the "
                "language, the time of the last log-in, and the browsers and tablets that know the child."
            ),
            _("Organisers can see and print a child’s log-in card, and so can log in as that child."),
            """accounts.User accounts.User_groups accounts.User_user_permissions account.EmailAddress
            account.EmailConfirmation sessions.Session clubs.Card clubs.Tablet games.DevicePlayer""",
        ),
        Topic(
            _("Secret links"),
            _("A parent’s link, a calendar address, invitations, and keys for other programs."),
            _(
                "Whoever has a parent’s link sees that child’s name, evenings and progress. Organisers can "
                "also pass on the club’s names and results, as a file or with a key."
            ),
            "clubs.ParentLink leagues.CalendarFeed clubs.Invitation stats.ClubToken",
        ),
        Topic(
            _("The owner’s changes"),
            _("A log of what the site’s owner has changed, such as a name."),
            _("Seen by the site’s owner."),
            "admin.LogEntry",
        ),
    ]


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "topics": topics(),
        "details": SiteDetails.load(),
        "my_clubs": clubs_of(viewer_of(request)).order_by(NameOrder("name"), "pk"),
        "daily_backups": settings.DAILY_BACKUPS,
    }
    return render(request, "home/privacy/privacy.html", context)
