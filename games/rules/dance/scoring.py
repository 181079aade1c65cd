"""Who wins and who pays in one round of Monkeys' Dance, with the reason for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from games.rules.dance.variants import DanceVariant

# won: the earliest that counts. late: right, but not first. own: on the player's own card, against
# the rules. shared: on a card with several owners. stray: on a card with none. idle: counts for nothing.
Reason = Literal["won", "late", "own", "shared", "stray", "idle"]


@dataclass(frozen=True, slots=True)
class Verdict:
    seat: int
    card: int
    reason: Reason
    pays: bool


@dataclass(frozen=True, slots=True)
class RoundScore:
    verdicts: tuple[Verdict, ...]  # one for each coconut, in order of arrival
    mis_bent: tuple[int, ...]
    mis_bent_pay: bool
    won: tuple[tuple[int, ...], ...]
    before: tuple[int, ...]
    after: tuple[int, ...]
    picks_a_card: int | None


def score_round(
    variant: DanceVariant,
    round_number: int,
    before: Sequence[int],
    matched: Sequence[int | None],
    coconuts: Sequence[tuple[int, int]],
    bender: int | None = None,
) -> RoundScore:
    """`matched` is the card that each seat's monkey matches; a coconut is (seat, card)."""
    seats = range(len(before))
    mis_bent = tuple(seat for seat in seats if matched[seat] is None and bender in (None, seat))
    duel_is_off = variant.mode == "duel" and bool(mis_bent)
    paying = round_number > variant.free_rounds and not duel_is_off
    costly = {"own", "shared", "stray"} if variant.strays_cost else {"own", "shared"}

    verdicts: list[Verdict] = []
    for seat, card in coconuts:
        reason = "idle" if duel_is_off else _judge(variant, matched, verdicts, seat, card)
        verdicts.append(Verdict(seat, card, reason, paying and reason in costly))

    won = [sorted(v.card for v in verdicts if v.seat == seat and v.reason == "won") for seat in seats]
    paid = [sum(v.pays for v in verdicts if v.seat == seat) + (paying and seat in mis_bent) for seat in seats]
    return RoundScore(
        verdicts=tuple(verdicts),
        mis_bent=mis_bent,
        mis_bent_pay=paying,
        won=tuple(tuple(cards) for cards in won),
        before=tuple(before),
        after=tuple(max(0, before[seat] + len(won[seat]) - paid[seat]) for seat in seats),
        picks_a_card=1 - mis_bent[0] if duel_is_off and len(mis_bent) == 1 else None,
    )


def payments(score: RoundScore) -> tuple[list[bool], set[int]]:
    """Whether each coconut really cost a card, and the seats whose mis-bent monkey did.

    There are no debts, so only a player's first faults are paid for, as far as their cards go.
    """
    left = [
        had + len(won) - kept for had, won, kept in zip(score.before, score.won, score.after, strict=True)
    ]
    coconuts = []
    for verdict in score.verdicts:
        coconuts.append(verdict.pays and left[verdict.seat] > 0)
        left[verdict.seat] -= coconuts[-1]
    return coconuts, {seat for seat in score.mis_bent if left[seat]}


def _judge(
    variant: DanceVariant, matched: Sequence[int | None], earlier: list[Verdict], seat: int, card: int
) -> Reason:
    owners = matched.count(card)
    if owners != 1:
        return "shared" if owners else "stray"
    if matched[seat] == card:
        first = next((verdict for verdict in earlier if verdict.seat == seat), None)
        if variant.mode != "duel" or first is None:
            return "own"
        if first.card != matched[1 - seat]:
            return "idle"
    return "late" if any(v.card == card and v.reason == "won" for v in earlier) else "won"
