"""A form that was opened before someone else's change must not undo that change."""

from typing import Any
from urllib.parse import parse_qs, urlencode

from django import forms
from django.core.exceptions import ValidationError
from django.utils.choices import flatten_choices
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

Texts = list[str]  # a field's value as a browser posts it, with no text for an empty one


class OpenedWithField(forms.CharField):
    widget = forms.HiddenInput

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False


class StaleSafeForm(forms.Form):
    """Comes first among the bases of a form or model form whose initial values are what is stored now.

    The page carries the values that it was opened with, so a template that draws single fields adds
    `{{ form.opened_with }}`. Before validation, each field that the user left alone takes today's value, and
    a list of ticks takes only the ticks that they set or cleared. So `cleaned_data` can be saved whole, and
    `changed_data` names what this user changed. Where both changed one field, the form is invalid once: it
    shows the newer value and keeps the typed one. A post without `opened_with` is taken as it comes.
    """

    opened_with = OpenedWithField(required=False, label="")

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "opened_with":
            return urlencode({each.name: _stored(each) or [""] for each in self._editable()}, doseq=True)
        return super().get_initial_for_field(field, field_name)

    def full_clean(self) -> None:
        clashes = self._catch_up() if self.is_bound else []
        super().full_clean()
        if self.is_bound:
            self.cleaned_data.pop("opened_with", None)
        if clashes:
            message = _("Not saved yet: this was changed while your page was open. Check it, and save again.")
            self.add_error(None, ValidationError(message, "stale"))
        for field in clashes:
            self.add_error(field.name, ValidationError(_newer_value(field), "stale"))

    def _editable(self) -> list[forms.BoundField]:
        return [
            self[name] for name, each in self.fields.items() if name != "opened_with" and not each.disabled
        ]

    def _catch_up(self) -> list[forms.BoundField]:
        """Rewrites the post as if the page had been opened just now, and returns the fields that clash."""
        opened = parse_qs(self["opened_with"].data or "", keep_blank_values=True)
        posted = self.data.lists() if isinstance(self.data, MultiValueDict) else self.data.items()
        data = MultiValueDict({key: _listed(value) for key, value in posted})
        clashes = []
        for field in self._editable() if opened.keys() & self.fields.keys() else []:
            was, now, typed = _texts(opened.get(field.name)), _stored(field), _typed(field)
            if _same(field, was, now):
                continue
            merged = _merged(field, was, now, typed)
            if merged is None:
                clashes.append(field)
            else:
                data.setlist(field.html_name, merged if _takes_many(field) else merged or [""])
        data[self["opened_with"].html_name] = self["opened_with"].initial
        self.data = data
        return clashes


def _merged(field: forms.BoundField, was: Texts, now: Texts, typed: Texts) -> Texts | None:
    if _takes_many(field):
        cleared = set(was) - set(typed)
        return [each for each in now if each not in cleared] + sorted(set(typed) - set(was) - set(now))
    return now if _same(field, typed, was) or _same(field, typed, now) else None


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _texts(value: Any) -> Texts:
    return [str(each) for each in _listed(value) if each not in (None, "")]


def _takes_many(field: forms.BoundField) -> bool:
    return getattr(field.field.widget, "allow_multiple_selected", False)


def _is_tick(field: forms.BoundField) -> bool:
    return isinstance(field.field.widget, forms.CheckboxInput)


def _stored(field: forms.BoundField) -> Texts:
    if _is_tick(field):
        return ["on"] if field.initial else []
    return _texts(field.field.widget.format_value(field.field.prepare_value(field.initial)))


def _typed(field: forms.BoundField) -> Texts:
    if _is_tick(field):
        return ["on"] if field.data else []
    return _texts(field.data)


def _same(field: forms.BoundField, one: Texts, other: Texts) -> bool:
    if set(one) == set(other) or _takes_many(field):
        return set(one) == set(other)
    try:  # "07" is 7, and a browser may leave the seconds off a time
        return bool(field.field.to_python("".join(one)) == field.field.to_python("".join(other)))
    except ValidationError:
        return False


def _newer_value(field: forms.BoundField) -> str:
    now = _stored(field)
    if _is_tick(field):
        return _("Someone has ticked this meanwhile.") if now else _("Someone has unticked this meanwhile.")
    if not now:
        return _("Someone has emptied this meanwhile.")
    choices: Any = flatten_choices(getattr(field.field, "choices", []))
    labels = {str(key): str(label) for key, label in choices}
    return _("Someone has changed this to “%s” meanwhile.") % ", ".join(labels.get(key, key) for key in now)
