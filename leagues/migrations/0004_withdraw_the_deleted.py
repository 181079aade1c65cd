from typing import Any

from django.db import migrations
from django.db.models import F


def withdraw_the_deleted(apps: Any, schema_editor: Any) -> None:
    """Except from seasons that were closed first. A deletion is the last thing to change a player's access."""
    entries = apps.get_model("leagues", "Entry").objects.filter(player__kind="deleted")
    closed_first = entries.filter(season__closed_at__lt=F("player__access_changed_at"))
    entries.exclude(pk__in=closed_first.values("pk")).update(withdrawn=True)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0003_calendar_made_at")]

    operations = [migrations.RunPython(withdraw_the_deleted, migrations.RunPython.noop)]
