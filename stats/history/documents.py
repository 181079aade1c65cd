"""Results and matches as JSON, for downloads and the API. docs/api.md describes the format."""

from datetime import date, datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from accounts.models import Player
from games.models import Match, Result
from games.models.matches import devices_of
from stats.history.naming import Names


class PlayerName(BaseModel):
    id: int | None = Field(description="Null for a child whom the caller may not know.")
    name: str
    bot: str | None = Field(description="A bot's level. Null for people.")


class Place(BaseModel):
    player: PlayerName
    place: int = Field(description="Equal places are shared: 1, 2, 2, 4.")
    score: int | None = Field(description="Monkeys or cards at the end.")
    won: bool
    abandoned: bool


class MatchResult(BaseModel):
    id: int
    game: str
    variant: str
    club: str | None = Field(description="The club's slug.")
    played_at: datetime = Field(description="When it ended. Noon, where only the day is known.")
    played_on: date = Field(description="In the club's time zone.")
    online: bool
    rated: bool = Field(description="False for a friendly match.")
    with_bots: bool
    with_guests: bool
    gentle: bool = Field(False, description="With changed rules, or with help for a seat.")
    shared_device: bool = Field(False, description="Several seats were played on one device.")
    void: bool
    length: int | None = Field(description="Rolls or rounds.")
    has_moves: bool = Field(description="Whether its moves were recorded.")
    places: list[Place]


class RecordedMove(BaseModel):
    number: int = Field(description="From 1.")
    at: int = Field(description="Milliseconds since the match began.")
    seat: int | None = Field(description="From 0. Null for the clock, the host or an organiser.")
    made_by: str = Field(description="person, bot, stand-in, clock or organiser.")
    move: dict[str, Any]
    chance: list[int] = Field(description="The numbers that chance gave, in the order drawn.")
    events: list[dict[str, Any]] = Field(description="What the whole table saw happen.")


class MatchDocument(BaseModel):
    format: Literal["monkey-league-match"]
    version: Literal[1] = Field(description="Rises when a field is removed or changes its meaning.")
    result: MatchResult
    rules_version: int
    pace: str
    options: dict[str, Any] = Field({}, description="Changes to the rules. Empty for the printed ones.")
    seats: list[PlayerName] = Field(description="By seat, from 0.")
    helped: list[int] = Field([], description="The seats that had help.")
    devices: list[int] = Field(
        [], description="By seat, the first seat on its device. Empty if none is shared."
    )
    starter: int | None = Field(description="The seat that began. Null: the first number of setup_chance.")
    setup_chance: list[int]
    moves: list[RecordedMove]


def player_name(player: Player, names: Names) -> PlayerName:
    pk = None if names.hides(player) else player.pk
    return PlayerName(id=pk, name=names.of(player), bot=player.bot_level or None)


def match_result(result: Result, names: Names) -> MatchResult:
    places = [
        Place(
            player=player_name(placing.player, names),
            place=placing.place,
            score=placing.score,
            won=placing.won,
            abandoned=placing.abandoned,
        )
        for placing in result.placings.all()
    ]
    return MatchResult(
        id=result.pk,
        game=result.game,
        variant=result.variant,
        club=result.club.slug if result.club else None,
        played_at=result.played_at.replace(microsecond=0),
        played_on=result.played_on,
        online=result.online,
        rated=result.rated,
        with_bots=result.with_bots,
        with_guests=result.with_guests,
        gentle=result.gentle,
        shared_device=result.shared_device,
        void=result.void,
        length=result.length,
        has_moves=result.match_id is not None,
        places=places,
    )


def match_document(result: Result, match: Match, names: Names) -> MatchDocument:
    seats = list(match.seats.select_related("player"))
    return MatchDocument(
        format="monkey-league-match",
        version=1,
        result=match_result(result, names),
        rules_version=match.rules_version,
        pace=match.pace,
        options=match.options,
        seats=[player_name(seat.player, names) for seat in seats],
        helped=[seat.number for seat in seats if seat.helped],
        devices=list(devices_of(seats)),
        starter=match.starter,
        setup_chance=match.setup_chance,
        moves=[RecordedMove(**move) for move in match.moves.values(*RecordedMove.model_fields)],
    )
