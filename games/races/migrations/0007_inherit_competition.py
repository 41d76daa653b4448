from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0006_copy_to_competitions")]

    operations = [
        migrations.DeleteModel("Removal"),
        *(
            migrations.RemoveField("race", name)
            for name in ("maker", "name", "listed", "club", "allows_bots")
        ),
        migrations.AlterField(
            "race",
            "id",
            models.CharField(primary_key=True, max_length=16, serialize=False, db_column="id"),
        ),
        migrations.RenameField("race", "id", "competition_ptr"),
        migrations.AlterField(
            "race",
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
        migrations.AddField(
            "racer",
            "left_club",
            models.BooleanField(
                default=False,
                help_text="They lost their membership in mid-race, and so get no place.",
            ),
        ),
    ]
