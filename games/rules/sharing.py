"""Several seats on one device. They take turns at whatever is secret, each with a clock of its own.

A secret begins with the prompt `UNCOVER`, which its player answers once the device is in their hands.
"""

from collections.abc import Iterable

UNCOVER = "uncover"

# By seat: the first seat on the same device. Empty where everyone has their own.
Devices = tuple[int, ...]


def shares_a_device(devices: Devices, seat: int) -> bool:
    return bool(devices) and devices.count(devices[seat]) > 1


def first_at_each_device(devices: Devices, waiting: Iterable[int]) -> list[int]:
    first: dict[int, int] = {}
    for seat in waiting:
        first.setdefault(devices[seat] if devices else seat, seat)
    return list(first.values())


def next_at_device(devices: Devices, waiting: Iterable[int], after: int) -> int | None:
    return next((seat for seat in waiting if devices and devices[seat] == devices[after]), None)
