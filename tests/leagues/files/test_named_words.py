"""A word that a message tells people to write is one that the importer accepts, in each language."""

import re

import pytest
from django.conf import settings
from django.utils.translation import override

from leagues.files import catalogue, cells, results
from leagues.files.report import BadCell
from leagues.files.result_columns import labels


@pytest.fixture(autouse=True, params=[code for code, _name in settings.LANGUAGES])
def _language(request):
    with override(request.param):
        yield


def refusal_of(read, *cell):
    with pytest.raises(BadCell) as refusal:
        read(*cell)
    return str(refusal.value)


def words_in(text):
    return set(re.findall(r"\w+", text.lower()))


def test_the_kinds_of_player():
    for text in (refusal_of(results._read_kind, "king"), labels()["kind"]):
        assert {results.MEMBER, results.GUEST, results.BOT} <= words_in(text)


def test_yes_and_no():
    for text in (refusal_of(cells.read_yes_or_no, "maybe"), labels()["won"].partition("?")[2]):
        assert {cells.says_yes(word) for word in words_in(text) if cells.is_yes_or_no(word)} == {True, False}


def test_the_games_and_their_variants():
    for game, name in catalogue.shown_games().items():
        assert name in refusal_of(catalogue.read_game, "Chess")
        assert catalogue.read_game(name) == game
        named = refusal_of(catalogue.read_variant, game, "blitz").rpartition(":")[2]
        assert all(catalogue.read_variant(game, word) for word in named.split(","))
