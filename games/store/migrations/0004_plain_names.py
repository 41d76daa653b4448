import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    # The moderation app's data migrations use the old names.
    dependencies = [("store", "0003_modes"), ("moderation", "0005_hold_again")]

    operations = [
        migrations.RenameModel("Unsettled", "PendingResult"),
        migrations.AlterField(
            model_name="pendingresult",
            name="game",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                primary_key=True,
                related_name="pending_result",
                serialize=False,
                to="store.game",
            ),
        ),
    ]
