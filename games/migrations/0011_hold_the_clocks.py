from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_seats_presence"),
    ]

    operations = [
        migrations.AddField(
            model_name="heartbeat",
            name="hold_ms",
            field=models.IntegerField(db_default=0, default=0),
        ),
    ]
