import unicodedata

import pytest
from django.core.exceptions import ValidationError

from accounts import names
from accounts.models import User
from clubs import card_secrets
from leagues.files import cells, text

LONG = "ﷺ\u0301\u0316" * 1000


@pytest.fixture(autouse=True)
def _no_long_text_is_normalised(monkeypatch):
    def normalize(form, characters, usual=unicodedata.normalize):
        assert len(characters) <= names.LONGEST_FOLDED
        return usual(form, characters)

    monkeypatch.setattr(unicodedata, "normalize", normalize)


@pytest.mark.parametrize(
    "fold",
    [
        *(names.tidy_name, names.fold_name, names.login_spelling, names.fold_for_search),
        *(text.clean, text.name_key, text.without_accents),
    ],
)
def test_long_text_is_not_folded_and_does_not_become_a_name(fold):
    assert len(fold(f"Mira{LONG}")) > names.LONGEST_NAME


def test_it_is_refused_with_the_limit():
    with pytest.raises(ValidationError, match="40 letters"):
        names.clean_name(LONG)


def test_it_is_no_account_no_number_and_no_password():
    assert not list(User.objects.known_as(LONG))
    assert cells.whole_number(LONG) is None
    assert not card_secrets.is_password("seed", card_secrets.password("seed") + " " * len(LONG))
