from django.db import migrations, models

_MOVED = [
    *("name", "former_name", "closed", "moderator_reason", "organiser", "club"),
    *("allows_bots", "blind", "opens_at", "closes_at", "cancelled"),
]


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_copy_to_competitions")]
    run_before = [("moderation", "0011_rulings_on_targets")]

    operations = [
        *(migrations.RemoveField("tournament", name) for name in _MOVED),
        migrations.AlterField(
            "tournament",
            "id",
            models.CharField(primary_key=True, max_length=16, serialize=False, db_column="id"),
        ),
        migrations.RenameField("tournament", "id", "competition_ptr"),
        migrations.AlterField(
            "tournament",
            "competition_ptr",
            models.OneToOneField(
                "competitions.competition",
                models.CASCADE,
                parent_link=True,
                primary_key=True,
                serialize=False,
                db_column="id",
            ),
        ),
        migrations.RenameField("tournament", "by", "rank_by"),
        migrations.RenameField("series", "by", "rank_by"),
        migrations.AddField("tournament", "planned_opens_at", models.DateTimeField(null=True)),
        migrations.AddField("tournament", "planned_closes_at", models.DateTimeField(null=True)),
        migrations.AlterField(
            "entrant",
            "removed",
            models.BooleanField(
                default=False,
                help_text="Out of the standings, by a `Removal` or for leaving its club.",
            ),
        ),
    ]
