"""Simulated annealing on swaps of two players within a round. Players are 0, 1, 2...

The cost of a pair that meets m times is m(m-1)/2, so one more meeting costs just `met[a][b]`. No swap
makes byes or smaller tables less even. Effort is counted in steps, never in time, so a seed fixes the plan.
"""

import random
from collections import Counter
from collections.abc import Sequence
from math import comb

from leagues.planning.request import Round
from leagues.planning.turns import count_byes, count_smaller

FULL, SMALLER, BYE = range(3)
# The odds of a swap that costs one more, at the end of a run.
COLD = 0.001


class Search:
    def __init__(self, rounds: Sequence[Round], history: Sequence[Round], met: list[list[int]]) -> None:
        """`met` counts the meetings in `history` and in `rounds`, and is changed by the search."""
        self.met = met
        # The byes of a round are its last group.
        self.groups = [[list(group) for group in (*each.tables, each.byes)] for each in rounds]
        self.kinds = [
            [FULL if len(table) == len(each.tables[0]) else SMALLER for table in each.tables] + [BYE]
            for each in rounds
        ]
        self.where = [{p: at for at, group in enumerate(groups) for p in group} for groups in self.groups]
        season = [*history, *rounds]
        self.had: dict[int, Counter[int]] = {SMALLER: count_smaller(season), BYE: count_byes(season)}
        self.seats = [(number, p) for number, each in enumerate(rounds) for t in each.tables for p in t]
        counts = [times for a, row in enumerate(met) for times in row[:a]]
        self.cost = sum(comb(times, 2) for times in counts)
        level, above = divmod(sum(counts), len(counts))
        self.floor = above * comb(level + 1, 2) + (len(counts) - above) * comb(level, 2)
        self.best_cost, self.best = self.cost, list(rounds)

    def run(self, steps: int, heat: float, rng: random.Random) -> None:
        """Cool from `heat` to COLD. Stops early when meetings are as even as counting allows."""
        players = len(self.met)
        unsaved = False
        for step in range(steps):
            if self.best_cost <= self.floor:
                break
            odds = heat * (COLD / heat) ** (step / steps)
            number, player = self._pick(rng, players)
            partner = self._choose_partner(number, player, odds, rng)
            if partner is None:
                continue
            moves = [(number, player, partner)]
            if not self._stays_even(number, player, partner):
                back = self._round_to_swap_back(number, player, partner, rng)
                if back is None:
                    continue
                moves.append((back, player, partner))
            before = self.cost
            for move in moves:
                self._swap(*move)
            refused = len(moves) > 1 and self.cost > before and rng.random() > odds ** (self.cost - before)
            # Copying the plan is dear, so the best is saved only as the search is about to leave it.
            if refused or (unsaved and self.cost > before):
                for move in moves:
                    self._swap(*move)
                if not refused:
                    self._save()
                    unsaved = False
            elif self.cost < self.best_cost:
                self.best_cost, unsaved = self.cost, True
        if unsaved:
            self._save()

    def _save(self) -> None:
        self.best = [Round([list(t) for t in groups[:-1]], list(groups[-1])) for groups in self.groups]

    def _pick(self, rng: random.Random, tries: int) -> tuple[int, int]:
        """A player who sits with someone they meet twice, if one turns up within a few tries."""
        for _ in range(tries):
            number, player = rng.choice(self.seats)
            row = self.met[player]
            if max(map(row.__getitem__, self.groups[number][self.where[number][player]])) > 1:
                break
        return number, player

    def _choose_partner(self, number: int, player: int, odds: float, rng: random.Random) -> int | None:
        """Weigh every swap for this player, and staying put, by what it costs."""
        groups, met = self.groups[number], self.met
        home = self.where[number][player]
        mates = [met[p] for p in groups[home] if p != player]
        if home == len(groups) - 1:
            mates = []
        row = met[player]
        joining = [sum(column) for column in zip(*mates, strict=True)] or [0] * len(met)
        leaving = joining[player] - len(mates)
        partners: list[int | None] = [None]
        changes = [0]
        for at, group in enumerate(groups):
            if at == home:
                continue
            partners += group
            if at == len(groups) - 1:
                changes += [joining[p] - leaving for p in group]
            else:
                base = sum(map(row.__getitem__, group)) - leaving + len(group) - 1
                changes += [base - row[p] + joining[p] - sum(map(met[p].__getitem__, group)) for p in group]
        least = min(changes)
        return rng.choices(partners, [odds ** (change - least) for change in changes])[0]

    def _kind(self, number: int, player: int) -> int | None:
        at = self.where[number].get(player)
        return None if at is None else self.kinds[number][at]

    def _stays_even(self, number: int, a: int, b: int) -> bool:
        mine, theirs = self._kind(number, a), self._kind(number, b)
        return mine == theirs or all(
            (kind != mine or had[a] > had[b]) and (kind != theirs or had[b] > had[a])
            for kind, had in self.had.items()
        )

    def _round_to_swap_back(self, number: int, a: int, b: int, rng: random.Random) -> int | None:
        """A round where the two have each other's lot, so that swapping in both changes no total."""
        wanted = self._kind(number, b), self._kind(number, a)
        others = [n for n in range(len(self.groups)) if (self._kind(n, a), self._kind(n, b)) == wanted]
        return rng.choice(others) if others else None

    def _swap(self, number: int, a: int, b: int) -> None:
        where, met = self.where[number], self.met
        for out, into in ((a, b), (b, a)):
            group, kind = self.groups[number][where[out]], self.kinds[number][where[out]]
            group[group.index(out)] = into
            if kind != FULL:
                self.had[kind][out] -= 1
                self.had[kind][into] += 1
            if kind == BYE:
                continue
            for mate in group:
                if mate != into:
                    met[out][mate] = met[mate][out] = met[out][mate] - 1
                    self.cost += met[into][mate] - met[out][mate]
                    met[into][mate] = met[mate][into] = met[into][mate] + 1
        where[a], where[b] = where[b], where[a]
