"""The games and variants, by the names that files give them."""

from collections import Counter
from difflib import get_close_matches

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.catalogue import CATALOGUE
from games.rules import GAMES, variant_for
from leagues.files.report import BadCell, Report
from leagues.files.text import keyword, quoted

SKIP = "skip"
GAME_NAMES = {key: game.names_in_files[0] for key, game in CATALOGUE.items()}
_GAMES = {keyword(name): key for key, game in CATALOGUE.items() for name in (key, *game.names_in_files)}


def shown_games() -> dict[str, str]:
    """In the reader's language. GAME_NAMES are those that files hold."""
    return {key: str(game.name) for key, game in CATALOGUE.items()}


def find_game(text: str) -> str | None:
    """By a name that files use, or by the one that the reader sees on the site."""
    word = keyword(text)
    return _GAMES.get(word) or next(
        (key for key, name in shown_games().items() if keyword(name) == word), None
    )


def map_games(played: Counter[str], report: Report, *, is_typed: bool = False) -> dict[str, str]:
    """Which of a file's games are ours, by their names there. Names are localised, so any may be."""
    spellings: dict[str, list[str]] = {}
    for name in sorted(played, key=lambda name: (not find_game(name), -played[name])):
        spellings.setdefault(keyword(name) or "?", []).append(name)
    choices = {SKIP: pgettext("none of ours", "Another game"), **shown_games()}
    mapped: dict[str, str] = {}
    for key, names in spellings.items():
        guess = find_game(key) or (None if is_typed and _may_be_ours(key) else SKIP)
        text = _("Which game is %s?") if guess is None else "%s"
        text = f"{text % quoted(names[0])} ({sum(played[name] for name in names)})"
        answer = report.ask("game", key, None, text, choices, guess)
        mapped |= {name: answer for name in names if answer and answer != SKIP}
    return mapped


def _may_be_ours(key: str) -> bool:
    """Mistyped, with a remark, or a spreadsheet's error: such plays must not be left out unasked."""
    has_ours = any(ours in key for ours in _GAMES)
    return has_ours or key in ("?", "na", "ref") or bool(get_close_matches(key, _GAMES, 1, 0.75))


def ask_for_game(row: int | None, report: Report) -> str:
    """For rows that name none. Empty until it is answered."""
    text = _("Which game was played where none is named?") if row else _("Which game was played?")
    return report.ask("missing-game", "", row, text, shown_games()) or ""


def read_game(text: str) -> str:
    if not text:
        raise BadCell(_("The game is missing."))
    if game := find_game(text):
        return game
    message = _("%(game)s is not a game here. Write %(known)s.")
    raise BadCell(message % {"game": quoted(text), "known": get_text_list([*shown_games().values()])})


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
    raise BadCell(message % {"variant": quoted(text), "game": CATALOGUE[game].name, "known": known})


def usual_variant(game: str) -> str:
    return CATALOGUE[game].usual_variant


def variant_at_table(game: str, variant: str, players: int, *, adapt: bool) -> str:
    """Check the table's size. With `adapt`, a variant gives way to its kin: `classic` for two is `duel`."""
    legal = GAMES[game].variants[variant].players
    kin = variant_for(game, variant, players)
    if players in legal or (adapt and kin):
        return kin or variant
    message = _("%(game)s, %(variant)s, is for %(legal)s players, but this table has %(players)d.") % {
        "game": CATALOGUE[game].name,
        "variant": variant,
        "legal": f"{legal[0]}–{legal[-1]}" if len(legal) > 1 else legal[0],
        "players": players,
    }
    raise BadCell(f"{message} {_('Was it %s?') % kin}" if kin else message)
