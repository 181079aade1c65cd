"""Fills a site's two largest tables with finished matches. They are ballast, and cannot be replayed."""

import json
import sys

import django

django.setup()

from django.db import connection, transaction  # noqa: E402

from games.models import Match  # noqa: E402
from stats.derived import catch_up  # noqa: E402

MOVES_EACH = 100
MOVE, EVENTS = {"type": "look", "hour": 4}, [{"type": "look", "seat": 0, "hour": 4}]


@transaction.atomic
def fill(count: int) -> dict[str, int]:
    facts = {"game": "coco", "variant": "standard", "rules_version": 1, "size": 4, "state": "x" * 600}
    matches = Match.objects.bulk_create(Match(status="finished", **facts) for _ in range(count))
    move, events = json.dumps(MOVE), json.dumps(EVENTS)
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO games_move (match_id, number, at, seat, made_by, move, chance, events) "
            "VALUES (%s, %s, 0, 0, 'person', %s, '[]', %s)",
            ((match.pk, number, move, events) for match in matches for number in range(1, MOVES_EACH + 1)),
        )
    return {"moves": count * MOVES_EACH}


if __name__ == "__main__":
    catch_up()  # or the server would start by rating the site's past
    print(json.dumps(fill(int(sys.argv[1]))))
