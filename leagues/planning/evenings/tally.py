"""What each player has had so far, and so what one more seat would cost."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from itertools import permutations

from leagues.planning.evenings.request import ANY_GAME, EveningsRequest, Sitting, Table

# The plan keeps sums of squares low, so one more of anything costs in step with how many there were.
MEETING, MEETING_TONIGHT = 2, 3
GAME, GAME_TONIGHT = 4, 4
TABLET, TABLET_TONIGHT = 5, 2
KEPT_APART = 1_000_000


class Tally:
    def __init__(self, request: EveningsRequest) -> None:
        self._stations = request.stations
        self.matches: Counter[Hashable] = Counter()  # by player, and by (player, evening)
        self.seats_by_game: Counter[str] = Counter()
        self.uses: Counter[int] = Counter()  # by station
        self._costs: Counter[Hashable] = Counter()  # of a kind of table, for a player
        self._meetings: dict[int | None, dict[int, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
        for pair in request.apart:
            for player, other in permutations(pair):
                self._meetings[None][player][other] = KEPT_APART

    def count(self, sitting: Sitting, times: int = 1) -> None:
        """With -1, takes it out again."""
        evening = sitting.evening
        for table in sitting.tables:
            self.uses[table.station] += times
            self.seats_by_game[table.game] += times * len(table.players)
            for player in table.players:
                self.matches[player] += times
                self.matches[player, evening] += times
                for key, weight in self._kinds(table, evening):
                    self._costs[player, key] += times * weight
            for player, other in permutations(table.players, 2):
                self._meetings[None][player][other] += times * MEETING
                self._meetings[evening][player][other] += times * MEETING_TONIGHT

    def cost_of_table(self, player: int, table: Table, evening: int) -> int:
        return sum(self._costs[player, key] for key, _weight in self._kinds(table, evening))

    def cost_of_company(self, player: int, evening: int) -> Counter[int]:
        """By the other player."""
        return self._meetings[None][player] + self._meetings[evening][player]

    def _kinds(self, table: Table, evening: int) -> list[tuple[Hashable, int]]:
        kinds: list[tuple[Hashable, int]] = [(table.game, GAME), ((table.game, evening), GAME_TONIGHT)]
        if table.station >= 0 and self._stations[table.station].game == ANY_GAME:
            kinds += [(ANY_GAME, TABLET), ((ANY_GAME, evening), TABLET_TONIGHT)]
        return kinds
