"""Compiling, updating and checking the catalogues. Whether they are complete is a step of .ci/run."""

import gettext
import os
import re
import shutil
from pathlib import Path

import polib
import pytest
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError
from django.utils import translation

from config import languages
from scripts import catalogues

OWN = languages.catalogues(settings.LOCALE_DIR)
FORMAL = {"de": r"\b(Sie|Ihr\w*|Ihnen)\b", "fr": r"(?i)\b(vous|votre|vos|\w+ez)\b", "nl": r"(?i)\b(u|uw)\b"}


def catalogue(*entries, locale="de"):
    made = catalogues.begun(locale)
    made.extend(entries)
    return made


def entry(english, german="", **more):
    return polib.POEntry(msgid=english, msgstr=german, **more)


def plural(one, many, *forms):
    return polib.POEntry(msgid=one, msgid_plural=many, msgstr_plural=dict(enumerate(forms)))


def save(folder, *entries, locale="de"):
    path = folder / locale / languages.CATALOGUE
    path.parent.mkdir(parents=True, exist_ok=True)
    catalogue(*entries, locale=locale).save(str(path))
    return path


@pytest.mark.parametrize("locale", OWN)
def test_no_translation_would_break_a_page(locale):
    assert list(catalogues.faults(polib.pofile(str(OWN[locale])))) == []


@pytest.mark.parametrize(
    ("wrong", "fault"),
    [
        (entry("Hi %(name)s", "Hallo"), "other placeholders"),
        (entry("Hi %(name)s", "Hallo %(Name)s"), "other placeholders"),
        (entry("Hi %(name)s", "Hallo %(name)d"), "other placeholders"),
        (entry("Hi %(name)s", "Hallo %(name)s, 5 %"), "other placeholders"),
        (entry("%s has %d", "%d hat %s"), "other placeholders"),
        (entry("From {least}", "Ab {wenigstens}"), "other placeholders"),
        (plural("%(count)s card", "%(count)s cards", "eine Karte", "Karten"), "other placeholders"),
        (plural("%(name)s wins", "%(name)s win", "gewinnt", "%(name)s gewinnen"), "other placeholders"),
        (entry("<b>Hi</b>", "<b>Hallo"), "other tags"),
        (entry('<a href="/a">Hi</a>', '<a href="/b">Hallo</a>'), "other tags"),
        (entry("Tap “Go”", 'Tipp auf "Los"'), "a straight quote"),
        (entry(r"5\u00a0s"), "an escape"),
    ],
)
def test_the_check_finds_a_fault(wrong, fault):
    [found] = catalogues.faults(catalogue(wrong))
    assert found.startswith(fault)


def test_a_translation_may_reorder_names_and_spell_out_a_singular():
    fine = catalogue(
        entry("%(a)s beats <b>%(b)s</b>, 5%%", "<b>%(b)s</b> verliert gegen %(a)s, 5 %%"),
        plural("%(count)s card", "%(count)s cards", "eine Karte", "%(count)s Karten"),
        plural("One nut", "%(count)s nuts", "%(count)s Nuss", "%(count)s Nüsse"),
    )
    assert list(catalogues.faults(fine)) == []


@pytest.mark.parametrize(
    ("has", "gap"),
    [
        ([], "not in the catalogue"),
        ([entry("nut", "Nuss")], "not in the catalogue"),
        ([plural("nut", "nuts", "Nuss", "")], "not translated"),
        ([plural("nut", "nuts", "Nuss")], "not translated"),
    ],
)
def test_the_check_finds_a_gap(has, gap):
    assert list(catalogues.gaps(catalogue(*has), catalogue(plural("nut", "nuts")))) == [f"{gap}: 'nut'"]


