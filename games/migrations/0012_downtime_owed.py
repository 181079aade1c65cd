from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_hold_the_clocks"),
    ]

    operations = [
        migrations.AddField(
            model_name="heartbeat",
            name="owed_ms",
            field=models.JSONField(db_default={}, default=dict),
        ),
    ]
