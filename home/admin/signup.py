from copy import copy
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.codes import new_key
from accounts.pages import full_address
from accounts.stale_forms import StaleSafeForm
from home.admin.sites import OnlyChanges
from home.models import SignupRule


class SignupRuleForm(StaleSafeForm, forms.ModelForm):
    link = forms.CharField(
        label=_("The site's invitation"),
        required=False,
        widget=forms.TextInput({"readonly": True, "class": "vLargeTextField"}),
    )
    revoke = forms.BooleanField(label=_("Revoke this link, and make a new one"), required=False)


class SignupRuleAdmin(OnlyChanges):
    form = SignupRuleForm

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:home_signuprule_change", SignupRule.objects.get_or_create(pk=1)[0].pk)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        link = form.base_fields["link"] = copy(form.base_fields["link"])
        link.initial = full_address(request, obj.invitation_path)
        return form

    def save_model(self, request: HttpRequest, obj: SignupRule, form: Any, change: bool) -> None:
        if form.cleaned_data["revoke"]:
            obj.key = new_key()
        obj.save()
