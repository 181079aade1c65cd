"""The ladder of opponents, and how far a player has climbed. Nothing is stored: it follows from results."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from games.bots import LADDERS, RUNG_LEVELS
from games.catalogue import CATALOGUE
from games.models import Placing, Result

LOSSES_TO_STEP_DOWN = 2
RECENT_MATCHES = 50


class Rung(NamedTuple):
    game: str
    number: int  # from 1
    stored_name: str

    @property
    def level(self) -> str:
        return str(self.number)

    @property
    def name(self) -> str:
        return self._player.translated_name

    @property
    def face(self) -> str:
        """For `{% avatar %}`."""
        return self._player.avatar_id

    def bot(self) -> Player:
        return Player.objects.get_or_create(
            kind=Player.Kind.BOT, name=self.stored_name, bot_level=self.level
        )[0]

    @property
    def _player(self) -> Player:
        return Player(kind=Player.Kind.BOT, name=self.stored_name, bot_level=self.level)


# By game, the weakest first. A game may have none.
RUNGS = {
    key: tuple(Rung(key, number, name) for number, name in enumerate(game.ladder, 1))
    for key, game in CATALOGUE.items()
}


def rung_at(game: str, level: str) -> Rung | None:
    return next((rung for rung in RUNGS[game] if rung.level == level), None)


def highest_beaten(
    player_ids: Collection[int], among: QuerySet[Result] | None = None
) -> dict[int, dict[str, int]]:
    """For each player, the number of a rung by game. A game is missing until they beat one. One query.

    `among` narrows it to the results that a reader may see.
    """
    highest: dict[int, dict[str, int]] = {player: {} for player in player_ids}
    beaten = _beaten_by(player_ids) if among is None else _beaten_by(player_ids).filter(result__in=among)
    rows = beaten.values_list("result__placings__player", "result__game", "player__bot_level")
    for player, game, level in rows.distinct():
        highest[player][game] = max(int(level), highest[player].get(game, 0))
    return highest


def newly_beaten(player: Player, result: Result) -> Rung | None:
    """The rung that this result gave them, if they had beaten none as high before."""
    beaten = _beaten_by([player.pk]).filter(result__game=result.game, result__played_at__lte=result.played_at)
    rows = beaten.order_by("-player__bot_level", "result__played_at", "result_id")
    best = rows.values_list("result", "player__bot_level").first()
    return rung_at(result.game, best[1]) if best and best[0] == result.pk else None


def fitting_rung(player: Player | None, game: str) -> Rung | None:
    """One above the best that they beat, and one lower again after each two losses there."""
    if not RUNGS[game]:
        return None
    fits, losses = 1, 0
    for level, bot_won, won in _recent_meetings(player, game) if player else ():
        met = LADDERS[game].like_rung.get(level) or int(level)
        if won and not bot_won and met >= fits:
            fits, losses = min(met + 1, len(RUNGS[game])), 0
        elif bot_won and not won and met <= fits:
            losses += 1
            if losses == LOSSES_TO_STEP_DOWN:
                fits, losses = max(fits - 1, 1), 0
    return RUNGS[game][fits - 1]


def _beaten_by(player_ids: Collection[int]) -> QuerySet[Placing]:
    """The placings of rungs that lost a match which one of these players won."""
    return Placing.objects.filter(
        player__bot_level__in=RUNG_LEVELS,
        won=False,
        result__void=False,
        result__with_bots=True,
        result__placings__player__in=player_ids,
        result__placings__won=True,
    ).order_by()


def _recent_meetings(player: Player, game: str) -> list[tuple[str, bool, bool]]:
    """The bot's level, whether it won, and whether the player did. The oldest first."""
    bots = Placing.objects.filter(
        player__bot_level__in=[*RUNG_LEVELS, *LADDERS[game].like_rung],
        result__game=game,
        result__void=False,
        result__with_bots=True,
        result__placings__player=player,
    ).order_by("-result__played_at", "-result_id", "pk")
    return list(bots.values_list("player__bot_level", "won", "result__placings__won")[:RECENT_MATCHES])[::-1]
