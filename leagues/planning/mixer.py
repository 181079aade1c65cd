"""Plan the rounds of a mixer, in which people meet as many others as possible."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from leagues.planning.designs import best_design
from leagues.planning.keeping import numbered_like
from leagues.planning.quality import count_meetings
from leagues.planning.request import Request, Round
from leagues.planning.search import Search
from leagues.planning.tables import table_sizes
from leagues.planning.turns import Turn, count_byes, count_smaller, order_seats, share_out

# A step costs about as much as weighing every player, and twenty more. This is the most for one run.
EFFORT = 1_000_000
STEPS_PER_SEAT = 200
# The odds of a swap that costs one more, at the start of a run. A good draft must not melt.
HEAT_FOR_A_DRAFT, HEAT_FROM_NOTHING = 0.005, 0.06


def plan_mixer(request: Request) -> list[Round]:
    """Improve the old plan, a construction and an empty sheet, and take the best of them."""
    request.check()
    rng = random.Random(request.seed)
    numbered = _numbered(request)
    searches = []
    for draft in (numbered.draft, _constructed(numbered, rng)):
        if draft:
            searches.append((_start(numbered, draft, rng), HEAT_FOR_A_DRAFT))
    searches.append((_start(numbered, [], rng), HEAT_FROM_NOTHING))
    for search, heat in searches:
        steps = min(EFFORT // (len(request.players) + 20), STEPS_PER_SEAT * len(search.seats))
        search.run(steps, heat, rng)
        if search.best_cost <= search.floor:
            break
    best = min((search for search, _ in searches), key=lambda search: search.best_cost - search.floor).best
    rounds = _renamed(best, dict(enumerate(request.players)))
    kept = list(map(numbered_like, request.draft, rounds))
    return order_seats(kept + rounds[len(kept) :], request.history, rng, request.draft)


def _numbered(request: Request) -> Request:
    """The same request with players 0, 1, 2... Those who have left get higher numbers."""
    number = {player: index for index, player in enumerate(request.players)}
    for each in (*request.history, *request.draft):
        for group in (*each.tables, each.byes):
            for player in group:
                number.setdefault(player, len(number))
    return replace(
        request,
        players=range(len(request.players)),
        history=_renamed(request.history, number),
        draft=_renamed(request.draft, number),
        absent=[[number[p] for p in away if p in number] for away in request.absent],
    )


def _renamed(rounds: Sequence[Round], name: Mapping[int, int]) -> list[Round]:
    return [
        Round([[name[p] for p in table] for table in each.tables], [name[p] for p in each.byes])
        for each in rounds
    ]


def _constructed(request: Request, rng: random.Random) -> list[Round]:
    """A design for the next number of players that fills its tables, begun afresh when it runs out."""
    players = len(request.players)
    size = table_sizes(players, request.sizes, request.max_tables)[0]
    tables = -(-players // size)
    design = [Round(each) for each in best_design(tables, size)]
    if len(design) == 1:
        return []
    rounds: list[Round] = []
    while len(rounds) < request.rounds:
        names = [*rng.sample(range(players), players), *range(players, tables * size)]
        rounds += _renamed(design, dict(enumerate(names)))
    return rounds


def _start(request: Request, draft: Sequence[Round], rng: random.Random) -> Search:
    """A legal plan with even byes and smaller tables, as close to the draft as that allows."""
    count = len(request.players)
    present = [request.present(number) for number in range(request.rounds)]
    sizes = [table_sizes(len(players), request.sizes, request.max_tables) for players in present]
    drafts = [
        _remaining(draft[number].tables if number < len(draft) else [], players, len(sizes[number]))
        for number, players in enumerate(present)
    ]
    bye_turns, smaller_turns = [], []
    for players, layout, tables in zip(present, sizes, drafts, strict=True):
        unseated = set(players).difference(*tables)
        full = [table for table, size in zip(tables, layout, strict=True) if size == layout[0]]
        bye_turns.append(Turn(players, len(players) - sum(layout), unseated))
        # A round with a smaller table has a free seat, so it has no byes: the two never compete.
        seats = sum(size for size in layout if size < layout[0])
        smaller_turns.append(Turn(players, seats, set(players).difference(*full)))
    byes = share_out(bye_turns, count_byes(request.history), rng)
    smaller = share_out(smaller_turns, count_smaller(request.history), rng)

    met = [[0] * count for _ in range(count)]
    for (a, b), times in count_meetings(request.history).items():
        if b < count:
            met[a][b] = met[b][a] = times
    rounds = []
    for players, layout, tables, out, small in zip(present, sizes, drafts, byes, smaller, strict=True):
        playing = [p for p in rng.sample(players, len(players)) if p not in out]
        rounds.append(Round(_fill(tables, layout, playing, small, met), sorted(out)))
        for a, b in count_meetings(rounds[-1:]):
            met[a][b] = met[b][a] = met[a][b] + 1
    return Search(rounds, request.history, met)


def _remaining(tables: list[list[int]], present: list[int], count: int) -> list[list[int]]:
    """The `count` fullest tables, without those who are away."""
    here = set(present)
    kept = sorted(([p for p in table if p in here] for table in tables), key=len, reverse=True)
    return (kept + [[] for _ in range(count)])[:count]


def _fill(
    draft: list[list[int]], sizes: list[int], playing: list[int], smaller: set[int], met: list[list[int]]
) -> list[list[int]]:
    """Keep whoever may stay at their table, and put each of the others where they know the fewest."""
    waiting = set(playing)

    def suits(player: int, size: int) -> bool:
        return (player in smaller) == (size < sizes[0])

    tables = [
        [p for p in table if p in waiting and suits(p, size)][:size]
        for table, size in zip(draft, sizes, strict=True)
    ]
    waiting.difference_update(*tables)
    for player in playing:
        if player in waiting:
            free = [t for t, size in zip(tables, sizes, strict=True) if len(t) < size and suits(player, size)]
            min(free, key=lambda t: (sum(map(met[player].__getitem__, t)), -len(t))).append(player)
    return tables
