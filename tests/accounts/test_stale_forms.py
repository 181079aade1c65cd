from datetime import time

import pytest
from django import forms

from accounts.stale_forms import StaleSafeForm

OPENED = {"name": "Apes", "size": 4, "public": False, "pace": "calm", "here": ["a", "b"], "at": time(16)}
UNTOUCHED = {"name": "Apes", "size": "4", "pace": "calm", "here": ["a", "b"], "at": "16:00"}


class Settings(StaleSafeForm):
    name = forms.CharField(required=False)
    size = forms.IntegerField()
    public = forms.BooleanField(required=False)
    pace = forms.ChoiceField(choices=[("calm", "Calm"), ("fast", "Fast"), ("wild", "Wild")])
    here = forms.MultipleChoiceField(choices=[(key, key) for key in "abcd"], required=False)
    at = forms.TimeField()


def sent(typed, newer):
    opened_with = Settings(initial=OPENED)["opened_with"].value()
    return Settings(UNTOUCHED | typed | {"opened_with": opened_with}, initial=OPENED | newer)


def test_only_what_the_user_changed_takes_effect():
    newer = {"name": "", "public": True, "pace": "fast", "at": time(17)}
    form = sent({"size": "5"}, newer)
    assert form.is_valid()
    assert form.cleaned_data == OPENED | newer | {"size": 5}
    assert form.changed_data == ["size"]


def test_ticks_of_both_count():
    form = sent({"here": ["b", "d"]}, {"here": ["a", "b", "c"]})
    assert form.is_valid()
    assert sorted(form.cleaned_data["here"]) == ["b", "c", "d"]


def test_a_clash_is_shown_keeps_what_was_typed_and_can_be_saved_then():
    form = sent({"pace": "wild", "size": "5"}, {"pace": "fast", "name": "Gibbons"})
    assert form.errors["pace"] == ["Someone has changed this to “Fast” meanwhile."]
    assert "Not saved yet" in str(form)
    again = Settings({field.name: field.value() for field in form}, initial=form.initial)
    assert again.is_valid()
    assert again.cleaned_data == OPENED | {"pace": "wild", "size": 5, "name": "Gibbons"}


def test_the_same_change_twice_is_no_clash():
    assert sent({"size": "05"}, {"size": 5}).is_valid()


def test_a_field_that_the_page_did_not_have_keeps_its_value():
    form = Settings(UNTOUCHED | {"opened_with": "name=Apes"}, initial=OPENED | {"public": True})
    assert form.is_valid()
    assert form.cleaned_data["public"]


@pytest.mark.parametrize("extra", [{}, {"opened_with": ""}, {"opened_with": "\0{["}])
def test_a_post_that_does_not_say_what_it_saw_is_taken_as_it_comes(extra):
    form = Settings(UNTOUCHED | extra, initial=OPENED | {"size": 6})
    assert form.is_valid()
    assert form.cleaned_data == OPENED
