import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    # The moderation app's data migrations use the old names.
    dependencies = [("results", "0006_modes"), ("moderation", "0005_hold_again")]

    operations = [
        migrations.RenameModel("Unposted", "PendingRanking"),
        migrations.RenameModel("Unscreened", "PendingCheatCheck"),
        migrations.AlterField(
            model_name="pendingranking",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pending_rankings",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
