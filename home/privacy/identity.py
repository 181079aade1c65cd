"""Who runs the site: the page for everyone, and the owner's form."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import site_name
from accounts.models import SiteDetails
from accounts.names import tidy_name
from accounts.stale_forms import StaleSafeForm
from clubs.views.common import page_with_form, posted
from games.live import hub
from home.owner import site_owner_required

LONGEST_LEGAL_TEXT = 30_000


class LinesField(forms.CharField):
    """A browser posts two characters for a line's end, but counts one against `maxlength`."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class DetailsForm(StaleSafeForm):
    name = forms.CharField(
        label=gettext_lazy("Name of the site"),
        help_text=gettext_lazy("It stands in titles, mails and printouts."),
        max_length=40,
        required=False,
    )
    run_by = forms.CharField(
        label=gettext_lazy("Who runs it"),
        help_text=gettext_lazy("A school, a club or a person."),
        max_length=120,
        required=False,
    )
    contact = LinesField(
        label=gettext_lazy("How to reach them"),
        help_text=gettext_lazy("An address, an email address or a phone number. Everyone can read it."),
        max_length=300,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, details: SiteDetails, data: QueryDict | None) -> None:
        texts = {f"legal_{code}": text for code, text in details.legal_texts.items()}
        stored = {"name": details.name, "run_by": details.run_by, "contact": details.contact}
        super().__init__(data, initial=stored | texts)
        self.details = details
        self.fields["name"].widget.attrs["placeholder"] = _("Monkey League")
        for code, own_name in settings.LANGUAGES:
            self.fields[f"legal_{code}"] = LinesField(
                label=own_name,
                max_length=LONGEST_LEGAL_TEXT,
                required=False,
                widget=forms.Textarea({"rows": 5, "lang": code}),
            )

    def legal_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("legal_")]

    def has_legal_text(self) -> bool:
        return any(field.value() for field in self.legal_fields())

    def save(self) -> None:
        typed = self.cleaned_data
        texts = self.details.legal_texts | {
            code: typed[f"legal_{code}"] for code, _name in settings.LANGUAGES
        }
        SiteDetails.store(
            name=tidy_name(typed["name"]),
            run_by=tidy_name(typed["run_by"]),
            contact=typed["contact"],
            legal_texts={code: text for code, text in texts.items() if text},
        )
        site_name.forget()
        hub.announce(site_name.TOPIC)


@page_with_form
@site_owner_required
def edit(request: HttpRequest) -> HttpResponse:
    form = DetailsForm(SiteDetails.load(), posted(request))
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("about")
    return render(request, "home/privacy/details.html", {"form": form})


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    details = SiteDetails.load()
    texts = details.legal_texts
    preferred = [get_language(), *(code for code, _name in settings.LANGUAGES), *texts]
    language = next((code for code in preferred if code in texts), None)
    context = {"details": details, "legal_language": language, "legal_text": texts.get(language)}
    return render(request, "home/privacy/about.html", context)
