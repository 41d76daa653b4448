from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("moderation", "0009_holds_as_rulings"),
    ]

    operations = [
        migrations.AlterField(
            "ruling",
            "action",
            models.CharField(
                choices=[
                    ("hold", "Hold for review"),
                    ("clear", "Clear"),
                    ("strike", "Strike the result"),
                    ("unrank", "Remove from the leaderboards"),
                    ("rename", "Rename"),
                    ("suspend", "Suspend"),
                    ("void", "Void the daily"),
                    ("close", "Close"),
                    ("uphold", "Reject the appeal"),
                    ("reverse", "Reverse"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddField(
            "ruling",
            "target_type",
            models.ForeignKey(
                "contenttypes.contenttype", models.PROTECT, null=True, related_name="+"
            ),
        ),
        migrations.AddField("ruling", "target_id", models.CharField(max_length=16, null=True)),
        migrations.AlterField("renaming", "former", models.TextField()),
        migrations.AlterField("renaming", "given", models.TextField()),
    ]
