"""The columns that a sheet of results can have, and a guess at which is which."""

import re
from collections.abc import Callable

from django.utils.translation import gettext as _

from clubs.headings import NAME, name_heading
from leagues.files import catalogue, limits
from leagues.files.cells import is_yes_or_no, split_names, whole_number
from leagues.files.columns import IGNORE, Sheet
from leagues.files.dates import is_date
from leagues.files.sheet import Columns
from leagues.files.text import keyword, name_key, without_accents, word_set
from leagues.files.workbook import Rows

# A sheet with all of REQUIRED under these headings is in the template's form. Its other columns are the
# club's own business: beside a place, "Points" are the league's.
REQUIRED = ["date", "table", "game", "player", "place"]
_USUAL = {
    "date": "played played-on date-played day datum fecha",
    "time": "uhrzeit heure hora",
    "round": "runde ronde",
    "table": "table-no table-number match tisch tafel mesa",
    "game": "game-name spiel jeu spel juego",
    "variant": "variante mode version",
    "player": "player-name name spieler joueur speler jugador",
    "place": "rank position placing pos platz plaats puesto",
    "score": "monkeys cards",
    "won": "winner",
    **dict.fromkeys(["abandoned", "kind", "rated", "void", "archived", "gentle"], ""),
}
_OPPONENT = "opponent gegner adversaire tegenstander rival oponente"
_MORE = {
    "date": "play-date game-date match-date when timestamp tag spieltag jour",
    "time": "start start-time zeit tijd",
    "round": "ronda manche",
    "table": "match-no match-id match-number game-no game-id game-number play-id partie partij partida",
    "game": "board-game game-played game-title title brettspiel bordspel",
    "place": "finish placement ranking platzierung rang classement positie posicion lugar",
    "score": "scores points pts final-score total-score result punkte punktzahl ergebnis resultat "
    "punten uitslag puntos puntuacion resultado",
    "won": "winners win won-by who-won champion sieger gewinner gewonnen sieg gagnant "
    "gagnants vainqueur vainqueurs gagne winnaar winnaars ganador ganadores ganadora gano",
    "players": "participants who-played who names player-names mitspieler teilnehmer joueurs "
    "spelers deelnemers jugadores participantes",
    "next": "loser losers runner-up others other-players also-played verlierer perdant "
    f"verliezer perdedor opponents {_OPPONENT}",
}
# In a sheet with a column for each player, these are nobody's name.
_NO_PLAYERS = word_set(
    "notes note comment comments remarks location venue where host duration length minutes mins "
    "total sum id no nr number week year month season count average margin bemerkung bemerkungen "
    "notiz notizen ort dauer minuten summe gesamt woche lieu duree remarques semaine locatie duur "
    "opmerking opmerkingen totaal notas duracion minutos semana numberofplayers playercount "
    "rounds turns moves games attendance attendees best highest lowest box boxes"
)
_NUMBERING = re.compile(r"[0-9]+|[a-h]|one|two|three|four|five|six|seven|eight")
_FIRST = r"1(st|er|o)?|first|gold|erster|premier|eerste|primero"
_LATER = (
    r"[2-8](nd|rd|th|e|eme|o)?|second|silver|bronze|third|fourth|fifth|sixth|zweiter|dritter|deuxieme|troisieme|tweede|derde"
    r"|segundo|tercero"
)
_PLACE = r"(place|platz|plaats|puesto|lugar)?"
# In a player's own column, and what each says about having won.
MARKS = {
    **dict.fromkeys(["x", "✓", "✔", "✅"], ""),
    **dict.fromkeys(["w", "win", "won", "🏆"], "yes"),
    **dict.fromkeys(["l", "lost", "loss"], "no"),
}
ABSENT = word_set("dnp absent abs away ill sick krank ziek")


