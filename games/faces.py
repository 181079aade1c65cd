"""No two at a table look alike, since a child who cannot read knows everyone by their face."""

from collections.abc import Collection, Sequence

from accounts.models import AVATARS, Player


def monkeys_of(players: Sequence[Player]) -> dict[int, int]:
    """Each person's monkey, by their place in the list. Of two with the same, the later borrows another."""
    people = {place: player.avatar for place, player in enumerate(players) if not player.is_bot}
    taken = set(people.values())
    monkeys: dict[int, int] = {}
    for place, own in people.items():
        monkeys[place] = free_monkey(own, taken) if own in monkeys.values() else own
        taken.add(monkeys[place])
    return monkeys


def faces_of(players: Sequence[Player]) -> tuple[str, ...]:
    """For `{% avatar %}`. The bots at one table differ already."""
    monkeys = monkeys_of(players)
    return tuple(
        f"avatar-{monkeys[place]}" if place in monkeys else player.avatar_id
        for place, player in enumerate(players)
    )


def free_monkey(wanted: int, taken: Collection[int]) -> int:
    """That one, or else the next that is free."""
    in_turn = ((wanted + step) % len(AVATARS) for step in range(len(AVATARS)))
    return next((monkey for monkey in in_turn if monkey not in taken), wanted)
