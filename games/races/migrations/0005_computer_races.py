import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0004_room_options"), ("store", "0007_deal_stock")]

    operations = [
        migrations.CreateModel(
            name="ComputerRace",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="computer_race",
                        serialize=False,
                        to="store.game",
                    ),
                ),
                (
                    "progress",
                    models.JSONField(
                        help_text="For each rival: pairs of a time in ms and cards home."
                    ),
                ),
            ],
        )
    ]