def labels() -> dict[str, str]:
    return {
        "date": _("Date"),
        "game": _("Game"),
        "table": _("Table"),
        "player": _("Player"),
        "players": _("All players"),
        "own": _("Own column"),
        "place": _("Place"),
        "score": _("Score"),
        "winner": _("Winner"),
        "next": _("Next best"),
        "won": _("Won? Yes, no"),
        "variant": _("Variant"),
        "time": _("Time"),
        "round": _("Round"),
        "abandoned": _("Gave up"),
        # Translators: keep the three words in English, as the cells must have them
        "kind": _("Member, guest or bot"),
        "rated": _("Rated"),
        "void": _("Void"),
        "archived": _("Archived"),
        "gentle": _("Gentle rules"),
    }


def _words(heading: str) -> list[str]:
    return re.findall(r"[a-z]+|[0-9]+", without_accents(name_key(heading[:100])))


class _ResultColumns(Columns):
    def unlisted(self, heading: str) -> str | None:
        """Headings such as "Player 2", "P2 score" and "3rd place"."""
        if known := self.known.get(
            keyword(re.sub(r"(\((e|s|n|in|a)\)|[/*:](in|innen|a))+$", "", heading[:100]))
        ):
            return known[0]  # "Gagnant(e)", "Sieger/in"
        words = _words(re.sub(r"(?i)^(home|away)\b", "player 1", heading))
        if not "".join(words).isdigit():
            for role, ordinal in (("winner", _FIRST), ("next", _LATER)):
                if re.fullmatch(f"{_PLACE}({ordinal}){_PLACE}", "".join(words)) and not words[-1].isdigit():
                    return role
        rest = ["player" if word == "p" else word for word in words if not _NUMBERING.fullmatch(word)]
        roles = {self.known.get(word.removesuffix("s"), self.known.get(word, ("", 0)))[0] for word in rest}
        is_numbered = len(rest) < len(words)
        for role in ("score", "place"):
            if role in roles and roles <= {role, "player", "won", "next"} and (is_numbered or len(rest) > 1):
                return role
        if is_numbered and roles in ({"player"}, {"next"}):
            return "player"
        return "player" if name_heading(heading) == NAME and not is_numbered else None

    def header(self, rows: Rows) -> tuple[int, dict[str, int]]:
        """Names may be all the headings that there are. The widest row without a date then has them."""

        def fit(index: int) -> tuple[int, int]:
            cells = rows[index][1]
            found = len(self.find(cells))
            if found < 3 and any(map(is_date, cells)):
                return -1, 0
            return found if found > 1 else 0, sum(map(bool, map(str.strip, cells)))

        index = max(range(min(len(rows), limits.HEADER_ROWS)), key=fit, default=0)
        if not rows:
            return 0, {}
        headings = rows[index][1]
        if (day := self.find(headings).get("date")) is not None:
            # Wider headings may come further down. The first that have dates below them start the table.
            column = ["".join(cells[day : day + 1]) for _n, cells in rows[: index + 1]]
            starts = (at for at in range(index) if column[at] == headings[day] and is_date(column[at + 1]))
            index = next(starts, index)
        return index, self.find(rows[index][1])


COLUMNS = _ResultColumns({role: f"{_USUAL.get(role, '')} {_MORE.get(role, '')}" for role in _USUAL | _MORE})
_TEMPLATE = Columns(_USUAL)


def guess_roles(sheet: Sheet) -> list[str | None]:
    """None for a column that must be asked about."""
    samples = [sheet.sample(at) for at in range(len(sheet.headings))]
    roles = _TEMPLATE.roles(sheet.headings)
    if not set(REQUIRED) <= set(roles):
        roles = _by_headings(sheet.headings, samples)
        _by_cells(roles, sheet.headings, samples)
    for at, role in enumerate(roles):
        is_per_player = roles.count("player") == 1 or roles.count("won") > 1
        if role == "won" and not (is_per_player and _mostly(is_yes_or_no, samples[at] or ["no"])):
            roles[at] = (
                "won" if roles.count("player") == 2 and _mostly(_is_won_or_lost, samples[at]) else "winner"
            )
    return [
        None if role == "own" and not all(map(may_be_a_player, _long_words(player_of(heading)))) else role
        for role, heading in zip(roles, sheet.headings, strict=True)
    ]


