import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tournaments", "0007_featured"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "tournament_ptr",
                    models.OneToOneField(
                        db_column="id",
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="tournaments.tournament",
                    ),
                ),
                (
                    "withdrawn",
                    models.BooleanField(
                        default=False, help_text="It was the challenger who ended it."
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        help_text="None until someone who has its link plays.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="challenges_received",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
            bases=("tournaments.tournament",),
        ),
    ]
