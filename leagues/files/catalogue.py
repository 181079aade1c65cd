"""The games and variants, by the names that files give them."""

from django.utils.translation import gettext as _

from games.catalogue import CATALOGUE
from games.rules import GAMES, variant_for
from leagues.files.report import BadCell
from leagues.files.text import keyword, quoted

GAME_NAMES = {key: game.names_in_files[0] for key, game in CATALOGUE.items()}
_GAMES = {keyword(name): key for key, game in CATALOGUE.items() for name in (key, *game.names_in_files)}


def find_game(text: str) -> str | None:
    return _GAMES.get(keyword(text))


def read_game(text: str) -> str:
    if not text:
        raise BadCell(_("The game is missing."))
    if game := find_game(text):
        return game
    message = _("%(game)s is not a game here. Write %(known)s.")
    raise BadCell(message % {"game": quoted(text), "known": _(" or ").join(GAME_NAMES.values())})


def find_variant(game: str, text: str) -> str | None:
    return next((key for key in GAMES[game].variants if keyword(key) == keyword(text)), None)


def read_variant(game: str, text: str) -> str:
    """An empty cell stays empty: the table's size will choose the usual variant."""
    if not text:
        return ""
    if variant := find_variant(game, text):
        return variant
    message = _("%(variant)s is not a variant of %(game)s. It has: %(known)s.")
    known = ", ".join(GAMES[game].variants)
    raise BadCell(message % {"variant": quoted(text), "game": GAME_NAMES[game], "known": known})


def usual_variant(game: str) -> str:
    return CATALOGUE[game].usual_variant


def variant_at_table(game: str, variant: str, players: int, *, adapt: bool) -> str:
    """Check the table's size. With `adapt`, a variant gives way to its kin: `classic` for two is `duel`."""
    legal = GAMES[game].variants[variant].players
    kin = variant_for(game, variant, players)
    if players in legal or (adapt and kin):
        return kin or variant
    message = _("%(game)s, %(variant)s, is for %(legal)s players, but this table has %(players)d.") % {
        "game": GAME_NAMES[game],
        "variant": variant,
        "legal": f"{legal[0]}–{legal[-1]}" if len(legal) > 1 else legal[0],
        "players": players,
    }
    raise BadCell(f"{message} {_('Was it %s?') % kin}" if kin else message)
