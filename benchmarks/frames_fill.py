"""Starts the two matches of `frames`, and prints their addresses and a player's cookies."""

import json

import django

django.setup()

from benchmarks.fill import signed_in  # noqa: E402
from games import lobby  # noqa: E402
from games.devices import device_in  # noqa: E402

DEVICE = {"device": "the-family-tablet"}


def fill() -> dict[str, dict[str, str]]:
    players, cookies = zip(*(signed_in(f"p{seat}", "!") for seat in range(4)), strict=True)
    addresses = {}
    for game, variant in (("coco", "standard"), ("dance", "classic")):
        match = lobby.open_table(players[0], game, variant, 4, pace="relaxed", starter=0)
        for player in players[1:]:
            lobby.join(match, player)
        if game == "coco":  # on one device, so that one page makes all moves
            match.seats.update(device=device_in(DEVICE))
            for player in players:
                player.on_devices.create(device=device_in(DEVICE))
        lobby.start(match)
        addresses[game] = match.get_absolute_url()
    return {"addresses": addresses, "cookies": DEVICE | {"sessionid": cookies[0].split("=")[1]}}


if __name__ == "__main__":
    print(json.dumps(fill()))
