from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("results", "0009_statistics")]

    operations = [
        migrations.RemoveField("pendingranking", "deal"),
        migrations.AddField(
            "pendingranking",
            "new_result",
            models.ForeignKey(
                db_index=False,
                help_text="Set if the only change is this new result.",
                null=True,
                on_delete=models.SET_NULL,
                related_name="+",
                to="results.result",
            ),
        ),
    ]
