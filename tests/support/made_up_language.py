"""A language without Latin letters, so that any which a reader meets has not been through translation."""

import base64
import gettext
import re
from contextlib import contextmanager
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from tempfile import TemporaryDirectory
from urllib.parse import unquote

import polib
from django.conf import settings
from django.test import override_settings
from django.utils.translation import trans_real

CODE = "xx"
DECIMAL_MARK = "٫"

_LETTERS = "абцдефгхийклмнопщрстувшжыз"
_CYRILLIC = str.maketrans(ascii_lowercase + ascii_uppercase, _LETTERS + _LETTERS.upper())
_NOT_WORDS = re.compile(r"(%(?:\(\w+\))?[-.\d]*[a-z%]|\{\w*\}|<[^<>]+>|&\w+;)")
_NO_LANGUAGE = re.compile(r"(?:https?|webcal)://\S+|\S+@\S+|\{\w+\}")  # the last is a gap that a script fills

READ_ATTRIBUTES = {"alt", "title", "placeholder", "label", "aria-label", "aria-valuetext", "aria-description"}
# Words that a script shows or speaks come in attributes of any name. Keys and states have no capital.
_WORDS_FOR_A_SCRIPT = re.compile(r"[A-ZА-Я][a-zа-я]*(?:[ ,.!?…]|$)")
_NEVER_CLOSED = {"br", "hr", "img", "input", "link", "meta", "col", "source", "wbr"}


def respelt(text):
    return text.translate(_CYRILLIC)


@cache
def _translated(message):
    context, _, words = message.rpartition("\x04")
    if context == "date pattern":
        return words
    return "".join(part if odd % 2 else respelt(part) for odd, part in enumerate(_NOT_WORDS.split(words)))


class _MadeUp(gettext.NullTranslations):
    def gettext(self, message):
        return _translated(message)

    def ngettext(self, one, many, number):
        assert isinstance(number, int), f"A real catalogue would fail on {number!r}, for {one!r}."
        return self.gettext(one if number == 1 else many)

    def to_language(self):
        return CODE


@contextmanager
def offered():
    with TemporaryDirectory() as folder:
        catalogue = Path(folder, CODE, "LC_MESSAGES", "django.mo")  # Django offers no language without one
        catalogue.parent.mkdir(parents=True)
        polib.POFile().save_as_mofile(catalogue)
        with override_settings(
            LANGUAGES=[*settings.LANGUAGES, (CODE, respelt("Made up"))],
            LOCALE_PATHS=[*settings.LOCALE_PATHS, folder],
            DECIMAL_SEPARATOR=DECIMAL_MARK,  # for a language of which Django has no formats
        ):
            trans_real._translations[CODE] = _MadeUp()  # Django forgets it when the settings change back
            yield


class _Reader(HTMLParser):
    """It passes over code, and over what says `translate="no"` or names another language as its own."""

    def __init__(self):
        super().__init__()
        self.texts, self._passed_over = [], []

    def handle_starttag(self, tag, attributes):
        has = {name: value or "" for name, value in attributes}
        is_other = has.get("translate") == "no" or (tag != "html" and has.get("lang", CODE) != CODE)
        if self._passed_over or is_other or tag in ("script", "style", "code"):
            self._passed_over += [] if tag in _NEVER_CLOSED else [tag]
            return
        for name, value in has.items():
            is_for_a_script = name.startswith(("data-", "hx-confirm")) and _WORDS_FOR_A_SCRIPT.match(value)
            is_shown_value = name == "value" and tag == "input" and has.get("type") in ("submit", "text")
            if name in READ_ATTRIBUTES or is_for_a_script or is_shown_value:
                self.texts.append(value)
            elif DECIMAL_MARK in value:  # as a comma, it would break the picture, the script or the form
                self.texts.append(f"a number that needs unlocalize: <{tag} {name}={value}>")
        if picture := re.match(r"data:image/svg\+xml[^,]*?(;base64)?,(.*)", has.get("src", ""), re.DOTALL):
            self.texts += texts_in(
                base64.b64decode(picture[2]).decode() if picture[1] else unquote(picture[2])
            )

    def handle_endtag(self, tag):
        while tag in self._passed_over and self._passed_over.pop() != tag:
            pass

    def handle_data(self, data):
        if not self._passed_over:
            self.texts.append(data)


def texts_in(html):
    """All that is shown or read out, in its charts too."""
    reader = _Reader()
    reader.feed(html)
    reader.close()
    return [" ".join(text.split()) for text in reader.texts if text.strip()]


def untranslated(texts, names=()):
    """`names` are the same in every language."""
    same = re.compile(
        "|".join([_NO_LANGUAGE.pattern, *(rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])" for name in names)])
    )
    return {text for text in texts if re.search("[A-Za-z]", same.sub("", text))}
