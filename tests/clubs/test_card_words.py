import hashlib
import re

import pytest
from django.conf import settings

from clubs import card_secrets, children
from tests.support.clubs import log_in, who
from tests.support.people import club_with, person

# Printed cards depend on each word and its place.
AS_PRINTED = {"de": "ee82047c2950", "fr": "f64b4de14caf", "nl": "1330c90debe5"}


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_each_language_has_a_hundred_words_that_any_keyboard_can_type(language):
    words = card_secrets.words_in(language)
    assert len(words) == len(set(words)) >= 100
    assert [word for word in words if not re.fullmatch("[a-z]{2,6}", word)] == []


@pytest.mark.parametrize("language", AS_PRINTED)
def test_a_list_of_words_never_changes(language):
    digest = hashlib.sha256(" ".join(card_secrets.words_in(language)).encode()).hexdigest()
    assert digest[:12] == AS_PRINTED[language]


@pytest.mark.django_db
def test_a_card_keeps_the_words_that_it_was_printed_with():
    club = club_with(person("Olga"))
    [old] = children.add_children(club, ["Ada"])
    printed = old.password
    club.language = "de"
    club.save()
    [new] = children.add_children(club, ["Ömer"])
    assert set(printed.split()[:3]) <= set(card_secrets.WORDS)
    assert set(new.password.split()[:3]) <= set(card_secrets.words_in("de"))
    assert (who(log_in(old, printed)), who(log_in(new))) == (old.player, new.player)

    children.replace_card(old)
    old.refresh_from_db()
    assert set(old.password.split()[:3]) <= set(card_secrets.words_in("de"))
    assert (who(log_in(old, printed)), who(log_in(old))) == (None, old.player)
