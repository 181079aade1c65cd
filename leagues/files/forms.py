from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.files import limits
from leagues.files.report import Refused


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("Choose a file"),
        required=False,
        widget=forms.FileInput(
            {"data-max-bytes": limits.MAX_BYTES, "data-too-large": _("This file is too large. Split it.")}
        ),
    )
    pasted = forms.CharField(
        label=_("Or paste cells from a spreadsheet"),
        required=False,
        strip=False,  # A first cell may be empty.
        widget=forms.Textarea(
            {
                "rows": 6,
                "spellcheck": "false",
                "data-max-bytes": limits.MAX_PASTED_BYTES,
                "data-too-large": _("That is too much to paste. Choose the file instead."),
            }
        ),
    )

    def clean(self) -> dict[str, Any]:
        file, pasted = self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "")
        if self.errors:
            return self.cleaned_data
        if bool(file) == bool(pasted.strip()):
            raise forms.ValidationError(_("Choose a file or paste some cells: one of the two."))
        try:
            limits.check_size(file.size if file else 0)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return self.cleaned_data | {
            "name": file.name if file else "",
            "data": file.read() if file else pasted.encode(),
        }


class RosterForm(UploadForm):
    accounts = forms.BooleanField(
        label=_("Make children's accounts"),
        required=False,
        help_text=_("Each member in the list who has no account gets a log-in card. No email is needed."),
    )