def _long_words(heading: str) -> list[str]:
    """By these, "Total points" and "Length (min)" are in doubt as names."""
    return [word for word in _words(heading) if len(word) > 2 and word.isalpha()]


def _by_headings(headings: list[str], samples: list[list[str]]) -> list[str]:
    def meant(heading: str, cells: list[str]) -> str:
        """Under "Game" there may be its number, and under "Players" how many they were."""
        role = COLUMNS.role_of(heading)
        if role in ("game", "players") and _mostly(_is_number, cells):
            return "round" if role == "game" else ""
        if role == "date" and cells and not any(map(is_date, cells)) and any(map(_has_dates, samples)):
            return ""  # "Day" holds the day of the week.
        if role == "score" and cells and not any(re.search("[0-9]", cell) for cell in cells):
            return "won"  # So does "Result", a winner.
        return heading

    roles = COLUMNS.roles(list(map(meant, headings, samples)), several=("player", "score", "place", "next"))
    if "player" in roles:
        for at, heading in enumerate(headings):
            if roles[at] == "players":
                roles[at] = IGNORE
            elif keyword(heading) in _OPPONENT.split():
                roles[at] = "player"
    else:  # "Runner-up" and "Others" both hold players.
        roles = ["next" if COLUMNS.role_of(h) == "next" else r for r, h in zip(roles, headings, strict=True)]
    if {"player", "players"} & set(roles):  # "Winner's score" is not the first player's.
        for at, heading in enumerate(headings):
            if roles[at] == "score" and {"won", "next"} & set(map(COLUMNS.role_of, _words(heading))):
                roles[at] = IGNORE
    if roles.count("player") + roles.count("players") == 1:
        at = roles.index("player" if "player" in roles else "players")
        are_lists = _mostly(lambda cell: len(split_names(cell)) > 1, samples[at])
        roles[at] = "players" if are_lists and (roles[at] == "players" or "place" not in roles) else "player"
        if roles[at] == "player" and "place" in roles:
            roles = [
                IGNORE if r == "score" and not _TEMPLATE.role_of(h) else r
                for r, h in zip(roles, headings, strict=True)
            ]
    return roles


def _by_cells(roles: list[str], headings: list[str], samples: list[list[str]]) -> None:
    """Dates and games show themselves under any heading, and so does a column for each player."""
    for at, cells in enumerate(samples):
        if roles[at] == IGNORE and "date" not in roles and _has_dates(cells):
            roles[at] = "date"
        elif roles[at] == IGNORE and "game" not in roles and any(map(catalogue.find_game, cells)):
            roles[at] = "game"
    own = [
        at
        for at, heading in enumerate(headings)
        if roles[at] == IGNORE and may_be_a_player(heading) and _mostly(_is_a_result, samples[at])
    ]
    if len(own) > 1 and not {"player", "players"} & set(roles):
        for at in own:
            roles[at] = "own"


def may_be_a_player(heading: str) -> bool:
    return keyword(heading) not in ("", *_NO_PLAYERS) and not COLUMNS.role_of(heading)


def player_of(heading: str) -> str:
    """Of an own column, which may be headed "Ann's score"."""
    name, _space, last = heading.rpartition(" ")
    is_labelled = name and keyword(last) in ("score", "scores", "points", "pts", "punkte", "punten", "puntos")
    return re.sub("['’]s$", "", name) if is_labelled else heading


def _mostly(holds: Callable[[str], object], cells: list[str]) -> bool:
    return 2 * sum(bool(holds(cell)) for cell in cells) > len(cells)


def _has_dates(cells: list[str]) -> bool:
    return _mostly(is_date, cells)


def _is_number(cell: str) -> bool:
    return whole_number(cell) is not None


def _is_won_or_lost(cell: str) -> bool:
    return bool(MARKS.get(keyword(cell)))


def _is_a_result(cell: str) -> bool:
    return (
        keyword(cell) in ("", *MARKS, *ABSENT)
        or _is_number(cell)
        or bool(re.fullmatch(r"[-+=]?[0-9][0-9.,e+]*(st|nd|rd|th)?", cell.lower()))
    )
