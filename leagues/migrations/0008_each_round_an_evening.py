from typing import Any

from django.db import migrations, models


def number_the_evenings(apps: Any, schema_editor: Any) -> None:
    apps.get_model("leagues", "Round").objects.update(evening=models.F("number"))


class Migration(migrations.Migration):
    dependencies = [("leagues", "0007_rooms_and_evenings")]

    operations = [migrations.RunPython(number_the_evenings, migrations.RunPython.noop)]