def test_updating_follows_the_source_and_guesses_nothing(tmp_path):
    if not shutil.which("xgettext"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("It needs GNU gettext: apt install gettext")
    for folder, name, text in (
        ("games", "words.py", '_("Roll")\n_("Roll the dice")\n_("Look")'),
        ("templates", "page.html", '{% translate "Play" context "verb" %}'),
    ):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).write_text(text)
    old = entry("Roll the die", "Würfle"), entry("Look", "Schau", flags=["fuzzy"]), entry("Roll", "Wurf")
    path = save(tmp_path / "locale", *old)
    assert catalogues.check(tmp_path) == [
        "de: not in the catalogue: 'Roll the dice'",
        "de: fuzzy: 'Look'",
        "de: not in the catalogue: 'Play'",
    ]

    catalogues.update(tmp_path, "es")
    assert [(each.msgid, each.msgstr, each.occurrences) for each in polib.pofile(str(path))] == [
        ("Roll", "Wurf", [("games/words.py", "")]),
        ("Roll the dice", "", [("games/words.py", "")]),
        ("Look", "Schau", [("games/words.py", "")]),
        ("Play", "", [("templates/page.html", "")]),
    ]
    assert languages.offered(tmp_path / "locale") == [("de", "Deutsch"), ("es", "Español")]


def test_a_changed_catalogue_is_compiled_again_whatever_its_date(tmp_path):
    sources, into = tmp_path / "code", tmp_path / "data"

    def read(locale):
        with (into / locale / "LC_MESSAGES" / "django.mo").open("rb") as compiled:
            return gettext.GNUTranslations(compiled)

    for german in ("Hallo", "Huhu!"):
        os.utime(save(sources, entry("Hi", german), plural("nut", "nuts", "Nuss", "Nüsse")), (0, 0))
        languages.compile_changed(sources, into)
        assert read("de").gettext("Hi") == german
    assert [read("en_GB").ngettext("nut", "nuts", count) for count in (0, 1)] == ["nuts", "nut"]
    assert [path.name for path in sources.rglob("*.*")] == ["django.po"]

    made = {path: path.stat().st_ino for path in into.rglob("*.*")}
    languages.compile_changed(sources, into)
    assert {path: path.stat().st_ino for path in into.rglob("*.*")} == made


@pytest.mark.parametrize("is_windows", [False, True])
def test_a_worker_that_another_overtakes_while_compiling_starts_too(tmp_path, monkeypatch, is_windows):
    sources, into = tmp_path / "code", tmp_path / "data"
    save(sources, entry("Hi", "Hallo"))

    def in_use(_draft, _path):
        raise PermissionError

    def overtake(_file):
        monkeypatch.undo()
        languages.compile_changed(sources, into)
        if is_windows:
            monkeypatch.setattr(Path, "replace", in_use)

    monkeypatch.setattr(os, "fsync", overtake)
    languages.compile_changed(sources, into)
    assert {path.name for path in into.rglob("*.*")} == {"django.mo", "django.sha256"}

    save(sources, entry("Hi", "Huhu"))
    monkeypatch.setattr(Path, "replace", in_use)
    with pytest.raises(PermissionError):  # a stale catalogue must not pass for the new one
        languages.compile_changed(sources, into)


def _libraries_messages():
    kinds = (forms.IntegerField, forms.DateField, forms.TimeField, forms.DateTimeField, forms.FileField)
    fields = [kind() for kind in (*kinds, forms.MultipleChoiceField)] + [forms.ModelChoiceField(None)]
    messages = [
        text for field in fields for code, text in field.error_messages.items() if code != "max_length"
    ]
    for check, value in (
        (forms.IntegerField(max_value=1).clean, "2"),
        (forms.IntegerField(min_value=3).clean, "2"),
        (forms.EmailField(max_length=2).clean, "abc"),
        (forms.RegexField("x").clean, "a"),
        (password_validation.validate_password, "abc123"),
    ):
        with pytest.raises(ValidationError) as raised:
            check(value)
        messages += raised.value.messages
    codes = ("username_password_mismatch", "too_many_login_attempts", "enter_current_password")
    messages += [get_adapter().error_messages[code] for code in codes]
    return [str(text) for text in (*messages, *password_validation.password_validators_help_texts())]


@pytest.mark.parametrize("language", FORMAL)
def test_the_libraries_messages_are_translated_and_familiar(language):
    english = _libraries_messages()
    with translation.override(language):
        translated = _libraries_messages()
    assert [text for text in translated if text in english or re.search(FORMAL[language], text)] == []
