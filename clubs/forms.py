import re
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from allauth.account import forms as allauth_forms
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from accounts.languages import language_choices
from accounts.models import Player
from accounts.names import check_not_reserved, clean_name, fold_name, tidy_name
from accounts.stale_forms import StaleSafeForm
from clubs import children, members
from clubs.headings import may_be_a_title, name_heading, stands_out
from clubs.models import Card, Club, Membership, Tablet

MOST_NAMES = 500


@cache
def time_zones() -> list[tuple[str, str]]:
    zones = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    return [(zone, zone.replace("_", " ")) for zone in ["UTC", *zones]]


class ClubForm(StaleSafeForm, forms.ModelForm):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones, initial="UTC")
    language = forms.ChoiceField(
        label=_("The club's language"),
        choices=language_choices,
        required=False,
        help_text=_("For printouts, the projector, tablets and new log-in cards."),
    )

    class Meta:
        model = Club
        fields = ["name", "language", "time_zone", "is_public"]
        labels = {"name": _("The club's name"), "is_public": _("Let anyone see the results")}
        help_texts = {
            "is_public": _(
                "Otherwise only members see anything. Children with log-in cards are never named to others."
            )
        }

    def clean_name(self) -> str:
        name = tidy_name(self.cleaned_data["name"])
        if not fold_name(name):
            raise ValidationError(_("Please type a name."))
        return name

    def clean_language(self) -> str:
        return str(self.cleaned_data["language"] or self.initial.get("language", self.instance.language))


class NoticeForm(StaleSafeForm, forms.ModelForm):
    class Meta:
        model = Club
        fields = ["place", "notice"]
        widgets = {"notice": forms.Textarea({"rows": 3, "dir": "auto"})}
        help_texts = {"notice": _("Members see both on their front page and in their calendars.")}


class NamesForm(forms.Form):
    """Sending the same list twice adds nobody twice."""

    names = forms.CharField(
        label=_("Names, one on each line"),
        max_length=100 * MOST_NAMES,
        strip=False,
        widget=forms.Textarea({"rows": 8, "dir": "auto", "spellcheck": "false"}),
        help_text=_(
            "Type them, or paste a column from a spreadsheet. A first name and an initial are enough."
        ),
    )
    accounts = forms.BooleanField(
        label=_("Make log-in cards for them"),
        required=False,
        initial=True,
        help_text=_(
            "For children who play online. No email is needed. Without a card, they are only a name."
        ),
    )

    def __init__(self, club: Club, data: Any = None) -> None:
        super().__init__(data)
        self.club = club

    def clean_names(self) -> dict[str, str]:
        lines = [pair for pair in enumerate(self.cleaned_data["names"].splitlines(), 1) if fold_name(pair[1])]
        if not lines:
            raise ValidationError(_("Please type a name."))
        if _is_table([line for _number, line in lines[: MOST_NAMES + 1]]):
            raise ValidationError(_("This has headings, or more than names. Nobody was added yet."), "table")
        if len(lines) > MOST_NAMES:
            raise ValidationError(_("Please add %(limit)d names at most at a time.") % {"limit": MOST_NAMES})
        archived = (
            _by_name(self.club, left_at__isnull=False).keys() - _by_name(self.club, left_at=None).keys()
        )
        names: dict[str, str] = {}
        faults = []
        for number, line in lines:
            try:
                names[fold_name(line)] = _new_name(line, names, archived)
            except ValidationError as fault:
                faults.append(
                    _("Line %(number)d: %(fault)s") % {"number": number, "fault": fault.messages[0]}
                )
        if faults:
            raise ValidationError(faults)
        return names

    @property
    def holds_a_table(self) -> bool:
        return self.has_error("names", "table")

    def save(self) -> tuple[list[Player], list[Card]]:
        """The new members and the new cards."""
        names = self.cleaned_data["names"]
        with members.locked(self.club):
            known = _by_name(self.club, left_at=None)
            added = members.add_names(self.club, [name for key, name in names.items() if key not in known])
            listed = added + [known[key] for key in names if key in known]
            return added, children.give_accounts(self.club, listed) if self.cleaned_data["accounts"] else []


