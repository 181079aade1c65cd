"""The API's answers. Those for matches are in `stats.history.documents`."""

from datetime import date, datetime
from typing import Self

from pydantic import BaseModel, Field

from leagues.models import Season
from leagues.ranking import Standing
from leagues.timetable import Sitting
from stats.boards import Row
from stats.history.documents import MatchResult, PlayerName, player_name
from stats.history.naming import Names
from stats.models import Tally
from stats.rates import Rate
from stats.ratings.skill import PROVISIONAL_BELOW, points


class WinRate(BaseModel):
    matches: int
    wins: int = Field(description="A shared win is a win for each.")
    share: float = Field(description="Wins over matches, from 0 to 1.")
    low: float = Field(description="The low end of the 95% Wilson interval.")
    high: float = Field(description="Its high end.")
    luck: float = Field(description="The share that luck alone gives at the table sizes played.")

    @classmethod
    def of(cls, rate: Rate) -> Self:
        return cls.model_validate(rate, from_attributes=True)


class Record(BaseModel):
    club: str | None = Field(description="A club's slug. Null: the whole site.")
    game: str
    variant: str | None = Field(description="Null: all variants of the game.")
    rating: int | None
    provisional: bool = Field(description=f"The rating rests on fewer than {PROVISIONAL_BELOW} matches.")
    win_rate: WinRate = Field(description="Without matches against bots.")

    @classmethod
    def of(cls, tally: Tally) -> Self:
        return cls(
            club=tally.club.slug if tally.club else None,
            game=tally.game,
            variant=tally.variant or None,
            rating=None if tally.mu is None else points(tally.mu),
            provisional=tally.rated_matches < PROVISIONAL_BELOW,
            win_rate=WinRate.of(Rate(tally.matches, tally.wins, tally.luck)),
        )


class PlayerRecords(PlayerName):
    records: list[Record] = Field(description="The player's line on each all-time leaderboard.")


class BoardRow(BaseModel):
    rank: int | None = Field(description="Null on a board by rating, for a player who has none.")
    player: PlayerName
    rating: int | None
    provisional: bool = Field(description="Too few matches yet. Ranked below all others.")
    win_rate: WinRate

    @classmethod
    def of(cls, row: Row) -> Self:
        return cls(
            rank=row.rank,
            player=PlayerName(id=row.player_id, name=row.name, bot=None),
            rating=row.rating,
            provisional=row.provisional,
            win_rate=WinRate.of(row.rate),
        )


class SeasonFacts(BaseModel):
    id: int
    club: str = Field(description="The club's slug.")
    league: str
    name: str
    format: str = Field(description="mixer, swiss, open, evenings or cup.")
    starts_on: date
    ends_on: date
    closed: bool

    @classmethod
    def of(cls, season: Season) -> Self:
        return cls(
            id=season.pk,
            club=season.club.slug,
            league=season.league.name,
            name=season.name,
            format=season.format,
            starts_on=season.starts_on,
            ends_on=season.ends_on,
            closed=season.closed_at is not None,
        )


class StandingRow(BaseModel):
    division: int = Field(description="1 is the top.")
    rank: int | None = Field(description="Within the division. Null for a player who has withdrawn.")
    player: PlayerName
    points: float
    exact_points: str = Field(description="The same as a whole number or a fraction: 24, 20/3.")
    played: int
    byes: int
    no_shows: int
    waits: int = Field(0, description="Sittings spent waiting for a box or a tablet. They count as nothing.")
    adjustment: float = Field(description="Given or taken by an organiser, and included in the points.")
    wins: int = Field(description="The first tie-break.")
    head_to_head: int | None = Field(description="The second: times ahead less times behind, among the tied.")
    opponents_mean: float = Field(description="The third.")
    final_place: int | None = Field(description="At the final table, which ranks before points.")

    @classmethod
    def of(cls, row: Standing, names: Names) -> Self:
        own = {"player": player_name(row.player, names), "exact_points": str(row.points)}
        return cls.model_validate({name: getattr(row, name, None) for name in cls.model_fields} | own)


class Standings(BaseModel):
    season: SeasonFacts
    rows: list[StandingRow]


class TableFacts(BaseModel):
    number: int
    station: str | None = Field(description="The name of its box or tablet.")
    game: str
    online: bool
    called_off: bool
    players: list[PlayerName] = Field(description="In seat order: the first starts.")
    match: int | None = Field(description="The id of its result, once it has one.")
    stage: int | None = Field(description="In a cup, from 1.")
    consolation: bool = Field(description="It is a table of the consolation cup.")


class RoundFacts(BaseModel):
    evening: int = Field(description="From 1.")
    sitting: int = Field(description="Within the evening, from 1. Only evenings and cups have more than one.")
    is_final: bool
    starts_at: datetime
    status: str = Field(description="planned, begun or closed.")
    tables: list[TableFacts]
    byes: list[PlayerName]
    waiting: list[PlayerName] = Field(description="For a box or a tablet, which is no bye and no result.")

    @classmethod
    def of(cls, sitting: Sitting, names: Names) -> Self:
        round_, unseated = sitting.round, [player_name(each, names) for each in sitting.without_a_seat]
        is_bye = round_.season.waiting_is_a_bye
        tables = [
            TableFacts(
                number=fixture.number,
                station=fixture.station_name or None,
                game=fixture.game,
                online=fixture.online,
                called_off=fixture.called_off,
                players=[player_name(each, names) for each in players],
                match=result_id,
                stage=fixture.heat.stage if hasattr(fixture, "heat") else None,
                consolation=hasattr(fixture, "heat") and fixture.heat.is_consolation,
            )
            for fixture, result_id, players in sitting.tables
        ]
        return cls(
            evening=round_.evening,
            sitting=round_.sitting,
            is_final=round_.is_final,
            starts_at=round_.starts_at,
            status=round_.status,
            tables=tables,
            byes=unseated if is_bye else [],
            waiting=[] if is_bye else unseated,
        )


class Rounds(BaseModel):
    season: SeasonFacts
    rounds: list[RoundFacts]


class Counted(BaseModel):
    count: int = Field(description="Of the items on all pages.")


class PlayerPage(Counted):
    items: list[PlayerName]


class MatchPage(Counted):
    items: list[MatchResult]


class SeasonPage(Counted):
    items: list[SeasonFacts]


class BoardPage(Counted):
    items: list[BoardRow]
