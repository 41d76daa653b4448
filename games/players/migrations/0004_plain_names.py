import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0003_mail_failure")]

    operations = [
        migrations.RenameModel("Sighting", "PlayerBrowser"),
        migrations.AlterField(
            model_name="playerbrowser",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="browsers",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