def _is_table(lines: list[str]) -> bool:
    """A stray tab parts a first and a last name. A heading, a class or an email must not become a name."""
    rows = [[cell for cell in re.split("[\t;,|]", line) if cell.strip()] or [""] for line in lines]
    has_heading = (
        stands_out(lines)
        or (len(lines) > 1 and may_be_a_title(lines[0].strip()))
        or any(name_heading(cell) for row in rows for cell in row[:100])
    )
    has_columns = 2 * sum(len(row) > 1 for row in rows) > max(2, len(rows))
    has_more = any(len(row) > 2 or (len(row) == 2 and re.search(r"\d", "".join(row))) for row in rows)
    return has_heading or has_columns or has_more or any(re.search(r"\w@\w+\.", line) for line in lines)


def _by_name(club: Club, **conditions: Any) -> dict[str, Player]:
    memberships = club.memberships.filter(**conditions).select_related("player")
    return {fold_name(membership.player.name): membership.player for membership in memberships}


def _new_name(line: str, earlier: dict[str, str], archived: set[str]) -> str:
    name = clean_name(line)
    check_not_reserved(name)
    if fold_name(name) in earlier:
        raise ValidationError(_("“%s” is in the list twice. Add an initial to tell them apart.") % name)
    if fold_name(name) in archived:
        raise ValidationError(
            _("“%s” is in the archive. Bring them back from there, or add an initial.") % name
        )
    return name


class MemberForm(StaleSafeForm):
    name = NameField(label=_("Name"))
    contact_email = forms.EmailField(
        label=_("Contact email (optional)"),
        required=False,
        max_length=254,
        help_text=_("A parent's, say. Only organisers see it."),
    )

    def __init__(self, membership: Membership, data: Any = None) -> None:
        super().__init__(
            data, initial={"name": membership.player.name, "contact_email": membership.contact_email}
        )
        self.membership = membership
        if membership.player.kind not in (Player.Kind.NAME, Player.Kind.CHILD):  # their name is their own
            del self.fields["name"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if fold_name(name) == fold_name(self.membership.player.name):
            return name
        check_not_reserved(name)
        if fold_name(name) in _by_name(self.membership.club):
            raise ValidationError(_("The club has someone of that name. Add an initial, or merge the two."))
        return name

    def save(self) -> None:
        self.membership.contact_email = self.cleaned_data["contact_email"]
        self.membership.save(update_fields=["contact_email"])
        if "name" in self.fields:
            Player.objects.filter(pk=self.membership.player_id).update(name=self.cleaned_data["name"])


class TabletForm(forms.ModelForm):
    class Meta:
        model = Tablet
        fields = ["name"]
        labels = {"name": _("A name for the tablet")}
        help_texts = {"name": _("Such as “Blue case”, so that you know which to revoke if one goes missing.")}


class CardAddressForm(forms.Form):
    """A card's QR code holds the site's address of the day when it was printed. Only its end matters."""

    address = forms.CharField(
        label=_("The address in the card's QR code"),
        max_length=500,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}),
        help_text=_("Point the camera at the code, copy the link that it finds, and paste it here."),
    )

    def clean_address(self) -> tuple[str, ...]:
        found = re.search(r"/card/([0-9]{1,18})/([0-9a-f]+)/?$", self.cleaned_data["address"])
        if not found:
            raise ValidationError(_("That is not the address on a log-in card."))
        return found.groups()


class SetPasswordForm(allauth_forms.SetPasswordForm):
    """allauth offers this to every account without a stored password, which includes a club's children."""

    def clean(self) -> Any:
        if Card.objects.filter(player__user=self.user).exists():
            raise ValidationError(_("Your password is on your card. An organiser can give you a new one."))
        return super().clean()
